/* Gizmos: lines and labels that show shots and rigs, for any renderer's debug drawing.
 *
 *     ct_gizmos *gizmos = ct_gizmos_create(world, CT_GIZMO_ALL);
 *     ...
 *     ct_world_step(world, frame_ms);
 *     ct_gizmo_list list = ct_gizmos_update(gizmos);
 *
 * They only read the world, and change neither of its hashes.
 */
#ifndef CANTRIP_GIZMO_H
#define CANTRIP_GIZMO_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

typedef enum ct_gizmo_kind {
    CT_GIZMO_ANCHORS = 1, /* a cross on each shot's source, destination and impact point */
    CT_GIZMO_AIM = 2,     /* the line from source to destination */
    CT_GIZMO_PATHS = 4,   /* the path flown, until a second after the shot is over */
    CT_GIZMO_AREAS = 8,   /* the emission area */
    CT_GIZMO_STATES = 16, /* each shot's number, state and clock */
    CT_GIZMO_HOOKS = 32,  /* the axes and names of every actor's hooks and sockets */
    CT_GIZMO_JOINTS = 64, /* and of its joints */
    CT_GIZMO_COLLIDERS =
        128, /* of free shots; hitboxes; and after the first such shot, every actor's */
    CT_GIZMO_CONTACTS =
        256, /* where free shots hit and bounced, and why and by how much they missed */
    CT_GIZMO_ALL = 0xFFFF
} ct_gizmo_kind;

typedef struct ct_gizmo_line {
    ct_vec3 from, to;
    ct_color color;
} ct_gizmo_line;

typedef struct ct_gizmo_label {
    ct_vec3 position;
    ct_color color;
    char text[64];
} ct_gizmo_label;

typedef struct ct_gizmo_list {
    const ct_gizmo_line *lines;
    int line_count;
    const ct_gizmo_label *labels;
    int label_count;
} ct_gizmo_list;

typedef struct ct_gizmos ct_gizmos;

/* `kinds` are ct_gizmo_kind bits. Destroy it before the world. NULL if memory runs out. */
CT_API ct_gizmos *ct_gizmos_create(ct_world *world, unsigned kinds);
CT_API void ct_gizmos_destroy(ct_gizmos *gizmos);
/* Call it after every step, as each call adds a piece to the paths. Labels come most important
 * first, so one that would cover an earlier one can be skipped. The list stays valid until the
 * next call; what memory cannot hold is left out. */
CT_API ct_gizmo_list ct_gizmos_update(ct_gizmos *gizmos);

CT_END_DECLS

#endif
