/* What a type of module implements. A new one is a file in this folder, with its fields, its
 * preparation and its kernel, and an entry in list.h.
 *
 * Each file is compiled once for the first two, and with CT_MODULE_KERNELS once for each
 * instruction set. Most modules need only a kernel. One that has state for each particle, or that
 * looks at other particles, works on nodes, one at a time.
 */
#ifndef CT_EFFECT_MODULES_MODULE_H
#define CT_EFFECT_MODULES_MODULE_H

#include "effect/kernels/kernels.h"

/* One particle in one step, as its modules pass it on. */
typedef struct ct_tick {
    ct_particles *pool;
    ct_node *node;
    ct_slot slot;
    double step_ms;
    bool awake;
    bool restarted, ended;
    bool has_last_pose; /* it has ended, and been taken to that moment, */
    double unlived_ms;  /* which came this long before the end of the step */
    int keyframe; /* whose operations are yet to run for this step, by `clock`; or CT_NO_INDEX */
    const ct_keyframe_plan *plan;
    ct_keyframe_clock clock;
} ct_tick;

/* Runs those operations at once, rather than with the other particles'. */
static inline void ct_tick_operate_now(ct_tick *tick) {
    const ct_step_job job = ct_step_job_of(tick->pool, false);
    ct_operate_alone(&job, tick->slot, tick->plan, tick->clock);
    tick->keyframe = CT_NO_INDEX;
}

/* Any function may be NULL. */
typedef struct ct_module_kind {
    /* Tells the element what it needs, and sets the operation's `plan` and `state_size`. */
    bool (*prepare)(ct_operation *op, ct_element *element, ct_compilation *compilation);
    /* The state is zero. The particle may not be born yet. */
    void (*start)(const ct_operation *op, const ct_element *element, ct_node *node);
    /* Before the kernels. */
    void (*advance)(const ct_operation *op, ct_tick *tick);
    /* After them: changes the node's pose, or whether it shows. */
    void (*place)(const ct_operation *op, ct_particles *pool, ct_node *node, ct_slot slot);
    /* Whether it takes the parameter, which was addressed to its element by name. */
    bool (*feed)(const ct_operation *op, ct_node *node, ct_parameter parameter,
                 const ct_parameter_value *value);
    /* Whether a state from stored bytes is safe to go on with. */
    bool (*audit)(const ct_operation *op, const ct_node *node);
    uint32_t needs;  /* attributes, a bit for each */
    bool has_amount; /* it reads the definition's */
    bool fits_keyframes;
    bool uses_phases; /* of its group's pace, outside a keyframe */
    bool is_timeless; /* it has no time window */
} ct_module_kind;

const ct_module_kind *ct_module_kind_of(ct_module_type type);
/* `life_ms` is what they run for; CT_ENDLESS if that may be days. */
bool ct_operations_compile(ct_operations *operations, const ct_module_def *defs, int count,
                           double life_ms, bool in_keyframe, ct_element *element,
                           ct_compilation *compilation);

#define CT_NEEDS(attribute) (1u << (attribute))

#endif
