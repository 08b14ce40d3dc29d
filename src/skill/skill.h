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
    /* Its shots advance in whole steps, as those of imported skills were made to: the path of a
     * missile or a random walk, and whether a shot is in time, then depend on the step rate. */
    bool stepwise_motion;
    ct_anchor from, to, hit_at;
    ct_skill_def played; /* `given`, with an .att motion replaced by the nearest of the ten */
    ct_skill_def given;
    const char *warnings[CT_MAX_SKILL_WARNINGS];
    int warning_count;
};

/* Its fly effect turns with the actor that it plays on. */
static inline bool ct_skill_is_worn(const ct_skill *skill) {
    return skill->played.motion.type == CT_MOTION_ON_TARGET && skill->reversed;
}

/* Makes `played` playable, and warns of all that an .att uses and no shot shows. */
void ct_skill_approximate_att(ct_skill *skill);

#endif
