/* Whole world steps of about 100,000 live particles with gravity, drag, spin, growth and fading,
 * births and deaths included. A life is 100 steps. The baselines are in plain_particles.h. */
#include "bench/bench.h"
#include "bench/plain_particles.h"

#include "cantrip/effect.h"
#include "cantrip/instance.h"
#include "cantrip/world.h"

enum { LIFE_STEPS = 100, TIMED_STEPS = 20, SWARM_MEMBERS = 20 };
#define STEP_MS (1000.0 / 60)

static const ct_effect *create_fountain(int particles) {
    const double life_ms = LIFE_STEPS * STEP_MS;
    ct_module_def modules[] = {
        ct_module_default(CT_MODULE_GROW), ct_module_default(CT_MODULE_SHIFT_COLOR),
        ct_module_default(CT_MODULE_GRAVITY), ct_module_default(CT_MODULE_DRAG)};
    modules[PLAIN_GROWTH].amount = ct_constant(0.5f);
    modules[PLAIN_GROWTH].max = 10;
    modules[PLAIN_FADE].color_rate[3] = -120;
    modules[PLAIN_DRAG].amount = ct_constant(0.5f);
    ct_element_def element = ct_element_default();
    element.spawn.rate = ct_constant((float)(particles * 1000.0 / life_ms));
    element.shape.angle = 0.4f;
    element.shape.bunched = true;
    element.life_ms = ct_constant((float)life_ms);
    element.speed = ct_constant(8);
    element.roll_speed = ct_between(-3, 3);
    element.modules = modules;
    element.module_count = 4;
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

static void general_steps(void *plain) {
    for (int i = 0; i < TIMED_STEPS; i++) plain_particles_step(plain);
}

static void hard_wired_steps(void *plain) {
    for (int i = 0; i < TIMED_STEPS; i++) plain_particles_step_hard_wired(plain);
}

static double plain_rate(int count, int tries, void (*work)(void *)) {
    const ct_effect *effect = create_fountain(count);
    plain_particles plain = {0};
    double rate = 0;
    if (effect &&
        plain_particles_open(&plain, ct_effect_get_def(effect)->elements, count, STEP_MS)) {
        rate = (double)count * TIMED_STEPS / bench_best_of(tries, work, &plain) / 1e6;
    }
    plain_particles_close(&plain);
    ct_effect_release(effect);
    return rate;
}

void bench_particles(bench_run *run) {
    int count = bench_is_quick(run) ? 2000 : 100000, tries = bench_is_quick(run) ? 1 : 15;
    bench_row row = {.unit = "M particle-steps/s",
                     .baseline = "array of structs",
                     .baseline_value = plain_rate(count, tries, general_steps)};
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
    row.at_least = 0;
    row.name = "fastest, in emitters of 20";
    row.value = world_rate(CT_SIMD_AUTO, count / SWARM_MEMBERS, SWARM_MEMBERS, tries, world_steps);
    bench_report(run, &row);
    row.name = "array of structs, hard-wired";
    row.value = plain_rate(count, tries, hard_wired_steps);
    bench_report(run, &row);
    bench_report(run,
                 &(bench_row){"draw list", world_rate(CT_SIMD_AUTO, 1, count, tries, draw_lists),
                              .unit = "M quads/s"});
}
