/* Windows exports only OpenGL 1.1. The <GLES3/gl3.h> that cmake/DesktopGl.cmake writes asks here
 * for each function, when it is called. */
#include "base/atomic.h"

#include <GLES3/gl3.h>
#include <windows.h>

static CT_ATOMIC(ct_gl_function) found[CT_GL_FUNCTION_COUNT];

/* With no context, or an old one, a call does nothing and gives 0. On x86-64 that suits any type.
 */
static intptr_t missing(void) {
    return 0;
}

ct_gl_function ct_gl_find(int number, const char *name) {
    ct_gl_function function = found[number];
    if (function) return function;
    PROC address = wglGetProcAddress(name);
    /* Some drivers answer with a small number in place of NULL. */
    if ((uintptr_t)address + 1 <= 4)
        address = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    if (!address) return (ct_gl_function)missing;
    found[number] = (ct_gl_function)address;
    return (ct_gl_function)address;
}
