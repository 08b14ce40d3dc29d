# libcantrip-gl: draws a draw list with OpenGL ES 3, and whole previews with or without a display.

include(${CMAKE_CURRENT_LIST_DIR}/Image.cmake)

cantrip_library(cantrip-gl STATIC backends/gl)
target_include_directories(cantrip-gl PRIVATE backends ${PROJECT_BINARY_DIR}/generated/gl)

# The shader, as the bytes of an array: compilers limit the length of a string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/cantrip.glsl)
file(READ ${PROJECT_SOURCE_DIR}/shaders/cantrip.glsl shader_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," shader_bytes "${shader_bytes}")
string(REPLACE "0x0a," "0x0a,\n" shader_bytes "${shader_bytes}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/gl/cantrip_glsl.inc CONTENT "${shader_bytes}")

target_link_libraries(cantrip-gl PUBLIC cantrip-image PRIVATE PkgConfig::STB)
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/DesktopGl.cmake)
  target_include_directories(cantrip-gl BEFORE PUBLIC $<BUILD_INTERFACE:${CANTRIP_DESKTOP_GL}>)
  target_link_libraries(cantrip-gl PRIVATE opengl32 gdi32)
else()
  pkg_check_modules(GLES REQUIRED IMPORTED_TARGET GLOBAL glesv2 egl)
  target_link_libraries(cantrip-gl PUBLIC PkgConfig::GLES)
endif()
add_library(cantrip::gl ALIAS cantrip-gl)
