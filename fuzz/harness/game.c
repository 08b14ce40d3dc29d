#include "harness/game.h"

#include "assets/path.h"
#include "base/memory.h"
#include "harness/checks.h"

#include <string.h>

enum { MOST_FILES = 32 };

typedef struct game_file {
    const char *name;
    fuzz_bytes content;
} game_file;

static const struct {
    const char *extension, *name;
} STAND_INS[] = {
    {".gfx", "spark.effect.json"}, {".effect.json", "spark.effect.json"},
    {".sgc", "bolt.skill.json"},   {".skill.json", "bolt.skill.json"},
    {".att", "bolt.skill.json"},   {".ecm", "prop.smd"},
    {".smd", "prop.smd"},          {".glb", "prop.smd"},
};

static ct_assets *folder_assets;
static const ct_rig *character;
static game_file files[MOST_FILES], replaced;
static int file_count;

static const game_file *file_named(const char *name) {
    if (replaced.name && strcmp(replaced.name, name) == 0) return &replaced;
    for (int i = 0; i < file_count; i++) {
        if (strcmp(files[i].name, name) == 0) return &files[i];
    }
    return NULL;
}

static const game_file *file_at(const char *path) {
    const char *name = ct_path_name(path);
    const game_file *file = file_named(name);
    if (file || strncmp(name, "no", 2) == 0 || strncmp(name, "self", 4) == 0) return file;
    for (int i = 0; i < CT_COUNT_OF(STAND_INS); i++) {
        if (ct_path_ends_with(name, STAND_INS[i].extension)) return file_named(STAND_INS[i].name);
    }
    return NULL;
}

static bool find_file(void *user, const char *path, ct_file_facts *facts) {
    (void)user;
    const game_file *file = file_at(path);
    if (file) facts->size = file->content.size;
    return file != NULL;
}

static bool read_file(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    if (size > 0) memcpy(bytes, file_at(path)->content.at, size);
    return true;
}

static ct_assets *mount_game(const ct_assets_def *def) {
    static const ct_reader READER = {.name = "game", .find = find_file, .read = read_file};
    ct_error error = {0};
    ct_assets *assets = ct_assets_create(def, &error);
    fuzz_require(assets && ct_assets_mount_reader(assets, &READER, &error) == CT_OK,
                 "the game mounts", error.message);
    return assets;
}

static void keep_file(void *user, const char *name) {
    ct_error *error = user;
    ct_file file = {0};
    fuzz_require(file_count < MOST_FILES &&
                     ct_assets_open_file(folder_assets, name, &file, error) == CT_OK,
                 "the game's files can be read", error->message);
    files[file_count++] = (game_file){ct_path_name(file.name), {file.bytes, file.size}};
}

void fuzz_game_read(const char *folder) {
    ct_error error = {0};
    folder_assets = ct_assets_create(NULL, &error);
    ct_assets_list(folder_assets, folder, keep_file, &error, &error);
    ct_assets *game = mount_game(NULL);
    character = ct_assets_rig(game, "models/hero.rig.json", &error);
    fuzz_require(character, "the game's character loads", error.message);
    ct_rig_retain(character);
    ct_assets_destroy(game);
}

ct_assets *fuzz_game_open(const char *name, fuzz_bytes input) {
    replaced = (game_file){name ? ct_path_name(name) : NULL, input};
    return mount_game(&(ct_assets_def){.allocator = fuzz_allocator(), .reporter = fuzz_reporter()});
}

const ct_rig *fuzz_game_character(void) {
    return character;
}

const parade *fuzz_game_parade(void) {
    static parade kept;
    if (!kept.rig) parade_open(&kept, 0);
    return &kept;
}
