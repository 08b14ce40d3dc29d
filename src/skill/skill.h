/* A skill as shots use it. */
#ifndef CT_SKILL_SKILL_H
#define CT_SKILL_SKILL_H

#include "cantrip/skill.h"

#include "actor/anchor.h"
#include "base/definition.h"

#define CT_MAX_SKILL_WARNINGS 12

struct ct_cruise;

struct ct_skill {
    ct_definition definition;
    const ct_motion_class *motion;
    void (*cruise)(struct ct_cruise *run);
    bool reversed;
    ct_anchor from, to, hit_at;
    ct_skill_def played; /* `given`, with nothing left implied */
    ct_skill_def given;
    const char *warnings[CT_MAX_SKILL_WARNINGS];
    int warning_count;
};

/* The first member of what an importer puts in a definition's `source`. */
typedef struct ct_skill_source {
    /* Checks and copies the definition into `given`, and gives the skill its hash and warnings. */
    ct_result (*adopt)(ct_skill *skill, const ct_skill_def *def, ct_error *error);
} ct_skill_source;

/* Its fly effect turns with the actor that it plays on. */
static inline bool ct_skill_is_worn(const ct_skill *skill) {
    return skill->played.motion.type == CT_MOTION_ON_TARGET && skill->reversed;
}

#endif
