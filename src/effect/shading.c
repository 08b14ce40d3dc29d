#include "effect/shading.h"

#include "base/hash.h"
#include "base/memory.h"
#include "effect/effect.h"
#include "effect/sim/flipbook.h"
#include "render/features.h"

enum { SHADING_SEED = 0x5AD };
/* A cell or a tick that is due within this share of its length has begun, despite rounding. */
#define NEARLY_DUE 1e-3f
/* Scrolling drops an even number of whole textures, which no wrap can show, to stay exact. */
#define FARTHEST_SCROLL 4.0f

static const ct_uv_rect WHOLE = {0, 0, 1, 1};

static inline float number_of(const ct_number *number, const ct_shading_subject *subject) {
    if (ct_number_is_constant(number)) return number->min;
    return ct_number_at(number, subject->parameters, subject->seed, subject->age_s,
                        subject->per_life);
}

static float scrolled(float speed, float time_s) {
    const float moved = speed * time_s, beyond = fabsf(moved) - FARTHEST_SCROLL;
    return beyond > 0 ? moved - copysignf(2 * floorf(beyond / 2), moved) : moved;
}

static ct_uv_rect cell_of(const ct_sheet_def *sheet, ct_uv_rect first, float passed) {
    const float count = (float)(sheet->columns * sheet->rows), round = floorf(passed / count);
    float cell = sheet->loop == CT_SHEET_ONCE ? passed : passed - round * count;
    if (sheet->loop == CT_SHEET_BACK_AND_FORTH && round != 2 * floorf(round / 2))
        cell = count - 1 - cell;
    const int index = cell > 0 ? (int)ct_min(cell, count - 1) : 0, row = index / sheet->columns;
    first.x += first.width * (float)(index % sheet->columns);
    first.y += first.height * (float)row;
    return first;
}

/* `blended` may be NULL; otherwise it gets the way to the next cell, and that one's share. */
static ct_uv_rect rect_of(const ct_uv_plan *plan, const ct_shading_subject *subject,
                          ct_shading *blended) {
    const ct_uv_def *def = plan->def;
    if (!def) return WHOLE;
    float time_ms = ct_max(1000 * subject->age_s, 0);
    if (def->tick_ms > 0) time_ms = floorf(time_ms / def->tick_ms + NEARLY_DUE) * def->tick_ms;
    ct_uv_rect rect = {number_of(&plan->x, subject) +
                           scrolled(number_of(&plan->scroll_x, subject), time_ms / 1000),
                       number_of(&plan->y, subject) +
                           scrolled(number_of(&plan->scroll_y, subject), time_ms / 1000),
                       number_of(&plan->width, subject), number_of(&plan->height, subject)};
    const ct_sheet_def *sheet = &def->sheet;
    if (sheet->columns * sheet->rows > 1) {
        const float played = sheet->frame_ms > 0 ? time_ms / sheet->frame_ms : 0;
        const float whole = floorf(played + NEARLY_DUE);
        const float passed = floorf(number_of(&plan->first, subject)) + whole;
        const ct_uv_rect first = rect;
        rect = cell_of(sheet, first, passed);
        if (blended && sheet->blend) {
            const ct_uv_rect next = cell_of(sheet, first, passed + 1);
            blended->next_u = next.x - rect.x, blended->next_v = next.y - rect.y;
            blended->frame_blend = ct_max(played - whole, 0);
        }
    }
    if (def->flip_chance == 0) return rect;
    const float draw = (float)(ct_hash_number(subject->seed, plan->flip_salt) >> 40) / (1 << 24);
    if (draw < def->flip_chance) rect.x += rect.width, rect.width = -rect.width;
    return rect;
}

ct_uv_rect ct_shading_main_rect(const ct_shading_plan *plan, const ct_shading_subject *subject) {
    return rect_of(&plan->uvs[CT_MAP_MAIN], subject, NULL);
}

ct_shading ct_shading_of(const ct_shading_plan *plan, const ct_shading_subject *subject) {
    ct_shading shading = {{WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, WHOLE}, .intensity = 1};
    if (!plan) return shading;
    for (int i = 0; i < CT_MAP_RECTS; i++) {
        if (plan->uvs[i].def)
            shading.rects[i] = rect_of(&plan->uvs[i], subject, i == CT_MAP_MAIN ? &shading : NULL);
    }
    shading.intensity = number_of(&plan->intensity, subject);
    shading.cutoff = number_of(&plan->cutoff, subject);
    shading.dissolve = number_of(&plan->dissolve, subject);
    shading.warp = number_of(&plan->warp, subject);
    shading.second_warp = number_of(&plan->second_warp, subject);
    return shading;
}

typedef struct planning {
    ct_element *element;
    ct_compilation *compilation;
    ct_shading_plan *plan;
    bool failed;
} planning;

/* Returns whether it varies. A NULL value is 0. */
static bool plan_number(planning *work, const ct_value *value, ct_number *number) {
    const ct_value zero = ct_constant(0);
    work->failed = work->failed || !ct_element_compile_number(work->element, work->compilation,
                                                              NULL, value ? value : &zero, number);
    work->plan->needs_seed |= number->min != number->max || number->program;
    work->plan->needs_age |= number->has_curve || number->program;
    return !ct_number_is_constant(number);
}

static void plan_uv(planning *work, const ct_uv_def *def, ct_uv_plan *plan, uint32_t flip_salt) {
    if (!def) return;
    const ct_value *values[] = {&def->x,        &def->y,        &def->width,      &def->height,
                                &def->scroll_x, &def->scroll_y, &def->sheet.first};
    ct_number *numbers[] = {&plan->x,        &plan->y,        &plan->width, &plan->height,
                            &plan->scroll_x, &plan->scroll_y, &plan->first};
    for (int i = 0; i < CT_COUNT_OF(values); i++)
        plan->varies |= plan_number(work, values[i], numbers[i]);
    const bool may_flip = def->flip_chance > 0 && def->flip_chance < 1;
    plan->def = def;
    plan->flip_salt = flip_salt;
    const bool moves = !ct_number_is_zero(&plan->scroll_x) || !ct_number_is_zero(&plan->scroll_y) ||
                       (def->sheet.columns * def->sheet.rows > 1 && def->sheet.frame_ms > 0);
    plan->varies |= may_flip || moves;
    work->plan->needs_age |= moves;
    work->plan->needs_seed |= may_flip;
}

/* Returns whether a shader sees it vary. The main rectangle alone goes into the geometry. */
static bool plan_values(planning *work, const ct_material_def *def) {
    ct_shading_plan *plan = work->plan;
    const ct_warp_def *second_warp = def->second ? def->second->warp : NULL;
    const ct_value one = ct_constant(1);
    const uint32_t flip_salt = work->compilation->seed;
    bool varies = plan_number(work, def->refract ? &one : &def->intensity, &plan->intensity);
    varies |= plan_number(work, def->cutoff ? &def->cutoff->threshold : NULL, &plan->cutoff);
    varies |= plan_number(work, def->dissolve ? &def->dissolve->amount : NULL, &plan->dissolve);
    varies |= plan_number(work, def->warp ? &def->warp->strength : NULL, &plan->warp);
    varies |= plan_number(work, second_warp ? &second_warp->strength : NULL, &plan->second_warp);
    ct_map_def maps[CT_MAP_SLOTS];
    ct_material_maps(def, maps);
    for (int i = 0; i < CT_MAP_RECTS; i++) {
        plan_uv(work, maps[i].uv, &plan->uvs[i], flip_salt);
        const bool is_read =
            i != CT_MAP_MAIN || def->sampling.polar || (def->uv && def->uv->sheet.blend);
        varies |= plan->uvs[i].varies && is_read;
    }
    return varies || (def->sampling.polar && ct_flipbook_moves(def));
}

static bool has_values(const ct_material_def *def, const ct_number *intensity) {
    return def->uv || def->warp || def->mask || def->second || def->dissolve || def->cutoff ||
           def->sampling.polar || def->lit || def->rim || def->refract ||
           !ct_number_is_constant(intensity) || intensity->min != 1;
}

bool ct_shading_compile(ct_element *element, ct_compilation *compilation, ct_surface_use use) {
    const ct_material_def *def = &element->def->material;
    const uint32_t seed = compilation->seed;
    compilation->seed = (uint32_t)ct_hash_number(element->stream, SHADING_SEED);
    ct_shading_plan plan = {0};
    planning work = {element, compilation, &plan, false};
    const bool is_bare = def->distort && use.can_distort;
    const bool varies = !is_bare && plan_values(&work, def);
    compilation->seed = seed;
    if (work.failed) return false;
    if (!is_bare && has_values(def, &plan.intensity)) {
        element->shading = ct_arena_copy(compilation->arena, &plan, 1, sizeof plan);
        if (!element->shading) return false;
        float *wrap_s = &element->operations.wrap_s;
        if (plan.needs_age) *wrap_s = ceilf(*wrap_s / CT_SHADING_WRAP_S) * CT_SHADING_WRAP_S;
    }
    const float parameters[CT_MOST_PARAMETERS] = {0};
    ct_shading usual = ct_shading_of(varies ? NULL : element->shading,
                                     &(ct_shading_subject){.parameters = parameters});
    const ct_cell cell = ct_cell_at(def, 0, 0);
    usual.rects[CT_MAP_MAIN] =
        def->sampling.polar ? ct_cell_within(&cell, usual.rects[CT_MAP_MAIN]) : WHOLE;
    return ct_surface_prepare(&element->surface, def, use, &usual, varies, compilation->arena);
}
