#include "import/angelica/upgrade/upgrade.h"

#include "effect/fields.h"
#include "fields/unused.h"
#include "import/angelica/upgrade/simplify.h"

/* The lowering asks the nested effect whether it has sounds, and a document has none linked. */
static void let_sounds_play_on(const ct_effect_def *def) {
    for (int i = 0; i < def->element_count; i++) {
        const ct_element_def *element = &def->elements[i];
        if (element->renderer.type == CT_RENDERER_EFFECT && !element->renderer.effect.restart)
            ((ct_module_def *)element->modules)->keyframes.sleeps_at_end = true;
    }
}

const ct_effect_def *ct_gfx_upgrade(ct_reading *reading, const void *content) {
    ct_effect_def *def = ct_reading_allocate(reading, 1, sizeof *def);
    ct_lowering lowering;
    if (!def || !ct_gfx_lower(&lowering, content, reading->arena, def)) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
        return NULL;
    }
    for (const ct_gfx_warning *warning = lowering.warnings; warning; warning = warning->next)
        ct_warn(reading->reporter, CT_ERROR_INVALID, reading->name, 0, "%s", warning->text);
    if (lowering.from_game) let_sounds_play_on(def);
    ct_gfx_simplify(&lowering, def);
    ct_record_reset_unused(&ct_effect_record, def);
    return def;
}
