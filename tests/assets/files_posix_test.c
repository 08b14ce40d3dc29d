#define _XOPEN_SOURCE 700

#include "assets/scratch.h"

static void assert_serves(const char *path, const char *text) {
    ct_files files = ct_assets_files(scratch.assets);
    size_t size = 0;
    const void *bytes = files.read(files.user, path, &size, &scratch.error);
    assert_non_null(bytes);
    assert_int_equal(size, strlen(text));
    assert_memory_equal(bytes, text, size);
    files.release(files.user, bytes);
}

TEST(a_back_end_reads_any_path_from_the_games_root) {
    put("game/gfx/textures/a.png", "texture");
    put("game/sfx/a.wav", "sound");
    put("game/sfx2/a.wav", "other");
    mount("game");
    assert_serves("gfx/textures/a.png", "texture");
    assert_serves("sfx/a.wav", "sound");
    assert_serves("sfx2/a.wav", "other");
}

TEST(a_back_end_finds_a_texture_beside_the_effect_that_was_named) {
    put("loose/a.effect.json", "{\"elements\": []}");
    put("loose/a.png", "beside");
    assert_non_null(ct_assets_effect(scratch.assets, "loose/a.effect.json", NULL));
    assert_serves("gfx/textures/a.png", "beside");
}

TEST(a_missing_file_gives_null_and_the_error) {
    ct_files files = ct_assets_files(scratch.assets);
    size_t size = 0;
    assert_null(files.read(files.user, "sfx/gone.wav", &size, &scratch.error));
    assert_int_equal(scratch.error.code, CT_ERROR_NOT_FOUND);
}

RUN_TESTS(scratch_test(a_back_end_reads_any_path_from_the_games_root),
          scratch_test(a_back_end_finds_a_texture_beside_the_effect_that_was_named),
          scratch_test(a_missing_file_gives_null_and_the_error))
