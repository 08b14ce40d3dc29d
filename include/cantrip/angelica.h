/* The records of the Angelica engine's effects and skills, for tools that read, edit or write
 * them. A game that only plays such files needs none of this. It is part of libcantrip-assets.
 *
 * An effect is a list of elements, each with its own timeline of key points. Format 1 JSON spells
 * the same records. Fields marked "kept" survive reading and writing, and do not change how an
 * effect plays. Zero is a meaningful value, so the structs start from a default function. Paths are
 * as stored: textures under gfx/textures/, effects under gfx/, sounds under sfx/ and models under
 * gfx/models/.
 */
#ifndef CANTRIP_ANGELICA_H
#define CANTRIP_ANGELICA_H

#include "cantrip/document.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"

CT_BEGIN_DECLS

typedef struct ct_gfx_color_step {
    ct_color color;
    float span_ms; /* time taken to reach it from the step before */
} ct_gfx_color_step;

typedef struct ct_gfx_scale_step {
    float scale;
    float span_ms;
} ct_gfx_scale_step;

typedef enum ct_gfx_controller_type {
    CT_GFX_CONTROLLER_MOVE = 100,  /* along `direction` */
    CT_GFX_CONTROLLER_ROLL,        /* about the element's own z axis, or on the screen */
    CT_GFX_CONTROLLER_SPIN,        /* an orbit that also turns the orientation */
    CT_GFX_CONTROLLER_ORBIT,       /* about `axis` through `center` */
    CT_GFX_CONTROLLER_RADIAL,      /* away from `center`; towards it at a negative speed */
    CT_GFX_CONTROLLER_COLOR_RATE,  /* by `color_rate` */
    CT_GFX_CONTROLLER_SCALE_RATE,  /* by `scale_rate`, within `scale_min` and `scale_max` */
    CT_GFX_CONTROLLER_COLOR_NOISE, /* `color`, with `noise` added to its alpha */
    CT_GFX_CONTROLLER_COLOR_RAMP,  /* from `color` through `color_steps` */
    CT_GFX_CONTROLLER_SCALE_NOISE, /* `noise` added to the scale */
    CT_GFX_CONTROLLER_CURVE,       /* through `points`, over the key point's span */
    CT_GFX_CONTROLLER_SCALE_RAMP,  /* from `scale` through `scale_steps` */
    CT_GFX_CONTROLLER_NOISE        /* changes nothing; camera shake reads its `noise` */
} ct_gfx_controller_type;

/* Drives a key point or, as an affector, each particle. A type reads only the fields it names. */
typedef struct ct_gfx_controller {
    ct_gfx_controller_type type;
    double start_ms, end_ms; /* when it acts, by the key point's or particle's age */
    ct_vec3 direction, center, axis;
    float speed, acceleration; /* metres or radians, a second and a second squared */
    int color_rate[4];         /* red, green, blue and alpha levels a second */
    float scale_rate, scale_min, scale_max;
    ct_color color;
    const ct_gfx_color_step *color_steps;
    int color_step_count;
    bool alpha_only; /* the colour ramp leaves red, green and blue alone */
    float scale;
    const ct_gfx_scale_step *scale_steps;
    int scale_step_count;
    ct_noise_def noise;
    const ct_vec3 *points; /* at least 3 */
    int point_count;
    bool face_along; /* the curve also sets the orientation */
} ct_gfx_controller;

typedef enum ct_gfx_key_mode {
    CT_GFX_KEY_CONTROLLED,       /* carries on from the running pose, driven by its controllers */
    CT_GFX_KEY_BLEND,            /* blends from its own pose to the next key point's */
    CT_GFX_KEY_BLEND_NO_ROTATION /* the same, keeping the running orientation */
} ct_gfx_key_mode;

/* One stretch of an element's timeline. The first key point always gives the starting pose. */
typedef struct ct_gfx_key_point {
    ct_gfx_key_mode mode;
    int span_ms; /* or CT_ENDLESS */
    ct_vec3 position;
    ct_color color;
    float scale;
    ct_quat rotation;
    float roll;
    const ct_gfx_controller *controllers;
    int controller_count;
} ct_gfx_key_point;

/* The defaults that a JSON file starts from: an endless, white key point of scale 1, and a
 * controller that acts all the time. */
CT_API ct_gfx_key_point ct_gfx_key_point_default(void);
CT_API ct_gfx_controller ct_gfx_controller_default(ct_gfx_controller_type type);

/* Numbered as in Angelica's files. */
typedef enum ct_gfx_element_type {
    CT_GFX_DECAL = 100, /* a quad in space */
    CT_GFX_SPRITE,      /* a quad that faces the screen */
    CT_GFX_BILLBOARD,   /* two crossed quads */
    CT_GFX_TRAIL = 110,
    CT_GFX_EXTENDED_TRAIL, /* textured end to end, and shrinking where a trail fades */
    CT_GFX_POINT_EMITTER = 120,
    CT_GFX_BOX_EMITTER,
    CT_GFX_MESH_EMITTER, /* Angelica's multiplane emitter */
    CT_GFX_ELLIPSOID_EMITTER,
    CT_GFX_CYLINDER_EMITTER,
    CT_GFX_CURVE_EMITTER,
    CT_GFX_SKELETON_EMITTER,
    CT_GFX_LIGHT = 130,
    CT_GFX_RING = 140,
    CT_GFX_LIGHTNING = 150,
    CT_GFX_BOLT, /* a star of branching strokes */
    CT_GFX_EXTENDED_LIGHTNING,
    CT_GFX_MODEL = 160,
    CT_GFX_SOUND = 170,
    CT_GFX_LIGHTNING_TRAIL = 180,
    CT_GFX_PARABOLOID = 190,
    CT_GFX_CONTAINER = 200, /* another effect */
    CT_GFX_GRID_DECAL = 210,
    CT_GFX_GRID_SPRITE,
    CT_GFX_PHYSICS_PARTICLES = 220,
    CT_GFX_PHYSICS_POINTS,
    CT_GFX_CHARACTER_MODEL = 230, /* an .ecm model with its actions */
    CT_GFX_RIBBON = 240,
    CT_GFX_MODEL_PROXY = 250,
    CT_GFX_CUSTOM = 1000 /* the game's own; see element_class.h */
} ct_gfx_element_type;

/* Decals, sprites and billboards. */
typedef struct ct_gfx_decal {
    float half_width, half_height;
    float pivot_x, pivot_y;         /* 0 to 1 across the picture */
    bool fixed_width, fixed_height; /* the key point's scale does not apply */
    bool face_camera;               /* a decal turns about its z axis towards the camera */
    bool tilt_only;                 /* on the ground it tilts, but is not draped */
    bool drape_turns;               /* a draped decal turns with the effect */
    bool project;                   /* it is projected on to the scene */
    bool projection_turns;
    bool pixel_size;    /* a sprite's sizes are in pixels */
    float depth_offset; /* a sprite is depth-tested this much nearer */
    float max_extent;   /* kept */
} ct_gfx_decal;

/* Kept. */
typedef struct ct_gfx_trail_spread {
    float disappear_speed, speed;
    int segments;
    float acceleration;
    ct_vec3 direction_min, direction_max;
    float disappear_acceleration, delay, disappear_delay;
} ct_gfx_trail_spread;

/* Trails, extended trails and ribbons: the surface that an edge sweeps out. */
typedef struct ct_gfx_trail {
    ct_vec3 edge_start, edge_end;
    bool host_samples, host_start, host_end; /* the game feeds these; see ct_parameter */
    int life_ms;                             /* of each sample */
    bool local;                              /* samples move with the effect */
    ct_trail_mode mode;
    int spline_step_ms;
    int shrink_ms;    /* of an extended trail */
    bool face_camera; /* the edge turns to face the camera; only kept in Angelica's files */
    float spacing;    /* metres between samples; 0 takes them by time */
    float taper;      /* 0 to 1: how much narrower the oldest end is */
    int spread_mode;  /* kept */
    ct_gfx_trail_spread spread;
    ct_droop_def ribbon;
} ct_gfx_trail;

/* Every emitter. Particles leave along +Z, within `angle` of it. */
typedef struct ct_gfx_emitter {
    float rate;  /* particles a second */
    int burst;   /* particles at the start of each pass */
    int quota;   /* most particles in one pass, or CT_ENDLESS */
    int emit_ms; /* emission stops this far into each pass; 0 for never */
    double life_ms;
    float life_spread; /* 0 to 1: a particle's life is up to this much shorter */
    bool local;        /* particles move with the element; otherwise they are left in the world */
    bool stop_on_fade;

    ct_vec3 size; /* full size of a box, ellipsoid or cylinder; a cylinder's axis is Z */
    float radius; /* of the tube around a curve */
    bool surface; /* born on the shape's surface */
    bool regular; /* born at even steps over the shape */
    int steps_around, steps_along;
    bool in_order; /* a curve's steps are taken in order */
    bool on_ground;
    ct_gfx_key_point path; /* its first curve controller is a curve emitter's shape */
    ct_shape_mesh mesh;

    float angle;
    bool outward;       /* particles head away from the shape's centre */
    float speed;        /* metres a second */
    float speed_spread; /* 0 to 1: a particle starts up to this much slower */
    float acceleration; /* along its heading */
    ct_vec3 gravity_direction;
    float gravity;
    float drag;       /* speed falls by a factor of e in 1 / drag seconds */
    float turbulence; /* strength of a swirling force, in metres a second squared */
    bool towed;       /* particles left in the world are drawn pulled after the emitter */
    float tow_power;

    float half_width, half_height;
    float pivot_x, pivot_y;
    bool fixed_width, fixed_height;
    bool fixed_position; /* the key point's scale does not scale its position */
    bool in_space;       /* quads have an orientation; otherwise they face the screen */
    bool along_motion;   /* with `in_space`: they lie along their motion, facing the camera */
    float stretch_ms;    /* with `along_motion`: longer by the distance covered in this time */
    ct_vec3 orientation; /* starting angles about X, Y and Z, with `in_space` */
    float depth_offset;
    float scale_min, scale_max;
    float roll_min, roll_max;
    float roll_speed; /* each rolls at up to this many radians a second, either way */
    ct_color color_min, color_max;
    bool mix_hue;   /* one random mix through hue, in place of one for each channel */
    bool own_sheet; /* each particle plays the texture sheet on its own clock */
    bool random_cell;

    const float *scale_over_life; /* multipliers spaced evenly from birth to death */
    int scale_over_life_count;
    const ct_color *color_over_life; /* likewise */
    int color_over_life_count;
    const ct_gfx_controller *affectors;
    int affector_count;
} ct_gfx_emitter;

typedef struct ct_gfx_light {
    ct_light_type type;
    ct_color specular, ambient; /* the diffuse colour is the key point's */
    float range;
    ct_vec3 attenuation;
    float falloff, inner_angle, outer_angle;
    ct_vec3 direction; /* reported for a point light; others follow the key point */
    ct_color diffuse;  /* kept */
    ct_vec3 position;  /* kept */
    bool inner_only;   /* kept */
} ct_gfx_light;

/* The wall of a cone about +Y. */
typedef struct ct_gfx_ring {
    float radius, height;
    float lean;  /* inwards */
    int sectors; /* 0 means 36 */
    bool fixed_radius, fixed_height;
    bool centered; /* otherwise it stands on its position */
} ct_gfx_ring;

/* A number that changes over a pass: it holds values[0] until `start_ms`, then goes through the
 * rest. There is one span fewer than there are values. */
typedef struct ct_gfx_float_curve {
    int start_ms;
    const float *values;
    int value_count;
    const int *spans_ms;
    int span_count;
} ct_gfx_float_curve;

/* Lightning and extended lightning. With a curve controller in the first key point it follows
 * the curve. */
typedef struct ct_gfx_lightning {
    ct_noise_def noise;
    ct_vec3 start, end;
    bool host_start, host_end; /* the game or a link motion feeds these; see ct_parameter */
    int segments, strands;
    float wavelength;
    int interval_ms; /* between new shapes; at least 50 */
    float start_half_width, middle_half_width, end_half_width;
    float start_alpha, middle_alpha, end_alpha;
    float amplitude;
    ct_gfx_float_curve amplitude_curve; /* replaces `amplitude` if it has values */
    ct_envelope envelope;
    bool use_normal; /* a curved strip faces `normal`, not the camera */
    ct_vec3 normal;
    bool wave; /* a standing wave in place of noise */
    float wave_speed, half_waves;
    bool fixed_wavelength;

    bool grow; /* this and the rest: extended lightning, which grows along its curve */
    ct_side side;
    int point_life_ms;
    bool drop_tail, fade_tail;
} ct_gfx_lightning;

typedef struct ct_gfx_bolt {
    float deviation; /* greatest tilt of a stroke */
    float stroke_min, stroke_max;
    float start_half_width, end_half_width;
    float start_alpha, end_alpha;
    float amplitude;
    int strokes; /* from root to tip */
    int branches;
    int interval_ms;
    int rays; /* in half a circle */
    int circles;
} ct_gfx_bolt;

typedef struct ct_gfx_lightning_trail {
    ct_vec3 edge_start, edge_end;
    int life_ms;
    float amplitude_min, amplitude_max;
    bool local;
    bool host_samples, host_start, host_end;
} ct_gfx_lightning_trail;

/* The surface x * x + y * y = coefficient * z. */
typedef struct ct_gfx_paraboloid {
    float coefficient, height;
} ct_gfx_paraboloid;

/* Grid decals and grid sprites. */
typedef struct ct_gfx_grid {
    int columns, rows;              /* of vertices */
    const ct_grid_vertex *vertices; /* row by row */
    int vertex_count;
    const ct_grid_key *keys; /* shapes to blend through */
    int key_count;
    bool scaled; /* the key point's scale applies */
    bool face_camera;
    bool always_draped;
    float drape_height;
    float depth_offset;
    float editor_spacing; /* sets how strongly an Angelica sprite distorts */
} ct_gfx_grid;

typedef struct ct_gfx_sound {
    ct_sound_def def;
    int block_version; /* kept, like the rest */
    bool absolute_volume, fixed_speed;
    int silent_header;
    float chance;
    int group;
} ct_gfx_sound;

typedef struct ct_gfx_container {
    ct_effect_ref nested;
    bool tint;    /* with this element's colour */
    bool restart; /* at the end of every pass */
    float speed;
    bool outer_scale; /* as a dummy, it also takes the outer effect's scale */
} ct_gfx_container;

/* Models and character models. */
typedef struct ct_gfx_model {
    const char *path, *action;
    const ct_rig *rig; /* a loader fills it from `path` */
    int loops;
    bool alpha_test, write_depth;
    bool face_motion;
    bool own_camera;     /* kept */
    int source;          /* 0 the file; 1 the file with the host's skins; 2 the host's model */
    const char *command; /* for the host, with those two */
} ct_gfx_model;

/* Draws the owner's model again. */
typedef struct ct_gfx_model_proxy {
    bool hide_owner, frozen, with_children;
} ct_gfx_model_proxy;

/* Physics particles and points, which only a host with a fluid solver can play. */
typedef struct ct_gfx_physics {
    const char *description; /* an entry of the .gphy file beside the effect */
    float half_width, half_height;
    float scale_min, scale_max, roll_min, roll_max;
    ct_color color_min, color_max;
    int facing;
    bool stop_on_fade;
    const ct_gfx_controller *affectors;
    int affector_count;
    bool fade;
    float fade_time, point_size;
    ct_vec3 point_scale;
} ct_gfx_physics;

/* Shaders and animation tracks. Shaders are a game's own assets: these records keep them for a host
 * that has them, and the element is drawn without. */
typedef struct ct_gfx_track_key {
    int time_ms;
    float value;
} ct_gfx_track_key;

/* Linear between its keys and constant outside them; `fallback` if it has none. */
typedef struct ct_gfx_track_channel {
    float fallback;
    const ct_gfx_track_key *keys;
    int key_count;
} ct_gfx_track_channel;

typedef struct ct_gfx_track {
    const char *name;
    const char *value_type; /* "int", "float", "vector2", "vector3", "vector4" or "color" */
    int target;             /* 0: the element reads it; 1: it sets the constant of that name */
    const ct_gfx_track_channel *channels;
    int channel_count;
} ct_gfx_track;

typedef struct ct_gfx_sampler {
    const char *name, *texture;
    int states[6]; /* three address modes (1 wrap, 2 mirror, 3 clamp), three filters (1 point) */
} ct_gfx_sampler;

/* An HLSL pixel shader. */
typedef struct ct_gfx_shader {
    int block_version;
    const char *path;
    const ct_gfx_sampler *samplers;
    int sampler_count;
    const ct_gfx_track *tracks;
    int track_count;
} ct_gfx_shader;

typedef struct ct_gfx_constant_step {
    int span_ms;
    float value[4];
} ct_gfx_constant_step;

typedef struct ct_gfx_shader_constant {
    int index;
    float value[4];
    int loops;
    const ct_gfx_constant_step *steps;
    int step_count;
} ct_gfx_shader_constant;

/* The pixel shader of earlier clients. */
typedef struct ct_gfx_old_shader {
    int block_version;
    const char *path, *texture;
    const ct_gfx_shader_constant *constants;
    int constant_count;
} ct_gfx_old_shader;

/* A channel's value at an element's age. */
CT_API float ct_gfx_track_sample(const ct_gfx_track_channel *channel, double age_ms);

typedef struct ct_gfx_element {
    ct_gfx_element_type type;
    const char *name;

    int start_ms; /* before the first pass through the key points */
    int repeats;  /* passes, or CT_ENDLESS */
    int repeat_delay_ms;
    bool reset_each_pass; /* the age and the texture sheet start again */
    const ct_gfx_key_point *key_points;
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
    ct_gfx_old_shader old_shader;
    ct_gfx_shader shader;
    const ct_gfx_track *tracks;
    int track_count;

    union { /* the member that suits `type` */
        ct_gfx_decal decal;
        ct_gfx_trail trail;
        ct_gfx_emitter emitter;
        ct_gfx_light light;
        ct_gfx_ring ring;
        ct_gfx_lightning lightning;
        ct_gfx_bolt bolt;
        ct_gfx_lightning_trail lightning_trail;
        ct_gfx_paraboloid paraboloid;
        ct_gfx_grid grid;
        ct_gfx_container container;
        ct_gfx_sound sound;
        ct_gfx_model model;
        ct_gfx_model_proxy model_proxy;
        ct_gfx_physics physics;
        ct_custom_def custom;
    };
} ct_gfx_element;

/* Camera shake, reported as CT_EVENT_SHAKE. */
typedef struct ct_gfx_shake {
    ct_shake_direction direction;
    ct_gfx_controller controller; /* of type CT_GFX_CONTROLLER_NOISE: when, and how far */
    int period_ms;                /* 0 jitters on every other step */
    ct_damping damping;
    float reach;
    bool weaker_with_distance;
    float blur;
    int blur_fade_ms;
    float blur_px;
} ct_gfx_shake;

/* Habits of the Angelica engine. An effect read from a .gfx has all but the last. */
typedef struct ct_gfx_quirks {
    bool births_at_step_start;   /* otherwise they are spread over the step */
    bool trail_sample_each_step; /* otherwise by time or distance, at any step rate */
    bool small_emitters;         /* at most 750 particles in each */
    bool unsorted;               /* otherwise blended effects are drawn far to near */
    bool whole_milliseconds;     /* a tick is truncated, and at least 2 ms */
} ct_gfx_quirks;

typedef struct ct_gfx_effect {
    const ct_gfx_element *elements;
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
    ct_gfx_shake shake;
    ct_gfx_quirks quirks;
    int angelica_version; /* of the .gfx it came from; 0 for none */
    bool ray_cast;        /* kept */
    int physics_count;    /* kept */
} ct_gfx_effect;

/* The defaults that a JSON file starts from. The element has no key points yet. */
CT_API ct_gfx_effect ct_gfx_effect_default(void);
CT_API ct_gfx_element ct_gfx_element_default(ct_gfx_element_type type);

/* Checks the records, and makes the effect that plays them; otherwise as ct_effect_create. */
CT_API const ct_effect *ct_gfx_effect_create(const ct_gfx_effect *gfx,
                                             const ct_allocator *allocator, ct_error *error);

/* The records of a .gfx or of a format 1 effect, which live as long as the document; else NULL. */
CT_API const ct_gfx_effect *ct_document_gfx(const ct_document *document);
/* A document that holds a checked copy of them, ready to write. */
CT_API ct_document *ct_document_from_gfx(const ct_gfx_effect *gfx,
                                         const ct_document_options *options, ct_error *error);

/* Four more values of a ct_sgc's motion.type, which play by the fields of ct_att_def. A skill's
 * ct_skill_def names the nearest of the ten. */
#define CT_ATT_MOTION_PARABOLIC ((ct_motion_type)10)
#define CT_ATT_MOTION_MISSILE ((ct_motion_type)11)
#define CT_ATT_MOTION_METEORIC ((ct_motion_type)12)
#define CT_ATT_MOTION_ON_TARGET ((ct_motion_type)13)

typedef enum ct_stored_type { CT_STORED_BOOL, CT_STORED_INT, CT_STORED_FLOAT } ct_stored_type;

/* The one parameter for all motions. When it is a float and the motion has a use for it,
 * its value lives in the motion's own field and not here: meteoric.radius, helix.radius,
 * accelerated.acceleration, on_target.radius or random.speed. */
typedef struct ct_stored_parameter {
    int type;     /* a ct_stored_type, default CT_STORED_INT; any other has no value */
    int whole;    /* a bool or an int */
    float number; /* a float */
} ct_stored_parameter;

/* An .att anchor lists any number of hooks. The first is the anchor's own; these are kept. */
typedef struct ct_att_hooks {
    const char *const *others;
    int other_count;
    bool blank_first; /* the list begins with an empty name, rather than being empty */
} ct_att_hooks;

typedef struct ct_att_link {
    int moving;
    float acceleration;
} ct_att_link;

typedef struct ct_att_parabolic {
    float init_yaw, angle_speed, fix_amplitude, proportional_amplitude;
    int average, half_average, group;
    float group_delay;
    int segments, lasting;
} ct_att_parabolic;

typedef struct ct_att_missile {
    float init_yaw;
    int curve_ms;
    float curve_amplitude;
    int average, half_average, curve_stay_ms;
    float stay_amplitude, stay_angle_speed;
    int stay_self_rotate;
} ct_att_missile;

typedef struct ct_att_meteoric {
    float fall_height, ground_height, radius;
    int fix_radius;
    float x_offset, z_offset;
    int random_offset, innercentric;
} ct_att_meteoric;

typedef struct ct_att_extra_hit {
    const char *path;
    float reference_height; /* default 1.8 */
    bool relative_scale;
    float min_scale, max_scale; /* default 0.01 and 99,999 */
    ct_anchor_fallback fallback;
    bool follow;
} ct_att_extra_hit;

/* What only .att files hold. The four extra motions play their own fields and `stay_ms`; the rest
 * is kept, and ct_skill_warning names what a file uses of it. Their
 * FlySpeed, DelayTime, MinScl, MaxScl and StopEmit are played, as motion.speed, delay_ms,
 * hit.min_scale, hit.max_scale and fly.stop_emitting. */
typedef struct ct_att_def {
    ct_att_hooks from_hooks, to_hooks, hit_hooks, ground_hooks;
    ct_anchor_def ground;
    const char *unused_path;
    int stay_ms;
    ct_vec3 direction;
    const char *commands[5];
    int hit_sound_type; /* default -1 */
    ct_att_extra_hit extra_hit;
    ct_att_link link;
    ct_att_parabolic parabolic;
    ct_att_missile missile;
    ct_att_meteoric meteoric;
} ct_att_def;

typedef enum ct_skill_format { CT_SKILL_NATIVE, CT_SKILL_SGC, CT_SKILL_ATT } ct_skill_format;

/* Kept, but for `format`: any but the native one gives the skill `stepwise_motion`. */
typedef struct ct_sgc_extras {
    ct_skill_format format; /* of the file it came from */
    int version;
    const char *ground_effect;
    int hit_count; /* default 1 */
    int hit_interval_ms;
    ct_stored_parameter parameter;
    ct_att_def att;
} ct_sgc_extras;

/* All that an .sgc, an .att or a .skill.json holds. */
typedef struct ct_sgc {
    ct_skill_def skill; /* its `stepwise_motion` and `source` are not read */
    ct_sgc_extras angelica;
} ct_sgc;

CT_API ct_sgc ct_sgc_default(void);
/* As ct_skill_create. */
CT_API const ct_skill *ct_sgc_skill_create(const ct_sgc *sgc, const ct_allocator *allocator,
                                           ct_error *error);
/* A skill's record, which lives as long as the document; NULL for another kind. */
CT_API const ct_sgc *ct_document_sgc(const ct_document *document);
/* A document that holds a checked copy, ready to write. */
CT_API ct_document *ct_document_from_sgc(const ct_sgc *sgc, const ct_document_options *options,
                                         ct_error *error);

CT_END_DECLS

#endif
