# libcantrip-assets: file formats, mounts and the cache.

cantrip_library(cantrip-assets STATIC src/formats src/import src/assets)
add_library(cantrip::assets ALIAS cantrip-assets)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(cantrip-assets PUBLIC cantrip PRIVATE Threads::Threads ZLIB::ZLIB)

include(cmake/Formats.cmake)
cantrip_use_formats(cantrip-assets)
include(cmake/Assimp.cmake)
