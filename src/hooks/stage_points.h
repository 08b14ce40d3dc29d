/* The hook points of one world. `stage->points` is NULL in a world without hooks. */
#ifndef CT_HOOKS_STAGE_POINTS_H
#define CT_HOOKS_STAGE_POINTS_H

#include "cantrip/points.h"

#include "base/stage.h"

typedef enum ct_stage_point {
    CT_AT_ATTACK_FIRE,
    CT_AT_ATTACK_DAMAGE,
    CT_AT_SHOT_LAUNCH,
    CT_AT_SHOT_HIT,
    CT_AT_SHOT_CONTACT,
    CT_AT_SHOT_TICK,
    CT_AT_SHOT_TRIGGER,
    CT_AT_ANCHOR_RESOLVE,
    CT_AT_EFFECT_START,
    CT_AT_SOUND_PLAY,
    CT_STAGE_POINT_COUNT
} ct_stage_point;

typedef struct ct_stage_points {
    ct_point *points[CT_STAGE_POINT_COUNT];
    ct_world *world;
    ct_time furthest; /* that the world has ever reached */
    bool replaying;
    int firing;      /* handlers under way */
    int sealed;      /* handlers under way that may not cast or start effects */
    ct_array blocks; /* of addons' state */
} ct_stage_points;

static inline bool ct_stage_wants(const ct_stage *stage, ct_stage_point which) {
    return stage->points && ct_point_wanted(stage->points->points[which]);
}

/* Each stage payload has a ct_occasion after its header; this fills in both. */
ct_outcome ct_stage_fire_before(const ct_stage *stage, ct_stage_point which, void *payload);
void ct_stage_fire_after(const ct_stage *stage, ct_stage_point which, const void *payload,
                         const ct_outcome *outcome);

/* The same two, for code that fills in its payload whether or not the point has a subscriber. */
typedef struct ct_stage_firing {
    ct_stage_point which;
    bool fired;
    ct_outcome outcome;
} ct_stage_firing;

static inline ct_stage_firing ct_stage_begin(const ct_stage *stage, ct_stage_point which,
                                             void *payload) {
    ct_stage_firing firing = {which, .fired = ct_stage_wants(stage, which)};
    if (firing.fired) firing.outcome = ct_stage_fire_before(stage, which, payload);
    return firing;
}

static inline void ct_stage_end(const ct_stage *stage, const ct_stage_firing *firing,
                                const void *payload) {
    if (firing->fired) ct_stage_fire_after(stage, firing->which, payload, &firing->outcome);
}

/* What a handler left, unless it is not finite. The point is taken out of the host's space. */
float ct_accept_number(float given, float original);
ct_vec3 ct_accept_point(const ct_stage *stage, ct_vec3 given, ct_vec3 original);

#endif
