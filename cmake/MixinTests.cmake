# The tests of mixins, the compiled code that they patch, and the racing example.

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
target_link_libraries(mixin-test-support PUBLIC cantrip-hooks-harness ${CMAKE_DL_LIBS})

cantrip_mixin_test(catalogue_test.c)
if(NOT CANTRIP_CAN_PATCH)
  cantrip_mixin_test(unsupported_test.c)
  return()
endif()

cantrip_sources(sources tests/mixin/support)
target_sources(mixin-test-support PRIVATE ${sources})

# The same functions at each level of optimisation, with and without endbr64, and never with a
# sanitizer; and all of them again from clang, if it is installed.
find_program(CANTRIP_CLANG clang DOC "A second compiler for the code that the mixin tests patch")
set(variants)
set(variant_targets)
foreach(level O0 O2 Os)
  foreach(marks none branch)
    set(target targets-${level}-${marks})
    add_library(${target} SHARED tests/mixin/targets.c)
    target_compile_options(${target} PRIVATE -${level} -fcf-protection=${marks})
    set_target_properties(${target} PROPERTIES PREFIX "" EXPORT_COMPILE_COMMANDS OFF
      LIBRARY_OUTPUT_DIRECTORY ${mixin_tests} RUNTIME_OUTPUT_DIRECTORY ${mixin_tests})
    list(APPEND variant_targets ${target})
    list(APPEND variants $<TARGET_FILE_NAME:${target}>)
    if(CANTRIP_CLANG)
      set(file clang-${level}-${marks}${CMAKE_SHARED_LIBRARY_SUFFIX})
      add_custom_command(TARGET ${target} POST_BUILD VERBATIM BYPRODUCTS ${mixin_tests}/${file}
        COMMAND ${CANTRIP_CLANG} $<IF:$<BOOL:${WIN32}>,--target=x86_64-w64-windows-gnu,-fPIC>
          -${level} -fcf-protection=${marks} -c ${PROJECT_SOURCE_DIR}/tests/mixin/targets.c
          -o ${mixin_tests}/${file}.o
        COMMAND ${CMAKE_C_COMPILER} -shared ${mixin_tests}/${file}.o -o ${mixin_tests}/${file})
      list(APPEND variants ${file})
    endif()
  endforeach()
endforeach()
set_target_properties(targets-O2-none PROPERTIES EXPORT_COMPILE_COMMANDS ON) # linted once

cantrip_mixin_test(signatures_test.c ARGUMENTS ${variants})
cantrip_mixin_test(unwinding_test.cpp ARGUMENTS ${variants})
cantrip_mixin_test(relocation_test.c)
foreach(subject binding chain conflicts game_point threads)
  cantrip_mixin_test(${subject}_test.c LIBRARIES targets-O2-none)
endforeach()
# Each of its 20,000 patches waits until every thread has had a core, so a busy neighbour slows it.
set_tests_properties(mixin/threads PROPERTIES RUN_SERIAL ON TIMEOUT 900)
add_dependencies(test-mixin-signatures ${variant_targets})
add_dependencies(test-mixin-unwinding ${variant_targets})
foreach(addon core fan old rival)
  cantrip_addon_folder(tests/mixin/addons tests/mixin/addons/${addon})
  add_dependencies(test-mixin-conflicts tests-mixin-addons-${addon})
endforeach()
if(UNIX)
  find_package(ZLIB REQUIRED)
  cantrip_mixin_test(census_posix_test.c LIBRARIES ZLIB::ZLIB)
endif()

set(CANTRIP_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with pytest, NumPy and Pillow")
set(racing ${PROJECT_BINARY_DIR}/examples/racing)
add_executable(racing examples/racing/main.cpp
  examples/racing/game/rules.cpp examples/racing/game/weekend.cpp)
cantrip_configure(racing)
set_target_properties(racing PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${racing})
target_compile_options(racing PRIVATE -O2)
# The shared library where there is one, so that patching is tested through both kinds.
target_link_libraries(racing PRIVATE $<IF:$<BOOL:${CANTRIP_SHARED}>,cantrip-hooks-shared,cantrip-hooks>)
foreach(addon core editor old progressive)
  cantrip_addon_folder(examples/racing/addons examples/racing/addons/${addon})
  add_dependencies(racing examples-racing-addons-${addon})
endforeach()
add_custom_command(TARGET racing POST_BUILD VERBATIM
  COMMAND ${CANTRIP_PYTHON} ${PROJECT_SOURCE_DIR}/examples/racing/write_bindings.py
    ${CMAKE_NM} ${CMAKE_OBJDUMP} $<TARGET_FILE:racing> ${racing}/addons/core/bindings.json)

cantrip_mixin_test(racing_test.c)
add_dependencies(test-mixin-racing racing)
target_compile_definitions(test-mixin-racing PRIVATE RACING="$<TARGET_FILE:racing>"
  RACING_ADDONS="${racing}/addons" LIBRARY_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
