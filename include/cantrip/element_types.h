/* What each type of element adds to the fields that all share (ct_element_def, in effect.h).
 * Fields marked "kept" survive reading and writing, and do not change how an effect plays. */
#ifndef CANTRIP_ELEMENT_TYPES_H
#define CANTRIP_ELEMENT_TYPES_H

#include "cantrip/draw.h"
#include "cantrip/key_point.h"

CT_BEGIN_DECLS

/* Numbered as in Angelica's files. */
typedef enum ct_element_type {
    CT_ELEMENT_DECAL = 100, /* a quad in space */
    CT_ELEMENT_SPRITE,      /* a quad that faces the screen */
    CT_ELEMENT_BILLBOARD,   /* two crossed quads */
    CT_ELEMENT_TRAIL = 110,
    CT_ELEMENT_EXTENDED_TRAIL, /* textured end to end, and shrinking where a trail fades */
    CT_ELEMENT_POINT_EMITTER = 120,
    CT_ELEMENT_BOX_EMITTER,
    CT_ELEMENT_MESH_EMITTER, /* Angelica's multiplane emitter */
    CT_ELEMENT_ELLIPSOID_EMITTER,
    CT_ELEMENT_CYLINDER_EMITTER,
    CT_ELEMENT_CURVE_EMITTER,
    CT_ELEMENT_SKELETON_EMITTER,
    CT_ELEMENT_LIGHT = 130,
    CT_ELEMENT_RING = 140,
    CT_ELEMENT_LIGHTNING = 150,
    CT_ELEMENT_BOLT, /* a star of branching strokes */
    CT_ELEMENT_EXTENDED_LIGHTNING,
    CT_ELEMENT_MODEL = 160,
    CT_ELEMENT_SOUND = 170,
    CT_ELEMENT_LIGHTNING_TRAIL = 180,
    CT_ELEMENT_PARABOLOID = 190,
    CT_ELEMENT_CONTAINER = 200, /* another effect */
    CT_ELEMENT_GRID_DECAL = 210,
    CT_ELEMENT_GRID_SPRITE,
    CT_ELEMENT_PHYSICS_PARTICLES = 220,
    CT_ELEMENT_PHYSICS_POINTS,
    CT_ELEMENT_CHARACTER_MODEL = 230, /* an .ecm model with its actions */
    CT_ELEMENT_RIBBON = 240,
    CT_ELEMENT_MODEL_PROXY = 250,
    CT_ELEMENT_CUSTOM = 1000 /* the game's own; see element_class.h */
} ct_element_type;

/* Decals, sprites and billboards. */
typedef struct ct_decal_def {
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
} ct_decal_def;

typedef enum ct_trail_mode { CT_TRAIL_LINE, CT_TRAIL_SPLINE, CT_TRAIL_KEY_POINTS } ct_trail_mode;

/* Kept. */
typedef struct ct_trail_spread {
    float disappear_speed, speed;
    int segments;
    float acceleration;
    ct_vec3 direction_min, direction_max;
    float disappear_acceleration, delay, disappear_delay;
} ct_trail_spread;

/* How a ribbon droops and sways once it has come to rest. */
typedef struct ct_ribbon_def {
    int rest_ms;
    float rest_speed; /* metres a millisecond, below which it is at rest */
    float sink;       /* metres a tick */
    float sink_noise, sink_frequency;
    float sway, sway_frequency;
    bool sway_x, sway_z;
} ct_ribbon_def;

/* Trails, extended trails and ribbons: the surface that an edge sweeps out. */
typedef struct ct_trail_def {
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
    ct_trail_spread spread;
    ct_ribbon_def ribbon;
} ct_trail_def;

/* The mesh that a mesh emitter's particles are born on. */
typedef struct ct_emitter_mesh {
    const char *path;
    int skin, mesh;
    bool use_normal, lie_flat; /* head along the normal, or lie across it */
    const ct_vec3 *triangles;  /* three corners each; a loader fills them from `path` */
    int corner_count;
} ct_emitter_mesh;

/* Every emitter. Particles leave along +Z, within `angle` of it. */
typedef struct ct_emitter_def {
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
    ct_key_point_def path; /* its first curve controller is a curve emitter's shape */
    ct_emitter_mesh mesh;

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
    const ct_controller_def *affectors;
    int affector_count;
} ct_emitter_def;

typedef struct ct_light_def {
    ct_light_type type;
    ct_color specular, ambient; /* the diffuse colour is the key point's */
    float range;
    ct_vec3 attenuation;
    float falloff, inner_angle, outer_angle;
    ct_vec3 direction; /* reported for a point light; others follow the key point */
    ct_color diffuse;  /* kept */
    ct_vec3 position;  /* kept */
    bool inner_only;   /* kept */
} ct_light_def;

/* The wall of a cone about +Y. */
typedef struct ct_ring_def {
    float radius, height;
    float lean;  /* inwards */
    int sectors; /* 0 means 36 */
    bool fixed_radius, fixed_height;
    bool centered; /* otherwise it stands on its position */
} ct_ring_def;

/* A number that changes over a pass: it holds values[0] until `start_ms`, then goes through the
 * rest. There is one span fewer than there are values. */
typedef struct ct_float_curve {
    int start_ms;
    const float *values;
    int value_count;
    const int *spans_ms;
    int span_count;
} ct_float_curve;

typedef enum ct_envelope {
    CT_ENVELOPE_PEAK, /* no noise: greatest in the middle */
    CT_ENVELOPE_NONE,
    CT_ENVELOPE_ARCH,
    CT_ENVELOPE_PLATEAU
} ct_envelope;

typedef enum ct_side { CT_SIDE_BOTH, CT_SIDE_FIRST, CT_SIDE_SECOND } ct_side;

/* Lightning and extended lightning. With a curve controller in the first key point it follows
 * the curve. */
typedef struct ct_lightning_def {
    ct_noise_def noise;
    ct_vec3 start, end;
    bool host_start, host_end; /* the game or a link motion feeds these; see ct_parameter */
    int segments, strands;
    float wavelength;
    int interval_ms; /* between new shapes; at least 50 */
    float start_half_width, middle_half_width, end_half_width;
    float start_alpha, middle_alpha, end_alpha;
    float amplitude;
    ct_float_curve amplitude_curve; /* replaces `amplitude` if it has values */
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
} ct_lightning_def;

typedef struct ct_bolt_def {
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
} ct_bolt_def;

typedef struct ct_lightning_trail_def {
    ct_vec3 edge_start, edge_end;
    int life_ms;
    float amplitude_min, amplitude_max;
    bool local;
    bool host_samples, host_start, host_end;
} ct_lightning_trail_def;

/* The surface x * x + y * y = coefficient * z. */
typedef struct ct_paraboloid_def {
    float coefficient, height;
} ct_paraboloid_def;

typedef struct ct_grid_vertex {
    ct_vec3 position;
    ct_color color;
} ct_grid_vertex;

typedef struct ct_grid_key {
    int time_ms;
    const ct_grid_vertex *vertices;
    int vertex_count;
} ct_grid_key;

/* Grid decals and grid sprites. */
typedef struct ct_grid_def {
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
} ct_grid_def;

/* An effect that another definition plays. */
typedef struct ct_effect_ref {
    const char *path;        /* as stored */
    const ct_effect *effect; /* a loader fills it from `path`; NULL plays nothing */
} ct_effect_ref;

typedef struct ct_container_def {
    ct_effect_ref nested;
    bool tint;    /* with this element's colour */
    bool restart; /* at the end of every pass */
    float speed;
    bool outer_scale; /* as a dummy, it also takes the outer effect's scale */
} ct_container_def;

/* ct_world_def.sound_mode chooses between the files and the audio event. */
typedef struct ct_sound_def {
    const char *const *paths; /* one is chosen at random */
    int path_count;
    bool loop;
    bool flat;                        /* not positional, and never out of range */
    int volume_min, volume_max;       /* percent */
    float pitch_min, pitch_max;       /* semitones */
    float min_distance, max_distance; /* at full volume within the first, silent past the second */
    int priority;                     /* when voices run short, the higher keeps its voice */

    const char *event;
    bool event_distances; /* the next two override the event's own */
    float event_min_distance, event_max_distance;

    int block_version; /* kept, like the rest */
    bool absolute_volume, fixed_speed;
    int silent_header;
    float chance;
    int group;
} ct_sound_def;

/* Models and character models. */
typedef struct ct_model_element_def {
    const char *path, *action;
    const ct_rig *rig; /* a loader fills it from `path` */
    int loops;
    bool alpha_test, write_depth;
    bool face_motion;
    bool own_camera;     /* kept */
    int source;          /* 0 the file; 1 the file with the host's skins; 2 the host's model */
    const char *command; /* for the host, with those two */
} ct_model_element_def;

/* Draws the owner's model again. */
typedef struct ct_model_proxy_def {
    bool hide_owner, frozen, with_children;
} ct_model_proxy_def;

/* Physics particles and points, which only a host with a fluid solver can play. */
typedef struct ct_physics_def {
    const char *description; /* an entry of the .gphy file beside the effect */
    float half_width, half_height;
    float scale_min, scale_max, roll_min, roll_max;
    ct_color color_min, color_max;
    int facing;
    bool stop_on_fade;
    const ct_controller_def *affectors;
    int affector_count;
    bool fade;
    float fade_time, point_size;
    ct_vec3 point_scale;
} ct_physics_def;

typedef struct ct_named_number {
    const char *name;
    float value;
} ct_named_number;

typedef struct ct_custom_element_def {
    const char *class_name;
    const struct ct_element_class *element_class; /* a loader fills it from `class_name` */
    const ct_named_number *settings;
    int setting_count;
} ct_custom_element_def;

CT_END_DECLS

#endif
