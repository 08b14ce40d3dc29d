#include "import/effekseer/lower/terms.h"

#include "base/decimal.h"
#include "effect/formula/graph.h"

#include <float.h>
#include <string.h>

enum { MOST_SPENT = 64 << 20, SHORT_DIGITS = 5 };
/* The digits of the largest float spell a little more than it. */
#define LARGEST 1e38f

/* How tightly its loosest operator binds. */
typedef enum rank { CONDITION, SUM, PRODUCT, OPERAND } rank;

static const ct_efk_term ZERO = {0};

bool ct_efk_spend(ct_efk_terms *terms, size_t bytes) {
    terms->spent += bytes;
    if (terms->spent > MOST_SPENT) {
        ct_reading_fail(terms->reading, CT_ERROR_LIMIT, 0,
                        "the effect's values take over %d MiB (at byte %zu)", MOST_SPENT >> 20,
                        terms->offset);
    }
    return ct_reading_ok(terms->reading);
}

void *ct_efk_scratch(ct_efk_terms *terms, size_t count, size_t size) {
    if (!ct_efk_spend(terms, count * size)) return NULL;
    void *block = ct_arena_allocate(&terms->scratch, count, size);
    if (!block) ct_reading_fail(terms->reading, CT_ERROR_MEMORY, 0, "out of memory");
    return block;
}

void *ct_efk_keep(ct_efk_terms *terms, const void *items, size_t count, size_t size) {
    if (count == 0 || !ct_efk_spend(terms, count * size)) return NULL;
    void *copy = ct_reading_allocate(terms->reading, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

float ct_efk_tidy(double number) {
    const double size = fabs(number);
    if (!(size > 0)) return 0;
    if (size > LARGEST) return number < 0 ? -LARGEST : LARGEST;
    int shift = 0;
    while (shift < 15 && size * ct_power_of_ten(shift) < ct_power_of_ten(SHORT_DIGITS - 1)) shift++;
    const double rounded = round(number * ct_power_of_ten(shift)) / ct_power_of_ten(shift);
    return (float)(shift > 0 && fabs(rounded - number) <= size * FLT_EPSILON ? rounded : number);
}

ct_efk_term ct_efk_between(double low, double high) {
    return (ct_efk_term){.low = ct_efk_tidy(low < high ? low : high),
                         .high = ct_efk_tidy(low < high ? high : low)};
}

ct_efk_term ct_efk_number(double number) {
    return ct_efk_between(number, number);
}

static rank rank_of(ct_efk_term term) {
    rank loosest = OPERAND;
    int depth = 0;
    for (const char *at = term.text; at && *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth > 0 || *at != ' ') continue;
        at++;
        const rank own = strchr("*/", *at) ? PRODUCT : strchr("+-", *at) ? SUM : CONDITION;
        if (own < loosest) loosest = own;
        at += strcspn(at, " ");
    }
    return loosest;
}

static void write_term(ct_writing *out, ct_efk_term term, bool in_brackets) {
    const bool is_range = !term.text && term.low != term.high;
    ct_write_text(out, is_range ? "random(" : in_brackets ? "(" : "");
    if (term.text) {
        ct_write_text(out, term.text);
    } else {
        ct_write_decimal(out, term.low, true);
    }
    if (is_range) {
        ct_write_text(out, ", ");
        ct_write_decimal(out, term.high, true);
    }
    if (is_range || in_brackets) ct_write_text(out, ")");
}

/* Ends the text that is being written; it stays until the next begins. NULL on failure. */
static const char *end_text(ct_efk_terms *terms, size_t *size) {
    ct_write_bytes(&terms->text, "", 1);
    *size = (size_t)terms->text.bytes.count;
    terms->text.bytes.count = 0;
    if (terms->text.result != CT_OK)
        ct_reading_fail(terms->reading, CT_ERROR_MEMORY, 0, "out of memory");
    if (*size > CT_LONGEST_EXPRESSION) {
        ct_reading_fail(terms->reading, CT_ERROR_LIMIT, 0,
                        "an equation of this node takes over %d bytes to spell (at byte %zu)",
                        CT_LONGEST_EXPRESSION, terms->offset);
    }
    return ct_reading_ok(terms->reading) ? terms->text.bytes.items : NULL;
}

static ct_efk_term with_text(ct_efk_terms *terms, ct_efk_term term) {
    size_t size;
    const char *text = end_text(terms, &size);
    char *copy = text ? ct_efk_scratch(terms, size, 1) : NULL;
    if (!copy) return ZERO;
    term.text = memcpy(copy, text, size);
    return term;
}

static ct_efk_term fill(ct_efk_terms *terms, const char *pattern, const ct_efk_term *parts,
                        rank least) {
    ct_efk_term whole = ZERO;
    for (;; parts++) {
        const size_t length = strcspn(pattern, "$#");
        ct_write_bytes(&terms->text, pattern, length);
        if (!pattern[length]) return with_text(terms, whole);
        write_term(&terms->text, *parts, pattern[length] == '#' && rank_of(*parts) < least);
        whole.names |= parts->names, whole.changes |= parts->changes;
        if (parts->curve) whole.curve = parts->curve;
        pattern += length + 1;
    }
}

ct_efk_term ct_efk_fill(ct_efk_terms *terms, const char *pattern, const ct_efk_term *parts) {
    return fill(terms, pattern, parts, OPERAND);
}

ct_efk_term ct_efk_sum(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b) {
    if (ct_efk_is(a, 0) || ct_efk_is(b, 0)) return ct_efk_is(a, 0) ? b : a;
    if (!a.text && !b.text && (ct_efk_is_number(a) || ct_efk_is_number(b)))
        return ct_efk_between((double)a.low + b.low, (double)a.high + b.high);
    const bool takes_away =
        b.text ? *b.text == '-' && rank_of(b) >= SUM : ct_efk_is_number(b) && b.low < 0;
    if (takes_away && b.text) b.text++;
    if (takes_away) b.low = b.high = -b.low;
    return fill(terms, takes_away ? "# - #" : "# + #", (const ct_efk_term[]){a, b}, SUM);
}

ct_efk_term ct_efk_difference(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b) {
    return ct_efk_sum(terms, a, ct_efk_scaled(terms, b, -1));
}

ct_efk_term ct_efk_scaled(ct_efk_terms *terms, ct_efk_term a, double factor) {
    if (!a.text) return ct_efk_between(a.low * factor, a.high * factor);
    const ct_efk_term number = ct_efk_number(factor);
    if (ct_efk_is(number, 0) || ct_efk_is(number, 1)) return number.low == 0 ? ZERO : a;
    if (ct_efk_is(number, -1) && *a.text == '-' && rank_of(a) >= PRODUCT) return a.text++, a;
    if (ct_efk_is(number, -1)) return fill(terms, "-#", &a, PRODUCT);
    return fill(terms, "$ * #", (const ct_efk_term[]){number, a}, PRODUCT);
}

ct_efk_term ct_efk_product(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b) {
    if (ct_efk_is_number(a)) return ct_efk_scaled(terms, b, a.low);
    if (ct_efk_is_number(b)) return ct_efk_scaled(terms, a, b.low);
    return fill(terms, "# * #", (const ct_efk_term[]){a, b}, PRODUCT);
}

ct_efk_term ct_efk_mix(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b, ct_efk_term share) {
    if (ct_efk_is(share, 0) || (ct_efk_is_number(a) && ct_efk_is(b, a.low))) return a;
    if (ct_efk_is(a, 0)) return ct_efk_product(terms, b, share);
    return CT_EFK_FILL(terms, "mix($, $, $)", a, b, share);
}

ct_efk_term ct_efk_whole(ct_efk_terms *terms, ct_efk_term a) {
    return ct_efk_is_number(a) ? ct_efk_number(truncf(a.low)) : CT_EFK_FILL(terms, "trunc($)", a);
}

ct_efk_term ct_efk_either(ct_efk_terms *terms, ct_efk_term a, ct_efk_term b) {
    if (ct_efk_is(a, 0) || ct_efk_is(b, 0)) return ct_efk_is(a, 0) ? b : a;
    return CT_EFK_FILL(terms, "# || #", a, b);
}

ct_efk_term ct_efk_named(ct_efk_terms *terms, const char *name, ct_efk_term a) {
    const bool is_short = a.text ? !strpbrk(a.text, " (") : ct_efk_is_number(a);
    if (is_short || terms->name_count == CT_EFK_MOST_NAMES) return a;
    const ct_efk_term line = CT_EFK_FILL(terms, "$ = $; ", ct_efk_text(name), a);
    if (!line.text) return ZERO;
    terms->names[terms->name_count] = line.text;
    a.text = name, a.names |= UINT64_C(1) << terms->name_count++;
    return a;
}

ct_value ct_efk_value_of(ct_efk_terms *terms, ct_efk_term term) {
    if (!term.text) return ct_between(term.low, term.high);
    ct_value value = ct_constant(1);
    if (term.curve) value.curve = *term.curve;
    if (strcmp(term.text, "curve(life)") == 0) return value;
    for (int i = 0; i < terms->name_count; i++) {
        if (term.names >> i & 1) ct_write_text(&terms->text, terms->names[i]);
    }
    ct_write_text(&terms->text, term.text);
    size_t size;
    const char *text = end_text(terms, &size);
    value.expression = text ? ct_efk_keep(terms, text, size, 1) : NULL;
    return value;
}
