/* The part of the game's OpenGL state that drawing changes. */
#ifndef CT_GL_STATE_H
#define CT_GL_STATE_H

#include "gl/objects.h"

typedef struct ct_gl_state {
    GLint program, vertex_array, array_buffer, active_texture;
    GLint textures[2], samplers[2];
    GLint factors[4], equations[2];
    GLint unpack_buffer, unpack[4];
    GLboolean blend, depth_test, depth_write, cull;
} ct_gl_state;

/* Returns the state as it was, with unit 0 left active and pixels set to upload tightly packed. */
ct_gl_state ct_gl_state_borrow(void);
void ct_gl_state_give_back(const ct_gl_state *state);

#endif
