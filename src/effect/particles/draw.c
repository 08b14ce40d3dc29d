/* An emitter's particles as quads, oldest first. */
#include "effect/particles/emitter.h"

#include "effect/canvas.h"
#include "effect/sheet.h"

#include <string.h>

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
        .swap_axes = live->def->swap_uv,
        .per_life = 1 / plan->life_s,
        .scale = def->scale_min,
        .color = {def->color_min.r, def->color_min.g, def->color_min.b, def->color_min.a},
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

/* As a quad holds it. The kernel swaps the axes to match. */
typedef struct mapping {
    float u0, v0, u1, v1;
} mapping;

static mapping mapping_of(ct_cell cell) {
    if (cell.swap) return (mapping){cell.v0, cell.u0, cell.v1, cell.u1};
    return (mapping){cell.u0, cell.v0, cell.u1, cell.v1};
}

/* Returns the place for the next quad: one that does not show is overwritten. */
static inline ct_quad *write_quad(ct_quad *quad, const ct_painted *painted, unsigned index,
                                  mapping uv) {
    const ct_painted *block = &painted[index / CT_BLOCK];
    unsigned lane = index % CT_BLOCK;
    ct_color color = block->color[lane];
    memcpy(quad, block->head[lane], sizeof block->head[lane]);
    quad->down.z = block->down_z[lane];
    memcpy((char *)quad + offsetof(ct_quad, u0), &uv, sizeof uv);
    quad->color = color;
    return quad + (color.a >= CT_FAINTEST_ALPHA);
}

/* For the slots from `slot` to `end` - 1, where `painted` begins with slot `first`. */
static ct_quad *write_quads(const ct_live *live, const ct_painted *painted, int first, int slot,
                            int end, ct_quad *quad) {
    const ct_emitter_plan *plan = live->element->plan;
    if (plan->layout.at[CT_CELL] == CT_ABSENT) {
        const mapping uv = mapping_of(ct_cell_of(live));
        for (; slot < end; slot++) quad = write_quad(quad, painted, (unsigned)(slot - first), uv);
    }
    for (; slot < end; slot++) {
        const float *cell =
            (const float *)(ct_particle_at(live, slot).at + plan->layout.at[CT_CELL]);
        quad = write_quad(quad, painted, (unsigned)(slot - first),
                          mapping_of(ct_cell_at(live->def, (int)*cell)));
    }
    return quad;
}

void ct_emitter_draw(const ct_live *live, ct_canvas *canvas) {
    const ct_emitter_plan *plan = live->element->plan;
    int count = ((const ct_emitter_state *)live->state)->count;
    ct_quad *quad = ct_canvas_quads(canvas, count);
    if (!quad) return;
    const ct_quad *quads_end = quad + count;
    ct_transform to_world;
    ct_paint_job job = ct_emitter_paint_job(live, live->run->tint, &to_world);

    ct_painted painted[CT_MOST_PAINTED];
    int first = 0, end = 0; /* the slots in `painted` */
    for (int rank = 0; rank < count;) {
        int slot = ct_emitter_slot(live, rank);
        int last = slot + count - rank < plan->slots ? slot + count - rank : plan->slots;
        if (slot < first || slot >= end) {
            /* A small ring that wraps round is painted whole, in one go. */
            bool whole = plan->slots <= CT_MOST_PAINTED * CT_BLOCK && last - slot < count - rank;
            first = whole ? 0 : slot - slot % CT_BLOCK;
            int blocks = (last - first + CT_BLOCK - 1) / CT_BLOCK;
            if (blocks > CT_MOST_PAINTED) blocks = CT_MOST_PAINTED;
            live->scope->kernels->paint(&job, ct_emitter_block(live, first), blocks, painted);
            end = first + blocks * CT_BLOCK;
        }
        int taken = (last < end ? last : end) - slot;
        quad = write_quads(live, painted, first, slot, slot + taken, quad);
        rank += taken;
    }
    ct_canvas_drop_quads(canvas, (int)(quads_end - quad));
}
