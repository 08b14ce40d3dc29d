/* Windows gives a context only for a window, so there is one that is never shown. */
#include "gl/preview/context.h"

#include "base/error.h"

#include <GLES3/gl3.h>
#include <windows.h>

/* The first that takes all of OpenGL ES 3.0, its shaders included. */
enum { LEAST_VERSION = 43 };

static HGLRC make_context(HDC surface) {
    const PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .cColorBits = 24};
    int format = ChoosePixelFormat(surface, &wanted);
    return format && SetPixelFormat(surface, format, &wanted) ? wglCreateContext(surface) : NULL;
}

ct_result ct_gl_context_open(ct_gl_context *context, ct_error *error) {
    HWND window = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    HDC surface = window ? GetDC(window) : NULL;
    *context = (ct_gl_context){window, surface ? make_context(surface) : NULL};
    GLint major = 0, minor = 0;
    if (context->context && wglMakeCurrent(surface, context->context)) {
        glGetIntegerv(GL_MAJOR_VERSION, &major);
        glGetIntegerv(GL_MINOR_VERSION, &minor);
    }
    if (10 * major + minor >= LEAST_VERSION) return CT_OK;
    ct_gl_context_close(context);
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "Windows gives no OpenGL 4.3 context; install the graphics card's own driver");
}

void ct_gl_context_close(const ct_gl_context *context) {
    HDC surface = wglGetCurrentContext() == context->context ? wglGetCurrentDC() : NULL;
    if (context->context) wglDeleteContext(context->context);
    if (surface) ReleaseDC(context->display, surface);
    if (context->display) DestroyWindow(context->display);
}
