#define _XOPEN_SOURCE 700

#include "assets/scratch.h"

#define FIRE_UTF8 "\xE7\x81\xAB"
#define FIRE_GBK "\xBB\xF0"

/* The file's text, or "" if it cannot be read. */
static const char *text_of(ct_result result, ct_file *file) {
    static char text[64];
    snprintf(text, sizeof text, "%s", result == CT_OK ? (const char *)file->bytes : "");
    ct_assets_close_file(scratch.assets, file);
    return text;
}

static const char *reference(const char *folder, const char *path) {
    ct_file file;
    return text_of(ct_assets_open_reference(scratch.assets, folder, path, &file, &scratch.error),
                   &file);
}

static const char *named(const char *name) {
    ct_file file;
    return text_of(ct_assets_open_file(scratch.assets, name, &file, &scratch.error), &file);
}

TEST(a_later_mount_wins_and_an_earlier_one_shows_through) {
    put("base/sfx/a.wav", "base a");
    put("base/sfx/b.wav", "base b");
    put("mod/SFX/A.WAV", "mod a");
    mount("base");
    mount("mod");
    assert_string_equal(reference(CT_FOLDER_SOUNDS, "a.wav"), "mod a");
    assert_string_equal(reference(CT_FOLDER_SOUNDS, "b.wav"), "base b");
}

TEST(any_letter_case_and_either_slash_find_the_file) {
    put("game/Gfx/Textures/Fire/Spark.dds", "spark");
    mount("game");
    ct_random random = ct_random_seed(1, 0);
    for (int round = 0; round < 200; round++) {
        char path[] = "gfx/textures/fire/spark.dds";
        for (char *c = path; *c; c++) {
            if (ct_random_unit(&random) < 0.5f || *c == '.') continue;
            *c = (char)(*c == '/' ? '\\' : *c - 'a' + 'A');
        }
        assert_string_equal(reference(NULL, path), "spark");
    }
    assert_string_equal(reference(CT_FOLDER_TEXTURES, "\\x\\..\\.\\fire\\\\spark.dds"), "spark");
}

TEST(folders_that_differ_only_in_case_are_both_searched) {
    put("game/gfx/a.txt", "a");
    put("game/Gfx/b.txt", "b");
    mount("game");
    assert_string_equal(reference("gfx", "a.txt"), "a");
    assert_string_equal(reference("gfx", "b.txt"), "b");
}

TEST(names_match_in_gbk_and_in_utf8) {
    put("game/gbk/" FIRE_GBK, "one");
    put("game/utf8/" FIRE_UTF8, "two");
    put("game/\xCF\xB5\xCD\xB3", "also well-formed UTF-8");
    put("game/\x81\x5C", "ends in a backslash");
    mount("game");
    assert_string_equal(reference("gbk", FIRE_UTF8), "one");
    assert_string_equal(reference("utf8", FIRE_GBK), "two");
    assert_string_equal(reference(NULL, "\xE7\xB3\xBB\xE7\xBB\x9F"), "also well-formed UTF-8");
    assert_string_equal(reference(NULL, "\xE4\xB9\x97"), "ends in a backslash");
    assert_string_equal(named("game/GBK/" FIRE_UTF8), "one");
}

TEST(no_reference_leaves_the_mounts) {
    put("outside.txt", "outside");
    put("game/gfx/a.txt", "a");
    assert_int_equal(symlink("../../outside.txt", "game/gfx/link.txt"), 0);
    assert_int_equal(symlink("../..", "game/gfx/up"), 0);
    mount("game");
    char absolute[128];
    snprintf(absolute, sizeof absolute, "%s/outside.txt", scratch.folder);
    const char *paths[] = {"../../outside.txt", "..\\..\\outside.txt", absolute, "up/outside.txt",
                           "link.txt"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_string_equal(reference("gfx", paths[i]), "");
    }
    assert_contains(scratch.error.message, "link that leads out of the mounts");
}

TEST(a_link_is_followed_into_another_mount) {
    put("store/a.txt", "a");
    put("game/b.txt", "b");
    assert_int_equal(symlink("../store", "game/gfx"), 0);
    mount("store");
    mount("game");
    assert_string_equal(reference("gfx", "a.txt"), "a");
}

static void count_name(void *user, const char *name) {
    assert_string_equal(name, "game/file");
    ++*(int *)user;
}

TEST(loops_and_pipes_do_not_hang) {
    put("game/file", "file");
    assert_int_equal(symlink(".", "game/a") | symlink(".", "game/A") | symlink("me", "game/me"), 0);
    assert_int_equal(mkfifo("game/pipe.gfx", 0600), 0);
    mount("game");
    char deep[128] = "";
    for (size_t i = 0; i < 120; i++) deep[i] = "a/"[i % 2];
    assert_string_equal(reference(deep, "absent"), "");
    assert_string_equal(reference(NULL, "me"), "");
    assert_string_equal(reference(NULL, "pipe.gfx"), "");
    assert_string_equal(named("game/pipe.gfx"), "");
    assert_contains(scratch.error.message, "pipe or a device");

    int count = 0;
    assert_int_equal(ct_assets_list(scratch.assets, "game", count_name, &count, NULL), CT_OK);
    assert_int_equal(count, 1);
}

TEST(a_file_past_the_size_limit_is_refused) {
    put("ten", "0123456789");
    put("nine", "012345678");
    ct_assets_destroy(scratch.assets);
    scratch.assets = ct_assets_create(&(ct_assets_def){.max_file_size = 9}, NULL);
    assert_string_equal(named("nine"), "012345678");
    assert_string_equal(named("ten"), "");
    assert_int_equal(scratch.error.code, CT_ERROR_LIMIT);
}

TEST(only_an_existing_folder_mounts) {
    put("file", "");
    assert_int_equal(ct_assets_mount(scratch.assets, "absent", NULL), CT_ERROR_NOT_FOUND);
    assert_int_equal(ct_assets_mount(scratch.assets, "file", NULL), CT_ERROR_UNSUPPORTED);
    assert_int_equal(ct_assets_mount(scratch.assets, NULL, NULL), CT_ERROR_INVALID);
}

TEST(a_name_is_on_disk_or_in_the_mounts_or_a_bare_word) {
    put("game/gfx/sgc/bolt.sgc", "skill");
    put("game/gfx/bolt.gfx", "effect");
    put("game/gfx/puff.effect.json", "puff");
    put("gfx/bolt.gfx", "on disk");
    mount("game");
    assert_string_equal(named("gfx/bolt.gfx"), "on disk");
    assert_string_equal(named("GFX\\SGC\\bolt.sgc"), "skill");
    assert_string_equal(named("bolt"), "skill");
    assert_string_equal(named("bolt.gfx"), "effect");
    assert_string_equal(named("puff"), "puff");
    assert_string_equal(named("nothing"), "");
    assert_string_equal(scratch.error.message, "nothing: no such file on disk or in the mounts");
}

TEST(a_named_file_brings_its_game_folder_and_what_lies_beside_it) {
    put("base/sfx/a.wav", "base a");
    put("mod/sfx/a.wav", "mod a");
    put("mod/gfx/gfx/deep/x.gfx", "x");
    put("flat/y.gfx", "y");
    put("flat/b.png", "b");
    mount("base");
    assert_string_equal(named("mod/gfx/gfx/deep/x.gfx"), "x");
    assert_string_equal(reference(CT_FOLDER_SOUNDS, "a.wav"), "mod a");
    assert_string_equal(reference(CT_FOLDER_TEXTURES, "b.png"), "");
    assert_string_equal(named("flat/y.gfx"), "y");
    assert_string_equal(reference(CT_FOLDER_TEXTURES, "b.png"), "b");
}

TEST(naming_a_file_of_a_mount_keeps_the_order_of_the_mounts) {
    put("base/gfx/x.gfx", "x");
    put("base/sfx/a.wav", "base a");
    put("mod/sfx/a.wav", "mod a");
    mount("base");
    mount("mod");
    assert_string_equal(named("base/gfx/x.gfx"), "x");
    assert_string_equal(reference(CT_FOLDER_SOUNDS, "a.wav"), "mod a");
}

TEST(a_converted_file_answers_to_its_old_name) {
    put("base/gfx/a.gfx", "base a");
    put("mod/gfx/a.effect.json", "mod a");
    put("mod/gfx/b.effect.json", "json b");
    put("mod/gfx/b.gfx", "gfx b");
    mount("base");
    mount("mod");
    assert_string_equal(reference(CT_FOLDER_EFFECTS, "a.GFX"), "mod a");
    assert_string_equal(reference(CT_FOLDER_EFFECTS, "b.gfx"), "gfx b");
    assert_string_equal(reference(CT_FOLDER_EFFECTS, "b.effect.json"), "json b");
}

RUN_TESTS(scratch_test(a_later_mount_wins_and_an_earlier_one_shows_through),
          scratch_test(any_letter_case_and_either_slash_find_the_file),
          scratch_test(folders_that_differ_only_in_case_are_both_searched),
          scratch_test(names_match_in_gbk_and_in_utf8),
          scratch_test(no_reference_leaves_the_mounts),
          scratch_test(a_link_is_followed_into_another_mount),
          scratch_test(loops_and_pipes_do_not_hang),
          scratch_test(a_file_past_the_size_limit_is_refused),
          scratch_test(only_an_existing_folder_mounts),
          scratch_test(a_name_is_on_disk_or_in_the_mounts_or_a_bare_word),
          scratch_test(a_named_file_brings_its_game_folder_and_what_lies_beside_it),
          scratch_test(naming_a_file_of_a_mount_keeps_the_order_of_the_mounts),
          scratch_test(a_converted_file_answers_to_its_old_name))
