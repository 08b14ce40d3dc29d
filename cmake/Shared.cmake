# A shared twin of each library, <target>-shared, linked from the same objects into <build>/shared.
#
# Each exports the functions of its public headers and nothing else. The private code that the
# libraries have in common keeps no state, so each holds a copy of what it uses of that.

if(NOT CMAKE_SYSTEM_NAME MATCHES "Linux|Windows")
  message(FATAL_ERROR "Shared libraries are for Linux and Windows; set CANTRIP_SHARED=OFF")
endif()

set(folder ${PROJECT_BINARY_DIR}/shared)
set(script ${CMAKE_CURRENT_LIST_DIR}/ExportList.cmake)

foreach(library IN LISTS CANTRIP_LIBRARIES)
  set(target ${library}-shared)
  get_target_property(name ${library} EXPORT_NAME)
  get_target_property(headers ${library} CANTRIP_HEADERS)
  get_target_property(needs ${library} CANTRIP_NEEDS)
  get_target_property(others ${library} LINK_LIBRARIES)
  list(FILTER others EXCLUDE REGEX "^cantrip|-NOTFOUND$")

  add_library(${target} SHARED $<TARGET_OBJECTS:${library}> $<TARGET_OBJECTS:cantrip-base>)
  add_library(cantrip::${name}-shared ALIAS ${target})
  cantrip_configure(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${library} EXPORT_NAME ${name}-shared LINKER_LANGUAGE C
    RUNTIME_OUTPUT_NAME ${library}-${CANTRIP_SOVERSION}
    SOVERSION ${CANTRIP_SOVERSION}
    VERSION ${CANTRIP_SOVERSION}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
    LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder}
    ARCHIVE_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(${target} PRIVATE ${others})
  if(needs)
    target_link_libraries(${target} PUBLIC ${needs}-shared)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()

  if(WIN32)
    set(exports ${folder}/${library}.def)
  else()
    set(exports ${folder}/${library}.map)
    target_link_libraries(${target} PUBLIC m)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports}
      $<$<NOT:$<BOOL:${CANTRIP_SANITIZE}>>:LINKER:--no-undefined> LINKER:-z,relro,-z,now
      LINKER:-Bsymbolic-functions LINKER:--as-needed)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
  if(MSVC)
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${target})
  else()
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
  endif()
  target_sources(${target} PRIVATE ${exports})
  add_custom_command(OUTPUT ${exports} DEPENDS ${script} ${headers} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DOUT=${exports}
      -DFILE=${CMAKE_SHARED_LIBRARY_PREFIX}${library}-${CANTRIP_SOVERSION}.dll
      -DNODE=CANTRIP_${CANTRIP_SOVERSION} -P ${script}
    COMMENT "Listing the exports of ${library}")
endforeach()

# The loaders use the core's private field tables and effect compiler, and take those from its
# archive. On Windows that goes first, as a function may not be both imported and defined.
if(TARGET cantrip-assets)
  get_target_property(links cantrip-assets-shared LINK_LIBRARIES)
  if(WIN32)
    list(PREPEND links $<TARGET_FILE:cantrip>)
  else()
    list(APPEND links $<TARGET_FILE:cantrip>)
  endif()
  set_target_properties(cantrip-assets-shared PROPERTIES LINK_LIBRARIES "${links}")
  add_dependencies(cantrip-assets-shared cantrip)
endif()
# Handlers point into it, and so do the fault handlers and the destructors of threads.
if(TARGET cantrip-hooks AND UNIX)
  target_link_options(cantrip-hooks-shared PRIVATE LINKER:-z,nodelete)
endif()
