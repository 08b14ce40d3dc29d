/* Angelica's records as a definition that a person would want to go on editing. */
#ifndef CT_IMPORT_ANGELICA_UPGRADE_H
#define CT_IMPORT_ANGELICA_UPGRADE_H

#include "cantrip/effect.h"

#include "formats/reading.h"

/* A ct_format's `upgrade`, for a ct_gfx_effect. */
const ct_effect_def *ct_gfx_upgrade(ct_reading *reading, const void *content);

#endif
