# libcantrip-gl: draws a draw list with OpenGL ES 3, and whole previews with or without a display.

include(${CMAKE_CURRENT_LIST_DIR}/Image.cmake)
pkg_check_modules(GLES REQUIRED IMPORTED_TARGET GLOBAL glesv2 egl)

cantrip_library(cantrip-gl STATIC backends/gl)
target_include_directories(cantrip-gl PRIVATE backends)
target_link_libraries(cantrip-gl PUBLIC cantrip-image PkgConfig::GLES PRIVATE PkgConfig::STB)
add_library(cantrip::gl ALIAS cantrip-gl)
