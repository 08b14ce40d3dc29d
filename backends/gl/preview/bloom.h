/* Lets bright parts of a picture glow. */
#ifndef CT_GL_PREVIEW_BLOOM_H
#define CT_GL_PREVIEW_BLOOM_H

#include "gl/objects.h"

typedef struct ct_bloom {
    GLuint gather, blur, add;
    ct_gl_target small[2];
} ct_bloom;

/* Start from zero, and free it even if this fails. */
bool ct_bloom_init(ct_bloom *bloom, ct_error *error);
void ct_bloom_free(ct_bloom *bloom);
/* Leaves `picture` bound for drawing, with a viewport that covers it. */
void ct_bloom_apply(ct_bloom *bloom, const ct_gl_target *picture);

#endif
