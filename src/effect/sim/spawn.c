/* How many particles each group bears in a step, and when. */
#include "base/inline.h"
#include "effect/sim/anchors.h"
#include "effect/sim/birth.h"
#include "effect/sim/frame.h"

#define THIN_FROM_M 10.0f
#define THIN_ALL_FROM_M 40.0f
#define THIN_REACH_PER_M (10 / 1.2f) /* for each metre of an effect's radius */
#define SMALLEST_RADIUS_M 2.0f /* taken where births are spread, as bounds need not be given */
#define MOST_DUE 1e9f
/* The room that an effect needs is counted only so far. Below this share, every level is cut. */
#define STARVED_SHARE 1e-26f
/* A birth that is due just as the rate ends must not be lost to rounding. */
#define LAST_BIRTH_SLACK 0.01f
enum { THIN_NEAR_ABOVE = 3 };

/* One group in one step. */
typedef struct spawning {
    ct_particles *pool;
    int index;
    ct_group *group;
    const ct_parent *parent;
    const ct_run *run;
    float clock_ms; /* since the spawn's start, at the end of the step */
    float step_ms;
    float lived_ms; /* the part of the step before the parent died */
} spawning;

/* What a group's births change of it. It is put back only once there is room for them. */
typedef struct ledger {
    int32_t spent;
    float owed, kept;
    int64_t shed;
} ledger;

/* The budget thins each line of descent once, and as high up as it can, since that spares the most
 * memory. A group that leads to more particles keeps one, and passes the rest of the cut on. */
static float own_share(const ct_element *element, float *share) {
    if (element->parent) own_share(element->parent, share);
    if (element->is_single || *share <= 0) return element->is_single ? 1 : 0;
    float own = element->multiplies ? ct_clamp(1 / element->usual_count, *share, 1) : *share;
    /* A counted group rounds up to a whole particle, whose descendants must pay for that. */
    const float most = (float)element->max_particles;
    if (element->multiplies && element->is_counted && own * most > 1)
        own = ct_clamp(ceilf(own * most - 0.001f) / most, own, 1);
    *share /= own;
    return own;
}

float ct_element_share_left(const ct_element *element, float share) {
    if (share < 1 && share > STARVED_SHARE) own_share(element, &share);
    return share;
}

float ct_element_own_share(const ct_element *element, float share) {
    if (share <= STARVED_SHARE && !element->is_single) return share;
    return share < 1 ? own_share(element, &share) : 1;
}

static int thin_by_distance(const spawning *s, int due, float *share) {
    const ct_element *element = s->pool->element;
    float distance = ct_run_distance(s->run, ct_system_camera(s->pool->system));
    if (distance <= THIN_FROM_M) return due;
    float radius = ct_vec3_distance(element->effect->bounds.min, element->effect->bounds.max) / 2;
    if (!element->def->spawn.births_at_step_start) {
        *share *= ct_min(ct_max(radius, SMALLEST_RADIUS_M) * THIN_REACH_PER_M / distance, 1);
        return due;
    }
    if (distance <= THIN_ALL_FROM_M && due <= THIN_NEAR_ABOVE) return due;
    return (int)ceilf((float)due * ct_clamp(radius * THIN_REACH_PER_M / distance, 0, 1));
}

/* How many of those due are to be born, after the total, the distance and the budget. */
static int allowed(const spawning *s, ledger *book, int due, float budget) {
    int total = s->pool->element->def->spawn.total;
    if (total >= 0 && due > total - book->spent) due = total - book->spent;
    float share = budget;
    if (s->run->settings.thins_by_distance && !s->pool->element->is_single)
        due = thin_by_distance(s, due, &share);
    int count = due;
    if (share < 1) {
        book->kept += (float)due * share;
        count = book->kept < (float)due ? (int)book->kept : due;
        book->kept -= (float)count;
        if (budget < 1) book->shed += due - count;
    }
    if (total >= 0) book->spent += due;
    return count;
}

static float number_of(const spawning *s, const ct_number *number) {
    if (ct_number_is_constant(number)) return number->min;
    float duration_ms = s->pool->element->def->spawn.duration_ms;
    float middle_s = ct_max(s->clock_ms - s->step_ms / 2, 0) / 1000;
    return ct_number_at(number, ct_run_parameters(s->pool->system, s->parent->run), s->parent->seed,
                        middle_s, duration_ms > 0 ? 1000 / duration_ms : 0);
}

/* The part of the step in which the rate holds, in seconds from its start. */
typedef struct window {
    float from_s, length_s;
} window;

static inline window window_of(const spawning *s) {
    const ct_spawn_def *def = &s->pool->element->def->spawn;
    if (def->duration_ms < 0 && s->clock_ms >= s->step_ms && s->lived_ms == s->step_ms)
        return (window){0, s->group->pace.step_s};
    float from_ms = def->births_at_step_start ? 0 : ct_max(s->step_ms - s->clock_ms, 0);
    float to_ms = def->duration_ms < 0
                      ? s->lived_ms
                      : ct_min(s->lived_ms, s->step_ms - (s->clock_ms - def->duration_ms));
    return (window){from_ms / 1000, ct_max(to_ms - from_ms, 0) / 1000};
}

static inline bool is_emitting(const spawning *s) {
    const ct_element *element = s->pool->element;
    const ct_run_settings *run = &s->run->settings;
    if (element->is_single) return true;
    bool faded = run->fading && element->def->on_fade == CT_FADE_STOP && !s->group->ignores_fade;
    return !faded && !run->emission_stopped &&
           !ct_run_is_far(s->run, element, ct_system_camera(s->pool->system));
}

/* The element's position, as far as the parent's rotation and size are taken at birth. */
CT_NEVER_INLINE ct_vec3 offset_of(const spawning *s) {
    const ct_element *element = s->pool->element;
    const ct_inherit_def *inherit = &element->inherit;
    ct_inheritance latest = element->is_local ? CT_INHERIT_AT_BIRTH : CT_INHERIT_ALWAYS;
    ct_space parent = ct_parent_frame(s->pool, s->index, element->ground_rule);
    ct_vec3 offset = element->def->position;
    if (inherit->rotation != CT_INHERIT_NEVER && inherit->rotation <= latest)
        offset = ct_quat_rotate(parent.rotation, offset);
    if (inherit->scale != CT_INHERIT_NEVER && inherit->scale <= latest)
        offset = ct_vec3_scale(offset, parent.scale);
    return element->is_local ? offset
                             : ct_vec3_scale(offset, ct_run_scale(s->pool->system, s->run));
}

/* Where the shape is now, in the space of its particles. */
static inline ct_vec3 origin_of(const spawning *s) {
    const ct_element *element = s->pool->element;
    if (element->transform) return ct_vec3_of(0, 0, 0);
    ct_vec3 at = element->def->position;
    if (at.x != 0 || at.y != 0 || at.z != 0) at = offset_of(s);
    if (element->is_local) return at;
    bool is_the_run = !element->parent && element->ground_rule == 0;
    ct_vec3 parent = is_the_run ? s->run->settings.origin : ct_parent_origin(s->pool, s->index);
    ct_vec3 near = ct_vec3_sub(parent, s->group->anchor);
    if (ct_is_beyond_anchor(near)) {
        ct_group_move_anchor(s->pool, s->index);
        near = ct_vec3_sub(parent, s->group->anchor);
    }
    return ct_vec3_add(near, at);
}

int ct_pool_admits(const ct_particles *pool, int coming, int wanted, float share) {
    if (pool->element->most_piled == 0) return wanted;
    const float most = pool->element->most_piled * share * (float)pool->system->counts.living;
    return (int)ct_clamp(ceilf(most) - (float)(pool->counts.alive + coming), 0, (float)wanted);
}

typedef enum outcome { BORN, NEEDS_MEMORY } outcome;

/* `due` is what the rate owes, with the fraction from before. */
CT_NEVER_INLINE outcome bear(const spawning *s, ct_birth_batch *batch, ct_vec3 to, float rate,
                             float due) {
    ct_particles *pool = s->pool;
    const ct_element *element = pool->element;
    ct_group *group = s->group;
    const window w = window_of(s);
    const float budget = ct_element_own_share(element, s->run->share);
    ledger book = {group->spent, group->owed, group->kept, 0};
    const float way_s = s->lived_ms / 1000;
    ct_birth_series burst = {.first_s = w.from_s, .way_s = way_s}, stream = {.way_s = way_s};
    if (!group->started) {
        float wanted =
            element->is_single ? 1 : ct_clamp(number_of(s, &element->burst) + 0.5f, 0, MOST_DUE);
        if (wanted >= 1) burst.count = allowed(s, &book, (int)wanted, budget);
    }
    due = ct_clamp(due, 0, MOST_DUE);
    book.owed = due - truncf(due);
    if (due >= 1 && (stream.count = allowed(s, &book, (int)due, budget)) > 0) {
        stream.apart_s = truncf(due) / (float)stream.count / rate;
        stream.first_s = w.from_s + stream.apart_s - group->owed / rate;
    }
    int most = ct_element_most_alive(element, ct_run_parameters(pool->system, s->parent->run));
    if (budget < 1) most = (int)ceilf((float)most * budget);
    int room = element->shape.is_empty || most < group->count ? 0 : most - group->count;
    room = ct_pool_admits(pool, batch->count, room, s->run->share);
    int64_t asked = (int64_t)burst.count + stream.count;
    int wanted = asked < room ? (int)asked : room;
    if (!ct_particles_have_room(pool, batch->count + wanted)) {
        if (pool->system->top->on_task) return NEEDS_MEMORY;
        if (!ct_particles_reserve(pool, batch->count + wanted)) book.shed += wanted, room = 0;
    }
    bool follows_on = group->placed && !s->run->settings.jumped;
    ct_vec3 from = follows_on ? group->origin : to;
    group->origin = to;
    group->spent = book.spent, group->owed = book.owed, group->kept = book.kept;
    pool->system->top->shed_particles += book.shed;
    room += group->count;
    if (burst.count > 0) ct_birth_batch_add(batch, s->index, from, burst, room - group->count);
    if (stream.count > 0) ct_birth_batch_add(batch, s->index, from, stream, room - group->count);
    return BORN;
}

/* Whether the rate has had its time. It uses up its total even while it makes nothing. */
static inline bool has_run_out(const spawning *s) {
    const ct_element *element = s->pool->element;
    const ct_spawn_def *def = &element->def->spawn;
    if (def->duration_ms >= 0 && s->clock_ms >= def->duration_ms) return true;
    return def->total >= 0 && !def->births_at_step_start && ct_number_is_constant(&element->rate) &&
           s->clock_ms * element->rate.min >= 1000 * (float)def->total;
}

static inline bool is_spent(const spawning *s) {
    const ct_element *element = s->pool->element;
    const ct_spawn_def *def = &element->def->spawn;
    if (s->parent->life == CT_DEAD) return true;
    if (element->parent && element->parent->loops) return false;
    return ct_number_is_zero(&element->rate) ||
           (def->total >= 0 && s->group->spent >= def->total) || has_run_out(s);
}

static inline outcome spawn(spawning *s, ct_birth_batch *batch) {
    const ct_element *element = s->pool->element;
    ct_group *group = s->group;
    bool is_dead = s->parent->life == CT_DEAD;
    if (element->def->spawn.on == CT_SPAWN_ON_DEATH && !is_dead) return BORN;
    s->step_ms = (float)ct_children_step_ms(s->parent, s->run);
    s->lived_ms = s->parent->step_ms >= 0 ? (float)s->parent->step_ms : s->step_ms;
    s->clock_ms = element->def->spawn.on == CT_SPAWN_ON_DEATH
                      ? s->step_ms - s->lived_ms
                      : (float)(s->parent->elapsed_ms - element->def->spawn.delay_ms);
    ct_vec3 to = origin_of(s);
    if (s->clock_ms < s->step_ms - s->lived_ms) {
        group->origin = to;
        group->placed =
            !element->def->spawn.births_at_step_start && !element->def->spawn.starts_in_place;
        if (is_dead) ct_group_spend(s->pool, s->index);
        return BORN;
    }
    const bool is_last = is_dead || has_run_out(s);
    if (is_emitting(s)) {
        float rate = number_of(s, &element->rate), due = group->owed + rate * window_of(s).length_s;
        if (is_last && window_of(s).length_s > 0 && !element->def->spawn.births_at_step_start &&
            !element->def->spawn.may_miss_last)
            due += LAST_BIRTH_SLACK;
        if (group->started && due >= 0 && due < 1) {
            group->owed = due;
        } else if (bear(s, batch, to, rate, due) == NEEDS_MEMORY) {
            return NEEDS_MEMORY;
        }
    }
    group->origin = to;
    group->placed = group->started = true;
    if (is_spent(s)) ct_group_spend(s->pool, s->index);
    return BORN;
}

void ct_node_note_birthplace(ct_particles *pool, const ct_node *node) {
    CT_FOR_CHILD_POOLS(child, pool->system, pool->element) {
        const ct_spawn_def *def = &child->element->def->spawn;
        if (def->on == CT_SPAWN_ON_DEATH || def->births_at_step_start || child->element->transform)
            continue;
        int index = ct_node_index(pool, node);
        const spawning s = {child, index, ct_group_at(child, index), &node->head,
                            .run = ct_run_at(pool->system, node->head.run)};
        s.group->origin = origin_of(&s);
        s.group->placed = true;
    }
}

bool ct_particles_spawn(ct_particles *pool) {
    ct_system *system = pool->system;
    const ct_array parents = *ct_particles_parents(pool);
    ct_birth_batch batch;
    ct_birth_batch_open(&batch, pool);
    spawning s = {.pool = pool, .index = system->cursor};
    for (; s.index < pool->groups.count && pool->counts.spawning_groups > 0; s.index++) {
        s.group = ct_group_at(pool, s.index);
        if (s.group->phase != CT_SPAWNING || s.group->pace.step_s < 0) continue;
        s.parent = ct_array_at(&parents, s.index);
        s.run = ct_run_at(system, s.parent->run);
        if (spawn(&s, &batch) == BORN) continue;
        ct_birth_batch_flush(&batch);
        system->cursor = s.index;
        return false;
    }
    ct_birth_batch_flush(&batch);
    return true;
}
