/* Loads Angelica's records, from a .gfx or from format 1 JSON. */
#include "cantrip/angelica.h"

#include "assets/effect_links.h"

static void link_element(ct_load *load, ct_gfx_element *element) {
    const char *part = element->name;
    ct_link_texture(load, part, element->texture);
    switch (element->type) {
    case CT_GFX_CONTAINER:
        ct_link_nested(load, part, &element->container.nested);
        break;
    case CT_GFX_MODEL:
    case CT_GFX_CHARACTER_MODEL:
        element->model.rig =
            ct_link_model(load, part, element->model.path, element->type == CT_GFX_CHARACTER_MODEL);
        if (!ct_document_gfx(load->document)->angelica_version)
            ct_link_check_action(load, element->model.rig, element->model.action);
        break;
    case CT_GFX_MESH_EMITTER:
        ct_link_mesh(load, part, &element->emitter.mesh);
        break;
    case CT_GFX_SOUND:
        ct_link_sounds(load, part, &element->sound.def);
        break;
    case CT_GFX_CUSTOM:
        ct_link_class(load, &element->custom);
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
