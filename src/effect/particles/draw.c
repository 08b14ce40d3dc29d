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

/* The kernel swaps a quad's axes to match. */
static void set_mapping(ct_paint_job *job, ct_cell cell) {
    job->uv[cell.swap] = cell.u0, job->uv[2 + cell.swap] = cell.u1;
    job->uv[!cell.swap] = cell.v0, job->uv[2 + !cell.swap] = cell.v1;
}

void ct_emitter_plan_paint(ct_emitter_plan *plan, const ct_element_def *element) {
    const ct_emitter_def *def = &element->emitter;
    const int *at = plan->layout.at;
    plan->paint = (ct_paint_job){
        .layout = &plan->layout,
        .scale_over_life = plan->paint.scale_over_life,
        .color_over_life = plan->paint.color_over_life,
        .facing = at[CT_TRAVEL] != CT_ABSENT     ? CT_FACE_MOTION
                  : at[CT_ROTATION] != CT_ABSENT ? CT_FACE_SPACE
                                                 : CT_FACE_SCREEN,
        .swap_axes = element->swap_uv,
        .off_center = def->pivot_x != 0.5f || def->pivot_y != 0.5f,
        .per_life = 1 / plan->life_s,
        .roll = def->roll_min,
        .roll_sine = ct_sin(def->roll_min),
        .roll_cosine = ct_cos(def->roll_min),
        .scale = def->scale_min,
        .color = {def->color_min.r, def->color_min.g, def->color_min.b, def->color_min.a},
        .shift_x = 1 - 2 * def->pivot_x,
        .shift_y = 1 - 2 * def->pivot_y,
        .stretch_s = def->stretch_ms / 1000,
        .tow_power = at[CT_BIRTH_ORIGIN] != CT_ABSENT ? def->tow_power : 1,
        .sheet_columns = (float)ct_sheet_columns(element),
        .sheet_rows = (float)ct_sheet_rows(element),
    };
    set_mapping(&plan->paint, ct_cell_at(element, 0));
}

void ct_emitter_paint_job(const ct_live *live, ct_color tint, ct_transform *to_world,
                          ct_paint_job *job) {
    const ct_emitter_plan *plan = live->element->plan;
    ct_color key = live->pose.color, shade = tint;
    /* Angelica takes only the alpha of an emitter's key point. */
    if (!plan->as_angelica && (key.r & key.g & key.b) != 255) shade = ct_color_tint(key, tint);
    *job = plan->paint;
    job->camera = live->scope->camera;
    if (plan->local) {
        *to_world = space_of(live);
        job->to_world = to_world;
    }
    job->tint[0] = (float)shade.r / 255;
    job->tint[1] = (float)shade.g / 255;
    job->tint[2] = (float)shade.b / 255;
    job->tint[3] = (float)tint.a / 255 * live->alpha * ((float)key.a / 255);
    job->depth_offset = live->def->emitter.depth_offset * live->scale;
    job->origin = ((const ct_emitter_state *)live->state)->origin;
    set_sizes(job, live);
    bool first_cell = live->timeline->u == 0 && live->timeline->v == 0;
    if (!first_cell && plan->layout.at[CT_CELL] == CT_ABSENT) set_mapping(job, ct_cell_of(live));
}

void ct_emitter_draw(const ct_live *live, ct_canvas *canvas) {
    const ct_ring ring = ct_emitter_ring(live);
    ct_quad *quads = ring.count > 0 ? ct_canvas_quads(canvas, ring.count + 1) : NULL;
    if (!quads) return;
    ct_transform to_world;
    ct_paint_job job;
    ct_emitter_paint_job(live, live->run->tint, &to_world, &job);
    ct_canvas_drop_quads(canvas, ring.count + 1 - live->scope->kernels->paint(&job, &ring, quads));
}
