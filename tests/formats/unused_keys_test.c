/* Walks the tables of fields over sample files, changes each value in turn and plays the result. A
 * field for which a rule holds must change nothing, and any other must change what plays.
 * Effects are walked in both formats. */
#include "assets/folders.h"
#include "base/memory.h"
#include "cantrip/angelica.h"
#include "effect/fields.h"
#include "effect/transform/plan.h"
#include "fields/implied.h"
#include "fields/tables.h"
#include "formats/format.h"
#include "formats/json_record.h"
#include "formats/key_samples.h"
#include "formats/key_samples_2.h"
#include "formats/playing.h"
#include "import/angelica/fields/tables.h"

typedef struct trial {
    player player;
    const ct_format *format;
    void *root;
    int sample, element; /* the only element to vary, or -1 for all but the elements */
    const char *name;    /* of a sample of format 2 */
    uint64_t usual;
    int usual_warnings;
} trial;

/* The fields that have been seen to take effect, or to be reported. */
static const ct_field *proven[2048];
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
                                           "stops_children", "fade_ms", "position", "shot", "hold",
                                           "triggers", "att", "hitboxes", NULL});
}

static uint64_t play(trial *t) {
    ct_writing writing = {.bytes = CT_ARRAY_OF(char, NULL)};
    if (t->name) {
        t->format->write(&writing, t->root);
    } else {
        ct_json_write_file(&writing, t->format->record, t->root);
    }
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

/* Turning a sprite that faces the screen rounds its size otherwise. key_reports_test.c shows that
 * it does no more. */
static bool only_rounds(const ct_site *at) {
    return strstr(rule_over(at)->text, "faces the screen") != NULL;
}

static const char *const LOOKS[] = {"material", "renderer",   "color", "size",
                                    "roll",     "roll_speed", NULL};

static const ct_element_def *element_of(const ct_site *at) {
    const ct_site *found = ct_site_find(at, &ct_element_record);
    return found ? found->value : NULL;
}

static bool is_handed_over(const ct_site *at) {
    if (!element_of(at)) return false;
    const ct_renderer_def *def = &element_of(at)->renderer;
    if (def->type == CT_RENDERER_CUSTOM) return is_in_any(at, LOOKS);
    if (!ct_site_is_in(at, "material") && !ct_site_is_in(at, "renderer")) return false;
    return def->type == CT_RENDERER_HOST ||
           (def->type == CT_RENDERER_OWNER && ct_site_is_in(at, "material")) ||
           (def->type == CT_RENDERER_DECAL && def->decal.project);
}

/* What only a game or a back end can show: it gets these as they are. */
static bool is_for_the_host(const trial *t, const ct_site *at) {
    const char *const names[] = {"name",  "shader",  "old_shader", "tracks", "settings",
                                 "class", "command", "skin",       NULL};
    if (at->field->provenance || (t->format->kind != CT_DOCUMENT_RIG && is_in_any(at, names)))
        return true;
    if (t->name) return is_handed_over(at);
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
        const char *const formulas[WAYS] = {"0.4 + time", "0", "3"};
        const char *const names[WAYS] = {"other", "", "lead", "HH_head"};
        const char *other = (strcmp(field->name, "expression") == 0 ? formulas : names)[way];
        const char **text = (const char **)at;
        if (!other || (*text && strcmp(*text, other) == 0)) return false;
        *text = other;
        return true;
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
    if (t->name) print_error("%s, ", t->name);
    print_error("sample %d%s: ", t->sample, t->element < 0 ? " of the files" : "");
    print_site(at);
    print_error(" %s\n", what);
    faults++;
}

static bool has_transform(const ct_site *at) {
    return element_of(at) && ct_transform_cause(element_of(at));
}

/* Whether some change to it shows or is reported, or none can be made. */
static bool vary(trial *t, const ct_site *at) {
    const ct_field *field = at->field;
    char *owner = (char *)at->value;
    size_t size = field->type == CT_FIELD_LIST && !field->single
                      ? sizeof(int)
                      : ct_field_size(field) * (size_t)field->width;
    char *bytes = owner +
                  (field->type == CT_FIELD_LIST && !field->single ? field->second : field->offset),
         kept[64];
    memcpy(kept, bytes, size);
    bool was_unused = is_unused(at), was_reported = rule_over(at) != NULL, changed = false,
         settled = false;
    /* Gaining or losing a transform changes every random draw, so it proves nothing of the key. */
    const bool had_transform = has_transform(at);
    for (int way = 0; way < WAYS && !settled; way++) {
        if (change(field, owner, way) && has_transform(at) == had_transform) {
            changed = true;
            uint64_t hash = play(t);
            if (was_unused && is_unused(at) && !only_rounds(at) && hash != 0 && hash != t->usual)
                fault(t, at, "takes effect, but a rule says not");
            bool is_reported =
                was_reported || rule_over(at) || warning_count(t) > t->usual_warnings;
            settled = hash != t->usual || is_reported || is_for_the_host(t, at);
        }
        memcpy(bytes, kept, size);
    }
    if (settled && !is_proven(field)) proven[proven_count++] = field;
    return settled || !changed;
}

/* In format 2 any row goes with any other, and a later one may hide it, as a module that sets the
 * colour does. So a row must show in some sample of each use: with each renderer if it is about
 * looks, and otherwise in each shape or module. A use is named as "ring:material.flip_u". An
 * element with a transform is played by other code, so its uses are its own: "placed:speed.min". */
typedef struct use {
    char name[128];
    const ct_field *field;
    const ct_rule *rule;
    int tries;
    bool settled;
} use;

/* The rules within a value are the same in every use of it, so each use needs fewer tries. */
enum { MOST_TRIES = 12, MOST_TRIES_IN_VALUE = 2 };

static use uses[8192];
static int use_count;

static void append(use *u, const char *text, const char *end) {
    size_t length = strlen(u->name);
    snprintf(u->name + length, sizeof u->name - length, "%s%s", text, end);
}

static void append_type(use *u, const ct_record *record, const void *value) {
    const ct_field *type = record->fields;
    int number = (int)ct_field_number(type, (const char *)value + type->offset);
    append(u, type->choices[ct_choice_index(type->choices, number)].name, ":");
}

/* A material's features reach every renderer's geometry by one path, so one use stands for all. */
static bool is_feature(const ct_site *at) {
    const ct_site *material = ct_site_find(at, &ct_material_record);
    if (!material) return false;
    while (at->outer != material) at = at->outer;
    const bool is_sampling = at->value != material->value;
    return is_sampling || at->field->offset >= (int)offsetof(ct_material_def, folder);
}

static bool is_counted(const ct_element_def *def, const ct_site *at) {
    return ct_site_is_in(at, "spawn") && !ct_value_is_zero(&def->spawn.count);
}

static void name_use(use *u, const ct_site *at, const char *end) {
    const ct_site *owner = at->outer;
    if (owner->record == &ct_material_record && is_feature(at)) {
        append(u, "material", ".");
    } else if (owner->record == &ct_element_record) {
        if (has_transform(at))
            append(u, is_counted(element_of(at), at) ? "counted" : "placed", ":");
        if (is_in_any(at, LOOKS)) append_type(u, &ct_renderer_record, &element_of(at)->renderer);
    } else if (owner->record == &ct_module_record) {
        append_type(u, owner->record, owner->value);
    } else if (owner->outer && owner->record->fields->selects && ct_site_is_in(at, "shape")) {
        append_type(u, owner->record, owner->value);
        append(u, "shape", ".");
    } else if (owner->outer) {
        name_use(u, owner->outer, ".");
    }
    append(u, at->field->name, end);
}

static use *use_at(const ct_site *at) {
    use wanted = {.field = at->field, .rule = rule_over(at)};
    name_use(&wanted, at, "");
    for (use *u = uses; u < uses + use_count; u++) {
        if (u->rule == wanted.rule && strcmp(u->name, wanted.name) == 0) return u;
    }
    assert_true(use_count < CT_COUNT_OF(uses));
    uses[use_count] = wanted;
    return &uses[use_count++];
}

static bool is_subtle(const char *name) {
    for (int i = 0; i < CT_COUNT_OF(SUBTLE_ROWS); i++) {
        const char *row = SUBTLE_ROWS[i], *found = strstr(name, row);
        if (found && (found == name || strchr(":.", found[-1])) && strchr(".", found[strlen(row)]))
            return true;
    }
    return false;
}

static void try_field(trial *t, const ct_site *at) {
    if (t->name) {
        use *u = use_at(at);
        bool is_done = !u->rule && (u->settled || is_subtle(u->name));
        const bool is_ruled_value = u->rule && at->outer->record == &ct_value_record;
        if (!is_done && u->tries++ < (is_ruled_value ? MOST_TRIES_IN_VALUE : MOST_TRIES))
            u->settled |= vary(t, at);
    } else if (!vary(t, at) && !depends_on_others(t, at)) {
        fault(t, at, "does nothing, and no rule says so");
    }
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

static void try_document(trial *t) {
    open_player(&t->player);
    t->usual = play(t);
    t->usual_warnings = warning_count(t);
    if (t->usual == 0 && t->format->kind != CT_DOCUMENT_BANK)
        fail_msg("sample %d is refused: %s", t->sample, t->player.log.text);
    if (t->name && strstr(t->player.log.text, "does nothing"))
        fail_msg("%s, sample %d: %s", t->name, t->sample, t->player.log.text);
    try_record(t, &(ct_site){NULL, t->root, .record = t->format->record});
    ct_assets_destroy(t->player.assets);
}

static bool is_skill(const char *text) {
    return strstr(text, "'motion'") || strstr(text, "'shot'");
}

static void try_sample(const char *text, int sample, int element) {
    ct_document *document = read_text(is_skill(text) ? "a.skill.json" : "a", text);
    ct_document_kind kind = ct_document_get_kind(document);
    const ct_format *const *format = ct_formats;
    while ((*format)->kind != kind || !(*format)->read_json) format++;
    trial t = {
        .format = *format, .root = (void *)ct_document_content(document, kind), sample, element};
    try_document(&t);
    ct_document_destroy(document);
}

static void try_in_format_2(const char *name, const char *text, int sample) {
    ct_document *document = read_text("a", text);
    ct_document *upgraded = ct_document_upgrade(document, NULL, NULL);
    if (upgraded) {
        try_document(&(trial){.format = ct_document_format(upgraded),
                              .root = (void *)ct_document_effect(upgraded),
                              sample,
                              -1,
                              name});
    }
    assert_true(upgraded || ct_document_get_kind(document) != CT_DOCUMENT_EFFECT);
    ct_document_destroy(upgraded);
    ct_document_destroy(document);
}

static void try_file(void *user, const ct_folder_match *match) {
    char text[8192] = "";
    FILE *file = fopen(match->real, "rb");
    assert_non_null(file);
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    fclose(file);
    if (strstr(match->path, ".effect.json")) try_in_format_2(match->path, text, (*(int *)user)++);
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

static void expect_tried(const ct_record *record) {
    static const ct_record *seen[128];
    static int seen_count;
    for (int i = 0; i < seen_count; i++) {
        if (seen[i] == record) return;
    }
    assert_true(seen_count < CT_COUNT_OF(seen));
    seen[seen_count++] = record;
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (field->alias || field->selects) continue;
        if (field->record && !field->record->bare) expect_tried(field->record);
        bool is_tried = !field->name || field->type == CT_FIELD_GROUP;
        for (int i = 0; i < use_count; i++) is_tried |= uses[i].field == field;
        if (is_tried) continue;
        print_error("no sample has the \"%s\" of a %s\n", field->name, record->name);
        faults++;
    }
}

TEST(every_field_of_format_2_takes_effect_or_has_a_rule_that_holds) {
    faults = 0;
    for (int i = 0; i < CT_COUNT_OF(FORMAT_2_SAMPLES); i++)
        try_in_format_2("format 2", FORMAT_2_SAMPLES[i], i);
    for (int i = 0; i < CT_COUNT_OF(ELEMENT_SAMPLES); i++)
        try_in_format_2("upgraded element", ELEMENT_SAMPLES[i], i);
    for (int i = 0; i < CT_COUNT_OF(FILE_SAMPLES); i++) {
        if (!is_skill(FILE_SAMPLES[i])) try_in_format_2("upgraded file", FILE_SAMPLES[i], i);
    }
    ct_folders folders = ct_folders_of(NULL);
    ct_folders_walk(&folders, CANTRIP_SOURCE_DIR "/tests/samples",
                    &(ct_folder_visitor){try_file, .user = &(int){0}});
    ct_folders_free(&folders);
    for (int i = 0; i < CT_COUNT_OF(SHAPE_SAMPLES); i++)
        try_in_format_2("shape", SHAPE_SAMPLES[i], i);

    for (const use *u = uses; u < uses + use_count; u++) {
        if (u->settled || is_subtle(u->name)) continue;
        print_error("%s does nothing, and no rule says so\n", u->name);
        faults++;
    }
    expect_tried(&ct_effect_record);
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(every_field_of_every_kind_takes_effect_or_has_a_rule_that_holds),
          cmocka_unit_test(every_field_of_format_2_takes_effect_or_has_a_rule_that_holds))
