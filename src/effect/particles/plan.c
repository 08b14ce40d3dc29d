/* Works out, once, how many particles an emitter can hold and which attributes they need. */
#include "effect/particles/emitter.h"

#include "effect/effect.h"
#include "effect/sheet.h"

#include <string.h>

enum {
    MOST_IN_SMALL_EMITTER = 750,
    MOST_IN_EMITTER = 1 << 20,
    MOST_IN_RUNAWAY_EMITTER = 2048, /* what is left to one that asks for more than that */
    LARGEST_LIKELY_QUOTA = 100000000
};
#define LARGEST_LIKELY_RATE 1e7f

static bool has_affector(const ct_emitter_plan *plan, ct_controller_type type) {
    for (int i = 0; i < plan->affectors.count; i++) {
        if (plan->affectors.items[i].type == type) return true;
    }
    return false;
}

static void lay_out(ct_emitter_plan *plan, const ct_element *element) {
    const ct_emitter_def *def = &element->def->emitter;
    bool oriented = def->in_space || element->dummy;
    bool faces_motion = oriented && def->along_motion;
    bool own_scale = def->scale_min != def->scale_max ||
                     has_affector(plan, CT_CONTROLLER_SCALE_RATE) ||
                     has_affector(plan, CT_CONTROLLER_SCALE_RAMP);
    bool own_color = memcmp(&def->color_min, &def->color_max, sizeof(ct_color)) != 0 ||
                     has_affector(plan, CT_CONTROLLER_COLOR_RATE) ||
                     has_affector(plan, CT_CONTROLLER_COLOR_RAMP) ||
                     has_affector(plan, CT_CONTROLLER_COLOR_NOISE);
    bool centered = false;
    for (int i = 0; i < plan->affectors.count; i++) {
        if (!ct_controller_has_center(plan->affectors.items[i].type)) continue;
        centered = true;
        plan->birth.orbit_center = plan->affectors.items[i].def->center;
    }
    const int components[CT_ATTRIBUTE_COUNT] = {
        [CT_AGE] = 1,
        [CT_POSITION] = 3,
        [CT_VELOCITY] = 3,
        [CT_ROLL] = def->roll_min != def->roll_max || has_affector(plan, CT_CONTROLLER_ROLL),
        [CT_SCALE] = own_scale,
        [CT_COLOR] = own_color,
        [CT_HEADING] = 3 * (def->acceleration != 0 || faces_motion),
        [CT_ROTATION] = 4 * (oriented && !faces_motion),
        [CT_AXIS_OFFSET] = 3 * centered,
        [CT_SCALE_NOISE] = has_affector(plan, CT_CONTROLLER_SCALE_NOISE),
        [CT_ROLL_SPEED] = def->roll_speed != 0,
        [CT_PER_LIFE] = def->life_spread > 0,
        [CT_TRAVEL] = 3 * faces_motion,
        [CT_BIRTH_ORIGIN] = 3 * (def->towed && !plan->local),
        [CT_CELL] = 2 * ((def->own_sheet || def->random_cell) && !element->def->tiled &&
                         ct_sheet_cells(element->def) > 1),
    };
    ct_layout *layout = &plan->layout;
    layout->component_stride = CT_BLOCK * sizeof(float);
    for (int i = 0; i < CT_ATTRIBUTE_COUNT; i++) {
        layout->at[i] = components[i] ? layout->block_size : CT_ABSENT;
        layout->block_size += components[i] * layout->component_stride;
    }
}

/* As many as can be alive at once. */
static double wanted_capacity(const ct_element *element) {
    const ct_emitter_def *def = &element->def->emitter;
    double emitting_ms = def->emit_ms > 0 ? fmin(def->life_ms, def->emit_ms) : def->life_ms;
    double wanted = fmax(def->burst, 0);
    if (def->rate > 0) {
        double spare = element->effect->quirks.births_at_step_start ? 1 : 2;
        wanted += floor(fmax(emitting_ms, 0) * def->rate / 1000) + spare;
    }
    return def->quota >= 0 ? fmin(wanted, def->quota) : wanted;
}

static bool choose_capacity(ct_emitter_plan *plan, const ct_element *element,
                            ct_preparation *preparation) {
    const ct_emitter_def *def = &element->def->emitter;
    double wanted = wanted_capacity(element);
    double capacity = wanted > MOST_IN_EMITTER ? MOST_IN_RUNAWAY_EMITTER : wanted;
    if (element->effect->quirks.small_emitters) capacity = fmin(capacity, MOST_IN_SMALL_EMITTER);
    plan->capacity = (int)capacity;
    if (element->dummy &&
        plan->copy_size > 0) { /* half of what is left, so that later elements fit too */
        size_t by_size = preparation->bytes_left / 2 / (plan->copy_size + plan->layout.block_size);
        int by_parts = preparation->parts_left / 2 / (element->dummy->parts + 1);
        plan->capacity = (int)fmin(capacity, fmin((double)by_size, by_parts));
    }
    plan->slots = (plan->capacity + CT_BLOCK - 1) / CT_BLOCK * CT_BLOCK;

    if (wanted > MOST_IN_EMITTER || def->rate > LARGEST_LIKELY_RATE ||
        def->quota > LARGEST_LIKELY_QUOTA) {
        return ct_element_warn(
            element, preparation,
            "a rate of %.0f, burst of %d and quota of %d are beyond any emitter; "
            "it holds at most %d particles",
            def->rate, def->burst, def->quota, plan->capacity);
    }
    return plan->capacity == capacity ||
           ct_element_warn(element, preparation,
                           "its dummy is so large that it holds only %d copies", plan->capacity);
}

bool ct_emitter_prepare(ct_element *element, ct_preparation *preparation, ct_shape_plan shape) {
    const ct_emitter_def *def = &element->def->emitter;
    const ct_element *dummy = element->dummy;
    ct_emitter_plan *plan = ct_arena_allocate(preparation->arena, 1, sizeof *plan);
    if (!plan) return false;
    *plan = (ct_emitter_plan){
        .shape = shape,
        .local = def->local && !element->reads_bones,
        .as_angelica = element->effect->angelica_version != 0,
        .life_s = (float)fmin(fmax(def->life_ms / 1000, 1e-6), 1e9),
        .copy_size = dummy && dummy->kind->can_be_dummy ? ct_copy_size(dummy) : 0,
    };
    double curve_span_ms = plan->as_angelica ? 0 : 1000.0 * plan->life_s;
    if (!ct_controllers_prepare(&plan->affectors, def->affectors, def->affector_count,
                                curve_span_ms, element, preparation)) {
        return false;
    }
    lay_out(plan, element);
    ct_emitter_plan_births(plan, element->def);
    ct_emitter_plan_step(plan, element->def);
    if (!ct_emitter_plan_paint(plan, element->def, preparation->arena) ||
        !choose_capacity(plan, element, preparation))
        return false;

    element->plan = plan;
    element->state_size = sizeof(ct_emitter_state) + CT_PARTICLE_ALIGNMENT +
                          (size_t)(plan->slots / CT_BLOCK) * (size_t)plan->layout.block_size +
                          (size_t)plan->slots * plan->copy_size;
    element->particle_room = plan->capacity;
    element->start_size = sizeof(ct_emitter_state);
    element->gives_out = false;
    element->only_draws = !dummy && plan->capacity < CT_FEWEST_IN_PIECES;
    element->draws_unplaced = !plan->local;
    if (dummy && plan->copy_size > 0) {
        element->parts = plan->capacity * (dummy->parts + 1);
        element->particle_room =
            (int)fmin((double)plan->capacity * (dummy->particle_room + 1), CT_MOST_INSTANCE_BYTES);
        element->gives_out = dummy->gives_out;
        element->reads_bones |= dummy->reads_bones;
    }
    return true;
}
