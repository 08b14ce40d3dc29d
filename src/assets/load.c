#include "assets/load.h"

#include "assets/content_hashes.h"
#include "assets/points.h"
#include "assets/skill_table.h"
#include "base/definition.h"
#include "base/hash.h"
#include "base/memory.h"

static const ct_loader *const loaders[] = {
    &ct_bank_loader,  &ct_effect_loader, &ct_gfx_loader,         &ct_skill_loader,
    &ct_model_loader, &ct_scene_loader,  &ct_skill_table_loader, &ct_hash_table_loader,
};

static const ct_loader *loader_of_file(const ct_file *file) {
    for (int i = 0; i < CT_COUNT_OF(loaders); i++) {
        if (loaders[i]->reads && loaders[i]->reads(file)) return loaders[i];
    }
    return NULL;
}

static const ct_loader *loader_of_document(const ct_document *document) {
    for (int i = 0; i < CT_COUNT_OF(loaders); i++) {
        if (loaders[i]->accepts && loaders[i]->accepts(document)) return loaders[i];
    }
    return NULL;
}

static const char *article(ct_asset_kind kind) {
    return kind == CT_ASSET_EFFECT ? "an " : kind == CT_ASSET_DATA ? "other " : "a ";
}

static ct_result expect_kind(const ct_source *source, ct_asset_kind kind, ct_error *error) {
    ct_asset_kind held = source->asset.kind;
    if (kind == CT_ASSET_DATA || kind == held) return CT_OK;
    return ct_fail_at(error, CT_ERROR_INVALID, source->asset.name, 0, "holds %s%s, not %s%s",
                      article(held), ct_asset_kind_name(held), article(kind),
                      ct_asset_kind_name(kind));
}

/* Gives the source the references that its load noted, in memory that lasts. */
static bool keep_references(ct_load *load) {
    ct_assets *assets = load->assets;
    ct_source *source = load->source;
    int count = load->references.count;
    if (count > source->reference_room) {
        const ct_reference *references =
            ct_arena_allocate(&assets->arena, (size_t)count, sizeof *references);
        ct_mention *mentions = ct_arena_allocate(&assets->arena, (size_t)count, sizeof *mentions);
        if (!references || !mentions) return false;
        source->asset.references = references;
        source->mentions = mentions;
        source->reference_room = count;
    }
    source->asset.reference_count = count;
    for (int i = 0; i < count; i++) {
        ((ct_reference *)source->asset.references)[i] =
            *(const ct_reference *)ct_array_at(&load->references, i);
        source->mentions[i] = *(const ct_mention *)ct_array_at(&load->mentions, i);
    }
    if (!source->queued) source->queued = ct_array_append(&assets->mentioners, &source, 1);
    return source->queued;
}

static ct_result run_loader(ct_load *load, const ct_loader *loader);

/* Loads the file again under each misreading that would differ, for the sake of its hash. One
 * that fails could not be played then either. False if memory runs out. */
static bool add_misreadings(const ct_load *load, const ct_loader *loader) {
    ct_definition *definition = (ct_definition *)load->definition;
    for (int i = 0; definition && i < CT_MISREADINGS; i++) {
        if (!(load->differs & 1u << i)) continue;
        ct_error failure = {0};
        ct_load again = {.assets = load->assets,
                         .source = load->source,
                         .file = load->file,
                         .error = &failure,
                         .keeps = true,
                         .depth = load->depth,
                         .effect_depth = load->effect_depth > 0 ? load->effect_depth - 1 : 0,
                         .follows = 1u << i};
        ct_document *document = load->document ? ct_load_parse(&again, &again.file) : NULL;
        again.document = document;
        bool loaded = (document || !load->document) && run_loader(&again, loader) == CT_OK;
        ct_document_destroy(document);
        if (failure.code == CT_ERROR_MEMORY && again.spent <= load->assets->def.max_load_size)
            return false;
        if (loaded && ct_definition_gameplay_hash(again.definition) != definition->hash) {
            if (!ct_definition_add_misreading(definition, i, again.definition)) return false;
        } else if (loaded) {
            ct_definition_release(again.definition);
        }
    }
    return true;
}

static ct_result run_loader(ct_load *load, const ct_loader *loader) {
    const ct_allocator *allocator = &load->assets->def.allocator;
    ct_source *source = load->source;
    load->scratch = ct_arena_of(allocator);
    load->references = CT_ARRAY_OF(ct_reference, allocator);
    load->mentions = CT_ARRAY_OF(ct_mention, allocator);
    load->seen.allocator = load->lines.allocator = allocator;
    load->effect_depth = loader->kind == CT_ASSET_EFFECT ? load->effect_depth + 1 : 0;

    source->loading = true;
    ct_result result = loader->load(load);
    source->loading = false;
    bool cached = !load->alone && !load->follows;
    if (result == CT_OK && cached && !ct_load_add_former_names(load))
        result = ct_fail_memory(load->error);
    if (!ct_load_spend(load, ct_definition_size(load->definition)) ||
        (result == CT_OK && cached && !(add_misreadings(load, loader) && keep_references(load)))) {
        result = ct_fail_memory(load->error);
    }
    if (result == CT_OK && cached) {
        source->definition = load->definition;
        source->height = loader->kind == CT_ASSET_EFFECT ? load->height + 1 : 0;
    } else if (result != CT_OK || !load->keeps) {
        ct_definition_release(load->definition);
    }
    ct_map_free(&load->lines);
    ct_map_free(&load->seen);
    ct_array_free(&load->mentions);
    ct_array_free(&load->references);
    ct_arena_free(&load->scratch);
    return result;
}

static ct_result parse_and_load(ct_load *load, ct_asset_kind kind) {
    ct_document *document = NULL;
    const ct_loader *loader = loader_of_file(&load->file);
    if (!loader) {
        document = ct_load_parse(load, &load->file);
        if (!document) return load->error->code;
        loader = loader_of_document(document);
    }
    load->document = document;
    load->source->asset.kind = loader ? loader->kind : CT_ASSET_DATA;
    bool wanted = expect_kind(load->source, kind, NULL) == CT_OK;
    ct_result result = loader && wanted ? run_loader(load, loader) : CT_OK;
    if (result == CT_OK && !wanted) load->source->content = 0;
    ct_document_destroy(document);
    return result;
}

static ct_result conclude(const ct_load *load, ct_result failure) {
    size_t limit = load->assets->def.max_load_size;
    if (failure == CT_ERROR_MEMORY) load->source->content = 0; /* some warnings went unsaid */
    if (load->spent > limit) {
        failure =
            ct_fail(load->error, CT_ERROR_LIMIT,
                    "loading it and the files that it names takes more than %zu bytes", limit);
    }
    ct_error_locate(load->error, load->source->asset.name, 0);
    return failure;
}

/* Succeeds without loading if the file turns out to be of another kind. */
static ct_result read_and_load(ct_load *load, ct_asset_kind kind) {
    ct_assets *assets = load->assets;
    ct_source *source = load->source;
    ct_result result = ct_load_read(load, source, &load->file, load->error);
    if (result != CT_OK) return conclude(load, result);

    uint64_t content = ct_hash_bytes(0, load->file.bytes, load->file.size);
    if (load->alone ? !load->keeps : content != source->content)
        load->reporter = assets->def.reporter;
    if (!load->alone) source->content = content;
    result = parse_and_load(load, kind);
    ct_assets_close_file(assets, &load->file);
    return result == CT_OK ? CT_OK : conclude(load, result);
}

ct_result ct_assets_load(ct_assets *assets, ct_source *source, ct_asset_kind kind, ct_load *parent,
                         ct_error *error) {
    source->used = ++assets->uses;
    source->wanted = true;
    if (source->definition) return expect_kind(source, kind, error);
    ct_error failure = {0};
    if (parent && source->fault) {
        failure = *source->fault;
    } else {
        ct_load load = {.assets = assets, .source = source, .error = &failure};
        load.depth = parent ? parent->depth + 1 : 0;
        load.effect_depth = parent ? parent->effect_depth : 0;
        /* A table names every skill of a game, so each of those counts alone. */
        if (parent && parent->source->asset.kind != CT_ASSET_DATA) {
            load.outermost = parent->outermost ? parent->outermost : parent;
        }
        source->fault = NULL;
        if (read_and_load(&load, kind) == CT_OK) return expect_kind(source, kind, error);
        if (parent && failure.code != CT_ERROR_MEMORY) {
            if (!source->fault_room)
                source->fault_room = ct_arena_allocate(&assets->arena, 1, sizeof failure);
            if (!source->fault_room) return ct_fail_memory(error);
            *source->fault_room = failure;
            source->fault = source->fault_room;
        }
    }
    if (error) *error = failure;
    return failure.code;
}

const void *ct_assets_load_alone(ct_assets *assets, ct_source *source, ct_asset_kind kind,
                                 ct_error *error) {
    ct_error failure = {0};
    ct_load load = {
        .assets = assets, .source = source, .error = &failure, .alone = true, .keeps = true};
    if (read_and_load(&load, kind) == CT_OK && expect_kind(source, kind, &failure) == CT_OK)
        return load.definition;
    if (error) *error = failure;
    return NULL;
}

ct_result ct_assets_check(ct_assets *assets, const char *name, ct_error *error) {
    ct_error failure = {0};
    ct_assets_enter(assets);
    ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, &failure);
    ct_load load = {.assets = assets, .source = source, .error = &failure, .alone = true};
    bool good = source && read_and_load(&load, CT_ASSET_DATA) == CT_OK;
    ct_assets_leave(assets);
    if (!good && error) *error = failure;
    return good ? CT_OK : failure.code;
}

static const void *definition_of(ct_assets *assets, ct_source *source, ct_asset_kind kind,
                                 ct_error *error) {
    return source && ct_assets_load(assets, source, kind, NULL, error) == CT_OK ? source->definition
                                                                                : NULL;
}

static const void *named(ct_assets *assets, const char *name, ct_asset_kind kind, ct_error *error) {
    ct_assets_enter(assets);
    ct_source *source = ct_assets_find_name(assets, name, ct_wanted_for(kind), error);
    const void *definition = definition_of(assets, source, kind, error);
    ct_assets_leave(assets);
    return definition;
}

const ct_effect *ct_assets_effect(ct_assets *assets, const char *name, ct_error *error) {
    return named(assets, name, CT_ASSET_EFFECT, error);
}

const ct_skill *ct_assets_skill(ct_assets *assets, const char *name, ct_error *error) {
    return named(assets, name, CT_ASSET_SKILL, error);
}

const ct_rig *ct_assets_rig(ct_assets *assets, const char *name, ct_error *error) {
    return named(assets, name, CT_ASSET_MODEL, error);
}

const struct ct_scene *ct_assets_scene(ct_assets *assets, const char *name, ct_error *error) {
    return named(assets, name, CT_ASSET_SCENE, error);
}

const ct_skill *ct_assets_skill_by_id(ct_assets *assets, int id, int section, ct_error *error) {
    char name[CT_SKILL_ID_SIZE], other[CT_PATH_SIZE];
    ct_assets_enter(assets);
    const ct_skill *skill =
        ct_hook_skill_lookup(assets, ct_skill_id_name(id, section, name), other)
            ? ct_assets_skill(assets, name, error)
            : definition_of(assets, ct_skill_id_find(assets, id, section, error), CT_ASSET_SKILL,
                            error);
    ct_assets_leave(assets);
    return skill;
}
