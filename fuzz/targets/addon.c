/* Manifests and binding catalogues. Nothing is loaded or patched: an addon's code is trusted. */
#include "addons/manifest.h"
#include "harness/checks.h"
#include "harness/scratch.h"
#include "mixin/catalogue.h"
#include "targets/targets.h"

/* It is put in order with an addon that it may need, and that comes after it. */
static bool try_manifest(const char *folder) {
    ct_allocator allocator = fuzz_allocator();
    ct_arena arena = ct_arena_of(&allocator);
    ct_requirement after = {.id = "self"};
    ct_manifest manifests[2] = {{.info = {.id = "core", .version = "1.2", .folder = "core"},
                                 .requirements = &after,
                                 .requirement_count = 1}};
    ct_manifest *read = &manifests[1];
    ct_error error = {0};
    bool loaded = ct_manifest_read(&arena, folder, read, &error) == CT_OK;
    if (loaded) {
        for (int i = 0; i < read->requirement_count; i++) {
            const char *wanted = read->requirements[i].version;
            if (!wanted) continue;
            fuzz_require(ct_version_compare(wanted, read->info.version) ==
                             -ct_version_compare(read->info.version, wanted),
                         "versions have one order", wanted);
        }
        fuzz_require(ct_manifests_order(&arena, manifests, 2), "manifests can be ordered", NULL);
    } else {
        fuzz_require_explained(&error);
    }
    ct_arena_free(&arena);
    return loaded;
}

static bool try_catalogue(const char *path) {
    ct_catalogue catalogue = {0};
    ct_error error = {0};
    bool loaded = ct_catalogue_load(&catalogue, path, &error) == CT_OK;
    if (loaded) {
        ct_binding binding;
        fuzz_require(ct_catalogue_complete(&catalogue, &(ct_binding){.name = "f"}, &binding,
                                           &error) == CT_OK,
                     "a binding that has loaded can be looked up", error.message);
        fuzz_touch_text(binding.expect);
    } else {
        fuzz_require_explained(&error);
    }
    ct_catalogue_free(&catalogue);
    return loaded;
}

bool fuzz_addon(fuzz_bytes input) {
    bool as_catalogue = try_catalogue(fuzz_scratch_write("addon.json", input));
    return try_manifest(fuzz_scratch_folder()) || as_catalogue;
}
