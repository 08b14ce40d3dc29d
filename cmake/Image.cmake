# libcantrip-image: decodes textures. It needs stb_image, and no OpenGL.
include_guard(GLOBAL)

find_package(PkgConfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

cantrip_library(cantrip-image STATIC backends/image)
target_link_libraries(cantrip-image PUBLIC cantrip PRIVATE PkgConfig::STB)
add_library(cantrip::image ALIAS cantrip-image)
