/* Rules say when a field does nothing. A row or a record lists its own, and the JSON reader reports
 * each key for which one holds. tests/formats/unused_keys_test.c compares them with what plays. */
#ifndef CT_FIELDS_RULE_H
#define CT_FIELDS_RULE_H

#include "base/name.h"
#include "fields/field.h"

/* A record or one of its fields, and all that encloses it. Each lives on the stack of a walk. */
typedef struct ct_site {
    const struct ct_site *outer;
    const void *value;       /* the record, or the struct that owns the field */
    const ct_record *record; /* NULL for a field */
    const ct_field *field;   /* NULL for a record */
    int index;               /* of a record in its list */
} ct_site;

typedef enum ct_rule_kind {
    CT_RULE_UNUSED, /* no value would do anything, so an editor may hide the field */
    CT_RULE_VALUE,  /* this value does not do what it says */
    CT_RULE_NAME    /* it names what is not there, which is a fault in a converted file too */
} ct_rule_kind;

struct ct_rule {
    ct_rule_kind kind;
    bool (*holds)(const ct_site *at);
    const char *text; /* the end of a sentence that begins with the field's name */
    void (*suggest)(const ct_site *at, ct_suggestion *suggestion); /* may be NULL */
};

/* The first of a field's or a record's rules that holds, or NULL. */
const ct_rule *ct_site_rule(const ct_site *at);
/* The nearest such record from `at` outwards, or NULL. */
const ct_site *ct_site_find(const ct_site *at, const ct_record *record);
/* Whether it is the field of that name, or lies within one. */
bool ct_site_is_in(const ct_site *at, const char *name);

/* For what is stored only so that an Angelica file can be written back. */
extern const ct_rule ct_only_kept;

/* Each defines a rule. Its condition may use `at`, and SELF for the OWNER there. */
#define SELF ((const OWNER *)at->value)
#define RULE_OF(linkage, name, of_kind, condition, ...)                                            \
    static bool name##_holds(const ct_site *at) {                                                  \
        return (condition);                                                                        \
    }                                                                                              \
    linkage const ct_rule name = {(of_kind), name##_holds, .text = __VA_ARGS__}
#define UNUSED(name, condition, when)                                                              \
    RULE_OF(static, name, CT_RULE_UNUSED, condition, "does nothing " when)
#define SHARED_UNUSED(name, condition, when)                                                       \
    RULE_OF(, name, CT_RULE_UNUSED, condition, "does nothing " when)
#define BAD_VALUE(name, condition, text) RULE_OF(static, name, CT_RULE_VALUE, condition, text)
#define BAD_NAME(name, condition, ...) RULE_OF(static, name, CT_RULE_NAME, condition, __VA_ARGS__)

/* Members of a row or a record. */
#define RULES(...) .rules = ((const ct_rule *const[]){__VA_ARGS__, NULL})
#define NOT_PLAYED RULES(&ct_only_kept)

/* For a number whose zero stands for its default of 1. */
extern const ct_rule ct_zero_is_one;

#endif
