/* The battle and the corpus with their real files, on every path of this build. */
#include "determinism/hashes.h"
#include "support/check.h"

static void compare_loaded(const scene_kind *kind) {
    scene s = {.assets = ct_assets_create(NULL, NULL)};
    assert_int_equal(ct_assets_mount(s.assets, CANTRIP_SOURCE_DIR "/assets", NULL), CT_OK);
    ct_error error = {0};
    bool loaded = load_scene(&s, kind->needs, &error);
    if (loaded) compare_scene(kind, &s);
    ct_assets_destroy(s.assets);
    if (error.code == CT_ERROR_UNSUPPORTED) skip(); /* the mage needs cgltf */
    assert_true(loaded);
}

TEST(the_battle_gives_the_same_bits_on_every_path) {
    compare_loaded(&BATTLE_SCENE);
}

TEST(the_corpus_gives_the_same_bits_on_every_path) {
    corpus_path("");
    compare_loaded(&CORPUS_SCENE);
}

RUN_TESTS(cmocka_unit_test(the_battle_gives_the_same_bits_on_every_path),
          cmocka_unit_test(the_corpus_gives_the_same_bits_on_every_path))
