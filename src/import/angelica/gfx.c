/* Effects: .gfx and .effect.json. */
#include "base/memory.h"
#include "cantrip/angelica.h"
#include "formats/format.h"
#include "formats/json_record.h"
#include "import/angelica/fields/effect_meaning.h"
#include "import/angelica/fields/tables.h"
#include "import/angelica/gfx_habits.h"
#include "import/angelica/text/lines.h"
#include "import/angelica/upgrade/upgrade.h"

enum {
    NEWEST_VERSION = 123,
    FIRST_PRIVATE_VERSION = 100000, /* these are read as the newest */
    AMPLITUDE_CURVE_VERSION = 102,
    HEADER_LINES = 48
};

static bool recognize(const ct_reading *reading) {
    return ct_text_begins_with(reading, "IsAngelica3", 2) ||
           ct_text_begins_with(reading, "DedaultScale", 3) ||
           ct_text_begins_with(reading, "GFXELEMENTCOUNT", HEADER_LINES);
}

static bool is_known_version(int version) {
    return version >= 1 && (version <= NEWEST_VERSION || version >= FIRST_PRIVATE_VERSION);
}

static const void *read_gfx(ct_reading *reading) {
    ct_text text = ct_text_of(reading);
    ct_text_open(&text, "Version");
    int version = ct_text_int(&text);
    if (!is_known_version(version)) {
        ct_reading_fail(reading, CT_ERROR_UNSUPPORTED, text.line,
                        "version %d of .gfx is not supported; versions 1 to %d are", version,
                        NEWEST_VERSION);
    }
    ct_text_close(&text);
    ct_gfx_effect *effect = ct_reading_allocate(reading, 1, sizeof *effect);
    if (!effect) return NULL;
    ct_lines_read(&text, &ct_gfx_effect_record, effect, version);
    effect->angelica_version = version;

    if (ct_text_is_over(&text) || !ct_reading_ok(reading)) return effect;
    if (ct_text_has(&text, "GFXELEMENTID")) {
        ct_warn(reading->reporter, CT_ERROR_INVALID, reading->name, text.line,
                "\"GFXELEMENTCOUNT\" is %d, so the elements from here on are ignored",
                effect->element_count);
    } else {
        ct_reading_fail(reading, CT_ERROR_INVALID, text.line, "expected the end of the effect");
    }
    return effect;
}

/* Later versions hold a lightning's amplitude only as a curve. `element` is a copy of `source`. */
static void move_amplitude(ct_gfx_element *element, const ct_gfx_element *source) {
    if (source->type != CT_GFX_LIGHTNING && source->type != CT_GFX_EXTENDED_LIGHTNING) return;
    element->lightning.amplitude = ct_gfx_element_default(source->type).lightning.amplitude;
    if (source->lightning.amplitude_curve.value_count > 0) return;
    element->lightning.amplitude_curve.values = &source->lightning.amplitude;
    element->lightning.amplitude_curve.value_count = 1;
}

static void write_gfx(ct_writing *writing, const void *content) {
    const ct_gfx_effect *source = content;
    int version = source->angelica_version ? source->angelica_version : NEWEST_VERSION;
    if (!is_known_version(version)) {
        ct_writing_fail(writing, CT_ERROR_UNSUPPORTED, "there is no version %d of .gfx", version);
    }
    ct_gfx_element *elements =
        ct_allocate(writing->bytes.allocator, (size_t)source->element_count + 1, sizeof *elements);
    if (!elements) {
        ct_writing_fail(writing, CT_ERROR_MEMORY, "out of memory");
        return;
    }
    for (int i = 0; i < source->element_count; i++) {
        elements[i] = source->elements[i];
        if (version >= AMPLITUDE_CURVE_VERSION) move_amplitude(&elements[i], &source->elements[i]);
    }
    ct_gfx_effect effect = *source;
    effect.elements = elements;
    ct_gfx_effect_spell_out(&effect, elements);
    ct_lines_write(writing, &ct_gfx_effect_record, &effect, version);
    ct_lines_report_losses(writing, read_gfx, &ct_gfx_effect_record, &effect, version);
    ct_gfx_report_habits(writing, &effect);
    ct_release(writing->bytes.allocator, elements);
}

static void describe(ct_json_writer *json, const void *content) {
    int version = ((const ct_gfx_effect *)content)->angelica_version;
    ct_json_put_int(json, "version", version ? version : CT_JSON_FORMAT);
    ct_json_put_members(json, &ct_gfx_effect_record, content, !json->outline);
}

static const void *read_json(ct_reading *reading, const ct_json *root) {
    return ct_json_read_file(reading, root, &ct_gfx_effect_record);
}

static void write_json(ct_writing *writing, const void *content) {
    ct_json_write_file(writing, &ct_gfx_effect_record, content);
}

const ct_format ct_gfx_format = {.extension = ".gfx",
                                 .kind = CT_DOCUMENT_EFFECT,
                                 .kind_name = "effect",
                                 .recognize = recognize,
                                 .read = read_gfx,
                                 .describe = describe,
                                 .write = write_gfx,
                                 .upgrade = ct_gfx_upgrade};

const ct_format ct_effect_json_format = {.extension = ".effect.json",
                                         .kind = CT_DOCUMENT_EFFECT,
                                         .kind_name = "effect",
                                         .read_json = read_json,
                                         .record = &ct_gfx_effect_record,
                                         .describe = describe,
                                         .write = write_json,
                                         .upgrade = ct_gfx_upgrade,
                                         .telltale = "elements"};

const ct_gfx_effect *ct_document_gfx(const ct_document *document) {
    return ct_document_content_as(document, &ct_gfx_effect_record);
}

ct_document *ct_document_from_gfx(const ct_gfx_effect *gfx, const ct_document_options *options,
                                  ct_error *error) {
    return ct_document_adopt(&ct_gfx_effect_record, gfx, options, error);
}
