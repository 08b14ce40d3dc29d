/* A skill or an effect as one tall JPEG of evenly spaced frames, which the page steps through. */
#ifndef CT_CLI_GALLERY_THUMBNAIL_H
#define CT_CLI_GALLERY_THUMBNAIL_H

#include "cli/output.h"
#include "cli/play/painter.h"

enum { GALLERY_WIDTH = 256, GALLERY_HEIGHT = 160, GALLERY_MOST_FRAMES = 32 };

/* Start from zero. It must not be moved. */
typedef struct gallery_camera {
    ct_offscreen *offscreen;
    play_painter painter;
    play_options options;
    ct_color *pixels;
} gallery_camera;

typedef struct gallery_thumbnail {
    int frames;  /* 0 if it could not be played */
    int fullest; /* the frame to show when it stands still */
    double length_ms;
    bool is_blank;
} gallery_thumbnail;

/* Each prints its own message when it fails. Close it either way. */
bool gallery_camera_open(gallery_camera *camera, cli_context *cli);
void gallery_camera_close(gallery_camera *camera);
gallery_thumbnail gallery_shoot(gallery_camera *camera, cli_context *cli, const char *name);
/* Writes what was shot last. */
bool gallery_write_thumbnail(const gallery_camera *camera, int frames, const char *path,
                             cli_overwrite overwrite);

#endif
