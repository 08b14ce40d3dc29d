/* What discs and strips share: rows of three vertices, which join into two bands. */
#ifndef CT_EFFECT_RENDERERS_BANDS_H
#define CT_EFFECT_RENDERERS_BANDS_H

#include "base/float4.h"
#include "effect/placed.h"

enum { CT_ROW_VERTICES = 3 };

/* The end of a vertex, after its position and u. */
typedef struct ct_vertex_end {
    float v;
    ct_color color;
} ct_vertex_end;

static inline void ct_vertex_set(ct_vertex *vertex, ct_float4 start, ct_vertex_end end) {
    ct_float4_store(vertex, start);
    memcpy((char *)vertex + offsetof(ct_vertex, v), &end, sizeof end);
}

static inline size_t ct_rows_bytes(int rows) {
    return (size_t)rows * (CT_ROW_VERTICES * sizeof(ct_vertex) + sizeof(uint32_t[12]));
}

/* `index` is from ct_element_want_color, or CT_ABSENT for the element's own colour. */
static inline ct_color ct_placed_color(const ct_placed *placed, int index) {
    return index == CT_ABSENT ? placed->color : placed->wanted[index].color;
}

/* As ct_element_want_color, but a NULL value gives `otherwise`. */
static inline bool ct_element_want_color_or(ct_element *element, ct_compilation *compilation,
                                            const ct_color_value *value, int otherwise,
                                            int *index) {
    *index = otherwise;
    return !value || ct_element_want_color(element, compilation, value, index);
}

/* A long list is written faster than the processor fetches ahead by itself. */
static inline void ct_fetch_ahead(const void *next) {
#ifdef __GNUC__
    enum { AHEAD_BYTES = 1536 }; /* which may be past the end, where no pointer can be */
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)((uintptr_t)next + AHEAD_BYTES), 1);
#else
    (void)next;
#endif
}

/* A fan is one band whose first or second vertices are all at one point. */
typedef enum ct_joining {
    CT_TWO_BANDS,
    CT_ONE_BAND,
    CT_FAN_FROM_FIRST,
    CT_FAN_FROM_SECOND
} ct_joining;

static inline int ct_span_indices(ct_joining joining) {
    return joining == CT_TWO_BANDS ? 12 : joining == CT_ONE_BAND ? 6 : 3;
}

/* Joins `spans` + 1 rows, and returns where the next indices go. */
uint32_t *ct_join_rows(uint32_t *indices, uint32_t first, ct_joining joining, int spans);

#endif
