# Each tests/<layer>/<subject>_test.c is one cmocka program, named <layer>/<subject> in CTest.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

cantrip_library(cantrip-test-support STATIC tests/support)
target_include_directories(cantrip-test-support PUBLIC src tests)
target_compile_definitions(cantrip-test-support PUBLIC CANTRIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(cantrip-test-support PUBLIC cantrip PkgConfig::CMOCKA)

# Adds the tests of the given folders if the library that they need is being built.
function(cantrip_tests library)
  if(NOT TARGET ${library})
    return()
  endif()
  list(TRANSFORM ARGN PREPEND tests/)
  cantrip_sources(sources ${ARGN})
  list(FILTER sources INCLUDE REGEX "_test\\.c$")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/tests ${source})
    string(REGEX REPLACE "_test\\.c$" "" name ${name})
    string(REPLACE "/" "-" target test-${name})
    add_executable(${target} ${source})
    cantrip_configure(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    target_link_libraries(${target} PRIVATE cantrip-test-support ${library})
    add_test(NAME ${name} COMMAND ${target})
  endforeach()
endfunction()

cantrip_tests(cantrip base rig actor sound render effect skill model world)
cantrip_tests(cantrip-assets fields formats import assets stored)
if(TARGET test-stored-pictures)
  target_sources(test-stored-pictures PRIVATE tests/stored/picture.c)
endif()
cantrip_tests(cantrip-threads threads)
if(TARGET cantrip-threads AND TARGET cantrip-assets)
  cantrip_tests(cantrip-assets determinism)
  target_sources(test-determinism-scenes PRIVATE
    tests/determinism/hashes.c bench/scenes.c bench/scene_assets.c)
  target_include_directories(test-determinism-scenes PRIVATE .)
  target_link_libraries(test-determinism-scenes PRIVATE cantrip-threads)
endif()
# On Windows, tests/windows plays through both back ends.
if(NOT WIN32)
  cantrip_tests(cantrip-gl gl)
  cantrip_tests(cantrip-openal openal)
endif()
if(TARGET test-gl-hosts)
  add_test(NAME gl/hosts_without_srgb_control COMMAND test-gl-hosts)
  set_tests_properties(gl/hosts_without_srgb_control PROPERTIES
    ENVIRONMENT MESA_EXTENSION_OVERRIDE=-GL_EXT_sRGB_write_control)
endif()
if(TARGET cantrip-gl AND TARGET cantrip-assets AND NOT WIN32)
  add_executable(draw-cards tests/gl/cards/draw_cards.c)
  add_executable(draw-plays tests/gl/plays/draw_plays.c)
  foreach(target draw-cards draw-plays)
    cantrip_configure(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    target_link_libraries(${target} PRIVATE cantrip-gl cantrip-assets)
  endforeach()
endif()

# The programs behind tests/cli/limits_test.py and memory_test.py.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET cantrip-cli AND TARGET cantrip-hooks
    AND TARGET cantrip-openal)
  add_executable(probe tests/limits/probe.c)
  cantrip_sources(sources tests/starved)
  add_executable(starved ${sources} src/base/arena.c)
  target_compile_definitions(starved PRIVATE CT_ARENA_LARGEST_CHUNK_BYTES=0)
  target_link_libraries(probe PRIVATE cantrip-openal cantrip-threads)
  foreach(target probe starved)
    cantrip_configure(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    target_link_libraries(${target} PRIVATE cantrip-test-support cantrip-assets cantrip-hooks)
  endforeach()
endif()

# The program behind tests/cli/image_test.py.
if(TARGET cantrip-cli AND TARGET cantrip-image)
  add_executable(pixels tests/image/pixels.c)
  cantrip_configure(pixels)
  set_target_properties(pixels PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(pixels PRIVATE cantrip-image)
endif()

# The program behind tests/cli/gltf_test.py and fbx_test.py.
if(TARGET cantrip-cli)
  add_executable(poses tests/import/poses.c)
  cantrip_configure(poses)
  set_target_properties(poses PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(poses PRIVATE cantrip-assets)
endif()

# Each tests/cli/<subject>_test.py is one pytest run against the command, named cli/<subject>.
set(CANTRIP_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with pytest, NumPy and Pillow")
add_test(NAME world/manifest
  COMMAND ${CANTRIP_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/world_calls.py --check)
if(TARGET cantrip-cli)
  file(GLOB scripts CONFIGURE_DEPENDS tests/cli/*_test.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/(.+)_test\\.py$" "cli/\\1" name ${script})
    add_test(NAME ${name} COMMAND ${CANTRIP_PYTHON} -m pytest -q -rs -p no:cacheprovider ${script})
    # A sanitizer's own exit status must not pass for "bad input", which is 1. GCC 12's leak checker
    # guesses the size of a loaded library's thread-local block, and crashes if it guesses wrong.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
      "CANTRIP_PROGRAM=$<TARGET_FILE:cantrip-cli>;ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0;UBSAN_OPTIONS=exitcode=99")
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "CANTRIP_SANITIZE=${CANTRIP_SANITIZE}")
  endforeach()
endif()
