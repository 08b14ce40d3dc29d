/* Running a program for one subject. */
#include "effect/formula/program.h"

#include <float.h>
#include <string.h>

static float as_float(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static float input_of(const ct_instruction *instruction, const ct_inputs *inputs) {
    const float plain[CT_INPUT_COUNT] = {[CT_IN_AGE] = inputs->age_s,
                                         [CT_IN_TICK] = inputs->tick,
                                         [CT_IN_LIFETIME] = inputs->lifetime_s,
                                         [CT_IN_SERIAL] = inputs->serial,
                                         [CT_IN_ENDED_AT] = FLT_MAX,
                                         [CT_IN_TIME] = inputs->time_s,
                                         [CT_IN_DISTANCE] = inputs->distance,
                                         [CT_IN_ORPHANED] = inputs->orphaned};
    if (instruction->input == CT_IN_SEED) return as_float(inputs->seed);
    if (instruction->input == CT_IN_GROUP_SEED) return as_float(inputs->group_seed);
    if (instruction->input == CT_IN_PARAMETER) return inputs->parameters[instruction->detail];
    return plain[instruction->input];
}

static float operand_of(const ct_program *program, const float *registers, ct_operand operand) {
    return ct_operand_is_constant(operand) ? program->constants[operand - CT_MOST_REGISTERS]
                                           : registers[operand];
}

float ct_program_run(const ct_program *program, const ct_inputs *inputs) {
    float registers[CT_MOST_REGISTERS] = {0};
    for (int i = 0; i < program->instruction_count; i++) {
        const ct_instruction *it = &program->instructions[i];
        registers[it->to] = it->op == CT_OP_INPUT
                                ? input_of(it, inputs)
                                : ct_instruction_apply(it, operand_of(program, registers, it->a),
                                                       operand_of(program, registers, it->b),
                                                       operand_of(program, registers, it->c));
    }
    const float result = operand_of(program, registers, program->results[0]);
    return isfinite(result) ? result : 0;
}
