/* A material as the draw list holds it, with all that sorting and batching need of it. */
#ifndef CT_RENDER_SURFACE_H
#define CT_RENDER_SURFACE_H

#include "cantrip/element.h"

#include "base/arena.h"

typedef struct ct_surface {
    ct_material material; /* as the plain list has it */
    ct_material full;
    bool is_full_only; /* the plain list cannot show it */
    uint64_t order;    /* within a pass; see order.h */
} ct_surface;

/* What a renderer says of its geometry. */
typedef struct ct_surface_use {
    ct_texture_use texture_use;
    ct_geometry geometry; /* what it mostly draws, so that like is batched with like */
    bool can_distort;
    bool whole_texture; /* it shows no flipbook */
} ct_surface_use;

/* `usual` is every particle's shading, unless that `varies`. False if memory runs out. */
bool ct_surface_prepare(ct_surface *surface, const ct_material_def *def, ct_surface_use use,
                        const ct_shading *usual, bool varies, ct_arena *arena);
/* The same material in another pass, where it has no depth to test. */
ct_material ct_material_in_pass(const ct_material *material, ct_pass pass);

#endif
