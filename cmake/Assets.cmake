# libcantrip-assets: file formats, mounts and the cache.

cantrip_library(cantrip-assets STATIC src/formats src/assets)
add_library(cantrip::assets ALIAS cantrip-assets)
target_link_libraries(cantrip-assets PUBLIC cantrip)

include(cmake/Formats.cmake)
cantrip_use_formats(cantrip-assets)
include(cmake/Assimp.cmake OPTIONAL)
