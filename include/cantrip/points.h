/* The runtime's own hook points, and the tables through which addons reach worlds and assets.
 *
 *     ct_hooks *hooks = ct_hooks_create(&(ct_hooks_def){.guard = true}, &error);
 *     ct_runtime_define_points(hooks, &error);
 *     ct_assets *assets = ct_assets_create(&(ct_assets_def){.hooks = hooks}, &error);
 *     ct_addons_load(hooks, folder, &error);
 *     ct_assets_mount_addons(assets, &error);
 *     ct_world *world = ct_world_create(&(ct_world_def){.hooks = hooks}, &error);
 *
 * Destroy the hooks last. A world's points fire on the thread that is using it, never on its
 * tasks, and in the same order at any thread count. Places are in the host's space. Handlers may
 * make any call on the world, which works, is deferred or is refused as docs/world-calls.md says.
 * A before handler may change the fields marked "in"; a value that is not finite is ignored.
 * docs/hook-points.md describes every field.
 */
#ifndef CANTRIP_POINTS_H
#define CANTRIP_POINTS_H

#include "cantrip/cast.h"
#include "cantrip/draw.h"
#include "cantrip/element_class.h"
#include "cantrip/hooks.h"
#include "cantrip/instance.h"
#include "cantrip/library_api.h"
#include "cantrip/skill.h"
#include "cantrip/world_api.h"

CT_BEGIN_DECLS

/* Where and when a point fires. */
typedef struct ct_occasion {
    ct_world *world;
    double time_ms;
    bool replaying; /* a dry run, or time run again after a restore: do not log it twice */
} ct_occasion;

/* An attack makes its shots. Replaced, it makes none, and still deals its damage. */
typedef struct ct_attack_fire_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    const ct_skill *skill; /* in; may be NULL */
    int damage_delay_ms;   /* in */
} ct_attack_fire_payload;

/* An attack damages one target. Replaced, there is no CT_EVENT_DAMAGE. */
typedef struct ct_attack_damage_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    uint32_t modifiers; /* in */
    float damage;       /* in */
} ct_attack_damage_payload;

/* A shot takes off. Replaced, it finishes as cancelled. */
typedef struct ct_shot_launch_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_shot shot;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    const ct_skill *skill;
    int member;
    ct_vec3 source; /* in */
    ct_vec3 destination;
} ct_shot_launch_payload;

/* A targeted shot hits. Replaced, it finishes as cancelled, with no impact. */
typedef struct ct_shot_hit_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_shot shot;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    const ct_skill *skill;
    ct_cause cause;
    uint32_t modifiers; /* in */
    ct_vec3 position;   /* in */
} ct_shot_hit_payload;

/* A free shot touches an actor, or hits the level. Replaced, there is no hit, damage or trigger,
 * and it passes through the actor. */
typedef struct ct_shot_contact_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_shot shot;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    const ct_skill *skill;
    ct_cause cause;
    int part, pierced;
    ct_vec3 position, normal;
    float damage; /* in */
    bool pierce;  /* in */
} ct_shot_contact_payload;

/* A beam or an area ticks. Replaced, this tick touches nothing. */
typedef struct ct_shot_tick_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_shot shot;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster;
    const ct_skill *skill;
    int number;
    float damage; /* in */
} ct_shot_tick_payload;

/* A trigger of a free shot runs. Replaced, it does nothing. */
typedef struct ct_shot_trigger_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_shot shot;
    ct_attack attack;
    uint64_t tag;
    ct_actor caster, target;
    const ct_skill *skill;
    ct_moment on;
    int depth;
    const ct_skill *casts;   /* in */
    const ct_effect *effect; /* in */
    ct_vec3 position;        /* in */
} ct_shot_trigger_payload;

/* An anchor is placed on an actor. A replace handler sets `result`. */
typedef struct ct_anchor_resolve_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_actor actor;
    uint64_t hook;  /* in; from ct_runtime.hook_id, or 0 for none */
    ct_vec3 offset; /* in */
    ct_vec3 result;
} ct_anchor_resolve_payload;

/* An effect starts, other than inside another. Replaced, it does not. */
typedef struct ct_effect_start_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    uint64_t tag;
    ct_actor owner;
    const ct_effect *effect; /* in */
    ct_vec3 position;        /* in; unused if it is attached to an actor */
    float scale, speed;      /* in */
    ct_color tint;           /* in */
    ct_instance result;
} ct_effect_start_payload;

/* A sound asks for a voice. Replaced, it is silent. */
typedef struct ct_sound_play_payload {
    uint32_t size, payload_version;
    ct_occasion at;
    ct_instance instance;
    ct_actor actor;
    ct_vec3 position;
    bool loop;
    const char *path, *event; /* in; a new one must last until the call is over */
    float volume, pitch;      /* in */
    int priority;             /* in */
} ct_sound_play_payload;

#define CT_LOOKUP_SIZE 256

/* The payload of both hot points. `result` starts as a copy of `asked`. */
typedef struct ct_lookup_payload {
    uint32_t size, payload_version;
    const char *asked;
    char result[CT_LOOKUP_SIZE]; /* in */
} ct_lookup_payload;

/* Each is a ct_point_type. */
/* clang-format off */
#define CT_POINT_ATTACK_FIRE {"cantrip.attack.fire", sizeof(ct_attack_fire_payload), 1}
#define CT_POINT_ATTACK_DAMAGE {"cantrip.attack.damage", sizeof(ct_attack_damage_payload), 1}
#define CT_POINT_SHOT_LAUNCH {"cantrip.shot.launch", sizeof(ct_shot_launch_payload), 1}
#define CT_POINT_SHOT_HIT {"cantrip.shot.hit", sizeof(ct_shot_hit_payload), 1}
#define CT_POINT_SHOT_CONTACT {"cantrip.shot.contact", sizeof(ct_shot_contact_payload), 1}
#define CT_POINT_SHOT_TICK {"cantrip.shot.tick", sizeof(ct_shot_tick_payload), 1}
#define CT_POINT_SHOT_TRIGGER {"cantrip.shot.trigger", sizeof(ct_shot_trigger_payload), 1}
#define CT_POINT_ANCHOR_RESOLVE {"cantrip.anchor.resolve", sizeof(ct_anchor_resolve_payload), 1}
#define CT_POINT_EFFECT_START {"cantrip.effect.start", sizeof(ct_effect_start_payload), 1}
#define CT_POINT_SOUND_PLAY {"cantrip.sound.play", sizeof(ct_sound_play_payload), 1}
#define CT_POINT_SKILL_LOOKUP {"cantrip.skill.lookup", sizeof(ct_lookup_payload), 1}
#define CT_POINT_ASSET_PATH {"cantrip.asset.path", sizeof(ct_lookup_payload), 1}
/* clang-format on */

/* Defines the world's points and offers ct_runtime. Call it before loading addons; calling it again
 * does nothing. The two hot points come with a ct_assets. */
CT_API ct_result ct_runtime_define_points(ct_hooks *hooks, ct_error *error);

/* Names for ct_host's offers, all at version 1. An addon offers a ct_motion_class or a
 * ct_element_class so that files can name it, and finds the two tables below. */
#define CT_OFFER_MOTION "cantrip.motion"
#define CT_OFFER_ELEMENT "cantrip.element"
#define CT_OFFER_RUNTIME "cantrip.runtime"
#define CT_OFFER_ASSETS "cantrip.assets"

/* Each is the function of that name with `ct_` in front, unless it says otherwise. The rest of a
 * world's functions are in ct_world_api, and all others, those of math.h too, in ct_library_api. */
typedef struct ct_runtime {
    /* A block that the world keeps under this name, zero at first and never moved; NULL if memory
     * runs out or it was made with another size. Snapshots copy it and the gameplay hash reads it,
     * so keep no pointers there, and change it only at the points of attacks and shots. */
    void *(*state)(ct_world *world, const char *name, size_t size);
    /* The number that stands for a hook, joint or socket, in any letter case. */
    uint64_t (*hook_id)(const char *name);

    /* Both are refused inside a handler of an anchor, an effect or a sound. */
    ct_attack (*try_cast)(ct_world *world, const ct_cast_def *def, ct_error *error);
    ct_instance (*effect_start)(ct_world *world, const ct_instance_def *def, ct_error *error);
    bool (*shot_get_info)(const ct_world *world, ct_shot shot, ct_shot_info *info);
    bool (*actor_get_transform)(ct_world *world, ct_actor actor, ct_transform *transform);
    uint64_t (*actor_game_id)(ct_actor actor);

    const ct_skill *(*skill_create)(const ct_skill_def *def, const ct_allocator *allocator,
                                    ct_error *error);
    const ct_skill_def *(*skill_get_def)(const ct_skill *skill);
    void (*skill_retain)(const ct_skill *skill);
    void (*skill_release)(const ct_skill *skill);
    const ct_effect *(*effect_create)(const ct_effect_def *def, const ct_allocator *allocator,
                                      ct_error *error);
    const ct_effect_def *(*effect_get_def)(const ct_effect *effect);
    void (*effect_retain)(const ct_effect *effect);
    void (*effect_release)(const ct_effect *effect);

    const ct_motion_class *(*motion_builtin)(ct_motion_type type);
    float (*flight_cruise_speed)(const ct_flight *flight, float distance);
    bool (*flight_approach)(ct_flight *flight, float length);
    float (*flight_setting)(const ct_flight *flight, const char *name, float fallback);
    float (*element_setting)(const ct_element_def *def, const char *name, float fallback);
    ct_quad *(*canvas_quads)(ct_canvas *canvas, int count);
    ct_vertex *(*canvas_grid)(ct_canvas *canvas, int columns, int rows);

    float (*sin)(float angle);
    float (*cos)(float angle);
    float (*atan2)(float y, float x);
    float (*pow)(float base, float exponent);
} ct_runtime;

/* The host's assets, for use on their thread. An addon's own folder is mounted after it loads. */
typedef struct ct_asset_access {
    struct ct_assets *assets;
    const ct_skill *(*skill)(struct ct_assets *assets, const char *name, ct_error *error);
    const ct_effect *(*effect)(struct ct_assets *assets, const char *name, ct_error *error);
} ct_asset_access;

CT_END_DECLS

#endif
