/* The files of an archive that is being written, and how they replace the old ones. */
#ifndef CT_CLI_PCK_PARTS_H
#define CT_CLI_PCK_PARTS_H

#include "cli/output.h"

typedef struct pck_parts pck_parts;

pck_parts *pck_parts_create(const char *archive);
/* Drops all that has not been committed. */
void pck_parts_destroy(pck_parts *parts);

/* These print their own message when they return false. The first is a writer's `write`. */
bool pck_parts_write(pck_parts *parts, int index, uint32_t offset, const void *bytes, size_t size);
/* Does all that needs room on the disk. `old` is the archive to be replaced, or NULL; close it
 * next. `has_lead` says that the new one opens by stating its own length. */
bool pck_parts_finish(pck_parts *parts, const ct_pck *old, bool has_lead);
/* Wherever this stops, the old or the new archive is there, whole. */
bool pck_parts_commit(pck_parts *parts);

#endif
