# The tests of hook points and addons, and the examples. Only tests/points links libcantrip.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(name combat_log overcharge pierce recolour split_shot)
  cantrip_addon_folder(addons examples/addons/${name})
endforeach()

add_executable(career examples/career/game.cpp)
cantrip_configure(career)
set_target_properties(career PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY examples/career)
target_link_libraries(career PRIVATE cantrip-hooks)
foreach(name calendar_log editor progressive whatif)
  cantrip_addon_folder(examples/career/addons examples/career/addons/${name})
  target_include_directories(examples-career-addons-${name} PRIVATE examples/career)
  add_dependencies(career examples-career-addons-${name})
endforeach()

cantrip_library(cantrip-hooks-harness STATIC tests/hooks/support)
target_sources(cantrip-hooks-harness PRIVATE
  tests/support/check.c tests/support/counting_allocator.c)
target_include_directories(cantrip-hooks-harness PUBLIC src tests)
target_compile_definitions(cantrip-hooks-harness PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}/tests")
target_link_libraries(cantrip-hooks-harness PUBLIC
  cantrip-hooks PkgConfig::CMOCKA PkgConfig::JSON_C Threads::Threads)

# A sanitizer would report these programs' faults before the guard saw them.
add_executable(fixture-victim tests/addons/fixtures/victim.c)
cantrip_configure(fixture-victim)
target_link_libraries(fixture-victim PRIVATE cantrip-hooks Threads::Threads)
set_target_properties(fixture-victim PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests/fixtures)
foreach(source faulty.cpp future.c plain.c stranger.c)
  get_filename_component(name ${source} NAME_WE)
  add_library(fixture-${name} MODULE tests/addons/fixtures/${source})
  cantrip_configure(fixture-${name})
  set_target_properties(fixture-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY tests/fixtures CXX_STANDARD 17)
endforeach()
target_compile_options(fixture-faulty PRIVATE -fno-sanitize=all)
target_compile_options(fixture-victim PRIVATE -fno-sanitize=all)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests
  tests/hooks/*_test.c tests/hooks/*_test.cpp tests/addons/*_test.c tests/points/*_test.c)
if(NOT CANTRIP_ASSETS)
  list(REMOVE_ITEM sources points/assets_test.c)
endif()
foreach(source IN LISTS sources)
  string(REGEX REPLACE "_test\\.c(pp)?$" "" name ${source})
  string(REPLACE "/" "-" target test-${name})
  add_executable(${target} tests/${source})
  cantrip_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests CXX_STANDARD 17)
  target_link_libraries(${target} PRIVATE cantrip-hooks-harness)
  add_test(NAME ${name} COMMAND ${target})
endforeach()

target_sources(test-points-world PRIVATE tests/support/effect_stage.c)
target_link_libraries(test-points-world PRIVATE cantrip)
target_sources(test-points-free_shots PRIVATE tests/support/firing_range.c)
target_link_libraries(test-points-free_shots PRIVATE cantrip)
foreach(target test-points-calls test-points-recording)
  target_sources(${target} PRIVATE
    tests/support/parade.c tests/support/parade_effects.c tests/support/parade_script.c)
  target_link_libraries(${target} PRIVATE cantrip)
endforeach()
if(CANTRIP_ASSETS)
  target_link_libraries(test-points-assets PRIVATE cantrip-assets)
endif()

add_dependencies(test-addons-loader fixture-future fixture-plain fixture-stranger)
add_dependencies(test-addons-guard fixture-faulty fixture-victim)
add_dependencies(test-addons-career career)
target_compile_definitions(test-addons-guard PRIVATE VICTIM="$<TARGET_FILE:fixture-victim>")
target_compile_definitions(test-addons-career PRIVATE CAREER="$<TARGET_FILE:career>"
  CAREER_ADDONS="${PROJECT_BINARY_DIR}/examples/career/addons")

# The soak reads the size of the heap from glibc. scripts/checks/soak.sh runs it at full length.
include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h CANTRIP_HAS_MALLINFO2)
if(CANTRIP_ASSETS AND CANTRIP_HAS_MALLINFO2)
  add_executable(test-soak-churn tests/soak/churn_posix_test.c)
  cantrip_configure(test-soak-churn)
  set_target_properties(test-soak-churn PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(test-soak-churn PRIVATE cantrip-assets cantrip-hooks-harness)
  target_compile_definitions(test-soak-churn PRIVATE
    STARTER="${PROJECT_SOURCE_DIR}/assets" ADDONS="${PROJECT_BINARY_DIR}/addons")
  add_dependencies(test-soak-churn
    addons-combat_log addons-overcharge addons-pierce addons-recolour addons-split_shot)
  add_test(NAME soak/churn COMMAND test-soak-churn)
endif()
