# `cmake --install`: the libraries with their CMake package and pkg-config files, the command with
# its starter library, and the manual. The tree may be moved afterwards.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cantrip)
set(share ${CMAKE_INSTALL_DATADIR}/cantrip)
set(staged ${PROJECT_BINARY_DIR}/installed)

# All that is installed, without the tests.
add_custom_target(cantrip-product ALL)

# Each library is a component of the package, with a file of its own.
function(cantrip_install_library target)
  get_target_property(name ${target} EXPORT_NAME)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE cantrip:: FILE ${name}-targets.cmake DESTINATION ${package})
  add_dependencies(cantrip-product ${target})
endfunction()

function(cantrip_install_pkg_config library)
  get_target_property(about ${library} CANTRIP_ABOUT)
  get_target_property(needs ${library} CANTRIP_NEEDS)
  get_target_property(links ${library} CANTRIP_LINKS)
  list(JOIN links " " links)
  if(needs)
    set(needs "${needs} = ${PROJECT_VERSION}")
  endif()
  if(NOT CANTRIP_SHARED)
    set(static_links ${links})
    set(links "")
  endif()
  file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR})
  configure_file(cmake/cantrip.pc.in ${staged}/${library}.pc @ONLY)
  install(FILES ${staged}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

add_library(cantrip-headers INTERFACE)
set_target_properties(cantrip-headers PROPERTIES EXPORT_NAME headers)
cantrip_install_library(cantrip-headers)
install(DIRECTORY include/cantrip TYPE INCLUDE)

set(component_needs "")
foreach(library IN LISTS CANTRIP_LIBRARIES)
  cantrip_install_library(${library})
  cantrip_install_pkg_config(${library})
  if(CANTRIP_SHARED)
    cantrip_install_library(${library}-shared)
    if(WIN32)
      install(FILES ${PROJECT_BINARY_DIR}/shared/${library}.def TYPE LIB)
    endif()
  endif()
  get_target_property(name ${library} EXPORT_NAME)
  get_target_property(needs ${library} CANTRIP_NEEDS)
  if(needs)
    get_target_property(needs ${needs} EXPORT_NAME)
    string(APPEND component_needs "set(_cantrip_${name}_needs ${needs})\n")
  endif()
endforeach()

file(RELATIVE_PATH package_to_data
  ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/cantrip ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(cmake/cantrip-config.cmake.in ${staged}/cantrip-config.cmake @ONLY)
write_basic_package_version_file(${staged}/cantrip-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/cantrip-config.cmake ${staged}/cantrip-config-version.cmake
  DESTINATION ${package})

install(DIRECTORY assets schemas shaders DESTINATION ${share})
install(DIRECTORY examples/addon_template DESTINATION ${share} PATTERN build EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

if(TARGET cantrip-cli)
  install(TARGETS cantrip-cli)
  add_dependencies(cantrip-product cantrip-cli)
endif()

# The command prints its own man page and completions.
if(TARGET cantrip-cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  set(script ${CMAKE_CURRENT_LIST_DIR}/CommandHelp.cmake)
  set(help ${staged}/cantrip.1 ${staged}/cantrip.bash ${staged}/_cantrip)
  add_custom_command(OUTPUT ${help} DEPENDS cantrip-cli ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DCOMMAND=$<TARGET_FILE:cantrip-cli> -DOUT=${staged} -P ${script}
    COMMENT "Writing the man page and completions")
  target_sources(cantrip-product PRIVATE ${help})
  install(FILES ${staged}/cantrip.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${staged}/cantrip.bash RENAME cantrip
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${staged}/_cantrip DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
