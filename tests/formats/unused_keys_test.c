/* Walks the tables of fields over sample files, changes each value in turn and plays the result. A
 * field for which a rule holds must change nothing, and any other must change what plays. */
#include "base/memory.h"
#include "cantrip/angelica.h"
#include "fields/implied.h"
#include "fields/tables.h"
#include "formats/format.h"
#include "formats/json_record.h"
#include "formats/key_samples.h"
#include "formats/playing.h"
#include "import/angelica/fields/tables.h"

typedef struct trial {
    player player;
    const ct_format *format;
    void *root;
    int sample, element; /* the only element to vary, or -1 for all but the elements */
    uint64_t usual;
    int usual_warnings;
} trial;

/* The fields that have been seen to take effect, or to be reported. */
static const ct_field *proven[1024];
static int proven_count, faults;

static bool is_proven(const ct_field *field) {
    for (int i = 0; i < proven_count; i++) {
        if (proven[i] == field) return true;
    }
    return false;
}

static bool is_in_any(const ct_site *at, const char *const *names) {
    while (*names && !ct_site_is_in(at, *names)) names++;
    return *names != NULL;
}

/* Whether these show depends on other files or on the game, so one sample that shows it is enough.
 */
static bool depends_on_others(const trial *t, const ct_site *at) {
    if (t->format->kind == CT_DOCUMENT_EFFECT)
        return is_in_any(at, (const char *const[]){"quirks", "world_axes", "face_camera",
                                                   "vertices", NULL}) &&
               (t->element < 0 || !ct_site_is_in(at, "face_camera"));
    return is_in_any(at,
                     (const char *const[]){"search_children", "own_time", "in_child", "fallback",
                                           "stops_children", "fade_ms", "position", NULL});
}

static uint64_t play(trial *t) {
    ct_writing writing = {.bytes = CT_ARRAY_OF(char, NULL)};
    ct_json_write_file(&writing, t->format->record, t->root);
    ct_buffer text;
    assert_int_equal(ct_writing_finish(&writing, &text), CT_OK);
    uint64_t hash = play_text(&t->player, t->format->kind, t->format->extension, text.bytes);
    t->player.text = "";
    ct_buffer_free(&text);
    return hash;
}

static int warning_count(const trial *t) {
    int count = 0;
    for (const char *c = t->player.log.text; *c; c++) count += *c == '\n';
    return count;
}

/* The outermost rule that holds for the field, or for what it lies in. */
static const ct_rule *rule_over(const ct_site *at) {
    const ct_rule *outer = at->outer ? rule_over(at->outer) : NULL;
    if (outer) return outer;
    bool is_item = at->record && at->outer && at->outer->field->type == CT_FIELD_LIST;
    return at->field || is_item ? ct_site_rule(at) : NULL;
}

static bool is_unused(const ct_site *at) {
    const ct_rule *rule = rule_over(at);
    return rule && rule->kind == CT_RULE_UNUSED;
}

/* What only a game or a back end can show: it gets these as they are. */
static bool is_for_the_host(const trial *t, const ct_site *at) {
    const char *const names[] = {"name",  "shader",  "old_shader", "tracks", "settings",
                                 "class", "command", "skin",       NULL};
    if (at->field->provenance || (t->format->kind != CT_DOCUMENT_RIG && is_in_any(at, names)))
        return true;
    const ct_site *found = ct_site_find(at, &ct_gfx_element_record);
    const ct_gfx_element *element = found ? found->value : NULL;
    return t->format->kind == CT_DOCUMENT_BANK ||
           (element && (ct_gfx_element_is(element, PHYSICS | CUSTOM_ELEMENT) ||
                        (ct_gfx_element_is(element, DECALS) && element->decal.project)));
}

static double other_number(const ct_field *field, double number, int way) {
    const double others[] = {number * 1.5 + 0.25, number + 130, 0,         number + 1,
                             number + 2,          -1 - number,  number + 6};
    if (field->type == CT_FIELD_BOOL) return way == 0 ? !number : number;
    if (field->choices) {
        int index = ct_choice_index(field->choices, (int)number), count = 1;
        while (field->choices[count].name) count++;
        return field->choices[(index + 1 + way) % count].value;
    }
    return field->type == CT_FIELD_INT ? floor(others[way]) : others[way];
}

enum { WAYS = 7 };

/* False if there is no such way to change it. */
static bool change(const ct_field *field, char *owner, int way) {
    char *at = owner + field->offset;
    if (field->type == CT_FIELD_LIST) {
        ct_list_view list = ct_field_list(field, owner);
        ct_field_set_list(field, owner, list.items, 0);
        return way == 0 && list.count > 0;
    }
    if (field->type == CT_FIELD_TEXT) {
        const char *const others[WAYS] = {"other", "", "lead", "HH_head"};
        if (others[way]) *(const char **)at = others[way];
        return others[way] != NULL;
    }
    if (field->type == CT_FIELD_COLOR) {
        for (int i = 0; i < 4; i++) ((uint8_t *)at)[i] ^= (uint8_t)(0x30 + i);
        return way == 0;
    }
    bool changed = false;
    for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
        double old = ct_field_number(field, at), number = other_number(field, old, way);
        if (field->width > 1 && field->type == CT_FIELD_FLOAT) number += 0.1 * i;
        if (number == old || !ct_field_allows(field, number)) continue;
        ct_field_set_number(field, at, number);
        changed = true;
    }
    return changed;
}

static void print_site(const ct_site *at) {
    if (!at->outer) return;
    print_site(at->outer);
    if (at->field) print_error(".%s", at->field->name);
    if (!at->field && at->outer->field->type == CT_FIELD_LIST) print_error("[%d]", at->index);
}

static void fault(const trial *t, const ct_site *at, const char *what) {
    print_error("sample %d%s: ", t->sample, t->element < 0 ? " of the files" : "");
    print_site(at);
    print_error(" %s\n", what);
    faults++;
}

static void try_field(trial *t, const ct_site *at) {
    const ct_field *field = at->field;
    char *owner = (char *)at->value;
    size_t size =
        field->type == CT_FIELD_LIST ? sizeof(int) : ct_field_size(field) * (size_t)field->width;
    char *bytes = owner + (field->type == CT_FIELD_LIST ? field->second : field->offset), kept[64];
    memcpy(kept, bytes, size);
    bool was_unused = is_unused(at), was_reported = rule_over(at) != NULL, changed = false,
         settled = false;
    for (int way = 0; way < WAYS && !settled; way++) {
        if (change(field, owner, way)) {
            changed = true;
            uint64_t hash = play(t);
            if (was_unused && is_unused(at) && hash != 0 && hash != t->usual)
                fault(t, at, "takes effect, but a rule says not");
            bool is_reported =
                was_reported || rule_over(at) || warning_count(t) > t->usual_warnings;
            settled = hash != t->usual || is_reported || is_for_the_host(t, at);
        }
        memcpy(bytes, kept, size);
    }
    if (changed && !settled && !depends_on_others(t, at))
        fault(t, at, "does nothing, and no rule says so");
    if (settled && !is_proven(field)) proven[proven_count++] = field;
}

static void try_rows(trial *t, const ct_site *at, const ct_record *record, const char *value,
                     uint32_t variant);

static void try_record(trial *t, const ct_site *at) {
    try_rows(t, at, at->record, at->value,
             ct_record_variant(at->record, at->value, CT_EVERY_VARIANT));
}

static void try_items(trial *t, const ct_site *at) {
    const ct_record *record = at->field->record;
    ct_list_view list = ct_field_list(at->field, at->value);
    for (int i = 0; i < list.count && !record->bare; i++) {
        if (record != &ct_gfx_element_record || i == t->element)
            try_record(t, &(ct_site){at, list.items + i * record->size, record, .index = i});
    }
}

static void try_rows(trial *t, const ct_site *at, const ct_record *record, const char *value,
                     uint32_t variant) {
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (!ct_field_applies(field, variant) || field->alias || field->selects || field->salt_at)
            continue;
        if (t->element >= 0 && !at->outer && field->record != &ct_gfx_element_record) continue;
        const ct_site site = {at, value, .field = field};
        if (field->type == CT_FIELD_GROUP && !field->name) {
            try_rows(t, at, field->record, value + field->offset, variant);
        } else if (field->type == CT_FIELD_GROUP) {
            try_record(t, &(ct_site){&site, value + field->offset, .record = field->record});
        } else if (field->name) {
            try_field(t, &site);
            if (field->type == CT_FIELD_LIST) try_items(t, &site);
        }
    }
}

static void try_sample(const char *text, int sample, int element) {
    ct_document *document = read_text(strstr(text, "'motion'") ? "a.skill.json" : "a", text);
    ct_document_kind kind = ct_document_get_kind(document);
    const ct_format *const *format = ct_formats;
    while ((*format)->kind != kind || !(*format)->record) format++;
    trial t = {
        .format = *format, .root = (void *)ct_document_content(document, kind), sample, element};
    open_player(&t.player);
    t.usual = play(&t);
    t.usual_warnings = warning_count(&t);
    if (t.usual == 0 && kind != CT_DOCUMENT_BANK) fail_msg("%s\nis refused", text);
    try_record(&t, &(ct_site){NULL, t.root, .record = t.format->record});
    ct_assets_destroy(t.player.assets);
    ct_document_destroy(document);
}

static void expect_proven(const ct_record *record) {
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (field->alias || field->selects || field->salt_at) continue;
        if (field->record) expect_proven(field->record);
        if (!field->name || field->type == CT_FIELD_GROUP || is_proven(field)) continue;
        print_error("no sample shows the \"%s\" of a %s\n", field->name, record->name);
        faults++;
    }
}

TEST(every_field_of_every_kind_takes_effect_or_has_a_rule_that_holds) {
    for (int i = 0; i < CT_COUNT_OF(ELEMENT_SAMPLES); i++) try_sample(ELEMENT_SAMPLES[i], i, 1);
    for (int i = 0; i < CT_COUNT_OF(FILE_SAMPLES); i++) try_sample(FILE_SAMPLES[i], i, -1);
    for (const ct_format *const *format = ct_formats; *format; format++) {
        if ((*format)->read_json && !(*format)->number) expect_proven((*format)->record);
    }
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(every_field_of_every_kind_takes_effect_or_has_a_rule_that_holds))
