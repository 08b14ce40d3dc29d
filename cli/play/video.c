#include "cli/play/video.h"

#include <errno.h>
#include <string.h>

enum { GIF_FPS = 33, MP4_FPS = 60, MOST_ARGUMENTS = 40 };
/* One palette for the whole GIF looks best, but ffmpeg holds every frame until it has chosen it. */
#define MOST_PIXELS_HELD 1e8

static const char ONE_PALETTE[] =
    "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle";
static const char PALETTE_EACH_FRAME[] = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]"
                                         "paletteuse=new=1:dither=bayer:bayer_scale=4";
static const char EVEN_SIDES[] = "pad=ceil(iw/2)*2:ceil(ih/2)*2";

/* The "file:" keeps a name such as "-x.gif" or "http:x.gif" from being read as anything else. */
typedef struct file_argument {
    char text[CLI_PATH_SIZE + 8];
} file_argument;

static file_argument file_argument_of(const cli_output *output) {
    file_argument argument;
    snprintf(argument.text, sizeof argument.text, "file:%s", output->temporary);
    return argument;
}

/* `inputs` and `settings` end in NULL. */
static bool start_ffmpeg(play_video *video, const char *const *inputs, const char *const *settings,
                         const cli_output *to) {
    const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-nostdin", "-loglevel",
                                             "error",  "-xerror",  "-y"};
    int count = 0;
    while (arguments[count]) count++;
    while (*inputs) arguments[count++] = *inputs++;
    while (*settings) arguments[count++] = *settings++;
    file_argument file = file_argument_of(to);
    arguments[count] = file.text;
    int code = play_child_start(&video->encoder, arguments);
    if (code == ENOENT) {
        cli_fail_with("cannot write %s: install ffmpeg, or ask for a .png", video->output->path);
    } else if (code) {
        cli_fail_with("cannot write %s: ffmpeg: %s", video->output->path, strerror(code));
    }
    return code == 0;
}

bool play_video_open(play_video *video, const cli_output *output, play_format format,
                     const play_options *options, int frames) {
    int stride = (int)ceil(options->fps / (format == PLAY_GIF ? GIF_FPS : MP4_FPS));
    *video = (play_video){.output = output, .stride = stride};
    char size[32], rate[32];
    snprintf(size, sizeof size, "%dx%d", options->width, options->height);
    snprintf(rate, sizeof rate, "%ld/%d", lround(options->fps * 1000), 1000 * stride);
    const char *frames_in[] = {"-f", "rawvideo", "-pix_fmt", "rgb0",   "-s", size,
                               "-r", rate,       "-i",       "pipe:0", NULL};
    if (format == PLAY_GIF) {
        bool fits = (double)options->width * options->height * frames / stride <= MOST_PIXELS_HELD;
        const char *gif[] = {"-filter_complex", fits ? ONE_PALETTE : PALETTE_EACH_FRAME, "-f",
                             "gif", NULL};
        return start_ffmpeg(video, frames_in, gif, output);
    }
    const char *mp4[] = {"-vf",  EVEN_SIDES, "-pix_fmt", "yuv420p", "-preset", "veryfast",
                         "-crf", "18",       "-f",       "mp4",     NULL};
    return cli_output_open(&video->silent, output->path, output->overwrite) &&
           start_ffmpeg(video, frames_in, mp4, &video->silent);
}

static bool wait_for_ffmpeg(play_video *video) {
    if (play_child_finish(&video->encoder)) return true;
    if (!play_is_interrupted())
        cli_fail_with("cannot write %s: ffmpeg failed", video->output->path);
    return false;
}

bool play_video_add(play_video *video, const ct_image *frame) {
    size_t count = (size_t)frame->width * frame->height;
    if (fwrite(frame->pixels, sizeof *frame->pixels, count, video->encoder.input) == count)
        return true;
    wait_for_ffmpeg(video);
    return false;
}

bool play_video_finish(play_video *video, const play_soundtrack *track) {
    if (!wait_for_ffmpeg(video)) return false;
    if (!video->silent.stream) return true;
    file_argument pictures = file_argument_of(&video->silent);
    const char *both[] = {"-f", "mp4", "-i", pictures.text, "-f", "wav", "-i", "pipe:0", NULL};
    const char *mp4[] = {"-c:v",       "copy", "-c:a", "aac", "-movflags",
                         "+faststart", "-f",   "mp4",  NULL};
    if (!start_ffmpeg(video, both, mp4, video->output)) return false;
    play_soundtrack_write_wav(track, video->encoder.input);
    return wait_for_ffmpeg(video);
}

void play_video_close(play_video *video) {
    play_child_abandon(&video->encoder);
    cli_output_abandon(&video->silent);
}
