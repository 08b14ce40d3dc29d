/* addon.json, and the order that a folder's manifests load in. */
#ifndef CT_ADDONS_MANIFEST_H
#define CT_ADDONS_MANIFEST_H

#include "cantrip/hooks.h"

#include "base/arena.h"

typedef struct ct_requirement {
    const char *id;
    const char *version; /* the lowest that will do, or NULL */
    bool needed;         /* otherwise it only sets the order */
} ct_requirement;

typedef struct ct_manifest {
    ct_addon_info info;
    const char *library; /* its file name, or NULL for an addon of assets alone */
    ct_requirement *requirements;
    int requirement_count;
    const char *problem; /* why it is skipped, or NULL */
} ct_manifest;

/* Reads `folder`/addon.json. Strings go in the arena. */
ct_result ct_manifest_read(ct_arena *arena, const char *folder, ct_manifest *manifest,
                           ct_error *error);
/* Compares versions such as "1.10" number by number, as strcmp would answer. */
int ct_version_compare(const char *a, const char *b);

/* Puts the manifests in load order, and gives a `problem` to duplicates and to members of a cycle.
 * The order depends only on what they hold. False if memory runs out. */
bool ct_manifests_order(ct_arena *arena, ct_manifest *manifests, int count);

#endif
