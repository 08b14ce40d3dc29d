/* The least and the most that a program can give, by interval arithmetic. */
#include "effect/formula/program.h"

static const ct_range ANY = {-INFINITY, INFINITY};

static ct_range spanning(ct_range a, ct_range b) {
    return (ct_range){ct_min(a.low, b.low), ct_max(a.high, b.high)};
}

static float times(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static ct_range scaled(ct_range a, float k) {
    return k < 0 ? (ct_range){times(a.high, k), times(a.low, k)}
                 : (ct_range){times(a.low, k), times(a.high, k)};
}

static ct_range product(ct_range a, ct_range b) {
    return spanning(scaled(a, b.low), scaled(a, b.high));
}

static ct_range sum(ct_range a, ct_range b) {
    return (ct_range){a.low + b.low, a.high + b.high};
}

static ct_range of_curve(const ct_curve_table *curve) {
    ct_range all = {curve->spans->value, curve->spans->value};
    for (const ct_curve_span *span = curve->spans; span < curve->spans + curve->count; span++)
        all = spanning(all, (ct_range){span->value + span->change, span->value + span->change});
    return all;
}

static ct_range range_of(const ct_instruction *it, ct_range a, ct_range b, ct_range c) {
    switch (it->op) {
    case CT_OP_RANDOM:
    case CT_OP_BELOW:
        return (ct_range){0, 1};
    case CT_OP_SINE:
    case CT_OP_COSINE:
        return (ct_range){-1, 1};
    case CT_OP_CURVE:
        return of_curve(it->curve);
    case CT_OP_SUBTRACT:
        return sum(a, scaled(b, -1));
    case CT_OP_MULTIPLY:
        return product(a, b);
    case CT_OP_MULTIPLY_ADD:
        return sum(product(a, b), c);
    case CT_OP_DIVIDE:
        return b.low > 0 || b.high < 0 ? product(a, (ct_range){1 / b.high, 1 / b.low}) : ANY;
    case CT_OP_POWER:
        if (b.low != b.high || b.low < 0) return (ct_range){0, INFINITY};
        break;
    case CT_OP_CHOOSE:
        return spanning(b, c);
    default:
        break;
    }
    return (ct_range){ct_instruction_apply(it, a.low, b.low, 0),
                      ct_instruction_apply(it, a.high, b.high, 0)};
}

static ct_range operand_of(const ct_program *program, const ct_range *registers,
                           ct_operand operand) {
    if (!ct_operand_is_constant(operand)) return registers[operand];
    const float constant = program->constants[operand - CT_MOST_REGISTERS];
    return (ct_range){constant, constant};
}

ct_range ct_program_range(const ct_program *program, const float *parameters) {
    ct_range registers[CT_MOST_REGISTERS] = {{0}};
    for (int i = 0; i < program->instruction_count; i++) {
        const ct_instruction *it = &program->instructions[i];
        ct_range found = it->input >= CT_IN_PLACE ? ANY : (ct_range){0, INFINITY};
        if (it->op != CT_OP_INPUT) {
            found = range_of(it, operand_of(program, registers, it->a),
                             operand_of(program, registers, it->b),
                             operand_of(program, registers, it->c));
        } else if (it->input == CT_IN_PARAMETER && parameters) {
            found = (ct_range){parameters[it->detail], parameters[it->detail]};
        }
        registers[it->to] = found.low <= found.high ? found : ANY;
    }
    return operand_of(program, registers, program->results[0]);
}
