# `cantrip play` needs both back ends and SDL2. Without them the command is built without it.

if(TARGET cantrip-gl AND TARGET cantrip-openal)
  pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
  target_link_libraries(cantrip-cli PRIVATE PkgConfig::SDL2)
  target_compile_definitions(cantrip-cli PRIVATE CANTRIP_HAS_PLAY SDL_MAIN_HANDLED)
else()
  get_target_property(sources cantrip-cli SOURCES)
  list(FILTER sources EXCLUDE REGEX "/cli/(play|gallery)/")
  set_target_properties(cantrip-cli PROPERTIES SOURCES "${sources}")
endif()
