# A stranger's project on an installed Cantrip, for scripts/checks/packages.sh.
cmake_minimum_required(VERSION 3.21)
project(game C)
set(SUFFIX "" CACHE STRING "-shared for the shared libraries")

# Usage: program(NAME COMPONENT...)
function(program name)
  list(TRANSFORM ARGN APPEND "${SUFFIX}" OUTPUT_VARIABLE components)
  find_package(cantrip 0.1 REQUIRED COMPONENTS ${components})
  list(TRANSFORM components PREPEND cantrip::)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ${components})
  file(WRITE ${PROJECT_BINARY_DIR}/assets.txt ${cantrip_ASSETS_DIR})
endfunction()

program(game assets hooks image threads)
if(NOT WIN32)
  program(backends gl openal)
endif()
