#include "cli/play/flipbook.h"

#include "cli/json.h"
#include "cli/play/sheet.h"

#include <stdlib.h>
#include <string.h>

/* Every OpenGL ES 3 device of note takes a texture this large. */
enum { MOST_SIDE = 4096, MOST_FPS = 30, USUAL_SHRINK = 3 };

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

bool play_flipbook_open(play_flipbook *book, const play_options *options, const play_plan *plan) {
    int shrink = options->size_given ? 1 : USUAL_SHRINK;
    *book = (play_flipbook){.width = options->width / shrink,
                            .height = options->height / shrink,
                            .first = plan->first_ink};
    int most_columns = MOST_SIDE / book->width, most_rows = MOST_SIDE / book->height;
    int frames = plan->last_ink - plan->first_ink + 1;
    book->stride =
        (int)fmax(ceil(options->fps / MOST_FPS), divide_up(frames, most_columns * most_rows));
    book->count = divide_up(frames, book->stride);
    double square = ceil(sqrt((double)book->count * book->height / book->width));
    book->columns =
        (int)fmin(fmax(square, divide_up(book->count, most_rows)), fmin(most_columns, book->count));
    book->rows = divide_up(book->count, book->columns);
    book->pixels = calloc((size_t)book->columns * book->width * book->rows * book->height,
                          sizeof *book->pixels);
    if (!book->pixels) cli_fail_with("out of memory");
    return book->pixels;
}

/* What shows of the white is what the effects let through. Light that is only added counts as
 * covering by its brightest channel, so over black the result is exact for any blend. */
static ct_color unmix(ct_color on_black, ct_color on_white) {
    int through = 255;
    const int gaps[] = {on_white.r - on_black.r, on_white.g - on_black.g, on_white.b - on_black.b};
    for (int i = 0; i < 3; i++) through = gaps[i] < through ? gaps[i] : through;
    int alpha = through < 0 ? 255 : 255 - through;
    if (alpha == 0) return (ct_color){0};
    return (ct_color){(uint8_t)((on_black.r * 255 + alpha / 2) / alpha),
                      (uint8_t)((on_black.g * 255 + alpha / 2) / alpha),
                      (uint8_t)((on_black.b * 255 + alpha / 2) / alpha), (uint8_t)alpha};
}

bool play_flipbook_add_step(play_flipbook *book, ct_offscreen *offscreen, play_painter *painter,
                            const play_run *run, const play_plan *plan) {
    if (book->filled == book->count || run->frame != book->first + book->filled * book->stride) {
        return true;
    }
    size_t pitch = (size_t)book->columns * book->width;
    ct_color *cell = book->pixels + book->filled / book->columns * book->height * pitch +
                     book->filled % book->columns * book->width;
    static const ct_color MATTES[] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    for (int pass = 0; pass < 2; pass++) {
        ct_error error = {0};
        if (ct_offscreen_begin(offscreen, book->width, book->height, &error) != CT_OK) {
            cli_fail(&error);
            return false;
        }
        if (!play_paint_effects(painter, run, plan, MATTES[pass])) return false;
        const ct_color *drawn = ct_offscreen_read(offscreen).pixels;
        for (int y = 0; y < book->height; y++) {
            ct_color *row = cell + y * pitch;
            for (int x = 0; x < book->width; x++, drawn++) {
                row[x] = pass == 0 ? *drawn : unmix(row[x], *drawn);
            }
        }
    }
    book->filled++;
    return true;
}

bool play_flipbook_write(const play_flipbook *book, FILE *stream) {
    return play_write_png(stream, book->pixels, book->columns * book->width,
                          book->rows * book->height, sizeof *book->pixels);
}

static void write_size(cli_json *json, int width, int height) {
    cli_json_integer(json, "w", width);
    cli_json_integer(json, "h", height);
    cli_json_end(json);
}

static void describe_cell(cli_json *json, const play_flipbook *book, const play_options *options,
                          int index) {
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    cli_json_object(json, NULL);
    cli_json_text(json, "filename", name);
    cli_json_object(json, "frame");
    cli_json_integer(json, "x", index % book->columns * book->width);
    cli_json_integer(json, "y", index / book->columns * book->height);
    write_size(json, book->width, book->height);
    cli_json_number(json, "duration", play_time_of(options, book->stride));
    cli_json_number(json, "time_ms", play_time_of(options, book->first + index * book->stride));
    cli_json_end(json);
}

void play_flipbook_describe(const play_flipbook *book, const play_options *options,
                            const play_plan *plan, const char *image, FILE *stream) {
    cli_json json = {.stream = stream};
    cli_json_object(&json, NULL);
    cli_json_array(&json, "frames");
    for (int i = 0; i < book->count; i++) describe_cell(&json, book, options, i);
    cli_json_end(&json);

    cli_json_object(&json, "meta");
    cli_json_text(&json, "image", strrchr(image, '/') ? strrchr(image, '/') + 1 : image);
    cli_json_text(&json, "format", "RGBA8888");
    cli_json_object(&json, "size");
    write_size(&json, book->columns * book->width, book->rows * book->height);
    cli_json_integer(&json, "columns", book->columns);
    cli_json_integer(&json, "rows", book->rows);
    cli_json_number(&json, "fps", options->fps / book->stride);
    float x = 0, y = 0;
    if (!plan->no_ground && play_project(&plan->view, options->from, &x, &y)) {
        cli_json_object(&json, "pivot");
        cli_json_number(&json, "x", x);
        cli_json_number(&json, "y", y);
        cli_json_end(&json);
    }
    cli_json_end(&json);
    cli_json_end(&json);
}

void play_flipbook_free(play_flipbook *book) {
    free(book->pixels);
    *book = (play_flipbook){0};
}
