# The viewer needs Dear ImGui, and but for Windows fontconfig. Without them there is no
# `cantrip view`, and `cantrip play` opens a plain window.

option(CANTRIP_VIEWER "Build the viewer, if its libraries are found" ON)
if(CANTRIP_VIEWER AND TARGET PkgConfig::SDL2)
  set(fonts fontconfig)
  set(other_system _windows)
  if(WIN32)
    set(fonts "")
    set(other_system _posix)
  endif()
  pkg_check_modules(VIEWER IMPORTED_TARGET imgui>=1.86 imgui<1.90 ${fonts})
endif()

if(CANTRIP_VIEWER AND VIEWER_FOUND)
  enable_language(CXX)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/view/*.cpp)
  list(FILTER sources EXCLUDE REGEX "${other_system}\\.cpp$")
  target_sources(cantrip-cli PRIVATE ${sources})
  target_link_libraries(cantrip-cli PRIVATE PkgConfig::VIEWER)
  target_compile_definitions(cantrip-cli PRIVATE CANTRIP_HAS_VIEWER)
  set_target_properties(cantrip-cli PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)
else()
  get_target_property(sources cantrip-cli SOURCES)
  list(FILTER sources EXCLUDE REGEX "/cli/view/")
  set_target_properties(cantrip-cli PROPERTIES SOURCES "${sources}")
endif()
