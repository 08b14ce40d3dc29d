#include "effect/sheet.h"

enum { MOST_CELLS = 1 << 20, MOST_TURNS = 16 };

int ct_sheet_cells(const ct_element_def *def) {
    int64_t cells = (int64_t)ct_sheet_columns(def) * ct_sheet_rows(def);
    return cells < MOST_CELLS ? (int)cells : MOST_CELLS;
}

static void corner_of_cell(const ct_element_def *def, int index, float *u, float *v) {
    int columns = ct_sheet_columns(def);
    int row = index / columns;
    *u = (float)(index % columns) / (float)columns;
    *v = (float)row / (float)ct_sheet_rows(def);
}

/* A tiled texture wraps, so only the fraction matters; keeping just that keeps it exact. */
static float scrolled(float coordinate, float speed, float step_ms) {
    float moved = coordinate + speed * step_ms / 1000;
    return moved - truncf(moved);
}

int ct_sheet_most_turns(const ct_live *live, float step_ms) {
    float interval_ms = (float)live->def->sheet_interval_ms;
    if (live->element->effect->angelica_version || interval_ms <= 0) return 1;
    return (int)ct_min(1 + step_ms / interval_ms, MOST_TURNS);
}

void ct_sheet_advance(const ct_live *live, float step_ms) {
    ct_timeline *timeline = live->timeline;
    const ct_element_def *def = live->def;
    if (def->tiled) {
        timeline->u = scrolled(timeline->u, def->scroll_u, step_ms);
        timeline->v = scrolled(timeline->v, def->scroll_v, step_ms);
        return;
    }
    if (def->sheet_stop_ms > 0 && timeline->age_ms >= def->sheet_stop_ms) return;
    timeline->cell_clock_ms += step_ms;
    for (int turns = ct_sheet_most_turns(live, step_ms); turns > 0; turns--) {
        if (timeline->cell_clock_ms < (float)def->sheet_interval_ms) return;
        timeline->cell_clock_ms -= (float)def->sheet_interval_ms;
        timeline->cell = (timeline->cell + 1) % ct_sheet_cells(def);
        corner_of_cell(def, timeline->cell, &timeline->u, &timeline->v);
    }
}

static ct_cell cell_from(const ct_element_def *def, float u, float v) {
    float columns = (float)ct_sheet_columns(def);
    float rows = (float)ct_sheet_rows(def);
    if (def->tiled) return (ct_cell){u, v, u + columns, v + rows, false};
    return (ct_cell){u, v, u + 1 / columns, v + 1 / rows, false};
}

static ct_cell flipped(const ct_element_def *def, ct_cell cell) {
    return (ct_cell){def->flip_u ? cell.u1 : cell.u0, def->flip_v ? cell.v1 : cell.v0,
                     def->flip_u ? cell.u0 : cell.u1, def->flip_v ? cell.v0 : cell.v1,
                     def->swap_uv};
}

ct_cell ct_cell_unflipped(const ct_live *live) {
    return cell_from(live->def, live->timeline->u, live->timeline->v);
}

ct_cell ct_cell_of(const ct_live *live) {
    return flipped(live->def, ct_cell_unflipped(live));
}

ct_cell ct_cell_at(const ct_element_def *def, int index) {
    float u, v;
    corner_of_cell(def, index, &u, &v);
    return flipped(def, cell_from(def, u, v));
}
