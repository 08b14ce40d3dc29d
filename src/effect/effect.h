/* A compiled effect. */
#ifndef CT_EFFECT_EFFECT_H
#define CT_EFFECT_EFFECT_H

#include "base/definition.h"
#include "effect/element.h"

enum {
    CT_MOST_PARTS = 1 << 16, /* elements in one effect, those of nested effects included */
    CT_MOST_INSTANCE_BYTES = 128 << 20,
    CT_MOST_IN_TREE = 4096,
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
    bool is_loading; /* a stand-in, whose parameters hold what is set meanwhile */
    bool prewarms;   /* it does, or an effect inside it */
    bool has_transforms, reads_target;
    bool gives_out;        /* it has sounds or events, or effects inside it */
    uint32_t triggers;     /* a bit for each parameter that is one */
    const int *draw_order; /* of an ordered effect: the indices of its elements */
    struct ct_warning *warnings;
};

/* Refuses a tree that is too deep or too large, and adds its elements to `total`. It comes before
 * anything is copied, as a tree filled in C may share its branches, or be a circle. */
ct_result ct_effect_measure(const ct_effect_def *def, int *total, ct_error *error);
/* ct_effect_create for a loader, which has linked a copy of `written`. A refusal gives its culprit
 * in `written`. */
const ct_effect *ct_effect_create_from(const ct_effect_def *def, const ct_effect_def *written,
                                       const ct_allocator *allocator, ct_culprit *culprit,
                                       ct_error *error);
ct_culprit ct_effect_warning_culprit(const ct_effect *effect, int index,
                                     const ct_effect_def *written);

/* How many particles one copy holds when it is full, for the budget. */
double ct_effect_particle_room(const ct_effect *effect, const float *parameters);
/* The most that one group of the element holds. */
int ct_element_most_alive(const ct_element *element, const float *parameters);

/* -1 if it has none of that name. */
int ct_effect_find_parameter(const ct_effect *effect, const char *name);
/* For whoever has just created it. False if memory runs out. */
bool ct_effect_add_warning(const ct_effect *effect, const char *text);

#endif
