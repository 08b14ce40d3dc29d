#include "cli/survey.h"

#include "cantrip/image.h"
#include "cantrip/openal.h"

#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

enum { FILES_BETWEEN_UNLOADS = 64 };

void *survey_resize(void *items, size_t count, size_t size) {
    items = realloc(items, count * size + 1);
    if (!items) exit(cli_fail_with("out of memory"));
    return items;
}

void survey_add(survey_names *names, const char *name) {
    if (names->count == names->capacity) {
        names->capacity = names->capacity * 2 + 64;
        names->items = survey_resize(names->items, (size_t)names->capacity, sizeof(char *));
    }
    size_t size = strlen(name) + 1;
    names->items[names->count++] = memcpy(survey_resize(NULL, size, 1), name, size);
}

static void add_if_supported(void *user, const char *name) {
    ct_asset_kind kind = CT_ASSET_DATA;
    if (ct_asset_kind_of_name(name, &kind)) survey_add(user, name);
}

ct_result survey_add_folder(survey_names *names, ct_assets *assets, const char *folder,
                            ct_error *error) {
    return ct_assets_list(assets, folder, add_if_supported, names, error);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void survey_sort_unique(survey_names *names) {
    if (names->count == 0) return;
    qsort(names->items, (size_t)names->count, sizeof(char *), by_name);
    int kept = 1;
    for (int i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) != 0) {
            names->items[kept++] = names->items[i];
        } else {
            free(names->items[i]);
        }
    }
    names->count = kept;
}

void survey_free_names(survey_names *names) {
    for (int i = 0; i < names->count; i++) free(names->items[i]);
    free(names->items);
}

static struct survey_slot *slot_for(const survey_tally *tally, const char *text) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *at = text; *at; at++) hash = (hash ^ (unsigned char)*at) * 16777619U;
    for (;; hash++) {
        struct survey_slot *slot = &tally->slots[hash % (uint32_t)tally->capacity];
        if (!slot->text || strcmp(slot->text, text) == 0) return slot;
    }
}

int survey_count(survey_tally *tally, const char *text) {
    if (tally->count * 2 >= tally->capacity) {
        survey_tally grown = {NULL, tally->count, tally->capacity * 2 + 61};
        size_t size = (size_t)grown.capacity * sizeof *grown.slots;
        grown.slots = memset(survey_resize(NULL, size, 1), 0, size);
        for (int i = 0; i < tally->capacity; i++) {
            if (tally->slots[i].text) *slot_for(&grown, tally->slots[i].text) = tally->slots[i];
        }
        free(tally->slots);
        *tally = grown;
    }
    struct survey_slot *slot = slot_for(tally, text);
    if (!slot->text) {
        slot->text = memcpy(survey_resize(NULL, strlen(text) + 1, 1), text, strlen(text) + 1);
        tally->count++;
    }
    return ++slot->count;
}

static int by_count(const void *a, const void *b) {
    const struct survey_slot *x = a, *y = b;
    return x->count != y->count || !x->text ? y->count - x->count : strcmp(x->text, y->text);
}

void survey_rank(survey_tally *tally) {
    if (tally->slots) qsort(tally->slots, (size_t)tally->capacity, sizeof *tally->slots, by_count);
}

void survey_free_tally(survey_tally *tally) {
    for (int i = 0; i < tally->capacity; i++) free(tally->slots[i].text);
    free(tally->slots);
}

bool survey_save(const char *folder, const char *path, const void *bytes, size_t size, bool force) {
    char whole[CLI_PATH_SIZE];
    const char *slash = folder && !cli_has_extension(folder, "/") ? "/" : "";
    if (snprintf(whole, sizeof whole, "%s%s%s", folder ? folder : "", slash, path) >=
        CLI_PATH_SIZE) {
        cli_fail_with("%s: the new path is too long", path);
        return false;
    }
    if (force || !cli_path_exists(whole))
        return cli_make_parent_folders(whole) && cli_write_file(whole, bytes, size);
    cli_fail_with("%s: already exists; add --force to replace it", whole);
    return false;
}

void survey_show_progress(int done, int total) {
    if (cli_is_terminal(stderr)) fprintf(stderr, "\r%d of %d files\r", done, total);
}

void survey_advance(ct_assets *assets, int done, int total) {
    if (done == 0 || done % FILES_BETWEEN_UNLOADS != 0) return;
    ct_assets_unload(assets);
    survey_show_progress(done, total);
}

void survey_clear_progress(void) {
    if (cli_is_terminal(stderr)) fputs("\r\033[K", stderr);
}

survey_note *survey_note_of(survey_notes *notes, const ct_asset *asset) {
    if (asset->index >= notes->count) {
        int count = asset->index * 2 + 64;
        notes->items = survey_resize(notes->items, (size_t)count, sizeof(survey_note));
        while (notes->count < count) notes->items[notes->count++] = (survey_note){0};
    }
    return &notes->items[asset->index];
}

void survey_free_notes(survey_notes *notes) {
    for (int i = 0; i < notes->count; i++) free(notes->items[i].fault);
    free(notes->items);
}

bool survey_is_media(ct_asset_kind kind) {
    return kind == CT_ASSET_TEXTURE || kind == CT_ASSET_SOUND;
}

/* A build without a back end cannot tell, and passes the file. */
static ct_result decode(ct_asset_kind kind, const ct_file *file, ct_error *error) {
#ifdef CANTRIP_HAS_IMAGE
    if (kind == CT_ASSET_TEXTURE) {
        ct_image image = {0};
        ct_result result = ct_image_decode(file->bytes, file->size, file->name, &image, error);
        ct_image_free(&image);
        return result;
    }
#endif
#ifdef CANTRIP_HAS_OPENAL
    if (kind == CT_ASSET_SOUND) {
        return ct_sound_check(file->bytes, file->size, file->name, NULL, error);
    }
#endif
    (void)kind, (void)file, (void)error;
    return CT_OK;
}

const ct_error *survey_media_fault(survey_notes *notes, ct_assets *assets, const ct_asset *asset) {
    survey_note *note = survey_note_of(notes, asset);
    if (note->decoded || !survey_is_media(asset->kind)) return note->fault;
    note->decoded = true;

    ct_file file = {0};
    ct_error error = {0};
    if (ct_assets_open_file(assets, asset->name, &file, &error) != CT_OK ||
        decode(asset->kind, &file, &error) != CT_OK) {
        note->fault = survey_resize(NULL, 1, sizeof error);
        *note->fault = error;
    }
    ct_assets_close_file(assets, &file);
    return note->fault;
}

bool survey_is_repeat(const ct_asset *asset, int reference) {
    const ct_reference *later = &asset->references[reference];
    for (const ct_reference *earlier = asset->references; earlier < later; earlier++) {
        if (earlier->asset != later->asset) continue;
        if (later->asset || strcmp(earlier->path, later->path) == 0) return true;
    }
    return false;
}
