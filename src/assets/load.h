/* Loading one file into a definition. A new kind is one ct_loader in a file of its own, and a row
 * in load.c. The references that a loader makes through this header are what `check` and `trace`
 * see. */
#ifndef CT_ASSETS_LOAD_H
#define CT_ASSETS_LOAD_H

#include "cantrip/document.h"

#include "assets/assets.h"
#include "base/error.h"

typedef struct ct_load {
    ct_assets *assets;
    ct_source *source;
    ct_file file;
    const ct_document *document; /* NULL for a loader that `reads` the file itself */
    ct_arena scratch;            /* freed when the load ends */
    ct_reporter reporter;        /* for its warnings; silent if this file has had them before */
    ct_error *error;             /* never NULL; it gains the file's name if it has none */
    bool alone;                  /* references are not followed, and the result is thrown away */
    bool keeps;                  /* alone, but the result stays in `definition`, with no warnings */
    bool out_of_memory;          /* set by the functions below; the load then fails */

    const void *definition; /* the loader's result, with one reference; NULL for mere data */

    ct_array references, mentions;
    ct_map seen;  /* the first reference to each path */
    ct_map lines; /* of paths that the loader has respelled, by address */
    int depth, effect_depth, height;
    struct ct_load *outermost; /* whose `spent` this one adds to; NULL for its own */
    uint64_t spent;
    unsigned follows, differs; /* as in ct_reading, for the file and for all that it leads to */
} ct_load;

typedef struct ct_loader {
    ct_asset_kind kind;
    /* A file goes to the first loader that `reads` it, and otherwise is parsed and goes to the
     * first that `accepts` the document. Either may be NULL. */
    bool (*reads)(const ct_file *file);
    bool (*accepts)(const ct_document *document);
    ct_result (*load)(ct_load *load);
} ct_loader;

extern const ct_loader ct_effect_loader, ct_model_loader, ct_scene_loader;
extern const ct_loader ct_bank_loader, ct_gfx_loader, ct_skill_loader, ct_skill_table_loader;

/* What one file says about another. */
typedef struct ct_link {
    ct_asset_kind kind;
    const char *folder;    /* a CT_FOLDER_, or NULL for a mount's top */
    const char *path;      /* an empty one is no reference */
    const char *part;      /* may be NULL */
    const ct_source *from; /* whose folder CT_FOLDER_BESIDE is; default the file being loaded */
    int line;              /* default: that of `path` in the document */
} ct_link;

/* Each notes a reference, and gives NULL for an empty path or when loading alone. */

/* The definition that it leads to, which belongs to the assets. NULL, after one warning, if that is
 * missing, broken, of another kind, nested too deep or on the way to this file. */
const void *ct_load_definition(ct_load *load, const ct_link *link);
/* The file that it leads to, for ct_assets_read_source. NULL, after one warning, if missing. */
const ct_source *ct_load_part(ct_load *load, const ct_link *link);
/* A texture, a sound or an audio event, which whoever plays it looks for. */
void ct_load_mention(ct_load *load, const ct_link *link);

/* Counts bytes read or made towards `max_load_size`. Past that it is false, and the load stops as
 * if memory had run out; the outermost load then gives the true cause. */
bool ct_load_spend(ct_load *load, uint64_t bytes);
/* Zeroed items in the scratch arena, and counted so; NULL once the load has stopped. */
void *ct_load_allocate(ct_load *load, size_t count, size_t size);
/* Reads a file, counted so. Running out of memory stops the load. `error` may be NULL. */
ct_result ct_load_read(ct_load *load, const ct_source *source, ct_file *file, ct_error *error);
/* Parses a file, counted so; NULL with the load's error. */
ct_document *ct_load_parse(ct_load *load, const ct_file *file);
/* The file at a path under `folder`, with no warning and no reference noted; or NULL. */
const ct_source *ct_load_probe(ct_load *load, const ct_source *from, const char *folder,
                               const char *path);
/* A copy in the scratch arena, for a loader to fill in; NULL if memory runs out. */
void *ct_load_copy(ct_load *load, const void *items, int count, size_t size);
/* A warning at the line of `part`, a string or an item of the document; `part` may be NULL. */
void ct_load_warn(ct_load *load, const void *part, const char *format, ...) CT_PRINTF(3, 4);

/* Loads a source unless it is cached. CT_ASSET_DATA takes any kind. `parent` may be NULL. */
ct_result ct_assets_load(ct_assets *assets, ct_source *source, ct_asset_kind kind, ct_load *parent,
                         ct_error *error);
/* The definition with none of its references followed, for the caller to release. */
const void *ct_assets_load_alone(ct_assets *assets, ct_source *source, ct_asset_kind kind,
                                 ct_error *error);

#endif
