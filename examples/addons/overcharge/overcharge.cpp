/* Shows another addon's point, state that the world keeps, and an element. */
#include "split_shot/split_shot.h"

#include <cantrip/points.hpp>

#include <stdexcept>

CT_C_PAYLOAD(split_shot_split, SPLIT_SHOT_SPLIT);

namespace {

const ct_runtime *runtime;

/* Sparks that circle the element and close in on it. */
void draw_crown(const ct_element_context *element, ct_canvas *canvas) {
    int count = static_cast<int>(runtime->element_setting(element->def, "sparks", 8));
    float age_s = static_cast<float>(element->age_ms / 1000);
    float radius = ct_max(0.35f, 1.3f - 1.2f * age_s);
    ct_quad *quads = runtime->canvas_quads(canvas, count);
    for (int i = 0; quads && i < count; i++) {
        float angle = 2 * CT_PI * (static_cast<float>(i) / static_cast<float>(count) + age_s / 2);
        ct_vec3 place = {radius * runtime->cos(angle), 0.9f, radius * runtime->sin(angle)};
        quads[i] = {ct_transform_point(&element->transform, place),
                    ct_vec3_scale(element->camera_right, 0.3f),
                    ct_vec3_scale(element->camera_up, -0.3f),
                    0,
                    0,
                    1,
                    1,
                    element->color};
    }
}

const ct_element_class CROWN = {"crown", 0, nullptr, nullptr, draw_crown, nullptr};

void overcharge(split_shot_split &split) {
    ct_world *world = split.launch->at.world;
    // A count of our own would go wrong when the world is rolled back.
    auto *splits = static_cast<uint32_t *>(runtime->state(world, "overcharge", sizeof(uint32_t)));
    if (!splits || (*splits)++ % 2 != 0) return;
    split.extra = 5;

    const ct_asset_access *access = cantrip::assets();
    if (!access) return;
    ct_instance_def crown{};
    crown.effect = access->effect(access->assets, "overcharge/crown", nullptr);
    crown.actor = split.launch->caster;
    crown.position = split.launch->source;
    runtime->effect_start(world, &crown, nullptr);
}

} // namespace

CT_ON_LOAD {
    runtime = cantrip::runtime();
    if (!runtime) throw std::runtime_error("this host has no Cantrip runtime");
    cantrip::offer(&CROWN);
    cantrip::hooks::before<split_shot_split>(overcharge);
}

CT_ADDON()
