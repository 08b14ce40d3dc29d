/* Particles that each carry a copy of a dummy element in place of a quad. */
#include "effect/particles/emitter.h"

#include "base/audit.h"
#include "base/memory.h"
#include "effect/draw_queue.h"
#include "effect/live.h"

#include <string.h>

/* The dummy's own state follows. */
typedef struct copy {
    ct_carried carried;
    uint32_t begun;
    ct_timeline timeline;
} copy;

size_t ct_copy_size(const ct_element *dummy) {
    return sizeof(copy) + ct_align_up(dummy->state_size, CT_STATE_ALIGNMENT);
}

static copy *copy_at(const ct_live *live, int slot) {
    const ct_emitter_plan *plan = live->element->plan;
    return (copy *)(ct_emitter_block(live, plan->slots) + (size_t)slot * plan->copy_size);
}

/* What all the copies share, to be turned to each in turn. */
static ct_live open_copies(const ct_live *live) {
    ct_live copied = *live;
    ct_live_take_element(&copied, live->element->dummy);
    copied.far |= live->far;
    return copied;
}

void ct_copies_restart(const ct_live *live, int slot, int count) {
    const ct_emitter_plan *plan = live->element->plan;
    memset(copy_at(live, slot), 0, (size_t)count * plan->copy_size);
}

bool ct_copies_audit(const ct_live *live) {
    size_t size = ((const ct_emitter_plan *)live->element->plan)->copy_size;
    for (int rank = 0; rank < ((const ct_emitter_state *)live->state)->count; rank++) {
        copy *of = copy_at(live, ct_emitter_slot(live, rank));
        bool passed =
            of->begun ? ct_element_audit(live->element->dummy, &of->timeline, of + 1)
                      : of->carried.age_ms < 0 &&
                            ct_bytes_are_at_most(&of->timeline, size - offsetof(copy, timeline), 0);
        if (!passed) return false;
    }
    return true;
}

void ct_copies_fetch(const ct_live *live) {
    enum { MOST_FETCHED = 8 };
    int count = ((const ct_emitter_state *)live->state)->count;
    for (int rank = 0; rank < count && rank < MOST_FETCHED; rank++)
        ct_prefetch(copy_at(live, ct_emitter_slot(live, rank)), sizeof(copy));
}

/* The next copy whose particle is alive, from `*rank` on; NULL when there are no more. */
static inline copy *next_copy(const ct_live *live, int *rank) {
    while (*rank < ((const ct_emitter_state *)live->state)->count) {
        copy *of = copy_at(live, ct_emitter_slot(live, (*rank)++));
        if (of->carried.age_ms >= 0) return of;
    }
    return NULL;
}

static void begin_copy(ct_live *copied, copy *of) {
    const ct_element *dummy = copied->element;
    ct_timeline_start(&of->timeline, dummy->def, dummy->keys, &copied->run->random);
    of->timeline.key = 0;
    of->begun = true;
    ct_live_take_copy(copied, &of->timeline, &of->carried.carrier);
    if (dummy->kind->start) dummy->kind->start(copied);
}

static void carry_copies(const ct_live *live) {
    const ct_emitter_plan *plan = live->element->plan;
    const ct_ring ring = ct_emitter_ring(live);
    const ct_carry_job to = {(unsigned char *)copy_at(live, 0), plan->copy_size,
                             live->pose.scale * live->scale};
    ct_transform space;
    ct_paint_job job;
    ct_emitter_paint_job(live, CT_WHITE, &space, &job);
    live->scope->kernels->carry(&job, &ring, &to);
}

void ct_copies_update(const ct_live *live, float step_ms) {
    carry_copies(live);
    ct_live copied = open_copies(live);
    const ct_element_kind *kind = copied.element->kind;
    int rank = 0;
    for (copy *of; (of = next_copy(live, &rank));) {
        float own_ms = of->begun ? step_ms : ct_min(of->carried.age_ms, step_ms);
        if (!of->begun) begin_copy(&copied, of);
        ct_live_take_copy(&copied, &of->timeline, &of->carried.carrier);
        if (kind->age) kind->age(&copied, own_ms);
        ct_live_update(&copied, own_ms);
    }
}

void ct_emitter_give_out(const ct_live *live, struct ct_voices *voices) {
    ct_live copied = open_copies(live);
    int rank = 0;
    for (copy *of; !copied.far && (of = next_copy(live, &rank));) {
        ct_live_take_copy(&copied, &of->timeline, &of->carried.carrier);
        copied.element->kind->give_out(&copied, voices);
    }
}

void ct_copies_gather(const ct_live *live, ct_draw_queue *queue) {
    ct_live copied = open_copies(live);
    int rank = 0;
    for (copy *of; (of = next_copy(live, &rank));) {
        ct_live_take_copy(&copied, &of->timeline, &of->carried.carrier);
        ct_live_gather(&copied, queue);
    }
}
