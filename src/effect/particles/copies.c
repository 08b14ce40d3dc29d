/* Particles that each carry a copy of a dummy element in place of a quad. */
#include "effect/particles/emitter.h"

#include "base/audit.h"
#include "base/memory.h"
#include "effect/draw_queue.h"
#include "effect/live.h"

#include <string.h>

/* The dummy's own state follows. */
typedef struct copy {
    ct_carrier carrier;
    uint32_t begun, dead;
    ct_timeline timeline;
} copy;

size_t ct_copy_size(const ct_element *dummy) {
    return sizeof(copy) + ct_align_up(dummy->state_size, CT_STATE_ALIGNMENT);
}

static copy *copy_at(const ct_live *live, int slot) {
    const ct_emitter_plan *plan = live->element->plan;
    return (copy *)(ct_emitter_block(live, plan->slots) + (size_t)slot * plan->copy_size);
}

/* `copied` is open on the emitter's run. */
static void turn_to_copy(ct_live *copied, const ct_live *live, copy *of) {
    ct_live_turn_to_copy(copied, live->element->dummy, &of->timeline, &of->carrier);
    copied->far |= live->far;
}

void ct_copies_restart(const ct_live *live, int slot) {
    memset(copy_at(live, slot), 0, ((const ct_emitter_plan *)live->element->plan)->copy_size);
}

bool ct_copies_audit(const ct_live *live) {
    size_t size = ((const ct_emitter_plan *)live->element->plan)->copy_size;
    for (int rank = 0; rank < ((const ct_emitter_state *)live->state)->count; rank++) {
        copy *of = copy_at(live, ct_emitter_slot(live, rank));
        bool passed = of->begun ? ct_element_audit(live->element->dummy, &of->timeline, of + 1)
                                : of->dead && ct_bytes_are_at_most(&of->timeline,
                                                                   size - offsetof(copy, timeline), 0);
        if (!passed) return false;
    }
    return true;
}

static ct_vec3 vector_of(ct_particle particle, ct_attribute attribute) {
    const float *at = (const float *)(particle.at + particle.layout->at[attribute]);
    return ct_vec3_of(at[0], at[CT_BLOCK], at[2 * CT_BLOCK]);
}

static ct_transform transform_of(const ct_live *live, ct_particle particle,
                                 const ct_transform *space, float scale, float roll) {
    ct_vec3 position = vector_of(particle, CT_POSITION);
    const float *q = ct_particle_floats(particle, CT_ROTATION);
    if (q) {
        ct_element_pose pose = {.rotation = {q[0], q[CT_BLOCK], q[2 * CT_BLOCK], q[3 * CT_BLOCK]},
                                .roll = roll};
        ct_transform local = ct_transform_of(position, ct_pose_rotation(&pose), scale);
        return ct_transform_mul(space, &local);
    }
    ct_vec3 travel = vector_of(particle, CT_TRAVEL);
    if (ct_vec3_dot(travel, travel) == 0) travel = vector_of(particle, CT_HEADING);
    ct_transform frame =
        ct_transform_facing(ct_vec3_unit(ct_transform_vector(space, ct_vec3_unit(travel))),
                            ct_transform_point(space, position));
    return ct_transform_of(frame.origin, ct_transform_rotation(&frame),
                           scale * live->pose.scale * live->scale);
}

static void update_copy(const ct_live *live, ct_live *copied, copy *of, float step_ms) {
    const ct_element *dummy = live->element->dummy;
    if (!of->begun) {
        ct_timeline_start(&of->timeline, dummy->def, dummy->keys, &live->run->random);
        of->timeline.key = 0;
    }
    turn_to_copy(copied, live, of);
    if (!of->begun && dummy->kind->start) dummy->kind->start(copied);
    of->begun = true;
    if (dummy->kind->age) dummy->kind->age(copied, step_ms);
    ct_live_update(copied, step_ms);
}

void ct_copies_update(const ct_live *live, float step_ms) {
    ct_transform space = ct_transform_identity();
    ct_paint_job job;
    ct_emitter_paint_job(live, CT_WHITE, &space, &job);
    ct_live copied = *live;
    for (int rank = 0; rank < ((const ct_emitter_state *)live->state)->count; rank++) {
        int slot = ct_emitter_slot(live, rank);
        ct_particle particle = ct_particle_at(live, slot);
        copy *of = copy_at(live, slot);
        float roll;
        of->dead =
            !ct_particle_looks(&job, particle.at, &of->carrier.scale, &roll, &of->carrier.color);
        if (of->dead) continue;
        of->carrier.transform = transform_of(live, particle, &space, of->carrier.scale, roll);
        float age_ms = 1000 * *(const float *)(particle.at + particle.layout->at[CT_AGE]);
        update_copy(live, &copied, of, of->begun ? step_ms : ct_clamp(age_ms, 0, step_ms));
    }
}

/* The next copy to show, from `*rank` on; false when there are no more. */
static bool next_copy(const ct_live *live, int *rank, ct_live *copied) {
    while (*rank < ((const ct_emitter_state *)live->state)->count) {
        copy *of = copy_at(live, ct_emitter_slot(live, (*rank)++));
        if (of->dead) continue;
        turn_to_copy(copied, live, of);
        return true;
    }
    return false;
}

void ct_emitter_give_out(const ct_live *live, struct ct_voices *voices) {
    ct_live copied = *live;
    for (int rank = 0; next_copy(live, &rank, &copied);) {
        if (!copied.far) copied.element->kind->give_out(&copied, voices);
    }
}

void ct_emitter_gather(const ct_live *live, ct_draw_queue *queue) {
    if (((const ct_emitter_plan *)live->element->plan)->copy_size == 0) return;
    ct_live copied = *live;
    for (int rank = 0; next_copy(live, &rank, &copied);) ct_live_gather(&copied, queue);
}
