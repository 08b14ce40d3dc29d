/* What gizmos.c and collision_gizmos.c share. Both work in the host's space. */
#ifndef CT_WORLD_GIZMOS_H
#define CT_WORLD_GIZMOS_H

#include "cantrip/cast.h"
#include "cantrip/gizmo.h"

#include "base/array.h"

#define CT_GIZMO_LINGER_MS 1000
#define CT_GIZMO_CROSS_M 0.16f

/* How near the free shot in one slot of the pool has come to anyone. */
typedef struct ct_gizmo_pass {
    ct_shot shot;
    ct_vec3 position; /* where it was last seen */
    ct_vec3 nearest;
    ct_actor caster;
    float radius, clearance;
    bool has_hit;
} ct_gizmo_pass;

/* A contact, a bounce or a miss, which shows for a while. */
typedef struct ct_gizmo_note {
    ct_gizmo_label label;
    ct_vec3 normal;
    double time_ms;
} ct_gizmo_note;

struct ct_gizmos {
    ct_world *world;
    unsigned kinds;
    double time_ms;
    bool has_seen_free_shot;
    ct_array lines, labels, pieces, ends, shots, actors, passes, notes;
};

void ct_gizmos_add_line(ct_gizmos *gizmos, ct_vec3 from, ct_vec3 to, ct_color color);
void ct_gizmos_add_label(ct_gizmos *gizmos, ct_vec3 position, ct_color color, const char *text);
void ct_gizmos_add_cross(ct_gizmos *gizmos, ct_vec3 at, float reach, ct_color color);
void ct_gizmos_add_ring(ct_gizmos *gizmos, ct_vec3 center, ct_vec3 u, ct_vec3 v, ct_color color);

void ct_gizmos_add_free_shot(ct_gizmos *gizmos, ct_shot id, const ct_shot_info *shot);
/* The events of a step are taken in once. */
void ct_gizmos_add_contacts(ct_gizmos *gizmos, bool is_new_step);
void ct_gizmos_add_colliders(ct_gizmos *gizmos);

#endif
