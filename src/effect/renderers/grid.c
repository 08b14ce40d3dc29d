/* A mesh of coloured vertices that blends through shapes: in space, draped, or facing the camera.
 */
#include "effect/fields.h"
#include "effect/renderers/lattice.h"
#include "effect/renderers/renderer.h"

static ct_lattice_blend blend_at(const ct_grid_def *grid, double time_ms) {
    if (grid->key_count == 0) return (ct_lattice_blend){0};
    const ct_grid_key *key = grid->keys, *last = key + grid->key_count - 1;
    while (key < last && time_ms >= key[1].time_ms) key++;
    const int from = (int)(key - grid->keys);
    if (key == last || time_ms <= key->time_ms) return (ct_lattice_blend){from, from, 0};
    double f = (time_ms - key->time_ms) / ((double)key[1].time_ms - key->time_ms);
    return (ct_lattice_blend){from, from + 1, (float)f};
}

/* Adds it in its present shape, through `space`. Returns its vertices, or NULL for none. */
static ct_vertex *add_grid(const ct_particle *particle, ct_canvas *canvas,
                           const ct_transform *space) {
    ct_color color = ct_particle_color(particle);
    if (color.a < CT_FAINTEST_ALPHA) return NULL;
    return ct_lattice_draw(particle, canvas,
                           blend_at(&particle->def->grid, particle->node->head.elapsed_ms), space,
                           color);
}

static ct_transform facing_camera(const ct_particle *particle, float scale) {
    ct_vec3 center = ct_particle_position(particle), along = ct_particle_direction(particle);
    ct_vec3 across = ct_particle_across(particle, center, along);
    return (ct_transform){ct_vec3_scale(across, scale), ct_vec3_scale(along, -scale),
                          ct_vec3_scale(ct_vec3_cross(along, across), scale), center};
}

static ct_transform standing(const ct_particle *particle, float size) {
    ct_vec3 position =
        ct_vec3_scale(particle->pose.position, particle->def->grid.size_moves ? size : 1);
    ct_transform local = ct_transform_of(position, ct_pose_rotation(&particle->pose), size);
    return ct_transform_mul(&particle->to_world, &local);
}

/* It rolls the other way from a sprite. */
static void draw_on_screen(const ct_particle *particle, ct_canvas *canvas, float scale) {
    ct_billboard board;
    if (!ct_particle_billboard(particle, -particle->pose.roll, particle->def->grid.depth_offset,
                               &board))
        return;
    add_grid(particle, canvas,
             &(ct_transform){.x = ct_vec3_scale(board.right, scale),
                             .y = ct_vec3_scale(board.up, scale),
                             .origin = board.center});
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const ct_grid_def *grid = &particle->def->grid;
    float size = grid->fixed_size ? 1 : particle->pose.size;
    if (grid->align == CT_ALIGN_SCREEN) {
        draw_on_screen(particle, canvas, size * particle->scale);
        return;
    }
    bool draped = grid->always_draped || particle->grounded;
    ct_transform space = grid->align == CT_ALIGN_AXIS && !draped
                             ? facing_camera(particle, size * particle->scale)
                             : standing(particle, size);
    ct_vertex *vertices = add_grid(particle, canvas, &space);
    for (int i = 0; draped && vertices && i < grid->columns * grid->rows; i++) {
        ct_vec3 *point = &vertices[i].position;
        point->y = ct_stage_ground(particle->scope->stage, *point, NULL) + grid->drape_height;
    }
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_grid_def *grid = &element->def->renderer.grid;
    const int shapes = grid->key_count > 0 ? grid->key_count : 1;
    bool fits = true;
    for (int i = 0; i < grid->key_count; i++)
        fits &= grid->keys[i].vertex_count == grid->columns * grid->rows;
    if (!fits)
        return ct_element_refuse(element, compilation,
                                 "each key of a grid needs columns times rows vertices");
    ct_lattice *lattice = ct_lattice_plan(element, compilation, grid->columns, grid->rows, shapes);
    if (!lattice) return false;
    lattice->is_colored = true;
    for (int key = 0; key < shapes; key++) {
        for (int i = 0; i < grid->columns * grid->rows; i++) {
            const int row = i / grid->columns, column = i % grid->columns;
            const float u = (float)column / (float)(grid->columns - 1);
            const float v = (float)row / (float)(grid->rows - 1);
            ct_grid_vertex vertex = {{u - 0.5f, 0.5f - v, 0}, {255, 255, 255, 255}};
            if (grid->key_count > 0) vertex = grid->keys[key].vertices[i];
            ct_lattice_set(lattice, key, i, (ct_vertex){vertex.position, u, v, vertex.color});
        }
    }
    return true;
}

const ct_renderer_kind ct_grid_renderer = {
    .prepare = prepare,
    .draw = draw,
    .use = {CT_TEXTURE_SPOT, CT_GEOMETRY_TRIANGLES, .can_distort = true}};

static const ct_choice GRID_ALIGNS[] = {
    {"screen", CT_ALIGN_SCREEN}, {"fixed", CT_ALIGN_FIXED}, {"axis", CT_ALIGN_AXIS}, {0}};

#define OWNER ct_grid_vertex
static const ct_field GRID_VERTEX_ROWS[] = {
    FIELD(POINT, position, "At size 1"),
    FIELD(COLOR, color, "Multiplies the particle's", WHITE),
};
static const ct_record GRID_VERTEX = {RECORD("grid_vertex", GRID_VERTEX_ROWS)};
#undef OWNER

#define OWNER ct_grid_key
static const ct_field GRID_KEY_ROWS[] = {
    FIELD(MS, time_ms, "When it has this shape"),
    FIELD(LIST, vertices, "Row by row",
          ITEMS(GRID_VERTEX, vertex_count, MOST_GRID_SIDE *MOST_GRID_SIDE)),
};
static const ct_record GRID_KEY = {RECORD("grid_key", GRID_KEY_ROWS)};
#undef OWNER

#define OWNER ct_grid_def
UNUSED(not_on_screen, SELF->align != CT_ALIGN_SCREEN, "unless \"align\" is \"screen\"");

static const ct_field GRID_ROWS[] = {
    FIELD(ENUM, align, "It faces the screen, is fixed in space, or lies along its z axis",
          .choices = GRID_ALIGNS, .initial = {CT_ALIGN_FIXED}),
    FIELD(INT, columns, "Of vertices", .initial = {2}, LIMITS(2, MOST_GRID_SIDE)),
    FIELD(INT, rows, "Of vertices", .initial = {2}, LIMITS(2, MOST_GRID_SIDE)),
    FIELD(LIST, keys, "Shapes to blend through; with none, a flat square",
          ITEMS(GRID_KEY, key_count, MOST_POINTS)),
    FIELD(BOOL, fixed_size, "The particle's size does not apply"),
    FIELD(BOOL, size_moves, "That size scales its position too"),
    FIELD(BOOL, always_draped, "It lies on the ground wherever the effect is"),
    FIELD(METRES, drape_height, "Above the ground"),
    FIELD(METRES, depth_offset, "Screen: it is depth-tested this much nearer",
          RULES(&not_on_screen)),
};
const ct_record ct_grid_renderer_record = {RECORD("grid", GRID_ROWS)};
