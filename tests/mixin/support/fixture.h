/* Hooks with mixins enabled made afresh for each test. */
#ifndef CT_TESTS_MIXIN_FIXTURE_H
#define CT_TESTS_MIXIN_FIXTURE_H

#include "cantrip/mixin.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

CT_BEGIN_DECLS

#include "hooks/support/harness.h"

#define MIXIN_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_open, fixture_close)

extern ct_hooks *hooks;
extern const ct_host *host;
extern ct_error error;

int fixture_open(void **state);
int fixture_close(void **state);
/* The same, with conflicts.json written to a folder. */
void fixture_reopen(const ct_mixins_def *def, const char *report_folder);

/* These fail the test unless the call succeeds. */
ct_mixin must_add(const ct_host *by, const ct_mixin_def *def);
void must_remove(const ct_host *by, ct_mixin mixin);
/* Fails the test unless the mixin is refused, with that text in the reason. */
void must_refuse(const ct_host *by, const ct_mixin_def *def, const char *reason);

int installed_count(void);

CT_END_DECLS

#endif
