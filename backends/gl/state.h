/* The part of the game's OpenGL state that drawing changes. */
#ifndef CT_GL_STATE_H
#define CT_GL_STATE_H

#include "cantrip/shading.h"
#include "gl/objects.h"

/* A material's textures come first, by slot. */
enum {
    CT_GL_SHADINGS_UNIT = CT_MAP_SLOTS,
    CT_GL_DETAILS_UNIT,
    CT_GL_DEPTH_UNIT,
    CT_GL_PICTURE_UNIT,
    CT_GL_UNITS
};

typedef struct ct_gl_state {
    GLint program, vertex_array, array_buffer, active_texture;
    GLint textures[CT_GL_UNITS], samplers[CT_GL_UNITS];
    GLint factors[4], equations[2];
    GLint unpack_buffer, unpack[4];
    GLint culled_face, front_face;
    GLboolean blend, depth_test, depth_write, cull;
} ct_gl_state;

/* Returns the state as it was, with unit 0 left active and pixels set to upload tightly packed. */
ct_gl_state ct_gl_state_borrow(void);
void ct_gl_state_give_back(const ct_gl_state *state);

static inline void ct_gl_bind(int unit, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + (GLuint)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler((GLuint)unit, sampler);
}

#endif
