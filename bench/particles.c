/* Whole world steps of about 100,000 live particles with gravity, drag, spin, growth and fading,
 * births and deaths included. A life is 100 steps. The baseline does the same work in the usual
 * way: one loop over an array of structs, built with the same compiler options. */
#include "bench/bench.h"

#include "cantrip/effect.h"
#include "cantrip/instance.h"
#include "cantrip/world.h"

#include <stdlib.h>

enum { LIFE_STEPS = 100, TIMED_STEPS = 20, SWARM_MEMBERS = 20, FADE_PER_S = 120 };
#define STEP_MS (1000.0 / 60)
#define SPEED_M_PER_S 8.0f
#define CONE_RAD 0.4f
#define GRAVITY 9.8f
#define DRAG 0.5f
#define ROLL_RAD_PER_S 3.0f
#define GROWTH_PER_S 0.5f
#define LARGEST_SCALE 10.0f

typedef struct plain_particle {
    ct_vec3 position, velocity;
    float age, scale, roll, roll_speed, alpha;
} plain_particle;

typedef struct plain_fountain {
    plain_particle *particles;
    int count;
    ct_random random;
} plain_fountain;

static plain_particle plain_birth(ct_random *random) {
    float tilt = CONE_RAD * ct_random_unit(random);
    float around = 2 * CT_PI * ct_random_unit(random);
    ct_vec3 heading = {sinf(tilt) * cosf(around), sinf(tilt) * sinf(around), cosf(tilt)};
    return (plain_particle){.velocity = ct_vec3_scale(heading, SPEED_M_PER_S),
                            .scale = 1,
                            .roll_speed = ROLL_RAD_PER_S * ct_random_signed(random),
                            .alpha = 255};
}

static void plain_steps(void *data) {
    plain_fountain *fountain = data;
    const float step_s = (float)(STEP_MS / 1000), kept = expf(-DRAG * step_s);
    for (int step = 0; step < TIMED_STEPS; step++) {
        for (plain_particle *p = fountain->particles; p < fountain->particles + fountain->count;
             p++) {
            if (p->age >= (LIFE_STEPS - 0.5f) * step_s) *p = plain_birth(&fountain->random);
            p->age += step_s;
            p->scale = ct_clamp(p->scale + GROWTH_PER_S * step_s, 0, LARGEST_SCALE);
            p->alpha = ct_clamp(p->alpha - FADE_PER_S * step_s, 0, 255);
            p->roll += p->roll_speed * step_s;
            ct_vec3 next = p->velocity;
            next.y -= GRAVITY * step_s;
            next = ct_vec3_scale(next, kept);
            p->position =
                ct_vec3_add_scaled(p->position, ct_vec3_add(p->velocity, next), step_s / 2);
            p->velocity = next;
        }
    }
}

/* Millions of particle-steps a second; 0 if memory runs out. */
static double plain_rate(int count, int tries) {
    plain_fountain fountain = {calloc((size_t)count, sizeof(plain_particle)), count,
                               ct_random_seed(1, 0)};
    if (!fountain.particles) return 0;
    for (int i = 0; i < count; i++) {
        int steps_lived = (int)((int64_t)i * LIFE_STEPS / count);
        fountain.particles[i] = plain_birth(&fountain.random);
        fountain.particles[i].age = (float)(steps_lived * STEP_MS / 1000);
    }
    double seconds = bench_best_of(tries, plain_steps, &fountain);
    free(fountain.particles);
    return (double)count * TIMED_STEPS / seconds / 1e6;
}

static const ct_effect *create_fountain(int particles) {
    ct_controller_def affectors[] = {ct_controller_default(CT_CONTROLLER_SCALE_RATE),
                                     ct_controller_default(CT_CONTROLLER_COLOR_RATE)};
    affectors[0].scale_rate = GROWTH_PER_S;
    affectors[0].scale_max = LARGEST_SCALE;
    affectors[1].color_rate[3] = -FADE_PER_S;
    ct_key_point_def key = ct_key_point_default();
    ct_element_def element = ct_element_default(CT_ELEMENT_POINT_EMITTER);
    element.key_points = &key;
    element.key_point_count = 1;
    ct_emitter_def *emitter = &element.emitter;
    emitter->life_ms = LIFE_STEPS * STEP_MS;
    emitter->rate = (float)(particles * 1000.0 / emitter->life_ms);
    emitter->speed = SPEED_M_PER_S;
    emitter->angle = CONE_RAD;
    emitter->gravity = GRAVITY;
    emitter->drag = DRAG;
    emitter->roll_speed = ROLL_RAD_PER_S;
    emitter->affectors = affectors;
    emitter->affector_count = 2;
    ct_effect_def def = ct_effect_default();
    def.elements = &element;
    def.element_count = 1;
    return ct_effect_create(&def, NULL, NULL);
}

static void world_steps(void *world) {
    for (int i = 0; i < TIMED_STEPS; i++) ct_world_step(world, STEP_MS);
}

static void draw_lists(void *world) {
    for (int i = 0; i < TIMED_STEPS; i++) ct_world_draw_list(world);
}

/* Millions of particles a second through `work`; 0 if memory runs out. */
static double world_rate(ct_simd simd, int emitters, int each, int tries, void (*work)(void *)) {
    const ct_effect *effect = create_fountain(each);
    ct_world *world = effect ? ct_world_create(&(ct_world_def){.simd = simd}, NULL) : NULL;
    double rate = 0;
    if (world) {
        ct_world_set_view(world, &(ct_view){.position = {0, 0, -30}});
        for (int i = 0; i < emitters; i++)
            ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
        for (int i = 0; i <= LIFE_STEPS; i++) ct_world_step(world, STEP_MS);
        double seconds = bench_best_of(tries, work, world);
        rate = (double)ct_world_get_stats(world).particles * TIMED_STEPS / seconds / 1e6;
    }
    ct_world_destroy(world);
    ct_effect_release(effect);
    return rate;
}

void bench_particles(bench_run *run) {
    int count = bench_is_quick(run) ? 2000 : 100000, tries = bench_is_quick(run) ? 1 : 15;
    bench_row row = {.unit = "M particle-steps/s",
                     .baseline = "array of structs",
                     .baseline_value = plain_rate(count, tries)};
    if (row.baseline_value == 0) {
        bench_fail(run, "out of memory");
        return;
    }
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); simd++) {
        if (!ct_simd_available(simd)) continue;
        row.name = ct_simd_name(simd);
        row.value = world_rate(simd, 1, count, tries, world_steps);
        row.at_least = simd == CT_SIMD_AVX2 ? 3 : 0;
        bench_report(run, &row);
    }
    row.name = "in emitters of 20";
    row.value = world_rate(CT_SIMD_AUTO, count / SWARM_MEMBERS, SWARM_MEMBERS, tries, world_steps);
    row.at_least = 0;
    bench_report(run, &row);
    bench_report(run,
                 &(bench_row){"draw list", world_rate(CT_SIMD_AUTO, 1, count, tries, draw_lists),
                              .unit = "M quads/s"});
}
