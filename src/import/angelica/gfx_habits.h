#ifndef CT_IMPORT_ANGELICA_GFX_HABITS_H
#define CT_IMPORT_ANGELICA_GFX_HABITS_H

#include "cantrip/angelica.h"
#include "formats/writing.h"

/* Warns of each way in which the effect will play differently once it is a .gfx. */
void ct_gfx_report_habits(const ct_writing *writing, const ct_gfx_effect *effect);

#endif
