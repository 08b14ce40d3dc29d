/* Files that are not loose on disk: those of an archive, or of a game's own reader. Such a file's
 * name is its store's, a slash and its path. */
#ifndef CT_ASSETS_STORES_H
#define CT_ASSETS_STORES_H

#include "assets/assets.h"

typedef struct ct_store {
    ct_mount mount;
    ct_neighbourhood neighbourhood; /* of a file named through it; zero until then */
    ct_reader reader;               /* zero for an archive */
    ct_pck *pck;                    /* NULL for a reader, or with a `fault` */
    uint64_t stamp;
    ct_error fault;
} ct_store;

/* The archive at `real`, opened on first use. NULL, with an error, if it is broken. */
ct_store *ct_store_open(ct_assets *assets, const char *real, const char *name, ct_error *error);
/* The same for a store of other assets. NULL if memory runs out. */
ct_store *ct_store_share(ct_assets *assets, const ct_store *other);
/* The store that a name such as "game/gfx.pck/gfx/a.gfx" leads into, and the rest of the name.
 * CT_ERROR_NOT_FOUND, with no text, if there is none. */
ct_result ct_store_of_name(ct_assets *assets, const char *name, ct_store **store, const char **rest,
                           ct_error *error);
/* The archive of a game folder that serves a path: gfx.pck for gfx/..., and so on. As above. */
ct_result ct_store_serving(ct_assets *assets, const ct_mount *folder, const char *path,
                           ct_store **store, ct_error *error);

/* As ct_assets_find_in, for exactly this path. */
ct_result ct_store_find(ct_assets *assets, ct_store *store, const char *path, ct_source **found,
                        ct_error *error);
ct_result ct_store_read(const ct_assets *assets, const ct_store *store, const char *path,
                        void **bytes, size_t *size, ct_error *error);
uint64_t ct_store_stamp(const ct_store *store, const char *path);
void ct_store_list(const ct_store *store, void (*visit)(void *user, const char *path), void *user);

/* Opens again the archives that have been replaced, and says whether there were any. */
bool ct_stores_refresh(ct_assets *assets);
void ct_stores_close(ct_assets *assets);

#endif
