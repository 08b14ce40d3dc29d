/* Finding and loading files: mounted folders and archives, and a cache of the definitions read from
 * them.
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

#include "cantrip/pck.h"

CT_BEGIN_DECLS

/* Where each kind of reference starts from, within a mount. */
#define CT_FOLDER_SKILLS "gfx/sgc"
#define CT_FOLDER_EFFECTS "gfx"
#define CT_FOLDER_TEXTURES "gfx/textures"
#define CT_FOLDER_EFFECT_MODELS "gfx/models"
#define CT_FOLDER_SOUNDS "sfx"
#define CT_FOLDER_MODELS "models"

typedef struct ct_assets ct_assets;
struct ct_buffer;
struct ct_element_class;
struct ct_motion_class;
struct ct_scene;

/* The game's background jobs. `start` returns at once, and calls job(data) once, later, on any
 * thread. The allocator, the reporter and readers are then called from that job too. */
typedef struct ct_jobs {
    void (*start)(void *user, void (*job)(void *data), void *data);
    void *user;
} ct_jobs;

typedef struct ct_file_facts {
    uint64_t size;
    uint64_t version; /* any number that changes with the content; may stay 0 */
} ct_file_facts;

/* A game's own files. A path is in lower case with forward slashes, as "gfx/fire.gfx". */
typedef struct ct_reader {
    const char *name; /* goes before its files' paths in their names */
    bool (*find)(void *user, const char *path, ct_file_facts *facts);
    bool (*read)(void *user, const char *path, void *bytes, size_t size);
    /* Optional, for ct_assets_list: calls `visit` with every path. */
    void (*list)(void *user, void (*visit)(void *data, const char *path), void *data);
    void *user;
} ct_reader;

typedef struct ct_assets_def {
    ct_allocator allocator;
    ct_reporter reporter;   /* hears of missing and broken references, once for each file */
    size_t max_file_size;   /* bytes; a larger file is refused unread. Default 256 MiB */
    struct ct_hooks *hooks; /* opens the assets to addons; one ct_assets at a time. See points.h */
    ct_pck_keys keys;       /* for archives of no known game */
    ct_jobs jobs;           /* without them, ct_assets_update does the loading itself */
    size_t memory_budget;   /* bytes of definitions; see ct_assets_update. Default no limit */
    /* Bytes that one load may read and make, with all the files that it refers to; past that it
     * fails with CT_ERROR_LIMIT. Default 2 GiB. */
    size_t max_load_size;
} ct_assets_def;

/* The bytes of one file. Give it back with ct_assets_close_file. */
typedef struct ct_file {
    const char *name;  /* where it was found, for messages; it can be opened again by this name */
    const void *bytes; /* followed by a zero byte, which `size` does not count */
    size_t size;
} ct_file;

/* `def` may be NULL. Returns NULL if memory runs out. */
CT_API ct_assets *ct_assets_create(const ct_assets_def *def, ct_error *error);
/* Releases the cache's references; definitions that a world or the caller retained live on. */
CT_API void ct_assets_destroy(ct_assets *assets);

/* Adds a folder laid out like a game's (gfx/, sfx/, models/, configs/), or a .pck.
 * In a folder, gfx.pck serves the paths under gfx/ that are not loose, and so on. A later mount
 * wins, and a path that is mounted again becomes the latest. Definitions that are already loaded
 * keep the files that they were linked to. */
CT_API ct_result ct_assets_mount(ct_assets *assets, const char *path, ct_error *error);

/* The same for a game's own files. The struct is copied. */
CT_API ct_result ct_assets_mount_reader(ct_assets *assets, const ct_reader *reader,
                                        ct_error *error);
/* Assets with the same mounts, classes and open archives but a cache of their own and no addons,
 * for another thread. NULL if memory runs out. */
CT_API ct_assets *ct_assets_fork(ct_assets *assets, const ct_reporter *reporter, ct_error *error);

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
CT_API ct_result ct_assets_open_reference(ct_assets *assets, const char *folder, const char *path,
                                          ct_file *file, ct_error *error);
/* Reads a file by name. A bare word is tried as a skill, then an effect, a model and a rig. */
CT_API ct_result ct_assets_open_file(ct_assets *assets, const char *name, ct_file *file,
                                     ct_error *error);
/* Frees the bytes and zeroes `file`. A zeroed file is allowed. */
CT_API void ct_assets_close_file(ct_assets *assets, ct_file *file);
/* Serves the mounts' textures and sounds to a back end, which the assets must outlive. */
CT_API ct_files ct_assets_files(ct_assets *assets);

/* Each loads a definition by name, with all the definitions that it refers to. A file is loaded
 * once, however it is spelled. The result belongs to `assets`: retain it to keep it longer.
 * A missing or broken file gives NULL and an error; one that it refers to gives a warning, and the
 * rest plays. */
CT_API const ct_effect *ct_assets_effect(ct_assets *assets, const char *name, ct_error *error);
CT_API const ct_skill *ct_assets_skill(ct_assets *assets, const char *name, ct_error *error);
CT_API const ct_rig *ct_assets_rig(ct_assets *assets, const char *name, ct_error *error);
CT_API const struct ct_scene *ct_assets_scene(ct_assets *assets, const char *name, ct_error *error);

/* The skill that the mounts' configs/skills.json or configs/skillsgc.txt gives for an id. A
 * `section` from 1 asks configs/multi_section_skill.txt too, and never falls back to section 0. As
 * names, these are "1234" and "1234:2". */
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
    const char *part;             /* that makes it, such as an element's name; may be "" */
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
 * of their names, and with those in its archives that no loose file hides. The folder may also be
 * an archive; for NULL, under every mount and around the file named last. `visit` may load.
 * Hidden files and folders are left out, and a folder that cannot be listed gives a warning.
 * CT_ERROR_NOT_FOUND if there is no such folder. */
CT_API ct_result ct_assets_list(ct_assets *assets, const char *folder,
                                void (*visit)(void *user, const char *name), void *user,
                                ct_error *error);

/* Calls `visit` with the path on disk of each file that a name or a reference has led to, and of
 * each part of every archive that has been opened: the files that a tool should not write over.
 * Pass 0, or what an earlier call returned to skip the loose files that it gave. */
CT_API int ct_assets_list_found(ct_assets *assets, int skipped,
                                void (*visit)(void *user, const char *path), void *user);

/* Where a game folder lists what its released files were called in snapshots and recordings. A
 * definition is also found by those hashes; see docs/rollback.md. */
#define CT_CONTENT_HASHES_PATH "configs/content_hashes.json"
/* Gives the new text of that file for the latest mount: what it holds now and, under the name
 * `release`, the hash of each skill, effect, model and scene there that is new or has changed.
 * A file that does not load is left out, with a warning. Free `out` with ct_buffer_free. */
CT_API ct_result ct_assets_add_release(ct_assets *assets, const char *release,
                                       struct ct_buffer *out, ct_error *error);

/* Streaming and reloading. A skill or an effect that is replaced passes its place on, as with
 * ct_effect_supersede: pointers that the game holds stay good and play the new one. */

typedef struct ct_change {
    ct_asset_kind kind;
    const char *name, *path; /* as in ct_asset; after streaming, the name that was asked for */
    const ct_error *error;   /* NULL if it loaded */
} ct_change;

/* Valid until the next call of the function that gave it. */
typedef struct ct_changes {
    const ct_change *items;
    int count;
} ct_changes;

/* Queues a skill, effect, model or scene, with the definitions it refers to. It reads nothing. */
CT_API ct_result ct_assets_preload(ct_assets *assets, const char *name, ct_error *error);
/* The same, and gives an effect that can be started now and shows nothing until it has loaded.
 * Release it when done. NULL only if memory runs out. */
CT_API const ct_effect *ct_assets_stream_effect(ct_assets *assets, const char *name,
                                                ct_error *error);
/* Reads the skill's own small file now, and queues its effects. A cast made before they arrive
 * flies and hits on time, and counts its hit effect as endless. Release it when done. */
CT_API const ct_skill *ct_assets_stream_skill(ct_assets *assets, const char *name, ct_error *error);
/* Call it before each step. It gives the loads that have finished and starts a job for the rest;
 * with `jobs` it never waits. Calls that read files wait for the request that a job is on.
 * Over `memory_budget` it drops the definitions that nothing else holds, the least recently asked
 * for first, so with a budget, retain whatever you keep past this call. */
CT_API ct_changes ct_assets_update(ct_assets *assets);
/* How many queued requests ct_assets_update has yet to report. */
CT_API int ct_assets_pending_count(const ct_assets *assets);
/* The bytes of the definitions in the cache. */
CT_API size_t ct_assets_cached_bytes(ct_assets *assets);

/* Looks for saves among the files that have been read, and for new files that references now lead
 * to; call it a few times a second while editing. Each is loaded again, and then all that refer to
 * it. A broken save keeps the last good version, and its change has the error. For a rig or a
 * scene, ask for it by name again; for a texture or a sound, make the back end forget `path`.
 * Replaced versions are kept until ct_assets_unload or, with a `memory_budget`, the next update. */
CT_API ct_changes ct_assets_reload(ct_assets *assets);
/* Makes a file read as a copy of these bytes, such as an editor's unsaved JSON, until this is
 * called with NULL. It and its users are loaded again at once; bytes that do not load keep the last
 * good version and give the error. It ends the life of the last changes from ct_assets_reload. */
CT_API ct_result ct_assets_substitute(ct_assets *assets, const char *name, const void *bytes,
                                      size_t size, ct_error *error);

/* The name of the file that a cached definition was loaded from, or NULL. */
CT_API const char *ct_assets_name_of(ct_assets *assets, const void *definition);

/* The kind that a name's extension promises. False for a file that Cantrip does not read. */
CT_API bool ct_asset_kind_of_name(const char *name, ct_asset_kind *kind);
/* "skill", "audio event" and so on. */
CT_API const char *ct_asset_kind_name(ct_asset_kind kind);

CT_END_DECLS

#endif
