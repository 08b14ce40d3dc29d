#include "hooks/support/harness.h"

#include "addons/system.h"

#include <stdlib.h>
#include <unistd.h>

char logged[16384];

static void keep_line(void *user, const char *line) {
    (void)user;
    size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "%s\n", line);
}

ct_hooks *make_hooks(ct_hooks_def def) {
    logged[0] = '\0';
    def.logger.write = keep_line;
    ct_error error;
    ct_hooks *hooks = ct_hooks_create(&def, &error);
    if (!hooks) fail_msg("%s", error.message);
    return hooks;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const char *conflicts_of(ct_hooks *hooks) {
    static char text[4096];
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    text[0] = '\0';
    for (int i = 0; i < listing->conflict_count; i++) {
        const ct_conflict *c = &listing->conflicts[i];
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s|%s|%s|%s\n", c->kind, or_empty(c->point),
                 or_empty(c->addon), or_empty(c->phase));
    }
    ct_hooks_listing_free(listing);
    return text;
}

const char *text_of(const char *format, ...) {
    static char text[CT_MAX_ADDON_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

static void remove_entry(void *folder, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return;
    char path[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    if (ct_system_list(path, remove_entry, path)) {
        rmdir(path);
    } else {
        ct_system_replace(path, NULL);
    }
}

const char *scratch_folder(const char *name) {
    static char path[CT_MAX_ADDON_PATH / 2];
    ct_system_make_folder(BUILD_FOLDER "/scratch");
    snprintf(path, sizeof path, "%s/scratch/%s", BUILD_FOLDER, name);
    ct_system_list(path, remove_entry, path);
    ct_system_make_folder(path);
    return path;
}

void write_file(const char *path, const void *bytes, size_t size) {
    char folder[CT_MAX_ADDON_PATH];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        ct_system_make_folder(folder);
    }
    FILE *file = ct_system_open(path, true);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static char contents[1 << 24];

static size_t read_contents(const char *path) {
    FILE *file = ct_system_open(path, false);
    size_t size = file ? fread(contents, 1, sizeof contents - 1, file) : 0;
    if (file) fclose(file);
    return size;
}

const char *read_file(const char *path) {
    size_t size = read_contents(path), length = 0;
    for (size_t i = 0; i < size; i++) {
        if (contents[i] != '\r') contents[length++] = contents[i];
    }
    contents[length] = '\0';
    return contents;
}

void write_addon(const char *folder, const char *name, const char *manifest, const char *fixture) {
    char path[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/%s/addon.json", folder, name);
    write_file(path, manifest, strlen(manifest));
    if (!fixture) return;
    snprintf(path, sizeof path, "%s/fixtures/%s%s", BUILD_FOLDER, fixture, CT_LIBRARY_SUFFIX);
    size_t size = read_contents(path);
    assert_true(size > 0);
    snprintf(path, sizeof path, "%s/%s/%s%s", folder, name, fixture, CT_LIBRARY_SUFFIX);
    write_file(path, contents, size);
}
