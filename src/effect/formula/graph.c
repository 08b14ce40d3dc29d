#include "effect/formula/graph.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

/* A curve with no more stages than this is quicker as a sum of them than as a table. */
enum { MOST_SUMMED_STAGES = 3 };
/* Spans that differ by less than this share count as alike. */
#define EVEN_ENOUGH 1e-3f

static ct_graph_term *term_at(const ct_graph *graph, ct_term term) {
    return ct_array_at(&graph->terms, term);
}

static bool has_failed(const ct_graph *graph) {
    return graph->error.code != CT_OK;
}

void ct_graph_init(ct_graph *graph, const ct_effect_def *effect, ct_arena *arena) {
    *graph = (ct_graph){effect, arena, CT_ARRAY_OF(ct_graph_term, &arena->allocator),
                        .allowed = UINT32_MAX};
    if (!ct_array_extend(&graph->terms, 1)) ct_fail_memory(&graph->error);
}

void ct_graph_free(ct_graph *graph) {
    ct_array_free(&graph->terms);
}

ct_term ct_graph_fail(ct_graph *graph, ct_result code, const char *format, ...) {
    if (has_failed(graph)) return 0;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&graph->error, code, NULL, 0, format, arguments);
    va_end(arguments);
    return 0;
}

static bool are_equal(const ct_graph_term *one, const ct_graph_term *other) {
    const ct_instruction *a = &one->instruction, *b = &other->instruction;
    return a->op == b->op && a->input == b->input && a->a == b->a && a->b == b->b && a->c == b->c &&
           a->detail == b->detail && a->curve == b->curve && one->number == other->number;
}

static ct_term add(ct_graph *graph, ct_graph_term term) {
    if (has_failed(graph) || are_equal(&term, term_at(graph, 0))) return 0;
    const ct_instruction *it = &term.instruction;
    uint32_t bits;
    memcpy(&bits, &term.number, sizeof bits);
    const uint64_t key = (uint64_t)it->a << 48 | (uint64_t)it->b << 32 | (bits ^ it->detail);
    uint16_t *bucket = &graph->buckets[ct_hash_number(it->op, key) % CT_COUNT_OF(graph->buckets)];
    for (ct_term at = *bucket; at != 0; at = term_at(graph, at)->next) {
        if (are_equal(&term, term_at(graph, at))) return at;
    }
    if (graph->terms.count == CT_MOST_TERMS) {
        return ct_graph_fail(graph, CT_ERROR_LIMIT, "its values take more than %d operations",
                             CT_MOST_TERMS);
    }
    term.next = *bucket;
    if (!ct_array_append(&graph->terms, &term, 1))
        return ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
    return *bucket = (uint16_t)(graph->terms.count - 1);
}

ct_term ct_graph_constant(ct_graph *graph, float number) {
    return add(graph, (ct_graph_term){.number = isnan(number) ? 0 : number});
}

bool ct_graph_is_constant(const ct_graph *graph, ct_term term, float *number) {
    *number = has_failed(graph) ? 0 : term_at(graph, term)->number;
    return has_failed(graph) || term_at(graph, term)->instruction.op == CT_OP_CONSTANT;
}

static bool is_one(const ct_graph *graph, ct_term term) {
    float number;
    return ct_graph_is_constant(graph, term, &number) && number == 1;
}

ct_term ct_graph_input(ct_graph *graph, ct_input input, int index) {
    if (input == CT_IN_LIFETIME && !graph->has_own_lifetime)
        return ct_graph_constant(graph, graph->lifetime_s);
    return add(graph, (ct_graph_term){
                          .instruction = {CT_OP_INPUT, (uint8_t)input, .detail = (uint32_t)index}});
}

static ct_term fold_or_add(ct_graph *graph, ct_instruction it) {
    float a, b, c;
    if (ct_graph_is_constant(graph, it.a, &a) && ct_graph_is_constant(graph, it.b, &b) &&
        ct_graph_is_constant(graph, it.c, &c))
        return ct_graph_constant(graph, ct_instruction_apply(&it, a, b, c));
    return add(graph, (ct_graph_term){.instruction = it});
}

static ct_term plain_op(ct_graph *graph, ct_opcode op, ct_term a, ct_term b, ct_term c) {
    return fold_or_add(
        graph, (ct_instruction){(uint8_t)op, .a = (ct_operand)a, (ct_operand)b, (ct_operand)c});
}

/* A product joins the sum that takes it. */
static ct_term sum_of(ct_graph *graph, ct_term a, ct_term b) {
    if (a == 0 || b == 0) return a + b;
    const ct_instruction first = term_at(graph, a)->instruction;
    const ct_instruction second = term_at(graph, b)->instruction;
    if (second.op == CT_OP_MULTIPLY)
        return plain_op(graph, CT_OP_MULTIPLY_ADD, second.a, second.b, a);
    if (first.op == CT_OP_MULTIPLY) return plain_op(graph, CT_OP_MULTIPLY_ADD, first.a, first.b, b);
    return plain_op(graph, CT_OP_ADD, a, b, 0);
}

ct_term ct_graph_op(ct_graph *graph, ct_opcode op, ct_term a, ct_term b, ct_term c) {
    float number;
    if (has_failed(graph)) return 0;
    switch (op) {
    case CT_OP_ADD:
        return sum_of(graph, a, b);
    case CT_OP_SUBTRACT:
        if (a == b) return 0;
        if (ct_graph_is_constant(graph, b, &number))
            return sum_of(graph, a, ct_graph_constant(graph, -number));
        break;
    case CT_OP_MULTIPLY:
        if (a == 0 || b == 0) return 0;
        if (is_one(graph, a) || is_one(graph, b)) return is_one(graph, a) ? b : a;
        break;
    case CT_OP_DIVIDE:
        if (a == 0 || is_one(graph, b)) return a;
        break;
    case CT_OP_MULTIPLY_ADD:
        return sum_of(graph, c, ct_graph_product(graph, a, b));
    case CT_OP_CHOOSE:
        if (b == c) return b;
        if (ct_graph_is_constant(graph, a, &number)) return number > 0 ? b : c;
        break;
    default:
        break;
    }
    return plain_op(graph, op, a, b, c);
}

ct_term ct_graph_random(ct_graph *graph, ct_term seed, uint32_t salt) {
    return fold_or_add(graph,
                       (ct_instruction){CT_OP_RANDOM, .a = (ct_operand)seed, .detail = salt});
}

ct_term ct_graph_store(ct_graph *graph, ct_term term) {
    float number;
    if (graph->is_at_birth || ct_graph_is_constant(graph, term, &number)) return term;
    int index = 0;
    while (index < graph->stored_count && graph->stored[index] != term) index++;
    if (index == CT_MOST_STORED) {
        return ct_graph_fail(graph, CT_ERROR_LIMIT, "an element may use at_birth at most %d times",
                             CT_MOST_STORED);
    }
    if (index == graph->stored_count) graph->stored[graph->stored_count++] = term;
    return ct_graph_input(graph, CT_IN_STORED, index);
}

static ct_term summed_ramp(ct_graph *graph, const ct_ramp *ramp, int channel, ct_term time) {
    ct_term sum = ct_graph_constant(graph, ramp->first[channel]), ease[3];
    for (int i = 0; i < 3; i++) ease[i] = ct_graph_constant(graph, ramp->ease[i]);
    for (const ct_ramp_stage *stage = ramp->stages; stage != ramp->stages_end; stage++) {
        const ct_term start = ct_graph_constant(graph, stage->start);
        const ct_term per_span = ct_graph_constant(graph, stage->per_span);
        const ct_term change = ct_graph_constant(graph, stage->change[channel]);
        sum = CT_FORMULA(graph, "a + b * cubic(saturate((c - d) * e), f, g, h)", sum, change, time,
                         start, per_span, ease[2], ease[1], ease[0]);
    }
    return sum;
}

static const ct_curve_table *table_of(const ct_ramp *ramp, int channel, ct_arena *arena) {
    const int count = (int)(ramp->stages_end - ramp->stages);
    ct_curve_span *spans = ct_arena_allocate(arena, (size_t)count, sizeof *spans);
    if (!spans) return NULL;
    ct_curve_table table = {spans, count, .per_length = ramp->stages->per_span};
    memcpy(table.ease, ramp->ease, sizeof table.ease);
    double value = ramp->first[channel];
    for (int i = 0; i < count; i++) {
        const ct_ramp_stage *stage = &ramp->stages[i];
        spans[i] =
            (ct_curve_span){stage->start, stage->per_span, (float)value, stage->change[channel]};
        const float place = (stage->start - spans->start) * table.per_length;
        if (!(fabsf(place - (float)i) < EVEN_ENOUGH)) table.per_length = 0;
        value += stage->change[channel];
    }
    return ct_arena_copy(arena, &table, 1, sizeof table);
}

ct_term ct_graph_ramp(ct_graph *graph, const ct_ramp *ramp, int channel, ct_term time) {
    bool changes = false;
    for (const ct_ramp_stage *stage = ramp->stages; stage != ramp->stages_end; stage++)
        changes |= stage->change[channel] != 0;
    if (!changes || has_failed(graph)) return ct_graph_constant(graph, ramp->first[channel]);
    if (ramp->stages_end - ramp->stages <= MOST_SUMMED_STAGES)
        return summed_ramp(graph, ramp, channel, time);
    const ct_curve_table *table = table_of(ramp, channel, graph->arena);
    if (!table) return ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
    return fold_or_add(graph, (ct_instruction){CT_OP_CURVE, .a = (ct_operand)time, .curve = table});
}
