#include "starved/starved.h"

#include "cantrip/cantrip.h"
#include "cantrip/points.h"

#include "assets/assets.h"
#include "base/definition.h"
#include "base/hash.h"

#include <stdio.h>
#include <string.h>

static void hear(void *user, const ct_error *problem) {
    (void)user, (void)problem;
}

ct_assets *starved_assets(char **mounts, ct_hooks *hooks) {
    ct_assets_def def = {counting_allocator(&counts), {.warn = hear}, .hooks = hooks};
    ct_assets *assets;
    RETRY((assets = ct_assets_create(&def, &error)));
    for (; *mounts; mounts++) RETRY(ct_assets_mount(assets, *mounts, &error) == CT_OK);
    return assets;
}

/* Of a file's definition and of all that it refers to, which must not form a circle. */
static uint64_t hash_of(const ct_asset *asset) {
    if (!asset) return 1;
    const void *definition = ((const ct_source *)asset)->definition;
    uint64_t hash = ct_hash_text(ct_definition_hash(definition), asset->path);
    const ct_rig_def *rig = asset->kind == CT_ASSET_MODEL ? ct_rig_get_def(definition) : NULL;
    for (int i = 0; rig && i < rig->mesh_count; i++) {
        hash = ct_hash_text(hash + rig->meshes[i].blend.source, rig->meshes[i].texture);
    }
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *next = &asset->references[i];
        hash = ct_hash_text(ct_hash_number(hash, hash_of(next->asset)), next->fault);
    }
    return hash;
}

static uint64_t inspect(ct_assets *assets, const char *name) {
    const ct_asset *asset;
    RETRY((asset = ct_assets_inspect(assets, name, &error)));
    return hash_of(asset);
}

/* NAME MOUNT... */
uint64_t load_file(char **arguments) {
    ct_assets *assets = starved_assets(arguments + 1, NULL);
    uint64_t hash = inspect(assets, arguments[0]);
    ct_assets_destroy(assets);
    return hash;
}

static void note_name(void *hash, const char *name) {
    *(uint64_t *)hash = ct_hash_text(*(uint64_t *)hash, name);
}

static bool find_letter(void *user, const char *path, ct_file_facts *facts) {
    facts->size = 1;
    return strcmp(path, user) == 0;
}

static bool read_letter(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    return memcpy(bytes, path, size);
}

static void redirect(void *payload, void *user) {
    ct_lookup_payload *lookup = payload;
    if (strcmp(lookup->asked, "other") == 0) memcpy(lookup->result, user, strlen(user) + 1);
}

/* SKILL MOUNT..., of which the first is a folder with gfx.pck */
uint64_t use_tools(char **arguments) {
    static const ct_element_class ELEMENT = {.name = "element"};
    static const ct_motion_class MOTION = {.name = "motion"};
    const ct_reader reader = {"letters", find_letter, read_letter, .user = "z"};
    ct_hooks *hooks = ct_hooks_create(NULL, NULL);
    ct_assets *assets = starved_assets(arguments + 1, hooks), *fork;
    ct_subscribe(hooks,
                 &(ct_handler_def){CT_POINT_SKILL_LOOKUP, .before = redirect, .user = arguments[0]},
                 NULL);
    RETRY(ct_assets_add_element_class(assets, &ELEMENT, &error) == CT_OK);
    RETRY(ct_assets_add_motion_class(assets, &MOTION, &error) == CT_OK);
    uint64_t hash = 0, names = 0;
    const char *folders[] = {"gfx", NULL, arguments[1]};
    for (int i = 0; i < 3; i++) {
        RETRY(
            (names = hash, ct_assets_list(assets, folders[i], note_name, &names, &error) == CT_OK));
        hash = names;
    }
    RETRY(ct_assets_check(assets, "other", &error) == CT_OK);
    RETRY(ct_assets_mount_reader(assets, &reader, &error) == CT_OK);
    RETRY((fork = ct_assets_fork(assets, NULL, &error)));
    ct_assets_destroy(assets);
    ct_hooks_destroy(hooks);
    ct_file file;
    RETRY(ct_assets_open_reference(fork, NULL, "Z", &file, &error) == CT_OK);
    hash = ct_hash_text(hash, file.bytes);
    ct_assets_close_file(fork, &file);
    ct_assets_destroy(fork);
    return hash;
}

/* Takes the changes until a call has had all the memory that it asked for. */
static void settle(ct_assets *assets, ct_changes (*poll)(ct_assets *)) {
    for (bool starved = true, ever = false; starved;) {
        ct_changes changes = poll(assets);
        starved = counts.fail_at > 0 && counts.made >= counts.fail_at;
        ever |= starved;
        for (int i = 0; i < changes.count; i++) {
            const ct_error *fault = changes.items[i].error;
            REQUIRE(!fault || (ever && fault->code == CT_ERROR_MEMORY));
        }
        if (starved) counts.fail_at = 0;
    }
}

/* SKILL EFFECT MOUNT... */
uint64_t stream_files(char **arguments) {
    ct_assets *assets = starved_assets(arguments + 2, NULL);
    const ct_skill *skill;
    const ct_effect *effect;
    RETRY((skill = ct_assets_stream_skill(assets, arguments[0], &error)));
    RETRY((effect = ct_assets_stream_effect(assets, arguments[1], &error)));
    RETRY(ct_assets_preload(assets, arguments[0], &error) == CT_OK);
    settle(assets, ct_assets_update);
    /* Loaded or not, no stand-in is left waiting. */
    const ct_effect *hit = ct_skill_get_def(skill)->hit.effect.effect;
    REQUIRE(ct_assets_pending_count(assets) == 0);
    REQUIRE(ct_definition_newest(effect) != effect && ct_definition_newest(hit) != hit);
    uint64_t hash = inspect(assets, arguments[0]);
    ct_skill_release(skill);
    ct_effect_release(effect);
    ct_assets_destroy(assets);
    return hash;
}

static void copy_file(const char *from, const char *to) {
    char bytes[4096];
    remove(to);
    FILE *in = fopen(from, "rb"), *out = in ? fopen(to, "wb") : NULL;
    if (out) fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, in), out);
    if (out) fclose(out);
    if (in) fclose(in);
}

/* NAME FILE BEFORE AFTER MOUNT..., where BEFORE need not exist */
uint64_t reload_files(char **arguments) {
    static const char UNSAVED[] = "{\"kind\": \"skill\", \"flight_ms\": 7}";
    copy_file(arguments[2], arguments[1]);
    ct_assets *assets = starved_assets(arguments + 4, NULL);
    uint64_t before = inspect(assets, arguments[0]);
    copy_file(arguments[3], arguments[1]);
    settle(assets, ct_assets_reload);
    uint64_t after = inspect(assets, arguments[0]);
    REQUIRE(after != before);
    RETRY(ct_assets_substitute(assets, arguments[0], UNSAVED, strlen(UNSAVED), &error) == CT_OK);
    REQUIRE(ct_skill_get_def(ct_assets_skill(assets, arguments[0], NULL))->flight_ms == 7);
    ct_assets_destroy(assets);
    return after;
}
