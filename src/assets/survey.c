/* What tools ask of the mounts: which files there are, and what they refer to. */
#include "assets/load.h"
#include "assets/path.h"
#include "assets/skill_table.h"
#include "base/memory.h"

#include <string.h>

static const struct {
    const char *ending;
    ct_asset_kind kind;
} endings[] = {
    {".sgc", CT_ASSET_SKILL},          {".att", CT_ASSET_SKILL},
    {".skill.json", CT_ASSET_SKILL},   {".gfx", CT_ASSET_EFFECT},
    {".effect.json", CT_ASSET_EFFECT}, {".scene.json", CT_ASSET_SCENE},
    {".bon", CT_ASSET_MODEL},          {".smd", CT_ASSET_MODEL},
    {".ecm", CT_ASSET_MODEL},          {".rig.json", CT_ASSET_MODEL},
    {".gltf", CT_ASSET_MODEL},         {".glb", CT_ASSET_MODEL},
    {".fbx", CT_ASSET_MODEL},          {".dds", CT_ASSET_TEXTURE},
    {".tga", CT_ASSET_TEXTURE},        {".bmp", CT_ASSET_TEXTURE},
    {".png", CT_ASSET_TEXTURE},        {".jpg", CT_ASSET_TEXTURE},
    {".jpeg", CT_ASSET_TEXTURE},       {".wav", CT_ASSET_SOUND},
    {".ogg", CT_ASSET_SOUND},          {".flac", CT_ASSET_SOUND},
};

bool ct_asset_kind_of_name(const char *name, ct_asset_kind *kind) {
    for (int i = 0; i < CT_COUNT_OF(endings); i++) {
        *kind = endings[i].kind;
        if (ct_path_ends_with(name, endings[i].ending)) return true;
    }
    *kind = CT_ASSET_DATA;
    return ct_document_kind_of_name(name) != CT_DOCUMENT_NONE || ct_is_skill_table(name);
}

const char *ct_asset_kind_name(ct_asset_kind kind) {
    static const char *const names[] = {"data",  "skill",   "effect", "model",
                                        "scene", "texture", "sound",  "audio event"};
    return (unsigned)kind < (unsigned)CT_COUNT_OF(names) ? names[kind] : NULL;
}

static bool find_mention(ct_assets *assets, const ct_mention *mention) {
    ct_error error = {0};
    ct_reference *reference = mention->reference;
    ct_source *source =
        ct_assets_find(assets, mention->from, mention->folder, mention->path, &error);
    if (source) {
        if (source->asset.kind == CT_ASSET_DATA) source->asset.kind = reference->kind;
        reference->asset = &source->asset;
        return true;
    }
    if (error.code == CT_ERROR_MEMORY) return false;
    if (error.code == CT_ERROR_NOT_FOUND) return true;
    reference->fault = ct_arena_text(&assets->arena, error.message, strlen(error.message));
    return reference->fault != NULL;
}

const ct_asset *ct_assets_inspect(ct_assets *assets, const char *name, ct_error *error) {
    ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, error);
    if (!source) return NULL;
    ct_asset_kind kind = CT_ASSET_DATA;
    ct_asset_kind_of_name(source->asset.name, &kind);
    if (kind == CT_ASSET_TEXTURE || kind == CT_ASSET_SOUND) {
        if (!source->definition) source->asset.kind = kind;
    } else if (ct_assets_load(assets, source, CT_ASSET_DATA, NULL, error) != CT_OK) {
        return NULL;
    }
    for (ct_array *left = &assets->mentions; left->count > 0; left->count--) {
        if (find_mention(assets, ct_array_at(left, left->count - 1))) continue;
        ct_fail_memory(error);
        return NULL;
    }
    return &source->asset;
}

typedef struct listing {
    ct_assets *assets;
    void (*visit)(void *user, const char *name);
    void *user;
    const char *folder; /* as its files' names begin */
    ct_result result;
} listing;

static void visit_file(void *user, const ct_folder_match *match) {
    listing *l = user;
    char name[CT_PATH_SIZE];
    char real[CT_PATH_SIZE];
    ct_path_join(name, l->folder, match->path);
    /* The name has been decoded. In the rare case that it now spells another file, do not use it.
     */
    bool misleads = ct_disk_resolve(name, real) == CT_DISK_FILE && strcmp(real, match->real) != 0;
    l->visit(l->user, misleads ? match->real : name);
}

static void report_folder(void *user, const char *path, const ct_error *error) {
    const listing *l = user;
    char name[CT_PATH_SIZE];
    ct_path_join(name, l->folder, path);
    ct_warn(&l->assets->def.reporter, error->code, name, 0, "%s", error->cause);
}

static void list_folder(listing *l, const char *real, const char *name) {
    if (l->result == CT_ERROR_MEMORY) return;
    l->folder = name;
    ct_folders_walk(&l->assets->folders, real, &(ct_folder_visitor){visit_file, report_folder, l});
    l->result = l->assets->folders.out_of_memory ? CT_ERROR_MEMORY : CT_OK;
}

static void list_in_mount(listing *l, ct_mount mount, const char *folder) {
    char path[CT_PATH_SIZE];
    ct_folder_match match;
    if (!folder) {
        list_folder(l, mount.real, mount.name);
    } else if (ct_path_clean(path, NULL, folder) &&
               ct_folders_find(&l->assets->folders, mount.real, path, CT_DISK_FOLDER, &match)) {
        ct_path_join(path, mount.name, match.path);
        list_folder(l, match.real, path);
    } else if (l->assets->folders.out_of_memory) {
        l->result = CT_ERROR_MEMORY;
    }
}

static void list_neighbourhood(listing *l) {
    const ct_array *all = &l->assets->neighbourhoods;
    if (all->count == 0) return;
    const ct_neighbourhood *near = *(const ct_neighbourhood **)ct_array_at(all, all->count - 1);
    const ct_mount *folder = near->game.real ? &near->game : &near->beside;
    if (!ct_assets_is_mounted(l->assets, folder->real)) list_folder(l, folder->real, folder->name);
}

ct_result ct_assets_list(ct_assets *assets, const char *folder,
                         void (*visit)(void *user, const char *name), void *user, ct_error *error) {
    listing l = {assets, visit, user, NULL, folder ? CT_ERROR_NOT_FOUND : CT_OK};
    char real[CT_PATH_SIZE];
    char name[CT_PATH_SIZE];
    ct_name_to_utf8(folder ? folder : "", name, sizeof name);
    ct_disk_kind kind = folder ? ct_disk_resolve(folder, real) : CT_DISK_ABSENT;
    if (kind == CT_DISK_FOLDER) list_folder(&l, real, name);
    if (!folder) list_neighbourhood(&l);
    for (int i = 0; kind == CT_DISK_ABSENT && i < assets->mounts.count; i++) {
        list_in_mount(&l, *(const ct_mount *)ct_array_at(&assets->mounts, i), folder ? name : NULL);
    }
    if (l.result == CT_ERROR_MEMORY) return ct_fail_memory(error);
    if (l.result == CT_OK) return CT_OK;
    return ct_fail_at(error, l.result, name, 0, "no such folder on disk or in the mounts");
}
