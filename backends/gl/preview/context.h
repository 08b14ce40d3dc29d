/* An OpenGL context with no window to show. */
#ifndef CT_GL_PREVIEW_CONTEXT_H
#define CT_GL_PREVIEW_CONTEXT_H

#include "cantrip/base.h"

/* The system's handles. */
typedef struct ct_gl_context {
    void *display, *context;
} ct_gl_context;

/* Makes it current on this thread. */
ct_result ct_gl_context_open(ct_gl_context *context, ct_error *error);
void ct_gl_context_close(const ct_gl_context *context);

#endif
