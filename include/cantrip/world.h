/* The world: everything that is cast and played, and the step that advances it.
 *
 * Each frame a game hands over poses and the view, calls ct_world_step, and reads three arrays:
 * ct_world_events, ct_world_sounds and ct_world_draw_list. A world opens no window, file, device or
 * thread. Use it from one thread at a time; separate worlds share nothing but definitions.
 */
#ifndef CANTRIP_WORLD_H
#define CANTRIP_WORLD_H

#include "cantrip/math.h"
#include "cantrip/snapshot.h"

CT_BEGIN_DECLS

/* Which particle kernels run. All give the same bits. */
typedef enum ct_simd {
    CT_SIMD_AUTO,
    CT_SIMD_SCALAR,
    CT_SIMD_SSE2,
    CT_SIMD_AVX2,
    CT_SIMD_NEON,
    CT_SIMD_WASM
} ct_simd;

/* Which half of a sound element plays. */
typedef enum ct_sound_mode {
    CT_SOUND_FILES, /* its sound files */
    CT_SOUND_EVENTS /* its audio event, for FMOD, Wwise or an event bank */
} ct_sound_mode;

/* The height of the ground under a point; with no callback it is 0 everywhere. `normal` arrives
 * pointing up and may be left alone. It is called from tasks, in the step and while drawing. */
typedef struct ct_ground {
    float (*height)(void *user, ct_vec3 point, ct_vec3 *normal);
    void *user;
} ct_ground;

/* A sphere that moves in a straight line; with a radius of 0, a ray. */
typedef struct ct_sphere_sweep {
    ct_vec3 from, to;
    float radius;
} ct_sphere_sweep;

typedef struct ct_sweep_hit {
    bool hit;
    float fraction; /* of the way, 0 to 1, at which the sphere first touches */
    ct_vec3 normal; /* out of the surface, and so against the sweep */
} ct_sweep_hit;

/* What free shots meet besides actors: the ground, and the walls that `sweep` finds. It fills in
 * hits[i], which arrives zero, for each sweep that runs into something. It is called on the thread
 * that steps, with up to about a thousand at a time, and must not call the world. */
typedef struct ct_level {
    void (*sweep)(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count);
    void *user;
    bool no_ground; /* shots pass through ct_ground, as the floors are among the walls */
} ct_level;

/* The game's parallel loop. `run` calls task(data, i) once for each i below `count`, on any threads
 * and in any order, and returns when all have finished. */
typedef struct ct_tasks {
    void (*run)(void *user, void (*task)(void *data, int index), void *data, int count);
    void *user;
} ct_tasks;

/* Pools grow on demand up to these counts and never shrink. */
typedef struct ct_capacity {
    int actors;    /* default 65,536 */
    int attacks;   /* default 65,536 */
    int shots;     /* default 262,144 */
    int instances; /* default 65,536 */
    int voices;    /* sounds heard at once; default 32 */
    int particles; /* the budget; past it the least important effects thin. Default 1,000,000 */
} ct_capacity;

typedef struct ct_world_def {
    uint64_t seed;
    ct_capacity capacity;
    ct_allocator allocator;
    ct_ground ground;
    ct_tasks tasks;
    ct_simd simd;
    ct_sound_mode sound_mode;
    bool right_handed;      /* mirror X in all that goes in and comes out, but for effects, skills,
                               scenes and `left_handed` rigs */
    bool full_volume;       /* ignore sounds' stored volumes and fades */
    bool report_moves;      /* give a CT_EVENT_MOVE for every flying shot on every step */
    struct ct_hooks *hooks; /* opens the world to addons, and must outlive it; see points.h */
    bool dry_run;           /* tells handlers that all is `replaying`, as when measuring a cast */
    ct_level level;
} ct_world_def;

/* The camera, which is also the listener. Until one is set it stands at the origin, facing +Z. */
typedef struct ct_view {
    ct_vec3 position;
    ct_vec3 forward;  /* default +Z */
    ct_vec3 up;       /* default +Y; need not be at right angles to `forward` */
    float fov_y;      /* full vertical angle; 0 switches culling by bounds off */
    float aspect;     /* width over height; default 16 / 9 */
    float near_plane; /* default 0.1 */
    float far_plane;  /* default 2,000 */
    float height_px;  /* for decals sized in pixels; default 1,080 */
    int quality_drop; /* 0 to 4: hides elements whose `min_quality` is above 4 minus this */
} ct_view;

/* What is alive after the last step. */
typedef struct ct_world_stats {
    int actors, attacks, shots, instances, voices, particles;
    uint64_t particle_steps; /* particles updated, over all steps */
    uint64_t shed_particles; /* births left out to keep within the budget, over all steps */
    uint64_t shed_instances; /* effects refused or ended early by a full pool, over all steps */
    /* Times that the allocator has returned NULL. A step or a draw list then leaves out what it
     * has no room for, which may be an event, so rollback peers may no longer agree. */
    uint64_t refused_allocations;
    /* A restore does not set these two back. */
    uint64_t shed_casts;  /* casts, or targets added to one, that a full pool or a limit refused */
    uint64_t shed_voices; /* times that a sound was refused or cut short by capacity.voices */
} ct_world_stats;

/* `def` may be NULL. NULL if memory runs out or the processor lacks the `simd` asked for. */
CT_API ct_world *ct_world_create(const ct_world_def *def, ct_error *error);
CT_API void ct_world_destroy(ct_world *world);

CT_API void ct_world_set_view(ct_world *world, const ct_view *view);

/* Advances by `step_ms`, which may be 0 or a fraction; no time is lost to rounding. A negative or
 * NaN step counts as 0, and one above an hour as an hour. Allocates only while pools still grow. */
CT_API void ct_world_step(ct_world *world, double step_ms);

/* Makes `origin` the point 0, 0, 0, by subtracting it from every position that the world holds, the
 * view's included. All plays on as it would have. Positions given afterwards, and the ground's
 * heights, are in the new coordinates; events and lists already handed out stay in the old.
 * Changes nothing if `origin` is not finite or memory runs out. */
CT_API ct_result ct_world_shift_origin(ct_world *world, ct_vec3 origin, ct_error *error);

/* A world holds each definition that it has played. This lets go of those that nothing in it uses
 * now, and says how many; while a snapshot exists, of none. Call it before a step, every few
 * seconds or between levels: the last draw list and meshes may point into them. */
CT_API int ct_world_release_unused(ct_world *world);

CT_API double ct_world_time_ms(const ct_world *world);
CT_API ct_world_stats ct_world_get_stats(const ct_world *world);

/* A hash of actors, attacks and shots. It does not depend on the view, the level of detail, the
 * particle budget or what meshes and effects look like, so rollback peers can compare it. Of
 * effects it sees only how long a hit effect lasts, and of meshes only a rig's bounds. */
CT_API uint64_t ct_world_gameplay_hash(const ct_world *world);
/* A hash of everything, effects and sounds included. */
CT_API uint64_t ct_world_hash(const ct_world *world);

CT_API bool ct_simd_available(ct_simd simd);
/* "auto", "scalar", "sse2", "avx2", "neon" or "wasm"; NULL for any other value. */
CT_API const char *ct_simd_name(ct_simd simd);

CT_END_DECLS

#endif
