#include "cli/view/parts.hpp"

#include <deque>

namespace view {
namespace {

// Nearer than any camera, so the element runs as ever but neither emits nor shows.
constexpr float UNSEEN_DISTANCE_M = 1e-6f;

void list_tree(std::vector<part> &parts, const ct_element_def *elements, int count,
               const std::string &list, int depth) {
    for (int i = 0; i < count; i++) {
        const ct_element_def &element = elements[i];
        size_t at = parts.size();
        part &added = parts.emplace_back();
        added.name = element.name;
        added.list = list;
        added.index = i;
        added.depth = depth;
        added.is_container = element.renderer.type == CT_RENDERER_EFFECT;
        list_tree(parts, element.children, element.child_count, added.path() + ".children",
                  depth + 1);
        parts[at].end = int(parts.size());
    }
}

void hide(ct_gfx_element &element) {
    element.max_distance = UNSEEN_DISTANCE_M;
    if (element.type != CT_GFX_SOUND) return;
    element.sound.def.path_count = 0;
    element.sound.def.event = "";
}

// Particles that have children must still be born.
void hide(ct_element_def &element) {
    bool is_single = element.spawn.burst.max == 0 && element.spawn.rate.max == 0;
    if (is_single || element.child_count == 0) {
        element.max_distance = UNSEEN_DISTANCE_M;
    } else {
        element.renderer = ct_renderer_default(CT_RENDERER_NONE);
        element.material = ct_element_default().material;
    }
}

struct hiding {
    const std::vector<bool> &shown;
    size_t next = 0;
    std::deque<std::vector<ct_element_def>> lists{};

    const ct_element_def *copy(const ct_element_def *elements, int count) {
        std::vector<ct_element_def> &list = lists.emplace_back(elements, elements + count);
        for (ct_element_def &element : list) {
            if (!shown[next++]) hide(element);
            element.children = copy(element.children, element.child_count);
        }
        return list.data();
    }
};

} // namespace

std::vector<part> parts_of(const ct_document *document) {
    std::vector<part> parts;
    if (const ct_effect_def *def = ct_document_effect(document))
        list_tree(parts, def->elements, def->element_count, "elements", 0);
    const ct_gfx_effect *gfx = ct_document_gfx(document);
    for (int i = 0; gfx && i < gfx->element_count; i++) {
        const ct_gfx_element &element = gfx->elements[i];
        parts.push_back({element.name, "elements", i, 0, i + 1, element.type == CT_GFX_CONTAINER,
                         element.is_dummy, element.dummy});
    }
    return parts;
}

ct_document *with_parts_hidden(const ct_document *document, const std::vector<bool> &shown,
                               ct_error *error) {
    if (const ct_effect_def *effect = ct_document_effect(document)) {
        ct_effect_def def = *effect;
        hiding work{shown};
        def.elements = work.copy(def.elements, def.element_count);
        return ct_document_from_effect(&def, nullptr, error);
    }
    ct_gfx_effect gfx = *ct_document_gfx(document);
    std::vector<ct_gfx_element> elements(gfx.elements, gfx.elements + gfx.element_count);
    for (size_t i = 0; i < elements.size(); i++) {
        if (!shown[i]) hide(elements[i]);
    }
    gfx.elements = elements.data();
    return ct_document_from_gfx(&gfx, nullptr, error);
}

} // namespace view
