# libcantrip-openal: plays sound commands, live or into samples.

option(CANTRIP_OPENAL "Build the OpenAL back end" ON)
if(NOT CANTRIP_OPENAL)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET openal>=1.19)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile>=1.1)

cantrip_library(cantrip-openal STATIC backends/openal)
add_library(cantrip::openal ALIAS cantrip-openal)
target_link_libraries(cantrip-openal PUBLIC cantrip PRIVATE PkgConfig::OPENAL PkgConfig::SNDFILE)
