# The fuzz targets. With CANTRIP_FUZZ they make a libFuzzer program; with the tests, a program that
# replays their seeds and the inputs that once broke them.

if(NOT UNIX OR NOT CANTRIP_HAS_CGLTF OR NOT TARGET cantrip-hooks OR NOT TARGET cantrip-image)
  return()
endif()

cantrip_library(cantrip-fuzz-targets STATIC fuzz/harness fuzz/targets)
target_include_directories(cantrip-fuzz-targets PUBLIC src fuzz tests)
target_sources(cantrip-fuzz-targets PRIVATE
  tests/support/parade.c tests/support/parade_effects.c tests/support/parade_script.c)
target_link_libraries(cantrip-fuzz-targets PUBLIC cantrip-assets cantrip-hooks cantrip-image)

function(cantrip_fuzz_program target)
  list(TRANSFORM ARGN PREPEND fuzz/programs/)
  add_executable(${target} ${ARGN} fuzz/programs/no_assimp.c)
  cantrip_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY fuzz)
  target_link_libraries(${target} PRIVATE cantrip-fuzz-targets)
endfunction()

cantrip_fuzz_program(cantrip-fuzz-prepare prepare.c dictionary.c)
target_sources(cantrip-fuzz-prepare PRIVATE tests/support/effekseer_writer.c)

if(CANTRIP_TESTS)
  cantrip_fuzz_program(cantrip-fuzz-replay replay.c)
  set(folder ${PROJECT_BINARY_DIR}/fuzz)
  add_test(NAME fuzz/seeds COMMAND ${CANTRIP_PYTHON} -B ${PROJECT_SOURCE_DIR}/fuzz/seeds.py ${folder})
  add_test(NAME fuzz/replay COMMAND cantrip-fuzz-replay
    ${folder}/game ${folder}/seeds ${PROJECT_SOURCE_DIR}/fuzz/inputs)
  set_tests_properties(fuzz/seeds PROPERTIES FIXTURES_SETUP fuzz-seeds)
  set_tests_properties(fuzz/replay PROPERTIES FIXTURES_REQUIRED fuzz-seeds TIMEOUT 600)
endif()

if(CANTRIP_FUZZ)
  cantrip_fuzz_program(cantrip-fuzz fuzzer.c mutation.c)
  target_link_options(cantrip-fuzz PRIVATE -fsanitize=fuzzer)
  set_source_files_properties(fuzz/programs/mutation.c fuzz/harness/checks.c PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  # With a block for each allocation, the sanitizer sees an overrun within an arena.
  set_source_files_properties(src/base/arena.c PROPERTIES
    COMPILE_DEFINITIONS CT_ARENA_LARGEST_CHUNK_BYTES=0)
endif()
