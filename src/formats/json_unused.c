/* Reports the keys of a JSON file that do nothing, by the rules in the tables of fields. */
#include "fields/implied.h"
#include "fields/rule.h"
#include "formats/json_curves.h"

#include <string.h>

enum { MOST_REPORTS = 200 };

typedef struct review {
    ct_reading *reading;
    bool converted; /* then what Angelica's file held is there to be written back */
    int reports;
} review;

static void review_record(review *work, const ct_site *at, const ct_json *source);

static bool is_reported(const review *work, const ct_site *at, const ct_rule *rule) {
    /* The writer spells out a flag that is off, lest it be implied. */
    const ct_field *field = at->field;
    if (field && field->implied_by &&
        ct_field_number(field, (const char *)at->value + field->offset) == 0)
        return false;
    return !work->converted || rule->kind == CT_RULE_NAME || (field && field->native);
}

/* Whether all that lies within it is unused. */
static bool report(review *work, const ct_site *at, const ct_json *source) {
    const ct_rule *rule = ct_site_rule(at);
    if (!rule || !is_reported(work, at, rule)) return false;
    ct_suggestion suggestion = {.wanted = source->text};
    if (rule->suggest) rule->suggest(at, &suggestion);
    const char *nearest = suggestion.nearest;
    work->reports++;
    ct_warn(work->reading->reporter, CT_ERROR_INVALID, work->reading->name, source->line,
            "%s\"%s\" %s%s%s%s", at->field ? "" : "this item of ",
            at->field ? source->key : at->outer->field->name, rule->text,
            nearest ? "; the nearest is \"" : "", nearest ? nearest : "", nearest ? "\"" : "");
    return rule->kind == CT_RULE_UNUSED;
}

static void review_field(review *work, const ct_site *at, const ct_json *source) {
    const ct_field *field = at->field;
    if (report(work, at, source)) return;
    if (field->type == CT_FIELD_GROUP) {
        review_record(
            work, &(ct_site){at, (const char *)at->value + field->offset, .record = field->record},
            source);
    }
    if (field->type != CT_FIELD_LIST) return;
    const char *items = ct_field_list(field, at->value).items;
    if (field->single) {
        review_record(work, &(ct_site){at, items, .record = field->record}, source);
        return;
    }
    for (int i = 0; i < source->count && work->reports < MOST_REPORTS; i++) {
        const ct_site item = {at, items + i * field->record->size, field->record, .index = i};
        if (!report(work, &item, &source->items[i]) && !field->keyed)
            review_record(work, &item, &source->items[i]);
    }
}

/* The last key after `key` that sets what lies at that offset of the record, or NULL. */
static const ct_json *later_key(const ct_json *object, const ct_json *key,
                                const ct_members *members, int offset) {
    for (const ct_json *later = object->items + object->count - 1; later > key; later--) {
        const ct_member *member = ct_members_find(members, later->key);
        if (!member) continue;
        const ct_field *field = member->field;
        if (member->base + field->offset == offset) return later;
        if (field->second && member->base + field->second == offset) return later;
    }
    return NULL;
}

/* "path" and "paths" are two spellings of one field, as are a range and its ends. */
static bool report_replaced(review *work, const ct_json *object, const ct_json *key,
                            const ct_members *members, const ct_member *member) {
    const ct_field *field = member->field;
    const ct_json *later = later_key(object, key, members, member->base + field->offset);
    if (!later || (field->second && !later_key(object, key, members, member->base + field->second)))
        return false;
    work->reports++;
    ct_warn(work->reading->reporter, CT_ERROR_INVALID, work->reading->name, key->line,
            "\"%s\" does nothing, as \"%s\" on line %d replaces it", key->key, later->key,
            later->line);
    return true;
}

/* Whether its value has gone to a key that the file leaves out, as a missile's "speed" does. */
static bool stands_in(const review *work, const ct_json *object, const ct_json *key,
                      const ct_members *members) {
    for (int i = 0; i < members->count && !work->converted; i++) {
        const ct_field *field = members->items[i].field;
        if (field->type != CT_FIELD_BOOL && ct_field_is_implied_by(field, key->key))
            return !ct_json_get(object, field->name);
    }
    return false;
}

static void review_members(review *work, const ct_site *at, const ct_json *object,
                           const ct_members *members, const ct_members *taken) {
    for (int i = 0; i < object->count && work->reports < MOST_REPORTS; i++) {
        const ct_json *key = &object->items[i];
        const ct_member *member = ct_members_find(members, key->key);
        if (!member || (taken && ct_members_find(taken, key->key))) continue;
        if (report_replaced(work, object, key, members, member)) continue;
        if (stands_in(work, object, key, members)) continue;
        const char *owner = (const char *)at->value + member->base;
        review_field(work, &(ct_site){at, owner, .field = member->field}, key);
    }
}

static void review_object(review *work, const ct_site *at, const ct_json *object) {
    ct_members own;
    ct_members_list(&own, at->record, ct_record_variant(at->record, at->value, CT_EVERY_VARIANT));
    review_members(work, at, object, &own, NULL);
    if (!own.wrapper || ct_json_get(object, own.wrapper->field->name)) return;

    const ct_field *field = own.wrapper->field;
    const ct_site list = {at, (const char *)at->value + own.wrapper->base, .field = field};
    ct_members inner;
    ct_members_list(&inner, field->record, CT_EVERY_VARIANT);
    review_members(
        work, &(ct_site){&list, ct_field_list(field, list.value).items, .record = field->record},
        object, &inner, &own);
}

/* An array must give all three, so a 0 there asks for nothing. */
static void review_vector(review *work, const ct_site *at, const ct_json *source) {
    ct_json room[3];
    ct_json object = ct_json_spell_out_vector(source, at->record, room);
    object.count = 0;
    for (int i = 0; i < 3 && object.type == CT_JSON_OBJECT; i++) {
        if (room[i].type != CT_JSON_NUMBER || room[i].number != 0) room[object.count++] = room[i];
    }
    review_object(work, at, &object);
}

static void review_record(review *work, const ct_site *at, const ct_json *source) {
    if (source->type == CT_JSON_OBJECT) {
        review_object(work, at, source);
    } else if (ct_record_is_vector(at->record)) {
        review_vector(work, at, source);
    } else if (!at->record->presets && ct_record_has_shorthand(at->record)) {
        ct_json first = *source;
        first.key = at->record->fields->name;
        review_object(work, at, &(ct_json){CT_JSON_OBJECT, .items = &first, .count = 1});
    }
}

void ct_json_report_unused(ct_reading *reading, const ct_json *root, const ct_record *record,
                           const void *value) {
    ct_record_room meant;
    memcpy(&meant, value, record->size);
    ct_record_spell_out(record, &meant);
    review work = {reading, record->is_converted && record->is_converted(value), 0};
    review_record(&work, &(ct_site){NULL, &meant, .record = record}, root);
}
