/* But for its four extra motions, the rules by which other Angelica games play an .att are not
 * known, so one plays as an .sgc would, with those of its own fields whose meaning is plain. */
#include "import/angelica/skill/lowering.h"

#include "base/error.h"
#include "import/angelica/skill/att_motions.h"

#include <string.h>

static ct_skill_def lower(const ct_sgc *sgc, ct_sgc_source *source);

static void warn_if(ct_skill *skill, bool used, const char *warning) {
    if (used && skill->warning_count < CT_MAX_SKILL_WARNINGS) {
        skill->warnings[skill->warning_count++] = warning;
    }
}

static bool is_set(const char *text) {
    return text && text[0];
}

static bool plays_ground_effect(const ct_sgc *sgc) {
    return sgc->angelica.format == CT_SKILL_ATT && is_set(sgc->angelica.ground_effect) &&
           sgc->skill.shot.type == CT_SHOT_TARGETED && sgc->skill.trigger_count == 0;
}

static void warn_of_unplayed(ct_skill *skill, const ct_sgc *sgc) {
    const ct_sgc_extras *angelica = &sgc->angelica;
    const ct_att_def *att = &angelica->att;
    bool commands = false;
    for (int i = 0; i < CT_COUNT_OF(att->commands); i++) commands |= is_set(att->commands[i]);

    warn_if(skill, sgc->skill.motion.type == CT_MOTION_LINK && att->link.moving,
            "the link does not travel: it joins both ends at once");
    warn_if(skill,
            att->from_hooks.other_count || att->to_hooks.other_count ||
                att->hit_hooks.other_count ||
                (plays_ground_effect(sgc) && att->ground_hooks.other_count),
            "an anchor lists several hooks, and only the first is used");
    warn_if(skill, is_set(att->extra_hit.path), "the extra hit effect is not played");
    warn_if(skill, att->stay_ms != 0 && !skill->rules, "StayTime is not played with this motion");
    warn_if(skill, ct_vec3_length(att->direction) > 0, "Dir is not played");
    warn_if(skill, commands, "CmdStr commands are not run");
    warn_if(skill, angelica->format == CT_SKILL_ATT && att->hit_sound_type >= 0,
            "HitSoundType is not played");
}

/* Stored snapshots and recordings name the skill by the hash of the whole record. */
static ct_result adopt(ct_skill *skill, const ct_skill_def *def, ct_error *error) {
    ct_arena *arena = &skill->definition.arena;
    ct_sgc *copy = ct_arena_allocate(arena, 1, sizeof *copy);
    ct_sgc_source *source = ct_arena_allocate(arena, 1, sizeof *source);
    if (!copy || !source) return ct_fail_memory(error);
    const ct_sgc raised = ct_sgc_raise(def);
    ct_result result = ct_record_adopt(&ct_sgc_record, &raised, copy, &skill->definition, error);
    if (result != CT_OK) return result;
    skill->given = lower(copy, source);
    skill->rules = ct_att_flight_rules(copy->skill.motion.type);
    if (plays_ground_effect(copy) && def->trigger_count > 0) {
        source->ground.effect.effect = def->triggers[0].effect.effect;
        skill->ground_effect = &source->ground.effect;
        skill->ground_at = ct_anchor_of(&copy->angelica.att.ground);
    }
    warn_of_unplayed(skill, copy);
    return CT_OK;
}

/* Whether two values differ, where `usual` has no texts and no items. */
static bool is_unusual(const ct_record *record, const char *value, const char *usual) {
    for (const ct_field *row = record->fields; row < record->fields + record->field_count; row++) {
        const char *a = value + row->offset, *b = usual + row->offset;
        bool differs = false;
        if (row->type == CT_FIELD_GROUP) {
            differs = is_unusual(row->record, a, b);
        } else if (row->type == CT_FIELD_LIST) {
            differs = ct_field_list(row, value).count != 0;
        } else if (row->type == CT_FIELD_TEXT) {
            for (int i = 0; i < row->width; i++) differs |= is_set(((const char *const *)a)[i]);
        } else {
            differs = memcmp(a, b, ct_field_size(row) * (size_t)row->width) != 0;
        }
        if (differs) return true;
    }
    return false;
}

static bool has_extras(const ct_sgc *sgc) {
    const ct_sgc usual = ct_sgc_default();
    return ct_sgc_played_motion(sgc->skill.motion.type) != sgc->skill.motion.type ||
           is_unusual(&ct_sgc_extras_record, (const char *)&sgc->angelica,
                      (const char *)&usual.angelica);
}

/* The result points to `source`, unless the file holds nothing but what plays. */
static ct_skill_def lower(const ct_sgc *sgc, ct_sgc_source *source) {
    ct_skill_def def = sgc->skill;
    ct_motion_def *motion = &def.motion;
    const ct_att_meteoric *meteoric = &sgc->angelica.att.meteoric;
    if (motion->type == CT_ATT_MOTION_METEORIC) {
        if (meteoric->fall_height > 0) motion->meteoric.height = meteoric->fall_height;
        motion->meteoric.radius = meteoric->radius;
    }
    if (motion->type == CT_ATT_MOTION_ON_TARGET) motion->tracking = CT_TRACKING_NEVER;
    motion->type = ct_sgc_played_motion(motion->type);
    def.stepwise_motion = sgc->angelica.format != CT_SKILL_NATIVE;
    *source = (ct_sgc_source){{adopt}, .sgc = sgc};
    if (plays_ground_effect(sgc)) {
        source->ground =
            (ct_trigger_def){CT_ON_CONTACT, .skill_path = "",
                             .effect = {.path = sgc->angelica.ground_effect}, .scale = 1};
        def.triggers = &source->ground;
        def.trigger_count = 1;
    }
    def.source = has_extras(sgc) ? &source->base : NULL;
    return def;
}

const ct_skill_def *ct_sgc_lower(ct_arena *arena, const void *sgc) {
    ct_skill_def *def = ct_arena_allocate(arena, 1, sizeof *def);
    ct_sgc_source *source = ct_arena_allocate(arena, 1, sizeof *source);
    if (!def || !source) return NULL;
    *def = lower(sgc, source);
    return def;
}

/* An .att's own motion comes back, unless it cannot say what the motion now is. */
static void raise_motion(ct_sgc *sgc, const ct_motion_def *stored) {
    ct_motion_def *motion = &sgc->skill.motion;
    if (motion->type != ct_sgc_played_motion(stored->type)) return;
    if (stored->type == CT_ATT_MOTION_ON_TARGET) {
        if (motion->tracking != CT_TRACKING_NEVER) return;
        motion->tracking = stored->tracking;
    }
    if (stored->type == CT_ATT_MOTION_METEORIC) {
        ct_att_meteoric *meteoric = &sgc->angelica.att.meteoric;
        if (meteoric->fall_height > 0) {
            meteoric->fall_height = motion->meteoric.height;
            if (meteoric->fall_height > 0) motion->meteoric.height = stored->meteoric.height;
        }
        meteoric->radius = motion->meteoric.radius;
        motion->meteoric.radius = stored->meteoric.radius;
    }
    motion->type = stored->type;
}

ct_sgc ct_sgc_raise(const ct_skill_def *def) {
    bool is_ours = def->source && def->source->adopt == adopt;
    const ct_sgc *stored = is_ours ? ((const ct_sgc_source *)def->source)->sgc : NULL;
    ct_sgc sgc = stored ? *stored : ct_sgc_default();
    sgc.skill = *def;
    sgc.skill.source = NULL;
    if (stored && plays_ground_effect(stored) && def->shot.type == CT_SHOT_TARGETED) {
        sgc.skill.triggers = NULL;
        sgc.skill.trigger_count = 0;
    }
    if (stored) raise_motion(&sgc, &stored->skill.motion);
    if (!def->stepwise_motion) {
        sgc.angelica.format = CT_SKILL_NATIVE;
    } else if (sgc.angelica.format == CT_SKILL_NATIVE) {
        sgc.angelica.format = CT_SKILL_SGC;
        sgc.angelica.version = CT_NEWEST_SGC;
    }
    return sgc;
}

const ct_skill *ct_sgc_skill_create(const ct_sgc *sgc, const ct_allocator *allocator,
                                    ct_error *error) {
    if (!sgc) return ct_skill_create(NULL, allocator, error);
    ct_sgc_source source;
    const ct_skill_def def = lower(sgc, &source);
    return ct_skill_create(&def, allocator, error);
}
