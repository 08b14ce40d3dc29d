#include "effect/points.h"

#include "base/error.h"
#include "base/mirror.h"
#include "effect/instance_pool.h"

static bool is_clear(ct_color tint) {
    return !(tint.r || tint.g || tint.b || tint.a);
}

ct_instance ct_hook_effect_start(ct_instances *instances, const ct_instance_def *def,
                                 bool report_end, ct_error *error,
                                 ct_instance (*own)(ct_instances *, const ct_instance_def *, bool,
                                                    ct_error *)) {
    const ct_stage *stage = instances->stage;
    if (!def->effect) return own(instances, def, report_end, error);
    ct_effect_start_payload start = {.tag = def->tag,
                                     .owner = def->owner.id ? def->owner : def->actor,
                                     .effect = def->effect,
                                     .position = ct_mirror(stage, def->position),
                                     .scale = def->scale != 0 ? def->scale : 1,
                                     .speed = def->speed != 0 ? def->speed : 1,
                                     .tint = is_clear(def->tint) ? (ct_color){255, 255, 255, 255}
                                                                 : def->tint};
    ct_outcome outcome = ct_stage_fire_before(stage, CT_AT_EFFECT_START, &start);

    ct_instance_def changed = *def;
    changed.effect = start.effect;
    changed.position = ct_accept_point(stage, start.position, def->position);
    changed.scale = ct_accept_number(start.scale, def->scale);
    changed.speed = ct_accept_number(start.speed, def->speed);
    changed.tint = start.tint;
    start.result = (ct_instance){0};
    if (outcome.replaced) {
        ct_fail(error, CT_ERROR_UNSUPPORTED, "%s replaced the effect", outcome.replaced_by);
    } else {
        start.result = own(instances, &changed, report_end, error);
    }
    ct_stage_fire_after(stage, CT_AT_EFFECT_START, &start, &outcome);
    return start.result;
}
