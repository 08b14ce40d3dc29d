/* What an .sgc or an .att holds beyond what plays. */
#include "import/angelica/skill/tables.h"

#define KEPT "Only kept", NOT_PLAYED

static const ct_record HOOK = BARE(const char *, AS_TEXT);

#define OWNER ct_att_hooks
static const ct_field HOOKS_ROWS[] = {
    ROW(LIST, others, NULL, "Those after the first", ITEMS(HOOK, other_count, MOST_NAMES)),
    ROW(BOOL, blank_first, NULL, "The list begins with an empty name"),
};
static const ct_record HOOKS = {RECORD("att_hooks", HOOKS_ROWS)};
#undef OWNER

#define OWNER ct_att_link
static const ct_field LINK_ROWS[] = {
    ROW(INT, moving, "Link_moving", KEPT),
    ROW(FLOAT, acceleration, "Link_acc", KEPT),
};
const ct_record ct_att_link_record = {RECORD("att_link", LINK_ROWS)};
#undef OWNER

#define OWNER ct_att_parabolic
static const ct_field PARABOLIC_ROWS[] = {
    ROW(FLOAT, init_yaw, "Parabolic_init_yaw", "Of its arches about its path, in degrees"),
    ROW(FLOAT, angle_speed, "Parabolic_angle_speed", "Turns of them a second"),
    ROW(FLOAT, fix_amplitude, "Parabolic_fix_amplitude", "Their height, unless 0"),
    ROW(FLOAT, proportional_amplitude, "Parabolic_proportional_amplitude",
        "Otherwise their height over their length"),
    ROW(INT, average, "Parabolic_average", "Unless 0, a cluster spreads round the path"),
    ROW(INT, half_average, "Parabolic_half_average", "Unless 0, over half a turn"),
    ROW(INT, group, "Parabolic_group", "Unless 0, a cluster flies in pairs"),
    ROW(FLOAT, group_delay, "Parabolic_group_delay", "Between pairs, in ms"),
    ROW(INT, segments, "Parabolic_seg", "How many arches"),
    ROW(INT, lasting, "Parabolic_lasting", "Unless 0, it starts again on arrival"),
};
const ct_record ct_att_parabolic_record = {RECORD("att_parabolic", PARABOLIC_ROWS)};
#undef OWNER

#define OWNER ct_att_missile
static const ct_field MISSILE_ROWS[] = {
    ROW(FLOAT, init_yaw, "Missile_init_yaw", "Of its swing about its path, in degrees"),
    ROW(MS, curve_ms, "Missile_curve_time", "Of the swing back and out"),
    ROW(FLOAT, curve_amplitude, "Missile_curve_amplitude", "How far back"),
    ROW(INT, average, "Missile_average", "Unless 0, a cluster spreads round the path"),
    ROW(INT, half_average, "Missile_half_average", "Unless 0, over half a turn"),
    ROW(MS, curve_stay_ms, "Missile_curve_stay_time", "Of its circling"),
    ROW(FLOAT, stay_amplitude, "Missile_stay_amplitude", "How far out"),
    ROW(FLOAT, stay_angle_speed, "Missile_stay_angle_speed", "Turns while it circles"),
    ROW(INT, stay_self_rotate, "Missile_stay_self_rotate",
        "Unless 0, it circles in the plane of its path"),
};
const ct_record ct_att_missile_record = {RECORD("att_missile", MISSILE_ROWS)};
#undef OWNER

#define OWNER ct_att_meteoric
static const ct_field METEORIC_ROWS[] = {
    ROW(METRES, fall_height, "Meteoric_fall_height", "That it falls from"),
    ROW(METRES, ground_height, "Meteoric_ground_height", "Above the ground, where it lands"),
    ROW(METRES, radius, "Meteoric_radius", "How far a cluster scatters"),
    ROW(INT, fix_radius, "Meteoric_fix_radius", "Unless 0, a cluster lands in a ring"),
    ROW(METRES, x_offset, "Meteoric_x_offset", "Of its start, to the right"),
    ROW(METRES, z_offset, "Meteoric_z_offset", "Of its start, onwards"),
    ROW(INT, random_offset, "Meteoric_random_offset", "Unless 0, that offset is random"),
    ROW(INT, innercentric, "Meteoric_innercentric", "Unless 0, a cluster starts twice as far out"),
};
const ct_record ct_att_meteoric_record = {RECORD("att_meteoric", METEORIC_ROWS)};
#undef OWNER

#define OWNER ct_att_extra_hit
static const ct_field EXTRA_HIT_ROWS[] = {
    ROW(METRES, reference_height, "TarScl", KEPT, .initial = {1.8f}),
    ROW(BOOL, relative_scale, "RelScl", KEPT),
    ROW(FLOAT, min_scale, "MinScl", KEPT, .initial = {0.01f}),
    ROW(FLOAT, max_scale, "MaxScl", KEPT, .initial = {99999}),
    ROW(TEXT, path, "Path", KEPT),
    ROW(ENUM, fallback, "HitPos", KEPT, .choices = ct_fallback_choices),
    ROW(BOOL, follow, "TraceTarget", KEPT),
};
const ct_record ct_att_extra_hit_record = {RECORD("att_extra_hit", EXTRA_HIT_ROWS)};
#undef OWNER

#define OWNER ct_att_def
#define MOTION (ct_skill_def_at(at)->motion.type)
UNUSED(not_parabolic, MOTION != CT_ATT_MOTION_PARABOLIC, "with this type of motion");
UNUSED(not_missile, MOTION != CT_ATT_MOTION_MISSILE, "with this type of motion");
UNUSED(not_meteoric, MOTION != CT_ATT_MOTION_METEORIC, "with this type of motion");
UNUSED(not_extra, ct_sgc_played_motion(MOTION) == MOTION, "with this type of motion");
#undef MOTION
UNUSED(not_att, ((const ct_sgc *)ct_skill_def_at(at))->angelica.format != CT_SKILL_ATT,
       "unless it came from an .att");

static const ct_field ATT_ROWS[] = {
    ROW(GROUP, from_hooks, NULL, "More hooks of fly.from", .record = &HOOKS, NOT_PLAYED),
    ROW(GROUP, to_hooks, NULL, "More hooks of fly.to", .record = &HOOKS, NOT_PLAYED),
    ROW(GROUP, hit_hooks, NULL, "More hooks of hit.at", .record = &HOOKS, NOT_PLAYED),
    ROW(GROUP, ground_hooks, NULL, "More hooks of ground", .record = &HOOKS, NOT_PLAYED),
    ROW(GROUP, ground, NULL, "Where the ground effect plays", .record = &ct_anchor_record,
        RULES(&not_att)),
    ROW(TEXT, unused_path, NULL, KEPT),
    ROW(MS, stay_ms, NULL, "A shot stands still this long after its launch", RULES(&not_extra)),
    ROW(VEC3, direction, NULL, KEPT),
    ROW(TEXT5, commands, NULL, KEPT),
    ROW(INT, hit_sound_type, NULL, KEPT, .initial = {-1}),
    ROW(GROUP, extra_hit, NULL, "A second hit effect", .record = &ct_att_extra_hit_record,
        NOT_PLAYED),
    ROW(GROUP, link, NULL, "Of the link motion", .record = &ct_att_link_record, NOT_PLAYED),
    ROW(GROUP, parabolic, NULL, "Of att_parabolic", .record = &ct_att_parabolic_record,
        RULES(&not_parabolic)),
    ROW(GROUP, missile, NULL, "Of att_missile", .record = &ct_att_missile_record,
        RULES(&not_missile)),
    ROW(GROUP, meteoric, NULL, "Of att_meteoric", .record = &ct_att_meteoric_record,
        RULES(&not_meteoric)),
};
static const ct_record ATT = {RECORD("att", ATT_ROWS)};
#undef OWNER

#define OWNER ct_stored_parameter
static const ct_field PARAMETER_ROWS[] = {
    ROW(INT, type, NULL, "0 a flag, 1 an integer, 2 a number", .provenance = true,
        .initial = {CT_STORED_INT}),
    ROW(INT, whole, NULL, "The flag or integer"),
    ROW(FLOAT, number, NULL, "The number, if the motion has no use for it"),
};
static const ct_record PARAMETER = {RECORD("stored_parameter", PARAMETER_ROWS)};
#undef OWNER

static const ct_choice FORMATS[] = {
    {"native", CT_SKILL_NATIVE}, {"sgc", CT_SKILL_SGC}, {"att", CT_SKILL_ATT}, {0}};

#define OWNER ct_sgc_extras
static const ct_field ORIGIN_ROWS[] = {
    ROW(ENUM, format, NULL, "Of the file it came from", .choices = FORMATS, .provenance = true),
    ROW(INT, version, NULL, "Of that file", .provenance = true, NOT_NEGATIVE, NOT_PLAYED),
    ROW(TEXT, ground_effect, NULL, "Plays with each impact of an .att", RULES(&not_att)),
    ROW(INT, hit_count, NULL, KEPT, .initial = {1}),
    ROW(MS, hit_interval_ms, NULL, KEPT),
    ROW(GROUP, parameter, NULL, "Angelica's one parameter for all motions", .record = &PARAMETER,
        NOT_PLAYED),
    ROW(GROUP, att, NULL, "What only .att files hold", .record = &ATT),
};
const ct_record ct_sgc_extras_record = {RECORD("skill_origin", ORIGIN_ROWS)};
#undef OWNER
