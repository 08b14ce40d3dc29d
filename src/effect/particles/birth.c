/* Finds slots for new particles, and has the kernel fill them. */
#include "effect/particles/emitter.h"

#include "effect/sheet.h"

#include <string.h>

static ct_vec3 hsv_of(ct_color color) {
    float r = color.r, g = color.g, b = color.b;
    float value = ct_max(r, ct_max(g, b)), range = value - ct_min(r, ct_min(g, b));
    if (range == 0) return ct_vec3_of(0, 0, value);
    float hue = value == r   ? (g - b) / range
                : value == g ? 2 + (b - r) / range
                             : 4 + (r - g) / range;
    return ct_vec3_of(hue < 0 ? hue + 6 : hue, range / value, value);
}

static ct_quat orientation_of(ct_vec3 angles) {
    ct_quat turn = ct_quat_from_axis(ct_vec3_of(1, 0, 0), angles.x);
    turn = ct_quat_mul(ct_quat_from_axis(ct_vec3_of(0, 1, 0), angles.y), turn);
    return ct_quat_mul(ct_quat_from_axis(ct_vec3_of(0, 0, 1), angles.z), turn);
}

void ct_emitter_plan_births(ct_emitter_plan *plan, const ct_element_def *element) {
    const ct_emitter_def *def = &element->emitter;
    ct_birth_plan *birth = &plan->birth;
    *birth = (ct_birth_plan){
        .def = def,
        .layout = &plan->layout,
        .shape = plan->shape.shape,
        .curve = plan->shape.curve,
        .areas_before = plan->shape.areas_before,
        .rim_tilt = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2 - def->angle),
        .orientation = orientation_of(def->orientation),
        .orbit_center = birth->orbit_center,
        .hsv_min = hsv_of(def->color_min),
        .hsv_max = hsv_of(def->color_max),
        .life_s = plan->life_s,
        .random_cells = def->random_cell ? (float)ct_sheet_cells(element) : 0,
        .mixes_color = memcmp(&def->color_min, &def->color_max, sizeof(ct_color)) != 0,
        .as_angelica = plan->as_angelica,
    };
    if (birth->hsv_max.x < birth->hsv_min.x) birth->hsv_max.x += 6;
}

/* False if the owner has none with a length. */
static bool measure_bones(const ct_scope *scope, ct_birth_job *job) {
    job->bones = scope->bones;
    job->bone_count = scope->bone_count;
    job->bones_length = 0;
    for (int i = 0; i < scope->bone_count; i++)
        job->bones_length += ct_vec3_distance(scope->bones[2 * i], scope->bones[2 * i + 1]);
    return job->bones_length > 0;
}

static void describe_births(const ct_live *live, const ct_births *births, ct_birth_job *job) {
    const ct_emitter_plan *plan = live->element->plan;
    job->plan = &plan->birth;
    job->cursors = NULL;
    job->step_s = births->step_s;
    job->first_s = births->first_s;
    job->apart_s = births->apart_s;
    job->at_start = live->element->effect->quirks.births_at_step_start ? (float)births->count : 0;
    job->from = births->from;
    job->to = ((const ct_emitter_state *)live->state)->origin;
    job->key_alpha = live->pose.color.a;
    job->rotation = job->orientation = ct_quat_identity();
    job->scale = 1;
    if (plan->local) return;
    job->rotation = ct_quat_mul(live->world_rotation, live->pose.rotation);
    if (plan->layout.at[CT_ROTATION] != CT_ABSENT || live->def->emitter.surface)
        job->orientation = ct_quat_mul(job->rotation, plan->birth.orientation);
    job->scale = live->pose.scale * live->scale;
}

static bool dies_within_the_step(const ct_birth_job *job, int number) {
    float delay_s = ct_clamp(job->first_s + (float)number * job->apart_s, 0, job->step_s);
    return job->at_start == 0 && job->step_s - delay_s >= job->plan->life_s;
}

/* Each place follows from the last, so this part is not for lanes. Returns how many it laid. */
static int lay_cursors(const ct_live *live, int slot, int count, ct_cursors *cursors) {
    const ct_emitter_plan *plan = live->element->plan;
    ct_shape_cursor *cursor = &((ct_emitter_state *)live->state)->cursor;
    int first = slot % CT_BLOCK;
    int end = first + count < CT_MOST_CURSORS ? first + count : CT_MOST_CURSORS;
    *cursors = (ct_cursors){0};
    for (int i = first; i < end; i++) {
        cursors->around[i] = cursor->around;
        cursors->along[i] = cursor->along;
        plan->shape.advance(live, cursor);
    }
    return end - first;
}

static void drop_to_ground(const ct_live *live, int slot) {
    float *at = ct_particle_floats(live, slot, CT_POSITION);
    ct_vec3 position = {at[0], at[CT_BLOCK], at[2 * CT_BLOCK]};
    at[CT_BLOCK] = ct_stage_ground(live->scope->stage, position, NULL);
}

void ct_emitter_bear(const ct_live *live, const ct_births *births) {
    const ct_emitter_plan *plan = live->element->plan;
    const ct_emitter_def *def = &live->def->emitter;
    ct_emitter_state *state = live->state;
    ct_birth_job job;
    ct_cursors cursors;
    if (plan->shape.empty) return;
    if (plan->shape.shape == CT_SHAPE_SKELETON && !measure_bones(live->scope, &job)) return;
    describe_births(live, births, &job);

    int room = plan->capacity - state->count;
    int number = births->count > room ? births->count - room : 0;
    while (number < births->count && dies_within_the_step(&job, number)) number++;
    while (number < births->count) {
        int slot = ct_emitter_slot(live, state->count), count = births->count - number;
        if (count > plan->slots - slot) count = plan->slots - slot;
        if (def->regular && plan->shape.advance) {
            count = lay_cursors(live, slot, count, &cursors);
            job.cursors = &cursors;
        }
        job.key = ct_random_bits(&live->run->random);
        job.number_of_slot_0 = (float)(number - slot);
        live->scope->kernels->bear(&job, ct_emitter_block(live, 0), slot, slot + count);
        for (int i = 0; def->on_ground && !plan->local && i < count; i++)
            drop_to_ground(live, slot + i);
        if (plan->copy_size > 0) ct_copies_restart(live, slot, count);
        state->count += count;
        number += count;
    }
}
