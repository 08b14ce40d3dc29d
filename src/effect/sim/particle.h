/* One particle that has a node, as its renderer sees it. */
#ifndef CT_EFFECT_SIM_PARTICLE_H
#define CT_EFFECT_SIM_PARTICLE_H

#include "effect/color.h"
#include "effect/sim/frame.h"

typedef struct ct_particle {
    const ct_element *element;
    const ct_renderer_def *def;
    ct_particles *pool;
    const ct_scope *scope;
    const ct_camera *camera;
    ct_run *run;
    ct_node *node;
    void *state;

    ct_particle_pose pose;  /* with the renderer's offset, and the colour that it inherits */
    ct_transform to_world;  /* from the space of that pose */
    ct_quat world_rotation; /* the rotation of `to_world` */
    float scale;            /* and its scale */
    float alpha;            /* the effect's */
    bool grounded;          /* it tilts to the ground and the effect is on the ground */
} ct_particle;

/* A plane parallel to the screen. `right` and `up` are one unit long. */
typedef struct ct_billboard {
    ct_vec3 center, right, up;
} ct_billboard;

/* Fills in all but the second group of members, which is enough for some renderers. */
static inline void ct_particle_open(ct_particle *particle, ct_particles *pool, ct_node *node,
                                    const ct_camera *camera) {
    particle->element = pool->element;
    particle->def = &pool->element->def->renderer;
    particle->pool = pool;
    particle->scope = pool->system->scope;
    particle->camera = camera;
    particle->run = ct_run_at(pool->system, node->head.run);
    particle->node = node;
    particle->state = ct_node_part(node, pool->element->state_offset);
}

/* Fills in the rest. `ground_rule` is the element's, or 0 to ignore the ground. */
void ct_particle_place(ct_particle *particle, int ground_rule);

static inline void ct_particle_view(ct_particle *particle, ct_particles *pool, ct_node *node,
                                    const ct_camera *camera) {
    ct_particle_open(particle, pool, node, camera);
    ct_particle_place(particle, pool->element->ground_rule);
}

static inline ct_client ct_particle_client(const ct_particle *particle) {
    return particle->scope->client_of(particle->scope, particle->run->instance);
}

/* The pose's colour, tinted, with the effect's alpha. */
static inline ct_color ct_particle_color(const ct_particle *particle) {
    return ct_color_fade(ct_color_tint(particle->pose.color, particle->run->settings.tint),
                         particle->alpha);
}

static inline ct_vec3 ct_particle_position(const ct_particle *particle) {
    return ct_transform_point(&particle->to_world, particle->pose.position);
}

/* Its z axis in the world. */
ct_vec3 ct_particle_direction(const ct_particle *particle);
/* Particle to world, without its own size; and with it. */
ct_transform ct_particle_transform(const ct_particle *particle);
ct_transform ct_particle_sized_transform(const ct_particle *particle);

/* Its present rectangle of the texture, with the flips and swap. */
ct_cell ct_particle_cell(const ct_particle *particle);

/* The billboard at its position, rolled anticlockwise; false if that lies outside the camera's
 * depth range. A depth offset slides it towards the eye and shrinks it to match. */
bool ct_particle_billboard(const ct_particle *particle, float roll, float depth_offset,
                           ct_billboard *billboard);

/* The unit vector across `along` that lies flattest to the camera, seen at `point`. */
static inline ct_vec3 ct_particle_across(const ct_particle *particle, ct_vec3 point,
                                         ct_vec3 along) {
    return ct_vec3_unit(ct_vec3_cross(ct_vec3_sub(point, particle->camera->eye), along));
}

/* A value at the time since its birth, or since the start of its loop. */
float ct_particle_number(const ct_particle *particle, const ct_number *number);

/* Its run of one of the element's nested effects, or NULL. */
ct_run *ct_nested_run(const ct_particle *particle, int nested);
/* Starts that afresh; NULL if there is no room. It takes a step whenever it is given one. */
ct_run *ct_nested_start(const ct_particle *particle, int nested, uint32_t seed);
void ct_nested_stop(const ct_particle *particle, int nested);
/* Gives it this step, and all that it shares with the run outside. */
void ct_nested_step(const ct_particle *particle, ct_run *run, float step_ms);

#endif
