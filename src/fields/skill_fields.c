/* Skills. Angelica's files order these fields differently; their lines are in src/formats/sgc.c. */
#include "cantrip/skill.h"
#include "fields/implied.h"
#include "fields/tables.h"

#define USUAL_ACCELERATION_M_PER_S2 20.0f

_Static_assert(sizeof(ct_skill_def) <= sizeof(ct_record_room), "make the room larger");

const ct_choice ct_fallback_choices[] = {
    {"center", CT_FALLBACK_CENTER}, {"feet", CT_FALLBACK_FEET}, {0}};

static const ct_skill_def *skill_at(const ct_site *at) {
    const ct_site *found = ct_site_find(at, &ct_skill_record);
    return found ? found->value : NULL;
}

#define OWNER ct_anchor_def
UNUSED(no_hook, !*SELF->hook, "without a \"hook\"");
UNUSED(no_offset, skill_at(at) && ct_vec3_dot(SELF->offset, SELF->offset) == 0,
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
    ROW(BOOL, primary_only, NULL, "Shots at other targets fly unseen", RULES(&unseen_flight)),
    ROW(BOOL, fade_out, NULL, "When the flight ends; otherwise it vanishes at once",
        IMPLIED_BY("fade_ms", "stop_emitting"), RULES(&unseen_flight)),
    ROW(MS, fade_ms, NULL, "How long that takes", .initial = {1000}, NOT_NEGATIVE, .native = true,
        RULES(&unseen_flight, &no_fade)),
    ROW(BOOL, stop_emitting, NULL, "It makes no more particles while it fades",
        RULES(&unseen_flight, &no_fade)),
};
static const ct_record FLY = {RECORD("fly", FLY_ROWS)};
#undef OWNER

#define OWNER ct_hit_def
UNUSED(unseen_hit, !*SELF->effect.path, "without an \"effect\"");
UNUSED(no_cluster, skill_at(at)->cluster.count < 2, "without a cluster");
UNUSED(fixed_scale, !SELF->relative_scale, "without \"relative_scale\"");

static const ct_field HIT_ROWS[] = {
    NAMED("effect", TEXT, effect.path, NULL, "The effect of the impact, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}, RULES(&unseen_hit)),
    ROW(GROUP, at, NULL, "On the destination", .record = &ct_anchor_record),
    ROW(BOOL, primary_only, NULL, "Other targets get no hit effect", RULES(&unseen_hit)),
    ROW(BOOL, last_only, NULL, "Only a cluster's last member plays it", .initial = {1},
        RULES(&unseen_hit, &no_cluster)),
    ROW(BOOL, follow, NULL, "It moves with the destination", RULES(&unseen_hit)),
    ROW(BOOL, needs_damage, NULL, "A target whose damage is not above 0 gets no hit effect",
        .native = true, RULES(&unseen_hit)),
    ROW(BOOL, relative_scale, NULL, "Scale it by the destination's height over reference_height",
        IMPLIED_BY("reference_height", "min_scale", "max_scale"), RULES(&unseen_hit)),
    ROW(METRES, reference_height, NULL, "0 means 1.8", .initial = {1.8f},
        RULES(&unseen_hit, &fixed_scale)),
    ROW(FLOAT, min_scale, NULL, "The least relative scale", RULES(&unseen_hit, &fixed_scale)),
    ROW(FLOAT, max_scale, NULL, "The greatest relative scale", .initial = {99999},
        RULES(&unseen_hit, &fixed_scale)),
    ROW(MS, endless_limit_ms, NULL, "When an endless hit effect is stopped", .initial = {5000},
        NOT_NEGATIVE, .native = true, RULES(&unseen_hit)),
};
static const ct_record HIT = {RECORD("hit", HIT_ROWS)};
#undef OWNER

#define OWNER ct_cluster_def
UNUSED(no_wait, SELF->interval_ms == 0, "without an \"interval_ms\"");

static const ct_field CLUSTER_ROWS[] = {
    ROW(INT, count, NULL, "Shots at each target", .initial = {1}, LIMITS(0, CT_MAX_CLUSTER)),
    ROW(MS, interval_ms, NULL, "Between launches", NOT_NEGATIVE),
    ROW(BOOL, own_time, NULL, "Each gets the whole flight time; otherwise its wait is part of it",
        .native = true, RULES(&no_wait)),
};
static const ct_record CLUSTER = {RECORD("cluster", CLUSTER_ROWS)};
#undef OWNER

const ct_choice ct_area_shape_choices[] = {
    {"box", CT_AREA_BOX}, {"sphere", CT_AREA_SPHERE}, {"cylinder", CT_AREA_CYLINDER}, {0}};

#define OWNER ct_area_def
static bool starts_elsewhere(ct_motion_type type) {
    return type == CT_MOTION_METEORIC || type == CT_MOTION_ATT_METEORIC ||
           type == CT_MOTION_ON_TARGET || type == CT_MOTION_ATT_ON_TARGET || type == CT_MOTION_LINK;
}

BAD_VALUE(no_start, starts_elsewhere(skill_at(at)->motion.type),
          "does nothing with this type of motion");
BAD_VALUE(no_size, ct_vec3_dot(SELF->half_extents, SELF->half_extents) == 0,
          "does nothing without \"half_extents\"");
UNUSED(disabled, !SELF->enabled && skill_at(at)->motion.type != CT_MOTION_RANDOM,
       "without \"enabled\"");

static const ct_field AREA_ROWS[] = {
    ROW(BOOL, enabled, NULL, "Shots start from a random point of it", IMPLIED_BY("half_extents"),
        RULES(&no_start, &no_size)),
    ROW(ENUM, shape, NULL, "Upright, and facing the destination", .choices = ct_area_shape_choices,
        RULES(&no_start, &no_size, &disabled)),
    ROW(POINT, half_extents, NULL, "Half its size", RULES(&no_start, &disabled)),
};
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
UNUSED(no_chain, !SELF->chain, "without \"chain\"");

static bool is_converted(const void *skill) {
    return ((const ct_skill_def *)skill)->angelica.format != CT_SKILL_NATIVE;
}

static const ct_field SKILL_ROWS[] = {
    ROW(GROUP, fly, NULL, "What flies, from where to where", .record = &FLY),
    ROW(GROUP, hit, NULL, "What plays on impact", .record = &HIT),
    ROW(GROUP, motion, NULL, "How shots fly", .record = &ct_motion_record),
    ROW(MS, flight_ms, NULL, "A shot that has not arrived hits then", .initial = {2000},
        NOT_NEGATIVE),
    ROW(ENUM, target_mode, NULL, "Which way shots fly", .choices = ct_target_mode_choices),
    ROW(GROUP, cluster, NULL, "Several shots at each target", .record = &CLUSTER),
    ROW(GROUP, area, NULL, "A volume round the source", .record = &AREA),
    ROW(BOOL, chain, NULL, "Each target's shots leave the target before it",
        IMPLIED_BY("chain_delay_ms")),
    ROW(MS, chain_delay_ms, NULL, "From one jump to the next", NOT_NEGATIVE, .native = true,
        RULES(&no_chain)),
    ROW(MS, fire_delay_ms, NULL, "From the signal to firing", .initial = {200}, NOT_NEGATIVE),
    ROW(MS, delay_ms, NULL, "From firing to the first launch", NOT_NEGATIVE),
    ROW(MS, damage_delay_ms, NULL, "From firing to the damage; -1 for 50 ms a metre",
        .initial = {CT_BY_DISTANCE}, LIMITS(CT_BY_DISTANCE, FLT_MAX)),
    ROW(GROUP, angelica, NULL, "What writing an Angelica file back needs",
        .record = &ct_skill_origin_record),
};
const ct_record ct_skill_record = {RECORD("skill", SKILL_ROWS), .is_converted = is_converted,
                                   .implied_offset = AT(implied)};
#undef OWNER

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
        !is_converted(def)) {
        motion->accelerated.acceleration = USUAL_ACCELERATION_M_PER_S2;
    }
    return meant;
}
