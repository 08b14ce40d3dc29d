#include "effect/sim/flipbook.h"

enum { MOST_FRAMES = 1 << 20 };

int ct_flipbook_frames(const ct_material_def *def) {
    int frames = def->tiled ? 1 : def->flipbook.columns * def->flipbook.rows;
    return frames < MOST_FRAMES ? frames : MOST_FRAMES;
}

bool ct_flipbook_moves(const ct_material_def *def) {
    return def->tiled ? def->scroll_u != 0 || def->scroll_v != 0 : ct_flipbook_frames(def) > 1;
}

void ct_flipbook_show(ct_flipbook *flipbook, const ct_material_def *def, int frame) {
    int columns = def->flipbook.columns, row = frame / columns;
    flipbook->frame = frame;
    flipbook->u = (float)(frame % columns) / (float)columns;
    flipbook->v = (float)row / (float)def->flipbook.rows;
}

/* A tiled texture wraps, so only the fraction matters; keeping just that keeps it exact. */
static float scrolled(float coordinate, float speed, float step_ms) {
    float moved = coordinate + speed * step_ms / 1000;
    return moved - truncf(moved);
}

void ct_flipbook_advance(ct_flipbook *flipbook, const ct_material_def *def, float step_ms) {
    const ct_flipbook_def *book = &def->flipbook;
    if (def->tiled) {
        flipbook->u = scrolled(flipbook->u, def->scroll_u, step_ms);
        flipbook->v = scrolled(flipbook->v, def->scroll_v, step_ms);
        return;
    }
    const bool skips = ct_flipbook_skips(book);
    const float left_ms = book->stop_ms - flipbook->age_ms;
    flipbook->age_ms += step_ms;
    if (book->clock == CT_FLIPBOOK_STILL) return;
    if (book->stop_ms > 0 && flipbook->age_ms >= book->stop_ms) {
        if (!skips || left_ms <= 0) return;
        step_ms = ct_max(left_ms - CT_STOP_EARLY_MS, 0);
    }
    flipbook->frame_clock_ms += step_ms;
    if (flipbook->frame_clock_ms < book->frame_ms) return;
    int turns =
        skips ? (int)ct_clamp(flipbook->frame_clock_ms / book->frame_ms, 1, CT_MOST_TURNS) : 1;
    flipbook->frame_clock_ms -= (float)turns * book->frame_ms;
    ct_flipbook_show(flipbook, def, (flipbook->frame + turns) % ct_flipbook_frames(def));
}

void ct_flipbook_loop(ct_flipbook *flipbook, const ct_material_def *def) {
    if (!def->flipbook.restarts) return;
    flipbook->frame = 0;
    flipbook->frame_clock_ms = flipbook->age_ms = 0;
    if (!def->flipbook.lags) flipbook->u = flipbook->v = 0;
}

ct_cell ct_cell_at(const ct_material_def *def, float u, float v) {
    float u1 = u + (def->tiled ? def->tiles_u : 1 / (float)def->flipbook.columns);
    float v1 = v + (def->tiled ? def->tiles_v : 1 / (float)def->flipbook.rows);
    return (ct_cell){def->flip_u ? u1 : u, def->flip_v ? v1 : v, def->flip_u ? u : u1,
                     def->flip_v ? v : v1, def->swap_uv};
}
