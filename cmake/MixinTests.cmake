# The tests of mixins, and the compiled code that they patch.

set(mixin_tests ${PROJECT_BINARY_DIR}/tests/mixin)

# Adds tests/mixin/<subject>_test.<extension> as mixin/<subject>.
function(cantrip_mixin_test file)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LIBRARIES;ARGUMENTS")
  string(REGEX REPLACE "_test\\.c(pp)?$" "" subject ${file})
  set(target test-mixin-${subject})
  add_executable(${target} tests/mixin/${file})
  cantrip_configure(${target})
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${mixin_tests} CXX_STANDARD 17)
  target_link_libraries(${target} PRIVATE mixin-test-support ${test_LIBRARIES})
  add_test(NAME mixin/${subject} COMMAND ${target} ${test_ARGUMENTS}
    WORKING_DIRECTORY ${mixin_tests})
endfunction()

add_library(mixin-test-support STATIC
  tests/mixin/support/fixture.c tests/mixin/support/triple_point.c)
cantrip_configure(mixin-test-support)
target_link_libraries(mixin-test-support PUBLIC
  cantrip-hooks cantrip-test-support Threads::Threads ${CMAKE_DL_LIBS})

cantrip_mixin_test(catalogue_test.c)
if(NOT CANTRIP_CAN_PATCH)
  cantrip_mixin_test(unsupported_test.c)
  return()
endif()

cantrip_sources(sources tests/mixin/support)
target_sources(mixin-test-support PRIVATE ${sources})

# The same functions at each level of optimisation, with and without endbr64, and never with a
# sanitizer. scripts/checks/mixins.sh adds a second compiler.
set(variants)
foreach(level O0 O2 Os)
  foreach(marks none branch)
    set(target targets-${level}-${marks})
    add_library(${target} SHARED tests/mixin/targets.c)
    target_compile_options(${target} PRIVATE -${level} -fcf-protection=${marks})
    set_target_properties(${target} PROPERTIES PREFIX ""
      LIBRARY_OUTPUT_DIRECTORY ${mixin_tests} RUNTIME_OUTPUT_DIRECTORY ${mixin_tests})
    list(APPEND variants $<TARGET_FILE_NAME:${target}>)
  endforeach()
endforeach()

foreach(addon core fan old rival)
  cantrip_addon_folder(tests/mixin/addons tests/mixin/addons/${addon})
endforeach()

cantrip_mixin_test(signatures_test.c ARGUMENTS ${variants})
cantrip_mixin_test(unwinding_test.cpp ARGUMENTS ${variants})
cantrip_mixin_test(relocation_test.c)
foreach(subject binding chain conflicts game_point threads)
  cantrip_mixin_test(${subject}_test.c LIBRARIES targets-O2-none)
endforeach()
if(UNIX)
  find_package(ZLIB REQUIRED)
  cantrip_mixin_test(census_posix_test.c LIBRARIES ZLIB::ZLIB)
endif()
