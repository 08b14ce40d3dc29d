# The core as one cantrip.c and one cantrip.h, in <build>/single-file and in the packages.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Python was not found, so the core will not be installed as a single file")
  return()
endif()

get_target_property(sources cantrip SOURCES)
get_target_property(base_sources cantrip-base SOURCES)
get_target_property(headers cantrip CANTRIP_HEADERS)
list(FILTER sources INCLUDE REGEX "\\.c$")
set(scripts ${PROJECT_SOURCE_DIR}/scripts/single_file)
set(folder ${PROJECT_BINARY_DIR}/single-file)

# The library stands for the private headers: it is built again when any of them changes.
add_custom_command(OUTPUT ${folder}/cantrip.c ${folder}/cantrip.h VERBATIM
  COMMAND Python3::Interpreter -B ${scripts}/generate.py --out ${folder}
    ${base_sources} ${sources} ${headers}
  DEPENDS cantrip ${headers} ${scripts}/generate.py ${scripts}/c_names.py
  COMMENT "Joining the core into one file")
add_custom_target(cantrip-single-file DEPENDS ${folder}/cantrip.c ${folder}/cantrip.h)
add_dependencies(cantrip-product cantrip-single-file)
install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/cantrip)
