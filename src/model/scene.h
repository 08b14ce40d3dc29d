/* A scene, with its actors' names bound to indices and its beats in order of time. */
#ifndef CT_MODEL_SCENE_H
#define CT_MODEL_SCENE_H

#include "cantrip/scene.h"

#include "base/definition.h"

typedef struct ct_bound_beat {
    const ct_beat_def *def;
    int actor, target; /* -1 for none */
} ct_bound_beat;

struct ct_scene {
    ct_definition definition;
    ct_scene_def def;
    ct_bound_beat *beats;
    ct_quat *facings; /* of the actors, at the start */
};

/* An index, or -1. */
int ct_scene_find_actor(const ct_scene *scene, const char *name);
/* The turn about +Y that faces along a direction. */
ct_quat ct_facing_along(ct_vec3 direction);

#endif
