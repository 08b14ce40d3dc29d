/* Terms: the parts of a value, which keep the plainest form that says them. */
#ifndef CT_IMPORT_EFFEKSEER_LOWER_TERMS_H
#define CT_IMPORT_EFFEKSEER_LOWER_TERMS_H

#include "cantrip/value.h"
#include "formats/reading.h"
#include "formats/writing.h"

enum { CT_EFK_MOST_NAMES = 64 };

/* An expression; or without `text`, a number or a range. Each use of a range draws anew. */
typedef struct ct_efk_term {
    const char *text;
    float low, high;
    uint64_t names;        /* a bit for each name that it reads */
    const ct_curve *curve; /* that it reads */
    bool changes;          /* it reads the game's inputs or a clock, through an equation */
} ct_efk_term;

/* What makes terms. Once the reading has failed, they are all 0. */
typedef struct ct_efk_terms {
    ct_reading *reading;
    size_t offset; /* of the node, for messages */
    ct_arena scratch;
    ct_writing text;
    size_t spent;
    int name_count, draw_count; /* each node starts these again */
    const char *names[CT_EFK_MOST_NAMES];
} ct_efk_terms;

/* Counts work towards the limit for one file. False once the reading has failed. */
bool ct_efk_spend(ct_efk_terms *terms, size_t bytes);
/* Each is NULL on failure. The first lasts only as long as the terms. */
void *ct_efk_scratch(ct_efk_terms *terms, size_t count, size_t size);
void *ct_efk_keep(ct_efk_terms *terms, const void *items, size_t count, size_t size);

/* The nearest float, or one next to it that has far fewer digits. */
float ct_efk_tidy(double number);

ct_efk_term ct_efk_number(double number);
ct_efk_term ct_efk_between(double low, double high);

static inline ct_efk_term ct_efk_text(const char *text) {
    return (ct_efk_term){.text = text};
}

static inline bool ct_efk_is_number(ct_efk_term term) {
    return !term.text && term.low == term.high;
}

static inline bool ct_efk_is(ct_efk_term term, float number) {
    return ct_efk_is_number(term) && term.low == number;
}

/* Each `$` takes the next term as it is, and each `#` takes it as an operand. */
ct_efk_term ct_efk_fill(ct_efk_terms *terms, const char *pattern, const ct_efk_term *parts);
#define CT_EFK_FILL(terms, pattern, ...)                                                           \
    ct_efk_fill(terms, pattern, (const ct_efk_term[]){__VA_ARGS__})

ct_efk_term ct_efk_sum(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b);
ct_efk_term ct_efk_difference(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b);
ct_efk_term ct_efk_product(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b);
ct_efk_term ct_efk_scaled(ct_efk_terms *terms, ct_efk_term a, double factor);
ct_efk_term ct_efk_mix(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b, ct_efk_term share);
ct_efk_term ct_efk_whole(ct_efk_terms *terms, ct_efk_term a);
/* Holds where either does. */
ct_efk_term ct_efk_either(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b);
/* A short way to repeat a term. Terms that share a value must not share a name. */
ct_efk_term ct_efk_named(ct_efk_terms *terms, const char *name, ct_efk_term a);

/* It lives in the reading's arena. */
ct_value ct_efk_value_of(ct_efk_terms *terms, ct_efk_term term);

#endif
