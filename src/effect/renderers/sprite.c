/* A quad for each particle, painted by the kernels for all the runs of a system at once. */
#include "effect/draw_queue.h"
#include "effect/fields.h"
#include "effect/kernels/kernels.h"
#include "effect/renderers/renderer.h"
#include "effect/shade.h"
#include "render/order.h"

#include <string.h>

/* A pool of this many blocks is drawn in pieces, for tasks to share. */
enum { FEWEST_IN_PIECES = 1024, PIECE = 64 };

/* An item's `first` and `count` select blocks, and its `form` is the job's `uneven`; or with this
 * form, quads. */
enum { PAINTED_QUADS = 1 << CT_LOOK_ROWS };

/* The kernel swaps a quad's axes to match. */
static void set_mapping(float uv[4], ct_cell cell) {
    uv[cell.swap] = cell.u0, uv[2 + cell.swap] = cell.u1;
    uv[!cell.swap] = cell.v0, uv[2 + !cell.swap] = cell.v1;
}

/* Whether its quads take anything from their particles' material values, in a list that may have
 * `shadings` for them. */
static bool is_shaded(const ct_element *element, bool has_shadings) {
    return element->shading && (has_shadings || element->def->material.uv);
}

static bool may_be_shaded(const ct_element *element) {
    const ct_material_features *features = element->surface.full.features;
    return is_shaded(element, features && features->bits & CT_FEATURE_VARIES);
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_sprite_def *def = &element->def->renderer.sprite;
    const ct_rectangle_def *rectangle = &def->rectangle;
    const ct_material_def *material = &element->def->material;
    ct_paint_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan) return false;
    *plan = (ct_paint_plan){.def = def,
                            .swap_axes = material->swap_uv,
                            .off_center = rectangle->pivot_x != 0.5f || rectangle->pivot_y != 0.5f,
                            .roll_sine = ct_sin(element->roll.min),
                            .roll_cosine = ct_cos(element->roll.min),
                            .shift_x = 1 - 2 * rectangle->pivot_x,
                            .shift_y = 1 - 2 * rectangle->pivot_y};
    set_mapping(plan->uv, ct_cell_at(material, 0, 0));
    plan->has_extras = def->align != CT_ALIGN_SCREEN || plan->swap_axes || plan->off_center ||
                       rectangle->fixed_width || rectangle->fixed_height || def->pixel_size ||
                       def->depth_offset != 0 || element->is_local || element->has_frames ||
                       element->sleeps || element->tow_power != 0 || may_be_shaded(element);
    element->plan = plan;
    if (def->align == CT_ALIGN_FIXED || def->align == CT_ALIGN_AXIS)
        ct_element_need(element, CT_ROTATION);
    if (def->align == CT_ALIGN_VELOCITY) {
        ct_element_need(element, CT_LAST_MOVE);
        ct_element_need(element, CT_HEADING);
    }
    if (element->sleeps) ct_element_need(element, CT_SHOWN);
    if (element->shading && element->shading->needs_seed) ct_element_need(element, CT_SEED);
    bool has_own_frame =
        element->has_frames && !material->tiled && material->flipbook.clock != CT_FLIPBOOK_SHARED;
    if (has_own_frame && !(element->is_single && element->has_nodes))
        ct_element_need(element, CT_FRAME);
    return true;
}

static inline void describe_extras(const ct_particles *pool, int index, float effect_scale,
                                   ct_look *look) {
    const ct_element *element = pool->element;
    const ct_sprite_def *def = &element->def->renderer.sprite;
    const ct_group *group = ct_group_at(pool, index);
    const ct_space space = ct_group_space(pool, index, element->ground_rule);
    look->origin = space.origin, look->scale = space.scale, look->rotation = space.rotation;
    if (def->fixed_scale != CT_FIXED_WITH_PARENT)
        look->fixed_size = def->fixed_scale == CT_FIXED_WITH_EFFECT ? effect_scale : 1;
    if (element->tow_power != 0) {
        bool is_current = group->phase == CT_SPAWNING;
        look->emitter =
            is_current ? group->origin : ct_vec3_sub(ct_parent_origin(pool, index), group->anchor);
    }
    look->depth_offset = def->depth_offset * effect_scale;
    if (!element->has_frames || ct_layout_has(&element->layout, CT_FRAME)) return;
    const ct_flipbook *book = pool->flipbooks.item_size > 0
                                  ? ct_array_at(&pool->flipbooks, index)
                                  : &ct_node_at(pool, group->newest)->flipbook;
    look->u = book->u, look->v = book->v;
}

/* False if the group does not show. */
static inline bool describe(const ct_particles *pool, int index, const ct_draw_queue *queue,
                            ct_look *look) {
    const ct_element *element = pool->element;
    const ct_system *system = pool->system;
    const int its_run = ct_group_parent(pool, index)->run;
    const ct_visibility *seen = ct_run_visibility(system, its_run);
    *look = (ct_look){.origin = ct_group_at(pool, index)->anchor};
    if (!ct_group_shows(pool, index, queue) || seen->hidden) return false;

    const ct_run *run = ct_run_at(system, its_run);
    const ct_color tint = run->settings.tint;
    const float effect_scale = ct_run_scale(system, run);
    float shade[4] = {1, 1, 1, seen->alpha};
    look->fixed_size = element->inherit.absolute_size ? 1 : effect_scale;
    if (element->parent) {
        const ct_inherited taken = ct_group_inherited(pool, index);
        look->fixed_size *= taken.size;
        for (int i = 0; i < 4; i++) shade[i] *= taken.color[i];
    }
    if (!ct_color_is_white(tint)) {
        shade[0] *= (float)tint.r / 255, shade[1] *= (float)tint.g / 255;
        shade[2] *= (float)tint.b / 255, shade[3] *= (float)tint.a / 255;
    }
    for (int i = 0; i < 4; i++) look->tint[i] = shade[i] * element->base_levels[i];
    look->size =
        look->fixed_size * ct_number_factor(&element->size, ct_run_parameters(system, its_run));
    if (((const ct_paint_plan *)element->plan)->has_extras)
        describe_extras(pool, index, effect_scale, look);
    return true;
}

static ct_paint_job job_of(const ct_particles *pool, const ct_draw_queue *queue, int looks,
                           unsigned uneven) {
    ct_paint_job job = {pool->element, pool, &queue->cameras[pool->system->on_screen],
                        ct_array_at(&queue->looks, looks), .uneven = uneven};
    if (pool->element->def->renderer.sprite.pixel_size) {
        const ct_view *view = &queue->stage->view;
        job.pixel_per_depth = ct_view_height_per_depth(view) / view->height_px;
    }
    return job;
}

static int paint(const ct_paint_job *job, int block, int end, ct_quad *quads) {
    int painted = 0;
    for (int count; block < end; block += count) {
        count = ct_particles_stretch(job->pool, block, end);
        painted += job->pool->system->scope->kernels->paint(
            job, ct_particles_block(job->pool, block), count, quads + painted);
    }
    return painted;
}

/* The same a few blocks at a time, with each particle's material values. `shadings` may be NULL. */
static int paint_shaded(ct_paint_job job, int block, int end, ct_quad *quads,
                        ct_shading *shadings) {
    enum { AT_ONCE = 16 };
    unsigned char *sources[AT_ONCE * CT_BLOCK];
    job.sources = sources;
    int painted = 0;
    for (int count; block < end; block += count) {
        count =
            ct_particles_stretch(job.pool, block, end < block + AT_ONCE ? end : block + AT_ONCE);
        const int added = paint(&job, block, block + count, quads + painted);
        for (int i = 0; i < added; i++, painted++) {
            ct_shade_quad(job.pool, (ct_slot){sources[i], &job.element->layout}, &quads[painted],
                          shadings ? &shadings[painted] : NULL);
        }
    }
    return painted;
}

/* Each instance has its own place in the order, so the quads are painted now, group by group. */
static void queue_by_group(ct_particles *pool, ct_draw_queue *queue, int looks, unsigned uneven) {
    const int groups = pool->groups.count, first = queue->quads.count;
    queue->indices.count = 0;
    int32_t *next = ct_array_add(&queue->indices, (size_t)groups);
    ct_quad *quads = next ? ct_array_add(&queue->quads, (size_t)pool->counts.alive + 1) : NULL;
    if (!quads) return;
    for (int i = 0, start = 1; i < groups; start += ct_group_at(pool, i++)->count) next[i] = start;
    ct_paint_job job = job_of(pool, queue, looks, uneven);
    if (may_be_shaded(pool->element)) {
        if (!ct_array_extend(&queue->sources, (size_t)queue->quads.count)) return;
        job.sources = ct_array_at(&queue->sources, first);
    }
    job.next_quads = next;
    paint(&job, 0, ct_particles_block_count(pool), quads);
    for (int i = 0, start = 1; i < groups; start += ct_group_at(pool, i++)->count) {
        ct_draw_item *item =
            next[i] > start ? ct_draw_queue_item(queue, pool, ct_group_parent(pool, i)->run) : NULL;
        if (item)
            item->form = PAINTED_QUADS, item->first = first + start,
            item->weight = item->count = next[i] - start;
    }
}

static void queue_whole(ct_particles *pool, ct_draw_queue *queue, int run, int looks,
                        unsigned uneven) {
    const int blocks = ct_particles_block_count(pool);
    const int most = blocks >= FEWEST_IN_PIECES && queue->stage->def.tasks.run ? PIECE : blocks;
    for (int first = 0; first < blocks; first += most) {
        ct_draw_item *item = ct_draw_queue_item(queue, pool, run);
        if (!item) return;
        item->form = (uint8_t)uneven;
        item->first = first, item->count = blocks - first < most ? blocks - first : most;
        item->looks = looks;
        item->weight = item->count * CT_BLOCK;
    }
}

static inline unsigned differing_rows(const ct_look *a, const ct_look *b) {
    uint64_t x[2 * CT_LOOK_ROWS], y[2 * CT_LOOK_ROWS];
    memcpy(x, a, sizeof x);
    memcpy(y, b, sizeof y);
    unsigned rows = 0;
#pragma GCC unroll 5
    for (int i = 0; i < CT_LOOK_ROWS; i++)
        rows |= (unsigned)(((x[2 * i] ^ y[2 * i]) | (x[2 * i + 1] ^ y[2 * i + 1])) != 0) << i;
    return rows;
}

static void gather_pool(ct_particles *pool, ct_draw_queue *queue) {
    const int first = queue->looks.count, groups = pool->groups.count;
    ct_look *usual = ct_array_add(&queue->looks, (size_t)groups + 1),
            *looks = usual ? usual + 1 : NULL;
    const ct_look *like = NULL;
    unsigned uneven = 0;
    bool has_several_places = false;
    int run = CT_NO_INDEX;
    for (int i = 0; looks && i < groups; i++) {
        if (ct_group_at(pool, i)->count == 0) {
            looks[i] = (ct_look){0};
        } else if (!describe(pool, i, queue, &looks[i])) {
            uneven |= CT_LOOK_ROW(tint); /* which is 0, and hides them */
        } else {
            has_several_places |= like != NULL;
            run = ct_group_parent(pool, i)->run;
            if (!like) like = &looks[i];
            uneven |= differing_rows(like, &looks[i]);
        }
    }
    if (!like || !uneven) queue->looks.count = like ? first + 1 : first;
    if (!like) return;
    *usual = *like;
    bool is_sorted = ct_order_covers(pool->element->surface.order) &&
                     ct_run_visibility(pool->system, run)->depth >= 0;
    if (is_sorted && has_several_places) {
        queue_by_group(pool, queue, first, uneven);
    } else {
        queue_whole(pool, queue, is_sorted ? run : CT_NO_INDEX, first, uneven);
    }
}

static void draw_pool(const ct_draw_item *item, const ct_draw_queue *queue, ct_canvas *canvas) {
    const ct_element *element = item->pool->element;
    if (item->form == PAINTED_QUADS) {
        ct_quad *quads = ct_canvas_quads(canvas, item->count);
        if (!quads) return;
        memcpy(quads, ct_array_at(&queue->quads, item->first), (size_t)item->count * sizeof *quads);
        ct_shading *shadings = ct_canvas_shadings(canvas, item->count);
        for (int i = 0; is_shaded(element, shadings != NULL) && i < item->count; i++) {
            unsigned char *const *source = ct_array_at(&queue->sources, item->first + i);
            ct_shade_quad(item->pool, (ct_slot){*source, &element->layout}, &quads[i],
                          shadings ? &shadings[i] : NULL);
        }
        return;
    }
    int alive = item->pool->counts.alive, places = item->count * CT_BLOCK;
    int room = (alive < places ? alive : places) + 1;
    ct_quad *quads = ct_canvas_quads(canvas, room);
    if (!quads) return;
    const ct_paint_job job = job_of(item->pool, queue, item->looks, item->form);
    const int end = item->first + item->count;
    ct_shading *shadings = ct_canvas_shadings(canvas, room);
    const int painted = is_shaded(element, shadings != NULL)
                            ? paint_shaded(job, item->first, end, quads, shadings)
                            : paint(&job, item->first, end, quads);
    ct_canvas_drop_quads(canvas, room - painted);
}

const ct_renderer_kind ct_sprite_renderer = {.prepare = prepare,
                                             .gather_pool = gather_pool,
                                             .draw_pool = draw_pool,
                                             .use.can_distort = true};

#define OWNER ct_rectangle_def
static const ct_field RECTANGLE_ROWS[] = {
    FIELD(METRES, width, "At size 1", .initial = {1}),
    FIELD(METRES, height, "At size 1", .initial = {1}),
    FIELD(FLOAT, pivot_x, "What it turns about, from 0 to 1 across", .initial = {0.5f}),
    FIELD(FLOAT, pivot_y, "And down", .initial = {0.5f}),
    FIELD(BOOL, fixed_width, "The particle's size does not change its width"),
    FIELD(BOOL, fixed_height, "Nor its height"),
};
const ct_record ct_rectangle_record = {RECORD("rectangle", RECTANGLE_ROWS)};
#undef OWNER

static const ct_choice FIXED_SCALES[] = {{"parent", CT_FIXED_WITH_PARENT},
                                         {"effect", CT_FIXED_WITH_EFFECT},
                                         {"nothing", CT_FIXED_WITH_NOTHING},
                                         {0}};

#define OWNER ct_sprite_def
UNUSED(not_fixed, SELF->align != CT_ALIGN_FIXED, "unless \"align\" is \"fixed\"");
UNUSED(not_by_velocity, SELF->align != CT_ALIGN_VELOCITY, "unless \"align\" is \"velocity\"");
UNUSED(not_on_screen, SELF->align != CT_ALIGN_SCREEN, "unless \"align\" is \"screen\"");
UNUSED(no_fixed_side, !SELF->rectangle.fixed_width && !SELF->rectangle.fixed_height,
       "without \"fixed_width\" or \"fixed_height\"");

static const ct_field SPRITE_ROWS[] = {
    FIELD(ENUM, align,
          "It faces the screen, is fixed in space, or lies along its velocity or z axis",
          .choices = ct_align_choices),
    FLAT(rectangle, &ct_rectangle_record),
    FIELD(ENUM, fixed_scale, "What a fixed width or height still grows with",
          .choices = FIXED_SCALES, RULES(&no_fixed_side)),
    FIELD(BOOL, sideways, "Fixed: the top of the picture points along x", RULES(&not_fixed)),
    FIELD(FLOAT, stretch_ms, "Velocity: longer by the distance covered in this time", .unit = "ms",
          RULES(&not_by_velocity)),
    FIELD(BOOL, pixel_size, "Screen: the sizes are in pixels", RULES(&not_on_screen)),
    FIELD(METRES, depth_offset, "Screen: it is depth-tested this much nearer",
          RULES(&not_on_screen)),
};
const ct_record ct_sprite_renderer_record = {RECORD("sprite", SPRITE_ROWS)};
