/* What a type of renderer implements. A new one is a file in this folder, with its fields, and a
 * row in renderers.c.
 *
 * Its state is a block of fixed size in each particle's node, zero at birth. Snapshots copy it and
 * hashes read it as bytes, so it holds no pointers, and no struct with padding is assigned into it
 * whole. Everything but `give_out` may run on any thread, and touches nothing outside that state.
 */
#ifndef CT_EFFECT_RENDERERS_RENDERER_H
#define CT_EFFECT_RENDERERS_RENDERER_H

#include "effect/sim/particle.h"
#include "render/canvas.h"

struct ct_draw_item;
struct ct_placed;
struct ct_placed_list;

enum { CT_MOST_SHAPE_COLORS = 6 };

/* Any function may be NULL. Steps are in ms, at the effect's speed, and may be 0. */
typedef struct ct_renderer_kind {
    /* Whether it is as good as no renderer, so that its particles need no nodes. */
    bool (*shows_nothing)(const ct_renderer_def *def);
    /* Sets the element's `plan` and `state_size`. */
    bool (*prepare)(ct_element *element, ct_compilation *compilation);

    void (*start)(const ct_particle *particle);
    /* On every step, awake or not, before the particle moves. */
    void (*age)(const ct_particle *particle, float step_ms);
    void (*end_loop)(const ct_particle *particle);
    /* On steps when it is awake, after it has moved. */
    void (*update)(const ct_particle *particle, float step_ms);
    /* In place of that, while it sleeps. */
    void (*sleep)(const ct_particle *particle);
    /* Whether `give_out` has anything to do. Tasks ask, so that the serial phase need not look. */
    bool (*has_news)(const void *state);
    /* Serially, after a step. */
    void (*give_out)(const ct_particle *particle, struct ct_voices *voices);
    /* Whether it takes the parameter. */
    bool (*feed)(const ct_particle *particle, ct_parameter parameter,
                 const ct_parameter_value *value);
    /* For rollback: read what `feed` has left in the state, and put it back. With NULL for `fed`,
     * it is as at the start. */
    void (*tell_fed)(const void *state, ct_fed *fed);
    void (*take_fed)(const ct_renderer_def *def, void *state, const ct_fed *fed);
    /* Moves all that its state holds of the world. This and the next get an unplaced particle. */
    void (*shift)(const ct_particle *particle, ct_vec3 by);
    /* Whether a state from stored bytes is safe to go on with: see base/audit.h. A state with a
     * count, an index or a bool needs it. */
    bool (*audit)(const ct_particle *particle);
    /* The bones that effects inside it use in place of the owner's; returns how many. */
    int (*bones)(const ct_element *element, const void *state, const ct_vec3 **ends);

    /* Asks for the rest of a large state, going by its start: for a step, or for drawing. */
    void (*fetch)(const void *state, bool to_draw);

    /* For what shows without geometry, or may; in place of being queued for `draw`. */
    void (*gather)(const ct_particle *particle, ct_draw_queue *queue);
    /* Adds its geometry, changing no state. It may be asked twice for one draw list. */
    void (*draw)(const ct_particle *particle, ct_canvas *canvas);

    /* A renderer that the kernels draw has these two in place of all the others, and needs no
     * nodes. */
    void (*gather_pool)(ct_particles *pool, ct_draw_queue *queue);
    void (*draw_pool)(const struct ct_draw_item *item, const ct_draw_queue *queue,
                      ct_canvas *canvas);

    /* One that draws particles from their whole matrices has only these and `prepare`. Its element
     * has a transform; see placed.h. */
    void (*draw_placed)(const struct ct_placed_list *list, ct_canvas *canvas);
    /* For samples, if its shape has several colours: lists them, and returns how many. */
    int (*list_colors)(const ct_element *element, const struct ct_placed *placed, ct_color *colors);

    ct_surface_use use;
    bool updates_when_far;
    bool shows_when_hidden; /* in an effect that is culled or too faint */
} ct_renderer_kind;

const ct_renderer_kind *ct_renderer_kind_of(ct_renderer_type type);

#endif
