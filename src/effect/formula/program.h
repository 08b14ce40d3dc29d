/* Values, compiled to short programs. The kernels run one over a chunk of particles, an instruction
 * at a time, so the cost of interpreting it is shared by them all. */
#ifndef CT_EFFECT_FORMULA_PROGRAM_H
#define CT_EFFECT_FORMULA_PROGRAM_H

#include "effect/layout.h"

enum { CT_MOST_REGISTERS = 96, CT_MOST_STORED = 40, CT_MOST_CONSTANTS = 64 };

/* What a program can read of a particle. */
typedef enum ct_input {
    CT_IN_AGE,      /* seconds */
    CT_IN_TICK,     /* the same in ticks, and whole on each */
    CT_IN_LIFETIME, /* seconds */
    CT_IN_SEED,     /* this and the next: bits */
    CT_IN_GROUP_SEED,
    CT_IN_SERIAL,
    CT_IN_BORN_AT,  /* its parent's age then */
    CT_IN_ENDED_AT, /* its own age when it began to linger, or CT_FOR_EVER */
    CT_IN_TIME,
    CT_IN_DISTANCE,
    CT_IN_ORPHANED,
    CT_IN_PLACE,     /* this and the rest have an index. 0 to 2 in the effect, 3 to 5 from it */
    CT_IN_STORED,    /* at its birth */
    CT_IN_PARAMETER, /* of the effect */
    CT_INPUT_COUNT
} ct_input;

typedef enum ct_opcode {
    CT_OP_CONSTANT, /* an instruction only past CT_MOST_CONSTANTS */
    CT_OP_INPUT,
    CT_OP_RANDOM, /* from 0 to 1, hashed from the bits of a and the salt */
    CT_OP_CURVE,
    CT_OP_TRUNCATE,
    CT_OP_SATURATE,
    CT_OP_ROOT,
    CT_OP_SINE,
    CT_OP_COSINE,
    CT_OP_ADD, /* from here, of a and b */
    CT_OP_SUBTRACT,
    CT_OP_MULTIPLY,
    CT_OP_DIVIDE, /* by 0 it gives 0 */
    CT_OP_POWER,
    CT_OP_LEAST,
    CT_OP_MOST,
    CT_OP_BELOW,        /* 1 or 0 */
    CT_OP_MULTIPLY_ADD, /* from here, of a, b and c */
    CT_OP_CHOOSE        /* b where a is above 0, and otherwise c */
} ct_opcode;

/* From one key of a curve to the next. The kernel reads it whole. */
typedef struct ct_curve_span {
    float start, per_length, value, change;
} ct_curve_span;

typedef struct ct_curve_table {
    const ct_curve_span *spans;
    int count;
    float per_length; /* of every span but the last, if they are alike; otherwise 0 */
    float ease[3];    /* as a ct_ramp's */
} ct_curve_table;

/* Below CT_MOST_REGISTERS a register; from there a constant, of which the first is 0. */
typedef uint16_t ct_operand;

typedef struct ct_instruction {
    uint8_t op;    /* a ct_opcode */
    uint8_t input; /* a ct_input */
    ct_operand to, a, b, c;
    uint32_t detail; /* an input's index, a salt, or a constant's bits */
    const ct_curve_table *curve;
} ct_instruction;

typedef struct ct_program {
    const ct_instruction *instructions;
    int instruction_count;
    const float *constants;
    int constant_count;
    const ct_operand *results;
    int result_count;
    uint32_t inputs; /* a bit for each that it reads */
} ct_program;

static inline bool ct_operand_is_constant(ct_operand operand) {
    return operand >= CT_MOST_REGISTERS;
}

/* All that a program may read of one subject: a group, or a particle without a transform. */
typedef struct ct_inputs {
    float age_s, tick, lifetime_s;
    uint32_t seed, group_seed;
    float serial, time_s, distance, orphaned;
    const float *parameters;
} ct_inputs;

typedef struct ct_range {
    float low, high;
} ct_range;

/* All that its first result can be. With NULL for the parameters, they may be anything. */
ct_range ct_program_range(const ct_program *program, const float *parameters);
/* Its first result. */
float ct_program_run(const ct_program *program, const ct_inputs *inputs);
/* Any instruction but an input, through the kernels' scalar build. */
float ct_instruction_apply(const ct_instruction *instruction, float a, float b, float c);

#endif
