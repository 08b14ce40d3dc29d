/* Renderers: what each particle of an element is. Sizes are multiplied by the particle's. */
#ifndef CANTRIP_RENDERER_H
#define CANTRIP_RENDERER_H

#include "cantrip/draw.h"
#include "cantrip/transform.h"

CT_BEGIN_DECLS

/* The comment begins with the member of ct_renderer_def that it reads. */
typedef enum ct_renderer_type {
    CT_RENDERER_SPRITE,    /* sprite: a quad */
    CT_RENDERER_NONE,      /* nothing: a particle that only carries children */
    CT_RENDERER_CROSS,     /* cross: two upright quads that cross */
    CT_RENDERER_DECAL,     /* decal: a picture on the ground, or projected on the scene */
    CT_RENDERER_RING,      /* ring: the wall of a cone */
    CT_RENDERER_BOWL,      /* bowl: a paraboloid */
    CT_RENDERER_GRID,      /* grid: a mesh of coloured vertices */
    CT_RENDERER_TRAIL,     /* trail: the surface that an edge sweeps out */
    CT_RENDERER_ZIGZAG,    /* zigzag: a trail that is thrown off its path */
    CT_RENDERER_LIGHTNING, /* lightning: a jagged strip */
    CT_RENDERER_BOLT,      /* bolt: a star of branching strokes */
    CT_RENDERER_LIGHT,     /* light */
    CT_RENDERER_SOUND,     /* sound */
    CT_RENDERER_SHAKE,     /* shake: of the camera, reported as CT_EVENT_SHAKE */
    CT_RENDERER_EFFECT,    /* effect: another effect */
    CT_RENDERER_MODEL,     /* model: a prop */
    CT_RENDERER_CHARACTER, /* model: a character, with the effects and sounds of its action */
    CT_RENDERER_OWNER,     /* owner: the model of the instance's owner, drawn again */
    CT_RENDERER_HOST,      /* host: whatever the game makes of a handover */
    CT_RENDERER_CUSTOM,    /* custom: a game's own class; see element_class.h */
    CT_RENDERER_QUAD,      /* quad: four corners, through the particle's whole matrix */
    CT_RENDERER_DISC,      /* disc: a flat or conical band about z, or an arc of one */
    CT_RENDERER_RIBBON,    /* ribbon: a strip through one parent's particles, along their x axes */
    CT_RENDERER_TRACK,     /* track: the same, facing the camera and tapering */
    CT_RENDERER_MESH       /* mesh: an instance of a mesh */
} ct_renderer_type;

typedef enum ct_align {
    CT_ALIGN_SCREEN,   /* a billboard */
    CT_ALIGN_FIXED,    /* in the particle's XY plane */
    CT_ALIGN_VELOCITY, /* its width lies along its motion, and it faces the camera */
    CT_ALIGN_AXIS      /* its top points along the particle's z axis, and it faces the camera */
} ct_align;

/* What a fixed width or height still grows with. */
typedef enum ct_fixed_scale {
    CT_FIXED_WITH_PARENT, /* all that the particle inherits */
    CT_FIXED_WITH_EFFECT, /* the effect's scale alone */
    CT_FIXED_WITH_NOTHING
} ct_fixed_scale;

typedef struct ct_rectangle_def {
    float width, height;
    float pivot_x, pivot_y;         /* 0 to 1 across the picture */
    bool fixed_width, fixed_height; /* the particle's size does not apply */
} ct_rectangle_def;

typedef struct ct_sprite_def {
    ct_align align;
    ct_rectangle_def rectangle;
    ct_fixed_scale fixed_scale;
    bool sideways;      /* FIXED: the picture's top points along x, as it does with VELOCITY */
    float stretch_ms;   /* VELOCITY: it is longer by the distance covered in this time */
    bool pixel_size;    /* SCREEN: the sizes are in pixels */
    float depth_offset; /* SCREEN: it is depth-tested this much nearer */
} ct_sprite_def;

typedef struct ct_cross_def {
    float width, height;
} ct_cross_def;

/* While its element tilts to the ground and the effect is on it, it is draped over the ground.
 * Otherwise it lies in the particle's XY plane. */
typedef struct ct_decal_def {
    ct_rectangle_def rectangle;
    bool project; /* it is handed over, to be projected on the scene from above */
    bool turns;   /* draped or projected, it turns with the particle */
} ct_decal_def;

/* About +Y. */
typedef struct ct_ring_def {
    float radius, height;
    float lean; /* inwards */
    int sectors;
    bool fixed_radius, fixed_height;
    bool centered;      /* otherwise it stands on its position */
    bool rolls_about_z; /* as other renderers do; otherwise about its own axis */
} ct_ring_def;

/* The surface x * x + y * y = coefficient * z. */
typedef struct ct_bowl_def {
    float coefficient, height;
} ct_bowl_def;

typedef struct ct_grid_vertex {
    ct_vec3 position;
    ct_color color;
} ct_grid_vertex;

typedef struct ct_grid_key {
    int time_ms;
    const ct_grid_vertex *vertices; /* row by row */
    int vertex_count;
} ct_grid_key;

typedef struct ct_grid_def {
    ct_align align;          /* any but VELOCITY */
    int columns, rows;       /* of vertices */
    const ct_grid_key *keys; /* shapes to blend through; with none, a flat square */
    int key_count;
    bool fixed_size;    /* the particle's size does not apply */
    bool size_moves;    /* FIXED: that size scales its position too */
    bool always_draped; /* otherwise as a decal is */
    float drape_height;
    float depth_offset; /* SCREEN */
} ct_grid_def;

typedef enum ct_trail_mode {
    CT_TRAIL_LINE,
    CT_TRAIL_SPLINE,
    CT_TRAIL_KEYFRAMES /* one sample for each keyframe */
} ct_trail_mode;

/* When a line or a spline takes its samples. */
typedef enum ct_sampling {
    CT_SAMPLE_EVENLY,    /* by time or `spacing`, between the steps: the same at any step rate */
    CT_SAMPLE_EACH_STEP, /* up to 60 a second, and more in sharp turns */
    CT_SAMPLE_ON_TIMER   /* on each step that comes over 10 ms after the last sample */
} ct_sampling;

/* How a trail sinks and sways once it has come to rest. */
typedef struct ct_droop_def {
    int rest_ms;
    float rest_speed; /* metres a millisecond, below which it is at rest; 0 for no drooping */
    float sink;       /* metres in a 60th of a second */
    float sink_noise, sink_frequency;
    float sway, sway_frequency;
    bool sway_x, sway_z;
} ct_droop_def;

/* What trails and zigzags sweep. */
typedef struct ct_sweep_def {
    ct_vec3 edge_start, edge_end;
    int life_ms; /* of each sample */
    bool local;  /* samples move with the parent */
    ct_sampling sampling;
    /* EACH_STEP: those 60 a second are of real time, so it holds more when it is slowed. It then
     * takes room for 256 samples. A trail that needs that many anyway goes by real time too. */
    bool real_time;
    bool shears; /* its rotations are not normalised, so samples shrink and shear in turns */
    bool host_samples, host_start, host_end; /* the game feeds these; see ct_parameter */
} ct_sweep_def;

typedef struct ct_trail_def {
    ct_sweep_def sweep;
    ct_trail_mode mode;
    int spline_step_ms;
    float spacing;     /* metres between samples; 0 takes them by time */
    float taper;       /* 0 to 1: how much narrower the oldest end is */
    bool face_camera;  /* the edge turns to face the camera */
    bool stretched;    /* the texture runs from tail to head, and it does not fade with age */
    int shrink_ms;     /* a stretched trail shrinks away over this last part of its time left */
    bool scales_twice; /* the particle's size scales the edge about its middle, and then again */
    bool fades_twice;  /* the effect's alpha is also taken into each sample */
    ct_droop_def droop;
} ct_trail_def;

typedef struct ct_zigzag_def {
    ct_sweep_def sweep;
    float amplitude_min, amplitude_max;
    bool unscaled_joints; /* the effect's scale widens only its head */
} ct_zigzag_def;

typedef enum ct_envelope {
    CT_ENVELOPE_PEAK, /* no noise: greatest in the middle */
    CT_ENVELOPE_NONE,
    CT_ENVELOPE_ARCH,
    CT_ENVELOPE_PLATEAU
} ct_envelope;

typedef enum ct_side { CT_SIDE_BOTH, CT_SIDE_FIRST, CT_SIDE_SECOND } ct_side;

/* From `start` to `end`, or through `points`, which are in the parent's space. */
typedef struct ct_lightning_def {
    ct_vec3 start, end;
    bool host_start, host_end; /* the game or a link motion feeds these; see ct_parameter */
    const ct_vec3 *points;     /* none, or at least 3 */
    int point_count;
    int segments, strands;
    float widths[3], alphas[3]; /* at the start, the middle and the end */
    ct_noise_def noise;
    float wavelength;
    ct_value amplitude;
    bool unscaled_jags; /* without `points`: the effect's scale does not change that */
    ct_envelope envelope;
    int interval_ms;       /* between new shapes; at least 50 */
    bool starts_straight;  /* until the first of those */
    bool reshapes_on_move; /* also whenever an end is fed a new place */
    bool wave;             /* a standing wave in place of noise */
    float wave_speed, half_waves;
    bool fixed_wavelength;

    bool use_normal; /* this and the rest need `points`. It faces `normal`, not the camera */
    ct_vec3 normal;
    ct_side side;
    bool leads; /* its inner points lie one segment further along */
    bool grows; /* from its start, by a segment every `segment_ms` */
    float segment_ms;
    bool regrows; /* with each loop of its keyframes */
    int segment_life_ms;
    bool drop_tail, fade_tail;
} ct_lightning_def;

typedef struct ct_bolt_def {
    float deviation; /* greatest tilt of a stroke */
    float stroke_min, stroke_max;
    float start_width, end_width;
    float start_alpha, end_alpha;
    float amplitude;
    bool unscaled_jags; /* the effect's scale does not change that */
    int strokes;        /* from root to tip */
    int branches;
    int interval_ms;
    int rays; /* in half a circle */
    int circles;
    int seed; /* chooses the shapes of its strokes, as a noise's does */
} ct_bolt_def;

typedef struct ct_light_def {
    ct_light_type type;
    ct_color specular, ambient; /* the diffuse colour is the particle's */
    float range; /* this and the next go by the effect's scale, but not by the particle's size */
    ct_vec3 attenuation;
    bool fixed_range; /* nor by that scale */
    float falloff, inner_angle, outer_angle;
    ct_vec3 direction;  /* reported for a point light; others point along the particle's z axis */
    bool ignores_alpha; /* it stays at full strength as the particle and the effect fade */
} ct_light_def;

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

    /* Set by ct_sound_default and the loaders, so that a rig has the content hash by which stored
     * snapshots name it. Copy it with the rest, or leave it NULL. */
    const struct ct_hash_salt *salt;
} ct_sound_def;

/* For a cue: at full volume, heard within 60 m. */
CT_API ct_sound_def ct_sound_default(void);

typedef struct ct_sound_renderer_def {
    ct_sound_def sound;
    bool misses_short_loops; /* a loop of its keyframes that one step jumps over is not heard */
    bool plays_out;          /* a one-shot plays to its end, also after its particle has died */
} ct_sound_renderer_def;

typedef enum ct_shake_direction {
    CT_SHAKE_NONE,
    CT_SHAKE_RANDOM,
    CT_SHAKE_VERTICAL,
    CT_SHAKE_ALONG_VIEW
} ct_shake_direction;

typedef enum ct_damping { CT_DAMPING_NONE, CT_DAMPING_LINEAR, CT_DAMPING_QUADRATIC } ct_damping;

typedef struct ct_shake_def {
    ct_shake_direction direction;
    double start_ms, end_ms; /* when it shakes, by the particle's age; or CT_ENDLESS */
    ct_noise_def noise;      /* how far, in metres */
    int period_ms;           /* 0 jitters on every other step */
    ct_damping damping;
    double calm_ms; /* the age at which damping leaves nothing; 0 for `end_ms` */
    float reach;
    bool weaker_with_distance;
    float blur;
    int blur_fade_ms;
    float blur_px;
} ct_shake_def;

/* An effect that another definition plays. */
typedef struct ct_effect_ref {
    const char *path;        /* under gfx/ */
    const ct_effect *effect; /* a loader fills it from `path`; NULL plays nothing */
} ct_effect_ref;

/* The effect takes the particle's place, size and alpha, and ends with it. */
typedef struct ct_nested_def {
    ct_effect_ref nested;
    float speed;
    bool tint;        /* with the particle's colour */
    bool fades_twice; /* the effect's alpha is also taken into that tint */
    bool restart;     /* with each loop of its keyframes */
} ct_nested_def;

typedef enum ct_model_source {
    CT_MODEL_FROM_FILE,
    CT_MODEL_WITH_HOST_SKINS,
    CT_MODEL_FROM_HOST
} ct_model_source;

typedef struct ct_model_def {
    const char *path;  /* a prop's is under gfx/models/ */
    const ct_rig *rig; /* a loader fills it from `path` */
    const char *action;
    int loops;
    bool alpha_test, write_depth;
    bool face_motion; /* a prop without an action turns smoothly the way that it moves */
    ct_model_source source;
    const char *command; /* for the host, where that is a source */
} ct_model_def;

typedef struct ct_owner_def {
    bool hide_owner;
    bool frozen; /* it keeps its first pose and place, as an afterimage */
    bool with_children;
    ct_value speed; /* that it asks of the owner's animation */
} ct_owner_def;

typedef struct ct_host_def {
    const char *kind, *description; /* the game's own words */
} ct_host_def;

typedef struct ct_custom_def {
    const char *class_name;
    const struct ct_element_class *element_class; /* a loader fills it from `class_name` */
    const ct_named_number *settings;
    int setting_count;
} ct_custom_def;

/* A shape that faces the camera points its z axis there, so its +x is on the picture's left. */
typedef enum ct_facing {
    CT_FACE_CAMERA,  /* with the world's y upwards; the particle's rotation is ignored */
    CT_FACE_ROLLED,  /* the same, and rolled as far as its x axis rises */
    CT_FACE_UPRIGHT, /* as far as turning about its y axis allows */
    CT_FACE_MOTION,  /* the same, with y along its motion */
    CT_FACE_FIXED,   /* not at all */
    CT_FACE_SCREEN   /* as a sprite does: with the camera's y upwards, and turned by `roll` */
} ct_facing;

/* Of one parent's particles; or by depth, of one instance's. */
typedef enum ct_particle_order {
    CT_OLDEST_FIRST,
    CT_NEWEST_FIRST,
    CT_FARTHEST_FIRST,
    CT_NEAREST_FIRST
} ct_particle_order;

/* How a quad, disc or mesh meets the camera. */
typedef struct ct_facing_def {
    ct_facing facing;
    ct_particle_order order;
    float depth_offset; /* it is moved this far towards the camera */
    bool offset_scales; /* times the particle's mean scale */
    bool keeps_size;    /* and shrunk to match */
    /* Below 1, it shrinks less with distance; with 0 it always looks as it would from 32 m. */
    float perspective;
} ct_facing_def;

typedef struct ct_corner {
    float x, y;
    ct_color color; /* multiplies the particle's */
} ct_corner;

typedef struct ct_quad_def {
    ct_facing_def facing;
    ct_corner lower_left, lower_right, upper_left, upper_right; /* of the picture */
} ct_quad_def;

/* A circle of a disc. */
typedef struct ct_circle_def {
    ct_value radius, height;
    const ct_color_value *color; /* in place of the element's; or NULL */
} ct_circle_def;

/* The texture's u runs round it, and v from the outer circle to the inner. */
typedef struct ct_disc_def {
    ct_facing_def facing;
    int segments;
    ct_circle_def outer, inner;
    ct_value middle; /* 0 to 1 from the inner circle: where it has the element's colour */
    ct_value start_angle, end_angle; /* from +y, towards +x */
    float start_fade, end_fade;      /* angles over which its alpha rises and falls */
} ct_disc_def;

typedef enum ct_strip_mapping {
    CT_MAP_STRETCH,    /* once, from the oldest particle to the newest */
    CT_MAP_BY_SEGMENT, /* its middle part once on each segment */
    CT_MAP_BY_LENGTH
} ct_strip_mapping;

/* What ribbons and tracks share. A strip has the texture rectangle of its oldest particle. */
typedef struct ct_strip_def {
    int subdivisions; /* rows from each particle to the next, on a spline */
    ct_strip_mapping mapping;
    int head_segments, tail_segments; /* BY_SEGMENT: these share the texture's two ends */
    float repeat_start, repeat_end;
    float tile_length; /* BY_LENGTH */
} ct_strip_def;

typedef struct ct_ribbon_def {
    ct_strip_def strip;
    bool face_camera;  /* as CT_FACE_UPRIGHT */
    float left, right; /* its edges, on each particle's x axis */
    ct_color left_color, right_color;
} ct_ribbon_def;

/* Its widths are multiplied by the particles' x scale. The element's colour is that of its centre,
 * halfway along; these take that colour's place elsewhere. Any may be NULL: an end then has the
 * colour halfway along, and an edge that of the centre. */
typedef struct ct_track_def {
    ct_strip_def strip;
    float tail_width, middle_width, head_width;
    bool smooth;                                    /* its twist is evened out between particles */
    const ct_color_value *left_color, *right_color; /* halfway along */
    const ct_color_value *left_end_color, *center_end_color, *right_end_color; /* at both ends */
} ct_track_def;

/* Each fits a cube of 1 m about the particle. The texture's u runs round +y, and v downwards. */
typedef enum ct_primitive {
    CT_PRIMITIVE_NONE,
    CT_PRIMITIVE_SPHERE,
    CT_PRIMITIVE_DOME,     /* the sphere's upper half */
    CT_PRIMITIVE_CYLINDER, /* this and the cone are open at their ends */
    CT_PRIMITIVE_CONE,
    CT_PRIMITIVE_BOX /* each face has the whole texture */
} ct_primitive;

/* Its frame is the particle's age in ticks. */
typedef struct ct_mesh_renderer_def {
    ct_facing_def facing;
    ct_mesh_ref mesh;
    ct_primitive primitive; /* in place of that mesh; its `scale` still applies */
    int segments;           /* round a primitive */
} ct_mesh_renderer_def;

typedef struct ct_renderer_def {
    ct_renderer_type type;
    ct_vec3 offset; /* this and the next: from the particle, for all but sprites, quads and those
                       after */
    ct_quat rotation;
    union {
        ct_sprite_def sprite;
        ct_cross_def cross;
        ct_decal_def decal;
        ct_ring_def ring;
        ct_bowl_def bowl;
        ct_grid_def grid;
        ct_trail_def trail;
        ct_zigzag_def zigzag;
        ct_lightning_def lightning;
        ct_bolt_def bolt;
        ct_light_def light;
        ct_sound_renderer_def sound;
        ct_shake_def shake;
        ct_nested_def effect;
        ct_model_def model;
        ct_owner_def owner;
        ct_host_def host;
        ct_custom_def custom;
        ct_quad_def quad;
        ct_disc_def disc;
        ct_ribbon_def ribbon;
        ct_track_def track;
        ct_mesh_renderer_def mesh;
    };
} ct_renderer_def;

/* The defaults that a JSON file starts from. */
CT_API ct_renderer_def ct_renderer_default(ct_renderer_type type);

CT_END_DECLS

#endif
