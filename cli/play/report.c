#include "cli/play/report.h"

#include "cli/json.h"
#include "cli/play/system.h"

#include <inttypes.h>

static const char *const SHOT_EVENTS[] = {
    [CT_EVENT_WAIT] = "wait", [CT_EVENT_FLYING] = "flying",     [CT_EVENT_MOVE] = "move",
    [CT_EVENT_HIT] = "hit",   [CT_EVENT_FINISHED] = "finished", [CT_EVENT_BOUNCE] = "bounce"};

static double to_microseconds(double ms) {
    return round(ms * 1000) / 1000;
}

static void begin_line(cli_json *json, const play_run *run, const char *event) {
    cli_json_object(json, NULL);
    cli_json_number(json, "t", to_microseconds(run->time_ms));
    cli_json_text(json, "event", event);
}

void play_log_step(FILE *stream, const play_run *run) {
    cli_json json = {.stream = stream};
    ct_events events = ct_world_events(run->world);
    for (int i = 0; i < events.count; i++) {
        const ct_event *event = &events.items[i];
        if (!event->shot.id) continue;
        if (event->type == CT_EVENT_DAMAGE) {
            begin_line(&json, run, "damage");
            cli_json_integer(&json, "target", play_run_target_number(run, event->target));
        } else {
            begin_line(&json, run, SHOT_EVENTS[event->type]);
            cli_json_integer(&json, "shot", event->serial);
        }
        cli_json_vector(&json, "pos", event->position);
        cli_json_end(&json);
    }
    ct_sounds sounds = ct_world_sounds(run->world);
    for (int i = 0; i < sounds.count; i++) {
        const ct_sound_command *sound = &sounds.items[i];
        if (sound->action == CT_VOICE_UPDATE) continue;
        begin_line(&json, run, sound->action == CT_VOICE_START ? "sound_start" : "sound_stop");
        cli_json_text(&json, "path", sound->path[0] ? sound->path : sound->event);
        cli_json_bool(&json, "loop", sound->loop);
        if (sound->event[0]) cli_json_text(&json, "audio_event", sound->event);
        cli_json_end(&json);
    }
}

static uint64_t chain(uint64_t hash, uint64_t next) {
    hash = (hash ^ next) * 0x9E3779B97F4A7C15ULL;
    return hash ^ (hash >> 32);
}

void play_stats_add_step(play_stats *stats, const play_run *run) {
    double began_ms = play_clock_ms();
    ct_world_draw_list(run->world);
    stats->draw_list_ms += play_clock_ms() - began_ms;

    play_costs_add(&stats->costs, run);
    ct_world_stats now = ct_world_get_stats(run->world);
    if (now.particles > stats->peak_particles) stats->peak_particles = now.particles;
    if (now.shots > stats->peak_shots) stats->peak_shots = now.shots;
    stats->hash = chain(stats->hash, ct_world_hash(run->world));
    stats->gameplay_hash = chain(stats->gameplay_hash, ct_world_gameplay_hash(run->world));
}

/* As text, since most JSON readers round a 64-bit number. */
static void print_hash(cli_json *json, const char *key, uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    cli_json_text(json, key, text);
}

void play_stats_print(const play_stats *stats, const play_run *run, const play_plan *plan) {
    ct_world_stats last = ct_world_get_stats(run->world);
    cli_json json = {.stream = stdout};
    cli_json_object(&json, NULL);
    cli_json_integer(&json, "frames", run->frame);
    cli_json_integer(&json, "peak_particles", stats->peak_particles);
    cli_json_integer(&json, "peak_shots", stats->peak_shots);
    cli_json_integer(&json, "particle_steps", (int64_t)last.particle_steps);
    cli_json_number(&json, "step_ms", to_microseconds(run->step_cost_ms));
    cli_json_number(&json, "draw_list_ms", to_microseconds(stats->draw_list_ms));
    print_hash(&json, "hash", stats->hash);
    print_hash(&json, "gameplay_hash", stats->gameplay_hash);
    cli_json_integer(&json, "shed_particles", (int64_t)last.shed_particles);
    cli_json_integer(&json, "shed_instances", (int64_t)last.shed_instances);
    cli_json_integer(&json, "shed_casts", (int64_t)last.shed_casts);
    cli_json_integer(&json, "shed_voices", (int64_t)last.shed_voices);

    play_costs_print(&stats->costs, run, &json);
    play_samples_print(&stats->samples, run->subject->options, &json);

    cli_json_object(&json, "camera");
    cli_json_vector(&json, "position", plan->view.position);
    cli_json_vector(&json, "forward", plan->view.forward);
    cli_json_number(&json, "fov_y", plan->view.fov_y);
    cli_json_end(&json);
    if (plan->drawn.min.x <= plan->drawn.max.x) {
        cli_json_object(&json, "bounds");
        cli_json_vector(&json, "min", plan->drawn.min);
        cli_json_vector(&json, "max", plan->drawn.max);
        cli_json_end(&json);
    }
    cli_json_array(&json, "sheet_ms");
    for (int i = 0; i < plan->moment_count; i++) {
        double time_ms = play_time_of(run->subject->options, plan->moments[i]);
        cli_json_number(&json, NULL, to_microseconds(time_ms));
    }
    cli_json_end(&json);
    cli_json_end(&json);
}
