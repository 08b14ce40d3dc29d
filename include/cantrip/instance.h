/* Instances: effects played on their own, at a place or attached to an actor. */
#ifndef CANTRIP_INSTANCE_H
#define CANTRIP_INSTANCE_H

#include "cantrip/anchor.h"

CT_BEGIN_DECLS

typedef struct ct_instance_def {
    const ct_effect *effect;
    ct_vec3 position;
    ct_quat rotation;
    ct_actor actor; /* follow this actor's `anchor` instead, and fade out if it vanishes */
    ct_anchor_def anchor;
    ct_actor owner; /* whose body skeleton emitters and model proxies use; default `actor` */
    float scale;    /* default 1 */
    float speed;    /* default 1 */
    ct_color tint;  /* multiplies every colour; all zero for none */
    int importance; /* -2 to 2; the less important thin first when particles run short */
    bool thin_by_distance;
    bool no_shake;
    uint64_t tag; /* comes back on the instance's events */
} ct_instance_def;

/* What a game can feed to an element. Points are in the world. */
typedef enum ct_parameter {
    CT_PARAMETER_START,       /* point: a lightning's start, or the first end of a trail's edge */
    CT_PARAMETER_END,         /* point: a lightning's end, or the second end of a trail's edge */
    CT_PARAMETER_SAMPLE,      /* transform: adds a sample to a trail, its edge placed by this */
    CT_PARAMETER_EDGE_SPACE,  /* transform: takes a trail's edge through the inverse, once */
    CT_PARAMETER_SAMPLE_AGE,  /* number: the age of a trail's next samples, in ms */
    CT_PARAMETER_FIRST_SPAN,  /* number: replaces the duration of the first keyframe, in ms */
    CT_PARAMETER_DRAW_SPACE,  /* transform: a trail fed with samples is drawn through this */
    CT_PARAMETER_OWN_SAMPLES, /* no value: such a trail goes back to adding its own samples */
    CT_PARAMETER_TIME_LEFT,   /* number: ms until the effect ends, for a trail that shrinks */
    CT_PARAMETER_TARGET       /* point: what forces attract to; until then, the effect itself */
} ct_parameter;

/* Each parameter reads the one field that it needs. */
typedef struct ct_parameter_value {
    ct_vec3 point;
    ct_transform transform;
    float number;
} ct_parameter_value;

/* Starts an effect. It is at age 0 after the next step, and ends by itself unless it is endless.
 * When the pool is full a less important instance gives way; failing that, the result is null. */
CT_API ct_instance ct_effect_start(ct_world *world, const ct_instance_def *def, ct_error *error);

CT_API bool ct_instance_exists(const ct_world *world, ct_instance instance);
/* Moves it, and detaches it from any actor. */
CT_API void ct_instance_move(ct_world *world, ct_instance instance, ct_vec3 position,
                             ct_quat rotation);
/* Says that its move before the next step, made before or after this call, is a teleport: no
 * particles, trail or pitch bend are spread along it. A move that is suddenly faster than sound
 * needs no mark. */
CT_API void ct_instance_mark_teleport(ct_world *world, ct_instance instance);
/* Replaces the scale that the game gave it, or multiplies that of its skill, action or scene. */
CT_API void ct_instance_set_scale(ct_world *world, ct_instance instance, float scale);
CT_API void ct_instance_set_speed(ct_world *world, ct_instance instance, float speed);
CT_API void ct_instance_set_tint(ct_world *world, ct_instance instance, ct_color tint);
/* Moves the alpha, 0 to 1, linearly to a new value; at once if `over_ms` is 0. */
CT_API void ct_instance_set_alpha(ct_world *world, ct_instance instance, float alpha,
                                  float over_ms);
/* A paused instance is drawn but does not age. */
CT_API void ct_instance_set_paused(ct_world *world, ct_instance instance, bool paused);
/* Feeds the element of that exact name, or with NULL every element that takes the parameter.
 * Nested effects are not reached. Returns how many elements took it. */
CT_API int ct_instance_set_parameter(ct_world *world, ct_instance instance, const char *element,
                                     ct_parameter parameter, const ct_parameter_value *value);
/* Sets one of the parameters that its effect declares. False, with nothing changed, if the
 * instance is gone, its effect has no such parameter or the number is not finite. An effect
 * that is still loading takes any eight names. */
CT_API bool ct_instance_set_number(ct_world *world, ct_instance instance, const char *name,
                                   float number);

/* Its emitters, nested ones included, make no more particles. */
CT_API void ct_instance_stop_emitting(ct_world *world, ct_instance instance);
/* Undoes that. What fell due meanwhile is not made up for. */
CT_API void ct_instance_resume_emitting(ct_world *world, ct_instance instance);
/* Leaves it where it is, waits `delay_ms`, fades it out over `fade_ms` and ends it. Elements
 * that do not last in a fade, and emitters that stop on one, do so at once, unless `fade_ms`
 * is 0. */
CT_API void ct_instance_fade_out(ct_world *world, ct_instance instance, float fade_ms,
                                 float delay_ms);
/* Ends it at once, particles, trails, sounds and all. */
CT_API void ct_instance_stop(ct_world *world, ct_instance instance);

CT_END_DECLS

#endif
