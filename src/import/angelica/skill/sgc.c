/* Skills: .sgc, its sibling .att, and .skill.json. */
#include "fields/implied.h"
#include "formats/format.h"
#include "formats/json_record.h"
#include "import/angelica/skill/lowering.h"
#include "import/angelica/text/lines.h"

enum {
    SGC_ANCHOR_VERSION = 5,
    ATT_FALLBACK_VERSION = 12,
    ATT_HOOK_LIST_VERSION = 19,
    ATT_ANCHORS = 4
};

typedef struct att_anchor {
    ct_anchor_def def;
    const char *const *hooks;
    int hook_count;
} att_anchor;

/* A skill as the files lay it out. */
typedef struct stored_skill {
    ct_sgc sgc;
    att_anchor anchors[ATT_ANCHORS]; /* from, to, hit and ground */
} stored_skill;

static const ct_record HOOK = BARE(const char *, AS_TEXT, .key = "Hook");

#define OWNER att_anchor
static const ct_field ATT_ANCHOR_ROWS[] = {
    LINE(TEXT, def.hook, "Hook", .from = 7, .until = ATT_HOOK_LIST_VERSION - 1),
    LINE(LIST, hooks, "HitHookNum", .from = ATT_HOOK_LIST_VERSION,
         ITEMS(HOOK, hook_count, MOST_NAMES + 1)),
    LINE(POINT, def.offset, "Pos", .from = 8),
    ROW(BOOL, def.actor_axes, "RelHook", NULL, .inverted = true, .from = 9, ABSENT(1)),
    LINE(TEXT, def.hanger, "Hanger", .from = 10),
    LINE(BOOL, def.in_child, "ChildHook", .from = 10),
    LINE(ENUM, def.fallback, "HitPos", .choices = ct_fallback_choices, .from = 12),
};
static const ct_record ATT_ANCHOR = {RECORD("anchor", ATT_ANCHOR_ROWS)};
#undef OWNER

#define DEFINE_TEST(name, member, value)                                                           \
    static bool name(const void *skill) {                                                          \
        return ((const stored_skill *)skill)->sgc.member == (value);                               \
    }
DEFINE_TEST(holds_bool, angelica.parameter.type, CT_STORED_BOOL)
DEFINE_TEST(holds_int, angelica.parameter.type, CT_STORED_INT)
DEFINE_TEST(holds_float, angelica.parameter.type, CT_STORED_FLOAT)
DEFINE_TEST(is_link, skill.motion.type, CT_MOTION_LINK)
DEFINE_TEST(is_parabolic, skill.motion.type, CT_ATT_MOTION_PARABOLIC)
DEFINE_TEST(is_missile, skill.motion.type, CT_ATT_MOTION_MISSILE)
DEFINE_TEST(is_meteoric, skill.motion.type, CT_ATT_MOTION_METEORIC)

static const ct_choice ATTACK_MODES[] = {{"point", 0}, {"area", 1}, {0}};

#define OWNER stored_skill
static const ct_field FLIGHT_ROWS[] = {
    LINE(ENUM, sgc.skill.target_mode, "TargetMode", .choices = ct_target_mode_choices),
    LINE(BOOL, sgc.skill.fly.primary_only, "AttMode", .choices = ATTACK_MODES),
    LINE(INT, sgc.skill.cluster.count, "Count", LIMITS(0, CT_MAX_CLUSTER)),
    LINE(MS, sgc.skill.cluster.interval_ms, "Interv", NOT_NEGATIVE),
    LINE(BOOL, sgc.skill.hit.last_only, "OneHit", .from = 2),
    LINE(BOOL, sgc.skill.fly.fade_out, "FadeOut", .from = 4),
    LINE(BOOL, sgc.skill.area.enabled, "IsArea", .from = 1),
    LINE(ENUM, sgc.skill.area.shape, "Shape", .choices = ct_area_shape_choices, .from = 1),
    LINE(POINT, sgc.skill.area.half_extents, "Range", .from = 1),
    LINE(MS, sgc.skill.flight_ms, "FlyTime", NOT_NEGATIVE),
};
static const ct_record FLIGHT = {RECORD("flight", FLIGHT_ROWS)};

static const ct_field IMPACT_ROWS[] = {
    LINE(BOOL, sgc.skill.hit.relative_scale, "RelScl"),
    LINE(METRES, sgc.skill.hit.reference_height, "TarScl"),
    LINE(TEXT, sgc.skill.hit.effect.path, "Path"),
    LINE(FLOAT, sgc.skill.hit.scale, "Scale", .from = 3),
    LINE(BOOL, sgc.skill.hit.primary_only, "AttMode", .choices = ATTACK_MODES),
    LINE(INT, sgc.angelica.hit_count, "Count"),
    LINE(MS, sgc.angelica.hit_interval_ms, "Interv"),
    LINE(BOOL, sgc.skill.hit.follow, "TraceTarget"),
    LINE(INT, sgc.angelica.parameter.type, "ValType"),
    LINE(INT, sgc.angelica.parameter.whole, "Bool", .when = holds_bool),
    LINE(INT, sgc.angelica.parameter.whole, "Int", .when = holds_int),
    LINE(FLOAT, sgc.angelica.parameter.number, "Float", .when = holds_float),
};
static const ct_record IMPACT = {RECORD("impact", IMPACT_ROWS)};

static const ct_field SGC_ROWS[] = {
    LINE(TEXT, sgc.skill.fly.effect.path, "Path"),
    LINE(TEXT, sgc.angelica.ground_effect, "Path"),
    LINE(FLOAT, sgc.skill.fly.scale, "Scale", .from = 3),
    LINE(ENUM, sgc.skill.motion.type, "MoveMode", .choices = ct_sgc_motion_choices,
         LIMITS(0, CT_MOTION_RANDOM)),
    FLAT(sgc, &FLIGHT),
    FLAT(sgc, &IMPACT),
    FLAT(sgc.skill.fly.from, &ct_anchor_record, .from = SGC_ANCHOR_VERSION),
    FLAT(sgc.skill.fly.to, &ct_anchor_record, .from = SGC_ANCHOR_VERSION),
    FLAT(sgc.skill.hit.at, &ct_anchor_record, .from = SGC_ANCHOR_VERSION),
};
static const ct_record SGC = {RECORD("skill", SGC_ROWS)};

static const ct_field ATT_ROWS[] = {
    LINE(TEXT, sgc.skill.fly.effect.path, "Path"),
    FLAT(anchors[0], &ATT_ANCHOR, .from = 7, .alias = true),
    FLAT(anchors[1], &ATT_ANCHOR, .from = 13, .alias = true),
    LINE(TEXT, sgc.angelica.ground_effect, "Path"),
    LINE(TEXT, sgc.angelica.att.unused_path, "Path", .from = 5),
    LINE(FLOAT, sgc.skill.fly.scale, "Scale", .from = 3),
    LINE(ENUM, sgc.skill.motion.type, "MoveMode", .choices = ct_sgc_motion_choices,
         LIMITS(0, CT_ATT_MOTION_ON_TARGET)),
    FLAT(sgc.angelica.att.link, &ct_att_link_record, .from = 23, .when = is_link),
    FLAT(sgc.angelica.att.parabolic, &ct_att_parabolic_record, .from = 18, .when = is_parabolic),
    FLAT(sgc.angelica.att.missile, &ct_att_missile_record, .from = 18, .when = is_missile),
    FLAT(sgc.angelica.att.meteoric, &ct_att_meteoric_record, .from = 18, .when = is_meteoric),
    FLAT(sgc, &FLIGHT),
    LINE(SPEED, sgc.skill.motion.speed, "FlySpeed", .from = 6),
    FLAT(anchors[2], &ATT_ANCHOR, .from = 12, .alias = true),
    FLAT(anchors[3], &ATT_ANCHOR, .from = 12, .alias = true),
    FLAT(sgc, &IMPACT),
    LINE(MS, sgc.angelica.att.stay_ms, "StayTime", .from = 11),
    LINE(MS, sgc.skill.delay_ms, "DelayTime", .from = 20, NOT_NEGATIVE),
    LINE(FLOAT, sgc.skill.hit.max_scale, "MaxScl", .from = 14),
    ROW(FLOAT, sgc.skill.hit.min_scale, "MinScl", NULL, .from = 14, ABSENT(0.01f)),
    LINE(VEC3, sgc.angelica.att.direction, "Dir", .from = 14),
    LINE(BOOL, sgc.skill.fly.stop_emitting, "StopEmit", .from = 15),
    LINE(TEXT, sgc.angelica.att.commands[0], "CmdStr", .from = 16),
    LINE(TEXT, sgc.angelica.att.commands[1], "CmdStr", .from = 16),
    LINE(TEXT, sgc.angelica.att.commands[2], "CmdStr", .from = 16),
    LINE(TEXT, sgc.angelica.att.commands[3], "CmdStr", .from = 16),
    LINE(TEXT, sgc.angelica.att.commands[4], "CmdStr", .from = 16),
    LINE(INT, sgc.angelica.att.hit_sound_type, "HitSoundType", .from = 17),
    FLAT(sgc.angelica.att.extra_hit, &ct_att_extra_hit_record, .from = 21),
};
static const ct_record ATT = {RECORD("skill", ATT_ROWS)};
#undef OWNER

/* The field in which the motion keeps Angelica's parameter, or NULL if it has no use for it. */
static float *parameter_of(ct_motion_def *motion) {
    float *const fields[CT_MOTION_CUSTOM + 1] = {
        [CT_MOTION_METEORIC] = &motion->meteoric.radius,
        [CT_MOTION_HELIX] = &motion->helix.radius,
        [CT_MOTION_ACCELERATED] = &motion->accelerated.acceleration,
        [CT_MOTION_ON_TARGET] = &motion->on_target.radius,
        [CT_MOTION_RANDOM] = &motion->random.speed,
    };
    return fields[motion->type];
}

/* Where the skill keeps one anchor of an .att. */
typedef struct anchor_home {
    ct_anchor_def *def;
    ct_att_hooks *hooks;
} anchor_home;

static anchor_home home_of(ct_sgc *sgc, int index) {
    ct_skill_def *skill = &sgc->skill;
    ct_att_def *att = &sgc->angelica.att;
    const anchor_home homes[ATT_ANCHORS] = {{&skill->fly.from, &att->from_hooks},
                                            {&skill->fly.to, &att->to_hooks},
                                            {&skill->hit.at, &att->hit_hooks},
                                            {&att->ground, &att->ground_hooks}};
    return homes[index];
}

static void unpack_anchor(const att_anchor *anchor, anchor_home home) {
    *home.def = anchor->def;
    if (anchor->hook_count == 0) return;
    home.def->hook = anchor->hooks[0];
    int others = anchor->hook_count - 1;
    *home.hooks = (ct_att_hooks){anchor->hooks + 1, others, !*anchor->hooks[0]};
}

/* `names` has room for every hook. */
static att_anchor pack_anchor(anchor_home home, const char **names) {
    names[0] = home.def->hook;
    for (int i = 0; i < home.hooks->other_count; i++) names[i + 1] = home.hooks->others[i];
    bool listed = *names[0] || home.hooks->blank_first || home.hooks->other_count > 0;
    return (att_anchor){*home.def, names, listed ? home.hooks->other_count + 1 : 0};
}

static int read_version(ct_text *text, int newest) {
    if (!ct_text_has(text, "Version")) return 0;
    ct_text_open(text, "Version");
    int version = ct_text_int(text);
    if (version < 0 || version > newest) {
        ct_reading_fail(text->reading, CT_ERROR_UNSUPPORTED, text->line,
                        "version %d of this format is not supported", version);
    }
    ct_text_close(text);
    return version;
}

static const void *read_skill(ct_reading *reading, ct_skill_format format) {
    bool att = format == CT_SKILL_ATT;
    ct_text text = ct_text_of(reading);
    int version = read_version(&text, att ? CT_NEWEST_ATT : INT32_MAX);
    stored_skill *stored = ct_reading_allocate(reading, 1, sizeof *stored);
    if (!stored) return NULL;
    ct_sgc *sgc = &stored->sgc;
    ct_skill_def *skill = &sgc->skill;
    *sgc = ct_sgc_default();
    for (int i = 0; i < ATT_ANCHORS; i++) stored->anchors[i].def = skill->fly.from;

    ct_lines_read(&text, att ? &ATT : &SGC, stored, version);
    if (!ct_text_is_over(&text)) {
        ct_reading_fail(reading, CT_ERROR_INVALID, text.line,
                        "expected the end of a skill of version %d", version);
    }
    if (!ct_reading_ok(reading)) return NULL;

    sgc->angelica.format = format;
    sgc->angelica.version = version;
    for (int i = 0; att && i < ATT_ANCHORS; i++)
        unpack_anchor(&stored->anchors[i], home_of(sgc, i));
    float *parameter = parameter_of(&skill->motion);
    if (parameter) {
        *parameter = sgc->angelica.parameter.number;
        sgc->angelica.parameter.number = 0;
    }
    if (skill->motion.type == CT_MOTION_ON_TARGET &&
        version < (att ? ATT_FALLBACK_VERSION : SGC_ANCHOR_VERSION)) {
        skill->fly.from.fallback = skill->fly.to.fallback = CT_FALLBACK_FEET;
    }
    return sgc;
}

static const void *read_sgc(ct_reading *reading) {
    return read_skill(reading, CT_SKILL_SGC);
}

static const void *read_att(ct_reading *reading) {
    return read_skill(reading, CT_SKILL_ATT);
}

/* A skill from an Angelica file keeps that engine's stepwise paths. */
static void report_habits(const ct_writing *writing, const ct_sgc *sgc) {
    static const char *const HABITS[CT_MOTION_CUSTOM + 1] = {
        [CT_MOTION_MISSILE] = "a missile can circle a near target until it times out",
        [CT_MOTION_RANDOM] = "a random walk depends on the frame rate",
    };
    const char *habit = HABITS[sgc->skill.motion.type];
    if (writing->result != CT_OK || !habit || sgc->angelica.format != CT_SKILL_NATIVE) return;
    ct_warn(writing->reporter, CT_ERROR_UNSUPPORTED, writing->name, 0,
            "motion will play differently, since in this format %s", habit);
}

static ct_sgc spelled_out(const ct_sgc *given) {
    ct_sgc meant = *given;
    ct_record_spell_out(&ct_sgc_record, &meant);
    meant.skill.stepwise_motion = meant.angelica.format != CT_SKILL_NATIVE;
    meant.skill = ct_skill_spelled_out(&meant.skill);
    return meant;
}

static void write_skill(ct_writing *writing, const ct_sgc *given, ct_skill_format format) {
    const ct_sgc meant = spelled_out(given), *source = &meant;
    bool att = format == CT_SKILL_ATT;
    int version = att ? CT_NEWEST_ATT : CT_NEWEST_SGC;
    if (source->angelica.format == format) version = source->angelica.version;

    stored_skill stored = {.sgc = *source};
    const char *names[ATT_ANCHORS][MOST_NAMES + 1];
    for (int i = 0; i < ATT_ANCHORS; i++) {
        stored.anchors[i] = pack_anchor(home_of(&stored.sgc, i), names[i]);
    }
    const float *parameter = parameter_of(&stored.sgc.skill.motion);
    if (parameter) {
        if (*parameter != 0) stored.sgc.angelica.parameter.type = CT_STORED_FLOAT;
        stored.sgc.angelica.parameter.number = *parameter;
    }
    ct_lines_write(writing, att ? &ATT : &SGC, &stored, version);
    ct_lines_report_losses(writing, att ? read_att : read_sgc, &ct_sgc_record, source, version);
    report_habits(writing, source);
}

static void write_sgc(ct_writing *writing, const void *content) {
    write_skill(writing, content, CT_SKILL_SGC);
}

static void write_att(ct_writing *writing, const void *content) {
    write_skill(writing, content, CT_SKILL_ATT);
}

static bool recognize_sgc(const ct_reading *reading) {
    return ct_text_begins_with(reading, "Path", 2);
}

/* The two share their first lines, and their version numbers mean different things. */
static bool recognize_att(const ct_reading *reading) {
    return ct_has_extension(reading->name, ".att") && recognize_sgc(reading);
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_sgc_extras *origin = &((const ct_sgc *)content)->angelica;
    bool native = origin->format == CT_SKILL_NATIVE;
    ct_json_put_int(json, "version", native ? CT_JSON_FORMAT : origin->version);
    ct_json_put_members(json, &ct_sgc_record, content, !json->outline);
}

static const void *read_json(ct_reading *reading, const ct_json *root) {
    return ct_json_read_file(reading, root, &ct_sgc_record);
}

static void write_json(ct_writing *writing, const void *content) {
    ct_json_write_file(writing, &ct_sgc_record, content);
}

static void write_schema(ct_json_writer *json) {
    ct_json_put_schema(json, &ct_sgc_record);
}

#define SKILL_FORMAT(ending)                                                                       \
    .extension = (ending), .kind = CT_DOCUMENT_SKILL, .kind_name = "skill", .describe = describe,  \
    .lower_skill = ct_sgc_lower

const ct_format ct_sgc_format = {SKILL_FORMAT(".sgc"), .recognize = recognize_sgc, .read = read_sgc,
                                 .write = write_sgc};
const ct_format ct_att_format = {SKILL_FORMAT(".att"), .recognize = recognize_att, .read = read_att,
                                 .write = write_att};
const ct_format ct_skill_json_format = {SKILL_FORMAT(".skill.json"),  .read_json = read_json,
                                        .record = &ct_sgc_record,     .write = write_json,
                                        .write_schema = write_schema, .telltale = "fly"};

const ct_sgc *ct_document_sgc(const ct_document *document) {
    return ct_document_content_as(document, &ct_sgc_record);
}

ct_document *ct_document_from_sgc(const ct_sgc *sgc, const ct_document_options *options,
                                  ct_error *error) {
    return ct_document_adopt(&ct_sgc_record, sgc, options, error);
}

ct_document *ct_document_from_skill(const ct_skill_def *def, const ct_document_options *options,
                                    ct_error *error) {
    if (!def) return ct_document_from_sgc(NULL, options, error);
    const ct_sgc sgc = ct_sgc_raise(def);
    return ct_document_from_sgc(&sgc, options, error);
}
