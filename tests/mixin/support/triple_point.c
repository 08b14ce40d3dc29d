#include "mixin/support/triple_point.h"

ct_point *triple_point;

CT_WRAP(fire_triple, "target_triple", int, (int x)) {
    triple payload = {sizeof payload, 1, x, 0};
    ct_outcome outcome = ct_fire_before(triple_point, &payload);
    if (!outcome.replaced) payload.result = CT_NEXT(fire_triple)(payload.x);
    ct_fire_after(triple_point, &payload, &outcome);
    return payload.result;
}

ct_mixin_def triple_wrap(void) {
    ct_mixin_def wrap = fire_triple;
    wrap.target.level = CT_BINDING_VERIFIED;
    return wrap;
}

void define_triple(ct_mixin_def wrap) {
    const ct_host *core = ct_hooks_host(hooks, "core");
    ct_point_def def = {.type = TRIPLE};
    assert_int_equal(ct_game_point_define(core, &def, &wrap, &triple_point, &error), CT_OK);
}

static void increment(void *payload, void *user) {
    (void)user;
    ((triple *)payload)->x++;
}

ct_subscription subscribe_increment(const char *owner) {
    const ct_host *addon = ct_hooks_host(hooks, owner);
    ct_handler_def def = {.type = TRIPLE, .before = increment};
    ct_subscription subscription = addon->subscribe(addon, &def, &error);
    assert_true(subscription.id);
    return subscription;
}
