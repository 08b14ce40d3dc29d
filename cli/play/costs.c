#include "cli/play/costs.h"

#include "cli/play/system.h"

#include <stdlib.h>

static double clock_ms(void *user) {
    (void)user;
    return play_clock_ms();
}

void play_costs_begin(const play_run *run) {
    ct_world_set_profiler(run->world, &(ct_profiler){.clock_ms = clock_ms});
}

static void keep_peak(int *peak, int now) {
    if (now > *peak) *peak = now;
}

void play_costs_add(play_costs *costs, const play_run *run) {
    ct_effect_costs now = ct_world_effect_costs(run->world);
    for (const ct_effect_cost *cost = now.items; cost < now.items + now.count; cost++) {
        int row = 0;
        while (row < costs->count && costs->of[row].effect != cost->effect) row++;
        if (row == PLAY_MOST_COSTS) continue;
        if (row == costs->count) costs->of[costs->count++].effect = cost->effect;
        ct_effect_cost *total = &costs->of[row];
        keep_peak(&total->instances, cost->instances);
        keep_peak(&total->particles, cost->particles);
        keep_peak(&total->quads, cost->quads);
        keep_peak(&total->vertices, cost->vertices);
        total->step_ms += cost->step_ms;
        total->draw_ms += cost->draw_ms;
    }
}

static int costliest_first(const void *first, const void *second) {
    const ct_effect_cost *a = first, *b = second;
    double more = (b->step_ms + b->draw_ms) - (a->step_ms + a->draw_ms);
    return (more > 0) - (more < 0);
}

void play_costs_print(const play_costs *costs, const play_run *run, cli_json *json) {
    play_costs sorted = *costs;
    qsort(sorted.of, (size_t)sorted.count, sizeof *sorted.of, costliest_first);
    cli_json_array(json, "effects");
    for (const ct_effect_cost *cost = sorted.of; cost < sorted.of + sorted.count; cost++) {
        const char *name = ct_assets_name_of(run->subject->assets, cost->effect);
        cli_json_object(json, NULL);
        cli_json_text(json, "file", name ? name : "");
        cli_json_integer(json, "peak_instances", cost->instances);
        cli_json_integer(json, "peak_particles", cost->particles);
        cli_json_integer(json, "peak_quads", cost->quads);
        cli_json_integer(json, "peak_vertices", cost->vertices);
        cli_json_number(json, "step_ms", round(cost->step_ms * 1e4) / 1e4);
        cli_json_number(json, "draw_ms", round(cost->draw_ms * 1e4) / 1e4);
        cli_json_end(json);
    }
    cli_json_end(json);
}
