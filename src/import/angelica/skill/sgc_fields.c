/* A skill as JSON spells it. The order of an .sgc's and an .att's lines is in sgc.c. */
#include "import/angelica/skill/tables.h"

_Static_assert(sizeof(ct_sgc) <= sizeof(ct_record_room), "make the room larger");

/* Each one's place is its value. */
const ct_choice ct_sgc_motion_choices[] = {
    BUILTIN_MOTION_CHOICES,
    {"att_parabolic", CT_ATT_MOTION_PARABOLIC},
    {"att_missile", CT_ATT_MOTION_MISSILE},
    {"att_meteoric", CT_ATT_MOTION_METEORIC},
    {"att_on_target", CT_ATT_MOTION_ON_TARGET},
    {"custom", CT_MOTION_CUSTOM},
    {0},
};

ct_motion_type ct_sgc_played_motion(ct_motion_type type) {
    static const ct_motion_type NEAREST[] = {CT_MOTION_PARABOLIC, CT_MOTION_MISSILE,
                                             CT_MOTION_METEORIC, CT_MOTION_ON_TARGET};
    bool is_own = type >= CT_ATT_MOTION_PARABOLIC && type <= CT_ATT_MOTION_ON_TARGET;
    return is_own ? NEAREST[type - CT_ATT_MOTION_PARABOLIC] : type;
}

#define IS(type) (1u << CT_MOTION_##type)
#define CRUISING (IS(LINEAR) | IS(PARABOLIC) | IS(HELIX) | IS(CURVED) | IS(CUSTOM))
#define SCATTERING (IS(METEORIC) | IS(ON_TARGET))
#define ATT_FLYING                                                                                 \
    (1u << CT_ATT_MOTION_PARABOLIC | 1u << CT_ATT_MOTION_MISSILE | 1u << CT_ATT_MOTION_METEORIC)

#define KIN(type, own) ((unsigned)(CT_MOTION_##type == CT_MOTION_##own) << CT_ATT_MOTION_##own)
#define FOR_MOTION(type)                                                                           \
    .only = (IS(type) | KIN(type, PARABOLIC) | KIN(type, MISSILE) | KIN(type, METEORIC) |          \
             KIN(type, ON_TARGET))
#define JSON_RULES RULES

#define OWNER ct_motion_def
static bool plays_as(const ct_motion_def *motion, uint32_t types) {
    return (1u << ct_sgc_played_motion(motion->type) & types) != 0;
}

static bool walk_is_stuck(const ct_skill_def *skill) {
    ct_vec3 half = skill->area.half_extents;
    bool has_stride = skill->motion.random.step > 0 || half.x > 0 || half.y > 0 || half.z > 0;
    return skill->motion.random.speed <= 0 || !has_stride;
}

UNUSED(own_speed, !(1u << SELF->type & (CRUISING | ATT_FLYING)), "on this type of motion");
UNUSED(inexact_speed, !(1u << SELF->type & CRUISING), "on this type of motion");
UNUSED(no_scatter, !plays_as(SELF, SCATTERING) || SELF->type == CT_ATT_MOTION_METEORIC,
       "on this type of motion");
UNUSED(fixed_tracking, SELF->type == CT_ATT_MOTION_ON_TARGET, "on this type of motion");
UNUSED(replaced, 1u << SELF->type & ATT_FLYING, "on this type of motion; see \"angelica\"");
UNUSED(clustered, ct_skill_def_at(at)->cluster.count > 1, "with a cluster, which always scatters");
UNUSED(unscattered, ct_skill_def_at(at)->cluster.count < 2 && !SELF->scatter_single,
       "without a cluster or \"scatter_single\"");
UNUSED(no_scatter_radius,
       SELF->type != CT_ATT_MOTION_METEORIC && SELF->meteoric.radius == 0 &&
           SELF->on_target.radius == 0,
       "without a \"radius\"");
UNUSED(no_coil, SELF->helix.radius == 0, "without a \"radius\"");
BAD_VALUE(
    stuck, SELF->type == CT_MOTION_RANDOM && walk_is_stuck(ct_skill_def_at(at)),
    "is \"random\", which never moves without a \"walk_speed\", and a \"step\" or an \"area\"");

static const ct_field MOTION_ROWS[] = {SHARED_MOTION_ROWS(ct_sgc_motion_choices)};
static const ct_record MOTION = {RECORD("motion", MOTION_ROWS), .all_defaults = true};
#undef OWNER

#define OWNER ct_area_def
BAD_VALUE(no_start, plays_as(&ct_skill_def_at(at)->motion, SCATTERING | IS(LINK)),
          "does nothing with this type of motion");
BAD_VALUE(no_size, ct_vec3_dot(SELF->half_extents, SELF->half_extents) == 0,
          "does nothing without \"half_extents\"");
UNUSED(disabled, !SELF->enabled && ct_skill_def_at(at)->motion.type != CT_MOTION_RANDOM,
       "without \"enabled\"");

static const ct_field AREA_ROWS[] = {SHARED_AREA_ROWS};
static const ct_record AREA = {RECORD("area", AREA_ROWS)};
#undef OWNER

#define OWNER ct_skill_def
UNUSED(no_chain, !SELF->chain, "without \"chain\"");

static bool is_converted(const void *sgc) {
    return ((const ct_sgc *)sgc)->angelica.format != CT_SKILL_NATIVE;
}

static const ct_field SGC_ROWS[] = {
    SHARED_SKILL_ROWS(MOTION, AREA),
    {.name = "angelica",
     AS_GROUP,
     .offset = (int)offsetof(ct_sgc, angelica),
     .record = &ct_sgc_extras_record,
     .doc = DOC "What writing an Angelica file back needs"},
};
#undef OWNER

#define OWNER ct_sgc
const ct_record ct_sgc_record = {RECORD("skill", SGC_ROWS), .is_converted = is_converted,
                                 .implied_offset = AT(skill.implied)};
#undef OWNER

ct_sgc ct_sgc_default(void) {
    ct_sgc sgc;
    ct_record_reset(&ct_sgc_record, &sgc, 0);
    return sgc;
}
