#include "cli/play/sheet.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, GUTTER_PX = 2 };

bool play_sheet_add(play_sheet *sheet, const ct_image *frame, int frame_count) {
    int across = frame->width + GUTTER_PX, down = frame->height + GUTTER_PX;
    if (!sheet->pixels) {
        sheet->columns = frame_count < 3 ? frame_count : 3;
        int rows = (frame_count + sheet->columns - 1) / sheet->columns;
        sheet->width = sheet->columns * across - GUTTER_PX;
        sheet->height = rows * down - GUTTER_PX;
        sheet->pixels = calloc((size_t)sheet->width * sheet->height, CHANNELS);
    }
    if (!sheet->pixels) {
        cli_fail_with("out of memory");
        return false;
    }
    size_t left = sheet->filled % sheet->columns * across,
           top = sheet->filled / sheet->columns * down;
    for (int y = 0; y < frame->height; y++) {
        uint8_t *row = sheet->pixels + ((top + y) * sheet->width + left) * CHANNELS;
        for (int x = 0; x < frame->width; x++) {
            memcpy(row + x * CHANNELS, &frame->pixels[y * frame->width + x], CHANNELS);
        }
    }
    sheet->filled++;
    return true;
}

static void write_bytes(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

bool play_write_png(FILE *stream, const void *pixels, int width, int height, int channels) {
    if (stbi_write_png_to_func(write_bytes, stream, width, height, channels, pixels, 0)) {
        return true;
    }
    cli_fail_with("out of memory");
    return false;
}

bool play_sheet_write(const play_sheet *sheet, FILE *stream) {
    return play_write_png(stream, sheet->pixels, sheet->width, sheet->height, CHANNELS);
}

void play_sheet_free(play_sheet *sheet) {
    free(sheet->pixels);
    *sheet = (play_sheet){0};
}
