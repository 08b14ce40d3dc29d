# FBX models, through Assimp if it is there.

option(CANTRIP_ASSIMP "Read FBX models, if Assimp is installed" ON)
if(CANTRIP_ASSIMP)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h)
  find_library(ASSIMP_LIBRARY assimp)
endif()

if(CANTRIP_ASSIMP AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
  target_include_directories(cantrip-assets SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
  target_link_libraries(cantrip-assets PRIVATE
    $<BUILD_INTERFACE:${ASSIMP_LIBRARY}> $<INSTALL_INTERFACE:assimp>)
  set(CANTRIP_HAS_ASSIMP ON)
else()
  message(STATUS "Building without Assimp: FBX models will be refused")
endif()
cantrip_importer(assimp "${CANTRIP_HAS_ASSIMP}")
