#include "assets/effect_links.h"

#include "cantrip/action.h"
#include "cantrip/element_class.h"
#include "cantrip/mesh.h"

#include "base/name.h"

#include <stdlib.h>

ct_result ct_assets_add_element_class(ct_assets *assets, const ct_element_class *element_class,
                                      ct_error *error) {
    if (!element_class || !element_class->name || !*element_class->name) {
        return ct_fail(error, CT_ERROR_INVALID, "an element class needs a name");
    }
    ct_assets_enter(assets);
    bool added = ct_array_put_last(&assets->element_classes, &element_class);
    ct_assets_leave(assets);
    return added ? CT_OK : ct_fail_memory(error);
}

void ct_link_class(ct_load *load, ct_custom_def *custom) {
    const ct_element_class *const *classes = load->assets->element_classes.items;
    for (int i = 0; i < load->assets->element_classes.count; i++) {
        if (ct_names_equal(classes[i]->name, custom->class_name))
            custom->element_class = classes[i];
    }
}

void ct_link_texture(ct_load *load, const char *part, const char *path) {
    ct_load_mention(load, &(ct_link){CT_ASSET_TEXTURE, CT_FOLDER_TEXTURES, path, .part = part});
}

void ct_link_nested(ct_load *load, const char *part, ct_effect_ref *nested) {
    nested->effect = ct_load_definition(
        load, &(ct_link){CT_ASSET_EFFECT, CT_FOLDER_EFFECTS, nested->path, .part = part});
}

void ct_link_sounds(ct_load *load, const char *part, const ct_sound_def *sound) {
    for (int i = 0; i < sound->path_count; i++) {
        ct_load_mention(
            load, &(ct_link){CT_ASSET_SOUND, CT_FOLDER_SOUNDS, sound->paths[i], .part = part});
    }
    ct_load_mention(load, &(ct_link){CT_ASSET_AUDIO_EVENT, NULL, sound->event, .part = part});
}

const ct_rig *ct_link_model(ct_load *load, const char *part, const char *path, bool is_character) {
    const char *folder = is_character ? NULL : CT_FOLDER_EFFECT_MODELS;
    return ct_load_definition(load, &(ct_link){CT_ASSET_MODEL, folder, path, .part = part});
}

/* Each index is taken by its absolute value, and any past the end gives the last. */
static const ct_mesh_def *choose_mesh(const ct_rig_def *rig, const ct_shape_mesh *wanted) {
    int chosen = -1;
    int place = 0;
    for (int i = 0; i < rig->mesh_count && (i == 0 || rig->meshes[i].skin <= llabs(wanted->skin));
         i++) {
        place = i > 0 && rig->meshes[i].skin == rig->meshes[i - 1].skin ? place + 1 : 0;
        if (place <= llabs(wanted->mesh)) chosen = i;
    }
    return chosen < 0 ? NULL : &rig->meshes[chosen];
}

void ct_link_mesh(ct_load *load, const char *part, ct_shape_mesh *wanted) {
    const ct_rig *rig = ct_link_model(load, part, wanted->path, false);
    if (!rig) return;
    const ct_mesh_def *mesh = choose_mesh(ct_rig_get_def(rig), wanted);
    if (!mesh || mesh->index_count == 0) {
        ct_load_warn(load, wanted->path, "model \"%s\" has no mesh to emit from", wanted->path);
        return;
    }
    ct_vec3 *corners = ct_load_allocate(load, (size_t)mesh->index_count, sizeof *corners);
    if (!corners) return;
    for (int i = 0; i < mesh->index_count; i++) {
        corners[i] = mesh->vertices[mesh->indices[i]].position;
    }
    wanted->triangles = corners;
    wanted->corner_count = mesh->index_count;
}

void ct_link_check_action(ct_load *load, const ct_rig *rig, const char *action) {
    if (!rig || !action || !*action || ct_rig_action_duration_ms(rig, action) >= 0) return;
    ct_load_warn(load, action, "\"action\" does nothing: the model has no \"%s\"", action);
}
