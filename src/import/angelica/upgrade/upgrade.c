#include "import/angelica/upgrade/upgrade.h"

#include "import/angelica/lower/lowering.h"

const ct_effect_def *ct_gfx_upgrade(ct_reading *reading, const void *content) {
    ct_effect_def *def = ct_reading_allocate(reading, 1, sizeof *def);
    ct_lowering lowering;
    if (!def || !ct_gfx_lower(&lowering, content, reading->arena, def)) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
        return NULL;
    }
    for (const ct_gfx_warning *warning = lowering.warnings; warning; warning = warning->next)
        ct_warn(reading->reporter, CT_ERROR_INVALID, reading->name, 0, "%s", warning->text);
    return def;
}
