/* An emitter's particles as quads, oldest first. */
#include "effect/particles/emitter.h"

#include "base/inline.h"
#include "effect/canvas.h"
#include "effect/draw_queue.h"
#include "effect/sheet.h"

#include <string.h>

enum { PIECE = 512 }; /* particles */

CT_NEVER_INLINE ct_transform space_of(const ct_live *live) {
    ct_transform space = ct_live_scaled_transform(live);
    if (!live->def->emitter.fixed_position) {
        space.origin = ct_transform_point(&live->to_world,
                                          ct_vec3_scale(live->pose.position, live->pose.scale));
    }
    return space;
}

CT_ALWAYS_INLINE void set_sizes(ct_paint_job *job, const ct_live *live) {
    const ct_emitter_def *def = &live->def->emitter;
    float scaled = live->pose.scale * live->scale, fixed = scaled;
    if (job->plan->facing == CT_FACE_SCREEN) fixed = 1;
    if (job->plan->facing == CT_FACE_SPACE) scaled = fixed = job->to_world ? 1 : live->scale;
    job->width = def->fixed_width ? def->half_width * fixed : 0;
    job->width_per_scale = def->fixed_width ? 0 : def->half_width * scaled;
    job->height = def->fixed_height ? def->half_height * fixed : 0;
    job->height_per_scale = def->fixed_height ? 0 : def->half_height * scaled;
}

/* The kernel swaps a quad's axes to match. */
static void set_mapping(float uv[4], ct_cell cell) {
    uv[cell.swap] = cell.u0, uv[2 + cell.swap] = cell.u1;
    uv[!cell.swap] = cell.v0, uv[2 + !cell.swap] = cell.v1;
}

static bool plan_scale_over_life(ct_gradient *gradient, const ct_emitter_def *def,
                                 ct_arena *arena) {
    int count = def->scale_over_life_count;
    ct_levels first = {{count > 0 ? def->scale_over_life[0] : 1}};
    if (!ct_gradient_begin(gradient, first, count, arena)) return false;
    for (int i = 1; i < count; i++)
        ct_gradient_add(gradient, (ct_levels){{def->scale_over_life[i]}}, 1 / (float)(count - 1));
    return true;
}

static ct_levels factors_of(ct_color color) {
    ct_levels factors = ct_levels_of_color(color);
    for (int channel = 0; channel < 4; channel++) factors.of[channel] /= 255;
    return factors;
}

static bool plan_color_over_life(ct_gradient *gradient, const ct_emitter_def *def,
                                 ct_arena *arena) {
    int count = def->color_over_life_count;
    ct_levels first = factors_of(count > 0 ? def->color_over_life[0] : CT_WHITE);
    if (!ct_gradient_begin(gradient, first, count, arena)) return false;
    for (int i = 1; i < count; i++)
        ct_gradient_add(gradient, factors_of(def->color_over_life[i]), 1 / (float)(count - 1));
    return true;
}

bool ct_emitter_plan_paint(ct_emitter_plan *plan, const ct_element_def *element, ct_arena *arena) {
    const ct_emitter_def *def = &element->emitter;
    const int *at = plan->layout.at;
    ct_paint_plan *paint = &plan->paint;
    *paint = (ct_paint_plan){
        .layout = plan->layout,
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
        .shift_x = 1 - 2 * def->pivot_x,
        .shift_y = 1 - 2 * def->pivot_y,
        .stretch_s = def->stretch_ms / 1000,
        .tow_power = at[CT_BIRTH_ORIGIN] != CT_ABSENT ? def->tow_power : 1,
        .sheet_columns = (float)ct_sheet_columns(element),
        .sheet_rows = (float)ct_sheet_rows(element),
    };
    paint->has_extras = paint->facing != CT_FACE_SCREEN || paint->swap_axes || paint->off_center ||
                        def->fixed_width || def->fixed_height || plan->local ||
                        def->depth_offset != 0 || at[CT_CELL] != CT_ABSENT ||
                        at[CT_BIRTH_ORIGIN] != CT_ABSENT;
    set_mapping(paint->uv, ct_cell_at(element, 0));
    plan->base_levels =
        at[CT_COLOR] == CT_ABSENT ? ct_levels_of_color(def->color_min) : (ct_levels){{1, 1, 1, 1}};
    return plan_scale_over_life(&paint->scale_over_life, def, arena) &&
           plan_color_over_life(&paint->color_over_life, def, arena);
}

CT_NEVER_INLINE void set_shade(ct_paint_job *job, const ct_live *live, ct_color tint) {
    const ct_emitter_plan *plan = live->element->plan;
    const float *base = plan->base_levels.of;
    ct_color key = live->pose.color;
    /* Angelica takes only the alpha of an emitter's key point. */
    ct_color shade = plan->as_angelica ? tint : ct_color_tint(key, tint);
    job->tint[0] = base[0] * ((float)shade.r / 255);
    job->tint[1] = base[1] * ((float)shade.g / 255);
    job->tint[2] = base[2] * ((float)shade.b / 255);
    job->tint[3] = base[3] * ((float)tint.a / 255 * live->alpha * ((float)key.a / 255));
}

CT_ALWAYS_INLINE void describe_paint(const ct_live *live, ct_color tint, ct_transform *to_world,
                                     ct_paint_job *job) {
    const ct_emitter_plan *plan = live->element->plan;
    job->plan = &plan->paint;
    job->camera = live->scope->camera;
    job->to_world = NULL;
    if (plan->local) {
        *to_world = space_of(live);
        job->to_world = to_world;
    }
    if (ct_color_is_white(live->pose.color) && ct_color_is_white(tint)) {
        memcpy(job->tint, plan->base_levels.of, sizeof job->tint);
        job->tint[3] = plan->base_levels.of[3] * live->alpha;
    } else {
        set_shade(job, live, tint);
    }
    set_sizes(job, live);
    if (plan->paint.has_extras || job->camera->on_screen) {
        job->depth_offset = live->def->emitter.depth_offset * live->scale;
        job->origin = ((const ct_emitter_state *)live->state)->origin;
    }
    memcpy(job->uv, plan->paint.uv, sizeof job->uv);
    bool first_cell = live->timeline->u == 0 && live->timeline->v == 0;
    if (!first_cell && plan->layout.at[CT_CELL] == CT_ABSENT)
        set_mapping(job->uv, ct_cell_of(live));
}

void ct_emitter_paint_job(const ct_live *live, ct_color tint, ct_transform *to_world,
                          ct_paint_job *job) {
    describe_paint(live, tint, to_world, job);
}

void ct_emitter_gather(const ct_live *live, ct_draw_queue *queue) {
    int count = ((const ct_emitter_state *)live->state)->count;
    if (live->element->dummy) {
        if (((const ct_emitter_plan *)live->element->plan)->copy_size > 0)
            ct_copies_gather(live, queue);
    } else if (count < CT_FEWEST_IN_PIECES || !live->scope->stage->def.tasks.run) {
        ct_draw_queue_add(queue, live);
    } else {
        for (int piece = 0; piece * PIECE < count; piece++)
            ct_draw_queue_add_piece(queue, live, piece + 1);
    }
}

void ct_emitter_draw(const ct_live *live, ct_canvas *canvas) {
    ct_ring ring = ct_emitter_ring(live);
    if (canvas->piece > 0) {
        int before = (canvas->piece - 1) * PIECE;
        ring.oldest = ct_emitter_slot(live, before);
        ring.count = ring.count - before < PIECE ? ring.count - before : PIECE;
    }
    ct_quad *quads = ring.count > 0 ? ct_canvas_quads(canvas, ring.count + 1) : NULL;
    if (!quads) return;
    ct_transform to_world;
    ct_paint_job job;
    describe_paint(live, live->run->tint, &to_world, &job);
    ct_canvas_drop_quads(canvas, ring.count + 1 - live->scope->kernels->paint(&job, &ring, quads));
}
