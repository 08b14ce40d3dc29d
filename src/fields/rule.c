#include "fields/rule.h"

#include <string.h>

const ct_rule *ct_site_rule(const ct_site *at) {
    const ct_rule *const *rules = at->field ? at->field->rules : at->record->rules;
    for (; rules && *rules; rules++) {
        if (!(*rules)->holds || (*rules)->holds(at)) return *rules;
    }
    return NULL;
}

const ct_site *ct_site_find(const ct_site *at, const ct_record *record) {
    while (at && at->record != record) at = at->outer;
    return at;
}

bool ct_site_is_in(const ct_site *at, const char *name) {
    while (at && !(at->field && strcmp(at->field->name, name) == 0)) at = at->outer;
    return at != NULL;
}

const ct_rule ct_only_kept = {CT_RULE_UNUSED,
                              .text = "does nothing: it is only stored, for Angelica's files"};

RULE_OF(, ct_zero_is_one, CT_RULE_VALUE,
        ct_field_number(at->field, (const char *)at->value + at->field->offset) == 0,
        "is 0, which plays as 1");
