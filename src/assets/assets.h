/* The inside of ct_assets, and what a loader of one kind of definition builds on. */
#ifndef CT_ASSETS_ASSETS_H
#define CT_ASSETS_ASSETS_H

#include "cantrip/assets.h"

#include "assets/folders.h"

/* A folder on disk. */
typedef struct ct_mount {
    const char *real; /* its one true spelling; NULL for no folder */
    const char *name; /* as the user would write it */
} ct_mount;

/* Where the references of a named file are looked for, apart from the mounts. */
typedef struct ct_neighbourhood {
    ct_mount game;   /* the game folder around it: before the mounts, unless it is one of them */
    ct_mount beside; /* its own folder: after the mounts */
} ct_neighbourhood;

/* One file that has been found, whatever its spellings. It lives as long as the assets. */
typedef struct ct_source {
    ct_asset asset;
    const char *real;
    const ct_neighbourhood *neighbourhood; /* its own, or that of the file that led to it */

    const void *definition; /* of `asset.kind`, with one reference; NULL while not loaded */
    const ct_error *fault;  /* why the last load failed */
    uint64_t content;       /* a hash of the bytes last loaded, which need no second warning */
    int height;             /* of an effect: its levels of nesting, counting itself */
    bool loading;
} ct_source;

/* A reference that loading does not follow, such as a texture. */
typedef struct ct_mention {
    const ct_source *from;
    ct_reference *reference;
    const char *folder, *path;
} ct_mention;

struct ct_assets {
    ct_assets_def def; /* with every default filled in */
    ct_arena arena;
    ct_folders folders;
    ct_array mounts;         /* of ct_mount, the winner last */
    ct_array neighbourhoods; /* of pointers, the latest named last */
    ct_array sources;        /* of pointers */
    ct_map source_by_path;
    ct_array mentions;  /* of ct_mention, still to be looked for */
    ct_array skill_ids; /* see skill_table.h */
    bool skill_ids_read;
    ct_array element_classes, motion_classes; /* of pointers */
    struct ct_asset_points *points;           /* NULL without hooks */
};

/* The folder of the file that makes the reference. */
#define CT_FOLDER_BESIDE "."

/* What a bare word may stand for. */
typedef enum ct_wanted {
    CT_WANT_SKILL = 1,
    CT_WANT_EFFECT = 2,
    CT_WANT_MODEL = 4, /* or a rig */
    CT_WANT_SCENE = 8,
    CT_WANT_ANY = 15
} ct_wanted;

/* The file for a name from the user; NULL with an error if there is none. */
ct_source *ct_assets_find_name(ct_assets *assets, const char *name, ct_wanted wanted,
                               ct_error *error);
/* The file for a reference that `from`, which may be NULL, makes under `folder`. With a `from`,
 * the folder may be CT_FOLDER_BESIDE. */
ct_source *ct_assets_find(ct_assets *assets, const ct_source *from, const char *folder,
                          const char *path, ct_error *error);
/* The same for a clean path in one mount. CT_ERROR_NOT_FOUND is the only error that fills in no
 * text. */
ct_result ct_assets_find_in(ct_assets *assets, const ct_mount *mount, const char *path,
                            ct_source **found, ct_error *error);

/* Where a reference leads within a mount, in clean UTF-8. False if it leads out, or is too long. */
bool ct_reference_path(char out[CT_PATH_SIZE], const ct_source *from, const char *folder,
                       const char *path);

/* Whether a true spelling is that of a mount, or of something in one. */
bool ct_assets_is_mounted(const ct_assets *assets, const char *real);

/* The source of the file at `real`, made on first use; NULL if memory runs out. */
ct_source *ct_assets_intern(ct_assets *assets, const char *real, const char *name,
                            const char *path);

ct_result ct_assets_read_source(ct_assets *assets, const ct_source *source, ct_file *file,
                                ct_error *error);

#endif
