# glTF and FBX models, through Assimp if it is there.

option(CANTRIP_ASSIMP "Read glTF and FBX models, if Assimp is installed" ON)
if(CANTRIP_ASSIMP)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h)
  find_library(ASSIMP_LIBRARY assimp)
endif()

if(CANTRIP_ASSIMP AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
  target_include_directories(cantrip-assets SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
  target_link_libraries(cantrip-assets PRIVATE
    $<BUILD_INTERFACE:${ASSIMP_LIBRARY}> $<INSTALL_INTERFACE:assimp>)
  set(CANTRIP_HAS_ASSIMP ON)
  set(left_out without_assimp.c)
else()
  message(STATUS "Building without Assimp: glTF and FBX models will be refused")
  set(left_out assimp_mesh.c assimp_scale.c assimp_scene.c)
endif()
list(TRANSFORM left_out PREPEND ${PROJECT_SOURCE_DIR}/src/assets/models/)
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)
