/* An .efkefc or an .efk is read as an ordinary effect. */
#include "formats/format.h"

#include "effect/fields.h"
#include "import/effekseer/lower/lowering.h"
#include "import/effekseer/read.h"

static const void *read_effect(ct_reading *reading) {
    const ct_efk_effect *effect = ct_efk_read_effect(reading);
    return effect ? ct_efk_lower(reading, effect) : NULL;
}

#define EFFEKSEER_FORMAT(ending)                                                                   \
    {                                                                                              \
        .extension = (ending), .kind = CT_DOCUMENT_EFFECT, .kind_name = "effect",                  \
        .recognize = ct_efk_recognize, .read = read_effect, .record = &ct_effect_record            \
    }

const ct_format ct_efkefc_format = EFFEKSEER_FORMAT(".efkefc");
const ct_format ct_efk_format = EFFEKSEER_FORMAT(".efk");
