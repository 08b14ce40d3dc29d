/* Teleports, marked or not, leave no streak; fast journeys leave theirs. All moves are along +X. */
#include "support/effect_stage.h"
#include "support/figure.h"

#include "cantrip/recording.h"
#include "cantrip/sound.h"

#define STEP_MS 16
#define HOP_M 3.0f /* too short to count as a teleport unless it is marked */

/* Still particles, a trail and a looping sound. */
static const ct_effect *wake;

static int create_wake(void **state) {
    (void)state;
    ct_element_def elements[] = {ct_element_default(), element_of(CT_RENDERER_TRAIL),
                                 element_of(CT_RENDERER_SOUND)};
    elements[0].spawn.rate = ct_constant(1000);
    elements[0].spawn.duration_ms = CT_ENDLESS;
    elements[0].life_ms = ct_constant(300);
    elements[0].speed = ct_constant(0);
    ct_sound_def *sound = &elements[2].renderer.sound.sound;
    sound->paths = (const char *[]){"hum.wav"};
    sound->path_count = 1;
    sound->loop = true;
    sound->max_distance = 10000;
    ct_effect_def def = effect_of(elements, 3);
    wake = create_effect(&def);
    return 0;
}

static int release_wake(void **state) {
    (void)state;
    ct_effect_release(wake);
    return 0;
}

typedef struct streak {
    int particles, triangles; /* that lie in the middle of a move, or cross it */
    float fastest_sound;
} streak;

static streak streak_in(ct_world *world, float from_x, float to_x) {
    const ct_draw_list *list = ct_world_draw_list(world);
    const float middle = (from_x + to_x) / 2, reach = (to_x - from_x) / 4;
    streak found = {0};
    for (int i = 0; i < list->quad_count; i++)
        found.particles += fabsf(list->quads[i].center.x - middle) < reach;
    for (int i = 0; i < list->index_count; i += 3) {
        int beyond = 0;
        for (int k = 0; k < 3; k++)
            beyond += list->vertices[list->indices[i + k]].position.x > middle;
        found.triangles += beyond == 1 || beyond == 2;
    }
    ct_sounds sounds = ct_world_sounds(world);
    for (int i = 0; i < sounds.count; i++)
        found.fastest_sound = ct_max(found.fastest_sound, ct_vec3_length(sounds.items[i].velocity));
    return found;
}

/* Steps on for long enough for a lagging effect to get there. */
static bool leaves_streak(float to_x) {
    int particles = 0, triangles = 0, doppler = 0;
    for (int i = 0; i < 10; i++) {
        figure_step(STEP_MS, 1);
        streak found = streak_in(figure.world, 0, to_x);
        particles += found.particles, triangles += found.triangles;
        doppler += found.fastest_sound > 1;
    }
    assert_int_equal(triangles > 0, particles > 0);
    assert_int_equal(doppler > 0, particles > 0);
    assert_true(streak_in(figure.world, to_x - 3, to_x + 3).particles > 0);
    return particles > 0;
}

static void open_figure(const ct_rig_def *def, const ct_world_def *world) {
    figure_open(def, world);
    ct_world_set_view(figure.world, &(ct_view){.position = {0, 0, -10}});
}

static void move_figure(float x) {
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(x, 0, 0), (ct_quat){0});
}

static ct_instance attach_to(ct_actor actor) {
    return ct_effect_start(figure.world, &(ct_instance_def){wake, .actor = actor}, NULL);
}

static void cast_at_figure(ct_skill_def def) {
    def.fire_delay_ms = 0;
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    ct_cast(figure.world, &(ct_cast_def){skill, .target = figure.actor, .origin = &(ct_vec3){0}});
    ct_skill_release(skill);
}

enum { ATTACHED, ON_CHILD, IDLE_CUE, LAGGING_CUE, CHILDS_CUE, RIDING_SHOT, HIT_EFFECT, FOLLOWERS };

static void open_with(int follower, bool right_handed) {
    ct_rig_def plain = figure_def(), glowing = plain;
    glowing.idle_effects = &(ct_cue_def){
        .type = CT_CUE_EFFECT, .effect.effect = wake, .lag_ms = follower == LAGGING_CUE ? 60 : 0};
    glowing.idle_effect_count = 1;
    open_figure(follower == IDLE_CUE || follower == LAGGING_CUE ? &glowing : &plain,
                &(ct_world_def){.right_handed = right_handed});
    ct_child_def pet = {"pet", .rig = figure_rig(follower == CHILDS_CUE ? &glowing : &plain),
                        .hook = "chest"};
    ct_actor child = ct_actor_attach(figure.world, figure.actor, &pet, NULL);
    if (follower == ATTACHED || follower == ON_CHILD)
        attach_to(follower == ATTACHED ? figure.actor : child);
    ct_skill_def skill = ct_skill_default();
    skill.flight_ms = follower == RIDING_SHOT ? 5000 : 0;
    skill.motion.type = CT_MOTION_ON_TARGET;
    skill.hit.follow = true;
    *(follower == RIDING_SHOT ? &skill.fly.effect.effect : &skill.hit.effect.effect) = wake;
    if (follower == RIDING_SHOT || follower == HIT_EFFECT) cast_at_figure(skill);
    figure_step(STEP_MS, 10);
}

TEST(whatever_follows_an_actor_streaks_on_a_short_move_unless_that_is_marked) {
    enum { UNMARKED, BEFORE, AFTER, WAYS };
    for (int i = 0; i < FOLLOWERS * WAYS; i++) {
        open_with(i / WAYS, i & 1);
        if (i % WAYS == BEFORE) ct_actor_mark_teleport(figure.world, figure.actor);
        move_figure(HOP_M);
        if (i % WAYS == AFTER) ct_actor_mark_teleport(figure.world, figure.actor);
        if (leaves_streak(HOP_M) != (i % WAYS == UNMARKED)) fail_msg("case %d", i);
    }
}

TEST(a_sudden_long_move_needs_no_mark) {
    for (int i = 0; i < FOLLOWERS * 2; i++) {
        const float x = i & 1 ? 500 : 12;
        open_with(i / 2, false);
        move_figure(x);
        if (leaves_streak(x)) fail_msg("case %d", i);
    }
}

TEST(a_mark_lasts_for_one_step) {
    open_with(ATTACHED, false);
    ct_actor_mark_teleport(figure.world, figure.actor);
    figure_step(STEP_MS, 1);
    move_figure(HOP_M);
    assert_true(leaves_streak(HOP_M));
}

static ct_instance open_with_loose_instance(void) {
    open_figure(NULL, NULL);
    ct_instance instance = attach_to((ct_actor){0});
    figure_step(STEP_MS, 10);
    return instance;
}

static void move_instance(ct_instance instance, float x) {
    ct_instance_move(figure.world, instance, ct_vec3_of(x, 0, 0), (ct_quat){0});
}

TEST(an_instances_mark_waits_while_it_is_paused) {
    for (int marked = 0; marked < 2; marked++) {
        ct_instance instance = open_with_loose_instance();
        ct_instance_set_paused(figure.world, instance, true);
        move_instance(instance, HOP_M);
        if (marked) ct_instance_mark_teleport(figure.world, instance);
        figure_step(STEP_MS, 3);
        ct_instance_set_paused(figure.world, instance, false);
        figure_step(STEP_MS, 1);
        assert_int_equal(streak_in(figure.world, 0, HOP_M).particles > 0, !marked);
    }
}

TEST(a_mark_is_saved_and_replayed) {
    for (int i = 0; i < 4; i++) {
        const bool of_actor = i & 1, whole = i & 2;
        ct_instance instance = open_with_loose_instance();
        if (of_actor) open_with(ATTACHED, false);
        ct_world_start_recording(figure.world, NULL, NULL);
        of_actor ? move_figure(HOP_M) : move_instance(instance, HOP_M);
        if (of_actor) ct_actor_mark_teleport(figure.world, figure.actor);
        if (!of_actor) ct_instance_mark_teleport(figure.world, instance);
        ct_snapshot *snapshot = ct_snapshot_create(figure.world);
        (whole ? ct_world_save : ct_world_save_gameplay)(figure.world, snapshot, NULL);
        figure_step(STEP_MS, 2);
        ct_world_restore(figure.world, snapshot, NULL);
        ct_snapshot_destroy(snapshot);
        assert_false(leaves_streak(HOP_M));

        const ct_rig *rigs[] = {figure.rig};
        ct_replay_def def = {.definitions = {.effects = &wake, .effect_count = 1, rigs, 1}};
        def.bytes = ct_world_recording_bytes(figure.world, &def.size, NULL);
        ct_replay *replay = ct_replay_create(&def, NULL);
        assert_true(ct_replay_step(replay, NULL));
        assert_int_equal(streak_in(ct_replay_world(replay), 0, HOP_M).particles, 0);
        ct_replay_destroy(replay);
    }
}

TEST(a_mispredicted_teleport_is_undone_without_a_streak) {
    for (int marked = 0; marked < 2; marked++) {
        const float x = marked ? HOP_M : 500;
        open_with(ATTACHED, false);
        ct_snapshot *snapshot = ct_snapshot_create(figure.world);
        ct_world_save_gameplay(figure.world, snapshot, NULL);
        move_figure(x);
        if (marked) ct_actor_mark_teleport(figure.world, figure.actor);
        figure_step(STEP_MS, 3);
        ct_world_restore(figure.world, snapshot, NULL);
        ct_snapshot_destroy(snapshot);
        figure_step(STEP_MS, 5);
        streak found = streak_in(figure.world, 0, x);
        assert_int_equal(found.particles + found.triangles, 0);
    }
}

TEST(a_marked_teleport_carries_a_chain_along_whole) {
    ct_rig_def def = figure_def();
    def.chains = &(ct_chain_def){.root = "tail0", .tip = "tail3", .gravity = {0, -9.8f, 0}};
    def.chain_count = 1;
    ct_vec3 tips[3];
    for (int i = 0; i < 3; i++) {
        open_figure(&def, NULL);
        figure_step(STEP_MS, 10);
        if (i > 0) move_figure(0.5f);
        if (i > 1) ct_actor_mark_teleport(figure.world, figure.actor);
        figure_step(STEP_MS, 1);
        tips[i] = figure_at("tail3");
    }
    assert_true(tips[1].x < 0.4f);
    assert_vec3(tips[2], 0.5f, tips[0].y, tips[0].z, 1e-4);
}

static void assert_unbroken(float from_x, float to_x) {
    streak found = streak_in(figure.world, from_x, to_x);
    assert_true(found.particles > 0 && found.triangles > 0);
}

TEST(a_shot_of_any_speed_is_never_taken_to_jump) {
    for (int i = 0; i < 6; i++) {
        const float speed = i & 1 ? 50000 : 900, stride = speed * STEP_MS / 1000;
        open_figure(NULL, NULL);
        move_figure(100 * stride);
        ct_skill_def def = ct_skill_default();
        def.motion.type = i / 2 == 1 ? CT_MOTION_HELIX : CT_MOTION_LINEAR;
        def.motion.speed = speed;
        def.fly.effect.effect = wake;
        cast_at_figure(def);
        figure_step(STEP_MS, 1);
        for (int step = 0; step < 3; step++) {
            if (i / 2 == 2) ct_actor_mark_teleport(figure.world, figure.actor);
            figure_step(STEP_MS, 1);
        }
        for (int step = 0; step < 3; step++)
            assert_true(streak_in(figure.world, (float)step * stride, (float)(step + 1) * stride)
                            .triangles > 0);
    }
}

TEST(a_bullet_that_the_game_moves_is_unbroken_through_uneven_steps_and_rollbacks) {
    static const float STEPS_MS[] = {16, 16, 2, 0, 50, 8, 16, 16, 16, 16, 16, 16, 16, 16};
    enum { SAVED = 6, LAST = sizeof STEPS_MS / sizeof *STEPS_MS - 1 };
    open_figure(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_instance bullet = attach_to((ct_actor){0});
    figure_step(0, 1);
    float x[LAST + 2] = {0};
    bool rolled = false;
    for (int i = 0; i <= LAST; i++) {
        if (i == SAVED) ct_world_save_gameplay(figure.world, snapshot, NULL);
        if (i == LAST && !rolled) {
            ct_world_restore(figure.world, snapshot, NULL);
            i = SAVED, rolled = true;
        }
        x[i + 1] = x[i] + 0.9f * STEPS_MS[i];
        move_instance(bullet, x[i + 1]);
        figure_step(STEPS_MS[i], 1);
    }
    ct_snapshot_destroy(snapshot);
    for (int i = 0; i <= LAST; i++) {
        if (STEPS_MS[i] >= 8) assert_unbroken(x[i], x[i + 1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_follows_an_actor_streaks_on_a_short_move_unless_that_is_marked),
        cmocka_unit_test(a_sudden_long_move_needs_no_mark),
        cmocka_unit_test(a_mark_lasts_for_one_step),
        cmocka_unit_test(an_instances_mark_waits_while_it_is_paused),
        cmocka_unit_test(a_mark_is_saved_and_replayed),
        cmocka_unit_test(a_mispredicted_teleport_is_undone_without_a_streak),
        cmocka_unit_test(a_marked_teleport_carries_a_chain_along_whole),
        cmocka_unit_test(a_shot_of_any_speed_is_never_taken_to_jump),
        cmocka_unit_test(
            a_bullet_that_the_game_moves_is_unbroken_through_uneven_steps_and_rollbacks)};
    return cmocka_run_group_tests(tests, create_wake, release_wake);
}
