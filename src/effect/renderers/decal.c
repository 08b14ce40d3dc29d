/* A picture that is draped over the ground, or projected on the scene. */
#include "effect/draw_queue.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

#define DRAPE_HEIGHT_M 0.2f
enum { MOST_DRAPE_CELLS = 4 };

/* In the particle's space. The shift leads from the pivot to the middle. */
typedef struct extent {
    float half_width, half_height, shift_x, shift_y;
} extent;

static extent extent_of(const ct_particle *particle) {
    const ct_rectangle_def *def = &particle->def->decal.rectangle;
    float width = def->width / 2 * (def->fixed_width ? 1 : particle->pose.size);
    float height = def->height / 2 * (def->fixed_height ? 1 : particle->pose.size);
    return (extent){width, height, width * (1 - 2 * def->pivot_x), height * (1 - 2 * def->pivot_y)};
}

static ct_vec3 position_above_ground(ct_particle particle) {
    ct_particle_place(&particle, 0);
    return ct_particle_position(&particle);
}

/* The x and z axes reach the projection's right and top edges, and y the edge of its reach. */
static void project(const ct_particle *particle, ct_draw_queue *queue) {
    const extent size = extent_of(particle);
    float width = size.half_width * particle->scale, height = size.half_height * particle->scale;
    ct_vec3 top = {ct_sin(particle->pose.roll), 0, ct_cos(particle->pose.roll)};
    if (particle->def->decal.turns)
        top = ct_quat_rotate(ct_quat_mul(particle->world_rotation, particle->pose.rotation), top);
    ct_transform box =
        ct_transform_facing(ct_vec3_unit(ct_vec3_flat(top)), position_above_ground(*particle));
    box.x = ct_vec3_scale(box.x, width);
    box.y = ct_vec3_scale(box.y, ct_clamp(1.5f * ct_max(width, height), 0.1f, 15));
    box.z = ct_vec3_scale(box.z, height);
    ct_draw_queue_hand_over(queue, particle, &box,
                            ct_color_tint(particle->pose.color, particle->run->settings.tint));
}

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    if (particle->def->decal.project) {
        project(particle, queue);
    } else if (ct_particle_color(particle).a >= CT_FAINTEST_ALPHA) {
        ct_draw_queue_add(queue, particle);
    }
}

static void draw_draped(const ct_particle *particle, ct_canvas *canvas, extent size) {
    int columns = (int)ct_clamp(size.half_width * particle->scale, 1, MOST_DRAPE_CELLS);
    int rows = (int)ct_clamp(size.half_height * particle->scale, 1, MOST_DRAPE_CELLS);
    ct_vertex *vertex = ct_canvas_grid(canvas, columns + 1, rows + 1);
    if (!vertex) return;

    ct_quat lying = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2);
    if (particle->def->decal.turns)
        lying = ct_quat_mul(particle->world_rotation, particle->pose.rotation);
    ct_transform plane = ct_transform_of(position_above_ground(*particle), lying, particle->scale);
    ct_cell cell = ct_particle_cell(particle);
    ct_color color = ct_particle_color(particle);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            float s = (float)column / (float)columns;
            float t = (float)row / (float)rows;
            ct_vec3 point = {size.shift_x + size.half_width * (2 * s - 1),
                             size.shift_y + size.half_height * (1 - 2 * t), 0};
            point = ct_transform_point(&plane, point);
            point.y = ct_stage_ground(particle->scope->stage, point, NULL) + DRAPE_HEIGHT_M;
            *vertex++ = ct_cell_vertex(&cell, point, s, t, color);
        }
    }
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const extent size = extent_of(particle);
    if (particle->grounded) {
        draw_draped(particle, canvas, size);
        return;
    }
    const ct_transform plane = ct_particle_transform(particle);
    const ct_cell cell = ct_particle_cell(particle);
    ct_quad *quad = ct_canvas_quads(canvas, 1);
    if (!quad) return;
    *quad =
        ct_cell_quad(&cell, ct_transform_point(&plane, ct_vec3_of(size.shift_x, size.shift_y, 0)),
                     ct_vec3_scale(plane.x, size.half_width),
                     ct_vec3_scale(plane.y, -size.half_height), ct_particle_color(particle));
}

const ct_renderer_kind ct_decal_renderer = {
    .gather = gather, .draw = draw, .use.can_distort = true};

#define OWNER ct_decal_def
static const ct_field DECAL_ROWS[] = {
    FLAT(rectangle, &ct_rectangle_record),
    FIELD(BOOL, project, "It is projected on the scene from above"),
    FIELD(BOOL, turns, "Draped or projected, it turns with the particle"),
};
const ct_record ct_decal_renderer_record = {RECORD("decal", DECAL_ROWS)};
