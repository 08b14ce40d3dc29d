#include "cli/play/record.h"

#include "cantrip/recording.h"
#include "cli/files.h"
#include "cli/play/flipbook.h"
#include "cli/play/report.h"
#include "cli/play/sheet.h"
#include "cli/play/video.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct recorder {
    const play_options *options;
    const play_plan *plan;
    play_run run;
    play_stats stats;
    FILE *log, *recording;

    cli_output files[2 * PLAY_MOST_OUTPUTS + 2]; /* each --out, then all the others */
    char data_paths[PLAY_MOST_OUTPUTS][CLI_PATH_SIZE];
    int file_count;
    play_video videos[PLAY_MOST_OUTPUTS];
    ct_offscreen *offscreen;
    play_painter painter;
    play_sheet sheet;
    play_flipbook flipbook;
    play_soundtrack track;
} recorder;

/* On a terminal only. The cursor goes back to the line's start, so that any message writes over it.
 * With `total` 0 it wipes that away. */
static void show_progress(int done, int total) {
    if (!cli_is_terminal(stderr)) return;
    if (total > 0) fprintf(stderr, "drawing %3d%%\r", (int)(100.0 * done / total));
    if (total == 0) fputs("            \r", stderr);
}

static bool is_video(play_format format) {
    return format == PLAY_GIF || format == PLAY_MP4;
}

static bool is_same_file(const cli_output *a, const cli_output *b) {
    size_t i = 0;
    while (a->target[i] && cli_fold(a->target[i]) == cli_fold(b->target[i])) i++;
    return !a->in_place && !a->target[i] && !b->target[i];
}

static FILE *open_file(recorder *r, const char *path) {
    cli_output *file = &r->files[r->file_count++];
    if (!cli_output_open(file, path, CLI_OVERWRITE_OUTPUTS)) return NULL;
    for (const cli_output *other = r->files; other < file; other++) {
        if (!is_same_file(other, file)) continue;
        cli_fail_with("%s and %s are one file, which cannot hold both outputs", other->path, path);
        return NULL;
    }
    return file->stream;
}

/* A log may have any name, so a forgotten one makes --log take the next argument. */
static FILE *open_log(recorder *r, const char *path) {
    ct_asset_kind kind = CT_ASSET_DATA;
    bool is_asset = ct_asset_kind_of_name(path, &kind) && kind != CT_ASSET_DATA;
    if (!(is_asset || cli_has_extension(path, ".pck")) || !cli_examine(path).exists) {
        return open_file(r, path);
    }
    cli_fail_with("%s: is a game's file, not an earlier log; give the log another name", path);
    return NULL;
}

static bool open_flipbook(recorder *r, int output) {
    const char *image = r->options->outputs[output];
    char *path = r->data_paths[output];
    snprintf(path, CLI_PATH_SIZE, "%.*s.json", (int)(strlen(image) - strlen(".png")), image);
    FILE *data = open_file(r, path);
    if (!data) return false;
    if (!r->flipbook.pixels && !play_flipbook_open(&r->flipbook, r->options, r->plan)) return false;
    play_flipbook_describe(&r->flipbook, r->options, r->plan, image, data);
    return true;
}

static bool open_files(recorder *r) {
    const play_options *options = r->options;
    bool logs_to_file = options->log && strcmp(options->log, "-") != 0;
    if (options->output_count > 0 || logs_to_file || options->record) play_catch_signals();
    for (int i = 0; i < options->output_count; i++) {
        if (!open_file(r, options->outputs[i])) return false;
    }
    if (options->log) r->log = logs_to_file ? open_log(r, options->log) : stdout;
    if (options->log && !r->log) return false;
    if (options->record) r->recording = open_file(r, options->record);
    if (options->record && !r->recording) return false;

    for (int i = 0; i < options->output_count; i++) {
        if (options->formats[i] == PLAY_FLIPBOOK && !open_flipbook(r, i)) return false;
        if (is_video(options->formats[i]) &&
            !play_video_open(&r->videos[i], &r->files[i], options->formats[i], options,
                             r->plan->frames)) {
            return false;
        }
    }
    return true;
}

static bool open_devices(recorder *r, const play_subject *subject) {
    const play_options *o = r->options;
    bool sounds = play_writes(o, PLAY_WAV) || play_writes(o, PLAY_MP4);
    bool draws = play_writes(o, PLAY_FLIPBOOK) || play_writes(o, PLAY_PNG) ||
                 play_writes(o, PLAY_GIF) || play_writes(o, PLAY_MP4);
    ct_error error = {0};
    if ((sounds && !play_soundtrack_open(&r->track, subject, true, &error)) ||
        (draws && !(r->offscreen = ct_offscreen_create(&error)))) {
        cli_fail(&error);
        return false;
    }
    return !draws || play_painter_open(&r->painter, subject, r->plan);
}

static bool snap(recorder *r, int shrink, const char *caption, ct_image *frame) {
    ct_error error = {0};
    if (ct_offscreen_begin(r->offscreen, r->options->width / shrink, r->options->height / shrink,
                           &error) != CT_OK) {
        cli_fail(&error);
        return false;
    }
    if (!play_paint(&r->painter, &r->run, r->plan, caption)) return false;
    *frame = ct_offscreen_read(r->offscreen);
    return true;
}

static bool add_to_videos(recorder *r) {
    ct_image frame = {0};
    for (int i = 0; i < r->options->output_count; i++) {
        if (!play_video_takes(&r->videos[i], r->run.frame)) continue;
        if (!frame.pixels && !snap(r, 1, NULL, &frame)) return false;
        if (!play_video_add(&r->videos[i], &frame)) return false;
    }
    return true;
}

static bool add_to_sheet(recorder *r) {
    const play_options *options = r->options;
    const play_plan *plan = r->plan;
    ct_image frame;
    if (!play_writes(options, PLAY_PNG)) return true;
    if (options->at_ms >= 0) {
        if (r->run.frame != play_frame_at(options, options->at_ms)) return true;
        return snap(r, 1, NULL, &frame) && play_sheet_add(&r->sheet, &frame, 1);
    }
    int next = r->sheet.filled;
    if (next == plan->moment_count || plan->moments[next] != r->run.frame) return true;
    char caption[32];
    snprintf(caption, sizeof caption, "%.0f ms", r->run.time_ms);
    return snap(r, options->size_given ? 1 : 2, caption, &frame) &&
           play_sheet_add(&r->sheet, &frame, plan->moment_count);
}

static bool record_step(recorder *r) {
    if (r->options->stats) play_costs_begin(&r->run);
    play_run_step(&r->run);
    if (r->log) play_log_step(r->log, &r->run);
    if (r->options->stats) play_stats_add_step(&r->stats, &r->run);
    if (!play_samples_add_step(&r->stats.samples, &r->run)) return false;
    if (r->track.audio && !play_soundtrack_add_step(&r->track, &r->run)) return false;
    if (!r->offscreen) return true;
    play_painter_follow(&r->painter, &r->run);
    return add_to_videos(r) && add_to_sheet(r) &&
           play_flipbook_add_step(&r->flipbook, r->offscreen, &r->painter, &r->run, r->plan);
}

static bool write_recording(recorder *r) {
    ct_error error = {0};
    size_t size;
    const void *bytes = ct_world_recording_bytes(r->run.world, &size, &error);
    if (bytes) fwrite(bytes, 1, size, r->recording);
    if (error.code != CT_OK) cli_fail(&error);
    return error.code == CT_OK;
}

static bool finish_files(recorder *r) {
    const play_options *options = r->options;
    if (r->recording && !write_recording(r)) return false;
    if (r->track.audio && options->time_ms < 0 &&
        !play_soundtrack_ring_out(&r->track, PLAY_LONGEST_MS)) {
        return false;
    }
    for (int i = 0; i < r->file_count; i++) {
        FILE *stream = r->files[i].stream;
        if (i < options->output_count) {
            play_format format = options->formats[i];
            if (format == PLAY_WAV) play_soundtrack_write_wav(&r->track, stream);
            if (format == PLAY_PNG && !play_sheet_write(&r->sheet, stream)) return false;
            if (format == PLAY_FLIPBOOK && !play_flipbook_write(&r->flipbook, stream)) return false;
            if (is_video(format) && !play_video_finish(&r->videos[i], &r->track)) return false;
        }
        if (!cli_output_finish(&r->files[i]) || play_is_interrupted()) return false;
    }
    for (int i = 0; i < r->file_count; i++) {
        if (!cli_output_commit(&r->files[i])) return false;
    }
    return true;
}

static void close_all(recorder *r) {
    for (int i = 0; i < PLAY_MOST_OUTPUTS; i++) play_video_close(&r->videos[i]);
    for (int i = 0; i < r->file_count; i++) cli_output_abandon(&r->files[i]);
    play_samples_free(&r->stats.samples);
    play_sheet_free(&r->sheet);
    play_flipbook_free(&r->flipbook);
    play_soundtrack_close(&r->track);
    play_painter_close(&r->painter);
    ct_offscreen_destroy(r->offscreen);
    play_run_end(&r->run);
    free(r);
}

bool play_record(const play_subject *subject, const play_plan *plan) {
    recorder *r = calloc(1, sizeof *r);
    if (!r) {
        cli_fail_with("out of memory");
        return false;
    }
    r->options = subject->options;
    r->plan = plan;
    bool going =
        open_files(r) && open_devices(r, subject) && play_run_begin(&r->run, subject, &plan->view);
    bool is_slow = r->offscreen != NULL;
    while (going && r->run.frame < plan->frames) {
        going = record_step(r) && !play_is_interrupted();
        if (is_slow) show_progress(r->run.frame, plan->frames);
    }
    going = going && finish_files(r);
    if (is_slow) show_progress(0, 0);
    if (going && r->options->stats) play_stats_print(&r->stats, &r->run, plan);
    close_all(r);
    play_pass_on_interrupt();
    return going;
}
