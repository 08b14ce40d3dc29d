#include "mixin/support/fixture.h"

ct_hooks *hooks;
const ct_host *host;
ct_error error;

void fixture_reopen(const ct_mixins_def *def, const char *report_folder) {
    ct_hooks_destroy(hooks);
    hooks = make_hooks((ct_hooks_def){.report_folder = report_folder});
    assert_int_equal(ct_mixins_enable(hooks, def, &error), CT_OK);
    host = ct_hooks_host(hooks, NULL);
}

int fixture_open(void **state) {
    (void)state;
    fixture_reopen(NULL, NULL);
    return 0;
}

int fixture_close(void **state) {
    (void)state;
    ct_hooks_destroy(hooks);
    hooks = NULL;
    return 0;
}

ct_mixin must_add(const ct_host *by, const ct_mixin_def *def) {
    ct_mixin mixin = ct_mixin_add(by, def, &error);
    if (!mixin.id) fail_msg("refused: %s", error.message);
    return mixin;
}

void must_remove(const ct_host *by, ct_mixin mixin) {
    if (ct_mixin_remove(by, mixin, &error) != CT_OK) fail_msg("not removed: %s", error.message);
}

void must_refuse(const ct_host *by, const ct_mixin_def *def, const char *reason) {
    if (ct_mixin_add(by, def, &error).id) fail_msg("installed, despite: %s", reason);
    assert_contains(error.message, reason);
}

int installed_count(void) {
    return ct_mixins_list(hooks, NULL, 0);
}
