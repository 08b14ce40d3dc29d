/* A game's own element: beads that circle its position. */
#include <cantrip/element_class.h>
#include <cantrip/instance.h>
#include <cantrip/world.h>

#include <stdio.h>

enum { BEADS = 8 };

static void turn(const ct_element_context *element, float step_ms) {
    *(float *)element->state += ct_element_setting(element->def, "speed", 3) * step_ms / 1000;
}

static void draw(const ct_element_context *element, ct_canvas *canvas) {
    ct_quad *quads = ct_canvas_quads(canvas, BEADS);
    for (int i = 0; quads && i < BEADS; i++) {
        float angle = *(const float *)element->state + 2 * CT_PI * (float)i / BEADS;
        ct_vec3 place = {ct_cos(angle), 0, ct_sin(angle)};
        quads[i] = (ct_quad){.center = ct_transform_point(&element->transform, place),
                             .right = ct_vec3_scale(element->camera_right, 0.1f),
                             .down = ct_vec3_scale(element->camera_up, -0.1f),
                             .u1 = 1,
                             .v1 = 1,
                             .color = element->color};
    }
}

/* ct_assets_add_element_class would let a file's renderer be {"type": "custom", "class": "beads"}.
 */
static const ct_element_class BEADS_CLASS = {"beads", sizeof(float), .update = turn, .draw = draw};

int main(void) {
    ct_element_def beads = ct_element_default();
    beads.renderer = ct_renderer_default(CT_RENDERER_CUSTOM);
    beads.renderer.custom.element_class = &BEADS_CLASS;
    ct_effect_def def = ct_effect_default();
    def.elements = &beads;
    def.element_count = 1;
    const ct_effect *effect = ct_effect_create(&def, NULL, NULL);

    ct_world *world = ct_world_create(NULL, NULL);
    ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    ct_world_step(world, 16);
    int drawn = ct_world_draw_list(world)->quad_count;
    printf("%d beads\n", drawn);
    ct_world_destroy(world);
    ct_effect_release(effect);
    return drawn != BEADS;
}
