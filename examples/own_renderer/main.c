/* Draws an effect, half a second in, with a renderer of its own. Run it from the repository's root:
 *
 *     own_renderer tests/gl/cards cards.effect.json > cards.pam
 *
 * It takes only its context from cantrip-gl.
 */
#include "cantrip/preview.h"
#include "renderer.h"

#include <GLES3/gl3.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 400 };

static char shader[32768];

static bool read_shader(void) {
    FILE *file = fopen("shaders/cantrip.glsl", "rb");
    if (!file) return false;
    const size_t size = fread(shader, 1, sizeof shader - 1, file);
    return fclose(file) == 0 && size > 0;
}

/* From 13 m along -Z, in a right-handed world, with planes at 1 m and infinity. */
static void draw(ct_assets *assets, const ct_effect *effect, ct_world *world) {
    const ct_view view = {.position.z = -13, .fov_y = 43 * CT_PI / 180};
    const float zoom = 1 / tanf(view.fov_y / 2);
    const renderer own = {
        shader,
        assets,
        {-zoom * HEIGHT / WIDTH, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1, 1, 0, 0, 11, 13},
        view.position,
        WIDTH,
        HEIGHT};
    ct_world_set_view(world, &view);
    ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    for (int i = 0; i < 50; i++) ct_world_step(world, 10);
    glClearColor(0.125f, 0.125f, 0.125f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer_draw(&own, ct_world_full_draw_list(world));
}

int main(int count, char **words) {
    ct_error error = {.message = "usage, from the repository's root: own_renderer FOLDER EFFECT"};
    ct_assets *assets = count == 3 && read_shader() ? ct_assets_create(NULL, &error) : NULL;
    const bool mounted = assets && ct_assets_mount(assets, "assets", &error) == CT_OK &&
                         ct_assets_mount(assets, words[1], &error) == CT_OK;
    const ct_effect *effect = mounted ? ct_assets_effect(assets, words[2], &error) : NULL;
    ct_world *world =
        effect ? ct_world_create(&(ct_world_def){.right_handed = true}, &error) : NULL;
    ct_offscreen *offscreen = world ? ct_offscreen_create(&error) : NULL;
    const bool ready = offscreen && ct_offscreen_begin(offscreen, WIDTH, HEIGHT, &error) == CT_OK;
    if (ready) {
        draw(assets, effect, world);
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH,
               HEIGHT);
        fwrite(ct_offscreen_read(offscreen).pixels, sizeof(ct_color), (size_t)WIDTH * HEIGHT,
               stdout);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    ct_offscreen_destroy(offscreen);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
    return !ready;
}
