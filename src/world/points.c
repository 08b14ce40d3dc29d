#include "world/points.h"

#include "base/error.h"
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
    if (ct_runtime_define_points(hooks, NULL) != CT_OK) return false;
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

static void *find_block(ct_stage_points *points, ct_name name, size_t size, ct_result *result) {
    const block *blocks = points->blocks.items;
    for (int i = 0; i < points->blocks.count; i++) {
        if (blocks[i].name != name) continue;
        *result = blocks[i].size == size ? CT_OK : CT_ERROR_UNSUPPORTED;
        return *result == CT_OK ? blocks[i].bytes : NULL;
    }
    block made = {name, size, NULL};
    if (ct_array_reserve(&points->blocks, 1))
        made.bytes = ct_allocate(points->blocks.allocator, 1, size);
    if (made.bytes) ct_array_append(&points->blocks, &made, 1);
    *result = made.bytes ? CT_OK : CT_ERROR_MEMORY;
    return made.bytes;
}

void *ct_world_block(ct_world *world, const char *name, size_t size) {
    ct_result result;
    return world->stage.points ? find_block(world->stage.points, ct_name_of(name), size, &result)
                               : NULL;
}

static void read_block(ct_stage_points *points, ct_archive *archive) {
    ct_name name = ct_archive_number(archive, 0);
    size_t size = ct_archive_size(archive, 0);
    const void *saved = ct_archive_span(archive, size);
    if (!saved) return;
    ct_result result = CT_ERROR_UNSUPPORTED;
    void *bytes = points ? find_block(points, name, size, &result) : NULL;
    if (result == CT_ERROR_UNSUPPORTED) {
        archive->result =
            ct_fail(archive->error, result, "it holds an addon's state, %s",
                    points ? "which has another size here" : "but this world has no hooks");
    }
    ct_archive_need(archive, bytes != NULL);
    if (bytes && ct_restoring(archive)) memcpy(bytes, saved, size);
}

/* Blocks are never removed, so those that the snapshot lacks go back to zero. */
void ct_world_archive_points(ct_world *world, ct_archive *archive) {
    ct_stage_points *points = world->stage.points;
    int own = points ? points->blocks.count : 0;
    uint64_t saved = ct_archive_number(archive, (uint64_t)own);
    for (int i = 0; i < own; i++) {
        const block *state = ct_array_at(&points->blocks, i);
        if (ct_restoring(archive)) memset(state->bytes, 0, state->size);
        if (archive->pass != CT_ARCHIVE_SAVE) continue;
        ct_archive_number(archive, state->name);
        ct_archive_number(archive, state->size);
        ct_archive_bytes(archive, state->bytes, state->size);
    }
    if (archive->pass == CT_ARCHIVE_SAVE) return;
    for (uint64_t i = 0; i < saved && archive->result == CT_OK; i++) read_block(points, archive);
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
