/* A world's side of hook points. Each function does nothing in a world without hooks. */
#ifndef CT_WORLD_POINTS_H
#define CT_WORLD_POINTS_H

#include "cantrip/points.h"

#include "base/archive.h"

extern const ct_runtime ct_runtime_table;
extern const ct_library_api ct_library_api_table;
/* As the public functions, but a recording holds what they make. */
const ct_skill *ct_addon_skill_create(const ct_skill_def *def, const ct_allocator *allocator,
                                      ct_error *error);
const ct_effect *ct_addon_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                        ct_error *error);

/* False if memory runs out. */
bool ct_world_open_points(ct_world *world);
void ct_world_close_points(ct_world *world);
/* After a step or a restore: works out whether what follows is a replay. */
void ct_world_settle_points(ct_world *world);

/* The blocks in which addons keep their state. */
void *ct_world_block(ct_world *world, const char *name, size_t size);
void ct_world_archive_points(ct_world *world, ct_archive *archive);
uint64_t ct_world_hash_points(const ct_world *world, uint64_t hash);

/* The index'th point of the catalogue, in the order of ct_stage_point. */
const ct_point_def *ct_world_point_def(int index);

#endif
