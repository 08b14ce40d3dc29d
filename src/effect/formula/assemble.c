/* From a graph to a program: the terms that its results need, with registers for them. */
#include "base/memory.h"
#include "effect/formula/graph.h"

#include <string.h>

typedef struct usage {
    ct_term last_use; /* 0 for none, and CT_MOST_TERMS for a result */
    ct_operand operand;
} usage;

typedef struct assembly {
    ct_graph *graph;
    const ct_graph_term *terms;
    usage *uses;
    bool is_taken[CT_MOST_REGISTERS];
} assembly;

static void find_uses(const assembly *work, int *instructions, int *constants) {
    for (ct_term term = work->graph->terms.count - 1; term >= 0; term--) {
        const ct_instruction *it = &work->terms[term].instruction;
        if (work->uses[term].last_use == 0) continue;
        ++*(it->op == CT_OP_CONSTANT ? constants : instructions);
        const ct_term operands[] = {it->a, it->b, it->c};
        for (int i = 0; i < CT_COUNT_OF(operands); i++) {
            if (work->uses[operands[i]].last_use == 0) work->uses[operands[i]].last_use = term;
        }
    }
}

static ct_operand take_register(assembly *work) {
    for (int i = 0; i < CT_MOST_REGISTERS; i++) {
        if (work->is_taken[i]) continue;
        work->is_taken[i] = true;
        return (ct_operand)i;
    }
    return (ct_operand)ct_graph_fail(work->graph, CT_ERROR_LIMIT,
                                     "its values need more than %d numbers at once",
                                     CT_MOST_REGISTERS);
}

/* An instruction may write where it reads. */
static ct_instruction translate(assembly *work, ct_term term) {
    ct_instruction it = work->terms[term].instruction;
    ct_operand *operands[] = {&it.a, &it.b, &it.c};
    for (int i = 0; i < CT_COUNT_OF(operands); i++) {
        const usage *used = &work->uses[*operands[i]];
        *operands[i] = used->operand;
        if (used->last_use == term && !ct_operand_is_constant(used->operand))
            work->is_taken[used->operand] = false;
    }
    it.to = work->uses[term].operand = take_register(work);
    return it;
}

static bool emit(assembly *work, const ct_term *results, ct_program *program) {
    ct_arena *arena = work->graph->arena;
    int instruction_count = 0, constant_count = 0;
    find_uses(work, &instruction_count, &constant_count);
    if (constant_count > CT_MOST_CONSTANTS) instruction_count += constant_count - CT_MOST_CONSTANTS;
    ct_instruction *instructions =
        ct_arena_allocate(arena, (size_t)instruction_count, sizeof *instructions);
    float *constants = ct_arena_allocate(arena, (size_t)constant_count, sizeof *constants);
    ct_operand *operands =
        ct_arena_allocate(arena, (size_t)program->result_count, sizeof *operands);
    if (!instructions || !constants || !operands) return false;
    for (ct_term term = 0; term < work->graph->terms.count; term++) {
        const ct_graph_term *it = &work->terms[term];
        if (work->uses[term].last_use == 0) continue;
        if (it->instruction.op == CT_OP_INPUT) program->inputs |= 1u << it->instruction.input;
        if (it->instruction.op == CT_OP_CONSTANT && program->constant_count < CT_MOST_CONSTANTS) {
            work->uses[term].operand = (ct_operand)(CT_MOST_REGISTERS + program->constant_count);
            constants[program->constant_count++] = it->number;
            continue;
        }
        ct_instruction *added = &instructions[program->instruction_count++];
        *added = translate(work, term);
        if (added->op == CT_OP_CONSTANT) memcpy(&added->detail, &it->number, sizeof added->detail);
    }
    for (int i = 0; i < program->result_count; i++) operands[i] = work->uses[results[i]].operand;
    program->instructions = instructions, program->constants = constants,
    program->results = operands;
    return true;
}

void ct_graph_assemble(ct_graph *graph, const ct_term *results, int count, ct_program *program) {
    *program = (ct_program){.result_count = count};
    if (graph->error.code != CT_OK) return;
    const ct_allocator *allocator = graph->terms.allocator;
    assembly work = {graph, graph->terms.items,
                     .uses = ct_allocate(allocator, (size_t)graph->terms.count, sizeof(usage))};
    if (work.uses) work.uses[0].last_use = CT_MOST_TERMS;
    for (int i = 0; work.uses && i < count; i++) work.uses[results[i]].last_use = CT_MOST_TERMS;
    if (!work.uses || !emit(&work, results, program))
        ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
    ct_release(allocator, work.uses);
}
