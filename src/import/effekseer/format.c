/* An .efkefc or an .efk is read as an ordinary effect. */
#include "formats/format.h"

#include "effect/fields.h"
#include "fields/record.h"
#include "import/effekseer/lower/lowering.h"
#include "import/effekseer/read.h"

/* As any document's content is: within its limits, and with no NULL strings. */
static const ct_effect_def *checked_copy(ct_reading *reading, const ct_effect_def *def) {
    ct_effect_def *copy = ct_reading_allocate(reading, 1, sizeof *copy);
    if (!copy) return NULL;
    ct_definition holder = {.arena = *reading->arena};
    reading->result = ct_record_adopt(&ct_effect_record, def, copy, &holder, reading->error);
    *reading->arena = holder.arena;
    if (!ct_reading_ok(reading)) ct_error_locate(reading->error, reading->name, 0);
    return copy;
}

static const void *read_effect(ct_reading *reading) {
    ct_arena *lasting = reading->arena, records = ct_arena_of(&lasting->allocator);
    reading->arena = &records;
    const ct_efk_effect *effect = ct_efk_read_effect(reading);
    const ct_effect_def *def = effect ? ct_efk_lower(reading, effect) : NULL;
    reading->arena = lasting;
    if (def) def = checked_copy(reading, def);
    ct_arena_free(&records);
    return def;
}

#define EFFEKSEER_FORMAT(ending)                                                                   \
    {                                                                                              \
        .extension = (ending), .kind = CT_DOCUMENT_EFFECT, .kind_name = "effect",                  \
        .recognize = ct_efk_recognize, .read = read_effect, .record = &ct_effect_record            \
    }

const ct_format ct_efkefc_format = EFFEKSEER_FORMAT(".efkefc");
const ct_format ct_efk_format = EFFEKSEER_FORMAT(".efk");
