/* Making the OpenGL objects that the renderer and the preview share. */
#ifndef CT_GL_OBJECTS_H
#define CT_GL_OBJECTS_H

#include "cantrip/base.h"

#include <GLES3/gl3.h>

/* Links a program from sources without a version line; `prelude` goes before the fragment
 * shader. Samplers named `first` and `second` read units 0 and 1. Returns 0 on failure. */
GLuint ct_gl_link(const char *vertex, const char *prelude, const char *fragment, ct_error *error);

/* A shader without a version line, in parts, of which any may be NULL. */
enum { CT_GL_SOURCE_PARTS = 4 };
typedef struct ct_gl_source {
    const char *parts[CT_GL_SOURCE_PARTS];
} ct_gl_source;

/* The same from parts, with no samplers set. */
GLuint ct_gl_link_parts(ct_gl_source vertex, ct_gl_source fragment, ct_error *error);

/* Pixels of a framebuffer, from its bottom left. */
typedef struct ct_gl_area {
    int left, bottom, right, top;
} ct_gl_area;

/* Copies between the same pixels of two framebuffers, as resolving samples requires. It leaves
 * them bound. */
void ct_gl_copy(GLuint from, GLuint to, ct_gl_area area, GLbitfield buffers);

/* A framebuffer with one texture. Start from zero. */
typedef struct ct_gl_target {
    GLuint framebuffer, texture;
    int width, height;
    GLenum format;
} ct_gl_target;

/* Gives it this size and binds it as the draw framebuffer. `format` is a colour one or
 * GL_DEPTH24_STENCIL8. Returns whether it was made anew. */
bool ct_gl_target_bind(ct_gl_target *target, GLenum format, int width, int height);
void ct_gl_target_free(ct_gl_target *target);

/* Replaces `*renderbuffer` with a new one, attached to the draw framebuffer. */
void ct_gl_attach(GLuint *renderbuffer, GLenum format, int samples, int width, int height);

static inline GLint ct_gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static inline void ct_gl_switch(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

/* OpenGL takes an offset into a buffer as a pointer. */
static inline const void *ct_gl_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
