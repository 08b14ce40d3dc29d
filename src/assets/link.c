/* Following the references of a file that is being loaded. */
#include "cantrip/effect.h"

#include "assets/load.h"
#include "base/definition.h"
#include "base/hash.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

/* Skills, effects and models can lead to each other in any mix; this bounds the stack. */
enum { MOST_NESTED_FILES = 40 };

static int line_of(const ct_load *load, const void *part) {
    const int respelled = part ? ct_map_get(&load->lines, (uintptr_t)part) : -1;
    if (respelled > 0) return respelled;
    return load->document && part ? ct_document_line(load->document, part) : 0;
}

void ct_load_warn(ct_load *load, const void *part, const char *format, ...) {
    if (!load->reporter.warn) return;
    ct_error problem;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&problem, CT_ERROR_INVALID, load->file.name, line_of(load, part), format,
                 arguments);
    va_end(arguments);
    load->reporter.warn(load->reporter.user, &problem);
}

static const char *keep_text(ct_load *load, const char *text) {
    if (!text || !*text) return "";
    const char *kept = ct_assets_keep_text(load->assets, text);
    if (kept) return kept;
    load->out_of_memory = true;
    return "";
}

static const ct_source *origin(const ct_load *load, const ct_link *link) {
    return link->from ? link->from : load->source;
}

/* The new reference, valid until the next is noted. `first` is the first one with its path. */
static ct_reference *note(ct_load *load, const ct_link *link, const ct_reference **first) {
    if (load->alone || load->out_of_memory || !link->path || !*link->path) return NULL;
    char path[CT_PATH_SIZE];
    bool is_file = link->kind != CT_ASSET_AUDIO_EVENT &&
                   ct_reference_path(path, origin(load, link), link->folder, link->path);
    ct_reference noted = {.kind = link->kind,
                          .path = keep_text(load, is_file ? path : link->path),
                          .part = keep_text(load, link->part),
                          .line = link->line ? link->line : line_of(load, link->path)};

    ct_mention mention = {origin(load, link), link->folder ? keep_text(load, link->folder) : NULL,
                          link->kind == CT_ASSET_AUDIO_EVENT ? NULL : keep_text(load, link->path)};
    uint64_t key = ct_hash_number(ct_name_of(noted.path), link->kind) | 1;
    int index = load->references.count;
    int earlier = ct_map_get(&load->seen, key);
    if (!ct_array_append(&load->references, &noted, 1) ||
        !ct_array_append(&load->mentions, &mention, 1) ||
        (earlier < 0 && !ct_map_set(&load->seen, key, index))) {
        load->out_of_memory = true;
        return NULL;
    }
    *first = ct_array_at(&load->references, earlier < 0 ? index : earlier);
    return ct_array_at(&load->references, index);
}

static void refuse(ct_load *load, ct_reference *reference, const ct_error *why) {
    if (why->code == CT_ERROR_MEMORY) {
        load->out_of_memory = true;
        return;
    }
    const char *kind =
        reference->kind == CT_ASSET_DATA ? "file" : ct_asset_kind_name(reference->kind);
    if (why->code == CT_ERROR_NOT_FOUND && !reference->asset) {
        ct_warn(&load->reporter, why->code, load->file.name, reference->line,
                "%s \"%s\" is missing", kind, reference->path);
        return;
    }
    reference->fault = keep_text(load, why->message);
    ct_warn(&load->reporter, why->code, load->file.name, reference->line, "%s left out: %s", kind,
            why->message);
}

static bool leads_to_loading(ct_source *source, uint64_t search) {
    if (source->loading) return true;
    if (!source->definition || source->searched == search) return false;
    source->searched = search;
    for (int i = 0; i < source->asset.reference_count; i++) {
        const ct_reference *next = &source->asset.references[i];
        if (next->asset && !next->fault && leads_to_loading((ct_source *)next->asset, search))
            return true;
    }
    return false;
}

static ct_result admit(const ct_load *load, ct_source *source, ct_asset_kind kind,
                       ct_error *error) {
    const char *name = source->asset.name;
    ct_assets *assets = load->assets;
    if (assets->reloading ? leads_to_loading(source, ++assets->searches) : source->loading) {
        return ct_fail_at(error, CT_ERROR_INVALID, name, 0, "would be inside itself");
    }
    int height = source->definition ? source->height : 1;
    if (kind == CT_ASSET_EFFECT && load->effect_depth + height > CT_MAX_EFFECT_NESTING) {
        return ct_fail_at(error, CT_ERROR_LIMIT, name, 0, "effects would nest more than %d deep",
                          CT_MAX_EFFECT_NESTING);
    }
    if (!source->definition && load->depth >= MOST_NESTED_FILES) {
        return ct_fail_at(error, CT_ERROR_LIMIT, name, 0, "files would nest more than %d deep",
                          MOST_NESTED_FILES);
    }
    return CT_OK;
}

static const ct_source *follow(ct_load *load, const ct_link *link, bool loads) {
    const ct_reference *first = NULL;
    ct_reference *reference = note(load, link, &first);
    if (!reference) return NULL;
    if (first != reference) {
        reference->asset = first->asset;
        reference->fault = first->fault;
        return first->fault ? NULL : (const ct_source *)first->asset;
    }
    ct_error error = {0};
    ct_source *source =
        ct_assets_find(load->assets, origin(load, link), link->folder, link->path, &error);
    reference->asset = source ? &source->asset : NULL;
    if (source && !loads) return source;
    if (source && admit(load, source, link->kind, &error) == CT_OK &&
        ct_assets_load(load->assets, source, link->kind, load, &error) == CT_OK) {
        return source;
    }
    refuse(load, reference, &error);
    return NULL;
}

const void *ct_load_definition(ct_load *load, const ct_link *link) {
    const ct_source *source = follow(load, link, true);
    if (!source) return NULL;
    if (source->height > load->height) load->height = source->height;
    const ct_definition *linked = source->definition, *read = linked;
    for (int i = 0; linked && i < CT_MISREADINGS; i++) {
        if (!linked->misreadings[i]) continue;
        load->differs |= 1u << i;
        if (load->follows >> i) read = linked->misreadings[i];
    }
    return read;
}

const ct_source *ct_load_part(ct_load *load, const ct_link *link) {
    return follow(load, link, false);
}

void ct_load_mention(ct_load *load, const ct_link *link) {
    const ct_reference *first = NULL;
    note(load, link, &first);
}

const ct_source *ct_load_probe(ct_load *load, const ct_source *from, const char *folder,
                               const char *path) {
    if (load->out_of_memory || !*path) return NULL;
    ct_error problem = {0};
    const ct_source *found = ct_assets_find(load->assets, from, folder, path, &problem);
    load->out_of_memory = problem.code == CT_ERROR_MEMORY;
    return found;
}
