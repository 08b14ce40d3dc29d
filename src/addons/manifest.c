#include "addons/manifest.h"

#include "addons/json.h"
#include "addons/system.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"

#include <string.h>

enum { MAX_ID = 127, MAX_REQUIREMENTS = 256 };

/* Keeps its first error. */
typedef struct reader {
    ct_arena *arena;
    json_object *root;
    ct_error error;
    int line; /* of the value being read, and after an error of the one at fault */
} reader;

static json_object *look_at(reader *in, json_object *value) {
    if (in->error.code == CT_OK) in->line = ct_addon_json_line(value);
    return value;
}

CT_PRINTF(2, 3) static void complain(reader *in, const char *format, ...) {
    if (in->error.code != CT_OK) return;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&in->error, CT_ERROR_INVALID, NULL, 0, format, arguments);
    va_end(arguments);
}

static const char *copy_trimmed(reader *in, const char *text, size_t length) {
    for (; length > 0 && *text == ' '; length--) text++;
    while (length > 0 && text[length - 1] == ' ') length--;
    const char *copy = ct_arena_text(in->arena, text, length);
    if (!copy && in->error.code == CT_OK) ct_fail_memory(&in->error);
    return copy ? copy : "";
}

static const char *text_of(reader *in, const char *key, bool required) {
    json_object *value = look_at(in, json_object_object_get(in->root, key));
    if (!value && !required) return NULL;
    if (!json_object_is_type(value, json_type_string)) {
        complain(in, value ? "\"%s\" must be text, in quotes" : "it has no \"%s\"", key);
        return "";
    }
    const char *text = json_object_get_string(value);
    return copy_trimmed(in, text, strlen(text));
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Numbers joined by dots; a label such as "-beta" may follow, and is not compared. */
static bool is_version(const char *text) {
    do {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 9) return false;
        text += digits;
    } while (*text == '.' && text++);
    return *text == '\0' || *text == '-' || *text == '+';
}

static long next_number(const char **text) {
    long number = 0;
    for (; is_digit(**text); ++*text) number = number * 10 + (**text - '0');
    if (**text == '.') ++*text;
    return number;
}

int ct_version_compare(const char *a, const char *b) {
    while (is_digit(*a) || is_digit(*b)) {
        long first = next_number(&a), second = next_number(&b);
        if (first != second) return first < second ? -1 : 1;
    }
    return 0;
}

static void check_id(reader *in, const char *id) {
    if (!id[0] || strlen(id) > MAX_ID || strpbrk(id, "<=>")) {
        complain(in, "\"%.130s\" is not an id: write 1 to %d bytes without <, = or >", id, MAX_ID);
    }
}

static void check_version(reader *in, const char *version) {
    if (!is_version(version)) complain(in, "\"%.64s\" is not a version such as \"1.2\"", version);
}

static ct_requirement requirement_of(reader *in, const char *text, bool needed) {
    const char *sign = needed ? strstr(text, ">=") : NULL;
    ct_requirement requirement = {.needed = needed};
    requirement.id = copy_trimmed(in, text, sign ? (size_t)(sign - text) : strlen(text));
    check_id(in, requirement.id);
    if (sign) {
        requirement.version = copy_trimmed(in, sign + 2, strlen(sign + 2));
        check_version(in, requirement.version);
    }
    return requirement;
}

static size_t list_length(reader *in, const char *key) {
    json_object *list = look_at(in, json_object_object_get(in->root, key));
    if (!list) return 0;
    if (!json_object_is_type(list, json_type_array)) {
        complain(in, "\"%s\" must be a list of ids", key);
    } else if (json_object_array_length(list) > MAX_REQUIREMENTS) {
        complain(in, "\"%s\" has more than %d entries", key, MAX_REQUIREMENTS);
    } else {
        return json_object_array_length(list);
    }
    return 0;
}

static void read_requirements(reader *in, ct_manifest *manifest) {
    size_t needs = list_length(in, "needs"), count = needs + list_length(in, "after");
    manifest->requirements = ct_arena_allocate(in->arena, count, sizeof(ct_requirement));
    if (!manifest->requirements) {
        ct_fail_memory(&in->error);
        return;
    }
    for (size_t i = 0; in->error.code == CT_OK && i < count; i++) {
        const char *key = i < needs ? "needs" : "after";
        json_object *list = json_object_object_get(in->root, key);
        json_object *item = look_at(in, json_object_array_get_idx(list, i < needs ? i : i - needs));
        if (!json_object_is_type(item, json_type_string)) {
            complain(in, "\"%s\" must be a list of ids", key);
            return;
        }
        manifest->requirements[manifest->requirement_count++] =
            requirement_of(in, json_object_get_string(item), i < needs);
    }
}

static void read_library(reader *in, ct_manifest *manifest) {
    const char *name = text_of(in, "library", false);
    if (!name) return;
    if (!name[0] || strlen(name) > MAX_ID || strpbrk(name, "/\\:")) {
        complain(in, "\"library\" must name a file beside the manifest, without its extension");
        return;
    }
    const char *dot = strrchr(name, '.');
    bool has_suffix = dot && (ct_names_equal(dot, ".so") || ct_names_equal(dot, ".dll"));
    int stem = (int)(has_suffix ? (size_t)(dot - name) : strlen(name));
    char file[MAX_ID + sizeof CT_LIBRARY_SUFFIX];
    snprintf(file, sizeof file, "%.*s%s", stem, name, CT_LIBRARY_SUFFIX);
    manifest->library = copy_trimmed(in, file, strlen(file));
}

/* Keys of other tools and later releases pass; a slip of one of ours would change the meaning. */
static void check_keys(reader *in) {
    static const char *const KEYS[] = {"id", "version", "about", "library", "needs", "after"};
    struct json_object_iterator at = json_object_iter_begin(in->root);
    struct json_object_iterator end = json_object_iter_end(in->root);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        ct_suggestion meant = {.wanted = json_object_iter_peek_name(&at)};
        for (int i = 0; i < CT_COUNT_OF(KEYS); i++) ct_suggestion_offer(&meant, KEYS[i]);
        if (meant.distance <= 1) {
            look_at(in, json_object_iter_peek_value(&at));
            complain(in, "unknown key \"%s\"; nearest is \"%s\"", meant.wanted, meant.nearest);
        }
    }
}

ct_result ct_manifest_read(ct_arena *arena, const char *folder, ct_manifest *manifest,
                           ct_error *error) {
    char path[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/addon.json", folder);
    reader in = {.arena = arena};
    *manifest = (ct_manifest){.info.folder = folder};
    in.root = ct_addon_json_read(path, &in.error);
    if (in.root) {
        check_keys(&in);
        manifest->info.id = text_of(&in, "id", true);
        check_id(&in, manifest->info.id);
        manifest->info.version = text_of(&in, "version", true);
        check_version(&in, manifest->info.version);
        manifest->info.about = text_of(&in, "about", false);
        read_library(&in, manifest);
        read_requirements(&in, manifest);
        json_object_put(in.root);
    }
    ct_error_locate(&in.error, path, in.line);
    snprintf(path, sizeof path, "%s/assets", folder);
    if (ct_system_is_folder(path)) {
        manifest->info.assets = ct_arena_text(arena, path, strlen(path));
        if (!manifest->info.assets) ct_fail_memory(&in.error);
    }
    if (error && in.error.code != CT_OK) *error = in.error;
    return in.error.code;
}
