/* The three forms of `cantrip hooks`. */
#ifndef CT_CLI_HOOKS_PRINT_H
#define CT_CLI_HOOKS_PRINT_H

#include "cantrip/mixin.h"
#include "cli/cli.h"

typedef struct hooks_report {
    const ct_hooks_listing *listing;
    const ct_mixin_info *mixins;
    int mixin_count;
    bool timed; /* a skill was cast, so calls and times mean something */
} hooks_report;

void hooks_print_text(const hooks_report *report);
void hooks_print_json(const hooks_report *report);
/* The reference of the defined points; docs/hook-points.md is this. */
void hooks_print_markdown(const hooks_report *report);

#endif
