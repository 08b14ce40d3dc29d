# `cmake --install`: the headers, libcantrip, libcantrip-hooks, the command with its starter
# library, the addon template, and a package for find_package(cantrip).

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cantrip)
set(share ${CMAKE_INSTALL_DATADIR}/cantrip)

add_library(cantrip-headers INTERFACE)
set_target_properties(cantrip-headers PROPERTIES EXPORT_NAME headers)
set(libraries cantrip-headers cantrip)
if(TARGET cantrip-hooks)
  set_target_properties(cantrip-hooks PROPERTIES EXPORT_NAME hooks)
  install(TARGETS cantrip-hooks EXPORT cantrip-hooks INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT cantrip-hooks NAMESPACE cantrip:: DESTINATION ${package})
endif()
if(TARGET cantrip-threads)
  set_target_properties(cantrip-threads PROPERTIES EXPORT_NAME threads)
  install(TARGETS cantrip-threads EXPORT cantrip-threads)
  install(EXPORT cantrip-threads NAMESPACE cantrip:: DESTINATION ${package})
endif()
install(TARGETS ${libraries} EXPORT cantrip-core INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT cantrip-core NAMESPACE cantrip:: DESTINATION ${package})
install(DIRECTORY include/cantrip TYPE INCLUDE)

configure_file(cmake/cantrip-config.cmake.in cantrip-config.cmake @ONLY)
write_basic_package_version_file(cantrip-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cantrip-config.cmake
  ${PROJECT_BINARY_DIR}/cantrip-config-version.cmake DESTINATION ${package})
install(DIRECTORY examples/addon_template DESTINATION ${share} PATTERN build EXCLUDE)

if(TARGET cantrip-cli)
  install(TARGETS cantrip-cli)
  install(DIRECTORY assets DESTINATION ${share})
endif()
