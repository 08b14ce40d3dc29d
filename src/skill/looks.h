/* What a cast hands to all the effects of its attack. It is only for show, and is not hashed. */
#ifndef CT_SKILL_LOOKS_H
#define CT_SKILL_LOOKS_H

#include "cantrip/cast.h"

#include "effect/instances.h"

#define CT_MOST_IMPORTANCE 2

/* An array of these goes by the attacks' indexes, up to the last that has been given any. It has no
 * padding. */
typedef struct ct_attack_looks {
    uint64_t attack;                        /* that they are for */
    uint64_t names[CT_MAX_CAST_PARAMETERS]; /* as ct_parameter_key gives them; 0 after the last */
    float values[CT_MAX_CAST_PARAMETERS];
    float scale;
    ct_color tint;
} ct_attack_looks;

/* What is wrong with the cast's scale or parameters, or NULL. */
const char *ct_looks_fault(const ct_cast_def *def);
/* Makes room for those of a cast whose attack will have an index up to `index`. */
bool ct_looks_reserve(ct_array *looks, const ct_cast_def *def, int index);
void ct_looks_take(ct_array *looks, ct_attack attack, const ct_cast_def *def);
void ct_looks_copy(ct_array *looks, ct_attack attack, const ct_array *others, ct_attack other);
/* Returns the name's key, or 0 if it cannot be set. */
uint64_t ct_looks_set_number(ct_array *looks, ct_attack attack, const char *name, float number);
/* Starts one of the attack's effects; null if there are no `instances` or no effect. */
ct_instance ct_looks_start(const ct_array *looks, ct_attack attack, ct_instances *instances,
                           ct_instance_def def);

/* A cast's importance, counted from 0. */
static inline uint8_t ct_importance_level(int importance) {
    return (uint8_t)ct_clamp((float)importance + CT_MOST_IMPORTANCE, 0, 2 * CT_MOST_IMPORTANCE);
}

/* A pace of 0 pauses. */
void ct_instances_set_pace(ct_instances *instances, ct_instance instance, float pace);

#endif
