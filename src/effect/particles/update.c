/* One step of an emitter: deaths, births, and then the kernel over all that live. */
#include "effect/particles/emitter.h"

#include "base/inline.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "effect/sheet.h"

#define THIN_FROM_M 10.0f
#define THIN_ALL_FROM_M 40.0f
#define THIN_REACH_PER_M (10 / 1.2f) /* for each metre of an effect's radius */
#define SMALLEST_RADIUS_M 2.0f       /* taken for our own effects, which need not give bounds */
#define TURBULENCE_RAD_PER_MS 0.002
#define MOST_DUE 1e9f
#define REST_AFTER_DRAG 40 /* e-foldings of speed */
enum { THIN_NEAR_ABOVE = 3, FEWEST_IN_TASK = CT_FEWEST_TO_SHARE / 4 };

/* The part of a step in which particles are due, in seconds from its start. */
typedef struct window {
    float step_s, from_s, length_s;
} window;

static inline void remove_dead(const ct_live *live, float step_s) {
    const ct_emitter_plan *plan = live->element->plan;
    ct_emitter_state *state = live->state;
    for (; state->count > 0; state->count--) {
        if (*ct_particle_floats(live, state->oldest, CT_AGE) + step_s < plan->life_s) return;
        state->oldest = ct_emitter_slot(live, 1);
    }
    state->oldest = 0;
}

static ct_vec3 origin_of(const ct_live *live) {
    ct_vec3 at = live->pose.position;
    if (ct_vec3_dot(at, at) == 0) return live->to_world.origin;
    float scale = live->def->emitter.fixed_position ? 1 : live->pose.scale;
    return ct_transform_point(&live->to_world, ct_vec3_scale(at, scale));
}

static inline window window_of(const ct_live *live, float step_ms, float step_s) {
    float pass_ms = (float)ct_timeline_pass_ms(live->timeline, live->def);
    if (live->def->emitter.emit_ms <= 0 && pass_ms >= step_ms) return (window){step_s, 0, step_s};
    float emit_ms = (float)live->def->emitter.emit_ms;
    bool whole_step = live->element->effect->quirks.births_at_step_start;
    float from_ms = whole_step ? 0 : ct_max(step_ms - pass_ms, 0);
    float to_ms = emit_ms > 0 ? ct_min(step_ms, step_ms - (pass_ms - emit_ms)) : step_ms;
    return (window){step_s, from_ms / 1000, ct_max(to_ms - from_ms, 0) / 1000};
}

static int thin_by_distance(const ct_live *live, int due, float *share) {
    const ct_effect_def *effect = live->element->effect;
    if (!live->scope->thin_by_distance || live->scope->camera->on_screen) return due;
    float distance = ct_vec3_distance(live->scope->camera->eye, live->run->origin);
    if (distance <= THIN_FROM_M) return due;
    float radius = ct_vec3_distance(effect->bounds.min, effect->bounds.max) / 2;
    if (!effect->quirks.births_at_step_start) {
        *share *= ct_min(ct_max(radius, SMALLEST_RADIUS_M) * THIN_REACH_PER_M / distance, 1);
        return due;
    }
    if (distance <= THIN_ALL_FROM_M && due <= THIN_NEAR_ABOVE) return due;
    return (int)ceilf((float)due * ct_clamp(radius * THIN_REACH_PER_M / distance, 0, 1));
}

/* How many of those due are to be born, after distance, the budget and the quota. */
static int allowed(const ct_live *live, int due) {
    ct_emitter_state *state = live->state;
    int quota = live->def->emitter.quota;
    if (quota >= 0 && due > quota - state->spent) due = quota - state->spent;
    float share = live->scope->particle_share;
    int count = due = thin_by_distance(live, due, &share);
    if (share < 1) {
        state->kept += (float)due * share;
        count = (int)state->kept < due ? (int)state->kept : due;
        state->kept -= (float)count;
        if (live->scope->particle_share < 1) live->scope->shed_particles += due - count;
    }
    if (quota >= 0) state->spent += due;
    return count;
}

static bool is_emitting(const ct_live *live) {
    const ct_emitter_state *state = live->state;
    bool faded = live->run->fading && live->def->emitter.stop_on_fade && !state->ignores_fade;
    return !faded && !live->run->emission_stopped && !live->far;
}

CT_NEVER_INLINE void bear_due(const ct_live *live, int due, float owed, window w, ct_vec3 from) {
    int count = allowed(live, due);
    if (count == 0) return;
    float rate = live->def->emitter.rate, apart_s = (float)due / (float)count / rate;
    ct_emitter_bear(live,
                    &(ct_births){count, w.step_s, w.from_s + apart_s - owed / rate, apart_s, from});
}

static inline void emit(const ct_live *live, float step_ms, float step_s, const ct_vec3 *from) {
    const ct_emitter_def *def = &live->def->emitter;
    ct_emitter_state *state = live->state;
    bool bursts = !state->burst_done && def->burst > 0;
    state->burst_done = true;
    if (!is_emitting(live)) return;

    window w = window_of(live, step_ms, step_s);
    if (bursts)
        ct_emitter_bear(live, &(ct_births){allowed(live, def->burst), step_s, w.from_s, 0, *from});
    float owed = state->due;
    state->due = owed + def->rate * w.length_s;
    if (state->due >= 0 && state->due < 1) return;
    state->due = ct_clamp(state->due, 0, MOST_DUE);
    int due = (int)state->due;
    state->due -= (float)due;
    if (due > 0) bear_due(live, due, owed, w, *from);
}

/* (1 - exp(-drag * step)) / step; the usual short step needs only a few terms. */
static float drag_loss(float drag, float step_s) {
    float x = drag * step_s;
    if (x == 0) return drag;
    if (x > 0.2f) return (1 - ct_exp(-x)) / step_s;
    float x2 = x * x;
    return drag * (1 - x * 0.5f + x2 * (1.0f / 6 - x * (1.0f / 24) + x2 * (1.0f / 120)));
}

void ct_emitter_plan_step(ct_emitter_plan *plan, const ct_element_def *element) {
    const ct_emitter_def *def = &element->emitter;
    const int *at = plan->layout.at;
    ct_step_plan *step = &plan->step;
    *step = (ct_step_plan){
        .layout = plan->layout,
        .affectors = plan->affectors,
        .gravity = ct_vec3_scale(def->gravity_direction, def->gravity),
        .acceleration = def->acceleration,
        .comes_to_rest = def->drag * plan->life_s > REST_AFTER_DRAG,
        .turbulence = def->turbulence,
        .sheet_interval_ms = (float)element->sheet_interval_ms,
    };
    if (def->own_sheet && at[CT_CELL] != CT_ABSENT)
        step->sheet_cells = (float)ct_sheet_cells(element);
    step->has_extras = step->acceleration != 0 || step->turbulence != 0 || step->comes_to_rest ||
                       step->sheet_cells > 0;
    step->is_plain = !step->has_extras && step->affectors.count == 0 && at[CT_TRAVEL] == CT_ABSENT;
}

CT_NEVER_INLINE void add_extras(const ct_live *live, ct_step_job *job) {
    if (job->plan->turbulence != 0) {
        job->turbulence_phase =
            (float)fmod(live->timeline->age_ms * TURBULENCE_RAD_PER_MS, 2 * CT_PI);
    }
    if (job->plan->sheet_cells > 0)
        job->sheet_turns = ct_sheet_most_turns(live, job->step_s * 1000);
}

/* Blocks of a large emitter, to be shared out among tasks. */
typedef struct shared_step {
    const ct_live *live;
    const ct_step_job *job;
    unsigned first, all;
} shared_step;

/* `count` blocks of a ring of `all`, from `first` on. */
static inline void step_ring(const ct_live *live, const ct_step_job *job, unsigned first,
                             unsigned count, unsigned all) {
    const ct_kernels *kernels = live->scope->kernels;
    unsigned char *blocks = ct_emitter_block(live, 0);
    unsigned before_end = count < all - first ? count : all - first;
    kernels->step(job, blocks + (size_t)first * (size_t)job->plan->layout.block_size,
                  (int)before_end);
    if (count > before_end) kernels->step(job, blocks, (int)(count - before_end));
}

static void step_share(void *data, ct_share share) {
    const shared_step *of = data;
    step_ring(of->live, of->job, (of->first + (unsigned)share.first) % of->all,
              (unsigned)(share.end - share.first), of->all);
}

static inline void step_all(const ct_live *live, float step_s) {
    const ct_emitter_plan *plan = live->element->plan;
    const ct_emitter_state *state = live->state;
    ct_step_job job = {&plan->step, step_s, drag_loss(live->def->emitter.drag, step_s),
                       .noise_phase = live->timeline->noise_phase};
    if (plan->step.has_extras) add_extras(live, &job);

    unsigned first = (unsigned)state->oldest / CT_BLOCK, all = (unsigned)plan->slots / CT_BLOCK;
    unsigned end = (unsigned)(state->oldest + state->count + CT_BLOCK - 1) / CT_BLOCK;
    /* Where it wraps round, stepping one idle block costs less than a second call. */
    if (end - first + (end > all) >= all) first = 0, end = all;
    if (live->scope->may_share && state->count >= CT_FEWEST_TO_SHARE) {
        int tasks = state->count / FEWEST_IN_TASK;
        ct_share_out(live->scope->stage, (int)(end - first),
                     tasks < CT_MOST_TASKS ? tasks : CT_MOST_TASKS, step_share,
                     &(shared_step){live, &job, first, all});
    } else {
        step_ring(live, &job, first, end - first, all);
    }
}

void ct_emitter_update(const ct_live *live, float step_ms) {
    const ct_emitter_plan *plan = live->element->plan;
    ct_emitter_state *state = live->state;
    const float step_s = step_ms / 1000;
    ct_vec3 from = state->origin;
    if (!plan->local) state->origin = origin_of(live);
    if (!state->placed) from = state->origin;
    state->placed = true;

    remove_dead(live, step_s);
    emit(live, step_ms, step_s, &from);
    if (state->count == 0) return;
    step_all(live, step_s);
    live->scope->particles += state->count;
    if (plan->copy_size > 0) ct_copies_update(live, step_ms);
}

void ct_emitter_update_unled(const ct_live *live, float step_ms) {
    remove_dead(live, step_ms / 1000);
}

void ct_emitter_fetch(const ct_element *element, const void *start) {
    const ct_emitter_plan *plan = element->plan;
    ct_live live;
    live.element = element;
    live.state = (void *)start;
    const ct_ring ring = ct_emitter_ring(&live);
    if (ring.count == 0) return;
    int first = ring.oldest, end = ring.oldest + ring.count + CT_BLOCK - 1;
    if (end >= ring.slots + CT_BLOCK) first = 0, end = ring.slots;
    const unsigned char *from = ct_emitter_block(&live, first);
    ct_prefetch(from, (size_t)(ct_emitter_block(&live, end) - from));
    if (plan->copy_size > 0) ct_copies_fetch(&live);
}

void ct_emitter_end_pass(const ct_live *live) {
    ct_emitter_state *state = live->state;
    state->oldest = state->count = state->spent = 0;
    state->due = state->kept = 0;
    state->cursor = (ct_shape_cursor){0};
    state->placed = state->burst_done = false;
    state->ignores_fade = live->run->fading && live->element->effect->angelica_version;
}
