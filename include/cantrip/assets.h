/* Finding and loading files: mounted folders, and a cache of the definitions read from them.
 *
 *     ct_assets *assets = ct_assets_create(NULL, &error);
 *     ct_assets_mount(assets, "assets", &error);
 *     const ct_skill *fireball = ct_assets_skill(assets, "fireball", &error);
 *
 * Files are named in two ways:
 *  - A *reference* is what one file says about another. It is looked up in the mounts alone, in any
 *    letter case and with either slash, and `..` cannot take it out of them.
 *  - A *name* comes from the user or the program: a path on disk, a path within the mounts, or a
 *    bare word such as "fireball". Naming a file also makes its neighbours findable: the game
 *    folder that it lies in, and as a last resort the files beside it.
 *
 * Use one ct_assets from one thread at a time. The definitions that it gives may go to any thread.
 */
#ifndef CANTRIP_ASSETS_H
#define CANTRIP_ASSETS_H

#include "cantrip/base.h"

CT_BEGIN_DECLS

/* Where each kind of reference starts from, within a mount. */
#define CT_FOLDER_SKILLS "gfx/sgc"
#define CT_FOLDER_EFFECTS "gfx"
#define CT_FOLDER_TEXTURES "gfx/textures"
#define CT_FOLDER_EFFECT_MODELS "gfx/models"
#define CT_FOLDER_SOUNDS "sfx"
#define CT_FOLDER_MODELS "models"

/* Effects inside effects, counting the outermost. */
#define CT_MAX_EFFECT_NESTING 16

typedef struct ct_assets ct_assets;
struct ct_element_class;
struct ct_motion_class;
struct ct_scene;

typedef struct ct_assets_def {
    ct_allocator allocator;
    ct_reporter reporter;   /* hears of missing and broken references, once for each file */
    size_t max_file_size;   /* bytes; a larger file is refused unread. Default 256 MiB */
    struct ct_hooks *hooks; /* opens the assets to addons; one ct_assets at a time. See points.h */
} ct_assets_def;

/* The bytes of one file. Give it back with ct_assets_close. */
typedef struct ct_file {
    const char *name;  /* where it was found, for messages; it can be opened again by this name */
    const void *bytes; /* followed by a zero byte, which `size` does not count */
    size_t size;
} ct_file;

/* `def` may be NULL. Returns NULL if memory runs out. */
CT_API ct_assets *ct_assets_create(const ct_assets_def *def, ct_error *error);
/* Releases the cache's references; definitions that a world or the caller retained live on. */
CT_API void ct_assets_destroy(ct_assets *assets);

/* Adds a folder laid out like a game's (gfx/, sfx/, models/, configs/). A later mount wins.
 * Definitions that are already loaded keep the files that they were linked to. */
CT_API ct_result ct_assets_mount(ct_assets *assets, const char *path, ct_error *error);

/* Mounts the `assets` folder of each loaded addon, in load order, and registers the motions and
 * elements that they offer. Does nothing without `hooks`. */
CT_API ct_result ct_assets_mount_addons(ct_assets *assets, ct_error *error);

/* Each lets files name a class of the game's, which must outlive the definitions that use it.
 * Register before loading; of two classes with one name the later wins. */
CT_API ct_result ct_assets_add_element_class(ct_assets *assets,
                                             const struct ct_element_class *element_class,
                                             ct_error *error);
CT_API ct_result ct_assets_add_motion_class(ct_assets *assets,
                                            const struct ct_motion_class *motion_class,
                                            ct_error *error);

/* Reads the reference `path` under `folder`, which is a CT_FOLDER_ or NULL for a mount's top. */
CT_API ct_result ct_assets_read(ct_assets *assets, const char *folder, const char *path,
                                ct_file *file, ct_error *error);
/* Reads a file by name. A bare word is tried as a skill, then an effect, a model and a rig. */
CT_API ct_result ct_assets_open(ct_assets *assets, const char *name, ct_file *file,
                                ct_error *error);
/* Frees the bytes and zeroes `file`. A zeroed file is allowed. */
CT_API void ct_assets_close(ct_assets *assets, ct_file *file);

/* Each loads a definition by name, with all the definitions that it refers to. A file is loaded
 * once, however it is spelled. The result belongs to `assets`: retain it to keep it longer.
 * A missing or broken file gives NULL and an error; one that it refers to gives a warning, and the
 * rest plays. */
CT_API const ct_effect *ct_assets_effect(ct_assets *assets, const char *name, ct_error *error);
CT_API const ct_skill *ct_assets_skill(ct_assets *assets, const char *name, ct_error *error);
CT_API const ct_rig *ct_assets_rig(ct_assets *assets, const char *name, ct_error *error);
CT_API const struct ct_scene *ct_assets_scene(ct_assets *assets, const char *name, ct_error *error);

/* The skill that the mounts' configs/skills.json gives for an id. A `section` from 1 asks
 * configs/multi_section_skill.txt too, and never falls back to section 0. As names, these are
 * "1234" and "1234:2". */
CT_API const ct_skill *ct_assets_skill_by_id(ct_assets *assets, int id, int section,
                                             ct_error *error);
/* What multi_section_skill.txt appends to the name of the caster's action for that section, or "".
 * It lives as long as the assets. */
CT_API const char *ct_assets_action_suffix(ct_assets *assets, int id, int section);

/* Empties the cache, as between levels. Definitions that a world or the caller retained live on,
 * and a file that is asked for again is read again. */
CT_API void ct_assets_unload(ct_assets *assets);

/* For tools: what files are, and how they refer to each other. */

typedef enum ct_asset_kind {
    CT_ASSET_DATA, /* anything else, such as a skin, a clip or a table */
    CT_ASSET_SKILL,
    CT_ASSET_EFFECT,
    CT_ASSET_MODEL, /* whatever loads as a rig */
    CT_ASSET_SCENE,
    CT_ASSET_TEXTURE,
    CT_ASSET_SOUND,
    CT_ASSET_AUDIO_EVENT /* a name for the game's audio engine, and no file */
} ct_asset_kind;

typedef struct ct_reference {
    ct_asset_kind kind;
    const char *path;             /* with its folder in front, as in "gfx/textures/spark.png" */
    const char *user;             /* the part that makes it, such as an element's name; may be "" */
    int line;                     /* 0 where there is none */
    const struct ct_asset *asset; /* the file that it leads to; NULL if that is missing */
    const char *fault;            /* why it cannot be used, unless it is simply missing */
} ct_reference;

/* One file, whatever its spellings. It lives as long as the assets. */
typedef struct ct_asset {
    ct_asset_kind kind;
    int index;        /* counts the files found so far from 0, for a caller's own tables */
    const char *name; /* as in ct_file */
    const char *path; /* within its game folder; outside one, just the file's name */
    const ct_reference *references; /* none until it has been loaded */
    int reference_count;
} ct_asset;

/* Loads a file of any kind by name, as above, and also looks for the textures and sounds that it
 * and the files under it name. Those are neither read nor reported. */
CT_API const ct_asset *ct_assets_inspect(ct_assets *assets, const char *name, ct_error *error);
/* Reads and checks one file by name without following its references or caching it. */
CT_API ct_result ct_assets_check(ct_assets *assets, const char *name, ct_error *error);

/* Calls `visit` with the name of every file under a folder on disk or in the mounts, in the order
 * of their names; for NULL, under every mount and around the file named last. `visit` may load.
 * Hidden folders are left out, and one that cannot be listed gives a warning. CT_ERROR_NOT_FOUND if
 * there is no such folder. */
CT_API ct_result ct_assets_list(ct_assets *assets, const char *folder,
                                void (*visit)(void *user, const char *name), void *user,
                                ct_error *error);

/* The kind that a name's extension promises. False for a file that Cantrip does not read. */
CT_API bool ct_asset_kind_of_name(const char *name, ct_asset_kind *kind);
/* "skill", "audio event" and so on. */
CT_API const char *ct_asset_kind_name(ct_asset_kind kind);

CT_END_DECLS

#endif
