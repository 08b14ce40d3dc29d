/* The tables of content hashes that released files had, one for each mount or game folder. */
#ifndef CT_ASSETS_CONTENT_HASHES_H
#define CT_ASSETS_CONTENT_HASHES_H

#include "assets/load.h"
#include "base/definition.h"

#define CT_HASH_TABLE_KIND "content_hashes"

enum { CT_MOST_RELEASES = 256 };

typedef struct ct_hash_entry {
    const char *path;
    ct_content_name name;
    int release;
    int earlier; /* the entry before it with the same stem, or -1 */
} ct_hash_entry;

typedef struct ct_hash_table {
    ct_mount mount;
    ct_arena texts;
    ct_array releases; /* of their names, the oldest first */
    ct_array entries;  /* in that order too */
    ct_map last_by_stem;
} ct_hash_table;

extern const ct_loader ct_hash_table_loader;

bool ct_is_hash_table(const char *name);

/* Empty for a mount that has none. Free it after a failure too. */
ct_result ct_hash_table_read(ct_assets *assets, ct_mount mount, ct_hash_table *table,
                             ct_error *error);
void ct_hash_table_free(ct_hash_table *table);
/* Under the last release. `path` must outlive the table. False if memory runs out. */
bool ct_hash_table_add(ct_hash_table *table, const char *path, ct_content_name name);
/* What a table calls a file. */
const char *ct_hash_table_path(const ct_hash_table *table, const ct_source *source);
/* The last entry whose path is the same up to its extensions, or -1. */
int ct_hash_table_last(const ct_hash_table *table, const char *path);

/* Gives a definition that has just loaded its file's former names. False if memory runs out. */
bool ct_load_add_former_names(ct_load *load);
/* So that they are read again when next needed. */
void ct_hash_tables_forget(ct_assets *assets);

#endif
