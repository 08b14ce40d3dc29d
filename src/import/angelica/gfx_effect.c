/* Creating an effect from Angelica's records. */
#include "effect/effect.h"
#include "import/angelica/fields/tables.h"
#include "import/angelica/lower/lowering.h"

/* Stored snapshots and recordings name the effect by the hash of these records, with what the
 * dummies link and then what the other elements do. */
static bool link_in_order(ct_definition *named, const ct_gfx_effect *gfx) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < gfx->element_count; i++) {
            const ct_gfx_element *element = &gfx->elements[i];
            if (element->is_dummy != (pass == 0)) continue;
            if (element->type == CT_GFX_CONTAINER &&
                !ct_definition_link(named, element->container.nested.effect))
                return false;
            if (ct_gfx_element_is(element, MODEL | CHARACTER_MODEL) &&
                !ct_definition_link(named, element->model.rig))
                return false;
        }
    }
    return true;
}

static bool finish(const ct_effect *effect, const ct_definition *named,
                   const ct_lowering *lowering) {
    for (const ct_gfx_warning *warning = lowering->warnings; warning; warning = warning->next) {
        if (!ct_effect_add_warning(effect, warning->text)) return false;
    }
    return ct_definition_take_names((ct_definition *)effect, named);
}

static const ct_effect *create(ct_definition *named, const ct_gfx_effect *gfx,
                               const ct_allocator *allocator, ct_error *error) {
    ct_gfx_effect checked;
    ct_lowering lowering;
    ct_effect_def def;
    if (ct_record_adopt(&ct_gfx_effect_record, gfx, &checked, named, error) != CT_OK) return NULL;
    if (link_in_order(named, &checked) && ct_gfx_lower(&lowering, &checked, &named->arena, &def)) {
        const ct_effect *effect = ct_effect_create(&def, allocator, error);
        if (!effect || finish(effect, named, &lowering)) return effect;
        ct_effect_release(effect);
    }
    ct_fail_memory(error);
    return NULL;
}

const ct_effect *ct_gfx_effect_create(const ct_gfx_effect *gfx, const ct_allocator *allocator,
                                      ct_error *error) {
    if (!gfx) {
        ct_fail(error, CT_ERROR_INVALID, "no effect definition was given");
        return NULL;
    }
    ct_definition *named = ct_definition_create(CT_DEFINES_EFFECT, sizeof *named, allocator);
    if (!named) ct_fail_memory(error);
    const ct_effect *effect = named ? create(named, gfx, allocator, error) : NULL;
    ct_definition_release(named);
    return effect;
}
