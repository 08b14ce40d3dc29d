/* For `check --caster`: which of a skill's anchors would fall back on given rigs. */
#ifndef CT_CLI_ANCHOR_CHECK_H
#define CT_CLI_ANCHOR_CHECK_H

#include "cantrip/assets.h"

typedef struct anchor_check {
    ct_world *world; /* NULL while there is nothing to check against */
    ct_actor caster, target;
} anchor_check;

/* Either name may be NULL; without a target, the caster's rig stands for it too. */
ct_result anchor_check_open(anchor_check *check, ct_assets *assets, const char *caster,
                            const char *target, ct_error *error);
void anchor_check_close(anchor_check *check);
/* Warns of each anchor of a skill's file that names a place which its rig lacks. */
void anchor_check_skill(const anchor_check *check, ct_assets *assets, const char *name,
                        const ct_reporter *reporter);

#endif
