/* The effects' lights, as the ground's and the actors' shaders see them. */
#ifndef CT_GL_PREVIEW_LIGHTING_H
#define CT_GL_PREVIEW_LIGHTING_H

#include "cantrip/preview.h"
#include "gl/objects.h"

/* A shader prelude that defines `vec3 effect_light(vec3 point, vec3 normal)`. */
extern const char ct_lighting_source[];

/* Gives the brightest of the scene's lights to the program in use. */
void ct_lighting_apply(GLuint program, const ct_preview_scene *scene);

static inline void ct_set_vec3(GLuint program, const char *name, ct_vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

/* Covers the viewport with one triangle, and gives `clip` from -1 to 1. */
#define CT_FULL_SCREEN_VERTEX                                                                      \
    "out vec2 clip;\n"                                                                             \
    "void main() {\n"                                                                              \
    "    clip = vec2((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1);\n"                     \
    "    gl_Position = vec4(clip, 0.0, 1.0);\n"                                                    \
    "}\n"

#endif
