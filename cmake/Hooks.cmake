# libcantrip-hooks: hook points, addons and mixins. It is usable without libcantrip.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JSON_C REQUIRED IMPORTED_TARGET json-c)

cantrip_library(cantrip-hooks STATIC src/addons src/mixin)
target_sources(cantrip-hooks PRIVATE $<TARGET_OBJECTS:cantrip-base>)
add_library(cantrip::hooks ALIAS cantrip-hooks)
target_link_libraries(cantrip-hooks PRIVATE PkgConfig::JSON_C Threads::Threads ${CMAKE_DL_LIBS})
if(UNIX)
  target_link_libraries(cantrip-hooks PUBLIC m)
endif()

# Builds an addon into <build>/<folder>/<name>/ from a source folder that holds its addon.json, its
# sources and perhaps its assets. The library is named for the source folder.
function(cantrip_addon_folder folder source)
  get_filename_component(name ${source} NAME)
  string(REPLACE "/" "-" target ${folder}-${name})
  set(source ${PROJECT_SOURCE_DIR}/${source})
  set(output ${PROJECT_BINARY_DIR}/${folder}/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${source}/*.c ${source}/*.cpp)
  add_library(${target} MODULE ${sources})
  cantrip_configure(${target})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${output}
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${source}/..)
  target_link_libraries(${target} PRIVATE $<$<BOOL:${UNIX}>:m>)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source}
    ${source}/addon.json ${source}/assets/*)
  foreach(file IN LISTS files)
    configure_file(${source}/${file} ${output}/${file} COPYONLY)
  endforeach()
endfunction()

if(CANTRIP_TESTS)
  enable_language(CXX)
  include(cmake/HooksTests.cmake)
endif()

include(cmake/Mixin.cmake)
