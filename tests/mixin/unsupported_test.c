/* Built only where nothing can be patched. */
#include "mixin/support/triple_point.h"

TEST(every_mixin_is_unsupported) {
    assert_false(ct_mixins_supported());
    ct_mixin_def wrap = triple_wrap();
    must_refuse(host, &wrap, "unsupported");
    assert_int_equal(error.code, CT_ERROR_UNSUPPORTED);
    assert_true(ct_binding_find(host, &wrap.target, &error) == NULL);
    assert_int_equal(error.code, CT_ERROR_UNSUPPORTED);
}

TEST(a_game_hook_point_is_unavailable) {
    define_triple(triple_wrap());
    subscribe_increment("a");
    assert_false(ct_point_live(hooks, TRIPLE_POINT));
    assert_contains(logged, "game.triple unavailable: target_triple: unsupported");
}

TEST(a_declared_hook_point_works_as_anywhere) {
    ct_point *point = ct_point_define(hooks, &(ct_point_def){.type = TRIPLE}, &error);
    subscribe_increment("a");
    triple payload = {sizeof payload, 1, 4, 0};
    assert_true(ct_fire(point, &payload));
    assert_int_equal(payload.x, 5);
}

RUN_TESTS(MIXIN_TEST(every_mixin_is_unsupported), MIXIN_TEST(a_game_hook_point_is_unavailable),
          MIXIN_TEST(a_declared_hook_point_works_as_anywhere))
