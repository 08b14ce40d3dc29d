/* The effects alone, as a transparent sheet of evenly spaced frames, and the JSON that
 * names them. */
#ifndef CT_CLI_PLAY_FLIPBOOK_H
#define CT_CLI_PLAY_FLIPBOOK_H

#include "cli/play/painter.h"

/* Start from zero. */
typedef struct play_flipbook {
    ct_color *pixels;
    int width, height; /* of one cell */
    int columns, rows, count, filled;
    int first, stride; /* cell i shows frame first + i * stride */
} play_flipbook;

/* Each that can fail prints its own message. */
bool play_flipbook_open(play_flipbook *book, const play_options *options, const play_plan *plan);
/* Call it after every step. */
bool play_flipbook_add_step(play_flipbook *book, ct_offscreen *offscreen, play_painter *painter,
                            const play_run *run, const play_plan *plan);
/* A failed write shows as the stream's error. */
bool play_flipbook_write(const play_flipbook *book, FILE *stream);
void play_flipbook_describe(const play_flipbook *book, const play_options *options,
                            const play_plan *plan, const char *image, FILE *stream);
void play_flipbook_free(play_flipbook *book);

#endif
