/* A created effect: its definition, and all that can be worked out from it before it plays. */
#ifndef CT_EFFECT_EFFECT_H
#define CT_EFFECT_EFFECT_H

#include "base/definition.h"
#include "effect/element.h"
#include "effect/noise.h"

enum {
    CT_MOST_PARTS =
        1 << 16, /* elements in one instance, nested ones and dummies' copies included */
    CT_MOST_INSTANCE_BYTES = 128 << 20,
    CT_STATE_ALIGNMENT = 8
};

struct ct_effect {
    ct_definition definition;
    ct_effect_def def;
    ct_element *elements;
    size_t run_size, head_size;         /* the head is the ct_run and the timelines */
    size_t ground_offset, shake_offset; /* of their state in the run; 0 if there is none */
    const ct_noise *shake_noise;
    double duration_ms;
    int nesting; /* levels of effects inside it */
    int parts, particle_room;
    bool gives_out, reads_bones;
    struct ct_warning *warnings;
};

/* What an element shows of itself to a renderer. False if memory runs out. */
bool ct_material_prepare(ct_element *element, ct_arena *arena);
uint64_t ct_material_key(const ct_material *material);

#endif
