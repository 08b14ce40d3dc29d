#include "cantrip/action.h"
#include "cantrip/angelica.h"
#include "cantrip/element_class.h"
#include "cantrip/mesh.h"

#include "assets/load.h"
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

static void link_class(ct_load *load, ct_custom_def *custom) {
    const ct_element_class *const *classes = load->assets->element_classes.items;
    for (int i = 0; i < load->assets->element_classes.count; i++) {
        if (ct_names_equal(classes[i]->name, custom->class_name))
            custom->element_class = classes[i];
    }
}

static void mention_sounds(ct_load *load, const ct_gfx_element *element) {
    const ct_sound_def *sound = &element->sound;
    for (int i = 0; i < sound->path_count; i++) {
        ct_load_mention(load, &(ct_link){CT_ASSET_SOUND, CT_FOLDER_SOUNDS, sound->paths[i],
                                         .part = element->name});
    }
    ct_load_mention(load,
                    &(ct_link){CT_ASSET_AUDIO_EVENT, NULL, sound->event, .part = element->name});
}

static const ct_rig *link_model(ct_load *load, const ct_gfx_element *element, const char *path) {
    const char *folder = element->type == CT_GFX_CHARACTER_MODEL ? NULL : CT_FOLDER_EFFECT_MODELS;
    return ct_load_definition(load,
                              &(ct_link){CT_ASSET_MODEL, folder, path, .part = element->name});
}

/* Angelica takes each index by its absolute value, and the last one for any past the end. */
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

static void link_mesh(ct_load *load, ct_gfx_element *element) {
    ct_shape_mesh *wanted = &element->emitter.mesh;
    const ct_rig *rig = link_model(load, element, wanted->path);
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

static void check_action(ct_load *load, const ct_gfx_model *model) {
    if (!model->rig || !*model->action || ct_document_gfx(load->document)->angelica_version) return;
    if (ct_rig_action_duration_ms(model->rig, model->action) >= 0) return;
    ct_load_warn(load, model->action, "\"action\" does nothing: the model has no \"%s\"",
                 model->action);
}

static void link_element(ct_load *load, ct_gfx_element *element) {
    ct_load_mention(load, &(ct_link){CT_ASSET_TEXTURE, CT_FOLDER_TEXTURES, element->texture,
                                     .part = element->name});
    switch (element->type) {
    case CT_GFX_CONTAINER:
        element->container.nested.effect = ct_load_definition(
            load, &(ct_link){CT_ASSET_EFFECT, CT_FOLDER_EFFECTS, element->container.nested.path,
                             .part = element->name});
        break;
    case CT_GFX_MODEL:
    case CT_GFX_CHARACTER_MODEL:
        element->model.rig = link_model(load, element, element->model.path);
        check_action(load, &element->model);
        break;
    case CT_GFX_MESH_EMITTER:
        link_mesh(load, element);
        break;
    case CT_GFX_SOUND:
        mention_sounds(load, element);
        break;
    case CT_GFX_CUSTOM:
        link_class(load, &element->custom);
        break;
    default:
        break;
    }
}

static bool accepts(const ct_document *document) {
    return ct_document_gfx(document) != NULL;
}

static ct_result load_effect(ct_load *load) {
    ct_gfx_effect def = *ct_document_gfx(load->document);
    ct_gfx_element *elements =
        ct_load_copy(load, def.elements, def.element_count, sizeof *elements);
    if (!elements) return CT_ERROR_MEMORY;
    for (int i = 0; i < def.element_count; i++) link_element(load, &elements[i]);
    def.elements = elements;

    const ct_effect *effect = ct_gfx_effect_create(&def, &load->assets->def.allocator, load->error);
    if (!effect) return load->error->code;
    load->definition = effect;
    for (int i = 0; ct_effect_warning(effect, i); i++) {
        ct_load_warn(load, NULL, "%s", ct_effect_warning(effect, i));
    }
    return CT_OK;
}

const ct_loader ct_gfx_loader = {CT_ASSET_EFFECT, .accepts = accepts, .load = load_effect};
