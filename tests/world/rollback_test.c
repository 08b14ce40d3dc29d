/* Restoring gameplay alone. A world that mispredicts and rolls back is compared with a twin that
 * was only ever given the true inputs. */
#include "support/counting_allocator.h"
#include "support/effect_stage.h"
#include "support/figure.h"
#include "support/firing_range.h"

#include "cantrip/instance.h"
#include "cantrip/snapshot.h"

#include <string.h>

#define STEP_MS (1000.0 / 60)
enum { ACTORS = 4, SKILLS = 3, AURAS = 3, FRAMES = 240, WINDOW = 8, MOST_SHOTS = 512 };
enum { SEEDS = 48, TRUTH = 0, BURST_MS = 333 };

static const ct_effect *glow, *burst;
static const ct_skill *skills[SKILLS];
static const ct_rig *rig;

/* Everything here is rolled back, as a game's own state would be. */
typedef struct game {
    ct_world *world;
    ct_instance auras[AURAS];
    ct_attack attacks[FRAMES + WINDOW]; /* by the frame of their cast */
} game;

static int create_definitions(void **state) {
    (void)state;
    glow = range_effect(CT_ENDLESS, 1);
    burst = range_effect(BURST_MS, 1);
    for (int i = 0; i < SKILLS; i++) {
        ct_skill_def def = range_skill(CT_MOTION_LINEAR);
        def.motion.speed = 14;
        def.fly.effect.effect = glow;
        def.fly.fade_out = def.fly.stop_emitting = i > 0;
        def.fly.fade_ms = 71 * i;
        def.hit.effect.effect = i == 2 ? glow : burst;
        def.hit.endless_limit_ms = 277;
        def.hit.follow = i == 1;
        def.cluster.count = i + 1;
        def.cluster.interval_ms = 40;
        skills[i] = ct_skill_create(&def, NULL, NULL);
    }
    ct_cue_def cue = {.type = CT_CUE_EFFECT, .effect.effect = glow, .scale = 1, .speed = 1};
    ct_cue_def fading = cue;
    fading.span_ms = 210;
    fading.fade_ms = 90;
    ct_rig_def def = figure_def();
    def.idle_effects = &cue;
    def.idle_effect_count = 1;
    def.actions = &(ct_action_def){.name = "wave",
                                   .parts = &(ct_action_part_def){.clip = "turn", .loops = 1},
                                   .part_count = 1,
                                   .cues = &fading,
                                   .cue_count = 1,
                                   .loops = 1};
    def.action_count = 1;
    rig = ct_rig_create(&def, NULL, NULL);
    return !rig;
}

static int release_definitions(void **state) {
    (void)state;
    for (int i = 0; i < SKILLS; i++) ct_skill_release(skills[i]);
    ct_rig_release(rig);
    return 0;
}

static ct_actor summon(ct_world *world, uint32_t number) {
    ct_actor_def def = {
        .rig = rig, .position = {0, 0, 3.1f * (float)number}, .game_id = number + 1};
    ct_actor_create(world, &def);
    return ct_actor_from_game_id(def.game_id);
}

static game open_game(void) {
    game g = {.world = ct_world_create(NULL, NULL)};
    ct_world_set_modifier_effect(g.world, CT_MODIFIER_CRITICAL, burst, NULL);
    return g;
}

static void steer_a_shot(ct_world *world, ct_random *random) {
    ct_shot shots[MOST_SHOTS];
    ct_shot_info shot;
    uint32_t count = (uint32_t)ct_world_shots(world, shots, MOST_SHOTS);
    if (count == 0) return;
    ct_shot chosen = shots[ct_random_below(random, count)];
    ct_shot_get_info(world, chosen, &shot);
    uint32_t choice = ct_random_below(random, 8);
    if (choice < 4) ct_attack_set_paused(world, shot.attack, choice == 0);
    if (choice == 4)
        ct_attack_set_time_scale(world, shot.attack, 0.5f * (float)ct_random_below(random, 5));
    if (choice == 5) ct_attack_cancel(world, shot.attack);
    if (choice == 6) ct_shot_end_at(world, chosen, shot.position);
}

static void steer_an_aura(game *g, ct_actor bearer, ct_random *random) {
    ct_instance *aura = &g->auras[ct_random_below(random, AURAS)];
    uint32_t choice = ct_random_below(random, 8);
    if (choice < 3) ct_instance_stop(g->world, *aura);
    if (choice < 2)
        *aura = ct_effect_start(g->world, &(ct_instance_def){glow, .actor = bearer}, NULL);
    if (choice == 3) ct_instance_fade_out(g->world, *aura, 110, 40);
    if (choice == 4) ct_instance_set_paused(g->world, *aura, ct_random_below(random, 2));
    if (choice == 5) ct_instance_set_alpha(g->world, *aura, ct_random_unit(random), 120);
    if (choice == 6) ct_instance_set_scale(g->world, *aura, 1 + ct_random_unit(random));
}

/* Any `guess` but TRUTH gives other inputs. */
static void play_frame(game *g, uint64_t seed, int frame, uint64_t guess) {
    ct_random random = ct_random_seed(seed << 32 | guess, (uint64_t)frame);
    ct_actor one = summon(g->world, ct_random_below(&random, ACTORS));
    ct_actor other = summon(g->world, ct_random_below(&random, ACTORS));
    ct_target target = {.actor = other, .modifiers = frame & 1 ? CT_MODIFIER_CRITICAL : 0};
    uint32_t choice = ct_random_below(&random, 24);
    if (choice < 5) {
        g->attacks[frame] =
            ct_cast(g->world, &(ct_cast_def){skills[choice % SKILLS], one, .targets = &target,
                                             .target_count = 1});
    }
    if (choice == 5) ct_actor_destroy(g->world, other);
    if (choice == 6) ct_actor_play(g->world, one, &(ct_play_def){.action = "wave"}, NULL);
    if (choice >= 7 && choice < 13) steer_a_shot(g->world, &random);
    if (choice >= 13 && choice < 19) steer_an_aura(g, one, &random);
    ct_world_step(g->world, STEP_MS);
}

static const ct_handover *drawn(const ct_draw_list *list, ct_instance instance) {
    for (int i = 0; i < list->handover_count; i++) {
        if (list->handovers[i].instance.id == instance.id) return &list->handovers[i];
    }
    return NULL;
}

static int assert_drawn_alike(const ct_handover *seen, const ct_handover *expected) {
    assert_int_equal(seen != NULL, expected != NULL);
    if (!seen || !expected) return 0;
    assert_ptr_equal(seen->element, expected->element);
    assert_vec3_near(seen->transform.origin, expected->transform.origin, 1e-4);
    assert_near(ct_vec3_length(seen->transform.x), ct_vec3_length(expected->transform.x), 1e-4);
    assert_argb(seen->color, argb_of(expected->color));
    return 1;
}

static bool nears_its_end(const ct_handover *shown) {
    return shown && shown->age_ms > BURST_MS - 3 * STEP_MS;
}

/* Returns how many shots show an effect. */
static int assert_same_sight(const game *rolled, const game *straight, bool from_bytes) {
    const ct_draw_list *seen = ct_world_draw_list(rolled->world);
    const ct_draw_list *expected = ct_world_draw_list(straight->world);
    assert_int_equal(ct_world_gameplay_hash(rolled->world),
                     ct_world_gameplay_hash(straight->world));
    ct_shot shots[MOST_SHOTS];
    int showing = 0;
    for (int i = ct_world_shots(straight->world, shots, MOST_SHOTS) - 1; i >= 0; i--) {
        ct_shot_info one, other;
        assert_true(ct_shot_get_info(rolled->world, shots[i], &one));
        assert_true(ct_shot_get_info(straight->world, shots[i], &other));
        const ct_handover *shown = drawn(seen, one.instance),
                          *due = drawn(expected, other.instance);
        /* Bytes give the age of a hit effect only to within a step. */
        if (from_bytes && one.state == CT_SHOT_HIT && (nears_its_end(shown) || nears_its_end(due)))
            continue;
        showing += assert_drawn_alike(shown, due);
    }
    if (from_bytes) return showing;
    for (int i = 0; i < AURAS; i++)
        assert_drawn_alike(drawn(seen, rolled->auras[i]), drawn(expected, straight->auras[i]));
    assert_int_equal(seen->handover_count, expected->handover_count);
    assert_int_equal(ct_world_get_stats(rolled->world).instances,
                     ct_world_get_stats(straight->world).instances);
    return showing;
}

/* Undoes only what the true inputs left standing. */
static void assert_all_ends(game *g) {
    for (int i = 0; i < FRAMES + WINDOW; i++) {
        ct_attack_set_paused(g->world, g->attacks[i], false);
        ct_attack_set_time_scale(g->world, g->attacks[i], 1);
    }
    for (int i = 0; i < AURAS; i++) ct_instance_stop(g->world, g->auras[i]);
    for (uint64_t id = 1; id <= ACTORS; id++) ct_actor_destroy(g->world, ct_actor_from_game_id(id));
    for (int i = 0; i < 100; i++) ct_world_step(g->world, 50);
    ct_world_stats left = ct_world_get_stats(g->world);
    assert_int_equal(left.attacks + left.shots, 0);
    assert_int_equal(left.instances, 0);
}

static void restore(game *g, const game *saved, ct_snapshot *snapshot, bool as_bytes) {
    size_t size;
    const void *bytes = as_bytes ? ct_snapshot_bytes(snapshot, &size) : NULL;
    assert_int_equal(as_bytes ? ct_world_restore_bytes(g->world, bytes, size, NULL, NULL)
                              : ct_world_restore(g->world, snapshot, NULL),
                     CT_OK);
    *g = *saved;
    if (as_bytes) memset(g->auras, 0, sizeof g->auras);
}

/* Each round goes back to the last confirmed frame, confirms some more, and guesses the rest,
 * saving before every step. Now and then no guess is left, and the twins must then look alike. */
static int play_match(uint64_t seed, bool as_bytes) {
    game rolled = open_game(), straight = open_game(), saved[WINDOW + 1];
    ct_snapshot *snapshots[WINDOW + 1];
    for (int i = 0; i <= WINDOW; i++) snapshots[i] = ct_snapshot_create(rolled.world);
    ct_random random = ct_random_seed(seed, 0);
    int showing = 0;
    for (int present = 1, confirmed = 0; confirmed < FRAMES; present++) {
        int from = confirmed, at = from % (WINDOW + 1);
        if (from < present - 1) restore(&rolled, &saved[at], snapshots[at], as_bytes);
        if (present - from == WINDOW || ct_random_below(&random, 3) == 0)
            confirmed = present - (int)ct_random_below(&random, 2) * (present - from) / 2;
        uint64_t guess = ct_random_below(&random, 3);
        for (int frame = from; frame < present; frame++) {
            at = frame % (WINDOW + 1);
            saved[at] = rolled;
            assert_int_equal(ct_world_save_gameplay(rolled.world, snapshots[at], NULL), CT_OK);
            play_frame(&rolled, seed, frame, frame < confirmed ? TRUTH : guess);
            if (frame < confirmed) play_frame(&straight, seed, frame, TRUTH);
        }
        if (confirmed == present) showing += assert_same_sight(&rolled, &straight, as_bytes);
        if (confirmed >= FRAMES && confirmed < present) {
            at = confirmed % (WINDOW + 1);
            restore(&rolled, &saved[at], snapshots[at], as_bytes);
        }
    }
    assert_all_ends(&rolled);
    for (int i = 0; i <= WINDOW; i++) ct_snapshot_destroy(snapshots[i]);
    ct_world_destroy(rolled.world);
    ct_world_destroy(straight.world);
    return showing;
}

TEST(after_any_mispredictions_the_same_effects_show_and_at_the_end_none_is_alive) {
    int showing = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) showing += play_match(seed, false);
    assert_true(showing > 100 * SEEDS);
}

TEST(gameplay_from_bytes_starts_the_effects_of_its_shots_again) {
    int showing = 0;
    for (uint64_t seed = 1; seed <= SEEDS / 4; seed++) showing += play_match(seed, true);
    assert_true(showing > 25 * SEEDS);
}

static double age_ms(ct_world *world) {
    const ct_draw_list *list = ct_world_draw_list(world);
    assert_int_equal(list->handover_count, 1);
    return list->handovers[0].age_ms;
}

static void step(ct_world *world, int count) {
    for (int i = 0; i < count; i++) ct_world_step(world, 10);
}

TEST(an_effect_has_its_true_age_once_the_lost_time_is_made_up) {
    static const struct {
        float guessed_speed; /* negative to stop it */
        int steps_before;
    } CASES[] = {{1, 0}, {1, 5}, {0, 5}, {0.25f, 5}, {1.7f, 5}, {-1, 5}, {-1, 0}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        ct_world *world = ct_world_create(NULL, NULL);
        ct_snapshot *snapshot = ct_snapshot_create(world);
        ct_instance instance = ct_effect_start(world, &(ct_instance_def){.effect = glow}, NULL);
        step(world, CASES[i].steps_before);
        ct_world_save_gameplay(world, snapshot, NULL);
        ct_instance_set_speed(world, instance, CASES[i].guessed_speed);
        if (CASES[i].guessed_speed < 0) ct_instance_stop(world, instance);
        step(world, 4);
        ct_world_restore(world, snapshot, NULL);
        step(world, 8);
        assert_near(age_ms(world), 10 * (CASES[i].steps_before + 8 - 1), 1e-3);
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(world);
    }
}

static float reach_along_x(ct_world *world) {
    const ct_draw_list *list = ct_world_draw_list(world);
    float reach = -INFINITY;
    for (int i = 0; i < list->vertex_count; i++) reach = fmaxf(reach, list->vertices[i].position.x);
    return reach;
}

static void feed_end(ct_world *world, ct_instance instance, float x) {
    const ct_parameter_value end = {.point = {x, 0, 0}};
    assert_int_equal(ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_END, &end), 1);
}

TEST(an_end_that_was_fed_in_the_lost_time_goes_back) {
    enum { UNFED = 1, FED = 2, GUESSED = 7 };
    ct_element_def elements[] = {element_of(CT_RENDERER_LIGHTNING), element_of(CT_RENDERER_TRAIL)};
    ct_lightning_def *lightning = &elements[0].renderer.lightning;
    lightning->end = ct_vec3_of(UNFED, 0, 0), lightning->host_end = true;
    lightning->amplitude = ct_constant(0);
    ct_sweep_def *sweep = &elements[1].renderer.trail.sweep;
    sweep->edge_end = ct_vec3_of(UNFED, 0, 0), sweep->host_end = true;
    sweep->life_ms = 50;
    for (int i = 0; i < 8; i++) {
        const bool was_fed = i & 2, is_stopped = i & 4;
        effect_stage stage = stage_element(&elements[i & 1]);
        ct_snapshot *snapshot = ct_snapshot_create(stage.world);
        if (was_fed) feed_end(stage.world, stage.instance, FED);
        step(stage.world, 3);
        assert_int_equal(ct_world_save_gameplay(stage.world, snapshot, NULL), CT_OK);
        feed_end(stage.world, stage.instance, GUESSED);
        if (is_stopped) ct_instance_stop(stage.world, stage.instance);
        step(stage.world, 4);
        assert_int_equal(ct_world_restore(stage.world, snapshot, NULL), CT_OK);
        step(stage.world, 20);
        assert_near(reach_along_x(stage.world), was_fed ? FED : UNFED, 1e-3);
        ct_snapshot_destroy(snapshot);
        stage_close(&stage);
    }
}

TEST(going_forward_or_far_back_shows_an_effect_on_the_next_step) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_snapshot *early = ct_snapshot_create(world), *late = ct_snapshot_create(world);
    ct_instance instance = ct_effect_start(world, &(ct_instance_def){.effect = glow}, NULL);
    step(world, 3);
    ct_world_save(world, early, NULL);
    step(world, 20);
    ct_world_save_gameplay(world, late, NULL);
    ct_world_restore(world, early, NULL);
    ct_world_restore(world, late, NULL);
    step(world, 1);
    assert_near(age_ms(world), 230, 1e-3);
    ct_instance_stop(world, instance);
    step(world, 200);
    ct_world_restore(world, late, NULL);
    step(world, 1);
    assert_near(age_ms(world), 230, 1e-3);
    ct_snapshot_destroy(early);
    ct_snapshot_destroy(late);
    ct_world_destroy(world);
}

static double time_of_end_ms(ct_world *world) {
    double ended_ms = -1;
    for (int i = 0; i < 10; i++) {
        step(world, 1);
        if (ct_world_events(world).count > 0) ended_ms = ct_world_time_ms(world);
    }
    return ended_ms;
}

TEST(an_effect_that_ended_in_the_lost_time_ends_again_on_the_same_step) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    ct_effect_start(world, &(ct_instance_def){.effect = burst}, NULL);
    step(world, 30);
    ct_world_save_gameplay(world, snapshot, NULL);
    for (int i = 0; i < 3; i++) {
        assert_near(time_of_end_ms(world), 350, 0);
        ct_world_restore(world, snapshot, NULL);
    }
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

TEST(a_steady_rollback_allocates_nothing) {
    allocation_counts memory = {0};
    game g = {.world =
                  ct_world_create(&(ct_world_def){.allocator = counting_allocator(&memory)}, NULL)};
    ct_snapshot *snapshot = ct_snapshot_create(g.world);
    for (int frame = 0; frame < 60; frame++) play_frame(&g, 1, frame, TRUTH);
    const game saved = g;
    long made = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 3) made = memory.made;
        ct_world_save_gameplay(g.world, snapshot, NULL);
        for (int frame = 60; frame < 90; frame++) play_frame(&g, 1, frame, TRUTH);
        restore(&g, &saved, snapshot, false);
    }
    assert_int_equal(memory.made, made);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(g.world);
    assert_int_equal(memory.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_any_mispredictions_the_same_effects_show_and_at_the_end_none_is_alive),
        cmocka_unit_test(gameplay_from_bytes_starts_the_effects_of_its_shots_again),
        cmocka_unit_test(an_effect_has_its_true_age_once_the_lost_time_is_made_up),
        cmocka_unit_test(an_end_that_was_fed_in_the_lost_time_goes_back),
        cmocka_unit_test(going_forward_or_far_back_shows_an_effect_on_the_next_step),
        cmocka_unit_test(an_effect_that_ended_in_the_lost_time_ends_again_on_the_same_step),
        cmocka_unit_test(a_steady_rollback_allocates_nothing)};
    return cmocka_run_group_tests(tests, create_definitions, release_definitions);
}
