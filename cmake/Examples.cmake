# Each examples/<name>.c is a whole program, run in CTest as examples/<name> from the source folder.
# One that includes cantrip/assets.h needs that library, and is left out without it.

file(GLOB sources CONFIGURE_DEPENDS examples/*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  file(STRINGS ${source} loads REGEX "cantrip/(assets|cantrip)\\.h")
  set(library cantrip)
  if(loads)
    set(library cantrip-assets)
  endif()
  if(NOT TARGET ${library})
    continue()
  endif()
  add_executable(example-${name} ${source})
  cantrip_configure(example-${name})
  set_target_properties(example-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example-${name} PRIVATE ${library})
  add_test(NAME examples/${name} COMMAND example-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# The game needs a window, so tests/cli/game_example_test.py plays it.
if(TARGET PkgConfig::SDL2 AND NOT WIN32)
  add_executable(example-game examples/game/main.c examples/game/renderer.c)
  cantrip_configure(example-game)
  set_target_properties(example-game PROPERTIES
    OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY examples/game)
  target_link_libraries(example-game PRIVATE
    cantrip-assets cantrip-gl cantrip-openal PkgConfig::SDL2)
endif()

# tests/cli/own_renderer_test.py compares its picture with cantrip-gl's.
if(TARGET cantrip-gl AND TARGET cantrip-assets AND NOT WIN32)
  add_executable(example-own-renderer examples/own_renderer/main.c examples/own_renderer/renderer.c)
  cantrip_configure(example-own-renderer)
  set_target_properties(example-own-renderer PROPERTIES
    OUTPUT_NAME own_renderer RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example-own-renderer PRIVATE cantrip-assets cantrip-gl)
endif()

# The arena has its walls in Bullet; tests/cli/arena_example_test.py plays it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET QUIET IMPORTED_TARGET bullet)
if(NOT BULLET_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()
enable_language(CXX)
add_executable(bench-bullet bench/peers/bullet.cpp bench/crossfire.c)
if(WIN32)
  target_sources(bench-bullet PRIVATE bench/clock_windows.c)
else()
  target_sources(bench-bullet PRIVATE bench/clock_posix.c)
endif()
cantrip_configure(bench-bullet)
target_include_directories(bench-bullet PRIVATE . src)
target_link_libraries(bench-bullet PRIVATE cantrip PkgConfig::BULLET)
add_test(NAME bench/bullet COMMAND bench-bullet --quick)

if(TARGET PkgConfig::SDL2)
  add_executable(example-arena examples/arena/main.c examples/arena/rules.c examples/arena/walls.cpp)
  cantrip_configure(example-arena)
  set_target_properties(example-arena PROPERTIES
    OUTPUT_NAME arena RUNTIME_OUTPUT_DIRECTORY examples/arena CXX_STANDARD 17)
  target_link_libraries(example-arena PRIVATE
    cantrip-assets cantrip-gl cantrip-openal PkgConfig::SDL2 PkgConfig::BULLET)
endif()
