#include "cantrip/preview.h"

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"
#include "gl/objects.h"
#include "gl/preview/context.h"

struct ct_offscreen {
    ct_gl_context context;
    ct_gl_target target;
    GLuint depth;
    ct_array pixels;
};

ct_offscreen *ct_offscreen_create(ct_error *error) {
    ct_offscreen *offscreen = ct_allocate(NULL, 1, sizeof *offscreen);
    if (!offscreen) {
        ct_fail_memory(error);
        return NULL;
    }
    offscreen->pixels = CT_ARRAY_OF(ct_color, NULL);
    if (ct_gl_context_open(&offscreen->context, error) == CT_OK) return offscreen;
    ct_release(NULL, offscreen);
    return NULL;
}

void ct_offscreen_destroy(ct_offscreen *offscreen) {
    if (!offscreen) return;
    ct_gl_context_close(&offscreen->context);
    ct_array_free(&offscreen->pixels);
    ct_release(NULL, offscreen);
}

ct_result ct_offscreen_begin(ct_offscreen *offscreen, int width, int height, ct_error *error) {
    int most = ct_gl_integer(GL_MAX_RENDERBUFFER_SIZE);
    if (width < 1 || height < 1 || width > most || height > most) {
        return ct_fail(error, CT_ERROR_LIMIT, "cannot draw %d by %d pixels; a side is 1 to %d",
                       width, height, most);
    }
    if (!ct_array_reserve(&offscreen->pixels, (size_t)width * height)) return ct_fail_memory(error);
    if (ct_gl_target_bind(&offscreen->target, GL_RGBA8, width, height)) {
        ct_gl_attach(&offscreen->depth, GL_DEPTH24_STENCIL8, 0, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->target.framebuffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return ct_fail_memory(error);
    }
    glViewport(0, 0, width, height);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return CT_OK;
}

ct_image ct_offscreen_read(ct_offscreen *offscreen) {
    ct_image image = {offscreen->target.width, offscreen->target.height, offscreen->pixels.items};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen->target.framebuffer);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    for (int y = 0; y < image.height / 2; y++) {
        ct_color *upper = image.pixels + y * image.width;
        ct_color *lower = image.pixels + (image.height - 1 - y) * image.width;
        for (int x = 0; x < image.width; x++) {
            ct_color kept = upper[x];
            upper[x] = lower[x];
            lower[x] = kept;
        }
    }
    return image;
}
