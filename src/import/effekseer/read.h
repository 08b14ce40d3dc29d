/* Reads Effekseer's files into records in the reading's arena. The records do not point into the
 * file's bytes. */
#ifndef CT_IMPORT_EFFEKSEER_READ_H
#define CT_IMPORT_EFFEKSEER_READ_H

#include "formats/reading.h"
#include "import/effekseer/records.h"

/* Whether the bytes begin as an .efkefc or .efk does, or as an .efkproj, which is then refused with
 * advice. */
bool ct_efk_recognize(const ct_reading *reading);
/* Each returns NULL if the reading fails. */
const ct_efk_effect *ct_efk_read_effect(ct_reading *reading);
const ct_efk_model *ct_efk_read_model(ct_reading *reading);

#endif
