/* What an addon may call besides ct_world_api. It links nothing, so all comes through tables. */
#include "cantrip/actor.h"

#include "base/name.h"
#include "world/points.h"
#include "world/world.h"

static const void *of_addon(const void *made) {
    if (made) ((ct_definition *)made)->of_addon = true;
    return made;
}

const ct_skill *ct_addon_skill_create(const ct_skill_def *def, const ct_allocator *allocator,
                                      ct_error *error) {
    return of_addon(ct_skill_create(def, allocator, error));
}

const ct_effect *ct_addon_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                        ct_error *error) {
    return of_addon(ct_effect_create(def, allocator, error));
}

const ct_runtime ct_runtime_table = {
    .state = ct_world_block,
    .hook_id = ct_name_of,
    .try_cast = ct_try_cast,
    .effect_start = ct_effect_start,
    .shot_get_info = ct_shot_get_info,
    .actor_get_transform = ct_actor_get_transform,
    .actor_game_id = ct_actor_game_id,
    .skill_create = ct_addon_skill_create,
    .skill_get_def = ct_skill_get_def,
    .skill_retain = ct_skill_retain,
    .skill_release = ct_skill_release,
    .effect_create = ct_addon_effect_create,
    .effect_get_def = ct_effect_get_def,
    .effect_retain = ct_effect_retain,
    .effect_release = ct_effect_release,
    .motion_builtin = ct_motion_builtin,
    .flight_cruise_speed = ct_flight_cruise_speed,
    .flight_approach = ct_flight_approach,
    .flight_setting = ct_flight_setting,
    .element_setting = ct_element_setting,
    .canvas_quads = ct_canvas_quads,
    .canvas_grid = ct_canvas_grid,
    .sin = ct_sin,
    .cos = ct_cos,
    .atan2 = ct_atan2,
    .pow = ct_pow,
};
