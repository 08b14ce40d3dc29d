# The libraries that users link, as the shared builds and the packages need to know them.

set(CANTRIP_LIBRARIES "")

# Adds a library to CANTRIP_LIBRARIES, if it is being built.
#   HEADERS  declare what it exports; the core has all that no other library names
#   NEEDS    the library of ours that it is built on
#   LINKS    what else its static form needs, as linker flags
function(cantrip_describe target about)
  cmake_parse_arguments(PARSE_ARGV 2 the "" NEEDS "HEADERS;LINKS")
  set_property(GLOBAL APPEND PROPERTY CANTRIP_NAMED_HEADERS ${the_HEADERS})
  if(NOT TARGET ${target})
    return()
  endif()
  list(TRANSFORM the_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/cantrip/)
  string(REGEX REPLACE "^cantrip-" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} CANTRIP_ABOUT "${about}"
    CANTRIP_HEADERS "${the_HEADERS}" CANTRIP_NEEDS "${the_NEEDS}" CANTRIP_LINKS "${the_LINKS}")
  set(CANTRIP_LIBRARIES ${CANTRIP_LIBRARIES} ${target} PARENT_SCOPE)
endfunction()

if(CANTRIP_CAN_PATCH)
  set(zydis -lZydis)
endif()
if(CANTRIP_HAS_ASSIMP)
  set(assimp -lassimp)
endif()
set(gl -lGLESv2 -lEGL)
set(openal -lopenal)
if(WIN32)
  set(gl -lopengl32 -lgdi32)
  set(openal -lOpenAL32)
endif()
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl)

cantrip_describe(cantrip-hooks "Hook points, addons and mixins"
  HEADERS hooks.h addon.h mixin.h LINKS -ljson-c ${zydis} ${dl} -pthread)
cantrip_describe(cantrip-assets "File formats, mounts and the cache" NEEDS cantrip
  HEADERS angelica.h assets.h assets_api.h document.h editor.h pck.h
  LINKS -ljson-c -lz ${assimp} -pthread)
cantrip_describe(cantrip-image "Texture decoding" NEEDS cantrip HEADERS image.h LINKS -lstb)
cantrip_describe(cantrip-threads "A thread pool" NEEDS cantrip HEADERS threads.h LINKS -pthread)
cantrip_describe(cantrip-gl "Drawing with OpenGL ES 3" NEEDS cantrip-image
  HEADERS gl.h preview.h LINKS ${gl})
cantrip_describe(cantrip-openal "Sound through OpenAL" NEEDS cantrip
  HEADERS openal.h LINKS ${openal} -lsndfile)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include/cantrip
  include/cantrip/*.h)
get_property(named GLOBAL PROPERTY CANTRIP_NAMED_HEADERS)
list(REMOVE_ITEM headers cantrip.h ${named})
cantrip_describe(cantrip "Skill effects for any game engine" HEADERS ${headers})

# It stands without the core, so it tells its own version.
if(TARGET cantrip-hooks)
  set_property(TARGET cantrip-hooks APPEND PROPERTY
    CANTRIP_HEADERS ${PROJECT_SOURCE_DIR}/include/cantrip/base.h)
endif()
