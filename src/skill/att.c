/* The rules by which other Angelica games play an .att are not known, so one plays as an .sgc
 * would, with those of its own fields whose meaning is plain. */
#include "base/memory.h"
#include "skill/skill.h"

static const struct {
    ct_motion_type stored, nearest;
    const char *warning;
} stand_ins[] = {
    {CT_MOTION_ATT_PARABOLIC, CT_MOTION_PARABOLIC,
     "the custom parabolic motion plays as the plain one, without its yaw, amplitude and groups"},
    {CT_MOTION_ATT_MISSILE, CT_MOTION_MISSILE,
     "the custom missile motion plays as the plain one, without its curve and its hovering"},
    {CT_MOTION_ATT_METEORIC, CT_MOTION_METEORIC,
     "the custom meteoric motion plays as the plain one, with only its fall height and radius"},
    {CT_MOTION_ATT_ON_TARGET, CT_MOTION_ON_TARGET,
     "the fixed-on-target motion plays as on-target, where the target stood at launch"},
};

static void warn_if(ct_skill *skill, bool used, const char *warning) {
    if (used && skill->warning_count < CT_MAX_SKILL_WARNINGS) {
        skill->warnings[skill->warning_count++] = warning;
    }
}

static bool is_set(const char *text) {
    return text && text[0];
}

static void replace_motion(ct_skill *skill) {
    ct_motion_def *motion = &skill->played.motion;
    const ct_att_meteoric *meteoric = &skill->played.angelica.att.meteoric;
    if (motion->type == CT_MOTION_ATT_METEORIC) {
        if (meteoric->fall_height > 0) motion->meteoric.height = meteoric->fall_height;
        motion->meteoric.radius = meteoric->radius;
    }
    if (motion->type == CT_MOTION_ATT_ON_TARGET) motion->tracking = CT_TRACKING_NEVER;
    for (int i = 0; i < CT_COUNT_OF(stand_ins); i++) {
        if (motion->type != stand_ins[i].stored) continue;
        motion->type = stand_ins[i].nearest;
        warn_if(skill, true, stand_ins[i].warning);
    }
}

void ct_skill_approximate_att(ct_skill *skill) {
    replace_motion(skill);
    const ct_skill_angelica_def *angelica = &skill->played.angelica;
    const ct_att_def *att = &angelica->att;
    skill->stepwise_motion = angelica->format != CT_SKILL_NATIVE;
    bool commands = false;
    for (int i = 0; i < CT_COUNT_OF(att->commands); i++) commands |= is_set(att->commands[i]);

    warn_if(skill, skill->played.motion.type == CT_MOTION_LINK && att->link.moving,
            "the link does not travel: it joins both ends at once");
    warn_if(skill,
            att->from_hooks.other_count || att->to_hooks.other_count || att->hit_hooks.other_count,
            "an anchor lists several hooks, and only the first is used");
    warn_if(skill, angelica->format == CT_SKILL_ATT && is_set(angelica->ground_effect),
            "the ground hit effect is not played");
    warn_if(skill, is_set(att->extra_hit.path), "the extra hit effect is not played");
    warn_if(skill, att->stay_ms != 0, "StayTime is not played");
    warn_if(skill, ct_vec3_length(att->direction) > 0, "Dir is not played");
    warn_if(skill, commands, "CmdStr commands are not run");
    warn_if(skill, angelica->format == CT_SKILL_ATT && att->hit_sound_type >= 0,
            "HitSoundType is not played");
}
