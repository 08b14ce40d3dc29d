/* Skills. */
#include "fields/implied.h"
#include "fields/skill_rows.h"

#include <string.h>

#define USUAL_ACCELERATION_M_PER_S2 20.0f
#define EXACT_FLIGHT_MS 60000

_Static_assert(sizeof(ct_skill_def) <= sizeof(ct_record_room), "make the room larger");

const ct_choice ct_fallback_choices[] = {
    {"center", CT_FALLBACK_CENTER}, {"feet", CT_FALLBACK_FEET}, {0}};

const ct_skill_def *ct_skill_def_at(const ct_site *at) {
    while (at && at->outer) at = at->outer;
    return at && at->record && strcmp(at->record->name, "skill") == 0 ? at->value : NULL;
}

static bool is_free(const ct_site *at) {
    return ct_skill_def_at(at)->shot.type != CT_SHOT_TARGETED;
}

static bool flies_at_exact_speed(const ct_skill_def *def) {
    const ct_motion_type type = def->motion.type;
    return def->motion.exact_speed &&
           (type == CT_MOTION_LINEAR || type == CT_MOTION_PARABOLIC || type == CT_MOTION_HELIX ||
            type == CT_MOTION_CURVED || type == CT_MOTION_CUSTOM);
}

SHARED_UNUSED(ct_only_targeted, is_free(at), "with a free \"shot\"");
SHARED_UNUSED(ct_only_free, !is_free(at), "without a free \"shot\"");
SHARED_UNUSED(ct_damage_is_timed,
              ct_skill_def_at(at)->damage_on_hit &&ct_skill_def_at(at)->cluster.count > 0,
              "with \"damage_on_hit\"");
SHARED_UNUSED(ct_flight_is_timed, flies_at_exact_speed(ct_skill_def_at(at)),
              "with \"exact_speed\"");

#define OWNER ct_anchor_def
UNUSED(no_hook, !*SELF->hook, "without a \"hook\"");
UNUSED(no_offset, ct_skill_def_at(at) && ct_vec3_dot(SELF->offset, SELF->offset) == 0,
       "without an \"offset\"");
UNUSED(not_in_child, !SELF->in_child, "without \"in_child\"");

static const ct_field ANCHOR_ROWS[] = {
    ROW(TEXT, hook, "Hook", "A hook, joint or socket, in any letter case"),
    ROW(POINT, offset, "Pos", "From the hook", RULES(&no_hook)),
    ROW(BOOL, actor_axes, "RelHook", "The offset turns with the actor, not with the hook",
        .inverted = true, RULES(&no_hook, &no_offset)),
    ROW(TEXT, hanger, "Hanger", "The child model to look in, with in_child",
        RULES(&no_hook, &not_in_child)),
    ROW(BOOL, in_child, "ChildHook", "Look for the hook in that child", IMPLIED_BY("hanger"),
        RULES(&no_hook)),
    ROW(BOOL, search_children, NULL, "If the rig lacks the hook, look in all its children",
        .native = true, RULES(&no_hook)),
    ROW(ENUM, fallback, "HitPos", "Where it lands without the hook",
        .choices = ct_fallback_choices),
};
const ct_record ct_anchor_record = {RECORD("anchor", ANCHOR_ROWS)};
#undef OWNER

#define OWNER ct_fly_def
UNUSED(unseen_flight, !*SELF->effect.path, "without an \"effect\"");
UNUSED(no_fade, !SELF->fade_out, "without \"fade_out\"");

static const ct_field FLY_ROWS[] = {
    NAMED("effect", TEXT, effect.path, NULL, "The effect that flies, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}, RULES(&unseen_flight)),
    ROW(GROUP, from, NULL, "On the caster, also when reversed", .record = &ct_anchor_record),
    ROW(GROUP, to, NULL, "On the target, also when reversed", .record = &ct_anchor_record),
    ROW(BOOL, primary_only, NULL, "Shots at other targets fly unseen",
        RULES(&ct_only_targeted, &unseen_flight)),
    ROW(BOOL, fade_out, NULL, "When the flight ends; otherwise it vanishes at once",
        IMPLIED_BY("fade_ms", "stop_emitting"), RULES(&unseen_flight)),
    ROW(MS, fade_ms, NULL, "How long that takes", .initial = {1000}, NOT_NEGATIVE, .native = true,
        RULES(&unseen_flight, &no_fade)),
    ROW(BOOL, stop_emitting, NULL, "It makes no more particles while it fades",
        RULES(&unseen_flight, &no_fade)),
};
const ct_record ct_fly_record = {RECORD("fly", FLY_ROWS)};
#undef OWNER

#define OWNER ct_hit_def
UNUSED(unseen_hit, !*SELF->effect.path, "without an \"effect\"");
UNUSED(no_cluster, ct_skill_def_at(at)->cluster.count < 2, "without a cluster");
UNUSED(fixed_scale, !SELF->relative_scale, "without \"relative_scale\"");

static const ct_field HIT_ROWS[] = {
    NAMED("effect", TEXT, effect.path, NULL, "The effect of the impact, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}, RULES(&unseen_hit)),
    ROW(GROUP, at, NULL, "On the destination", .record = &ct_anchor_record,
        RULES(&ct_only_targeted)),
    ROW(BOOL, primary_only, NULL, "Other targets get no hit effect",
        RULES(&ct_only_targeted, &unseen_hit)),
    ROW(BOOL, last_only, NULL, "Only a cluster's last member plays it", .initial = {1},
        RULES(&ct_only_targeted, &unseen_hit, &no_cluster)),
    ROW(BOOL, follow, NULL, "It moves with the destination", RULES(&ct_only_targeted, &unseen_hit)),
    ROW(BOOL, needs_damage, NULL, "A target whose damage is not above 0 gets no hit effect",
        .native = true, RULES(&ct_only_targeted, &unseen_hit)),
    ROW(BOOL, relative_scale, NULL, "Scale it by the destination's height over reference_height",
        IMPLIED_BY("reference_height", "min_scale", "max_scale"),
        RULES(&ct_only_targeted, &unseen_hit)),
    ROW(METRES, reference_height, NULL, "0 means 1.8", .initial = {1.8f},
        RULES(&ct_only_targeted, &unseen_hit, &fixed_scale)),
    ROW(FLOAT, min_scale, NULL, "The least relative scale",
        RULES(&ct_only_targeted, &unseen_hit, &fixed_scale)),
    ROW(FLOAT, max_scale, NULL, "The greatest relative scale", .initial = {99999},
        RULES(&ct_only_targeted, &unseen_hit, &fixed_scale)),
    ROW(MS, endless_limit_ms, NULL, "When an endless hit effect is stopped", .initial = {5000},
        NOT_NEGATIVE, .native = true, RULES(&unseen_hit)),
};
const ct_record ct_hit_record = {RECORD("hit", HIT_ROWS)};
#undef OWNER

#define OWNER ct_cluster_def
UNUSED(no_wait, SELF->interval_ms == 0, "without an \"interval_ms\"");

static const ct_field CLUSTER_ROWS[] = {
    ROW(INT, count, NULL, "Shots at each target", .initial = {1}, LIMITS(0, CT_MAX_CLUSTER)),
    ROW(MS, interval_ms, NULL, "Between launches", NOT_NEGATIVE),
    ROW(BOOL, own_time, NULL, "Each gets the whole flight time; otherwise its wait is part of it",
        .native = true, RULES(&ct_only_targeted, &no_wait)),
};
const ct_record ct_cluster_record = {RECORD("cluster", CLUSTER_ROWS)};
#undef OWNER

const ct_choice ct_tracking_choices[] = {{"usual", CT_TRACKING_USUAL},
                                         {"always", CT_TRACKING_ALWAYS},
                                         {"never", CT_TRACKING_NEVER},
                                         {0}};

const ct_choice ct_side_choices[] = {
    {"random", CT_CURVE_RANDOM}, {"left", CT_CURVE_LEFT}, {"right", CT_CURVE_RIGHT}, {0}};

static const ct_choice MOTIONS[] = {BUILTIN_MOTION_CHOICES, {"custom", CT_MOTION_CUSTOM}, {0}};

#define JSON_RULES(...) .rules = NULL
#define FOR_MOTION(type)                                                                           \
    .only =                                                                                        \
        1u << (CT_MOTION_##type == CT_MOTION_CUSTOM ? CT_COUNT_OF(MOTIONS) - 2 : CT_MOTION_##type)

#define OWNER ct_motion_def
static const ct_field MOTION_ROWS[] = {SHARED_MOTION_ROWS(MOTIONS)};
static const ct_record MOTION = {RECORD("motion", MOTION_ROWS), .all_defaults = true};
#undef OWNER

const ct_choice ct_area_shape_choices[] = {
    {"box", CT_AREA_BOX}, {"sphere", CT_AREA_SPHERE}, {"cylinder", CT_AREA_CYLINDER}, {0}};

#define OWNER ct_area_def
static const ct_field AREA_ROWS[] = {SHARED_AREA_ROWS};
static const ct_record AREA = {RECORD("area", AREA_ROWS)};
#undef OWNER

const ct_choice ct_target_mode_choices[] = {
    {"caster_to_target", CT_MODE_CASTER_TO_TARGET},
    {"target_to_caster", CT_MODE_TARGET_TO_CASTER},
    {"target_descend", CT_MODE_TARGET_DESCEND},
    {"target_ascend", CT_MODE_TARGET_ASCEND},
    {"caster_descend", CT_MODE_CASTER_DESCEND},
    {"caster_ascend", CT_MODE_CASTER_ASCEND},
    {"target_self", CT_MODE_TARGET_SELF},
    {"caster_self", CT_MODE_CASTER_SELF},
    {"caster_link_target", CT_MODE_CASTER_LINK_TARGET},
    {"target_link_caster", CT_MODE_TARGET_LINK_CASTER},
    {0},
};

#define OWNER ct_skill_def
static const ct_field SKILL_ROWS[] = {
    SHARED_SKILL_ROWS(MOTION, AREA),
    /* Stored snapshots name a skill by a hash that took in a ct_sgc's extras, at their defaults. */
    {.type = CT_FIELD_CONSTANT, .key = "angelica", .digest = 0xA7CA9F1BE55D93C0u},
    {AS_BOOL, .offset = AT(stepwise_motion), .key = "stepwise_motion"},
};
const ct_record ct_skill_record = {RECORD("skill", SKILL_ROWS), .implied_offset = AT(implied)};
#undef OWNER
#undef FOR_MOTION
#undef JSON_RULES

ct_skill_def ct_skill_default(void) {
    ct_skill_def def;
    ct_record_reset(&ct_skill_record, &def, 0);
    return def;
}

ct_skill_def ct_skill_spelled_out(const ct_skill_def *def) {
    ct_skill_def meant = *def;
    ct_record_spell_out(&ct_skill_record, &meant);
    ct_motion_def *motion = &meant.motion;
    if (motion->type == CT_MOTION_ACCELERATED && motion->accelerated.acceleration == 0 &&
        !def->stepwise_motion) {
        motion->accelerated.acceleration = USUAL_ACCELERATION_M_PER_S2;
    }
    if (flies_at_exact_speed(&meant)) meant.flight_ms = EXACT_FLIGHT_MS;
    return meant;
}
