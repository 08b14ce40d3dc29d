/* Effects: trees of elements.
 *
 * Load one from a file (assets.h), or fill the structs in C:
 *
 *     ct_element_def sparks = ct_element_default();
 *     sparks.spawn.burst = ct_constant(40);
 *     sparks.shape.angle = CT_PI;
 *     sparks.speed = ct_between(2, 6);
 *     sparks.size = ct_constant(0.1f);
 *     ct_effect_def def = ct_effect_default();
 *     def.elements = &sparks;
 *     def.element_count = 1;
 *     const ct_effect *effect = ct_effect_create(&def, NULL, &error);
 *
 * Zero is a meaningful value in these structs, so they start from a default function. A NULL
 * string is an empty one.
 */
#ifndef CANTRIP_EFFECT_H
#define CANTRIP_EFFECT_H

#include "cantrip/element.h"

CT_BEGIN_DECLS

/* Effects inside effects, counting the outermost. */
#define CT_MAX_EFFECT_NESTING 16
/* Levels of one effect's tree of elements. */
#define CT_MAX_ELEMENT_DEPTH 32

typedef struct ct_effect_def {
    const ct_element_def *elements;
    int element_count;
    const ct_named_number *parameters; /* with their defaults; see ct_instance_set_number */
    int parameter_count;
    float scale, speed, alpha;
    int prewarm_ms; /* it starts this far in */
    bool face_camera;
    bool world_axes; /* it ignores the rotation it is given */

    bool fade_by_distance;
    float fade_start, fade_end;
    bool distance_replaces_alpha; /* that fade takes the place of the instance's own */
    ct_box bounds;                /* for culling and for thinning by distance */
    bool cull;                    /* it is not drawn while `bounds` are out of view */
    bool bounds_turn;             /* with the effect */

    bool screen_space;       /* it is drawn in pixels, over the scene */
    bool screen_back;        /* or behind it */
    bool unsorted;           /* otherwise blended effects are drawn from far to near */
    bool fixed_travel;       /* its scale does not change how far particles left in the world go */
    bool whole_milliseconds; /* each step is truncated, and at least 2 ms */

    /* It steps this many times a second, whatever the world does; 0 to go by the world's steps.
     * Particles with a transform are born on a tick, and are drawn between ticks. */
    int tick_rate;
    /* Its elements are drawn by `draw_order`, then in the tree's order, whatever their blends. */
    bool ordered;
    int seed;                    /* unless it is 0, all its instances in one world play alike */
    const char *const *triggers; /* parameters that go back to 0 after each step or tick */
    int trigger_count;
    /* A loader takes the paths of its textures, models, sounds and effects from its own folder. */
    bool relative_paths;
} ct_effect_def;

/* The defaults that a JSON file starts from. */
CT_API ct_effect_def ct_effect_default(void);

/* Checks and copies a definition; `allocator` may be NULL. The result holds one reference. */
CT_API const ct_effect *ct_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                         ct_error *error);
CT_API void ct_effect_retain(const ct_effect *effect);
/* Worlds, skills and containers hold references of their own. NULL is allowed. */
CT_API void ct_effect_release(const ct_effect *effect);

/* From now on, whatever starts `effect` plays `newer`, and on their next step its instances become
 * instances of `newer` at the age they have reached. For streaming and live editing. It works once
 * for each effect, and `newer` must not contain it. */
CT_API void ct_effect_supersede(const ct_effect *effect, const ct_effect *newer);

CT_API const ct_effect_def *ct_effect_get_def(const ct_effect *effect);
/* The longest that it can play at instance speed 1, or CT_ENDLESS. A particle shows for the step of
 * its birth at least, so lives that are shorter than a step may add that step. */
CT_API double ct_effect_duration_ms(const ct_effect *effect);
/* What creating it had to work around, such as elements that follow each other in a circle: one
 * sentence for each index from 0, then NULL. The rest of the effect plays. */
CT_API const char *ct_effect_warning(const ct_effect *effect, int index);

CT_END_DECLS

#endif
