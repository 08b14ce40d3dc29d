/* How much the cache holds, and letting go of it. */
#include "assets/assets.h"
#include "base/definition.h"

static void drop(ct_source *source) {
    ct_definition_release(source->definition);
    source->definition = NULL;
    source->fault = NULL;
    source->wanted = false;
}

static void drop_retired(ct_assets *assets) {
    const void **retired = assets->retired.items;
    while (assets->retired.count > 0) ct_definition_release(retired[--assets->retired.count]);
}

size_t ct_assets_cached_bytes(ct_assets *assets) {
    size_t total = 0;
    ct_assets_enter(assets);
    for (int i = 0; i < assets->sources.count; i++)
        total += ct_definition_size(ct_source_at(assets, i)->definition);
    ct_assets_leave(assets);
    return total;
}

void ct_assets_unload(ct_assets *assets) {
    ct_assets_enter(assets);
    drop_retired(assets);
    for (int i = 0; i < assets->sources.count; i++) drop(ct_source_at(assets, i));
    ct_assets_leave(assets);
}

/* Of those that only the cache holds, the one asked for longest ago. */
static ct_source *least_missed(const ct_assets *assets) {
    ct_source *chosen = NULL;
    for (int i = 0; i < assets->sources.count; i++) {
        ct_source *source = ct_source_at(assets, i);
        if (!source->definition || ct_definition_is_shared(source->definition)) continue;
        if (!chosen || source->used < chosen->used) chosen = source;
    }
    return chosen;
}

void ct_assets_keep_to_budget(ct_assets *assets) {
    size_t budget = assets->def.memory_budget;
    if (!budget) return;
    drop_retired(assets);
    size_t total = ct_assets_cached_bytes(assets);
    for (ct_source *source; total > budget && (source = least_missed(assets));) {
        total -= ct_definition_size(source->definition);
        drop(source);
    }
}
