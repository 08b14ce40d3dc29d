/* A game's own reader, archives among folders, and calls that are given too little. */
#define _XOPEN_SOURCE 700

#include "assets/scratch.h"

#include "cantrip/cantrip.h"

#include "base/memory.h"

static struct {
    const char *text; /* of gfx/a.effect.json; NULL once it has gone */
    uint64_t version;
    bool unreadable;
} own;
static char listed[1024];

static bool find_own(void *user, const char *path, ct_file_facts *facts) {
    (void)user;
    *facts = (ct_file_facts){own.text ? strlen(own.text) : 0, own.version};
    return own.text && strcmp(path, "gfx/a.effect.json") == 0;
}

static bool read_own(void *user, const char *path, void *bytes, size_t size) {
    (void)user, (void)path;
    return !own.unreadable && memcpy(bytes, own.text, size);
}

static void list_own(void *user, void (*visit)(void *data, const char *path), void *data) {
    (void)user;
    visit(data, "gfx/a.effect.json"), visit(data, "gfxb/b"), visit(data, "sfx/c");
}

static void note(void *user, const char *name) {
    (void)user;
    snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s ", name);
}

static const char *list(const char *folder) {
    listed[0] = '\0';
    return ct_assets_list(scratch.assets, folder, note, NULL, NULL) == CT_OK ? listed : "none";
}

static bool write_at(void *file, int part, uint32_t offset, const void *bytes, size_t size) {
    return part == 0 && fseek(file, offset, SEEK_SET) == 0 && fwrite(bytes, size, 1, file) == 1;
}

static void put_archive(const char *name, const char *path, const char *text) {
    remove(name);
    FILE *file = fopen(name, "wb");
    ct_pck_writer *writer =
        ct_pck_writer_create(&(ct_pck_writer_def){write_at, .user = file}, NULL);
    assert_true(ct_pck_writer_add(writer, path, text, strlen(text), NULL) == CT_OK &&
                ct_pck_writer_finish(writer, NULL) == CT_OK);
    ct_pck_writer_destroy(writer);
    fclose(file);
}

static const char *reload_fault(void) {
    ct_changes changes = ct_assets_reload(scratch.assets);
    return changes.count == 0     ? "no change"
           : changes.items->error ? changes.items->error->message
                                  : "";
}

TEST(a_readers_files_are_listed_named_and_reloaded_by_version) {
    own.text = "{'kind': 'effect'}";
    assert_int_equal(ct_assets_mount_reader(scratch.assets,
                                            &(ct_reader){"own", find_own, read_own, list_own, NULL},
                                            NULL),
                     CT_OK);
    assert_string_equal(list("GFX"), "own/gfx/a.effect.json ");
    assert_string_equal(list("own/sfx"), "own/sfx/c ");
    assert_string_equal(list("own/.."), "own/gfx/a.effect.json own/gfxb/b own/sfx/c ");
    assert_string_equal(list("own/../.."), "none");
    assert_null(ct_assets_effect(scratch.assets, "own/../..", NULL));
    assert_null(ct_assets_effect(scratch.assets, "own/none", NULL));
    const ct_effect *effect = ct_assets_effect(scratch.assets, "own/GFX/a.effect.json", NULL);
    assert_string_equal(ct_assets_name_of(scratch.assets, effect), "own/GFX/a.effect.json");
    own.text = "{'kind': 'effect', 'speed': 2}";
    assert_string_equal(reload_fault(), "no change");
    own.version++;
    assert_string_equal(reload_fault(), "");
    own.version++, own.unreadable = true;
    assert_string_equal(reload_fault(), "own/GFX/a.effect.json: cannot be read");
    own.text = NULL;
    assert_int_equal(ct_assets_check(scratch.assets, "a", NULL), CT_ERROR_NOT_FOUND);
    ct_assets_reload(scratch.assets);
    assert_ptr_not_equal(ct_assets_name_of(scratch.assets, effect), NULL);
}

TEST(a_folder_lists_its_archives_and_warns_of_a_broken_one) {
    put("game/gfx/deep/loose", "");
    put("game/sfx.pck", "broken");
    put("game/models.pck/a", "");
    put_archive("game/gfx.pck", "gfx/deep/packed", "1");
    mount("game");
    assert_string_equal(list("gfx/deep"), "game/gfx.pck/gfx/deep/packed game/gfx/deep/loose ");
    assert_string_equal(list("game/models.pck"), "game/models.pck/a ");
    assert_string_equal(list("models.pck/none"), "none");
    assert_string_equal(list("game/models.pck/none"), "none");
    assert_int_equal(scratch.warnings, 0);
    const char *const ways[] = {"sfx", "game/sfx.pck", NULL};
    for (int i = 0; i < 3; i++) {
        assert_string_not_equal(list(ways[i]), "none");
        assert_int_equal(scratch.warnings, i + 1);
        assert_string_equal(scratch.warning.file, "game/sfx.pck");
    }
    assert_null(ct_assets_effect(scratch.assets, "game/sfx.pck/a", NULL));
}

TEST(an_archive_keeps_its_index_until_it_is_whole_and_may_lose_a_file) {
    put_archive("a.pck", "a.effect.json", "{}");
    put_archive("b.pck", "b.effect.json", "{}");
    mount("a.pck"), mount("b.pck");
    assert_non_null(ct_assets_effect(scratch.assets, "a", NULL));
    put("new", "half written");
    assert_int_equal(rename("new", "a.pck"), 0);
    assert_string_equal(reload_fault(), "no change");
    put_archive("a.pck", "c.effect.json", "{}");
    assert_string_equal(reload_fault(), "a.pck/a.effect.json: is no longer there");
}

TEST(a_substitute_stands_until_it_is_taken_back) {
    ct_assets *small = ct_assets_create(&(ct_assets_def){.max_file_size = 16}, NULL);
    put("a.skill.json", "broken");
    assert_null(ct_assets_skill(small, "a.skill.json", NULL));
    assert_int_equal(ct_assets_substitute(small, "a.skill.json", "{", 1, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_assets_substitute(small, "a.skill.json", "{}", 2, &scratch.error), CT_OK);
    assert_int_equal(ct_assets_substitute(small, "a.skill.json", listed, 17, &scratch.error),
                     CT_ERROR_LIMIT);
    assert_int_equal(ct_assets_substitute(small, "none", "{}", 2, &scratch.error),
                     CT_ERROR_NOT_FOUND);
    assert_non_null(ct_assets_skill(small, "a.skill.json", NULL));
    assert_int_equal(ct_assets_substitute(small, "a.skill.json", NULL, 0, NULL), CT_ERROR_INVALID);
    ct_assets_destroy(small);
}

TEST(asking_twice_for_a_stream_gives_the_same_stand_in) {
    put("a.skill.json", "{}"), put("b.effect.json", "{}"), put("c.skill.json", "{");
    const ct_skill *skills[2];
    const ct_effect *effects[2];
    for (int i = 0; i < 2; i++) {
        skills[i] = ct_assets_stream_skill(scratch.assets, "a.skill.json", NULL);
        effects[i] = ct_assets_stream_effect(scratch.assets, NULL, NULL);
    }
    assert_true(skills[0] == skills[1] && effects[0] == effects[1]);
    assert_int_equal(ct_assets_pending_count(scratch.assets), 2);
    assert_non_null(ct_assets_effect(scratch.assets, "b.effect.json", NULL));
    assert_null(ct_assets_stream_skill(scratch.assets, "c.skill.json", NULL));
    put("d.effect.json", "{}");
    assert_null(ct_assets_stream_skill(scratch.assets, "d.effect.json", &scratch.error));
    assert_string_equal(scratch.error.message, "d.effect.json: holds an effect, not a skill");
    for (int i = 0; i < 2; i++) ct_skill_release(skills[i]), ct_effect_release(effects[i]);
}

TEST(the_budget_drops_what_was_asked_for_longest_ago) {
    const char *const names[] = {"a.effect.json", "b.effect.json", "c.effect.json"};
    for (int i = 0; i < 3; i++) put(names[i], "{}");
    ct_assets_effect(scratch.assets, names[0], NULL);
    ct_assets *tight = ct_assets_create(
        &(ct_assets_def){.memory_budget = 2 * ct_assets_cached_bytes(scratch.assets)}, NULL);
    for (int i = 0; i < 4; i++) ct_assets_effect(tight, names[i % 3], NULL);
    ct_assets_update(tight);
    for (int i = 0; i < 3; i++) put(names[i], "broken");
    for (int i = 0; i < 3; i++) assert_true(!ct_assets_effect(tight, names[i], NULL) == (i == 1));
    ct_assets_destroy(tight);
}

TEST(a_call_that_lacks_a_part_is_refused) {
    const ct_reader readers[] = {{.find = find_own},
                                 {"", .find = find_own},
                                 {"a", .read = read_own},
                                 {"a", .find = find_own}};
    for (int i = 0; i <= 4; i++) {
        assert_int_equal(ct_assets_mount_reader(scratch.assets, i < 4 ? &readers[i] : NULL, NULL),
                         CT_ERROR_INVALID);
    }
    for (int i = 0; i < 3; i++) {
        const char *name = i == 1 ? "" : NULL;
        assert_int_equal(ct_assets_add_element_class(
                             scratch.assets, i ? &(ct_element_class){.name = name} : NULL, NULL),
                         CT_ERROR_INVALID);
        assert_int_equal(ct_assets_add_motion_class(
                             scratch.assets, i ? &(ct_motion_class){.name = name} : NULL, NULL),
                         CT_ERROR_INVALID);
        assert_int_equal(ct_assets_mount(scratch.assets, name, NULL), CT_ERROR_INVALID);
        assert_int_equal(ct_assets_check(scratch.assets, name, NULL), CT_ERROR_INVALID);
    }
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(ct_assets_mount(scratch.assets, "pipe", NULL), CT_ERROR_UNSUPPORTED);
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(ct_assets_open_file(scratch.assets, "folder", &(ct_file){0}, &scratch.error),
                     CT_ERROR_INVALID);
    assert_string_equal(scratch.error.message, "folder: is a folder, not a file");
    assert_int_equal(ct_assets_mount_addons(scratch.assets, NULL), CT_OK);
    assert_null(ct_assets_name_of(scratch.assets, NULL));
    assert_null(ct_asset_kind_name((ct_asset_kind)8));
}

TEST(new_sounds_and_saved_banks_are_reported_once_however_many_name_them) {
    put("gfx/leaf.effect.json",
        "{'elements': [{'type': 'sound', 'paths': ['a.wav', 'A.wav'], 'event': 'boom'}]}");
    put("gfx/top.effect.json", "{'kind': 'effect'}");
    put("gfx/middle.effect.json", "{'elements': [{'type': 'container', 'effect': 'leaf.gfx'}, "
                                  "{'type': 'container', 'effect': 'leaf.gfx'}]}");
    put("a.bank.json", "{}");
    mount(".");
    ct_file bank;
    assert_true(ct_assets_effect(scratch.assets, "top", NULL) &&
                ct_assets_effect(scratch.assets, "middle", NULL));
    assert_int_equal(ct_assets_open_file(scratch.assets, "a.bank.json", &bank, NULL), CT_OK);
    ct_assets_close_file(scratch.assets, &bank);
    put("sfx/a.wav", "");
    put("a.bank.json", "{ }");
    put("gfx/top.effect.json", "{'elements': [{'type': 'container', 'effect': 'middle.gfx'}]}");
    ct_changes changes = ct_assets_reload(scratch.assets);
    int kinds[CT_ASSET_AUDIO_EVENT] = {0};
    for (int i = 0; i < changes.count; i++) kinds[changes.items[i].kind]++;
    assert_true(changes.count == 3 && kinds[CT_ASSET_SOUND] == 1 && kinds[CT_ASSET_DATA] == 1);
}

TEST(a_file_named_through_a_link_has_the_game_folder_of_its_true_place) {
    put("game/gfx/deep/a.effect.json", "{'elements': [{'type': 'container', 'effect': 'b.gfx'}]}");
    put("game/gfx/b.effect.json", "{}");
    assert_int_equal(symlink("game/gfx/deep", "link"), 0);
    const ct_asset *asset = ct_assets_inspect(scratch.assets, "link/a.effect.json", NULL);
    assert_contains(asset->references->asset->name, "/game/gfx/b.effect.json");
    const ct_rig *unnamed = ct_rig_create(&(ct_rig_def){0}, NULL, NULL);
    assert_null(ct_assets_name_of(scratch.assets, unnamed));
    ct_rig_release(unnamed);
}

TEST(a_back_end_reads_a_path_from_the_root_or_gets_the_error) {
    put("sfxtra/a", "1");
    mount(".");
    ct_files files = ct_assets_files(scratch.assets);
    size_t size = 0;
    const void *bytes = files.read(files.user, "sfxtra/a", &size, NULL);
    assert_true(size == 1 && *(const char *)bytes == '1');
    files.release(files.user, bytes);
    assert_null(files.read(files.user, "sfx/a", &size, NULL));
    assert_int_equal(
        ct_assets_open_reference(scratch.assets, NULL, NULL, &(ct_file){0}, &scratch.error),
        CT_ERROR_NOT_FOUND);
}

RUN_TESTS(scratch_test(a_readers_files_are_listed_named_and_reloaded_by_version),
          scratch_test(a_folder_lists_its_archives_and_warns_of_a_broken_one),
          scratch_test(an_archive_keeps_its_index_until_it_is_whole_and_may_lose_a_file),
          scratch_test(a_substitute_stands_until_it_is_taken_back),
          scratch_test(asking_twice_for_a_stream_gives_the_same_stand_in),
          scratch_test(the_budget_drops_what_was_asked_for_longest_ago),
          scratch_test(a_call_that_lacks_a_part_is_refused),
          scratch_test(new_sounds_and_saved_banks_are_reported_once_however_many_name_them),
          scratch_test(a_file_named_through_a_link_has_the_game_folder_of_its_true_place),
          scratch_test(a_back_end_reads_a_path_from_the_root_or_gets_the_error))
