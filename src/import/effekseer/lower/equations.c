/* Equations become expressions, and the game's inputs become parameters. */
#include "import/effekseer/lower/lowering.h"

const char *const ct_efk_parameter_names[CT_EFK_PARAMETERS] = {"input0",   "input1",   "input2",
                                                               "input3",   "trigger0", "trigger1",
                                                               "trigger2", "trigger3", "collided"};

ct_efk_term ct_efk_parameter(ct_efk_lowering *l, int parameter) {
    l->parameters |= 1u << parameter;
    return (ct_efk_term){ct_efk_parameter_names[parameter], .changes = true};
}

typedef struct solving {
    ct_efk_lowering *l;
    const ct_efk_equation *equation;
    const float *stored;
    bool in_each_step;
    ct_efk_term *registers;
} solving;

static ct_efk_term source_of(const solving *s, int source) {
    if (source < s->equation->register_count) return s->registers[source];
    if (source < CT_EFK_SOURCE_INPUT + CT_EFK_INPUTS)
        return ct_efk_parameter(s->l, CT_EFK_FIRST_INPUT + source - CT_EFK_SOURCE_INPUT);
    if (source == CT_EFK_SOURCE_EFFECT_AGE) return (ct_efk_term){"time", .changes = true};
    if (!s->equation->runs_at_each_use) return ct_efk_number(0);
    if (source == CT_EFK_SOURCE_PARENT_AGE) return (ct_efk_term){"parent_age", .changes = true};
    const int component = source - CT_EFK_SOURCE_STORED;
    return ct_efk_number(component < 3 ? s->stored[component] : 0);
}

static ct_efk_term random_unit(const solving *s, int operation) {
    ct_efk_terms *terms = &s->l->terms;
    if (!s->equation->runs_at_each_use) {
        const ct_efk_term time = source_of(s, CT_EFK_SOURCE_EFFECT_AGE);
        return CT_EFK_FILL(terms, "hash($ + $)", time, ct_efk_number(operation));
    }
    return CT_EFK_FILL(terms,
                       s->in_each_step ? "hash(random(0, 1, $) + trunc(tick))" : "random(0, 1, $)",
                       ct_efk_number(ct_efk_new_draws(s->l, 1)));
}

static ct_efk_term result_of(const solving *s, int index) {
    const ct_efk_operation *operation = &s->equation->operations[index];
    ct_efk_terms *terms = &s->l->terms;
    const ct_efk_code code = operation->code;
    if (code == CT_EFK_CODE_CONSTANT) return ct_efk_number(operation->constant);
    if (code == CT_EFK_CODE_RANDOM) return random_unit(s, index);
    const bool takes_two = code <= CT_EFK_CODE_REMAINDER || code == CT_EFK_CODE_STEP;
    const ct_efk_term a = source_of(s, operation->inputs[0]);
    const ct_efk_term b = takes_two ? source_of(s, operation->inputs[1]) : a;
    switch (code) {
    case CT_EFK_CODE_ADD:
        return ct_efk_sum(terms, a, b);
    case CT_EFK_CODE_SUBTRACT:
        return ct_efk_difference(terms, a, b);
    case CT_EFK_CODE_MULTIPLY:
        return ct_efk_product(terms, a, b);
    case CT_EFK_CODE_DIVIDE:
        return CT_EFK_FILL(terms, "# / #", a, b);
    case CT_EFK_CODE_REMAINDER:
        return CT_EFK_FILL(terms, "# % #", a, b);
    case CT_EFK_CODE_NEGATE:
        return ct_efk_scaled(terms, a, -1);
    case CT_EFK_CODE_SINE:
        return CT_EFK_FILL(terms, "sin($)", a);
    case CT_EFK_CODE_COSINE:
        return CT_EFK_FILL(terms, "cos($)", a);
    case CT_EFK_CODE_HASH:
        return CT_EFK_FILL(terms, "trunc(32767 * hash($))", a);
    case CT_EFK_CODE_STEP:
        return CT_EFK_FILL(terms, "# >= #", b, a);
    default:
        return a;
    }
}

ct_efk_term ct_efk_solve(ct_efk_lowering *l, const ct_efk_equation *equation, const float stored[3],
                         int component, bool in_each_step) {
    if (!equation) return ct_efk_number(stored[component]);
    const solving s = {
        l, equation, stored, in_each_step,
        ct_efk_scratch(&l->terms, (size_t)equation->register_count + 1, sizeof *s.registers)};
    for (int i = 0; i < equation->operation_count; i++) {
        if (!ct_efk_spend(&l->terms, sizeof *s.registers)) break;
        s.registers[equation->operations[i].output] = result_of(&s, i);
    }
    if (!ct_reading_ok(l->terms.reading)) return ct_efk_number(0);
    return source_of(&s, equation->results[component]);
}
