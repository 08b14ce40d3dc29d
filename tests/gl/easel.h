/* A small framebuffer for the drawing tests. The camera stands at the origin and sees from -1 to 1,
 * across and up, at z = 1. */
#ifndef CT_TESTS_GL_EASEL_H
#define CT_TESTS_GL_EASEL_H

#include "base/name.h"
#include "cantrip/preview.h"
#include "support/check.h"

#include <GLES3/gl3.h>
#include <string.h>

enum { SIDE = 64, MIDDLE = SIDE / 2 };

static const ct_color WHITE = {255, 255, 255, 255};
static const ct_blend REPLACE = {CT_BLEND_ONE, CT_BLEND_ZERO};
static const ct_blend ADD = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE};

static struct {
    ct_offscreen *offscreen;
    ct_gl *gl;
    ct_gl_frame frame;
    int reads, warnings;
    ct_error warning;
} easel;

/* "corners.tga" is red and green above blue and white; "broken.tga" is the same, cut short. */
static inline const void *read_texture(void *user, const char *path, size_t *size,
                                       ct_error *error) {
    static const char CORNERS[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\x20"
                                  "\0\0\xFF\0\xFF\0\xFF\0\0\xFF\xFF\xFF";
    (void)user;
    easel.reads++;
    *size = sizeof CORNERS - 1 - (strcmp(path, "broken.tga") == 0);
    if (strcmp(path, "corners.tga") == 0 || strcmp(path, "broken.tga") == 0) return CORNERS;
    *error = (ct_error){.code = CT_ERROR_NOT_FOUND, .cause = "no such texture"};
    return NULL;
}

static inline void note_warning(void *user, const ct_error *problem) {
    (void)user;
    easel.warnings++;
    easel.warning = *problem;
}

static inline void clear_to(float red, float green, float blue, float alpha) {
    assert_int_equal(ct_offscreen_begin(easel.offscreen, SIDE, SIDE, NULL), CT_OK);
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

static inline ct_gl_def easel_def(void) {
    return (ct_gl_def){.files = {.read = read_texture}, .reporter = {.warn = note_warning}};
}

/* Gives each test a black picture and a new renderer. The context lasts for the whole program. */
static inline void set_up_with(ct_gl_def def) {
    ct_error error = {0};
    if (!easel.offscreen) easel.offscreen = ct_offscreen_create(&error);
    if (!easel.offscreen) fail_msg("%s", error.message);
    ct_gl_destroy(easel.gl);
    easel.gl = ct_gl_create(&def, &error);
    if (!easel.gl) fail_msg("%s", error.message);
    easel.frame = (ct_gl_frame){.view.fov_y = CT_PI / 2};
    easel.reads = easel.warnings = 0;
    clear_to(0, 0, 0, 1);
}

static inline void set_up(void) {
    set_up_with(easel_def());
}

static inline ct_material material(const char *texture, ct_blend blend) {
    return (ct_material){.texture = texture,
                         .texture_id = ct_name_of(texture),
                         .blend = blend,
                         .pass = CT_PASS_WORLD};
}

/* It fills the view. */
static inline ct_quad wall(float z, ct_color color) {
    return (ct_quad){{0, 0, z}, {z, 0, 0}, {0, -z, 0}, 0, 0, 1, 1, color};
}

static inline void draw_quad(ct_material look, ct_quad quad) {
    ct_batch batch = {look, CT_GEOMETRY_QUADS, .count = 1};
    ct_draw_list list = {.batches = &batch, .batch_count = 1, .quads = &quad, .quad_count = 1};
    ct_gl_draw(easel.gl, &list, &easel.frame);
}

/* From the top left. */
static inline ct_color pixel(int x, int y) {
    ct_image image = ct_offscreen_read(easel.offscreen);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return image.pixels[y * image.width + x];
}

#endif
