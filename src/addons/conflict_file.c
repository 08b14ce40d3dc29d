#include "addons/conflict_file.h"

#include "addons/json.h"
#include "addons/system.h"
#include "hooks/registry.h"

#include <errno.h>
#include <string.h>

enum { MAX_FOLDER = CT_MAX_ADDON_PATH - 64 };

static void add_text(json_object *object, const char *key, const char *text) {
    if (text) json_object_object_add(object, key, json_object_new_string(text));
}

static json_object *conflict_json(const ct_conflict *conflict) {
    json_object *object = json_object_new_object();
    if (!object) return NULL;
    add_text(object, "kind", conflict->kind);
    add_text(object, "point", conflict->point);
    add_text(object, "addon", conflict->addon);
    add_text(object, "phase", conflict->phase);
    add_text(object, "where", conflict->where);
    add_text(object, "reason", conflict->reason);
    json_object *names = conflict->subscriber_count > 0 ? json_object_new_array() : NULL;
    for (int i = 0; names && i < conflict->subscriber_count; i++) {
        json_object_array_add(names, json_object_new_string(conflict->subscribers[i]));
    }
    if (names) json_object_object_add(object, "subscribers", names);
    return object;
}

static bool write_list(FILE *file, const ct_hooks_listing *listing) {
    bool whole = fputs("{\"conflicts\": [", file) >= 0;
    for (int i = 0; whole && i < listing->conflict_count; i++) {
        json_object *object = conflict_json(&listing->conflicts[i]);
        int flags = JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
        const char *text = object ? json_object_to_json_string_ext(object, flags) : NULL;
        whole = text && fprintf(file, "%s\n  %s", i > 0 ? "," : "", text) >= 0;
        json_object_put(object);
    }
    return whole && fputs(listing->conflict_count > 0 ? "\n]}\n" : "]}\n", file) >= 0;
}

ct_result ct_conflict_file_write(ct_hooks *hooks, ct_error *error) {
    const char *folder = hooks->def.report_folder;
    if (!folder) return CT_OK;
    char path[CT_MAX_ADDON_PATH], temporary[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/conflicts.json", folder);
    snprintf(temporary, sizeof temporary, "%s/.cantrip-conflicts-%lu", folder,
             ct_system_process_id());
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    if (!listing) return ct_fail_memory(error);

    FILE *file = ct_system_open(temporary, true);
    bool whole = file && write_list(file, listing) && ct_system_sync(file);
    whole = file && fclose(file) == 0 && whole;
    int cause = errno;
    ct_hooks_listing_free(listing);
    if (ct_system_replace(temporary, whole ? path : NULL)) return CT_OK;
    return ct_fail_at(error, CT_ERROR_IO, path, 0, "cannot write it: %s",
                      whole ? "it cannot be replaced" : strerror(cause));
}

ct_result ct_conflict_file_start(ct_hooks *hooks, ct_error *error) {
    const char *folder = hooks->def.report_folder;
    size_t length = strlen(folder);
    if (length == 0 || length > MAX_FOLDER) {
        return ct_fail(error, CT_ERROR_LIMIT, "the report folder's path must have 1 to %d bytes",
                       MAX_FOLDER);
    }
    char path[CT_MAX_ADDON_PATH];
    for (size_t end = 1; end <= length; end++) {
        if (end < length && folder[end] != '/' && folder[end] != '\\') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        ct_system_make_folder(path);
    }
    return ct_conflict_file_write(hooks, error);
}
