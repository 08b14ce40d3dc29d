/* The names that expressions may use; docs/expressions.md describes them. */
#ifndef CT_EFFECT_FORMULA_LIBRARY_H
#define CT_EFFECT_FORMULA_LIBRARY_H

#include "effect/formula/graph.h"

enum { CT_MOST_ARGUMENTS = 8 };

typedef enum ct_name_kind {
    CT_NAME_FORMULA, /* over its arguments a, b, c and so on */
    CT_NAME_OPCODE,
    CT_NAME_INPUT,
    CT_NAME_RANDOM, /* from the seed that is its input */
    CT_NAME_CURVE,
    CT_NAME_AT_BIRTH
} ct_name_kind;

typedef struct ct_library_name {
    const char *name;
    int arguments; /* 0 for a variable */
    const char *formula;
    ct_name_kind kind;
    int code, index; /* a ct_opcode, or a ct_input and its index */
} ct_library_name;

/* It ends with a NULL name. */
extern const ct_library_name ct_library[];

#endif
