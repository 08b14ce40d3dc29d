/* The header's equations: small register programs. */
#include "import/effekseer/input.h"

#include <limits.h>

/* How many inputs a code takes; -1 for an unknown one. */
static int inputs_of(int code) {
    switch (code) {
    case CT_EFK_CODE_CONSTANT:
    case CT_EFK_CODE_RANDOM:
        return 0;
    case CT_EFK_CODE_COPY:
    case CT_EFK_CODE_NEGATE:
    case CT_EFK_CODE_SINE:
    case CT_EFK_CODE_COSINE:
    case CT_EFK_CODE_HASH:
        return 1;
    case CT_EFK_CODE_ADD:
    case CT_EFK_CODE_SUBTRACT:
    case CT_EFK_CODE_MULTIPLY:
    case CT_EFK_CODE_DIVIDE:
    case CT_EFK_CODE_REMAINDER:
    case CT_EFK_CODE_STEP:
        return 2;
    default:
        return -1;
    }
}

static int read_source(ct_efk_input *in, int registers) {
    int source = ct_efk_int(in);
    bool is_known =
        (source >= 0 && source < registers) || source == CT_EFK_SOURCE_EFFECT_AGE ||
        (source >= CT_EFK_SOURCE_INPUT && source < CT_EFK_SOURCE_INPUT + CT_EFK_INPUTS) ||
        (source >= CT_EFK_SOURCE_STORED && source <= CT_EFK_SOURCE_PARENT_AGE);
    if (!is_known) ct_efk_unknown(in, "source", source, 4);
    return source;
}

static void read_operation(ct_efk_input *in, ct_efk_operation *operation, int registers) {
    int code = ct_efk_int(in);
    int needed = inputs_of(code);
    if (needed < 0) ct_efk_unknown(in, "operation", code, 4);
    int inputs = ct_binary_count(&in->bytes, "inputs", 4, INT_MAX);
    int outputs = ct_binary_count(&in->bytes, "outputs", 4, INT_MAX);
    int constants = ct_binary_count(&in->bytes, "constants", 4, INT_MAX);
    if (inputs < needed || outputs != 1 || (code == CT_EFK_CODE_CONSTANT && constants == 0)) {
        ct_binary_fail(&in->bytes, CT_ERROR_INVALID,
                       "operation %d cannot have %d inputs, %d outputs and %d constants", code,
                       inputs, outputs, constants);
    }
    if (!ct_efk_ok(in)) return;
    operation->code = (ct_efk_code)code;
    for (int i = 0; i < needed; i++) operation->inputs[i] = read_source(in, registers);
    ct_efk_skip(in, 4 * (size_t)(inputs - needed));
    operation->output = ct_efk_choice(in, "register", registers - 1);
    if (constants == 0) return;
    operation->constant = ct_efk_float(in);
    ct_efk_skip(in, 4 * (size_t)(constants - 1));
}

static void read_equation(ct_efk_input *in, ct_efk_equation *equation) {
    ct_efk_claim size = ct_efk_open(in);
    ct_efk_skip(in, 4); /* the format number */
    equation->runs_at_each_use = ct_efk_choice(in, "phase", 1) == 1;
    int registers = ct_binary_count(&in->bytes, "registers", 0, CT_EFK_SOURCE_INPUT);
    ct_efk_operation *operations =
        ct_efk_list(&in->bytes, "operations", 20, sizeof *operations, &equation->operation_count);
    for (int i = 0; i < 4; i++) equation->results[i] = read_source(in, registers);
    for (int i = 0; i < equation->operation_count && ct_efk_ok(in); i++)
        read_operation(in, &operations[i], registers);
    equation->register_count = registers;
    equation->operations = operations;
    ct_efk_close(in, size);
}

void ct_efk_read_equations(ct_efk_input *in) {
    ct_efk_effect *effect = in->effect;
    ct_efk_equation *equations =
        ct_efk_list(&in->bytes, "equations", 36, sizeof *equations, &effect->equation_count);
    for (int i = 0; i < effect->equation_count && ct_efk_ok(in); i++)
        read_equation(in, &equations[i]);
    effect->equations = equations;
}
