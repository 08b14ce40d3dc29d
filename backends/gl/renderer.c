#include "gl/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"
#include "gl/pass.h"
#include "gl/projection.h"
#include "gl/state.h"

ct_gl *ct_gl_create(const ct_gl_def *def, ct_error *error) {
    if (!glGetString(GL_VERSION)) {
        ct_fail(error, CT_ERROR_INVALID, "no OpenGL ES context is current on this thread");
        return NULL;
    }
    ct_gl *gl = ct_allocate(NULL, 1, sizeof *gl);
    if (!gl) {
        ct_fail_memory(error);
        return NULL;
    }
    if (def) gl->def = *def;
    ct_gl_state state = ct_gl_state_borrow();
    ct_gl_geometry_init(&gl->geometry);
    ct_gl_framebuffer_init(&gl->framebuffer);
    const bool works = ct_gl_materials_init(&gl->materials, &gl->def, error);
    ct_gl_state_give_back(&state);
    if (works) return gl;
    ct_gl_destroy(gl);
    return NULL;
}

void ct_gl_destroy(ct_gl *gl) {
    if (!gl) return;
    ct_gl_materials_free(&gl->materials);
    ct_gl_geometry_free(&gl->geometry);
    ct_gl_framebuffer_free(&gl->framebuffer);
    ct_release(NULL, gl);
}

void ct_gl_load_texture(ct_gl *gl, const char *path) {
    ct_gl_state state = ct_gl_state_borrow();
    ct_gl_textures_find(&gl->materials.textures, path, ct_name_of(path), NULL, 0);
    ct_gl_state_give_back(&state);
}

void ct_gl_forget_textures(ct_gl *gl) {
    ct_gl_textures_clear(&gl->materials.textures);
    ct_gl_geometry_forget_meshes(&gl->geometry);
}

/* One call of the game's. Its state is borrowed at the first batch, so an empty one is free. */
typedef struct drawing {
    ct_gl *gl;
    const ct_gl_frame *frame;
    bool has_begun, has_picture; /* the distortion pass's */
    ct_gl_state state;
    ct_gl_pass world, screen;
} drawing;

/* False if there is nowhere to draw. */
static bool begin(drawing *work) {
    ct_gl *gl = work->gl;
    ct_gl_framebuffer *framebuffer = &gl->framebuffer;
    if (work->has_begun) return true;
    glGetIntegerv(GL_VIEWPORT, framebuffer->viewport);
    if (framebuffer->viewport[2] <= 0 || framebuffer->viewport[3] <= 0) return false;
    work->has_begun = true;
    work->state = ct_gl_state_borrow();
    ct_gl_framebuffer_begin(framebuffer, work->frame->linear);
    work->world = ct_gl_world_pass(work->frame, framebuffer, gl->def.right_handed);
    work->screen = ct_gl_screen_pass(work->frame, framebuffer, gl->def.right_handed);
    ct_gl_bind(CT_GL_DEPTH_UNIT, work->frame->depth_texture,
               ct_gl_materials_exact_sampler(&gl->materials));
    glEnable(GL_BLEND);
    return true;
}

static void end(drawing *work) {
    if (!work->has_begun) return;
    ct_gl_framebuffer_end(&work->gl->framebuffer);
    ct_gl_state_give_back(&work->state);
}

static void draw_batch(drawing *work, const ct_batch *batch) {
    ct_gl *gl = work->gl;
    const ct_material *material = &batch->material;
    const bool distorts = material->pass == CT_PASS_DISTORTION;
    const bool refracts = material->features && material->features->bits & CT_FEATURE_REFRACT;
    if (refracts || (distorts && !work->has_picture)) ct_gl_framebuffer_copy(&gl->framebuffer);
    work->has_picture = distorts;
    const ct_gl_pass *pass =
        distorts || material->pass == CT_PASS_WORLD ? &work->world : &work->screen;
    if (ct_gl_materials_use(&gl->materials, batch, pass)) ct_gl_geometry_draw(&gl->geometry, batch);
}

static void draw_passes(drawing *work, const ct_draw_list *list, ct_pass first, ct_pass last) {
    ct_gl *gl = work->gl;
    bool uploaded = false;
    for (int i = 0; i < list->batch_count; i++) {
        const ct_batch *batch = &list->batches[i];
        const ct_pass pass = batch->material.pass;
        if (pass < first || pass > last || batch->count <= 0 || !begin(work)) continue;
        if (!uploaded)
            ct_gl_geometry_upload(&gl->geometry, list,
                                  ct_gl_materials_exact_sampler(&gl->materials));
        uploaded = true;
        draw_batch(work, batch);
    }
}

void ct_gl_draw_back(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame) {
    if (!list) return;
    drawing work = {gl, .frame = frame};
    draw_passes(&work, list, CT_PASS_SCREEN_BACK, CT_PASS_SCREEN_BACK);
    end(&work);
}

void ct_gl_draw(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame) {
    if (!list) return;
    drawing work = {gl, .frame = frame};
    for (int i = 0; !gl->def.no_projected && i < list->handover_count; i++) {
        ct_gl_projection projection;
        if (ct_gl_project(&list->handovers[i], &gl->def.ground, &projection))
            draw_passes(&work, &projection.list, CT_PASS_WORLD, CT_PASS_WORLD);
    }
    draw_passes(&work, list, CT_PASS_WORLD, CT_PASS_SCREEN_FRONT);
    end(&work);
}
