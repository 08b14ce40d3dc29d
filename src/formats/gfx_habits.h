#ifndef CT_FORMATS_GFX_HABITS_H
#define CT_FORMATS_GFX_HABITS_H

#include "cantrip/effect.h"
#include "formats/writing.h"

/* Warns of each way in which the effect will play differently once it is a .gfx. */
void ct_gfx_report_habits(const ct_writing *writing, const ct_effect_def *effect);

#endif
