/* A compiled effect. */
#ifndef CT_EFFECT_EFFECT_H
#define CT_EFFECT_EFFECT_H

#include "base/definition.h"
#include "effect/element.h"

enum {
    CT_MOST_PARTS = 1 << 16, /* elements in one effect, those of nested effects included */
    CT_MOST_INSTANCE_BYTES = 128 << 20,
    CT_MOST_PARAMETERS = 16,
    CT_MOST_IN_GROUP = 1 << 20,
    CT_BYTES_A_PARTICLE = 1024, /* the most that the budget takes for one */
    CT_STATE_ALIGNMENT = 8
};

struct ct_effect {
    ct_definition definition;
    ct_effect_def def;
    ct_element *elements; /* the whole tree */
    int element_count;
    int awaited_count;
    float parameters[CT_MOST_PARAMETERS]; /* the defaults */
    double duration_ms;
    double particle_room; /* with those defaults */
    int nesting;          /* levels of effects inside it */
    int parts;
    size_t bytes; /* of one copy with one particle of each element */
    bool reads_ground, reads_bones, has_late_followers;
    bool counts_by_parameter;
    bool prewarms; /* it does, or an effect inside it */
    struct ct_warning *warnings;
};

/* How many particles one copy holds when it is full, for the budget. */
double ct_effect_particle_room(const ct_effect *effect, const float *parameters);
/* The most that one group of the element holds. */
int ct_element_most_alive(const ct_element *element, const float *parameters);

/* -1 if it has none of that name. */
int ct_effect_find_parameter(const ct_effect *effect, const char *name);
/* For whoever has just created it. False if memory runs out. */
bool ct_effect_add_warning(const ct_effect *effect, const char *text);

#endif
