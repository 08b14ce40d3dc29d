#include "cli/play/samples.h"

#include "cantrip/element.h"

#include <stdlib.h>

bool play_samples_add_step(play_samples *samples, const play_run *run) {
    const play_options *options = run->subject->options;
    for (int i = 0; i < options->sample_count; i++) {
        if (options->samples[i] != run->frame - 1) continue;
        const int count = ct_instance_sample(run->world, run->instance, NULL, 0);
        samples->rows[i] = calloc((size_t)count + 1, sizeof *samples->rows[i]);
        if (!samples->rows[i] ||
            ct_instance_sample(run->world, run->instance, samples->rows[i], count) != count) {
            cli_fail_with("out of memory");
            return false;
        }
        samples->counts[i] = count;
    }
    return true;
}

static void print_element(const ct_element_sample *sample, int index, cli_json *json) {
    cli_json_object(json, NULL);
    cli_json_integer(json, "index", index);
    cli_json_text(json, "name", sample->element->name);
    cli_json_integer(json, "count", sample->count);
    cli_json_vector(json, "centroid", sample->centroid);
    cli_json_vector(json, "extent", sample->extent);
    cli_json_vector(json, "size", sample->size);
    cli_json_array(json, "color");
    for (int i = 0; i < 4; i++)
        cli_json_number(json, NULL, round(sample->color[i] * 1000.0) / 1000);
    cli_json_end(json);
    cli_json_end(json);
}

void play_samples_print(const play_samples *samples, const play_options *options, cli_json *json) {
    if (options->sample_count == 0) return;
    cli_json_array(json, "samples");
    for (int i = 0; i < options->sample_count; i++) {
        cli_json_object(json, NULL);
        cli_json_integer(json, "frame", options->samples[i]);
        cli_json_array(json, "elements");
        for (int j = 0; j < samples->counts[i]; j++)
            print_element(&samples->rows[i][j], j + 1, json);
        cli_json_end(json);
        cli_json_end(json);
    }
    cli_json_end(json);
}

void play_samples_free(play_samples *samples) {
    for (int i = 0; i < PLAY_MOST_SAMPLES; i++) free(samples->rows[i]);
}
