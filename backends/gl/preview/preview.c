#include "cantrip/preview.h"

#include "base/error.h"
#include "base/memory.h"
#include "gl/preview/backdrop.h"
#include "gl/preview/bloom.h"
#include "gl/preview/overlay.h"
#include "gl/preview/solids.h"
#include "gl/renderer.h"

enum { SAMPLES = 4 };

struct ct_preview {
    ct_gl *gl;
    GLuint backdrop, no_inputs;
    ct_solids solids;
    ct_bloom bloom;
    ct_overlay overlay;

    ct_gl_target picture, depth_copy;
    GLuint picture_depth;
    GLuint smooth, smooth_color, smooth_depth; /* multisampled */
};

ct_preview *ct_preview_create(const ct_gl_def *def, ct_error *error) {
    ct_preview *preview = ct_allocate(NULL, 1, sizeof *preview);
    if (!preview) {
        ct_fail_memory(error);
        return NULL;
    }
    preview->overlay = ct_overlay_empty();
    preview->gl = ct_gl_create(def, error);
    if (preview->gl) preview->backdrop = ct_backdrop_link(error);
    if (!preview->backdrop || !ct_solids_init(&preview->solids, error) ||
        !ct_bloom_init(&preview->bloom, error)) {
        ct_preview_destroy(preview);
        return NULL;
    }
    glGenVertexArrays(1, &preview->no_inputs);
    glGenFramebuffers(1, &preview->smooth);
    return preview;
}

void ct_preview_destroy(ct_preview *preview) {
    if (!preview) return;
    ct_gl_destroy(preview->gl);
    glDeleteProgram(preview->backdrop);
    glDeleteVertexArrays(1, &preview->no_inputs);
    ct_solids_free(&preview->solids);
    ct_bloom_free(&preview->bloom);
    ct_overlay_free(&preview->overlay);
    ct_gl_target_free(&preview->picture);
    ct_gl_target_free(&preview->depth_copy);
    glDeleteFramebuffers(1, &preview->smooth);
    glDeleteRenderbuffers(
        3, (GLuint[]){preview->picture_depth, preview->smooth_color, preview->smooth_depth});
    ct_release(NULL, preview);
}

void ct_preview_forget_textures(ct_preview *preview) {
    ct_gl_forget_textures(preview->gl);
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool fit_buffers(ct_preview *preview, int width, int height) {
    if (!ct_gl_target_bind(&preview->picture, GL_RGBA8, width, height)) return true;
    ct_gl_attach(&preview->picture_depth, GL_DEPTH24_STENCIL8, 0, width, height);
    bool complete = is_complete();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, preview->smooth);
    ct_gl_attach(&preview->smooth_color, GL_RGBA8, SAMPLES, width, height);
    ct_gl_attach(&preview->smooth_depth, GL_DEPTH24_STENCIL8, SAMPLES, width, height);
    if (complete && is_complete()) return true;
    ct_gl_target_free(&preview->picture);
    return false;
}

static void draw_background(ct_preview *preview, const ct_preview_scene *scene,
                            const ct_gl_camera *camera, const ct_gl_frame *frame) {
    glBindVertexArray(preview->no_inputs);
    if (scene->matte) {
        ct_color matte = *scene->matte;
        glClearColor((float)matte.r / 255, (float)matte.g / 255, (float)matte.b / 255, 1);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    } else {
        ct_backdrop_draw(preview->backdrop, scene, camera);
    }
    ct_gl_draw_back(preview->gl, scene->effects, frame);
}

/* Only actors have hard edges, and multisampling is slow in a software driver, so only the area
 * around them is drawn again with it. */
static void draw_stage(ct_preview *preview, const ct_preview_scene *scene,
                       const ct_gl_camera *camera, const ct_gl_frame *frame) {
    const ct_gl_target *picture = &preview->picture;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->framebuffer);
    glViewport(0, 0, picture->width, picture->height);
    draw_background(preview, scene, camera, frame);
    ct_gl_area area =
        ct_solids_area(&preview->solids, scene, camera, picture->width, picture->height);
    if (area.right <= area.left || area.top <= area.bottom) return;

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, preview->smooth);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glScissor(area.left, area.bottom, area.right - area.left, area.top - area.bottom);
    glEnable(GL_SCISSOR_TEST);
    draw_background(preview, scene, camera, frame);
    ct_solids_draw(&preview->solids, scene, camera, &preview->gl->materials.textures);
    glDisable(GL_SCISSOR_TEST);
    ct_gl_copy(preview->smooth, picture->framebuffer, area,
               GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static GLuint depth_for_soft_edges(ct_preview *preview, const ct_draw_list *list) {
    const ct_gl_target *picture = &preview->picture;
    for (int i = 0; list && i < list->batch_count; i++) {
        if (!list->batches[i].material.soft_edge) continue;
        ct_gl_target_bind(&preview->depth_copy, GL_DEPTH24_STENCIL8, picture->width,
                          picture->height);
        ct_gl_copy(picture->framebuffer, preview->depth_copy.framebuffer,
                   (ct_gl_area){0, 0, picture->width, picture->height}, GL_DEPTH_BUFFER_BIT);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->framebuffer);
        return preview->depth_copy.texture;
    }
    return 0;
}

ct_result ct_preview_draw(ct_preview *preview, const ct_preview_scene *scene, ct_error *error) {
    GLuint destination = (GLuint)ct_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    int width = viewport[2], height = viewport[3];
    if (width <= 0 || height <= 0) return CT_OK;
    if (!fit_buffers(preview, width, height) || !ct_solids_upload(&preview->solids, scene)) {
        return ct_fail_memory(error);
    }

    ct_gl_camera camera =
        ct_gl_camera_of(&scene->view, preview->gl->def.right_handed, width, height);
    ct_gl_frame frame = {.view = scene->view, .screen = scene->screen, .light = scene->light};
    draw_stage(preview, scene, &camera, &frame);
    frame.depth_texture = depth_for_soft_edges(preview, scene->effects);
    ct_gl_draw(preview->gl, scene->effects, &frame);
    glBindVertexArray(preview->no_inputs);
    if (!scene->no_bloom) ct_bloom_apply(&preview->bloom, &preview->picture);
    ct_draw_list overlay = ct_overlay_build(&preview->overlay, scene, &camera, width, height);
    ct_gl_draw(preview->gl, &overlay, &(ct_gl_frame){0});

    glBindFramebuffer(GL_READ_FRAMEBUFFER, preview->picture.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
    glBlitFramebuffer(0, 0, width, height, viewport[0], viewport[1], viewport[0] + width,
                      viewport[1] + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glViewport(viewport[0], viewport[1], width, height);
    return CT_OK;
}
