/* Skills. Angelica's files order these fields differently; their lines are in src/formats/sgc.c. */
#include "cantrip/skill.h"
#include "fields/tables.h"

_Static_assert(sizeof(ct_skill_def) <= sizeof(ct_record_room), "make the room larger");

const ct_choice ct_fallback_choices[] = {
    {"center", CT_FALLBACK_CENTER}, {"feet", CT_FALLBACK_FEET}, {0}};

#define OWNER ct_anchor_def
static const ct_field ANCHOR_ROWS[] = {
    ROW(TEXT, hook, "Hook", "A hook, joint or socket, in any letter case"),
    ROW(POINT, offset, "Pos", "From the hook"),
    ROW(BOOL, actor_axes, "RelHook", "The offset turns with the actor, not with the hook",
        .inverted = true),
    ROW(TEXT, hanger, "Hanger", "The child model to look in, with in_child"),
    ROW(BOOL, in_child, "ChildHook", "Look for the hook in that child"),
    ROW(BOOL, search_children, NULL, "If the rig lacks the hook, look in all its children"),
    ROW(ENUM, fallback, "HitPos", "Where it lands without the hook",
        .choices = ct_fallback_choices),
};
const ct_record ct_anchor_record = {RECORD("anchor", ANCHOR_ROWS)};
#undef OWNER

#define OWNER ct_fly_def
static const ct_field FLY_ROWS[] = {
    NAMED("effect", TEXT, effect.path, NULL, "The effect that flies, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}),
    ROW(GROUP, from, NULL, "On the caster, also when reversed", .record = &ct_anchor_record),
    ROW(GROUP, to, NULL, "On the target, also when reversed", .record = &ct_anchor_record),
    ROW(BOOL, primary_only, NULL, "Shots at other targets fly unseen"),
    ROW(BOOL, fade_out, NULL, "When the flight ends; otherwise it vanishes at once"),
    ROW(MS, fade_ms, NULL, "How long that takes", .initial = {1000}, NOT_NEGATIVE),
    ROW(BOOL, stop_emitting, NULL, "It makes no more particles while it fades"),
};
static const ct_record FLY = {RECORD("fly", FLY_ROWS)};
#undef OWNER

#define OWNER ct_hit_def
static const ct_field HIT_ROWS[] = {
    NAMED("effect", TEXT, effect.path, NULL, "The effect of the impact, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}),
    ROW(GROUP, at, NULL, "On the destination", .record = &ct_anchor_record),
    ROW(BOOL, primary_only, NULL, "Other targets get no hit effect"),
    ROW(BOOL, last_only, NULL, "Only a cluster's last member plays it", .initial = {1}),
    ROW(BOOL, follow, NULL, "It moves with the destination"),
    ROW(BOOL, needs_damage, NULL, "A target whose damage is not above 0 gets no hit effect"),
    ROW(BOOL, relative_scale, NULL, "Scale it by the destination's height over reference_height"),
    ROW(METRES, reference_height, NULL, "0 means 1.8", .initial = {1.8f}),
    ROW(FLOAT, min_scale, NULL, "The least relative scale"),
    ROW(FLOAT, max_scale, NULL, "The greatest relative scale", .initial = {99999}),
    ROW(MS, endless_limit_ms, NULL, "When an endless hit effect is stopped", .initial = {5000},
        NOT_NEGATIVE),
};
static const ct_record HIT = {RECORD("hit", HIT_ROWS)};
#undef OWNER

#define OWNER ct_cluster_def
static const ct_field CLUSTER_ROWS[] = {
    ROW(INT, count, NULL, "Shots at each target", .initial = {1}, LIMITS(0, CT_MAX_CLUSTER)),
    ROW(MS, interval_ms, NULL, "Between launches", NOT_NEGATIVE),
    ROW(BOOL, own_time, NULL, "Each gets the whole flight time; otherwise its wait is part of it"),
};
static const ct_record CLUSTER = {RECORD("cluster", CLUSTER_ROWS)};
#undef OWNER

const ct_choice ct_area_shape_choices[] = {
    {"box", CT_AREA_BOX}, {"sphere", CT_AREA_SPHERE}, {"cylinder", CT_AREA_CYLINDER}, {0}};

#define OWNER ct_area_def
static const ct_field AREA_ROWS[] = {
    ROW(BOOL, enabled, NULL, "Shots start from a random point of it"),
    ROW(ENUM, shape, NULL, "Upright, and facing the destination", .choices = ct_area_shape_choices),
    ROW(POINT, half_extents, NULL, "Half its size"),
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
static const ct_field SKILL_ROWS[] = {
    ROW(GROUP, fly, NULL, "What flies, from where to where", .record = &FLY),
    ROW(GROUP, hit, NULL, "What plays on impact", .record = &HIT),
    ROW(GROUP, motion, NULL, "How shots fly", .record = &ct_motion_record),
    ROW(MS, flight_ms, NULL, "A shot that has not arrived hits then", .initial = {2000},
        NOT_NEGATIVE),
    ROW(ENUM, target_mode, NULL, "Which way shots fly", .choices = ct_target_mode_choices),
    ROW(GROUP, cluster, NULL, "Several shots at each target", .record = &CLUSTER),
    ROW(GROUP, area, NULL, "A volume round the source", .record = &AREA),
    ROW(BOOL, chain, NULL, "Each target's shots leave the target before it"),
    ROW(MS, chain_delay_ms, NULL, "From one jump to the next", NOT_NEGATIVE),
    ROW(MS, fire_delay_ms, NULL, "From the signal to firing", .initial = {200}, NOT_NEGATIVE),
    ROW(MS, delay_ms, NULL, "From firing to the first launch", NOT_NEGATIVE),
    ROW(MS, damage_delay_ms, NULL, "From firing to the damage; -1 for 50 ms a metre",
        .initial = {CT_BY_DISTANCE}, LIMITS(CT_BY_DISTANCE, FLT_MAX)),
    ROW(GROUP, angelica, NULL, "What writing an Angelica file back needs",
        .record = &ct_skill_origin_record),
};
const ct_record ct_skill_record = {RECORD("skill", SKILL_ROWS)};
#undef OWNER

ct_skill_def ct_skill_default(void) {
    ct_skill_def def;
    ct_record_reset(&ct_skill_record, &def, 0);
    return def;
}
