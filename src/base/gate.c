#include "base/gate.h"

#include "base/memory.h"

static void *allocate(void *user, size_t size) {
    ct_gate *gate = user;
    gate->overflowed |= gate->shut;
    return gate->shut ? NULL : ct_allocate(gate->source, 1, size);
}

static void release(void *user, void *block) {
    ct_release(((const ct_gate *)user)->source, block);
}

const ct_allocator *ct_gate_pass(const ct_allocator *allocator) {
    const ct_gate *gate = allocator && allocator->allocate == allocate ? allocator->user : NULL;
    return gate && !gate->shut ? gate->source : allocator;
}

void ct_gate_init(ct_gate *gate, const ct_allocator *source) {
    *gate = (ct_gate){.allocator = {allocate, release, gate}, .source = source};
}
