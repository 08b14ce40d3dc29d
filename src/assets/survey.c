/* What tools ask of the mounts: what files are, and what they refer to. */
#include "assets/content_hashes.h"
#include "assets/load.h"
#include "assets/path.h"
#include "assets/skill_table.h"
#include "base/memory.h"

#include <string.h>

static const struct {
    const char *ending;
    ct_asset_kind kind;
} endings[] = {
    {".sgc", CT_ASSET_SKILL},        {".att", CT_ASSET_SKILL},      {".skill.json", CT_ASSET_SKILL},
    {".scene.json", CT_ASSET_SCENE}, {".bon", CT_ASSET_MODEL},      {".smd", CT_ASSET_MODEL},
    {".ecm", CT_ASSET_MODEL},        {".rig.json", CT_ASSET_MODEL}, {".gltf", CT_ASSET_MODEL},
    {".glb", CT_ASSET_MODEL},        {".fbx", CT_ASSET_MODEL},      {".dds", CT_ASSET_TEXTURE},
    {".tga", CT_ASSET_TEXTURE},      {".bmp", CT_ASSET_TEXTURE},    {".png", CT_ASSET_TEXTURE},
    {".jpg", CT_ASSET_TEXTURE},      {".jpeg", CT_ASSET_TEXTURE},   {".wav", CT_ASSET_SOUND},
    {".ogg", CT_ASSET_SOUND},        {".flac", CT_ASSET_SOUND},     {".efkmodel", CT_ASSET_MODEL},
    {".mp3", CT_ASSET_SOUND},
};

bool ct_asset_kind_of_name(const char *name, ct_asset_kind *kind) {
    for (int i = 0; i < CT_COUNT_OF(endings); i++) {
        *kind = endings[i].kind;
        if (ct_path_ends_with(name, endings[i].ending)) return true;
    }
    const ct_document_kind document = ct_document_kind_of_name(name);
    *kind = document == CT_DOCUMENT_EFFECT ? CT_ASSET_EFFECT : CT_ASSET_DATA;
    return document != CT_DOCUMENT_NONE || ct_is_skill_table(name) || ct_is_hash_table(name);
}

const char *ct_asset_kind_name(ct_asset_kind kind) {
    static const char *const names[] = {"data",  "skill",   "effect", "model",
                                        "scene", "texture", "sound",  "audio event"};
    return (unsigned)kind < (unsigned)CT_COUNT_OF(names) ? names[kind] : NULL;
}

static bool find_mention(ct_assets *assets, const ct_mention *mention, ct_reference *reference) {
    ct_error error = {0};
    if (reference->kind != CT_ASSET_TEXTURE && reference->kind != CT_ASSET_SOUND) return true;
    ct_source *source =
        ct_assets_find(assets, mention->from, mention->folder, mention->path, &error);
    if (source) {
        if (source->asset.kind == CT_ASSET_DATA) source->asset.kind = reference->kind;
        reference->asset = &source->asset;
        return true;
    }
    if (error.code == CT_ERROR_MEMORY) return false;
    if (error.code == CT_ERROR_NOT_FOUND) return true;
    reference->fault = ct_assets_keep_text(assets, error.message);
    return reference->fault != NULL;
}

bool ct_assets_find_mentions(ct_assets *assets) {
    for (ct_array *left = &assets->mentioners; left->count > 0; left->count--) {
        ct_source *source = ((ct_source **)left->items)[left->count - 1];
        ct_reference *references = (ct_reference *)source->asset.references;
        for (int i = 0; i < source->asset.reference_count; i++) {
            if (!find_mention(assets, &source->mentions[i], &references[i])) return false;
        }
        source->queued = false;
    }
    return true;
}

static const ct_asset *inspect(ct_assets *assets, const char *name, ct_error *error) {
    ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, error);
    if (!source) return NULL;
    ct_asset_kind kind = CT_ASSET_DATA;
    ct_asset_kind_of_name(source->asset.name, &kind);
    if (kind == CT_ASSET_TEXTURE || kind == CT_ASSET_SOUND) {
        if (!source->definition) source->asset.kind = kind;
    } else if (ct_assets_load(assets, source, CT_ASSET_DATA, NULL, error) != CT_OK) {
        return NULL;
    }
    if (ct_assets_find_mentions(assets)) return &source->asset;
    ct_fail_memory(error);
    return NULL;
}

const ct_asset *ct_assets_inspect(ct_assets *assets, const char *name, ct_error *error) {
    ct_assets_enter(assets);
    const ct_asset *asset = inspect(assets, name, error);
    ct_assets_leave(assets);
    return asset;
}
