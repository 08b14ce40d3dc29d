/* Turns a material's definition into what a shader needs. */
#ifndef CT_RENDER_FEATURES_H
#define CT_RENDER_FEATURES_H

#include "cantrip/material.h"

#include "base/arena.h"

/* From the game's root; NULL if memory runs out. */
const char *ct_texture_path(const char *folder, const char *stored, ct_arena *arena);

/* The definition of each slot's texture. One that is not in use has a NULL `texture`. */
void ct_material_maps(const ct_material_def *def, ct_map_def maps[CT_MAP_SLOTS]);

/* False if memory runs out. */
bool ct_features_prepare(ct_material_features *features, const ct_material_def *def,
                         const ct_shading *usual, bool varies, ct_arena *arena);
/* Whether a ct_material says it all. */
bool ct_features_are_plain(const ct_material_features *features, const ct_material_def *def);
uint64_t ct_features_hash(uint64_t hash, const ct_material_features *features);
/* What a material with none amounts to. */
ct_material_features ct_features_of_plain(const ct_material *material);

/* Without the factors that stand for a pair, or that are not known. */
ct_blend ct_blend_spelled_out(ct_blend blend);

#endif
