/* The tables hold what the mounts hold. Anything else that is asked for runs the chain itself. */
#include "assets/points.h"

#include "cantrip/points.h"

#include "assets/path.h"
#include "assets/skill_table.h"
#include "base/definition.h"
#include "base/memory.h"
#include "base/name.h"
#include "hooks/hot.h"

#include <stdio.h>
#include <string.h>

#define OWNER "cantrip.assets"
#define MOMENT "assets.mount"

typedef struct lookups {
    ct_assets *assets;
    ct_point *point;
    void (*gather)(struct lookups *);
    bool outdated;
    ct_array keys; /* of const char *; it only grows, so that a key keeps its number */
    ct_map numbers;
} lookups;

typedef struct ct_asset_points {
    ct_owner *owner;
    ct_asset_access access;
    lookups skills, paths;
} ct_asset_points;

/* Handlers see one spelling of each name. False if it does not fit. */
static bool fold(const char *text, char out[CT_LOOKUP_SIZE]) {
    size_t length = strlen(text);
    for (size_t i = 0; length < CT_LOOKUP_SIZE && i <= length; i++) out[i] = ct_fold_case(text[i]);
    return length > 0 && length < CT_LOOKUP_SIZE;
}

/* A key that finds no memory is merely left out of the table. */
static void add_key(lookups *table, const char *text) {
    char key[CT_LOOKUP_SIZE];
    if (!fold(text, key) || ct_map_get(&table->numbers, ct_name_of(key)) >= 0) return;
    const char *kept = ct_arena_text(&table->assets->arena, key, strlen(key));
    if (kept && ct_array_append(&table->keys, &kept, 1)) {
        ct_map_set(&table->numbers, ct_name_of(key), table->keys.count - 1);
    }
}

static void add_path(void *table, const ct_folder_match *match) {
    add_key(table, match->path);
}

static void add_word(void *table, const ct_folder_match *match) {
    char word[CT_PATH_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(match->path, "."), match->path);
    if (!strchr(word, '/')) add_key(table, word);
}

static void pass_over(void *table, const char *path, const ct_error *error) {
    (void)table, (void)path, (void)error;
}

static void gather_paths(lookups *table) {
    ct_assets *assets = table->assets;
    const ct_mount *mounts = assets->mounts.items;
    for (int i = 0; i < assets->mounts.count; i++) {
        ct_folders_walk(&assets->folders, mounts[i].real,
                        &(ct_folder_visitor){add_path, pass_over, table});
    }
}

static void gather_skills(lookups *table) {
    ct_assets *assets = table->assets;
    const ct_mount *mounts = assets->mounts.items;
    for (int i = 0; i < assets->mounts.count; i++) {
        ct_folder_match skills;
        if (ct_folders_find(&assets->folders, mounts[i].real, CT_FOLDER_SKILLS, CT_DISK_FOLDER,
                            &skills)) {
            ct_folders_walk(&assets->folders, skills.real,
                            &(ct_folder_visitor){add_word, pass_over, table});
        }
    }
    ct_skill_ids_read(assets);
    const ct_skill_id *ids = assets->skill_ids.items;
    for (int i = 0; i < assets->skill_ids.count; i++) {
        char name[CT_SKILL_ID_SIZE];
        add_key(table, ct_skill_id_name(ids[i].id, ids[i].section, name));
    }
}

static uint32_t count_keys(void *user) {
    lookups *table = user;
    if (table->outdated) table->gather(table);
    table->outdated = false;
    return (uint32_t)table->keys.count;
}

static void ask(ct_lookup_payload *lookup, const char *key) {
    lookup->asked = key;
    memcpy(lookup->result, key, strlen(key) + 1);
}

static void fill(void *user, uint32_t key, void *payload) {
    ask(payload, *(const char **)ct_array_at(&((lookups *)user)->keys, (int)key));
}

static bool look_up(lookups *table, const char *text, char out[CT_PATH_SIZE]) {
    char key[CT_LOOKUP_SIZE];
    if (!ct_point_wanted(table->point) || !fold(text, key)) return false;
    if (table->outdated) ct_hot_build(table->point, NULL);
    int number = ct_map_get(&table->numbers, ct_name_of(key));
    const ct_lookup_payload *answer =
        number >= 0 ? ct_hot_read(table->point, (uint32_t)number) : NULL;
    ct_lookup_payload fresh = {.size = sizeof fresh, .payload_version = 1};
    if (!answer) {
        ask(&fresh, key);
        ct_fire(table->point, &fresh);
        answer = &fresh;
    }
    snprintf(out, CT_PATH_SIZE, "%.*s", CT_LOOKUP_SIZE, answer->result);
    return strcmp(out, key) != 0;
}

bool ct_hook_skill_lookup(ct_assets *assets, const char *name, char out[CT_PATH_SIZE]) {
    return assets->points && !strpbrk(name, "./\\") && look_up(&assets->points->skills, name, out);
}

bool ct_hook_asset_path(ct_assets *assets, const char *path, char out[CT_PATH_SIZE]) {
    if (!assets->points) return false;
    char answer[CT_PATH_SIZE], clean[CT_PATH_SIZE];
    if (!look_up(&assets->points->paths, path, answer)) return false;
    if (!ct_path_clean(clean, NULL, answer)) {
        ct_warn(&assets->def.reporter, CT_ERROR_INVALID, path, 0,
                "an addon sent it to \"%s\", which is outside the mounts", answer);
        return false;
    }
    memcpy(out, clean, strlen(clean) + 1);
    return true;
}

void ct_assets_outdate_points(ct_assets *assets) {
    if (assets->points) assets->points->skills.outdated = assets->points->paths.outdated = true;
}

static const void *lend(const void *loaded) {
    ct_definition *definition = (ct_definition *)loaded;
    if (!definition) return NULL;
    definition->of_addon = true;
    for (const struct ct_definition_link *link = definition->links; link; link = link->next) {
        if (!((const ct_definition *)link->linked)->of_addon) lend(link->linked);
    }
    return loaded;
}

const ct_skill *ct_addon_assets_skill(ct_assets *assets, const char *name, ct_error *error) {
    return lend(ct_assets_skill(assets, name, error));
}

const ct_effect *ct_addon_assets_effect(ct_assets *assets, const char *name, ct_error *error) {
    return lend(ct_assets_effect(assets, name, error));
}

const ct_skill *ct_addon_assets_skill_by_id(ct_assets *assets, int id, int section,
                                            ct_error *error) {
    return lend(ct_assets_skill_by_id(assets, id, section, error));
}

static bool define(ct_assets *assets, lookups *table, ct_point_def def, ct_error *error) {
    const ct_allocator *allocator = &assets->def.allocator;
    table->assets = assets;
    table->outdated = true;
    table->keys = CT_ARRAY_OF(const char *, allocator);
    table->numbers.allocator = allocator;
    def.thread = CT_ANY_THREAD;
    def.field_count = 2;
    def.hot = (ct_hot_def){MOMENT, count_keys, fill, NULL, table};
    table->point = ct_owner_define(assets->points->owner, &def, error);
    return table->point != NULL;
}

/* The table links every writer and the editor, which a build that loads no addons does without. */
static bool offer_functions(ct_owner *owner, ct_error *error) {
#ifdef CT_NO_ADDONS
    (void)owner, (void)error;
    return true;
#else
    const ct_offer functions = {CT_OFFER_ASSETS_API, CT_ASSETS_API_VERSION, &ct_assets_api_table};
    return ct_owner_offer(owner, &functions, error) == CT_OK;
#endif
}

ct_result ct_assets_open_points(ct_assets *assets, ct_error *error) {
    static const ct_payload_field SKILL[] = {
        CT_PAYLOAD_FIELD(ct_lookup_payload, const char *, asked,
                         "fireball, 1234 or 1234:2, in lower case"),
        CT_PAYLOAD_FIELD(ct_lookup_payload, char[256], result, "in: the word, id or file to load"),
    };
    static const ct_payload_field PATH[] = {
        CT_PAYLOAD_FIELD(ct_lookup_payload, const char *, asked,
                         "such as sfx/zap.ogg, in lower case"),
        CT_PAYLOAD_FIELD(ct_lookup_payload, char[256], result,
                         "in: the path to read, within the mounts"),
    };
    static const ct_point_def SKILL_LOOKUP = {
        CT_POINT_SKILL_LOOKUP, .fields = SKILL,
        .about =
            "A skill is asked for by a bare word or an id. The table holds those in the mounts."};
    static const ct_point_def ASSET_PATH = {
        CT_POINT_ASSET_PATH, .fields = PATH,
        .about = "One file refers to another. The table holds every file in the mounts."};

    ct_hooks *hooks = assets->def.hooks;
    if (!hooks) return CT_OK;
    if (ct_owner_find(hooks, OWNER)) {
        return ct_fail(
            error, CT_ERROR_INVALID,
            "these hooks already serve a ct_assets; destroy that one first, or share it");
    }
    ct_asset_points *points = ct_arena_allocate(&assets->arena, 1, sizeof *points);
    if (points) points->owner = ct_owner_add(hooks, &(ct_addon_info){.id = OWNER});
    if (!points || !points->owner) return ct_fail_memory(error);
    assets->points = points;
    points->access = (ct_asset_access){assets, ct_addon_assets_skill, ct_addon_assets_effect};
    points->skills.gather = gather_skills;
    points->paths.gather = gather_paths;
    ct_error failure = {0};
    if (define(assets, &points->skills, SKILL_LOOKUP, &failure) &&
        define(assets, &points->paths, ASSET_PATH, &failure) &&
        offer_functions(points->owner, &failure)) {
        ct_owner_offer(points->owner, &(ct_offer){CT_OFFER_ASSETS, 1, &points->access}, &failure);
    }
    if (error && failure.code != CT_OK) *error = failure;
    return failure.code;
}

void ct_assets_close_points(ct_assets *assets) {
    ct_asset_points *points = assets->points;
    if (!points) return;
    ct_owner_remove(points->owner);
    ct_array_free(&points->skills.keys);
    ct_map_free(&points->skills.numbers);
    ct_array_free(&points->paths.keys);
    ct_map_free(&points->paths.numbers);
}

static ct_result add_classes(ct_assets *assets, ct_error *error) {
    ct_hooks *hooks = assets->def.hooks;
    ct_result result = CT_OK;
    const void *offered;
    for (int i = 0; !result && (offered = ct_hooks_find_offer(hooks, CT_OFFER_MOTION, 1, i)); i++) {
        result = ct_assets_add_motion_class(assets, offered, error);
    }
    for (int i = 0; !result && (offered = ct_hooks_find_offer(hooks, CT_OFFER_ELEMENT, 1, i));
         i++) {
        result = ct_assets_add_element_class(assets, offered, error);
    }
    return result;
}

ct_result ct_assets_mount_addons(ct_assets *assets, ct_error *error) {
    if (!assets->def.hooks) return CT_OK;
    const ct_hooks_listing *listing = ct_hooks_list(assets->def.hooks);
    if (!listing) return ct_fail_memory(error);
    ct_result result = add_classes(assets, error);
    for (int i = 0; result == CT_OK && i < listing->addon_count; i++) {
        const char *folder = listing->addons[i].assets;
        if (folder) result = ct_assets_mount(assets, folder, error);
    }
    ct_hooks_listing_free(listing);
    return result;
}
