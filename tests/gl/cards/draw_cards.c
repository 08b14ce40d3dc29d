/* Writes the material cards as OpenGL draws them, in RGBA bytes, for other renderers to be compared
 * with. The world is right-handed, and is seen from 13 m along -Z after 500 ms.
 *
 *     draw-cards assets tests/gl/cards > picture.rgba
 */
#include "cantrip/cantrip.h"
#include "cantrip/preview.h"

#include <GLES3/gl3.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 400 };

static bool draw(ct_assets *assets, const ct_effect *effect, ct_offscreen *offscreen,
                 ct_error *error) {
    const ct_gl_frame frame = {.view = {.position.z = -13, .fov_y = 43 * CT_PI / 180},
                               .light = {{1, 1, -1}, {0.9f, 0.9f, 0.8f}, {0.1f, 0.1f, 0.2f}}};
    ct_world *world = ct_world_create(&(ct_world_def){.right_handed = true}, error);
    ct_gl *gl = ct_gl_create(&(ct_gl_def){ct_assets_files(assets), .right_handed = true}, error);
    const bool ready = world && gl && ct_offscreen_begin(offscreen, WIDTH, HEIGHT, error) == CT_OK;
    if (ready) {
        ct_world_set_view(world, &frame.view);
        ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
        for (int i = 0; i < 50; i++) ct_world_step(world, 10);
        glClearColor(0.125f, 0.125f, 0.125f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ct_gl_draw(gl, ct_world_full_draw_list(world), &frame);
        fwrite(ct_offscreen_read(offscreen).pixels, sizeof(ct_color), (size_t)WIDTH * HEIGHT,
               stdout);
    }
    ct_gl_destroy(gl);
    ct_world_destroy(world);
    return ready;
}

int main(int count, char **words) {
    if (count != 3) return 2;
    ct_error error = {0};
    ct_assets *assets = ct_assets_create(NULL, &error);
    const bool mounted = assets && ct_assets_mount(assets, words[1], &error) == CT_OK &&
                         ct_assets_mount(assets, words[2], &error) == CT_OK;
    const ct_effect *effect =
        mounted ? ct_assets_effect(assets, "cards.effect.json", &error) : NULL;
    ct_offscreen *offscreen = effect ? ct_offscreen_create(&error) : NULL;
    const bool drawn = offscreen && draw(assets, effect, offscreen, &error);
    if (!drawn) fprintf(stderr, "%s\n", error.message);
    ct_offscreen_destroy(offscreen);
    ct_assets_destroy(assets);
    return !drawn;
}
