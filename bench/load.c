/* Reading .gfx text that is already in memory into a document, and freeing that again. The text is
 * generated: a version 103 effect with the usual mix of decals, emitters, trails and controllers,
 * and with GBK texture names.
 *
 * The baseline reads the same text as the original engine does: it copies each line out and gives
 * it to sscanf with that line's own format. It is told the formats beforehand, and it checks,
 * decodes and builds nothing. */
#include "bench/bench.h"
#include "cantrip/angelica.h"
#include "cantrip/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENTS = 20, CONTROLLERS = 2, MOST_LINES = 4096, LINE_SIZE = 2048, TRIES = 15 };

typedef struct line_format {
    char text[64];
    char type; /* 'd', 'f' or 's' */
} line_format;

typedef struct sample {
    ct_buffer text;
    line_format formats[MOST_LINES];
    int rounds;
    bool failed;
} sample;

static ct_gfx_element make_element(int index, ct_random *random, ct_gfx_key_point *key,
                                   ct_gfx_controller *controllers) {
    static const ct_gfx_element_type types[] = {CT_GFX_DECAL, CT_GFX_ELLIPSOID_EMITTER,
                                                CT_GFX_SPRITE, CT_GFX_BOX_EMITTER, CT_GFX_TRAIL};
    static const ct_gfx_color_step fade[] = {{{255, 200, 80, 255}, 200}, {{90, 20, 0, 0}, 650}};
    controllers[0] =
        ct_gfx_controller_default(index % 2 ? CT_GFX_CONTROLLER_MOVE : CT_GFX_CONTROLLER_SPIN);
    controllers[0].speed = 10 * ct_random_signed(random);
    controllers[1] = ct_gfx_controller_default(CT_GFX_CONTROLLER_COLOR_RAMP);
    controllers[1].color_steps = fade;
    controllers[1].color_step_count = 2;

    *key = ct_gfx_key_point_default();
    key->position = ct_random_in_cube(random);
    key->rotation = ct_quat_from_axis(ct_vec3_of(1, 0, 0), ct_random_unit(random));
    key->controllers = controllers;
    key->controller_count = CONTROLLERS;

    ct_gfx_element element = ct_gfx_element_default(types[index % 5]);
    element.name = "Unnamed12";
    element.texture = "火焰\\flame0012.dds";
    element.key_points = key;
    element.key_point_count = 1;
    if (index % 5 == 1 || index % 5 == 3) {
        element.emitter.affectors = controllers;
        element.emitter.affector_count = CONTROLLERS;
    }
    return element;
}

static ct_result make_text(ct_buffer *text, ct_error *error) {
    ct_random random = ct_random_seed(1, 0);
    ct_gfx_element elements[ELEMENTS];
    ct_gfx_key_point keys[ELEMENTS];
    ct_gfx_controller controllers[ELEMENTS][CONTROLLERS];
    for (int i = 0; i < ELEMENTS; i++)
        elements[i] = make_element(i, &random, &keys[i], controllers[i]);
    ct_gfx_effect def = ct_gfx_effect_default();
    def.angelica_version = 103;
    def.elements = elements;
    def.element_count = ELEMENTS;
    ct_document *document = ct_document_from_gfx(&def, NULL, error);
    ct_result result =
        document ? ct_document_write(document, "load.gfx", text, error) : error->code;
    ct_document_destroy(document);
    return result;
}

static const char *copy_line(const char *at, char *line) {
    size_t length = (size_t)(strchr(at, '\n') - at) + 1;
    memcpy(line, at, length);
    line[length] = '\0';
    return at + length;
}

static void learn_formats(sample *work) {
    static const char *const floats[] = {"%f", "%f, %f", "%f, %f, %f", "%f, %f, %f, %f"};
    line_format *format = work->formats;
    char line[LINE_SIZE];
    for (const char *at = work->text.bytes; *at; format++) {
        at = copy_line(at, line);
        const char *value = strchr(line, ' ') + 1;
        int commas = 0;
        for (const char *c = value; *c; c++) commas += *c == ',';
        bool is_number = *value == '-' || (*value >= '0' && *value <= '9');
        format->type = (char)(!is_number ? 's' : strchr(value, '.') ? 'f' : 'd');
        snprintf(format->text, sizeof format->text, "%.*s%s", (int)(value - line), line,
                 format->type == 's'   ? "%s"
                 : format->type == 'd' ? "%d"
                                       : floats[commas]);
    }
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void read_with_sscanf(void *data) {
    sample *work = data;
    char line[LINE_SIZE], word[LINE_SIZE];
    float f[4];
    int whole;
    for (int round = 0; round < work->rounds; round++) {
        const line_format *format = work->formats;
        for (const char *at = work->text.bytes; *at; format++) {
            at = copy_line(at, line);
            if (format->type == 'f') {
                work->failed |= sscanf(line, format->text, f, f + 1, f + 2, f + 3) < 1;
            } else if (format->type == 'd') {
                work->failed |= sscanf(line, format->text, &whole) < 1;
            } else {
                work->failed |= sscanf(line, format->text, word) == 0;
            }
        }
    }
}

static void read_documents(void *data) {
    sample *work = data;
    for (int round = 0; round < work->rounds; round++) {
        ct_document *document =
            ct_document_read(work->text.bytes, work->text.size, "load.gfx", NULL, NULL);
        work->failed |= !document || ct_document_gfx(document)->element_count != ELEMENTS;
        ct_document_destroy(document);
    }
}

void bench_load(bench_run *run) {
    ct_error error = {0};
    sample *work = calloc(1, sizeof *work);
    if (!work || make_text(&work->text, &error) != CT_OK) {
        bench_fail(run, work ? error.message : "out of memory");
        free(work);
        return;
    }
    learn_formats(work);
    work->rounds = bench_is_quick(run) ? 1 : 50;
    int tries = bench_is_quick(run) ? 1 : TRIES;
    double megabytes = (double)work->text.size * work->rounds / 1e6;
    double speed = megabytes / bench_best_of(tries, read_documents, work);
    double baseline = megabytes / bench_best_of(tries, read_with_sscanf, work);
    if (work->failed) {
        bench_fail(run, "a reader could not read the text");
    } else {
        bench_report(run, &(bench_row){".gfx text", speed, "MB/s", .at_least = 100});
        bench_report(run, &(bench_row){".gfx text, compared", speed, "MB/s", "sscanf, line by line",
                                       baseline, .at_least = 3});
    }
    ct_buffer_free(&work->text);
    free(work);
}
