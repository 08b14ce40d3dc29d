/* Frames laid out in rows, and PNG files. */
#ifndef CT_CLI_PLAY_SHEET_H
#define CT_CLI_PLAY_SHEET_H

#include "cantrip/image.h"
#include "cli/cli.h"

/* Start from zero. */
typedef struct play_sheet {
    uint8_t *pixels; /* red, green and blue */
    int width, height;
    int columns, filled;
} play_sheet;

/* Each that can fail prints its own message. All the frames of a sheet have one size. */
bool play_sheet_add(play_sheet *sheet, const ct_image *frame, int frame_count);
/* A failed write shows as the stream's error. */
bool play_sheet_write(const play_sheet *sheet, FILE *stream);
void play_sheet_free(play_sheet *sheet);

bool play_write_png(FILE *stream, const void *pixels, int width, int height, int channels);

#endif
