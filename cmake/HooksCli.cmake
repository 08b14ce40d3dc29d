# The command's parts that need libcantrip-hooks. GLib is only a peer in their benchmark.

if(TARGET cantrip-hooks)
  pkg_check_modules(GOBJECT QUIET IMPORTED_TARGET gobject-2.0)
  if(GOBJECT_FOUND)
    target_link_libraries(cantrip-cli PRIVATE PkgConfig::GOBJECT)
    target_compile_definitions(cantrip-cli PRIVATE CANTRIP_HAS_GLIB)
  endif()
else()
  get_target_property(sources cantrip-cli SOURCES)
  list(FILTER sources EXCLUDE REGEX "/cli/hooks/|/bench/(hooks|mixins)\\.c$")
  set_target_properties(cantrip-cli PROPERTIES SOURCES "${sources}")
endif()
