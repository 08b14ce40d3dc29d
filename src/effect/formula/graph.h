/* Formulas while they are being compiled. Equal terms are shared, and constants are folded. It
 * keeps its first failure, after which every term is 0. */
#ifndef CT_EFFECT_FORMULA_GRAPH_H
#define CT_EFFECT_FORMULA_GRAPH_H

#include "cantrip/effect.h"

#include "base/array.h"
#include "base/error.h"
#include "effect/formula/program.h"
#include "effect/value.h"

enum { CT_MOST_TERMS = 4096, CT_LONGEST_EXPRESSION = 8192 };

/* An index into the graph. The first is the constant 0. */
typedef int ct_term;

typedef struct ct_graph_term {
    ct_instruction instruction; /* its operands are terms */
    float number;
    ct_term next; /* in its bucket, or 0 */
} ct_graph_term;

/* It must not move once it is set up. */
typedef struct ct_graph {
    const ct_effect_def *effect;
    ct_arena *arena; /* for what programs keep */
    ct_array terms;
    uint16_t buckets[256];
    ct_error error;
    const char *failed_expression; /* the value's own, if the error lies in one */

    uint32_t allowed; /* the inputs that may be read, a bit for each */
    bool is_at_birth; /* what is being built is taken once anyway */
    float lifetime_s; /* unless that is CT_IN_LIFETIME */
    bool has_own_lifetime;
    ct_term stored[CT_MOST_STORED];
    int stored_count;
} ct_graph;

#define CT_INPUT(name) (1u << CT_IN_##name)

void ct_graph_init(ct_graph *graph, const ct_effect_def *effect, ct_arena *arena);
void ct_graph_free(ct_graph *graph);
/* Returns 0. */
ct_term ct_graph_fail(ct_graph *graph, ct_result code, const char *format, ...) CT_PRINTF(3, 4);

ct_term ct_graph_constant(ct_graph *graph, float number);
ct_term ct_graph_input(ct_graph *graph, ct_input input, int index);
/* Operands that it does not take are 0. */
ct_term ct_graph_op(ct_graph *graph, ct_opcode op, ct_term a, ct_term b, ct_term c);
ct_term ct_graph_random(ct_graph *graph, ct_term seed, uint32_t salt);
/* One channel of a ramp, at a time in its own units. */
ct_term ct_graph_ramp(ct_graph *graph, const ct_ramp *ramp, int channel, ct_term time);
/* What the term was when the particle was born. */
ct_term ct_graph_store(ct_graph *graph, ct_term term);
bool ct_graph_is_constant(const ct_graph *graph, ct_term term, float *number);

static inline ct_term ct_graph_product(ct_graph *graph, ct_term a, ct_term b) {
    return ct_graph_op(graph, CT_OP_MULTIPLY, a, b, 0);
}

/* expression.c */
/* An expression of a value. `salt` sets its random draws apart, and `curve` may be NULL. */
ct_term ct_graph_expression(ct_graph *graph, const char *text, uint32_t salt, const ct_ramp *curve);
/* One of the library's own, in which a, b, c and so on are the arguments. */
ct_term ct_graph_formula(ct_graph *graph, const char *text, const ct_term *arguments);
#define CT_FORMULA(graph, text, ...) ct_graph_formula(graph, text, (const ct_term[]){__VA_ARGS__})

/* values.c */
ct_term ct_graph_value(ct_graph *graph, const ct_value *value, uint32_t salt);
/* Red, green, blue and alpha, from 0 to 255. */
void ct_graph_color(ct_graph *graph, const ct_color_value *color, uint32_t salt, ct_term levels[4]);

/* assemble.c: the instructions that those results need. */
void ct_graph_assemble(ct_graph *graph, const ct_term *results, int count, ct_program *program);

#endif
