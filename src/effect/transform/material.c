#include "effect/transform/material.h"

#include "base/memory.h"
#include "effect/sim/flipbook.h"
#include "render/features.h"

#include <string.h>

enum { MATERIAL_SALT = 1000, SALTS_A_RECT = 8, FLIP_SALT = 2000, VALUES_SALT };
enum { NEXT_CELL = offsetof(ct_shading, next_u) / sizeof(float), INTENSITY = NEXT_CELL + 3 };

/* Scrolling drops an even number of whole textures, which no wrap can show, to stay exact. */
#define SCROLLED "moved = b * c; a + moved - 2 * trunc((moved - clamp(moved, -4, 4)) * 0.5)"
/* A cell or a tick that is due within a thousandth of its length has begun, despite rounding. */
#define BEGUN "trunc(a + 0.001)"

static void move_to_cell(ct_graph *graph, const ct_sheet_def *sheet, ct_term passed,
                         const ct_term first[4], ct_term corner[2]) {
    static const char *const CELLS[] = {[CT_SHEET_REPEAT] = "mod(a, b)",
                                        [CT_SHEET_ONCE] = "clamp(a, 0, b - 1)",
                                        [CT_SHEET_BACK_AND_FORTH] =
                                            "cell = mod(a, 2 * b); min(cell, 2 * b - 1 - cell)"};
    const ct_term columns = ct_graph_constant(graph, (float)sheet->columns);
    const ct_term count = ct_graph_constant(graph, (float)(sheet->columns * sheet->rows));
    const ct_term cell = CT_FORMULA(graph, CELLS[sheet->loop], passed, count);
    const ct_term row = CT_FORMULA(graph, "trunc((a + 0.5) * (1 / b))", cell, columns);
    corner[0] = CT_FORMULA(graph, "a + b * (c - d * e)", first[0], first[2], cell, row, columns);
    corner[1] = CT_FORMULA(graph, "a + b * c", first[1], first[3], row);
}

/* `blend` may be NULL; otherwise it gets the way to the next cell, and that one's share. */
static void play_sheet(ct_graph *graph, const ct_sheet_def *sheet, ct_term first_cell,
                       ct_term time_s, ct_term rect[4], ct_term *blend) {
    if (sheet->columns * sheet->rows <= 1) return;
    const ct_term rate = ct_graph_constant(graph, sheet->frame_ms > 0 ? 1000 / sheet->frame_ms : 0);
    const ct_term played = ct_graph_product(graph, time_s, rate);
    const ct_term whole = CT_FORMULA(graph, BEGUN, played);
    const ct_term passed = CT_FORMULA(graph, "floor(a) + b", first_cell, whole);
    ct_term next[2];
    move_to_cell(graph, sheet, CT_FORMULA(graph, "a + 1", passed), rect, next);
    move_to_cell(graph, sheet, passed, rect, rect);
    if (!blend || !sheet->blend) return;
    for (int i = 0; i < 2; i++) blend[i] = CT_FORMULA(graph, "a - b", next[i], rect[i]);
    blend[2] = CT_FORMULA(graph, "max(a - b, 0)", played, whole);
}

static ct_term draw_unit(ct_graph *graph, uint32_t salt) {
    const ct_value unit = ct_between(0, 1);
    return ct_graph_value(graph, &unit, salt);
}

static void rect_of(ct_graph *graph, const ct_uv_def *def, int slot, ct_term rect[4],
                    ct_term *blend) {
    rect[0] = rect[1] = 0, rect[2] = rect[3] = ct_graph_constant(graph, 1);
    if (!def) return;
    const ct_value *values[] = {&def->x,        &def->y,        &def->width,      &def->height,
                                &def->scroll_x, &def->scroll_y, &def->sheet.first};
    ct_term terms[CT_COUNT_OF(values)], time_s = ct_graph_input(graph, CT_IN_AGE, 0);
    for (int i = 0; i < CT_COUNT_OF(values); i++)
        terms[i] =
            ct_graph_value(graph, values[i], (uint32_t)(MATERIAL_SALT + SALTS_A_RECT * slot + i));
    if (def->tick_ms > 0) {
        const ct_term tick_s = ct_graph_constant(graph, def->tick_ms / 1000);
        const ct_term ticks = CT_FORMULA(graph, "a * (1 / b)", time_s, tick_s);
        time_s = ct_graph_product(graph, CT_FORMULA(graph, BEGUN, ticks), tick_s);
    }
    for (int i = 0; i < 2; i++) {
        rect[i] = CT_FORMULA(graph, SCROLLED, terms[i], terms[4 + i], time_s);
        rect[2 + i] = terms[2 + i];
    }
    play_sheet(graph, &def->sheet, terms[6], time_s, rect, blend);
    if (!(def->flip_chance > 0)) return;
    const ct_term chance = ct_graph_constant(graph, def->flip_chance);
    const ct_term flips = CT_FORMULA(graph, "a < b", draw_unit(graph, FLIP_SALT), chance);
    rect[0] = CT_FORMULA(graph, "a ? b + c : b", flips, rect[0], rect[2]);
    rect[2] = CT_FORMULA(graph, "a ? -b : b", flips, rect[2]);
}

/* The rectangle of its flipbook's frame or of its tiles, before any flip. */
static void cell_of(ct_graph *graph, const ct_material_def *def, ct_term cell[4]) {
    const ct_flipbook_def *book = &def->flipbook;
    const bool is_shared = def->tiled || book->clock == CT_FLIPBOOK_SHARED;
    ct_term time_s = book->clock == CT_FLIPBOOK_STILL && !def->tiled
                         ? 0
                         : CT_FORMULA(graph, is_shared ? "parent_age" : "age", 0);
    const float sizes[] = {def->tiled ? def->tiles_u : 1 / (float)book->columns,
                           def->tiled ? def->tiles_v : 1 / (float)book->rows};
    const float speeds[] = {def->scroll_u, def->scroll_v};
    for (int i = 0; i < 2; i++) {
        const ct_term speed = ct_graph_constant(graph, def->tiled ? speeds[i] : 0);
        cell[i] = CT_FORMULA(graph, SCROLLED, 0, speed, time_s);
        cell[2 + i] = ct_graph_constant(graph, sizes[i]);
    }
    if (def->tiled) return;
    if (book->stop_ms > 0) {
        const float last_ms = book->stop_ms - CT_STOP_EARLY_MS - book->frame_ms / 500;
        time_s = CT_FORMULA(graph, "min(a, b)", time_s, ct_graph_constant(graph, last_ms / 1000));
    }
    const float frames = book->random_start && !is_shared ? (float)ct_flipbook_frames(def) : 0;
    const ct_term first = ct_graph_product(graph, draw_unit(graph, VALUES_SALT - 2),
                                           ct_graph_constant(graph, frames));
    const ct_sheet_def sheet = {book->columns, book->rows, .frame_ms = book->frame_ms};
    play_sheet(graph, &sheet, first, time_s, cell, NULL);
}

static void main_rect_of(ct_graph *graph, const ct_material_def *def, ct_term rect[4],
                         ct_term *blend) {
    const bool flips[] = {def->flip_u, def->flip_v};
    ct_term cell[4];
    rect_of(graph, def->uv, CT_MAP_MAIN, rect, blend);
    cell_of(graph, def, cell);
    for (int i = 0; i < 2; i++) {
        const ct_term start = CT_FORMULA(graph, flips[i] ? "a + b" : "a", cell[i], cell[2 + i]);
        rect[i] = CT_FORMULA(graph, "a + b * c", rect[i], start, rect[2 + i]);
        rect[2 + i] = CT_FORMULA(graph, flips[i] ? "-a * b" : "a * b", cell[2 + i], rect[2 + i]);
    }
}

void ct_material_terms(ct_graph *graph, const ct_material_def *def, ct_term main_rect[4],
                       ct_term *shading) {
    if (shading) memset(shading, 0, CT_SHADING_NUMBERS * sizeof *shading);
    main_rect_of(graph, def, main_rect, shading ? shading + NEXT_CELL : NULL);
    if (!shading) return;
    memcpy(shading, main_rect, 4 * sizeof *shading);
    ct_map_def maps[CT_MAP_SLOTS];
    ct_material_maps(def, maps);
    for (int i = CT_MAP_MAIN + 1; i < CT_MAP_RECTS; i++)
        rect_of(graph, maps[i].uv, i, shading + 4 * i, NULL);
    const ct_warp_def *second_warp = def->second ? def->second->warp : NULL;
    const ct_value one = ct_constant(1);
    const ct_value *values[] = {
        def->refract ? &one : &def->intensity, def->cutoff ? &def->cutoff->threshold : NULL,
        def->dissolve ? &def->dissolve->amount : NULL, def->warp ? &def->warp->strength : NULL,
        second_warp ? &second_warp->strength : NULL};
    for (int i = 0; i < CT_COUNT_OF(values); i++) {
        if (values[i])
            shading[INTENSITY + i] = ct_graph_value(graph, values[i], (uint32_t)(VALUES_SALT + i));
    }
}
