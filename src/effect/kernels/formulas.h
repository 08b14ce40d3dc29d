/* Runs programs over a chunk of particles with a transform. */
#ifndef CT_EFFECT_KERNELS_FORMULAS_H
#define CT_EFFECT_KERNELS_FORMULAS_H

#include "effect/kernels/dice.h"
#include "effect/transform/job.h"

enum { POSE_BLOCKS = 8, POSE_MEMBERS = POSE_BLOCKS * CT_BLOCK / LANES };

typedef struct matrix {
    lanes3 x, y, z, origin;
} matrix;

/* A register: one number for each particle of a chunk. */
typedef const lanes *operand;

/* A chunk, and all that is worked out for it. */
typedef struct posing {
    const ct_pose_job *job;
    const ct_transform_plan *plan;
    const ct_layout *layout;
    unsigned char *blocks;
    int size;       /* in subjects */
    int first_size; /* no later chunk of the job is larger */
    lanes age[POSE_MEMBERS], tick[POSE_MEMBERS];
    lanes lead_s[POSE_MEMBERS];    /* since its state was stepped */
    mask acts[POSE_MEMBERS];       /* in this step */
    unsigned ending[POSE_MEMBERS]; /* a bit for each that is due to */
    matrix frames[POSE_MEMBERS];   /* what they inherit */
    matrix matrices[POSE_MEMBERS];
    const ct_program *loaded; /* whose constants follow the registers */
    lanes registers[CT_MOST_REGISTERS + CT_MOST_CONSTANTS][POSE_MEMBERS];
} posing;

SMALL subject posed(const posing *c, int member) {
    return member_of(c->blocks, c->layout, member);
}

SMALL lanes run_index(subject s) {
    return get(s, has(s, CT_RUN) ? CT_RUN : CT_GROUP);
}

SMALL void find_runs(const posing *c, subject s, const unsigned char *rows[]) {
    find_rows(c->job->runs.first, c->job->runs.stride, run_index(s), rows);
}

SMALL void find_parents(const posing *c, subject s, const unsigned char *rows[]) {
    find_rows(c->job->parents.first, c->job->parents.stride, get(s, CT_GROUP), rows);
}

/* Four numbers of its run's view, of those that `usual` answers for. */
SMALL lanes4 of_run(const posing *c, subject s, size_t at) {
    if (c->job->usual) {
        const float *four = (const float *)((const char *)c->job->usual + at);
        return (lanes4){{splat(four[0]), splat(four[1]), splat(four[2])}, splat(four[3])};
    }
    const unsigned char *rows[LANES];
    find_runs(c, s, rows);
    return load_rows4(rows, at);
}

/* Its step, lead and scale. */
SMALL lanes4 pace_of_run(const posing *c, subject s) {
    return of_run(c, s, offsetof(ct_run_view, step_s));
}

SMALL matrix load_matrix(const unsigned char *const rows[]) {
    const lanes4 a = load_rows4(rows, 0), b = load_rows4(rows, 4 * sizeof(float));
    const lanes4 c = load_rows4(rows, 8 * sizeof(float));
    return (matrix){a.v, {a.w, b.v.x, b.v.y}, {b.v.z, b.w, c.v.x}, {c.v.y, c.v.z, c.w}};
}

/* The last four numbers of a ct_handed: y and z of its origin, its colour, and `is_gone`. */
SMALL lanes4 load_handed_end(const unsigned char *const rows[]) {
    return load_rows4(rows, sizeof(ct_handed) - 4 * sizeof(float));
}

SMALL lanes3 state3(subject s, int at) {
    return (lanes3){load(place_of(s, CT_STATE, at)), load(place_of(s, CT_STATE, at + 1)),
                    load(place_of(s, CT_STATE, at + 2))};
}

/* What is stored is finite, as processors disagree on the bits of what is not. */
SMALL void keep_where(mask acts, subject s, ct_attribute a, int component, lanes x) {
    unsigned char *at = place_of(s, a, component);
    store(at, choose(acts, limit(x, -1e30f, 1e30f), load(at)));
}

SMALL void keep3_where(mask acts, subject s, ct_attribute a, int first, lanes3 v) {
    keep_where(acts, s, a, first, v.x);
    keep_where(acts, s, a, first + 1, v.y);
    keep_where(acts, s, a, first + 2, v.z);
}

SMALL mask is_finite(lanes3 a, lanes3 b, lanes3 c) {
    const lanes3 sum = add3(add3(a, b), c);
    return below(magnitude(add(add(sum.x, sum.y), sum.z)), splat(1e29f));
}

/* It may lie past the end of the pool, which does no harm. */
SMALL void fetch_ahead(const unsigned char *at, size_t bytes) {
    ct_prefetch_line((const void *)((uintptr_t)at + bytes)); // NOLINT(performance-no-int-to-ptr)
}

SMALL lanes over(lanes a, lanes b) {
    return choose(below(splat(0), magnitude(b)), divide(a, b), splat(0));
}

SMALL lanes place_input(const posing *c, int member, int index) {
    const unsigned char *rows[LANES];
    find_runs(c, posed(c, member), rows);
    const matrix run = load_matrix(rows);
    const lanes3 from = sub3(c->matrices[member].origin, run.origin);
    const lanes3 all[] = {run.x, run.y, run.z};
    const lanes along[] = {from.x, from.y, from.z};
    return index < 3 ? over(dot3(from, all[index]), dot3(all[index], all[index]))
                     : over(along[index - 3], length3(run.x));
}

SMALL lanes far_input(const posing *c, const ct_instruction *it, int member) {
    const subject s = posed(c, member);
    const ct_system *system = c->job->pool->system;
    const unsigned char *rows[LANES];
    switch (it->input) {
    case CT_IN_PLACE:
        return place_input(c, member, (int)it->detail);
    case CT_IN_PARAMETER:
        return look_up((const float *)system->parameters.items + it->detail,
                       times(run_index(s), (float)system->effect->def.parameter_count));
    case CT_IN_ORPHANED:
        find_parents(c, s, rows);
        return load_handed_end(rows).w;
    default:
        find_runs(c, s, rows);
        const lanes4 four = load_rows4(rows, offsetof(ct_run_view, time_s));
        return it->input == CT_IN_TIME ? four.v.x : four.v.y;
    }
}

LOOP void fill_input(const posing *c, const ct_instruction *it, lanes *to) {
    static const ct_attribute STORED_IN[CT_INPUT_COUNT] = {
        [CT_IN_LIFETIME] = CT_LIFE,         [CT_IN_SEED] = CT_SEED,
        [CT_IN_GROUP_SEED] = CT_GROUP_SEED, [CT_IN_SERIAL] = CT_SERIAL,
        [CT_IN_BORN_AT] = CT_BORN_AT,       [CT_IN_ENDED_AT] = CT_ENDED_AT,
        [CT_IN_STORED] = CT_STATE};
    const ct_attribute attribute = STORED_IN[it->input];
    const int size = c->size;
    if (it->input <= CT_IN_TICK) {
        const lanes *from = it->input == CT_IN_AGE ? c->age : c->tick;
        for (int i = 0; i < size; i++) to[i] = from[i];
    } else if (attribute != CT_AGE) {
        const int component = attribute == CT_STATE ? c->plan->stored + (int)it->detail : 0;
        const ct_layout first = {.at = {0}, .block_size = c->layout->block_size};
        unsigned char *start = place_of(posed(c, 0), attribute, component);
        for (int i = 0; i < size; i++) to[i] = load(member_of(start, &first, i).at);
    } else {
        for (int i = 0; i < size; i++) to[i] = far_input(c, it, i);
    }
}

SMALL lanes span_index(const ct_curve_table *curve, lanes time) {
    const float last = (float)(curve->count - 1);
    if (curve->per_length > 0)
        return whole(limit(times(plus(time, -curve->spans->start), curve->per_length), 0, last));
    lanes index = splat(0);
    for (int left = curve->count; left > 1; left -= left / 2) {
        const int half = left / 2;
        const lanes further = plus(index, (float)half);
        index =
            choose(at_most(look_up(&curve->spans->start, times(further, 4)), time), further, index);
    }
    return index;
}

SMALL lanes along_curve(const ct_curve_table *curve, lanes time) {
    const unsigned char *rows[LANES];
    find_rows(curve->spans, sizeof *curve->spans, span_index(curve, time), rows);
    const lanes4 span = load_rows4(rows, 0);
    lanes f = limit(mul(sub(time, span.v.x), span.v.y), 0, 1);
    if (curve->ease[0] != 1)
        f = mul(f, plus(mul(plus(times(f, curve->ease[2]), curve->ease[1]), f), curve->ease[0]));
    return add(span.v.z, mul(f, span.w));
}

SMALL lanes cosine_of(lanes angle) {
    lanes sine, cosine;
    sine_cosine(angle, &sine, &cosine);
    return cosine;
}

/* Each instruction, over the lanes a, b and c. Adding 0 turns -0 into 0. */
#define EACH_OPCODE(DO)                                                                            \
    DO(CONSTANT, splat_bits(salt))                                                                 \
    DO(RANDOM, throw_unit(&(dice){xor_bits(a, splat_bits(salt))}))                                 \
    DO(CURVE, along_curve(it->curve, a))                                                           \
    DO(TRUNCATE, plus(whole(a), 0))                                                                \
    DO(SATURATE, limit(a, 0, 1))                                                                   \
    DO(ROOT, root(most(a, splat(0))))                                                              \
    DO(SINE, sine_of(a))                                                                           \
    DO(COSINE, cosine_of(a))                                                                       \
    DO(ADD, add(a, b))                                                                             \
    DO(SUBTRACT, sub(a, b))                                                                        \
    DO(MULTIPLY, mul(a, b))                                                                        \
    DO(DIVIDE, over(a, b))                                                                         \
    DO(POWER, raised(limit(a, 0, FLT_MAX), b))                                                     \
    DO(LEAST, least(a, b))                                                                         \
    DO(MOST, most(a, b))                                                                           \
    DO(BELOW, choose(below(a, b), splat(1), splat(0)))                                             \
    DO(MULTIPLY_ADD, add(mul(a, b), c))                                                            \
    DO(CHOOSE, choose(below(splat(0), a), b, c))

SMALL void apply(const ct_instruction *it, const operand from[3], lanes *to, int size) {
    const uint32_t salt = it->detail;
#define OPCODE_LOOP(name, result)                                                                  \
    case CT_OP_##name:                                                                             \
        _Pragma("GCC unroll 2") for (int i = 0; i < size; i++) {                                   \
            const lanes a = from[0][i], b = from[1][i];                                            \
            const lanes c = from[2][i];                                                            \
            (void)a, (void)b, (void)c;                                                             \
            to[i] = (result);                                                                      \
        }                                                                                          \
        break;
    switch (it->op) {
        EACH_OPCODE(OPCODE_LOOP)
    default:
        break;
    }
}

SMALL operand operand_of(const posing *c, ct_operand which) {
    return c->registers[which];
}

SMALL bool is_zero(const posing *c, operand x) {
    return x == c->registers[CT_MOST_REGISTERS];
}

SMALL void load_constants(posing *c, const ct_program *program) {
    if (c->loaded == program || (c->loaded && program->constant_count == 1)) return;
    c->loaded = program;
    for (int i = 0; i < program->constant_count; i++) {
        const lanes constant = splat(program->constants[i]);
        for (int j = 0; j < c->first_size; j++) c->registers[CT_MOST_REGISTERS + i][j] = constant;
    }
}

LOOP void run_program(posing *c, const ct_program *program) {
    const ct_instruction *end = program->instructions + program->instruction_count;
    const int size = c->size;
    load_constants(c, program);
    for (const ct_instruction *it = program->instructions; it < end; it++) {
        if (it->op == CT_OP_INPUT) {
            fill_input(c, it, c->registers[it->to]);
            continue;
        }
        const operand from[] = {operand_of(c, it->a), operand_of(c, it->b), operand_of(c, it->c)};
        apply(it, from, c->registers[it->to], size);
    }
}

/* A program's results, found once for all the chunks of a job. */
SMALL void find_results(const posing *c, const ct_program *program, operand *results) {
    for (int i = 0; i < program->result_count; i++) results[i] = operand_of(c, program->results[i]);
}

SMALL lanes3 result3(const operand *results, int first, int member) {
    return (lanes3){results[first][member], results[first + 1][member], results[first + 2][member]};
}

SMALL void begin_posing(posing *c, const ct_pose_job *job) {
    c->job = job;
    c->loaded = NULL;
    c->plan = job->element->transform;
    c->layout = &job->element->layout;
}

/* Takes the chunk that starts at block `first`. */
SMALL void take_chunk(posing *c, unsigned char *blocks, int first, int block_count) {
    c->blocks = blocks + (size_t)first * (size_t)c->layout->block_size;
    c->size = (block_count - first < POSE_BLOCKS ? block_count - first : POSE_BLOCKS) *
              (CT_BLOCK / LANES);
    if (first == 0) c->first_size = c->size;
}

/* Sets the ages that programs read: the stored ones, and as far ahead as their runs are drawn. */
LOOP void take_ages(posing *restrict c, bool leads, float extra_s) {
    const float rate = c->plan->tick_rate, tick_s = c->plan->tick_s;
    const bool is_even = !leads || c->job->usual;
    const lanes usual = splat((leads && is_even ? c->job->usual->lead_ticks : 0) + extra_s * rate);
    const size_t block_size = (size_t)c->layout->block_size;
    for (int i = 0, size = c->size; i < size; i++) {
        const subject s = posed(c, i);
        for (size_t at = 0; i % (CT_BLOCK / LANES) == 0 && at < block_size; at += 64)
            fetch_ahead(s.at, POSE_BLOCKS * block_size + at);
        const lanes age = most(load(s.at), splat(0)),
                    lead = is_even ? usual : pace_of_run(c, s).v.y;
        const lanes lead_s = rate > 0 ? times(lead, tick_s) : splat(extra_s);
        c->lead_s[i] = lead_s;
        c->age[i] = add(age, lead_s);
        c->tick[i] = add(whole(plus(times(age, rate), 0.5f)), lead);
    }
}

#endif
