/* Draws three frames of several plays of one effect, in a right-handed world on a grey ground, and
 * writes the pixels to stdout. tests/cli/effekseer_pictures_test.py runs it.
 *
 *   draw-plays EFFECT PLAYS FAULT  EYE_X EYE_Y EYE_Z  TARGET_X TARGET_Y TARGET_Z  FRAME FRAME FRAME
 *
 * FAULT is "none", or a mistake to make on purpose: "blend", "flip" or "facing". */
#include "cantrip/assets.h"
#include "cantrip/instance.h"
#include "cantrip/preview.h"

#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 128, FRAMES = 3, ARGUMENTS = 13 };

static ct_error error;

static void need(bool condition) {
    if (condition) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static ct_vec3 point_at(char **words) {
    return ct_vec3_of(strtof(words[0], NULL), strtof(words[1], NULL), strtof(words[2], NULL));
}

static void swap_blends(const ct_draw_list *list) {
    for (int i = 0; i < list->batch_count; i++) {
        ct_material *material = (ct_material *)&list->batches[i].material;
        const bool adds = material->blend.destination == CT_BLEND_ONE;
        material->blend =
            (ct_blend){CT_BLEND_SOURCE_ALPHA, adds ? CT_BLEND_INVERSE_SOURCE_ALPHA : CT_BLEND_ONE};
    }
}

static void flip_textures(const ct_draw_list *list) {
    for (ct_quad *quad = (ct_quad *)list->quads; quad < list->quads + list->quad_count; quad++)
        quad->v0 = 1 - quad->v0, quad->v1 = 1 - quad->v1;
    for (int i = 0; i < list->vertex_count; i++)
        ((ct_vertex *)list->vertices)[i].v = 1 - list->vertices[i].v;
    for (int i = 0; i < list->mesh_instance_count; i++) {
        ct_mesh_instance *instance = (ct_mesh_instance *)&list->mesh_instances[i];
        instance->v0 = 1 - instance->v0, instance->v1 = 1 - instance->v1;
    }
}

static void draw(ct_offscreen *offscreen, ct_gl *gl, ct_world *world, const ct_view *view,
                 const char *fault) {
    const ct_draw_list *list = ct_world_full_draw_list(world);
    if (strcmp(fault, "blend") == 0) swap_blends(list);
    if (strcmp(fault, "flip") == 0) flip_textures(list);
    need(ct_offscreen_begin(offscreen, SIDE, SIDE, &error) == CT_OK);
    glClearColor(48.0f / 255, 48.0f / 255, 48.0f / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    ct_gl_draw(gl, list, &(ct_gl_frame){.view = *view});
    fwrite(ct_offscreen_read(offscreen).pixels, sizeof(ct_color), (size_t)SIDE * SIDE, stdout);
}

int main(int count, char **words) {
    if (count != ARGUMENTS) return 2;
    const ct_vec3 eye = point_at(words + 4),
                  forward = ct_vec3_unit(ct_vec3_sub(point_at(words + 7), eye));
    const ct_view view = {
        .position = eye, .forward = forward, .up = {0, 1, 0}, .near_plane = 1, .far_plane = 1000};
    ct_view faced = view;
    if (strcmp(words[3], "facing") == 0)
        faced.forward = ct_vec3_of(forward.z, forward.y, -forward.x);
    ct_assets *assets = ct_assets_create(NULL, &error);
    const ct_effect *effect = assets ? ct_assets_effect(assets, words[1], &error) : NULL;
    ct_offscreen *offscreen = effect ? ct_offscreen_create(&error) : NULL;
    need(offscreen != NULL);
    ct_gl *gl =
        ct_gl_create(&(ct_gl_def){.files = ct_assets_files(assets), .right_handed = true}, &error);
    need(gl != NULL);
    for (long play = 0, plays = strtol(words[2], NULL, 10); play < plays; play++) {
        ct_world *world =
            ct_world_create(&(ct_world_def){.seed = (uint64_t)play, .right_handed = true}, &error);
        need(world != NULL);
        ct_world_set_view(world, &faced);
        need(ct_effect_start(world, &(ct_instance_def){.effect = effect}, &error).id != 0);
        for (long i = 0, frame = 0; i < FRAMES; i++) {
            for (; frame <= strtol(words[10 + i], NULL, 10); frame++)
                ct_world_step(world, 1000.0 / 60);
            draw(offscreen, gl, world, &view, words[3]);
        }
        ct_world_destroy(world);
    }
    ct_gl_destroy(gl);
    ct_offscreen_destroy(offscreen);
    ct_assets_destroy(assets);
    return 0;
}
