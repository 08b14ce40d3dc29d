#include "world/points.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/name.h"
#include "hooks/stage_points.h"
#include "world/world.h"

#include <string.h>

typedef struct block {
    ct_name name;
    size_t size;
    unsigned char *bytes;
} block;

bool ct_world_open_points(ct_world *world) {
    ct_stage *stage = &world->stage;
    ct_hooks *hooks = stage->def.hooks;
    if (!hooks) return true;
    if (ct_points_define(hooks, NULL) != CT_OK) return false;
    stage->points = ct_allocate(&stage->def.allocator, 1, sizeof *stage->points);
    if (!stage->points) return false;
    stage->points->world = world;
    stage->points->replaying = stage->def.dry_run;
    stage->points->furthest = stage->def.dry_run ? INT64_MAX : 0;
    stage->points->blocks = CT_ARRAY_OF(block, &stage->def.allocator);
    for (int i = 0; i < CT_STAGE_POINT_COUNT; i++) {
        stage->points->points[i] = ct_point_find(hooks, ct_world_point_def(i)->type.name);
    }
    return true;
}

void ct_world_close_points(ct_world *world) {
    ct_stage_points *points = world->stage.points;
    if (!points) return;
    const block *blocks = points->blocks.items;
    for (int i = 0; i < points->blocks.count; i++) {
        ct_release(points->blocks.allocator, blocks[i].bytes);
    }
    ct_array_free(&points->blocks);
    ct_release(&world->stage.def.allocator, points);
    world->stage.points = NULL;
}

void ct_world_settle_points(ct_world *world) {
    ct_stage_points *points = world->stage.points;
    if (!points) return;
    points->replaying = world->stage.now < points->furthest;
    if (!points->replaying) points->furthest = world->stage.now;
}

void *ct_world_block(ct_world *world, const char *name, size_t size) {
    ct_stage_points *points = world->stage.points;
    if (!points) return NULL;
    block made = {ct_name_of(name), size, NULL};
    const block *blocks = points->blocks.items;
    for (int i = 0; i < points->blocks.count; i++) {
        if (blocks[i].name == made.name) return blocks[i].size == size ? blocks[i].bytes : NULL;
    }
    if (!ct_array_reserve(&points->blocks, 1)) return NULL;
    made.bytes = ct_allocate(points->blocks.allocator, 1, size);
    if (made.bytes) ct_array_append(&points->blocks, &made, 1);
    return made.bytes;
}

/* Blocks are never removed, so those made since the snapshot go back to zero. */
void ct_world_archive_points(ct_world *world, ct_archive *archive) {
    ct_stage_points *points = world->stage.points;
    if (!points) return;
    int saved = points->blocks.count;
    CT_ARCHIVE(archive, saved);
    const block *blocks = points->blocks.items;
    for (int i = 0; i < points->blocks.count; i++) {
        if (i < saved) {
            ct_archive_bytes(archive, blocks[i].bytes, blocks[i].size);
        } else {
            memset(blocks[i].bytes, 0, blocks[i].size);
        }
    }
    ct_world_settle_points(world);
}

static bool is_blank(const block *state) {
    for (size_t i = 0; i < state->size; i++) {
        if (state->bytes[i]) return false;
    }
    return true;
}

/* When a block was made, and so its place in the list, is no part of the state. */
uint64_t ct_world_hash_points(const ct_world *world, uint64_t hash) {
    const ct_stage_points *points = world->stage.points;
    for (int i = 0; points && i < points->blocks.count; i++) {
        const block *state = ct_array_at(&points->blocks, i);
        if (!is_blank(state)) hash += ct_hash_bytes(state->name, state->bytes, state->size);
    }
    return hash;
}
