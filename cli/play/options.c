#include "cli/play/options.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 540, LEAST_SIDE = 16, MOST_SIDE = 4096 };
enum { DEFAULT_HOLD_MS = 1200 };
enum { DEFAULT_FPS = 60, MOST_FPS = 1000, MOST_THREADS = 256, HOUR_MS = 3600000 };
#define DEFAULT_RANGE_M 7.0f
/* Past this a float no longer holds centimetres. */
#define FARTHEST_M 1e5f

static const char *const SIMD_NAMES[] = {"auto", "scalar", "sse2", "avx2", "neon", NULL};
static const char *const SOUND_MODES[] = {"files", "events", NULL};
static const char *const EXTENSIONS[] = {[PLAY_FLIPBOOK] = ".flipbook.png",
                                         [PLAY_PNG] = ".png",
                                         [PLAY_GIF] = ".gif",
                                         [PLAY_MP4] = ".mp4",
                                         [PLAY_WAV] = ".wav",
                                         NULL};

/* Values that need a second look before they are options. */
typedef struct words {
    const char *simd, *sound_mode, *size, *samples;
    const char *settings[PLAY_MOST_SETTINGS];
    int cameras, aims;
} words;

static bool read_table(cli_context *cli, cli_arguments *arguments, play_options *o, words *w) {
    const cli_option table[] = {
        {"--caster", "MODEL", "who casts: a model or rig file, or \"point\"", .text = &o->caster},
        {"--target", "MODEL", "who is cast at, likewise", .text = &o->target},
        {"--from", "X,Y,Z", "where the caster, model or effect stands", .vector = &o->from},
        {"--to", "X,Y,Z", "where a target stands; repeatable", .vector = o->to,
         .count = &o->to_count, .most = PLAY_MOST_TARGETS},
        {"--aim", "X,Y,Z", "where a free skill is aimed; default level at the first --to",
         .vector = &o->aim, .count = &w->aims},
        {"--wall", "Z", "a solid wall across the stage at that z", .number = &o->wall_z,
         .min = -FARTHEST_M, .max = FARTHEST_M},
        {"--hold", "MS", "how long a charge or a channel is held; default 1200",
         .number = &o->hold_ms, .max = HOUR_MS},
        {"--action", "NAME", "the animation for the caster or model to play", .text = &o->action},
        {"--set", "NAME=VALUE", "a parameter of the effect, or of the skill's; repeatable",
         .text = w->settings, .count = &o->setting_count, .most = PLAY_MOST_SETTINGS},
        {"--seed", "N", "the random seed", .integer = &o->seed},
        {"--fps", "N", "steps a second; default 60", .number = &o->fps, .min = 0.1,
         .max = MOST_FPS},
        {"--time", "MS", "how long; default until all has finished, at most 10 s",
         .number = &o->time_ms, .max = HOUR_MS},
        {"--out", "FILE", "write a .png sheet, .flipbook.png, .gif, .mp4 or .wav; repeatable",
         .text = o->outputs, .count = &o->output_count, .most = PLAY_MOST_OUTPUTS},
        {"--at", "MS", "make the .png the one frame at this time", .number = &o->at_ms,
         .max = HOUR_MS},
        {"--size", "WxH", "pixels in a frame; default 960x540, and half that in a sheet",
         .text = &w->size},
        {"--log", "FILE", "write events as JSON Lines; - for standard output", .text = &o->log},
        {"--record", "FILE", "write a .ctrec, which play can play again", .text = &o->record},
        {"--seek", "MS", "start this far into a .ctrec", .number = &o->seek_ms,
         .max = 1000.0 * HOUR_MS},
        {"--stats", NULL, "print counts, timings and hashes as JSON", .flag = &o->stats},
        {"--sample", "F,F,...",
         "with --stats: what each element of an effect holds in those frames", .text = &w->samples},
        {"--camera", "X,Y,Z", "the place to watch and listen from", .vector = &o->camera,
         .count = &w->cameras},
        {"--gizmos", NULL, "draw anchors, paths, states, joints and hooks", .flag = &o->gizmos},
        {"--explain", NULL, "say in words what became of each shot, and why", .flag = &o->explain},
        {"--sound-mode", "MODE", "play sound elements' \"files\" or audio \"events\"",
         .text = &w->sound_mode, .choices = SOUND_MODES},
        {"--bank", "FILE", "the .bank.json that plays audio events", .text = &o->bank},
        {"--threads", "N", "threads that step effects; default 1", .integer = &o->threads, .min = 1,
         .max = MOST_THREADS},
        {"--simd", "KIND", "particle kernels: scalar, sse2, avx2, neon or auto", .text = &w->simd,
         .choices = SIMD_NAMES},
        {0},
    };
    return cli_parse(cli, arguments, table);
}

static bool read_size(const char *text, play_options *options) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    if (!*end || !strchr("xX,", *end)) return false;
    long height = strtol(end + 1, &end, 10);
    if (*end || width < LEAST_SIDE || width > MOST_SIDE) return false;
    if (height < LEAST_SIDE || height > MOST_SIDE) return false;
    options->width = (int)width;
    options->height = (int)height;
    return options->size_given = true;
}

int play_read_size(const cli_context *cli, const char *text, play_options *options) {
    if (read_size(text, options)) return CLI_DONE;
    return cli_wrong_usage(cli, "--size needs WxH, each from %d to %d, not \"%s\"", LEAST_SIDE,
                           MOST_SIDE, text);
}

static bool read_setting(const char *text, play_setting *setting) {
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text) return false;
    char *end = NULL;
    *setting = (play_setting){text, (int)(equals - text), strtof(equals + 1, &end)};
    return end > equals + 1 && !*end && isfinite(setting->value);
}

static bool read_frames(const char *text, play_options *options) {
    for (char *end = NULL; options->sample_count < PLAY_MOST_SAMPLES; text = end + 1) {
        const long frame = strtol(text, &end, 10);
        if (end == text || frame < 0 || (double)frame * 1000 / options->fps > HOUR_MS) return false;
        options->samples[options->sample_count++] = (int)frame;
        if (*end != ',') return !*end;
    }
    return false;
}

/* Without --time, it plays until the last of them. */
static int read_samples(const cli_context *cli, const char *text, play_options *options) {
    if (!read_frames(text, options)) {
        return cli_wrong_usage(
            cli, "--sample needs up to %d frames of the first hour, as in 0,10,20, not \"%s\"",
            PLAY_MOST_SAMPLES, text);
    }
    if (!options->stats)
        return cli_wrong_usage(cli, "--sample adds to the statistics; add --stats");
    int last = 0;
    for (int i = 0; i < options->sample_count; i++)
        last = options->samples[i] > last ? options->samples[i] : last;
    if (options->time_ms < 0)
        options->time_ms = fmax(play_time_of(options, last + 1), options->at_ms);
    if (play_frame_at(options, options->time_ms) > last) return CLI_DONE;
    return cli_wrong_usage(cli, "--sample has frame %d, which is after the end that --time sets",
                           last);
}

static int sort_outputs(const cli_context *cli, play_options *options) {
    for (int i = 0; i < options->output_count; i++) {
        const char *path = options->outputs[i];
        play_format format = PLAY_FLIPBOOK;
        while (EXTENSIONS[format] && !cli_has_extension(path, EXTENSIONS[format])) format++;
        if (!EXTENSIONS[format]) {
            return cli_wrong_usage(cli, "--out needs a .png, .gif, .mp4 or .wav, not \"%s\"", path);
        }
        if (options->log && strcmp(path, options->log) == 0) {
            return cli_wrong_usage(cli, "--out and --log both name \"%s\"", path);
        }
        options->formats[i] = format;
    }
    if (options->at_ms >= 0 && !play_writes(options, PLAY_PNG)) {
        return cli_wrong_usage(cli, "--at picks the frame of a .png; add --out FILE.png");
    }
    if (options->time_ms >= 0 && options->at_ms > options->time_ms) {
        return cli_wrong_usage(cli, "--at is after the end that --time sets");
    }
    return CLI_DONE;
}

static bool is_near(ct_vec3 v) {
    return fabsf(v.x) <= FARTHEST_M && fabsf(v.y) <= FARTHEST_M && fabsf(v.z) <= FARTHEST_M;
}

static const char *fault_with_recordings(play_options *options) {
    options->replays = cli_has_extension(options->what, PLAY_RECORDING_EXTENSION);
    if (options->seek_ms > 0 && !options->replays) return "--seek needs a .ctrec to play";
    if (options->replays && (options->record || options->camera_given)) {
        return "a .ctrec is played as it was recorded, without --record or --camera";
    }
    if (options->replays && options->setting_count > 0)
        return "a .ctrec is played as it was recorded, without --set";
    if (options->replays &&
        (options->aim_given || !isnan(options->wall_z) || options->hold_ms != DEFAULT_HOLD_MS))
        return "a .ctrec is played as it was recorded, without --aim, --wall or --hold";
    bool named = !options->record || cli_has_extension(options->record, PLAY_RECORDING_EXTENSION);
    return named ? NULL : "--record needs a .ctrec";
}

static int interpret(const cli_context *cli, const words *given, play_options *options) {
    if (given->size && play_read_size(cli, given->size, options) != CLI_DONE)
        return CLI_WRONG_USAGE;
    for (int i = 0; i < options->setting_count; i++) {
        if (!read_setting(given->settings[i], &options->settings[i]))
            return cli_wrong_usage(cli, "--set needs NAME=NUMBER, not \"%s\"", given->settings[i]);
    }
    if (given->samples && read_samples(cli, given->samples, options) != CLI_DONE)
        return CLI_WRONG_USAGE;
    bool near = is_near(options->from) && is_near(options->camera) && is_near(options->aim);
    for (int i = 0; i < options->to_count; i++) near = near && is_near(options->to[i]);
    if (!near) return cli_wrong_usage(cli, "a position must lie within 100,000 m of the origin");

    while (strcmp(ct_simd_name(options->simd), given->simd) != 0) options->simd++;
    bool events = given->sound_mode ? strcmp(given->sound_mode, "events") == 0 : !!options->bank;
    options->sound_mode = events ? CT_SOUND_EVENTS : CT_SOUND_FILES;
    options->camera_given = given->cameras > 0;
    options->aim_given = given->aims > 0;
    const char *fault = fault_with_recordings(options);
    if (fault) return cli_wrong_usage(cli, "%s", fault);
    options->to_given = options->to_count > 0;
    if (!options->to_given) {
        options->to[options->to_count++] =
            ct_vec3_add(options->from, ct_vec3_of(0, 0, DEFAULT_RANGE_M));
    }
    return sort_outputs(cli, options);
}

play_options play_default_options(void) {
    return (play_options){.to = {{0, 0, DEFAULT_RANGE_M}},
                          .to_count = 1,
                          .wall_z = NAN,
                          .hold_ms = DEFAULT_HOLD_MS,
                          .threads = 1,
                          .fps = DEFAULT_FPS,
                          .time_ms = -1,
                          .at_ms = -1,
                          .width = DEFAULT_WIDTH,
                          .height = DEFAULT_HEIGHT};
}

bool play_parse(cli_context *cli, cli_arguments arguments, play_options *options) {
    *options = play_default_options();
    options->to_count = 0;
    words given = {.simd = "auto"};
    if (!read_table(cli, &arguments, options, &given)) return false;
    options->what = arguments.items[0];
    cli->status = interpret(cli, &given, options);
    return cli->status == CLI_DONE;
}

int play_frame_at(const play_options *options, double time_ms) {
    return (int)fmax(1, ceil(time_ms * options->fps / 1000 - 1e-4));
}

double play_time_of(const play_options *options, int frame) {
    return frame * 1000.0 / options->fps;
}

bool play_writes(const play_options *options, play_format format) {
    for (int i = 0; i < options->output_count; i++) {
        if (options->formats[i] == format) return true;
    }
    return false;
}
