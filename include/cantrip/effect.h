/* Effects: lists of elements, each with its own timeline.
 *
 * Load one from a .gfx or .effect.json file (assets.h), or fill the structs in C:
 *
 *     ct_key_point_def key = ct_key_point_default();
 *     key.span_ms = 800;
 *     ct_element_def sparks = ct_element_default(CT_ELEMENT_POINT_EMITTER);
 *     sparks.key_points = &key;
 *     sparks.key_point_count = 1;
 *     sparks.emitter.burst = 40;
 *     ct_effect_def def = ct_effect_default();
 *     def.elements = &sparks;
 *     def.element_count = 1;
 *     const ct_effect *effect = ct_effect_create(&def, NULL, &error);
 *
 * Zero is a meaningful value in these structs, so they start from a default function. A NULL
 * string is an empty one. Paths are as stored: textures under gfx/textures/, effects under gfx/,
 * sounds under sfx/ and models under gfx/models/.
 */
#ifndef CANTRIP_EFFECT_H
#define CANTRIP_EFFECT_H

#include "cantrip/element_types.h"
#include "cantrip/shader.h"

CT_BEGIN_DECLS

/* Effects inside effects, counting the outermost. */
#define CT_MAX_EFFECT_NESTING 16

typedef struct ct_element_def {
    ct_element_type type;
    const char *name;

    int start_ms; /* before the first pass through the key points */
    int repeats;  /* passes, or CT_ENDLESS */
    int repeat_delay_ms;
    bool reset_each_pass; /* the age and the texture sheet start again */
    const ct_key_point_def *key_points;
    int key_point_count;

    const char *follow; /* the element whose position and orientation this one takes */
    bool is_dummy;      /* it plays only as the particles of an emitter that names it */
    const char *dummy;  /* the element that this emitter's particles are copies of */
    bool tilt_to_ground, drop_to_ground;

    const char *texture;
    ct_blend blend;
    int sheet_rows, sheet_columns; /* cells of a sheet, or repeats of a tiled texture */
    int sheet_interval_ms;
    int sheet_stop_ms; /* 0 for never */
    bool tiled;
    float scroll_u, scroll_v; /* of a tiled texture, a second */
    bool flip_u, flip_v, swap_uv;
    bool depth_test, soft_edge;
    bool distort; /* it displaces the picture and is not drawn */
    int layer;    /* drawn in the order 7, 5, 3, 1, 0, 2, 4, 6, 8 */

    int min_quality;    /* 0 to 4: the lowest quality at which it is drawn */
    float max_distance; /* from the camera, past which it neither emits nor shows; 0 for none */
    bool lasts_in_fade; /* otherwise it vanishes when the effect begins to fade out */

    bool full_size_texture, inner_light; /* kept */
    ct_old_shader_def old_shader;
    ct_shader_def shader;
    const ct_track_def *tracks;
    int track_count;

    union { /* the member that suits `type` */
        ct_decal_def decal;
        ct_trail_def trail;
        ct_emitter_def emitter;
        ct_light_def light;
        ct_ring_def ring;
        ct_lightning_def lightning;
        ct_bolt_def bolt;
        ct_lightning_trail_def lightning_trail;
        ct_paraboloid_def paraboloid;
        ct_grid_def grid;
        ct_container_def container;
        ct_sound_def sound;
        ct_model_element_def model;
        ct_model_proxy_def model_proxy;
        ct_physics_def physics;
        ct_custom_element_def custom;
    };
} ct_element_def;

typedef enum ct_shake_direction {
    CT_SHAKE_NONE,
    CT_SHAKE_RANDOM,
    CT_SHAKE_VERTICAL,
    CT_SHAKE_ALONG_VIEW
} ct_shake_direction;

typedef enum ct_damping { CT_DAMPING_NONE, CT_DAMPING_LINEAR, CT_DAMPING_QUADRATIC } ct_damping;

/* Camera shake, reported as CT_EVENT_SHAKE. */
typedef struct ct_shake_def {
    ct_shake_direction direction;
    ct_controller_def controller; /* of type CT_CONTROLLER_NOISE: when, and how far */
    int period_ms;                /* 0 jitters on every other step */
    ct_damping damping;
    float reach;
    bool weaker_with_distance;
    float blur;
    int blur_fade_ms;
    float blur_px;
} ct_shake_def;

/* Habits of the Angelica engine. An effect read from a .gfx has all but the last. */
typedef struct ct_quirks {
    bool births_at_step_start;   /* otherwise they are spread over the step */
    bool trail_sample_each_step; /* otherwise by time or distance, at any step rate */
    bool small_emitters;         /* at most 750 particles in each */
    bool unsorted;               /* otherwise blended effects are drawn far to near */
    bool whole_milliseconds;     /* a tick is truncated, and at least 2 ms */
} ct_quirks;

typedef struct ct_effect_def {
    const ct_element_def *elements;
    int element_count;
    float scale, speed, alpha;
    int skip_ms; /* it starts this far in */
    bool face_camera;
    bool world_axes; /* it ignores the rotation it is given */
    bool fade_by_distance;
    float fade_start, fade_end;
    ct_box bounds;     /* for culling and for thinning by distance */
    bool cull;         /* it is not drawn while `bounds` are out of view */
    bool bounds_turn;  /* with the effect */
    bool screen_space; /* it is drawn in pixels, over the scene */
    bool screen_back;  /* or behind it */
    ct_shake_def shake;
    ct_quirks quirks;
    int angelica_version; /* of the .gfx it came from; 0 for none */
    bool ray_cast;        /* kept */
    int physics_count;    /* kept */
} ct_effect_def;

/* The defaults that a JSON file starts from. The element has no key points yet. */
CT_API ct_effect_def ct_effect_default(void);
CT_API ct_element_def ct_element_default(ct_element_type type);

/* Checks and copies a definition; `allocator` may be NULL. The result holds one reference. */
CT_API const ct_effect *ct_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                         ct_error *error);
CT_API void ct_effect_retain(const ct_effect *effect);
/* Worlds, skills and containers hold references of their own. NULL is allowed. */
CT_API void ct_effect_release(const ct_effect *effect);

/* From now on, whatever starts `effect` plays `newer`, and on their next step its instances become
 * instances of `newer` at the age they have reached. For streaming and live editing. It works once
 * for each effect, and `newer` must not contain it. */
CT_API void ct_effect_supersede(const ct_effect *effect, const ct_effect *newer);

CT_API const ct_effect_def *ct_effect_get_def(const ct_effect *effect);
/* How long it plays at instance speed 1, or CT_ENDLESS. */
CT_API double ct_effect_duration_ms(const ct_effect *effect);
/* What creating it had to work around, such as elements that follow each other in a circle: one
 * sentence for each index from 0, then NULL. The rest of the effect plays. */
CT_API const char *ct_effect_warning(const ct_effect *effect, int index);

CT_END_DECLS

#endif
