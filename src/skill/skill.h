/* A skill as shots use it. */
#ifndef CT_SKILL_SKILL_H
#define CT_SKILL_SKILL_H

#include "cantrip/skill.h"

#include "actor/anchor.h"
#include "base/definition.h"

#define CT_MAX_SKILL_WARNINGS 12

struct ct_cruise;

/* A motion of an importer's, which plays in place of the definition's. Its shots hit at once if
 * either of their ends is gone. */
typedef struct ct_flight_rules {
    ct_motion_class motion;
    void (*settle)(ct_skill_def *played);
    /* If it `lands_on_ground` with a fly effect, that is the height under the destination; or 0. */
    void (*launch)(ct_flight *flight, float ground);
    /* Makes the state with which a shot that flew by the definition's motion goes on. */
    void (*take_over)(void *state, ct_vec3 position, ct_vec3 aim);
    bool lands_on_ground; /* and its ground effect plays there */
    /* These may be NULL. */
    bool (*plays_hit)(const ct_skill_def *played, int member);
    bool (*has_restarted)(const void *state); /* in its last step; its fly effect then does too */
} ct_flight_rules;

struct ct_skill {
    ct_definition definition;
    const ct_motion_class *motion;
    const ct_flight_rules *rules; /* usually NULL */
    void (*cruise)(struct ct_cruise *run);
    bool reversed;
    ct_anchor from, to, hit_at, ground_at;
    /* An importer's, which plays at `ground_at` with each impact. It is the only trigger's. */
    const ct_effect_ref *ground_effect;
    bool follows_caster; /* its free shots need to know where the caster is after their launch */
    const ct_skill *blasts[CT_MAX_TRIGGERS]; /* the area that each trigger damages, or NULL */
    ct_skill_def played;                     /* `given`, with nothing left implied */
    ct_skill_def given;
    const char *warnings[CT_MAX_SKILL_WARNINGS];
    int warning_count;
};

/* The first member of what an importer puts in a definition's `source`. */
typedef struct ct_skill_source {
    /* Checks and copies the definition into `given`, and gives the skill its hash and warnings. */
    ct_result (*adopt)(ct_skill *skill, const ct_skill_def *def, ct_error *error);
} ct_skill_source;

static inline bool ct_skill_is_free(const ct_skill *skill) {
    return skill && skill->played.shot.type != CT_SHOT_TARGETED;
}

/* A copy of a definition whose links can be changed. It must not move. */
typedef struct ct_skill_draft {
    ct_skill_def def;
    ct_trigger_def triggers[CT_MAX_TRIGGERS];
    /* All that it plays: the fly, hit and hold effects, and then each trigger's. */
    ct_effect_ref *effects[3 + CT_MAX_TRIGGERS];
    int effect_count;
} ct_skill_draft;

/* `def` has passed its checks. */
void ct_skill_draft_open(ct_skill_draft *draft, const ct_skill_def *def);

/* Its fly effect turns with the actor that it plays on. */
static inline bool ct_skill_is_worn(const ct_skill *skill) {
    return skill->played.motion.type == CT_MOTION_ON_TARGET && skill->reversed && !skill->rules;
}

#endif
