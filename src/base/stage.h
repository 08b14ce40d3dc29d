/* What all the layers of one world share: its settings, clock, view, definitions and events.
 * Everything here is in the simulation's own left-handed space. */
#ifndef CT_BASE_STAGE_H
#define CT_BASE_STAGE_H

#include "cantrip/event.h"
#include "cantrip/profile.h"
#include "cantrip/world.h"

#include "base/catalog.h"
#include "base/definition.h"
#include "base/memory.h"

/* Gameplay counts whole microseconds, so that twelve steps of 1000 / 60 ms are exactly 200 ms. */
typedef int64_t ct_time;
#define CT_TIME_PER_MS ((ct_time)1000)

#define CT_LAST_CAUSE CT_CAUSE_TOO_MANY

static inline double ct_time_ms(ct_time time) {
    return (double)time / CT_TIME_PER_MS;
}

/* Keeps apart the random streams that layers draw from one seed: pass one to ct_stage_random. */
typedef enum ct_stream {
    CT_STREAM_SHOT = 1,
    CT_STREAM_INSTANCE,
    CT_STREAM_ACTOR,
    CT_STREAM_FREE_SHOT
} ct_stream;

typedef struct ct_stage {
    ct_world_def def; /* with every default filled in */
    ct_meter meter;   /* behind `def.allocator` */
    uint64_t shed_casts, shed_voices;
    ct_catalog catalog;
    ct_time now;  /* the end of the step in progress, or of the last one */
    ct_view view; /* with every default filled in, and unit axes at right angles */
    ct_vec3 view_right;
    ct_array events;                /* of ct_event, for the next ct_world_events */
    struct ct_stage_points *points; /* see hooks/stage_points.h */
    ct_profiler profiler;
    /* Stands in for ct_definition_newest while the world is recorded or replayed. */
    const void *(*newest)(void *user, const void *definition);
    void *newest_user;
} ct_stage;

/* What plays in place of an effect or skill, which may be NULL. Only for the serial phases. */
static inline const void *ct_stage_newest(const ct_stage *stage, const void *definition) {
    return stage->newest && definition ? stage->newest(stage->newest_user, definition)
                                       : ct_definition_newest(definition);
}

/* `def` may be NULL. The stage must not move afterwards. */
void ct_stage_init(ct_stage *stage, const ct_world_def *def);
void ct_stage_free(ct_stage *stage);
void ct_stage_set_view(ct_stage *stage, const ct_view *view);

/* Queues an event. Only for the serial phases. */
void ct_stage_report(ct_stage *stage, const ct_event *event);
ct_random ct_stage_random(const ct_stage *stage, ct_stream stream, uint64_t serial);
/* The height of the ground under a point; `normal` may be NULL. */
float ct_stage_ground(const ct_stage *stage, ct_vec3 point, ct_vec3 *normal);

#endif
