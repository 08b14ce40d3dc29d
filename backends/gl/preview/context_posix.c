#include "gl/preview/context.h"

#include "base/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static bool make_context(ct_gl_context *made, EGLDisplay display) {
    static const EGLint WANTED[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0,
                                    EGL_NONE};
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API) ||
        !eglChooseConfig(display, WANTED, &config, 1, &count) || !count) {
        return false;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, VERSION);
    if (!context) return false;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return false;
    }
    *made = (ct_gl_context){display, context};
    return true;
}

ct_result ct_gl_context_open(ct_gl_context *context, ct_error *error) {
    if (make_context(context, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) ||
        make_context(context, eglGetDisplay(EGL_DEFAULT_DISPLAY))) {
        return CT_OK;
    }
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "EGL gives no OpenGL ES 3 context; on Debian, install libegl-mesa0 and "
                   "libgl1-mesa-dri");
}

/* The display stays initialised: EGL shares it among all its users in the process. */
void ct_gl_context_close(const ct_gl_context *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
}
