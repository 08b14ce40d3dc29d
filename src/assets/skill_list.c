/* Angelica's skillsgc.txt: on each line an id, blanks, and a file's name, `null` or nothing. */
#include "assets/path.h"
#include "assets/skill_table.h"
#include "base/name.h"
#include "formats/text.h"

#include <string.h>

static void read_entry(ct_text *text, ct_array *ids) {
    ct_reading *reading = text->reading;
    ct_skill_id entry = {
        .folder = CT_FOLDER_ATTACKS, .path = "", .table = reading->name, .line = text->line};
    const char *id = ct_text_word(text);
    if (!ct_skill_id_parse(id, &entry.id, &entry.section) || strchr(id, ':')) {
        ct_reading_fail(reading, CT_ERROR_INVALID, entry.line,
                        "expected a skill's id, blanks and then its file, as in: 1234 slash.att");
    }
    const char *name = ct_text_rest(text);
    ct_text_close(text);
    if (ct_path_ends_with(name, ".gfx")) {
        entry.effect = name;
    } else if (!ct_names_equal(name, "null")) {
        entry.path = name;
    }
    if (ct_reading_ok(reading) && !ct_array_append(ids, &entry, 1)) {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

void ct_read_skill_list(ct_reading *reading, ct_array *ids) {
    ct_reading_decode_utf16(reading);
    ct_text text = ct_text_of(reading);
    while (ct_reading_ok(reading) && !ct_text_is_over(&text)) read_entry(&text, ids);
}
