/* The kernels' work on particles with a transform. */
#ifndef CT_EFFECT_TRANSFORM_JOB_H
#define CT_EFFECT_TRANSFORM_JOB_H

#include "effect/sim/particles.h"
#include "effect/transform/plan.h"

typedef struct ct_pose_job {
    const ct_element *element;
    const ct_particles *pool;
    const ct_camera *camera;
    ct_handed_rows runs;      /* of ct_run_view */
    const ct_run_view *usual; /* if all that matter are alike in step, lead, scale and tint */
    ct_handed_rows parents;   /* by group */
    ct_handed_rows own;       /* by node: where to hand down to; `first` may be NULL */

    const float *shown_groups; /* 1 or 0 for each; NULL if all those of a shown run are */
    bool is_unfaced;           /* it ignores the camera, and keeps those that have no alpha */
} ct_pose_job;

/* For a step. */
ct_pose_job ct_pose_job_of(const ct_particles *pool);

/* Those of its nodes, which a ct_transform follows if the element `hands_before`. */
static inline ct_handed_rows ct_particles_handed(const ct_particles *pool) {
    unsigned char *nodes = pool->element->handed_offset ? pool->nodes.items : NULL;
    return (ct_handed_rows){nodes ? nodes + pool->element->handed_offset : NULL,
                            pool->nodes.item_size};
}

/* step.c */
/* What a run hands down as it stands. */
ct_handed ct_run_handed(const ct_system *system, const ct_run *run);
/* Once each run has its step for the round. */
void ct_system_view_runs(ct_system *system);

void ct_transforms_update(ct_particles *pool);
/* What a node without a transform hands down, as it stands. */
ct_handed ct_plain_node_handed(const ct_particles *pool, int node);
void ct_plain_nodes_hand_down(ct_particles *pool);
void ct_transforms_shift(ct_particles *pool, ct_vec3 by);

/* birth.c: of a matrix that may be scaled, sheared or a mirror image. */
ct_quat ct_matrix_rotation(const ct_transform *matrix);

/* spawn.c: for elements with a `count`, as ct_particles_spawn. */
bool ct_particles_spawn_counted(ct_particles *pool);

#endif
