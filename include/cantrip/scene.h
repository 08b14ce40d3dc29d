/* Scenes: actors, and a timeline of what they do. Load one from a .scene.json file (assets.h). */
#ifndef CANTRIP_SCENE_H
#define CANTRIP_SCENE_H

#include "cantrip/anchor.h"
#include "cantrip/renderer.h"

CT_BEGIN_DECLS

enum { CT_MAX_SCENE_ACTORS = 4096, CT_MAX_SCENE_BEATS = 16384 };

typedef struct ct_scene ct_scene;

/* One playing scene. */
typedef struct ct_sequence {
    uint64_t id;
} ct_sequence;

typedef struct ct_scene_actor_def {
    const char *name;
    const char *model;
    const ct_rig *rig; /* a loader fills it from `model`; NULL is a point */
    ct_vec3 position;
    float yaw;          /* about +Y, from facing +Z */
    const char *faces;  /* or the actor that it starts out facing */
    float scale;        /* default 1 */
    const char *action; /* played in a loop, whenever the timeline plays no other */
} ct_scene_actor_def;

typedef enum ct_beat_type {
    CT_BEAT_CAST,   /* casts `skill` at `target`; with `action`, once that signals */
    CT_BEAT_ACTION, /* plays `action` */
    CT_BEAT_EFFECT, /* starts `effect` on the actor's `anchor`, or with no actor at `position` */
    CT_BEAT_MOVE,   /* goes to `position` over `span_ms`, facing that way and playing `action` */
    CT_BEAT_REMOVE  /* the actor vanishes */
} ct_beat_type;

/* One step of the timeline. */
typedef struct ct_beat_def {
    ct_beat_type type;
    int at_ms;
    const char *actor;
    const char *target; /* empty aims at `position` */
    const char *action;
    const char *skill_path;
    const ct_skill *skill; /* a loader fills it from `skill_path`; NULL casts nothing */
    ct_effect_ref effect;
    ct_anchor_def anchor;
    ct_vec3 position;
    float scale; /* of the effect; default 1 */
    int span_ms; /* an effect fades out after this long; 0 leaves it to end by itself */
} ct_beat_def;

typedef struct ct_scene_def {
    const ct_scene_actor_def *actors;
    int actor_count;
    const ct_beat_def *timeline; /* in any order; beats at one time run in list order */
    int beat_count;
} ct_scene_def;

/* Checks and copies a definition; `allocator` may be NULL. The result holds one reference. */
CT_API const ct_scene *ct_scene_create(const ct_scene_def *def, const ct_allocator *allocator,
                                       ct_error *error);
CT_API void ct_scene_retain(const ct_scene *scene);
CT_API void ct_scene_release(const ct_scene *scene);
CT_API const ct_scene_def *ct_scene_get_def(const ct_scene *scene);

/* Makes the scene's actors and starts its timeline. Null on failure. */
CT_API ct_sequence ct_scene_start(ct_world *world, const ct_scene *scene, ct_error *error);
/* Whether beats, moves or the actions that they began are still to finish. */
CT_API bool ct_sequence_playing(const ct_world *world, ct_sequence sequence);
CT_API ct_actor ct_sequence_actor(const ct_world *world, ct_sequence sequence, const char *name);
/* Ends the timeline and destroys its actors, which otherwise stay. */
CT_API void ct_sequence_destroy(ct_world *world, ct_sequence sequence);

CT_END_DECLS

#endif
