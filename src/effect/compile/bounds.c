/* How long an effect can last, which is gameplay, and how many particles it can hold, which the
 * budget goes by. */
#include "effect/compile/compile.h"

/* That a group holds when nothing else limits it. */
enum { USUAL_MOST_ALIVE = 1024 };
/* Parents are born even if they die within the step, so a whole step's may be alive at once. */
#define LONGEST_USUAL_STEP_MS 100
/* Ageless children that outlive their parents have room for this much of their births. */
#define PILING_MS 60000
#define MOST_ROOM 1e36
/* That gaps may gain by being added up. */
#define SUMMING_ERROR 1.002

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared
#define FOR_CHILDREN(child, effect, parent)                                                        \
    for (const ct_element *child = (parent) + 1; child < (effect)->elements + (parent)->end;       \
         child = (effect)->elements + child->end)
// NOLINTEND(bugprone-macro-parentheses)

static double tick_ms(const ct_element *element) {
    return element->effect->tick_rate > 0 ? 1000.0 / element->effect->tick_rate : 0;
}

/* After its end. It still shows at the last tick of its life; and without ticks, most ends of one
 * with a transform are only seen on a step. */
static double overtime_ms(const ct_element *element) {
    const ct_element_def *def = element->def;
    const bool ends_on_step = element->transform && (def->ends_with_children ||
                                                     def->ends_with_parent || def->linger_ms > 0);
    const double step_ms =
        tick_ms(element) == 0 && ends_on_step ? LONGEST_USUAL_STEP_MS : tick_ms(element);
    return step_ms + (def->linger_ms > 0 ? def->linger_ms + step_ms : 0);
}

/* A life that the game can change has no bound. */
static double longest_life_ms(const ct_element *element, const float *parameters) {
    const ct_number *life = &element->life;
    bool is_open = element->per_life == 0 || element->def->ageless;
    return fmin(is_open ? INFINITY : ct_number_bound(life, parameters), element->longest_ms) +
           overtime_ms(element);
}

static double most_counted(const ct_counted_plan *plan, const float *parameters) {
    return plan->is_endless ? INFINITY : floorf(ct_number_bound(&plan->count, parameters));
}

static double last_counted_ms(const ct_element *element) {
    const ct_counted_plan *plan = element->counted;
    if (!ct_number_is_zero(&plan->start_when) || !ct_number_is_zero(&plan->burst_when))
        return INFINITY;
    const double gaps = most_counted(plan, NULL) - 1,
                 gap_ms = ct_number_bound(&plan->interval, NULL);
    const double span_ms = gaps > 0 && gap_ms > 0 ? gaps * gap_ms * SUMMING_ERROR : 0;
    return fmax(ct_number_range(&plan->wait, NULL).high + span_ms, 0);
}

/* Since the parent's birth. */
static double last_due_ms(const ct_element *element, double parent_ms) {
    const ct_spawn_def *spawn = &element->def->spawn;
    if (spawn->on == CT_SPAWN_ON_DEATH || (element->parent && element->parent->loops))
        return parent_ms;
    if (element->is_counted) return fmin(last_counted_ms(element), parent_ms);
    if (ct_number_is_zero(&element->rate)) return fmin(spawn->delay_ms, parent_ms);
    double spawning_ms = spawn->duration_ms < 0 ? INFINITY : spawn->duration_ms;
    if (spawn->total >= 0 && ct_number_is_constant(&element->rate) && element->rate.min > 0)
        spawning_ms = fmin(spawning_ms, 1000.0 * spawn->total / element->rate.min);
    return fmin(spawn->delay_ms + spawning_ms, parent_ms);
}

static double last_birth_ms(const ct_element *element, double parent_ms) {
    const bool waits = element->transform && element->def->spawn.births_at_step_end;
    return last_due_ms(element, parent_ms) +
           (tick_ms(element) == 0 && waits ? LONGEST_USUAL_STEP_MS : tick_ms(element));
}

/* From the birth of a parent that lives `parent_ms`, until nothing of the element is left. */
static double end_ms(const ct_effect *effect, const ct_element *element, double parent_ms) {
    bool is_bound = element->def->ends_with_parent;
    const double bound_ms = parent_ms + overtime_ms(element);
    double life_ms = fmin(longest_life_ms(element, NULL), is_bound ? bound_ms : INFINITY);
    double family_ms = life_ms;
    FOR_CHILDREN(child, effect, element) {
        family_ms = fmax(family_ms, end_ms(effect, child, life_ms));
        is_bound &= child->def->ends_with_parent && child->end == child->index + 1 &&
                    overtime_ms(child) == 0;
    }
    return fmin(last_birth_ms(element, parent_ms) + family_ms, is_bound ? bound_ms : INFINITY);
}

static double duration_ms(const ct_effect *effect) {
    double longest = 0;
    for (int i = 0; i < effect->element_count; i = effect->elements[i].end) {
        if (effect->elements[i].is_awaited)
            longest = fmax(longest, end_ms(effect, &effect->elements[i], INFINITY));
    }
    if (longest == 0) return 0;
    if (isinf(longest) || effect->def.speed <= 0) return CT_ENDLESS;
    return fmax(longest / effect->def.speed - fmax(effect->def.prewarm_ms, 0), 0);
}

/* Gaps that are drawn seldom stay far below their mean for long. */
static double most_counted_in(const ct_element *element, const float *parameters, double span_ms) {
    const ct_counted_plan *plan = element->counted;
    const ct_range gap_ms = ct_number_range(&plan->interval, parameters);
    const double total = most_counted(plan, parameters), mean_ms = (gap_ms.low + gap_ms.high) / 2;
    if (!ct_number_is_zero(&plan->burst_when) || !(mean_ms > 0)) return total;
    span_ms += fmax(-ct_number_range(&plan->wait, parameters).low, 0) +
               (element->effect->tick_rate > 0 ? 2 * tick_ms(element) : LONGEST_USUAL_STEP_MS);
    const double likely = plan->interval.program || plan->interval.has_curve
                              ? INFINITY
                              : 1.25 * span_ms / mean_ms + 16;
    return fmin(total, floor(fmin(gap_ms.low > 0 ? span_ms / gap_ms.low + 2 : INFINITY, likely)));
}

static double most_alive(const ct_element *element, const float *parameters) {
    const ct_spawn_def *spawn = &element->def->spawn;
    if (element->is_single) return 1;
    double count = roundf(ct_number_bound(&element->burst, parameters));
    double rate = ct_number_bound(&element->rate, parameters);
    double span_ms =
        fmin(longest_life_ms(element, parameters),
             spawn->duration_ms < 0 || element->is_counted ? INFINITY : spawn->duration_ms);
    if (element->parent) {
        double parent_ms = longest_life_ms(element->parent, parameters);
        span_ms = fmin(span_ms, fmax(parent_ms, LONGEST_USUAL_STEP_MS));
    }
    if (element->def->child_count > 0 && !element->is_counted)
        span_ms = fmax(span_ms, LONGEST_USUAL_STEP_MS);
    /* Rounding may leave one more at either end of a life. */
    if (rate > 0) count += floor(span_ms * rate / 1000) + 2;
    if (spawn->total >= 0) count = fmin(count, spawn->total);
    if (element->is_counted) count = most_counted_in(element, parameters, span_ms);
    return fmin(count, spawn->max_particles > 0 ? spawn->max_particles
                       : isinf(count)           ? USUAL_MOST_ALIVE
                                                : CT_MOST_IN_GROUP);
}

/* What one single takes of the budget, where its parent's particles multiply it. */
static double weight_of(size_t bytes, int parts) {
    return fmax(parts, floor((double)bytes / CT_BYTES_A_PARTICLE));
}

static bool reads_parameter(const ct_number *number) {
    return number->program ? number->program->inputs & CT_INPUT(PARAMETER)
                           : number->parameter != CT_NO_PARAMETER;
}

static bool counts_by_parameter(const ct_element *element) {
    const ct_counted_plan *plan = element->counted;
    if (plan && (reads_parameter(&plan->count) || reads_parameter(&plan->wait) ||
                 reads_parameter(&plan->interval)))
        return true;
    return reads_parameter(&element->burst) || reads_parameter(&element->rate) ||
           reads_parameter(&element->life) ||
           (element->parent && reads_parameter(&element->parent->life));
}

static bool never_ends(const ct_element_def *def) {
    return def->ageless && !def->ends_with_parent && !def->ends_with_children &&
           ct_value_is_zero(&def->end_when);
}

static bool piles_up(const ct_element *element) {
    return element->parent && element->def->ageless && !element->def->ends_with_parent &&
           isinf(element->longest_ms) && !counts_by_parameter(element);
}

/* How many groups there are for each living parent, as groups may outlive their parents. */
static double groups_a_parent(const ct_element *element, const float *parameters) {
    const ct_element *parent = element->parent;
    if (!parent || element->def->ends_with_parent || never_ends(parent->def) ||
        (!parent->is_counted && ct_number_is_zero(&parent->rate)))
        return 1;
    const double life_ms = piles_up(element) ? PILING_MS : longest_life_ms(element, parameters);
    double outlasts = life_ms / fmax(longest_life_ms(parent, parameters), 1);
    if (parent->is_counted)
        outlasts = fmin(outlasts, most_counted(parent->counted, parameters) /
                                          fmax(most_alive(parent, parameters), 1) -
                                      1);
    return outlasts >= 0 ? 1 + fmin(outlasts, CT_MOST_IN_GROUP) : 1;
}

static double most_in_run(const ct_element *element, const float *parameters) {
    if (!element) return 1;
    return fmin(most_alive(element, parameters) * groups_a_parent(element, parameters) *
                    most_in_run(element->parent, parameters),
                MOST_ROOM);
}

/* Without its children. */
static double room_of_one(const ct_element *element, bool is_many) {
    double each =
        is_many ? weight_of((element->has_nodes ? element->node_size : 0) + element->drawn_bytes, 1)
                : 0;
    for (int i = 0; i < element->nested_count; i++) {
        const ct_effect *nested = element->nested[i];
        each += nested->particle_room + (is_many ? weight_of(nested->bytes, 0) : 0);
    }
    return each;
}

static double room_of(const ct_effect *effect, const ct_element *element, const float *parameters,
                      bool is_many) {
    is_many |= !element->is_single;
    double each = room_of_one(element, is_many);
    FOR_CHILDREN(child, effect, element) each += room_of(effect, child, parameters, is_many);
    return fmin(each * most_alive(element, parameters) * groups_a_parent(element, parameters),
                MOST_ROOM);
}

static double life_in_tree_ms(const ct_element *element, const float *parameters) {
    const double own_ms = longest_life_ms(element, parameters);
    if (!element->parent || !element->def->ends_with_parent) return own_ms;
    return fmin(own_ms, life_in_tree_ms(element->parent, parameters) + overtime_ms(element));
}

/* That one parent has in a time. */
static double counted_in(const ct_element *element, const float *parameters, double span_ms) {
    const ct_counted_plan *plan = element->counted;
    const ct_range gap_ms = ct_number_range(&plan->interval, parameters);
    const double most = most_alive(element, parameters), mean_ms = (gap_ms.low + gap_ms.high) / 2;
    const bool never_dies =
        isinf(life_in_tree_ms(element, parameters)) && ct_value_is_zero(&element->def->end_when);
    double count = never_dies ? most : most * (span_ms / tick_ms(element) + 1);
    if (mean_ms > 0 && isfinite(mean_ms) && !plan->interval.program &&
        ct_number_is_zero(&plan->burst_when)) {
        const double early_ms = fmax(-ct_number_range(&plan->wait, parameters).low, 0);
        count = fmin(count, ceil((span_ms + early_ms) / mean_ms));
    }
    return fmin(count, most_counted(plan, parameters));
}

/* The most that are born in any stretch of time: what one parent has in it, times the parents that
 * can have any in it. */
static double arrivals_in(const ct_element *element, const float *parameters, double span_ms) {
    const ct_element *parent = element->parent;
    const double parent_ms = parent ? life_in_tree_ms(parent, parameters) : INFINITY;
    span_ms = fmin(span_ms, CT_MOST_IN_GROUP * tick_ms(element));
    double each = 1, spread_ms = 0;
    if (element->is_counted) {
        each = counted_in(element, parameters, fmin(span_ms, parent_ms));
        spread_ms = fmin(last_counted_ms(element), parent_ms) -
                    fmax(ct_number_range(&element->counted->wait, NULL).low, 0);
    }
    return parent ? fmin(each * arrivals_in(parent, parameters, span_ms + fmax(spread_ms, 0)),
                         MOST_ROOM)
                  : each;
}

/* For a tree that ticks and spawns by count, this is far closer than the product of each level's
 * most. Below 0 for any other. */
static double room_by_arrivals(const ct_element *top, const float *parameters) {
    double room = 0;
    for (const ct_element *element = top; element < top + (top->end - top->index); element++) {
        const bool is_one = element->is_single && element->parent &&
                            element->def->spawn.on == CT_SPAWN_ON_BIRTH && !element->loops;
        if (tick_ms(element) == 0 || !(element->is_counted || is_one)) return -1;
        room += room_of_one(element, true) *
                arrivals_in(element, parameters, life_in_tree_ms(element, parameters));
    }
    return room;
}

double ct_effect_particle_room(const ct_effect *effect, const float *parameters) {
    double room = 0;
    for (int i = 0; i < effect->element_count; i = effect->elements[i].end) {
        const double closer = room_by_arrivals(&effect->elements[i], parameters);
        const double most = room_of(effect, &effect->elements[i], parameters, false);
        room += closer >= 0 ? fmin(closer, most) : most;
    }
    return fmin(room, MOST_ROOM);
}

/* Until the last of the children that it waits for has gone. */
static double childrens_ms(const ct_effect *effect, const ct_element *element) {
    double longest = 0;
    FOR_CHILDREN(child, effect, element) {
        if (!child->def->background)
            longest = fmax(longest, last_birth_ms(child, INFINITY) + longest_life_ms(child, NULL));
    }
    return longest;
}

void ct_effect_find_bounds(ct_effect *effect) {
    for (int i = effect->element_count - 1; i >= 0; i--) {
        ct_element *element = &effect->elements[i];
        if (element->def->ends_with_children) element->longest_ms = childrens_ms(effect, element);
    }
    for (int i = effect->element_count - 1; i >= 0; i--) {
        ct_element *element = &effect->elements[i];
        double most = most_alive(element, effect->parameters);
        element->usual_count = (float)fmax(most, 1);
        if (element->is_counted) {
            element->usual_count *= counts_by_parameter(element)
                                        ? CT_MOST_IN_GROUP
                                        : (float)groups_a_parent(element, effect->parameters);
        }
        const bool is_capped =
            piles_up(element) && groups_a_parent(element, effect->parameters) > 1;
        element->most_piled = is_capped ? (float)most_in_run(element, effect->parameters) : 0;
        element->max_particles = counts_by_parameter(element) ? -1 : (int)most;
        effect->counts_by_parameter |= counts_by_parameter(element);
        for (int j = 0; j < element->nested_count; j++)
            element->multiplies |= element->nested[j]->particle_room > 0;
        FOR_CHILDREN(child, effect, element)
        element->multiplies |= child->multiplies || !child->is_single;
    }
    effect->duration_ms = duration_ms(effect);
    effect->particle_room = ct_effect_particle_room(effect, effect->parameters);
}

int ct_element_most_alive(const ct_element *element, const float *parameters) {
    return element->max_particles >= 0 ? element->max_particles
                                       : (int)most_alive(element, parameters);
}
