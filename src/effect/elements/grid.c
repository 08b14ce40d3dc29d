#include "effect/elements/grid.h"

#include "effect/placement.h"
#include "effect/sheet.h"

enum { MOST_ANGELICA_KEYED_VERTICES = 100 };

/* The shapes that it blends through; a grid without usable keys has one. */
typedef struct grid_plan {
    const ct_grid_key *keys;
    int key_count;
    ct_grid_key still;
} grid_plan;

bool ct_grid_prepare(ct_element *element, ct_preparation *preparation) {
    const ct_grid_def *grid = &element->def->grid;
    if (grid->columns < 2 || grid->rows < 2) return true;
    bool keyed = grid->key_count > 0 && (!element->effect->angelica_version ||
                                         grid->vertex_count <= MOST_ANGELICA_KEYED_VERTICES);
    grid_plan *plan = ct_arena_allocate(preparation->arena, 1, sizeof *plan);
    if (!plan) return false;
    plan->still.vertices = grid->vertices;
    plan->keys = keyed ? grid->keys : &plan->still;
    plan->key_count = keyed ? grid->key_count : 1;
    element->plan = plan;
    return true;
}

typedef struct blend {
    const ct_grid_vertex *from, *to;
    float f;
} blend;

static blend blend_at(const grid_plan *plan, double time_ms) {
    const ct_grid_key *key = plan->keys, *last = key + plan->key_count - 1;
    while (key < last && time_ms >= key[1].time_ms) key++;
    if (key == last || time_ms <= key->time_ms) return (blend){key->vertices, key->vertices, 0};
    double f = (time_ms - key->time_ms) / ((double)key[1].time_ms - key->time_ms);
    return (blend){key->vertices, key[1].vertices, (float)f};
}

/* By a shift, as Angelica does it, so that white times white is 254. */
static ct_color modulate(ct_color a, ct_color b) {
    return (ct_color){(uint8_t)(a.r * b.r >> 8), (uint8_t)(a.g * b.g >> 8),
                      (uint8_t)(a.b * b.b >> 8), (uint8_t)(a.a * b.a >> 8)};
}

ct_vertex *ct_grid_add(const ct_live *live, ct_canvas *canvas, const ct_transform *space) {
    const ct_grid_def *grid = &live->def->grid;
    ct_color color = ct_live_color(live);
    if (!live->element->plan || color.a < CT_FAINTEST_ALPHA) return NULL;
    ct_vertex *vertices = ct_canvas_grid(canvas, grid->columns, grid->rows);
    if (!vertices) return NULL;

    blend shape = blend_at(live->element->plan, ct_timeline_pass_ms(live->timeline, live->def));
    ct_cell cell = ct_cell_of(live);
    for (int row = 0, i = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++, i++) {
            ct_grid_vertex vertex = shape.from[i];
            if (shape.f > 0) {
                vertex.position = ct_vec3_mix(vertex.position, shape.to[i].position, shape.f);
                vertex.color = ct_color_mix(vertex.color, shape.to[i].color, shape.f);
            }
            vertices[i] =
                ct_cell_vertex(&cell, ct_transform_point(space, vertex.position),
                               (float)column / (float)(grid->columns - 1),
                               (float)row / (float)(grid->rows - 1), modulate(vertex.color, color));
        }
    }
    return vertices;
}
