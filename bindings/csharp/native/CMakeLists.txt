# cantrip_native: the core, the assets, the image decoder and the thread pool as one shared library
# that needs only the system's own. It exports what exports.txt lists.

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/csharp)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/csharp)

file(STRINGS exports.txt exports)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
if(WIN32)
  list(JOIN exports "\n" names)
  set(list_file ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  file(CONFIGURE OUTPUT ${list_file} CONTENT "EXPORTS\n${names}\n")
else()
  list(JOIN exports "; " names)
  list(JOIN exports " " roots)
  set(list_file ${CMAKE_CURRENT_BINARY_DIR}/exports.ld)
  file(CONFIGURE OUTPUT ${list_file}
    CONTENT "EXTERN(${roots})\nVERSION { { global: ${names}; local: *; }; }\n")
endif()

# The stand-in comes before the archives, so the linker leaves their Assimp importer out.
add_library(cantrip-csharp SHARED poses.c ${PROJECT_SOURCE_DIR}/src/import/assimp/absent.c)
cantrip_configure(cantrip-csharp)
target_include_directories(cantrip-csharp PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(cantrip-csharp PROPERTIES
  OUTPUT_NAME cantrip_native LINK_DEPENDS ${list_file})
target_link_options(cantrip-csharp PRIVATE ${list_file} -s LINKER:--no-undefined)
if(WIN32)
  set_target_properties(cantrip-csharp PROPERTIES PREFIX "")
endif()

# By file, since the targets would bring their dependencies as shared libraries.
foreach(library IN ITEMS cantrip-assets cantrip-image cantrip-threads cantrip)
  add_dependencies(cantrip-csharp ${library})
  target_link_libraries(cantrip-csharp PRIVATE $<TARGET_FILE:${library}>)
endforeach()
find_package(Threads REQUIRED)
target_link_directories(cantrip-csharp PRIVATE ${JSON_C_LIBRARY_DIRS})
target_link_libraries(cantrip-csharp PRIVATE
  -l:libjson-c.a -l:libz.a -l:libstb.a Threads::Threads m)

# The scene that the tests and the benchmark also play from C#.
add_library(cantrip-csharp-twin SHARED ../twin/skirmish.c)
add_executable(cantrip-csharp-hash ../twin/hash.c ../twin/skirmish.c)
foreach(target IN ITEMS cantrip-csharp-twin cantrip-csharp-hash)
  cantrip_configure(${target})
  target_link_libraries(${target} PRIVATE cantrip-csharp)
endforeach()
