/* GIF and MP4 files, encoded by ffmpeg from frames sent down a pipe. */
#ifndef CT_CLI_PLAY_VIDEO_H
#define CT_CLI_PLAY_VIDEO_H

#include "cantrip/image.h"
#include "cli/output.h"
#include "cli/play/soundtrack.h"
#include "cli/play/system.h"

/* Start from zero. */
typedef struct play_video {
    const cli_output *output;
    play_child encoder;
    cli_output silent; /* an MP4's pictures, until its sound is known */
    int stride;        /* it takes the first frame, and then one in this many */
} play_video;

/* Each prints its own message when it fails. */
bool play_video_open(play_video *video, const cli_output *output, play_format format,
                     const play_options *options, int frames);
bool play_video_add(play_video *video, const ct_image *frame);
/* Fills the output's temporary file. */
bool play_video_finish(play_video *video, const play_soundtrack *track);
void play_video_close(play_video *video);

static inline bool play_video_takes(const play_video *video, int frame) {
    return video->stride > 0 && (frame - 1) % video->stride == 0;
}

#endif
