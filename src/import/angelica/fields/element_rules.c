#include "import/angelica/fields/element_rules.h"

#include <string.h>

const ct_gfx_effect *ct_gfx_effect_at(const ct_site *at) {
    return ct_site_find(at, &ct_gfx_effect_record)->value;
}

const ct_gfx_element *ct_gfx_element_at(const ct_site *at) {
    const ct_site *found = ct_site_find(at, &ct_gfx_element_record);
    return found ? found->value : NULL;
}

bool ct_gfx_element_is_followed(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    for (int i = 0; *element->name && i < effect->element_count; i++) {
        const char *leader = effect->elements[i].follow;
        if (*leader && strcmp(leader, element->name) == 0) return true;
    }
    return false;
}

bool ct_gfx_element_is_projected(const ct_gfx_element *element) {
    return ct_gfx_element_is(element, DECALS) && element->decal.project;
}

bool ct_gfx_element_has_fed_ends(const ct_gfx_element *element) {
    if (ct_gfx_element_is(element, LIGHTNINGS))
        return element->lightning.host_start || element->lightning.host_end;
    return ct_gfx_element_is(element, TRAILS_AND_RIBBON) &&
           (element->trail.host_start || element->trail.host_end);
}

bool ct_gfx_element_is_on_bones(const ct_gfx_element *element) {
    return ct_gfx_element_is(element, SKELETON_EMITTER) && !element->emitter.towed &&
           !element->emitter.outward && element->emitter.affector_count == 0;
}

bool ct_gfx_element_is_endless(const ct_gfx_element *element) {
    for (int i = 0; i < element->key_point_count; i++) {
        if (element->key_points[i].span_ms < 0) return true;
    }
    return false;
}

bool ct_gfx_element_has_cells(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    return (element->sheet_rows > 1 || element->sheet_columns > 1) &&
           !ct_gfx_element_is_tiled(effect, element);
}

const ct_gfx_controller *ct_gfx_element_curve(const ct_gfx_element *element) {
    const ct_gfx_key_point *key = NULL;
    if (ct_gfx_element_is(element, CURVE_EMITTER)) key = &element->emitter.path;
    if (ct_gfx_element_is(element, LIGHTNINGS) && element->key_point_count > 0)
        key = element->key_points;
    for (int i = 0; key && i < key->controller_count; i++) {
        const ct_gfx_controller *controller = &key->controllers[i];
        if (controller->type != CT_GFX_CONTROLLER_CURVE) continue;
        return controller->point_count >= FEWEST_CURVE_POINTS ? controller : NULL;
    }
    return NULL;
}

unsigned ct_gfx_controller_pose_changed(const ct_gfx_controller *controller) {
    switch (controller->type) {
    case CT_GFX_CONTROLLER_COLOR_RATE:
    case CT_GFX_CONTROLLER_COLOR_NOISE:
    case CT_GFX_CONTROLLER_COLOR_RAMP:
        return COLOR;
    case CT_GFX_CONTROLLER_SCALE_RATE:
    case CT_GFX_CONTROLLER_SCALE_NOISE:
    case CT_GFX_CONTROLLER_SCALE_RAMP:
        return SCALE;
    case CT_GFX_CONTROLLER_ROLL:
        return ROLL;
    case CT_GFX_CONTROLLER_SPIN:
        return POSITION | ROTATION;
    case CT_GFX_CONTROLLER_CURVE:
        return POSITION | (controller->face_along ? ROTATION : 0);
    default:
        return POSITION;
    }
}

static bool sets_afresh(const ct_gfx_controller *controller) {
    switch (controller->type) {
    case CT_GFX_CONTROLLER_COLOR_RAMP:
        return controller->color_step_count > 0 && !controller->alpha_only;
    case CT_GFX_CONTROLLER_SCALE_RAMP:
        return controller->scale_step_count > 0;
    case CT_GFX_CONTROLLER_CURVE:
        return controller->point_count >= FEWEST_CURVE_POINTS;
    default:
        return controller->type == CT_GFX_CONTROLLER_COLOR_NOISE;
    }
}

unsigned ct_gfx_controllers_pose_replaced(const ct_gfx_controller *controllers, int count) {
    unsigned parts = 0;
    for (int i = 0; i < count; i++) {
        if (controllers[i].start_ms <= 0 && sets_afresh(&controllers[i]))
            parts |= ct_gfx_controller_pose_changed(&controllers[i]);
    }
    return parts;
}

static bool is_scaled(const ct_gfx_element *element) {
    for (int k = 0; k < element->key_point_count; k++) {
        const ct_gfx_key_point *key = &element->key_points[k];
        if (key->scale != 1) return true;
        for (int i = 0; i < key->controller_count; i++) {
            if (ct_gfx_controller_pose_changed(&key->controllers[i]) == SCALE) return true;
        }
    }
    return false;
}

static unsigned pose_of_lightning(const ct_gfx_element *element) {
    const ct_gfx_lightning *def = &element->lightning;
    if (ct_gfx_element_has_fed_ends(element) || ct_gfx_element_curve(element)) return SCALE | COLOR;
    bool is_on_z_axis =
        def->start.x == 0 && def->start.y == 0 && def->end.x == 0 && def->end.y == 0;
    return WHOLE_POSE & ~(is_on_z_axis ? ROLL : 0);
}

static unsigned pose_of_decal(const ct_gfx_element *element) {
    const ct_gfx_decal *decal = &element->decal;
    if (decal->project) return WHOLE_POSE & ~(decal->projection_turns ? 0 : ROTATION);
    if (element->type == CT_GFX_BILLBOARD) return WHOLE_POSE;
    unsigned unused = decal->fixed_width && decal->fixed_height ? SCALE : 0;
    if (element->type == CT_GFX_SPRITE) return WHOLE_POSE & ~(unused | ROTATION);
    return WHOLE_POSE & ~(unused | (decal->face_camera ? ROLL : 0));
}

static unsigned pose_of_grid(const ct_gfx_element *element) {
    const ct_gfx_grid *grid = &element->grid;
    if (element->type == CT_GFX_GRID_SPRITE) return POSITION | ROLL | COLOR;
    bool faces_camera = grid->face_camera && !grid->always_draped && !element->tilt_to_ground;
    return WHOLE_POSE & ~((grid->scaled ? 0 : SCALE) | (faces_camera ? ROLL : 0));
}

static unsigned pose_shown(const ct_gfx_element *element) {
    if (ct_gfx_element_is(element, DECALS)) return pose_of_decal(element);
    if (ct_gfx_element_is(element, GRIDS)) return pose_of_grid(element);
    if (ct_gfx_element_is_on_bones(element)) return ROTATION | SCALE | COLOR;
    if (ct_gfx_element_is(element, EMITTERS))
        return WHOLE_POSE & ~(element->emitter.local ? 0 : ROLL);
    if (ct_gfx_element_is(element, SOUND)) return POSITION;
    if (ct_gfx_element_is(element, MODEL_PROXY)) return COLOR;
    if (ct_gfx_element_is(element, LIGHT))
        return POSITION | COLOR | (element->light.type == CT_LIGHT_POINT ? 0 : ROTATION);
    if (ct_gfx_element_is(element, RING) && element->ring.fixed_radius &&
        element->ring.fixed_height)
        return WHOLE_POSE & ~SCALE;
    if (ct_gfx_element_is(element, LIGHTNINGS)) return pose_of_lightning(element);
    if (ct_gfx_element_has_fed_ends(element)) return COLOR;
    return ct_gfx_element_is(element, LIGHTNING_TRAIL) ? WHOLE_POSE & ~SCALE : WHOLE_POSE;
}

unsigned ct_gfx_element_pose_used(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    if (ct_gfx_element_is_dummy(effect, element))
        return ct_gfx_element_is(element, TRAILS_AND_RIBBON | CONTAINER) ? 0 : POSITION | ROTATION;
    unsigned used = pose_shown(element);
    if (ct_gfx_element_is_followed(effect, element)) used |= POSITION | ROTATION;
    /* A trail keeps its own place, as an offset from its leader's. */
    bool is_led = ct_gfx_element_named(effect, element->follow) != NULL;
    return is_led && !ct_gfx_element_is(element, TRAILS_AND_RIBBON) ? used & ~(POSITION | ROTATION)
                                                                    : used;
}

SHARED_UNUSED(ct_on_dummy, ASK(ct_gfx_element_is_dummy), "on a dummy");
SHARED_UNUSED(ct_with_dummy, ASK(ct_gfx_element_dummy) != NULL, "with \"dummy\"");
SHARED_UNUSED(ct_when_projected, ct_gfx_element_is_projected(ELEMENT), "with \"project\"");
SHARED_UNUSED(ct_on_screen, EFFECT->screen_space, "with \"screen_space\"");
SHARED_UNUSED(ct_single_pass, ELEMENT->repeats == 1 || ct_gfx_element_is_endless(ELEMENT),
              "without \"repeats\" and a \"duration_ms\"");
SHARED_UNUSED(ct_without_cells, !ASK(ct_gfx_element_has_cells),
              "without a sheet: \"sheet_rows\" or \"sheet_columns\", and no \"tiled\"");
SHARED_UNUSED(ct_unscaled, !is_scaled(ELEMENT), "unless a key point has a \"scale\"");
