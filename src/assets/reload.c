/* Noticing saved files, and loading again all that depends on them. */
#include "assets/content_hashes.h"
#include "assets/load.h"
#include "assets/stores.h"
#include "base/definition.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum { DEEPEST = 64 };

typedef struct poll {
    ct_assets *assets;
    bool rearranged;       /* a folder or an archive has gained or lost names */
    const ct_source *only; /* the one file to look at; NULL for all */
} poll;

/* Memory has run out, so the next poll takes the file for saved. */
static void put_off(ct_source *source) {
    source->stamp = source->digest = CT_STAMP_OUTDATED;
}

static void report(ct_assets *assets, ct_source *source, const ct_error *error) {
    ct_change change = {source->asset.kind, source->asset.name, source->asset.path,
                        error ? ct_arena_copy(&assets->change_errors, error, 1, sizeof *error)
                              : NULL};
    bool told = (!error || change.error) && ct_array_append(&assets->changes, &change, 1);
    if (!told || (error && error->code == CT_ERROR_MEMORY)) put_off(source);
}

/* A save that leaves the same bytes is no change. */
static bool was_saved(ct_assets *assets, ct_source *source) {
    if (!source->stamp) return false;
    uint64_t stamp = ct_source_stamp(source);
    if (stamp == source->stamp) return false;
    ct_file file = {0};
    uint64_t before = source->digest;
    source->stamp = stamp;
    source->digest = ct_assets_read_source(assets, source, &file, NULL) == CT_OK
                         ? ct_hash_bytes(0, file.bytes, file.size)
                         : 0;
    ct_assets_close_file(assets, &file);
    return source->digest != before;
}

static void load_again(ct_assets *assets, ct_source *source) {
    const void *old = source->definition;
    ct_asset_kind kind = source->asset.kind;
    ct_error error = {0};
    if (!ct_array_reserve(&assets->retired, 1)) {
        ct_fail_at(&error, CT_ERROR_MEMORY, source->asset.name, 0, "out of memory");
        report(assets, source, &error);
        return;
    }
    source->definition = NULL;
    source->renewed =
        ct_assets_load(assets, source, old ? kind : CT_ASSET_DATA, NULL, &error) == CT_OK;
    if (source->renewed && old) {
        if (kind == CT_ASSET_EFFECT || kind == CT_ASSET_SKILL) {
            ct_definition_supersede(old, source->definition);
        }
        ct_array_append(&assets->retired, &old, 1);
    } else if (old) {
        source->definition = old;
        source->asset.kind = kind;
    }
    report(assets, source, source->renewed ? NULL : &error);
}

static void refresh(const poll *p, ct_source *source, int depth);

/* Editors remove a file for a moment as they save it, so one that has gone keeps its place. */
static ct_source *newcomer(const poll *p, const ct_mention *mention,
                           const ct_reference *reference) {
    if (!p->rearranged || !mention->path) return NULL;
    ct_error error = {0};
    ct_source *found =
        ct_assets_find(p->assets, mention->from, mention->folder, mention->path, &error);
    if (error.code == CT_ERROR_MEMORY) p->assets->search_again = true;
    return found && &found->asset != reference->asset ? found : NULL;
}

/* Whether the file that makes the reference has to be loaded again. */
static bool refresh_reference(const poll *p, ct_source *user, int index, int depth) {
    ct_reference *reference = (ct_reference *)&user->asset.references[index];
    ct_source *target = (ct_source *)reference->asset;
    ct_source *other = newcomer(p, &user->mentions[index], reference);
    if (reference->kind == CT_ASSET_TEXTURE || reference->kind == CT_ASSET_SOUND) {
        if (!other) return false;
        if (!other->definition) other->asset.kind = reference->kind;
        reference->asset = &other->asset;
        reference->fault = NULL;
        refresh(p, other, depth + 1);
        if (!other->renewed) report(p->assets, other, NULL);
        other->renewed = true;
        return false;
    }
    if (other || target) refresh(p, other ? other : target, depth + 1);
    /* A skill holds copies of those that it casts. In a circle, one of them is yet to be renewed.
     */
    const bool is_copied = user->asset.kind == CT_ASSET_SKILL && reference->kind == CT_ASSET_SKILL;
    return other || (target && (target->renewed || (is_copied && target->saved)));
}

static void refresh(const poll *p, ct_source *source, int depth) {
    if (source->polled == p->assets->polls || depth > DEEPEST) return;
    source->polled = p->assets->polls;
    source->renewed = false;
    source->saved = (!p->only || p->only == source) && was_saved(p->assets, source);
    bool stale = source->saved;
    for (int i = 0; source->wanted && i < source->asset.reference_count; i++) {
        stale = refresh_reference(p, source, i, depth) || stale;
    }
    if (!stale) return;
    p->assets->skill_ids_read = false;
    if (ct_is_hash_table(source->asset.name)) ct_hash_tables_forget(p->assets);
    if (source->wanted) {
        load_again(p->assets, source);
        return;
    }
    if (source->asset.kind == CT_ASSET_DATA)
        ct_asset_kind_of_name(source->asset.name, &source->asset.kind);
    source->renewed = true;
    report(p->assets, source, NULL);
}

static void refresh_all(const poll *p) {
    ct_assets *assets = p->assets;
    assets->changes.count = 0;
    ct_arena_free(&assets->change_errors);
    assets->polls++;
    assets->reloading = true;
    for (int i = 0; i < assets->sources.count; i++) refresh(p, ct_source_at(assets, i), 0);
    assets->reloading = false;
}

ct_changes ct_assets_reload(ct_assets *assets) {
    ct_assets_enter(assets);
    ct_assets_find_mentions(assets);
    poll p = {assets, ct_folders_refresh(&assets->folders), NULL};
    p.rearranged |= ct_stores_refresh(assets) || assets->search_again;
    assets->search_again = false;
    if (p.rearranged) assets->skill_ids_read = false;
    if (p.rearranged) ct_hash_tables_forget(assets);
    refresh_all(&p);
    ct_assets_leave(assets);
    return (ct_changes){assets->changes.items, assets->changes.count};
}

static void substitute(ct_assets *assets, ct_source *source, const void *bytes, size_t size,
                       ct_error *error) {
    const ct_assets_def *def = &assets->def;
    void *copy = NULL;
    if (bytes &&
        ct_disk_make_room(size, def->max_file_size, &def->allocator, &copy, error) != CT_OK)
        return;
    ct_release(&def->allocator, source->substitute);
    source->substitute = bytes ? memcpy(copy, bytes, size) : NULL;
    source->substitute_size = size;
    refresh_all(&(poll){assets, false, source});
    const ct_change *changes = assets->changes.items;
    if (source->stamp == CT_STAMP_OUTDATED) ct_fail_memory(error);
    for (int i = 0; i < assets->changes.count && error->code == CT_OK; i++) {
        if (changes[i].error) *error = *changes[i].error;
    }
}

ct_result ct_assets_substitute(ct_assets *assets, const char *name, const void *bytes, size_t size,
                               ct_error *error) {
    ct_error failure = {0};
    ct_assets_enter(assets);
    ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, &failure);
    if (source) substitute(assets, source, bytes, size, &failure);
    ct_assets_leave(assets);
    if (error && failure.code != CT_OK) *error = failure;
    return failure.code;
}
