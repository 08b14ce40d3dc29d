/* What the user asked `play` for. */
#ifndef CT_CLI_PLAY_OPTIONS_H
#define CT_CLI_PLAY_OPTIONS_H

#include "cantrip/world.h"
#include "cli/cli.h"

enum { PLAY_MOST_TARGETS = 256, PLAY_MOST_OUTPUTS = 16, PLAY_MOST_SETTINGS = 16 };
/* Unless --time says otherwise. */
enum { PLAY_LONGEST_MS = 10000 };
enum { PLAY_MOST_SAMPLES = 256 };

#define PLAY_RECORDING_EXTENSION ".ctrec"

typedef enum play_format { PLAY_FLIPBOOK, PLAY_PNG, PLAY_GIF, PLAY_MP4, PLAY_WAV } play_format;

/* One --set. The name is the start of the argument, and has no terminator of its own. */
typedef struct play_setting {
    const char *name;
    int name_length;
    float value;
} play_setting;

typedef struct play_options {
    const char *what, *caster, *target, *action, *bank;
    ct_vec3 from, to[PLAY_MOST_TARGETS];
    int to_count; /* at least 1 */
    bool to_given;
    ct_vec3 aim;
    bool aim_given;
    double wall_z; /* NaN for no wall */
    double hold_ms;
    play_setting settings[PLAY_MOST_SETTINGS];
    int setting_count;
    int samples[PLAY_MOST_SAMPLES]; /* frames of the effect, from 0 */
    int sample_count;

    int64_t seed, threads;
    double fps;
    double time_ms, at_ms; /* below 0 if not given */
    ct_simd simd;
    ct_sound_mode sound_mode;

    const char *outputs[PLAY_MOST_OUTPUTS];
    play_format formats[PLAY_MOST_OUTPUTS];
    int output_count;
    const char *log, *record;
    bool replays; /* `what` is a recording */
    double seek_ms;
    bool stats, gizmos, explain;

    ct_vec3 camera;
    bool camera_given;
    int width, height;
    bool size_given;
} play_options;

/* Reads --size, and returns the exit status. */
int play_read_size(const cli_context *cli, const char *text, play_options *options);
/* As with no option given, and no `what` yet. */
play_options play_default_options(void);
/* False after --help or a message; the command then returns `cli->status`. */
bool play_parse(cli_context *cli, cli_arguments arguments, play_options *options);

/* Frames count from 1; this is the first that ends at or after `time_ms`. */
int play_frame_at(const play_options *options, double time_ms);
double play_time_of(const play_options *options, int frame);

bool play_writes(const play_options *options, play_format format);

#endif
