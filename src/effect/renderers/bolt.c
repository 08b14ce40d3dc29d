/* A star of rays, each a branching chain of short lightnings. It keeps only the seeds of its
 * layout and its shape, and grows again from them whenever it is drawn. */
#include "base/circle.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"
#include "effect/renderers/strand.h"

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
    const ct_particle *particle;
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

static bool plan_shapes(bolt_plan *plan, const ct_bolt_def *bolt, ct_compilation *compilation) {
    const ct_noise_def settings = {256, 2, 1, 0.8f, 5, bolt->seed};
    const ct_noise *noise = ct_noise_create(&settings, compilation->seed, compilation->arena);
    for (int i = 0; noise && i < STROKE_SHAPES; i++) {
        for (int j = 0; j < STROKE_SEGMENTS - 1; j++) {
            double at = 2.0 * i + (double)j * STROKE_WAVELENGTHS / STROKE_SEGMENTS;
            float length = ct_noise_at(noise, 1, at) * bolt->amplitude;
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

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_bolt_def *bolt = &element->def->renderer.bolt;
    bolt_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan || !plan_shapes(plan, bolt, compilation) ||
        !plan_rays(plan, at_most(bolt->rays, MOST_RAYS), at_most(bolt->circles, MOST_CIRCLES),
                   compilation->arena)) {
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
    return whole || ct_element_warn(element, compilation,
                                    "it has too many strokes; it plays %d rays of at most %d",
                                    plan->ray_count, each);
}

/* A unit vector within `angle` of +Z; its tilt is uniform in angle. */
static ct_vec3 random_about_z(ct_random *random, float angle) {
    if (angle == 0) return ct_vec3_of(0, 0, 1);
    ct_circle_point around = ct_circle_at(ct_random_unit(random));
    ct_circle_point tilt =
        ct_circle_at(ct_random_unit(random) * ct_clamp(angle, -1e6f, 1e6f) * CT_TURNS_PER_RADIAN);
    return ct_vec3_of(tilt.sine * around.cosine, tilt.sine * around.sine, tilt.cosine);
}

static void start(const ct_particle *particle) {
    bolt_state *state = particle->state;
    state->layout = ct_random_bits(&particle->node->random);
    state->shape = ct_random_bits(&particle->node->random);
}

static void update(const ct_particle *particle, float step_ms) {
    bolt_state *state = particle->state;
    float interval_ms = ct_max((float)particle->def->bolt.interval_ms, 1);
    state->timer_ms += step_ms;
    if (state->timer_ms < interval_ms) return;
    state->timer_ms = fmodf(state->timer_ms, interval_ms);
    state->shape = ct_random_bits(&particle->node->random);
}

static void draw_stroke(growth *ray, ct_vec3 from, float length, int step) {
    const ct_bolt_def *bolt = &ray->particle->def->bolt;
    const bolt_plan *plan = ray->particle->element->plan;
    for (int i = 0; i < 3; i++) {
        float f = ((float)(step - 1) + (float)i / 2) / (float)plan->chain;
        ray->look.half_widths[i] = ct_mix(bolt->start_width, bolt->end_width, f) / 2;
        ray->look.alphas[i] = bolt->start_alpha + (bolt->end_alpha - bolt->start_alpha) * f;
    }
    ct_vec3 tilted =
        ct_transform_vector(&ray->facing, random_about_z(&ray->shape, bolt->deviation));
    ct_strand strand = {
        .from = ct_transform_point(&ray->space, from),
        .to = ct_transform_point(&ray->space, ct_vec3_add_scaled(from, tilted, length)),
        .segments = STROKE_SEGMENTS,
        .laps = 1,
        .table = &plan->shapes[ct_random_below(&ray->shape, STROKE_SHAPES)],
        .jag_scale = bolt->unscaled_jags ? 1 : ray->particle->scale};
    ct_strand_draw(ray->particle, ray->canvas, &strand, &ray->look);
}

static void grow_chain(growth *ray, ct_vec3 from, int first_step) {
    const ct_renderer_def *def = ray->particle->def;
    int chain = ((const bolt_plan *)ray->particle->element->plan)->chain;
    for (int step = first_step; step <= chain; step++) {
        float length =
            ct_mix(def->bolt.stroke_min, def->bolt.stroke_max, ct_random_unit(&ray->layout));
        draw_stroke(ray, from, length, step);
        from = ct_vec3_add_scaled(from, ray->facing.z, length);

        bool forks =
            step < def->bolt.branches && ct_random_unit(&ray->layout) < fork_chance(&def->bolt);
        if (!forks || ray->spare_strokes < chain - step) continue;
        ray->spare_strokes -= chain - step;
        grow_chain(ray, from, step + 1);
    }
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const bolt_plan *plan = particle->element->plan;
    const bolt_state *state = particle->state;
    growth ray = {.particle = particle,
                  .canvas = canvas,
                  .space = ct_particle_transform(particle),
                  .look = ct_strand_look_of(particle),
                  .layout = ct_random_seed(state->layout, 0),
                  .shape = ct_random_seed(state->shape, 1)};
    for (int i = 0; i < plan->ray_count; i++) {
        ray.facing = ct_transform_facing(plan->rays[i], ct_vec3_of(0, 0, 0));
        ray.spare_strokes = plan->spare_strokes;
        grow_chain(&ray, ct_vec3_of(0, 0, 0), 1);
    }
}

const ct_renderer_kind ct_bolt_renderer = {
    .prepare = prepare,
    .start = start,
    .update = update,
    .draw = draw,
    .use = {CT_TEXTURE_BAND, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_bolt_def
static const ct_field BOLT_ROWS[] = {
    FIELD(INT, rays, "In half a circle", .initial = {2}, LIMITS(0, 256)),
    FIELD(INT, circles, "Of rays", .initial = {2}, LIMITS(0, 256)),
    FIELD(INT, strokes, "From root to tip", .initial = {2}, LIMITS(0, 256)),
    FIELD(INT, branches, "How often a ray forks", .initial = {1}, LIMITS(0, 256)),
    FIELD(INT, seed, "Chooses the shapes of its strokes; with 0, each bolt has its own",
          NOT_NEGATIVE),
    FIELD(METRES, stroke_min, "The shortest stroke", .initial = {0.3f}),
    FIELD(METRES, stroke_max, "The longest", .initial = {0.6f}),
    FIELD(ANGLE, deviation, "Greatest tilt of a stroke", .initial = {0.3f}),
    FIELD(METRES, amplitude, "Of the jags in a stroke", .initial = {0.1f}),
    FIELD(BOOL, unscaled_jags, "The effect's scale does not change that"),
    FIELD(METRES, start_width, "At the root", .initial = {0.1f}),
    FIELD(METRES, end_width, "At the tip", .initial = {0.04f}),
    FIELD(FLOAT, start_alpha, "At the root", .initial = {1}),
    FIELD(FLOAT, end_alpha, "At the tip"),
    FIELD(MS, interval_ms, "Between new shapes", .initial = {50}),
};
const ct_record ct_bolt_renderer_record = {RECORD("bolt", BOLT_ROWS)};
