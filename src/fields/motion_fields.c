/* Motions. Their lines in Angelica's files are in src/formats/sgc.c. */
#include "cantrip/skill.h"
#include "fields/tables.h"

const ct_choice ct_motion_choices[] = {
    {"linear", CT_MOTION_LINEAR},
    {"parabolic", CT_MOTION_PARABOLIC},
    {"missile", CT_MOTION_MISSILE},
    {"meteoric", CT_MOTION_METEORIC},
    {"helix", CT_MOTION_HELIX},
    {"curved", CT_MOTION_CURVED},
    {"accelerated", CT_MOTION_ACCELERATED},
    {"on_target", CT_MOTION_ON_TARGET},
    {"link", CT_MOTION_LINK},
    {"random", CT_MOTION_RANDOM},
    {"att_parabolic", CT_MOTION_ATT_PARABOLIC},
    {"att_missile", CT_MOTION_ATT_MISSILE},
    {"att_meteoric", CT_MOTION_ATT_METEORIC},
    {"att_on_target", CT_MOTION_ATT_ON_TARGET},
    {"custom", CT_MOTION_CUSTOM},
    {0},
};

static const ct_choice TRACKINGS[] = {{"usual", CT_TRACKING_USUAL},
                                      {"always", CT_TRACKING_ALWAYS},
                                      {"never", CT_TRACKING_NEVER},
                                      {0}};

static const ct_choice SIDES[] = {
    {"random", CT_CURVE_RANDOM}, {"left", CT_CURVE_LEFT}, {"right", CT_CURVE_RIGHT}, {0}};

#define IS(type) (1u << CT_MOTION_##type)
#define PARABOLIC .only = (IS(PARABOLIC) | IS(ATT_PARABOLIC))
#define MISSILE .only = (IS(MISSILE) | IS(ATT_MISSILE))
#define METEORIC .only = (IS(METEORIC) | IS(ATT_METEORIC))
#define ON_TARGET .only = (IS(ON_TARGET) | IS(ATT_ON_TARGET))

#define OWNER ct_motion_def
static bool is_of(const ct_motion_def *motion, uint32_t types) {
    return (ct_record_variant(&ct_motion_record, motion, 0) & types) != 0;
}

static const ct_skill_def *skill_at(const ct_site *at) {
    return ct_site_find(at, &ct_skill_record)->value;
}

static bool walk_is_stuck(const ct_skill_def *skill) {
    ct_vec3 half = skill->area.half_extents;
    bool has_stride = skill->motion.random.step > 0 || half.x > 0 || half.y > 0 || half.z > 0;
    return skill->motion.random.speed <= 0 || !has_stride;
}

#define CRUISING                                                                                   \
    (IS(LINEAR) | IS(PARABOLIC) | IS(ATT_PARABOLIC) | IS(HELIX) | IS(CURVED) | IS(CUSTOM))
#define SCATTERING (IS(METEORIC) | IS(ATT_METEORIC) | IS(ON_TARGET) | IS(ATT_ON_TARGET))

UNUSED(own_speed, !is_of(SELF, CRUISING), "on this type of motion");
UNUSED(no_scatter, !is_of(SELF, SCATTERING), "on this type of motion");
UNUSED(fixed_tracking, SELF->type == CT_MOTION_ATT_ON_TARGET, "on this type of motion");
UNUSED(att_radius, SELF->type == CT_MOTION_ATT_METEORIC,
       "on this type of motion; see \"angelica\"");
UNUSED(att_height,
       SELF->type == CT_MOTION_ATT_METEORIC && skill_at(at)->angelica.att.meteoric.fall_height > 0,
       "with a \"fall_height\" in \"angelica\"");
UNUSED(clustered, skill_at(at)->cluster.count > 1, "with a cluster, which always scatters");
UNUSED(unscattered, skill_at(at)->cluster.count < 2 && !SELF->scatter_single,
       "without a cluster or \"scatter_single\"");
UNUSED(no_scatter_radius,
       SELF->type != CT_MOTION_ATT_METEORIC && SELF->meteoric.radius == 0 &&
           SELF->on_target.radius == 0,
       "without a \"radius\"");
UNUSED(no_coil, SELF->helix.radius == 0, "without a \"radius\"");
BAD_VALUE(
    stuck, SELF->type == CT_MOTION_RANDOM && walk_is_stuck(skill_at(at)),
    "is \"random\", which never moves without a \"walk_speed\", and a \"step\" or an \"area\"");

static const ct_field MOTION_ROWS[] = {
    ROW(ENUM, type, NULL, "The path it flies", .selects = true, .choices = ct_motion_choices,
        RULES(&stuck)),
    ROW(ENUM, tracking, NULL, "Whether it follows a destination that moves", .choices = TRACKINGS,
        .native = true, RULES(&fixed_tracking)),
    ROW(SPEED, speed, NULL, "Of linear, parabolic, helix and curved; more if it would be late",
        .initial = {20}, RULES(&own_speed)),
    ROW(BOOL, scatter_single, NULL, "Meteoric and on-target scatter even without a cluster",
        .native = true, IMPLIED_BY("radius"), RULES(&no_scatter, &clustered, &no_scatter_radius)),

    NAMED("gravity", ACCELERATION, parabolic.gravity, NULL, "What pulls it down", PARABOLIC,
          .initial = {9.8f}),

    NAMED("start_speed", SPEED, missile.start_speed, NULL, "At launch", MISSILE, .initial = {5},
          IMPLIED_BY("speed")),
    NAMED("acceleration", ACCELERATION, missile.acceleration, NULL, "Once it is on its mark",
          MISSILE, .initial = {20}),
    NAMED("turn_rate", TURN_RATE, missile.turn_rate, NULL, "Towards its mark", MISSILE,
          .initial = {1.5f * CT_PI}),
    NAMED("lock_angle", ANGLE, missile.lock_angle, NULL, "This near its mark it flies straight",
          MISSILE, .initial = {CT_PI / 12}),
    NAMED("launch_angle_min", ANGLE, missile.launch_angle_min, NULL, "One end of launch_angle",
          MISSILE, .paired = true, .initial = {CT_PI / 2}),
    NAMED("launch_angle_max", ANGLE, missile.launch_angle_max, NULL, "The other end", MISSILE,
          .paired = true, .initial = {CT_PI}),
    RANGE("launch_angle", ANGLE, missile.launch_angle_min, missile.launch_angle_max,
          "Off the line, either way", MISSILE),
    NAMED("accelerate_from_start", BOOL, missile.accelerate_from_start, NULL, "Also while it turns",
          MISSILE),

    NAMED("height", METRES, meteoric.height, NULL, "That it falls from", METEORIC, .initial = {10},
          RULES(&att_height)),
    NAMED("fall_speed", SPEED, meteoric.speed, NULL, "How fast it falls", METEORIC, .initial = {8},
          IMPLIED_BY("speed")),
    NAMED("radius", METRES, meteoric.radius, NULL, "How far a cluster scatters", METEORIC,
          RULES(&att_radius, &unscattered)),

    NAMED("radius", METRES, helix.radius, NULL, "At launch", .only = IS(HELIX)),
    NAMED("turn_rate", TURN_RATE, helix.turn_rate, NULL, "Round the line", .only = IS(HELIX),
          .initial = {4 * CT_PI}, .native = true, RULES(&no_coil)),
    NAMED("keep_radius", BOOL, helix.keep_radius, NULL, "Otherwise it shrinks to 0 on the way",
          .only = IS(HELIX), .native = true, RULES(&no_coil)),

    NAMED("side", ENUM, curved.side, NULL, "That it bows out to", .choices = SIDES,
          .only = IS(CURVED)),
    NAMED("lateral_speed", SPEED, curved.lateral_speed, NULL,
          "At launch; 0 for 10 m/s for each second of the flight", .only = IS(CURVED)),

    NAMED("acceleration", ACCELERATION, accelerated.acceleration, NULL, "From rest; 0 means 20",
          .only = IS(ACCELERATED)),
    NAMED("radius", METRES, on_target.radius, NULL, "How far a cluster scatters", ON_TARGET,
          RULES(&unscattered)),
    NAMED("walk_speed", SPEED, random.speed, NULL, "How fast it wanders", .only = IS(RANDOM),
          IMPLIED_BY("speed")),
    NAMED("step", METRES, random.step, NULL, "Between waypoints; 0 to suit the area",
          .only = IS(RANDOM)),

    NAMED("class", TEXT, custom.class_name, NULL, "The name under which the game registered it",
          .only = IS(CUSTOM)),
    NAMED("settings", LIST, custom.settings, NULL, "Numbers for that class", .only = IS(CUSTOM),
          .keyed = true, ITEMS(ct_setting_record, custom.setting_count, MOST_NAMES)),
};
const ct_record ct_motion_record = {RECORD("motion", MOTION_ROWS), .all_defaults = true};
#undef OWNER
