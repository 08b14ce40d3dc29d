#include "support/firing_range.h"

#include <stdlib.h>

enum { MOST_EVENTS = 1 << 16, MOST_EFFECTS = 64, MOST_STEPS = 100000 };

firing_range range;
static logged_event events[MOST_EVENTS];
static const ct_effect *effects[MOST_EFFECTS];
static int effect_count;

void range_close(void) {
    if (range.world) ct_world_destroy(range.world);
    ct_skill_release(range.skill);
    range = (firing_range){.log = events};
}

__attribute__((destructor)) static void close_for_good(void) {
    range_close();
    while (effect_count > 0) ct_effect_release(effects[--effect_count]);
}

ct_skill_def range_skill(ct_motion_type motion) {
    ct_skill_def def = ct_skill_default();
    def.motion.type = motion;
    def.flight_ms = 1000;
    def.fire_delay_ms = 0;
    return def;
}

const ct_effect *range_effect(int span_ms, float speed) {
    ct_element_def element = ct_element_default();
    element.renderer = ct_renderer_default(CT_RENDERER_OWNER);
    element.life_ms = ct_constant((float)span_ms);
    ct_effect_def def = ct_effect_default();
    def.elements = &element;
    def.element_count = 1;
    def.speed = speed;
    assert_true(effect_count < MOST_EFFECTS);
    const ct_effect *effect = ct_effect_create(&def, NULL, NULL);
    assert_non_null(effect);
    effects[effect_count++] = effect;
    return effect;
}

void range_open_in(ct_world_def world, const ct_skill_def *skill, ct_vec3 target) {
    range_close();
    ct_error error = {0};
    range.world = ct_world_create(&world, &error);
    if (skill) range.skill = ct_skill_create(skill, NULL, &error);
    assert_string_equal(error.message, "");
    range.caster = ct_actor_create(range.world, &(ct_actor_def){.game_id = 1});
    range.target = ct_actor_create(range.world, &(ct_actor_def){.game_id = 2, .position = target});
}

void range_open(const ct_skill_def *skill, ct_vec3 target) {
    range_open_in((ct_world_def){.report_moves = true}, skill, target);
}

ct_actor range_add_actor(ct_vec3 position) {
    return ct_actor_create(range.world, &(ct_actor_def){.position = position});
}

void range_move(ct_actor actor, ct_vec3 position) {
    ct_actor_move(range.world, actor, position, ct_quat_identity());
}

ct_attack range_cast(ct_cast_def def) {
    if (!def.skill) def.skill = range.skill;
    if (!def.caster.id) def.caster = range.caster;
    if (!def.target.id && !def.point && !def.targets) def.target = range.target;
    ct_attack attack = ct_cast(range.world, &def);
    assert_true(attack.id != 0);
    return attack;
}

ct_attack range_fire(const ct_skill_def *skill, ct_vec3 target) {
    range_open(skill, target);
    ct_attack attack = range_cast((ct_cast_def){0});
    range_step(0, 1);
    return attack;
}

void range_step(double step_ms, int count) {
    for (int i = 0; i < count; i++) {
        ct_world_step(range.world, step_ms);
        ct_events news = ct_world_events(range.world);
        assert_true(range.log_count + news.count <= MOST_EVENTS);
        for (int j = 0; j < news.count; j++) {
            events[range.log_count++] =
                (logged_event){ct_world_time_ms(range.world), news.items[j]};
        }
    }
}

void range_finish(double step_ms) {
    for (int i = 0; ct_world_get_stats(range.world).attacks > 0; i++) {
        assert_true(i < MOST_STEPS);
        range_step(step_ms, 1);
    }
}

int range_count(ct_event_type type) {
    int count = 0;
    for (int i = 0; i < range.log_count; i++) count += events[i].event.type == type;
    return count;
}

const logged_event *range_event(ct_event_type type, int nth) {
    for (int i = 0, seen = 0; i < range.log_count; i++) {
        if (events[i].event.type == type && seen++ == nth) return &events[i];
    }
    fail_msg("there is no event %d of type %d", nth, (int)type);
    return events;
}

ct_shot_info range_shot(uint32_t serial) {
    ct_shot_info info = {0};
    assert_true(ct_shot_get_info(range.world,
                                 range_event(CT_EVENT_WAIT, (int)serial - 1)->event.shot, &info));
    return info;
}

int range_showing(const ct_effect *effect, ct_handover *first) {
    const ct_draw_list *list = ct_world_draw_list(range.world);
    int count = 0;
    if (first) *first = (ct_handover){0};
    for (int i = 0; i < list->handover_count; i++) {
        if (list->handovers[i].element != ct_effect_get_def(effect)->elements) continue;
        if (count++ == 0 && first) *first = list->handovers[i];
    }
    return count;
}
