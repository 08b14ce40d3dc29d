/* Takes particles through a list of poses, in loops. */
#ifdef CT_MODULE_KERNELS

/* Runs each keyframe's operations on the particles that are in it. */
LOOP void keyframes_kernel(const ct_operation *restrict op, const chunk *restrict c) {
    const ct_clocks *clocks = c->clocks;
    moment moments[CHUNK_MEMBERS];
    chunk inside = *c;
    inside.moments = moments;
    inside.in_keyframe = true;
    for (int k = 0; k < clocks->keyframe_count; k++) {
        const ct_keyframe_plan *key = (const ct_keyframe_plan *)op->plan + clocks->keyframes[k];
        for (int i = 0; i < c->size; i++) {
            const unsigned char *rows[LANES];
            for (int lane = 0; lane < LANES; lane++)
                rows[lane] = (const unsigned char *)&clocks->in_keyframe[i * LANES + lane];
            const lanes4 clock = load_rows4(rows, 0);
            mask is_in = within(load(clocks->keyframe + i * LANES), clocks->keyframes[k],
                                clocks->keyframes[k] + 1);
            moments[i] = (moment){clock.v.x, choose(is_in, clock.v.y, splat(CT_VACANT)), clock.v.z,
                                  splat(1), clock.w};
        }
        inside.per_life = key->per_life;
        operate(&key->operations, &inside);
    }
}

#else

#include "effect/modules/keyframes_state.h"

#define KEYFRAME_NOISE_PHASES 65536.0f

typedef struct walk {
    ct_tick *tick;
    ct_keyframes_state *state;
    const ct_keyframes_def *def;
    const ct_keyframe_plan *keys;
} walk;

static double keyframes_duration_ms(const ct_keyframes_def *def) {
    if (def->loops == 0) return 0;
    double loop_ms = 0;
    for (int i = 0; i < def->key_count; i++)
        loop_ms += def->keys[i].duration_ms < 0 ? INFINITY : (double)def->keys[i].duration_ms;
    if (def->loops < 0) return INFINITY;
    return fmax(
        def->delay_ms + def->loops * loop_ms + (def->loops - 1) * fmax(def->loop_delay_ms, 0), 0);
}

static bool prepare_keyframes(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    const ct_keyframes_def *def = &op->def->keyframes;
    if (def->key_count == 0) {
        static const ct_module_kind IDLE = {.is_timeless = true};
        op->kind = &IDLE;
        return op->is_idle = true;
    }
    if (element->keyframes)
        return ct_element_refuse(element, compilation, "it can have only one keyframes module");
    if (!element->is_local)
        return ct_element_refuse(element, compilation,
                                 "keyframes need inherit.position \"always\"");
    if (def->sleeps_at_end && !element->is_one_per_run)
        return ct_element_refuse(element, compilation,
                                 "sleeps_at_end needs a single particle with no parent");
    ct_keyframe_plan *keys =
        ct_arena_allocate(compilation->arena, (size_t)def->key_count, sizeof *keys);
    op->plan = keys;
    op->state_size = sizeof(ct_keyframes_state);
    op->is_idle = true;
    element->keyframes = op;
    element->sleeps = true;
    element->loops = def->loops != 1;
    element->keyframe_count = def->key_count;
    element->longest_ms = fmin(element->longest_ms, keyframes_duration_ms(def));
    const ct_value usual = ct_element_default().life_ms, life = element->def->life_ms;
    if (element->is_single && life.min == usual.min && life.max == usual.max &&
        element->longest_ms > life.max &&
        !ct_element_warn(element, compilation,
                         "it dies at %.0f ms, before its keyframes end; set life_ms to \"endless\"",
                         life.max)) {
        return false;
    }
    double from_ms = 0;
    for (int i = 0; keys && i < def->key_count; i++) {
        const ct_keyframe *key = &def->keys[i];
        keys[i] = (ct_keyframe_plan){
            .per_life = key->duration_ms < 0 ? 0 : 1000 / ct_max((float)key->duration_ms, 1e-6f),
            .pose = {key->position, ct_quat_unit(key->rotation), key->size, key->roll, key->color},
            .from_ms = from_ms};
        if (!ct_operations_compile(&keys[i].operations, key->modules, key->module_count,
                                   key->duration_ms, true, element, compilation))
            return false;
        from_ms += key->duration_ms < 0 ? INFINITY : (double)key->duration_ms;
        bool holds = i + 1 == def->key_count && key->module_count == 0;
        if (key->mode == CT_KEYFRAME_CONTINUE || holds) keys[i].until_ms = from_ms;
        op->is_idle &= key->module_count == 0;
    }
    element->orbit_center = ct_vec3_of(0, 0, 0);
    return keys != NULL;
}

static ct_particle_pose first_pose(const ct_operation *op) {
    return ((const ct_keyframe_plan *)op->plan)->pose;
}

static void set_pose(ct_slot slot, const ct_particle_pose *pose) {
    ct_slot_set_vec3(slot, CT_POSITION, pose->position);
    ct_slot_set_rotation(slot, pose->rotation);
    *ct_slot_floats(slot, CT_SIZE) = pose->size;
    *ct_slot_floats(slot, CT_ROLL) = pose->roll;
    memcpy(ct_slot_color(slot), &pose->color, sizeof pose->color);
}

static void start_keyframes(const ct_operation *op, const ct_element *element, ct_node *node) {
    (void)element;
    node->pose = first_pose(op);
    node->keyframe = CT_NO_INDEX;
}

static void rewind_loop(const ct_operation *op, const walk *w) {
    const ct_particle_pose pose = first_pose(op);
    const ct_slot slot = w->tick->slot;
    set_pose(slot, &pose);
    if (ct_layout_has(slot.layout, CT_CENTER))
        ct_slot_set_vec3(slot, CT_CENTER, ct_vec3_of(0, 0, 0));
    if (ct_layout_has(slot.layout, CT_SIZE_NOISE)) *ct_slot_floats(slot, CT_SIZE_NOISE) = 0;
    w->tick->node->keyframe = CT_NO_INDEX;
    w->tick->keyframe = CT_NO_INDEX;
    w->state->key_time_s = w->state->waited_ms = 0;
    /* The first loop reads the noise that the same modules would outside a keyframe. */
    w->state->noise_phase = w->state->placed
                                ? ct_random_unit(&w->tick->node->random) * KEYFRAME_NOISE_PHASES
                                : (float)(w->tick->node->head.seed >> 16);
    w->state->placed = true;
}

/* Negative for an endless keyframe. */
static double duration_of(const walk *w, int key) {
    bool replaced = key == 0 && w->state->first_duration_ms > 0;
    return replaced ? w->state->first_duration_ms : (double)w->def->keys[key].duration_ms;
}

/* Readies a keyframe's modules for a step that ends `elapsed_ms` into it. They run with the other
 * particles' unless another keyframe's must come after them in the same step. */
static inline void drive(const walk *w, int key, double elapsed_ms, double step_ms) {
    ct_tick *tick = w->tick;
    if (tick->keyframe != CT_NO_INDEX) ct_tick_operate_now(tick);
    float before_s = key == tick->node->keyframe ? w->state->key_time_s : 0;
    tick->node->keyframe = (int16_t)key;
    tick->plan = &w->keys[key];
    tick->clock = ct_keyframe_clock_for(w->state, tick->plan, before_s, elapsed_ms, step_ms);
    if (tick->plan->operations.count > 0) tick->keyframe = key;
}

static void enter_driven(const walk *w, int key, double elapsed_ms) {
    int left = w->tick->node->keyframe;
    if (left != CT_NO_INDEX && left < key)
        drive(w, left, duration_of(w, left), duration_of(w, left) - 1000.0 * w->state->key_time_s);
    for (int skipped = left + 1; skipped < key; skipped++)
        drive(w, skipped, duration_of(w, skipped), duration_of(w, skipped));
    drive(w, key, elapsed_ms, elapsed_ms);
}

static void blend(const walk *w, int key, double elapsed_ms) {
    const ct_particle_pose *from = &w->keys[key].pose,
                           *to = &w->keys[key + (key + 1 < w->def->key_count)].pose;
    w->tick->node->keyframe = (int16_t)key;
    w->state->key_time_s = (float)(elapsed_ms / 1000);
    if (from == to) {
        set_pose(w->tick->slot, from);
        return;
    }
    float f = duration_of(w, key) > 0 ? (float)(elapsed_ms / duration_of(w, key)) : 0;
    bool turns = w->def->keys[key].mode == CT_KEYFRAME_BLEND;
    set_pose(w->tick->slot,
             &(ct_particle_pose){ct_vec3_mix(from->position, to->position, f),
                                 turns ? ct_quat_slerp(from->rotation, to->rotation, f)
                                       : ct_slot_rotation(w->tick->slot),
                                 ct_mix(from->size, to->size, f), ct_mix(from->roll, to->roll, f),
                                 ct_color_mix(from->color, to->color, f)});
}

static void go_to(const walk *w, int key, double elapsed_ms, double step_ms) {
    if (w->def->keys[key].mode != CT_KEYFRAME_CONTINUE) {
        blend(w, key, elapsed_ms);
    } else if (key == w->tick->node->keyframe) {
        drive(w, key, elapsed_ms, step_ms);
    } else {
        enter_driven(w, key, elapsed_ms);
    }
}

static bool has_ended(const walk *w) {
    return w->def->loops >= 0 && w->state->loops >= w->def->loops;
}

/* If the step runs past the last keyframe, the time left over within a loop; otherwise -1. */
static double walk_on(const walk *w, double step_ms) {
    ct_keyframes_state *state = w->state;
    if (has_ended(w)) return -1;
    if (state->waiting) {
        double left_ms = (double)w->def->loop_delay_ms - state->waited_ms;
        state->waited_ms += (float)step_ms;
        if (state->waited_ms < (float)w->def->loop_delay_ms) return -1;
        if (!w->def->whole_steps && left_ms > 0) step_ms = fmax(step_ms - left_ms, 0);
        state->waiting = false;
    }
    state->clock_ms += step_ms;
    double elapsed_ms = state->clock_ms - w->def->delay_ms, loop_ms = 0;
    if (elapsed_ms < 0) return -1;
    for (int key = 0; key < w->def->key_count; key++) {
        double duration = duration_of(w, key);
        if (duration >= 0 && duration <= elapsed_ms) {
            elapsed_ms -= duration;
            loop_ms += duration;
            continue;
        }
        go_to(w, key, elapsed_ms, step_ms);
        return -1;
    }
    if (!w->def->whole_steps && w->def->loop_delay_ms > 0) loop_ms += w->def->loop_delay_ms;
    return loop_ms > 0 ? fmod(elapsed_ms, loop_ms) : INFINITY;
}

/* Counts the loops that a step has passed over. If it has passed the last, takes the particle to
 * the end of that. */
static void count_passed_loops(const walk *w) {
    const int last = w->def->key_count - 1;
    double loop_ms = 0;
    for (int key = 0; key <= last; key++) loop_ms += duration_of(w, key);
    if (w->def->whole_steps || w->def->sleeps_at_end || w->def->loops < 0 || loop_ms <= 0) return;
    double period_ms = loop_ms + fmax(w->def->loop_delay_ms, 0);
    double past_ms = fmax(w->state->clock_ms - w->def->delay_ms - loop_ms, 0);
    double passed = fmin(floor(past_ms / period_ms), w->def->loops - w->state->loops - 1);
    w->state->loops += (int)passed;
    if (w->state->loops + 1 < w->def->loops) return;
    w->state->loops++;
    w->tick->has_last_pose = true;
    w->tick->unlived_ms = past_ms - passed * period_ms;
    w->state->clock_ms -= passed * period_ms;
    double end_ms = duration_of(w, last);
    go_to(w, last, end_ms, end_ms - 1000.0 * w->state->key_time_s);
    if (w->tick->keyframe != CT_NO_INDEX) ct_tick_operate_now(w->tick);
}

static void walk_far(const ct_operation *op, const walk *w) {
    if (!w->state->placed) rewind_loop(op, w);
    double surplus_ms = walk_on(w, w->tick->step_ms);
    if (surplus_ms >= 0) count_passed_loops(w);
    if (surplus_ms >= 0 && !w->tick->has_last_pose) {
        rewind_loop(op, w);
        w->state->waiting = w->tick->restarted = true;
        w->state->loops += w->def->loops >= 0;
        w->state->clock_ms = w->def->delay_ms;
        if (w->def->resets_age) w->tick->node->age_ms = 0;
        if (isfinite(surplus_ms)) walk_on(w, surplus_ms);
    }
    if (has_ended(w) && w->def->sleeps_at_end) {
        ct_group_retire(w->tick->pool, w->tick->node->group);
    } else {
        w->tick->ended |= has_ended(w);
    }
    w->tick->awake &= w->tick->node->keyframe != CT_NO_INDEX;
}

static void advance_keyframes(const ct_operation *op, ct_tick *tick) {
    ct_node *node = tick->node;
    if ((tick->plan = ct_keyframe_holding(op, node, tick->step_ms))) {
        ct_keyframe_go_on(op, tick->plan, node, tick->step_ms, &tick->clock);
        if (tick->plan->operations.count > 0) tick->keyframe = node->keyframe;
        return;
    }
    const walk w = {tick, ct_node_part(node, op->state_offset), &op->def->keyframes, op->plan};
    walk_far(op, &w);
    node->head.elapsed_ms = w.state->clock_ms - w.def->delay_ms;
}

static bool feed_keyframes(const ct_operation *op, ct_node *node, ct_parameter parameter,
                           const ct_parameter_value *value) {
    if (parameter != CT_PARAMETER_FIRST_SPAN) return false;
    ((ct_keyframes_state *)ct_node_part(node, op->state_offset))->first_duration_ms = value->number;
    return true;
}

static bool audit_keyframes(const ct_operation *op, const ct_node *node) {
    const ct_keyframes_state *state = ct_node_part(node, op->state_offset);
    return ct_is_between(node->keyframe, CT_NO_INDEX, op->def->keyframes.key_count - 1) &&
           isfinite(state->clock_ms) &&
           ct_is_between(state->loops, 0, fmax(op->def->keyframes.loops, 0)) &&
           ct_are_flags(&state->waiting, &state->placed);
}

static const ct_choice KEYFRAME_MODES[] = {{"blend", CT_KEYFRAME_BLEND},
                                           {"blend_no_rotation", CT_KEYFRAME_BLEND_NO_ROTATION},
                                           {"continue", CT_KEYFRAME_CONTINUE},
                                           {0}};

/* A keyframe that continues first catches up with the modules of those before it. */
static bool none_continues(const ct_site *key) {
    const ct_keyframes_def *def = &((const ct_module_def *)key->outer->value)->keyframes;
    for (int i = key->index; i < def->key_count; i++) {
        if (def->keys[i].mode == CT_KEYFRAME_CONTINUE) return false;
    }
    return true;
}

#undef OWNER
#define OWNER ct_keyframe
UNUSED(only_blends, none_continues(at->outer), "without the mode \"continue\"");

static const ct_field KEYFRAME_ROWS[] = {
    FIELD(ENUM, mode, "Whether it blends to the next, or carries on by its modules",
          .choices = KEYFRAME_MODES),
    FIELD(MS, duration_ms, "Until the next", .endless = true, NOT_NEGATIVE),
    FIELD(POINT, position, "In the parent"),
    FIELD(ROTATION, rotation, "In the parent"),
    FIELD(FLOAT, size, "The particle's", .initial = {1}),
    FIELD(ANGLE, roll, "About its z axis, or on the screen"),
    FIELD(COLOR, color, "The particle's", WHITE),
    FIELD(LIST, modules, "What drives it in the mode continue",
          ITEMS(ct_module_record, module_count, MOST_MODULES), RULES(&only_blends)),
};
static const ct_record KEYFRAME = {RECORD("keyframe", KEYFRAME_ROWS)};
#undef OWNER
#define OWNER ct_module_def

UNUSED(one_loop, SELF->keyframes.loops == 1, "with one loop");

static const ct_field KEYFRAMES_ROWS[] = {
    FIELD_AS("keys", LIST, keyframes.keys,
             "The first gives the starting pose; with none it does nothing",
             ITEMS(KEYFRAME, keyframes.key_count, MOST_KEYFRAMES)),
    FIELD_AS("delay_ms", MS, keyframes.delay_ms, "The particle sleeps this long at first"),
    FIELD_AS("loops", INT, keyframes.loops, "It dies after the last", .endless = true,
             .initial = {1}, NOT_NEGATIVE),
    FIELD_AS("loop_delay_ms", MS, keyframes.loop_delay_ms, "It sleeps this long between loops",
             RULES(&one_loop)),
    FIELD_AS("resets_age", BOOL, keyframes.resets_age,
             "Its model's animation starts again with each loop", RULES(&one_loop)),
    FIELD_AS("whole_steps", BOOL, keyframes.whole_steps,
             "The step in which a loop's delay ends is played in full", RULES(&one_loop)),
    FIELD_AS("sleeps_at_end", BOOL, keyframes.sleeps_at_end,
             "After the last loop it sleeps until the effect ends, and its sounds play on"),
};

static const ct_module_kind KEYFRAMES_MODULE = {prepare_keyframes,
                                                start_keyframes,
                                                advance_keyframes,
                                                .feed = feed_keyframes,
                                                .audit = audit_keyframes,
                                                .needs = CT_NEEDS(CT_ROTATION) | CT_NEEDS(CT_SIZE) |
                                                         CT_NEEDS(CT_ROLL) | CT_NEEDS(CT_COLOR),
                                                .is_timeless = true};

#endif
