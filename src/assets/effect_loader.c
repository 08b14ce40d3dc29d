/* Loads any document that holds a ct_effect_def. */
#include "assets/effect_links.h"
#include "effect/effect.h"
#include "render/features.h"

#include <string.h>

static void link_material(ct_load *load, const char *part, const ct_material_def *material) {
    const char *folder =
        material->folder && *material->folder ? material->folder : CT_FOLDER_TEXTURES;
    if (strcmp(folder, CT_FOLDER_BESIDE) == 0) folder = "/"; /* a material's is from the root */
    ct_map_def maps[CT_MAP_SLOTS];
    ct_material_maps(material, maps);
    for (int i = 0; i < CT_MAP_SLOTS; i++)
        ct_load_mention(load, &(ct_link){CT_ASSET_TEXTURE, folder, maps[i].texture, .part = part});
}

static void link_renderer(ct_load *load, const char *part, ct_renderer_def *renderer) {
    switch (renderer->type) {
    case CT_RENDERER_EFFECT:
        ct_link_nested(load, part, &renderer->effect.nested);
        break;
    case CT_RENDERER_MODEL:
    case CT_RENDERER_CHARACTER:
        renderer->model.rig = ct_link_model(load, part, renderer->model.path,
                                            renderer->type == CT_RENDERER_CHARACTER);
        ct_link_check_action(load, renderer->model.rig, renderer->model.action);
        break;
    case CT_RENDERER_MESH:
        if (renderer->mesh.primitive == CT_PRIMITIVE_NONE)
            ct_link_static_mesh(load, part, CT_FOLDER_EFFECT_MODELS, &renderer->mesh.mesh);
        break;
    case CT_RENDERER_SOUND:
        ct_link_sounds(load, part, &renderer->sound.sound);
        break;
    case CT_RENDERER_CUSTOM:
        ct_link_class(load, &renderer->custom);
        break;
    default:
        break;
    }
}

static void link_birthplace(ct_load *load, const char *part, ct_element_def *element) {
    const char *path = element->transform ? element->transform->birthplace.mesh.path : NULL;
    ct_transform_def *copy =
        path && *path ? ct_load_copy(load, element->transform, 1, sizeof *copy) : NULL;
    if (!copy) return;
    ct_link_static_mesh(load, part, CT_FOLDER_EFFECT_MODELS, &copy->birthplace.mesh);
    element->transform = copy;
}

/* Replaces the list by a linked copy. One without a name goes by its parent's. */
static bool link_elements(ct_load *load, const ct_element_def **list, int count,
                          const char *parent) {
    if (count == 0) return true;
    ct_element_def *elements = ct_load_copy(load, *list, count, sizeof *elements);
    if (!elements) return false;
    *list = elements;
    for (ct_element_def *element = elements; element < elements + count; element++) {
        const char *part = element->name && *element->name ? element->name : parent;
        if (ct_document_effect(load->document)->relative_paths) ct_respell_paths(load, element);
        link_material(load, part, &element->material);
        if (element->shape.type == CT_SHAPE_MESH) ct_link_mesh(load, part, &element->shape.mesh);
        link_birthplace(load, part, element);
        link_renderer(load, part, &element->renderer);
        if (!link_elements(load, &element->children, element->child_count, part)) return false;
    }
    return true;
}

/* A part that the file leaves at its default has no line of its own. */
static const void *with_line(const ct_load *load, ct_culprit culprit) {
    return ct_document_line(load->document, culprit.part) ? culprit.part : culprit.element;
}

static bool accepts(const ct_document *document) {
    return ct_document_effect(document) != NULL;
}

static ct_result load_effect(ct_load *load) {
    const ct_effect_def *written = ct_document_effect(load->document);
    ct_effect_def def = *written;
    def.relative_paths = false;
    if ((written->relative_paths && !ct_load_find_own_folder(load)) ||
        !link_elements(load, &def.elements, def.element_count, ""))
        return CT_ERROR_MEMORY;

    ct_culprit culprit = {0};
    const ct_effect *effect =
        ct_effect_create_from(&def, written, &load->assets->def.allocator, &culprit, load->error);
    if (!effect) {
        ct_error_locate(load->error, load->file.name,
                        ct_document_line(load->document, with_line(load, culprit)));
        return load->error->code;
    }
    load->definition = effect;
    for (int i = 0; ct_effect_warning(effect, i); i++) {
        ct_load_warn(load, with_line(load, ct_effect_warning_culprit(effect, i, written)), "%s",
                     ct_effect_warning(effect, i));
    }
    return CT_OK;
}

const ct_loader ct_effect_loader = {CT_ASSET_EFFECT, .accepts = accepts, .load = load_effect};
