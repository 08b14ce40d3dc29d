# Desktop OpenGL 4.3 holds all of OpenGL ES 3.0. This writes a <GLES3/gl3.h> for Windows, which has
# Khronos's types and constants, and finds each function through backends/gl/functions_windows.c.

find_path(KHRONOS_INCLUDE_DIR GLES3/gl3.h REQUIRED)
set(CANTRIP_DESKTOP_GL ${PROJECT_BINARY_DIR}/generated/desktop-gl)
foreach(header GLES3/gl3platform.h KHR/khrplatform.h)
  configure_file(${KHRONOS_INCLUDE_DIR}/${header} ${CANTRIP_DESKTOP_GL}/${header} COPYONLY)
endforeach()
configure_file(${KHRONOS_INCLUDE_DIR}/GLES3/gl3.h ${CANTRIP_DESKTOP_GL}/GLES3/khronos.h COPYONLY)

file(READ ${KHRONOS_INCLUDE_DIR}/GLES3/gl3.h text)
string(REGEX MATCHALL "GL_APIENTRY gl[A-Za-z0-9_]+" names "${text}")
list(TRANSFORM names REPLACE "GL_APIENTRY " "")
set(count 0)
set(calls "")
foreach(name IN LISTS names)
  string(TOUPPER PFN${name}PROC type)
  string(APPEND calls "#define ${name} ((${type})ct_gl_find(${count}, \"${name}\"))\n")
  math(EXPR count "${count} + 1")
endforeach()
file(CONFIGURE OUTPUT ${CANTRIP_DESKTOP_GL}/GLES3/gl3.h CONTENT [[
#pragma once
#define GL_GLES_PROTOTYPES 0
#include "khronos.h"

enum { CT_GL_FUNCTION_COUNT = @count@ };
typedef void (*ct_gl_function)(void);
#ifdef __cplusplus
extern "C"
#endif
ct_gl_function ct_gl_find(int number, const char *name);

@calls@]] @ONLY)
