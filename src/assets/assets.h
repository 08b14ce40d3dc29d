/* The inside of ct_assets, and what a loader of one kind of definition builds on. */
#ifndef CT_ASSETS_ASSETS_H
#define CT_ASSETS_ASSETS_H

#include "cantrip/assets.h"

#include "assets/folders.h"

typedef struct ct_streaming ct_streaming;

/* A folder on disk, or a store. */
typedef struct ct_mount {
    const char *real;       /* its one true spelling; NULL for no folder */
    const char *name;       /* as the user would write it */
    struct ct_store *store; /* NULL for a folder */
} ct_mount;

/* Where the references of a named file are looked for, apart from the mounts. */
typedef struct ct_neighbourhood {
    ct_mount game;   /* the game folder around it: before the mounts, unless it is one of them */
    ct_mount beside; /* its own folder: after the mounts */
    /* The folder above that, once an effect with `relative_paths` has been loaded from outside the
     * mounts. It comes last, and serves only what is in its folders. */
    ct_mount package;
} ct_neighbourhood;

/* One file that has been found, whatever its spellings. It lives as long as the assets. */
typedef struct ct_source {
    ct_asset asset;
    const char *real;
    const ct_neighbourhood *neighbourhood; /* its own, or that of the file that led to it */

    const void *definition; /* of `asset.kind`, with one reference; NULL while not loaded */
    const ct_error *fault;  /* why the last load failed */
    ct_error *fault_room;   /* for `fault`, made when a load first fails */
    uint64_t content;       /* a hash of the bytes last loaded, which need no second warning */
    int height;             /* of an effect: its levels of nesting, counting itself */
    bool loading;
    bool wanted;   /* a load has been tried since it was last dropped */
    uint64_t used; /* when it was last asked for */

    struct ct_store *store;      /* NULL for a loose file */
    struct ct_mention *mentions; /* how each of its references was made */
    int reference_room;
    bool queued;            /* in the assets' `mentioners` */
    uint64_t stamp, digest; /* of the file as first read, or as last polled; 0 before that */
    void *substitute;       /* what it reads as, if not NULL */
    size_t substitute_size;
    uint64_t polled, searched; /* the last poll, and the last search for a circle, to reach it */
    bool saved, renewed;       /* as that poll found, and by it */
} ct_source;

/* What it takes to look for a reference again. */
typedef struct ct_mention {
    const ct_source *from;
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
    ct_array mentioners; /* of pointers: sources whose textures and sounds are yet to be found */
    ct_array texts;      /* of pointers; each once, so that loading a file again takes no more */
    ct_map text_by_hash;
    ct_array stores;  /* of pointers */
    ct_array retired; /* of definitions that a reload replaced, and callers may still point to */
    ct_array changes;
    ct_arena change_errors;
    uint64_t polls, searches, uses;
    bool reloading;    /* so a cached file may lead back to one that is being loaded */
    bool search_again; /* memory ran out while the last poll looked for new files */
    ct_streaming *streaming;

    ct_array skill_ids; /* see skill_table.h */
    ct_arena skill_id_texts;
    bool skill_ids_read;
    ct_array hash_tables;                     /* see content_hashes.h */
    ct_array element_classes, motion_classes; /* of pointers */
    struct ct_asset_points *points;           /* NULL without hooks */
};

/* The folder of the file that makes the reference. */
#define CT_FOLDER_BESIDE "."
/* Where Angelica keeps .att files. */
#define CT_FOLDER_ATTACKS "gfx/skillattack"

/* What a bare word may stand for. */
typedef enum ct_wanted {
    CT_WANT_SKILL = 1,
    CT_WANT_EFFECT = 2,
    CT_WANT_MODEL = 4, /* or a rig */
    CT_WANT_SCENE = 8,
    CT_WANT_ANY = 15
} ct_wanted;

static inline ct_wanted ct_wanted_for(ct_asset_kind kind) {
    return kind == CT_ASSET_DATA ? CT_WANT_ANY : (ct_wanted)(1 << (kind - CT_ASSET_SKILL));
}

static inline ct_source *ct_source_at(const ct_assets *assets, int index) {
    return ((ct_source **)assets->sources.items)[index];
}

bool ct_streaming_open(ct_assets *assets);
/* Also empties the cache. */
void ct_streaming_close(ct_assets *assets);
/* Around every public call that touches what a background job does. They nest. */
void ct_assets_enter(ct_assets *assets);
void ct_assets_leave(ct_assets *assets);

/* A copy that lasts as long as the assets, one for each text. NULL if memory runs out. */
const char *ct_assets_keep_text(ct_assets *assets, const char *text);
/* A mount that lacks a name stands for memory having run out. */
ct_result ct_assets_add_mount(ct_assets *assets, ct_mount mount, ct_error *error);
void ct_assets_keep_to_budget(ct_assets *assets);
/* Looks for the textures and sounds that loads have named. False if memory runs out. */
bool ct_assets_find_mentions(ct_assets *assets);
uint64_t ct_source_stamp(const ct_source *source);

/* False if memory runs out. */
bool ct_neighbourhood_open_package(ct_assets *assets, ct_neighbourhood *near);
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

/* A path that was taken for UTF-8 may have been GBK. False if that makes no other path. */
bool ct_path_read_as_gbk(char out[CT_PATH_SIZE], const char *path);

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
