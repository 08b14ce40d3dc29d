/* An effect whose files lie beside it. Its paths are respelled from the folders that they would
 * otherwise start in, so that whoever plays it need not know where it came from. */
#include "assets/effect_links.h"
#include "assets/path.h"
#include "base/hash.h"
#include "formats/gbk.h"

#include <stdio.h>
#include <string.h>

/* Where a loose file lies in its game folder or a mount; or NULL. */
static const char *place_in_mounts(const ct_assets *assets, const ct_source *source) {
    const ct_neighbourhood *near = source->neighbourhood;
    const char *place =
        near && near->game.real ? ct_path_within(source->real, near->game.real) : NULL;
    for (int i = assets->mounts.count - 1; i >= 0 && !place; i--) {
        const ct_mount *mount = ct_array_at(&assets->mounts, i);
        if (!mount->store) place = ct_path_within(source->real, mount->real);
    }
    return place;
}

bool ct_load_find_own_folder(ct_load *load) {
    ct_source *source = load->source;
    if (source->store) return true;
    const char *place = place_in_mounts(load->assets, source);
    ct_neighbourhood *near = (ct_neighbourhood *)source->neighbourhood;
    if (!place && near && near->beside.real && !near->beside.store) {
        if (!ct_neighbourhood_open_package(load->assets, near)) return false;
        place = ct_path_within(source->real, near->package.real);
    }
    if (!place) return true;
    char path[CT_PATH_SIZE];
    ct_name_to_utf8(place, path, sizeof path);
    const char *kept = ct_assets_keep_text(load->assets, path);
    if (kept) source->asset.path = kept;
    return kept != NULL;
}

/* `up` leads to the game's root from where the path would start. One that leads out is dropped. */
static void respell(ct_load *load, const char *up, const char *folder, const char **path) {
    const char *written = *path;
    char given[CT_PATH_SIZE], full[CT_PATH_SIZE];
    if (!written || !*written) return;
    *path = "";
    if (!ct_path_join(given, folder ? folder : "", written) ||
        !ct_reference_path(full, load->source, CT_FOLDER_BESIDE, given)) {
        const uint64_t key = ct_hash_text(0, written) | 1;
        if (ct_map_get(&load->seen, key) >= 0) return;
        load->out_of_memory |= !ct_map_set(&load->seen, key, 0);
        ct_load_warn(load, written, "\"%s\" is left out: it leads out of the mounts", written);
        return;
    }
    const size_t size = strlen(up) + strlen(full) + 1;
    char *respelled = ct_load_allocate(load, size, 1);
    if (!respelled) return;
    snprintf(respelled, size, "%s%s", up, full);
    *path = respelled;
    const int line = ct_document_line(load->document, written);
    load->out_of_memory |= line && !ct_map_set(&load->lines, (uintptr_t)respelled, line);
}

/* A copy of a feature that begins with a map. */
static void *with_map(ct_load *load, const char *folder, const void *feature, size_t size) {
    ct_map_def *map = feature ? ct_load_copy(load, feature, 1, size) : NULL;
    if (map) respell(load, "", folder, &map->texture);
    return map;
}

static void respell_material(ct_load *load, ct_material_def *material) {
    const char *folder = material->folder;
    material->folder = "/";
    respell(load, "", folder, &material->texture);
    material->warp = with_map(load, folder, material->warp, sizeof *material->warp);
    material->mask = with_map(load, folder, material->mask, sizeof *material->mask);
    material->normal = with_map(load, folder, material->normal, sizeof *material->normal);
    material->dissolve = with_map(load, folder, material->dissolve, sizeof *material->dissolve);
    ct_second_def *second = with_map(load, folder, material->second, sizeof *second);
    material->second = second;
    if (!second) return;
    second->mask = with_map(load, folder, second->mask, sizeof *second->mask);
    second->warp = with_map(load, folder, second->warp, sizeof *second->warp);
}

static void respell_sounds(ct_load *load, ct_sound_def *sound) {
    if (sound->path_count == 0) return;
    const char **paths = ct_load_copy(load, sound->paths, sound->path_count, sizeof *paths);
    for (int i = 0; paths && i < sound->path_count; i++) respell(load, "../", NULL, &paths[i]);
    if (paths) sound->paths = paths;
}

void ct_respell_paths(ct_load *load, ct_element_def *element) {
    static const char FROM_MODELS[] = "../../";
    ct_renderer_def *renderer = &element->renderer;
    respell_material(load, &element->material);
    if (element->shape.type == CT_SHAPE_MESH)
        respell(load, FROM_MODELS, NULL, &element->shape.mesh.path);
    const char *place = element->transform ? element->transform->birthplace.mesh.path : NULL;
    ct_transform_def *transform =
        place && *place ? ct_load_copy(load, element->transform, 1, sizeof *transform) : NULL;
    if (transform) respell(load, FROM_MODELS, NULL, &transform->birthplace.mesh.path);
    if (transform) element->transform = transform;
    switch (renderer->type) {
    case CT_RENDERER_EFFECT:
        respell(load, "../", NULL, &renderer->effect.nested.path);
        break;
    case CT_RENDERER_MODEL:
    case CT_RENDERER_CHARACTER:
        respell(load, renderer->type == CT_RENDERER_MODEL ? FROM_MODELS : "", NULL,
                &renderer->model.path);
        break;
    case CT_RENDERER_MESH:
        respell(load, FROM_MODELS, NULL, &renderer->mesh.mesh.path);
        break;
    case CT_RENDERER_SOUND:
        respell_sounds(load, &renderer->sound.sound);
        break;
    default:
        break;
    }
}
