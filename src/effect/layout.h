/* How particles lie in memory: in blocks of eight, attribute by attribute, with only the attributes
 * that their element needs. Every component takes four bytes. */
#ifndef CT_EFFECT_LAYOUT_H
#define CT_EFFECT_LAYOUT_H

#include "cantrip/math.h"

enum { CT_BLOCK = 8, CT_COMPONENT_STRIDE = CT_BLOCK * sizeof(float), CT_ABSENT = -1 };

/* The age of a place in a block that holds no particle. No step brings it to 0, so kernels can run
 * over whole blocks and leave such places as they are. */
#define CT_VACANT (-1e30f)
#define CT_LEAST_AGE (-1e29f)

typedef enum ct_attribute {
    CT_AGE,   /* seconds; below 0 for one that is born during the coming step */
    CT_GROUP, /* an index, held as a float */
    CT_POSITION,
    CT_VELOCITY, /* this and the rest: only where they are needed */
    CT_NODE,     /* an index, held as a float */
    CT_LIFE,     /* seconds */
    CT_ROLL,
    CT_ROLL_SPEED,
    CT_SIZE,
    CT_SIZE_NOISE, /* added to the size */
    CT_COLOR,
    CT_ROTATION,
    CT_HEADING,      /* the direction that it was born with */
    CT_LAST_MOVE,    /* that was long enough to have a direction */
    CT_CENTER,       /* how far the centres of its orbits have been carried */
    CT_BIRTH_ORIGIN, /* where the emitter was */
    CT_FRAME,        /* of its flipbook, and that frame's clock in ms */
    CT_SEED,         /* bits, for the random values of modules */
    CT_SHOWN,        /* 0 while it sleeps */

    /* Of particles with a transform. The first four are what programs read. */
    CT_GROUP_SEED,
    CT_SERIAL,
    CT_BORN_AT,
    CT_ENDED_AT,
    CT_RUN,           /* an index, held as a float; at the top it is the group */
    CT_PARENT_ORIGIN, /* this and the next two: as they were at its birth */
    CT_PARENT_AXES,
    CT_PARENT_COLOR,
    CT_PLACE, /* this and the next: of its birthplace. Without motion, it is CT_POSITION */
    CT_BASIS,
    CT_STATE, /* of its forces and steering, and the numbers that it has stored */
    CT_ATTRIBUTE_COUNT
} ct_attribute;

/* In bytes. */
typedef struct ct_layout {
    int at[CT_ATTRIBUTE_COUNT]; /* or CT_ABSENT */
    int block_size;
} ct_layout;

/* One particle, for code that takes them one at a time. */
typedef struct ct_slot {
    unsigned char *at; /* its age */
    const ct_layout *layout;
} ct_slot;

static inline bool ct_layout_has(const ct_layout *layout, ct_attribute attribute) {
    return layout->at[attribute] != CT_ABSENT;
}

/* Its components are CT_BLOCK floats apart. */
static inline float *ct_slot_floats(ct_slot slot, ct_attribute attribute) {
    return (float *)(slot.at + slot.layout->at[attribute]);
}

static inline bool ct_slot_is_taken(ct_slot slot) {
    return *(const float *)slot.at > CT_LEAST_AGE;
}

static inline int ct_slot_index(ct_slot slot, ct_attribute attribute) {
    return (int)*ct_slot_floats(slot, attribute);
}

static inline float ct_slot_number(ct_slot slot, ct_attribute attribute, float fallback) {
    return ct_layout_has(slot.layout, attribute) ? *ct_slot_floats(slot, attribute) : fallback;
}

static inline ct_vec3 ct_slot_vec3(ct_slot slot, ct_attribute attribute) {
    const float *at = ct_slot_floats(slot, attribute);
    return ct_vec3_of(at[0], at[CT_BLOCK], at[2 * CT_BLOCK]);
}

static inline void ct_slot_set_vec3(ct_slot slot, ct_attribute attribute, ct_vec3 v) {
    float *at = ct_slot_floats(slot, attribute);
    at[0] = v.x, at[CT_BLOCK] = v.y, at[2 * CT_BLOCK] = v.z;
}

static inline ct_quat ct_slot_rotation(ct_slot slot) {
    const float *at = ct_slot_floats(slot, CT_ROTATION);
    return (ct_quat){at[0], at[CT_BLOCK], at[2 * CT_BLOCK], at[3 * CT_BLOCK]};
}

static inline void ct_slot_set_rotation(ct_slot slot, ct_quat q) {
    float *at = ct_slot_floats(slot, CT_ROTATION);
    at[0] = q.x, at[CT_BLOCK] = q.y, at[2 * CT_BLOCK] = q.z, at[3 * CT_BLOCK] = q.w;
}

static inline ct_color *ct_slot_color(ct_slot slot) {
    return (ct_color *)(slot.at + slot.layout->at[CT_COLOR]);
}

#endif
