/* An emitter's particles as quads, oldest first. */
#include "effect/particles/emitter.h"

#include "effect/canvas.h"
#include "effect/sheet.h"

static ct_transform space_of(const ct_live *live) {
    ct_transform space = ct_live_scaled_transform(live);
    if (!live->def->emitter.fixed_position) {
        space.origin = ct_transform_point(&live->to_world,
                                          ct_vec3_scale(live->pose.position, live->pose.scale));
    }
    return space;
}

static void set_sizes(ct_paint_job *job, const ct_live *live) {
    const ct_emitter_def *def = &live->def->emitter;
    float scaled = live->pose.scale * live->scale, fixed = scaled;
    if (job->facing == CT_FACE_SCREEN) fixed = 1;
    if (job->facing == CT_FACE_SPACE) scaled = fixed = job->to_world ? 1 : live->scale;
    job->width = def->fixed_width ? def->half_width * fixed : 0;
    job->width_per_scale = def->fixed_width ? 0 : def->half_width * scaled;
    job->height = def->fixed_height ? def->half_height * fixed : 0;
    job->height_per_scale = def->fixed_height ? 0 : def->half_height * scaled;
}

ct_paint_job ct_emitter_paint_job(const ct_live *live, ct_color tint, ct_transform *to_world) {
    const ct_emitter_def *def = &live->def->emitter;
    const ct_emitter_plan *plan = live->element->plan;
    ct_color key = live->pose.color;
    /* Angelica takes only the alpha of an emitter's key point. */
    ct_color shade = live->element->effect->angelica_version ? tint : ct_color_tint(key, tint);
    if (plan->local) *to_world = space_of(live);
    ct_paint_job job = {
        .layout = &plan->layout,
        .camera = live->scope->camera,
        .to_world = plan->local ? to_world : NULL,
        .scale_over_life = plan->scale_over_life,
        .color_over_life = plan->color_over_life,
        .facing = plan->layout.at[CT_TRAVEL] != CT_ABSENT     ? CT_FACE_MOTION
                  : plan->layout.at[CT_ROTATION] != CT_ABSENT ? CT_FACE_SPACE
                                                              : CT_FACE_SCREEN,
        .per_life = 1 / plan->life_s,
        .tint = {(float)shade.r / 255, (float)shade.g / 255, (float)shade.b / 255,
                 (float)tint.a / 255 * live->alpha * ((float)key.a / 255)},
        .shift_x = 1 - 2 * def->pivot_x,
        .shift_y = 1 - 2 * def->pivot_y,
        .stretch_s = def->stretch_ms / 1000,
        .depth_offset = def->depth_offset * live->scale,
        .origin = ((const ct_emitter_state *)live->state)->origin,
        .tow_power = def->tow_power,
    };
    set_sizes(&job, live);
    return job;
}

static ct_vec3 lane_of(const float rows[3][CT_BLOCK], int lane) {
    return ct_vec3_of(rows[0][lane], rows[1][lane], rows[2][lane]);
}

/* Writes the quads that show among lanes `first` to `end` - 1, and returns the place after them. */
static ct_quad *write_quads(ct_quad *quad, const ct_painted *painted, int first, int end,
                            ct_cell cell, const float *own_cells, const ct_element_def *def) {
    for (int lane = first; lane < end; lane++) {
        if (painted->color[lane].a < CT_FAINTEST_ALPHA) continue;
        if (own_cells) cell = ct_cell_at(def, (int)own_cells[lane]);
        *quad++ = ct_cell_quad(&cell, lane_of(painted->center, lane), lane_of(painted->right, lane),
                               lane_of(painted->down, lane), painted->color[lane]);
    }
    return quad;
}

void ct_emitter_draw(const ct_live *live, ct_canvas *canvas) {
    int count = ((const ct_emitter_state *)live->state)->count;
    ct_quad *quad = ct_canvas_quads(canvas, count);
    if (!quad) return;
    const ct_quad *quads_end = quad + count;
    ct_transform to_world;
    ct_paint_job job = ct_emitter_paint_job(live, live->run->tint, &to_world);
    ct_cell cell = ct_cell_of(live);

    for (int rank = 0; rank < count;) {
        int slot = ct_emitter_slot(live, rank);
        int first = slot % CT_BLOCK;
        int end = first + count - rank < CT_BLOCK ? first + count - rank : CT_BLOCK;
        ct_particle block = ct_particle_at(live, slot - first);
        ct_painted painted;
        live->scope->kernels->paint(&job, block.at, &painted);
        quad = write_quads(quad, &painted, first, end, cell, ct_particle_floats(block, CT_CELL),
                           live->def);
        rank += end - first;
    }
    ct_canvas_drop_quads(canvas, (int)(quads_end - quad));
}
