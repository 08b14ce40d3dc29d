/* A star of rays, each a branching chain of short lightnings. It keeps only the seeds of its
 * layout and its shape, and grows again from them whenever it is drawn. */
#include "effect/elements/strand.h"
#include "effect/placement.h"

enum { MOST_RAYS = 16, MOST_CIRCLES = 16, MOST_CHAIN = 64, MOST_STROKES = 4096 };
enum { STROKE_SEGMENTS = CT_TABLE_SEGMENTS, STROKE_WAVELENGTHS = 3, STROKE_SHAPES = 128 };

typedef struct bolt_plan {
    const ct_vec3 *rays;
    int ray_count, chain;
    int spare_strokes; /* what each ray may spend on branches */
    ct_jag_table shapes[STROKE_SHAPES];
} bolt_plan;

typedef struct bolt_state {
    uint32_t layout, shape;
    float timer_ms;
} bolt_state;

typedef struct growth {
    const ct_live *live;
    ct_canvas *canvas;
    ct_transform space;
    ct_strand_look look;
    ct_random layout, shape;
    ct_transform facing; /* its z is the ray's direction */
    int spare_strokes;
} growth;

static int at_most(int count, int most) {
    return count < most ? count : most;
}

static bool plan_rays(bolt_plan *plan, int per_half, int circles, ct_arena *arena) {
    if (per_half < 1 || circles < 1) return true;
    ct_vec3 *rays = ct_arena_allocate(arena, (size_t)circles * per_half * 2, sizeof *rays);
    if (!rays) return false;
    for (int i = 0; i < circles; i++) {
        for (int j = 0; j < 2 * per_half; j++) {
            if (i > 0 && j % per_half == 0) continue; /* every circle passes through the poles */
            float angle = CT_PI * (float)j / (float)per_half;
            rays[plan->ray_count++] =
                ct_vec3_rotate(ct_vec3_of(ct_sin(angle), ct_cos(angle), 0), ct_vec3_of(0, 1, 0),
                               CT_PI * (float)i / (float)circles);
        }
    }
    plan->rays = rays;
    return true;
}

static bool plan_shapes(bolt_plan *plan, float amplitude, ct_preparation *preparation) {
    static const ct_noise_def settings = {256, 2, 1, 0.8f, 5};
    const ct_noise *noise = ct_noise_create(&settings, preparation->seed, preparation->arena);
    for (int i = 0; noise && i < STROKE_SHAPES; i++) {
        for (int j = 0; j < STROKE_SEGMENTS - 1; j++) {
            double at = 2.0 * i + (double)j * STROKE_WAVELENGTHS / STROKE_SEGMENTS;
            float length = ct_noise_at(noise, 1, at) * amplitude;
            float angle = 2 * CT_PI * ct_noise_at(noise, 0, at);
            plan->shapes[i].across[j + 1] = length * ct_cos(angle);
            plan->shapes[i].over[j + 1] = length * ct_sin(angle);
        }
    }
    return noise != NULL;
}

static float fork_chance(const ct_bolt_def *bolt) {
    return (float)bolt->branches / (float)bolt->strokes;
}

static float usual_strokes_in_a_ray(const ct_bolt_def *bolt, int chain) {
    float strokes = 0, chains = 1;
    for (int step = 1; step <= chain; step++) {
        strokes += chains;
        if (step < bolt->branches) chains *= 1 + ct_min(fork_chance(bolt), 1);
    }
    return strokes;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_bolt_def *bolt = &element->def->bolt;
    bolt_plan *plan = ct_arena_allocate(preparation->arena, 1, sizeof *plan);
    if (!plan || !plan_shapes(plan, bolt->amplitude, preparation) ||
        !plan_rays(plan, at_most(bolt->rays, MOST_RAYS), at_most(bolt->circles, MOST_CIRCLES),
                   preparation->arena)) {
        return false;
    }
    element->plan = plan;
    element->state_size = sizeof(bolt_state);
    if (plan->ray_count == 0 || bolt->strokes < 1) return true;

    int each = MOST_STROKES / plan->ray_count;
    plan->chain = at_most(at_most(bolt->strokes, MOST_CHAIN), each);
    plan->spare_strokes = each - plan->chain;
    bool whole = bolt->rays <= MOST_RAYS && bolt->circles <= MOST_CIRCLES &&
                 plan->chain == bolt->strokes &&
                 usual_strokes_in_a_ray(bolt, plan->chain) <= (float)each;
    return whole || ct_element_warn(element, preparation,
                                    "it has too many strokes; it plays %d rays of at most %d",
                                    plan->ray_count, each);
}

static void start(const ct_live *live) {
    bolt_state *state = live->state;
    state->layout = ct_random_bits(&live->run->random);
    state->shape = ct_random_bits(&live->run->random);
}

static void update(const ct_live *live, float step_ms) {
    bolt_state *state = live->state;
    float interval_ms = ct_max((float)live->def->bolt.interval_ms, 1);
    state->timer_ms += step_ms;
    if (state->timer_ms < interval_ms) return;
    state->timer_ms = fmodf(state->timer_ms, interval_ms);
    state->shape = ct_random_bits(&live->run->random);
}

static void draw_stroke(growth *ray, ct_vec3 from, float length, int step) {
    const ct_bolt_def *bolt = &ray->live->def->bolt;
    const bolt_plan *plan = ray->live->element->plan;
    for (int i = 0; i < 3; i++) {
        float f = ((float)(step - 1) + (float)i / 2) / (float)plan->chain;
        ray->look.half_widths[i] = ct_mix(bolt->start_half_width, bolt->end_half_width, f);
        ray->look.alphas[i] = bolt->start_alpha + (bolt->end_alpha - bolt->start_alpha) * f;
    }
    ct_vec3 tilted =
        ct_transform_vector(&ray->facing, ct_random_about_z(&ray->shape, bolt->deviation));
    ct_strand strand = {
        .from = ct_transform_point(&ray->space, from),
        .to = ct_transform_point(&ray->space, ct_vec3_add_scaled(from, tilted, length)),
        .segments = STROKE_SEGMENTS,
        .laps = 1,
        .table = &plan->shapes[ct_random_below(&ray->shape, STROKE_SHAPES)]};
    ct_strand_draw(ray->live, ray->canvas, &strand, &ray->look);
}

static void grow_chain(growth *ray, ct_vec3 from, int first_step) {
    const ct_element_def *def = ray->live->def;
    int chain = ((const bolt_plan *)ray->live->element->plan)->chain;
    for (int step = first_step; step <= chain; step++) {
        float length =
            ct_mix(def->bolt.stroke_min, def->bolt.stroke_max, ct_random_unit(&ray->layout));
        length *= def->key_points->scale;
        draw_stroke(ray, from, length, step);
        from = ct_vec3_add_scaled(from, ray->facing.z, length);

        bool forks =
            step < def->bolt.branches && ct_random_unit(&ray->layout) < fork_chance(&def->bolt);
        if (!forks || ray->spare_strokes < chain - step) continue;
        ray->spare_strokes -= chain - step;
        grow_chain(ray, from, step + 1);
    }
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    const bolt_plan *plan = live->element->plan;
    const bolt_state *state = live->state;
    growth ray = {.live = live,
                  .canvas = canvas,
                  .space = ct_live_transform(live),
                  .look = ct_strand_look_of(live),
                  .layout = ct_random_seed(state->layout, 0),
                  .shape = ct_random_seed(state->shape, 1)};
    for (int i = 0; i < plan->ray_count; i++) {
        ray.facing = ct_transform_facing(plan->rays[i], ct_vec3_of(0, 0, 0));
        ray.spare_strokes = plan->spare_strokes;
        grow_chain(&ray, ct_vec3_of(0, 0, 0), 1);
    }
}

const ct_element_kind ct_bolt_kind = {.prepare = prepare,
                                      .start = start,
                                      .update = update,
                                      .draw = draw,
                                      .texture_use = CT_TEXTURE_BAND,
                                      .geometry = CT_GEOMETRY_TRIANGLES};
