/* Builds Effekseer files of any version, byte by byte. Blocks are spelled in a small script:
 *
 *     12  -1        an int              1.  -2.5  1e9  nan  a float
 *     b3            a byte              #ff8000ff           red, green, blue and alpha
 *     "a.png"       a path, in UTF-16   'SKFE'              bare letters
 *     0.*3          a number, repeated  [ ... ]             a block, after its size
 *     {14- ...}  {9-14 ...}  {-8 ...}   only in those versions
 *
 * Ranges have their maximum first. Three red sparks that rise:
 *
 *     efk_node spark = {.type = EFK_SPRITE, .count = 3, .life = 20, .color = "0 #ff0000ff",
 *                       .position = "1 [{14- -1*6} 0.*6  0. .2 0. 0. .1 0.  0.*6]"};
 *     efk_bytes file = efk_write(&(efk_effect){.version = 1500, .nodes = &spark, .node_count = 1});
 */
#ifndef CT_TESTS_EFFEKSEER_WRITER_H
#define CT_TESTS_EFFEKSEER_WRITER_H

#include <stdbool.h>
#include <stddef.h>

enum { EFK_EMPTY, EFK_SPRITE = 2, EFK_RIBBON, EFK_RING, EFK_MODEL, EFK_TRACK };

/* A field that is left out gives one white particle that stands still, adds its light, follows its
 * parent, and dies at the age of 100. A script is left out of the versions that lack its block. */
typedef struct efk_node {
    int type;
    int depth; /* 0 for a child of the root; a deeper node is a child of the one above it */
    bool hidden;
    int count, life;
    float interval, delay;
    const char *bindings;   /* three ints */
    const char *deaths;     /* before 1802 three flags, and then the bits */
    const char *life_block; /* with its size, in place of the six fields above */
    const char *steering;   /* two ranges, for position bindings 4 and 5 */
    const char *triggers;   /* from 1701 to 1801 the block, and then four triggers */
    const char *detail, *position, *forces, *old_force, *rotation, *scale, *birthplace;
    const char *depth_block, *kill_zone, *collision;
    const char *texture;  /* the main one's index */
    const char *material; /* all of the look before the blend, in place of `texture` */
    const char *blend;
    const char *sampling; /* of the main texture */
    const char *fades;    /* in, then out */
    const char *uv, *extra_uvs, *flip, *color_binding;
    const char *distortion; /* from 9 to 14 a flag, then the strength */
    const char *custom_data;
    const char *cutoff; /* without the flag before it */
    const char *rim;
    const char *soft; /* all from the soft distance on */
    const char *facing, *color;
    const char *shape; /* all after the repeated type, in place of `facing` and `color` */
    const char *sound, *gpu_particles;
} efk_node;

typedef struct efk_effect {
    int version;       /* 0 for 1810 */
    bool in_container; /* as an .efkefc */
    /* Each list starts with its count. */
    const char *color_textures, *normal_textures, *distortion_textures, *sounds, *models;
    const char *materials, *curves, *procedural_meshes, *inputs, *equations;
    float magnification; /* 0 for 1 */
    const char *seed, *bounds, *detail_distances;
    const efk_node *nodes; /* depth first, without the root */
    int node_count;
} efk_effect;

/* Free `bytes` with free(). */
typedef struct efk_bytes {
    char *bytes;
    size_t size;
} efk_bytes;

efk_bytes efk_write(const efk_effect *effect);
/* Just a script's bytes: a model file, say. */
efk_bytes efk_write_script(int version, const char *script);

#endif
