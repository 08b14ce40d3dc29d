# libcantrip: the C library is its only dependency.

# The layers that libcantrip-hooks holds too.
cantrip_library(cantrip-base OBJECT src/base src/hooks)

cantrip_library(cantrip STATIC
  src/fields src/rig src/actor src/sound src/render src/effect src/skill src/model src/world)
target_sources(cantrip PRIVATE $<TARGET_OBJECTS:cantrip-base>)
add_library(cantrip::cantrip ALIAS cantrip)
if(UNIX)
  target_link_libraries(cantrip PUBLIC m)
endif()
