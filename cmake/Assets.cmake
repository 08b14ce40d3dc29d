# libcantrip-assets: file formats, mounts and the cache.

cantrip_library(cantrip-assets STATIC src/formats src/import src/assets)
add_library(cantrip::assets ALIAS cantrip-assets)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(cantrip-assets PUBLIC cantrip PRIVATE Threads::Threads ZLIB::ZLIB)

include(cmake/Formats.cmake)
cantrip_use_formats(cantrip-assets)

# Builds an importer's folder or, if its library is missing, only the absent.c there.
function(cantrip_importer folder is_there)
  file(GLOB left_out ${PROJECT_SOURCE_DIR}/src/import/${folder}/*.c)
  if(is_there)
    list(FILTER left_out INCLUDE REGEX "/absent\\.c$")
  else()
    list(FILTER left_out EXCLUDE REGEX "/absent\\.c$")
  endif()
  set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)
endfunction()

option(CANTRIP_GLTF "Read glTF models, with cgltf, which is fetched if it is not installed" ON)
if(CANTRIP_GLTF)
  include(cmake/Cgltf.cmake)
  cantrip_use_cgltf(cantrip-assets)
endif()
cantrip_importer(gltf "${CANTRIP_HAS_CGLTF}")
include(cmake/Assimp.cmake)
