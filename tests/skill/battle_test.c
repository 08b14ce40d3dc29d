/* Seeded battles: random skills among actors that move, vanish and come back, while the game
 * cancels, pauses and stops things at random. */
#include "support/counting_allocator.h"
#include "support/firing_range.h"

#include "base/hash.h"
#include "skill/records.h"
#include "world/world.h"

enum { SKILLS = 20, ACTORS = 6, RECENT = 8, ROUNDS = 150 };

/* All that the game side of a battle knows; a copy resumes it. */
typedef struct battle {
    ct_world *world;
    const ct_skill *skills[SKILLS];
    bool hide_effects, meddle;
    ct_random random;
    ct_attack attacks[RECENT];
    ct_shot shot;
    uint64_t flights; /* a hash of every launch, move, hit and damage, in any order within a step */
    int counts[CT_EVENT_ATTACK_END + 1];
} battle;

static int roll(battle *b, int count) {
    return (int)ct_random_below(&b->random, (uint32_t)count);
}

static ct_actor any_actor(battle *b) {
    return ct_actor_from_game_id(1 + (uint64_t)roll(b, ACTORS));
}

static ct_vec3 any_place(battle *b) {
    return ct_vec3_scale(ct_random_in_cube(&b->random), 10);
}

static const ct_skill *any_skill(battle *b, int index, bool with_effects) {
    static const ct_effect *effects[3];
    if (!effects[0]) {
        effects[0] = range_effect(100, 1);
        effects[1] = range_effect(700, 1);
        effects[2] = range_effect(CT_ENDLESS, 4);
    }
    ct_skill_def def = range_skill((ct_motion_type)(index % 10));
    def.motion.helix.radius = def.motion.meteoric.radius = def.motion.random.speed = 2;
    def.motion.accelerated.acceleration = (float)roll(b, 50);
    def.motion.tracking = (ct_tracking)roll(b, 3);
    def.target_mode = (ct_target_mode)roll(b, 10);
    def.flight_ms = roll(b, 4) * 500;
    def.fire_delay_ms = roll(b, 2) * 200;
    def.cluster.count = roll(b, 5);
    def.cluster.interval_ms = roll(b, 300);
    def.area = (ct_area_def){index % 2, (ct_area_shape)roll(b, 3), {1, 2, 3}};
    def.chain = roll(b, 3) == 0;
    def.fly.fade_out = roll(b, 2);
    def.hit.follow = roll(b, 2);
    def.hit.at.fallback = (ct_anchor_fallback)roll(b, 2);
    def.fly.effect.effect = with_effects ? effects[index % 3] : NULL;
    def.hit.effect.effect = with_effects ? effects[index / 3 % 3] : NULL;
    return ct_skill_create(&def, NULL, NULL);
}

static battle begin(ct_world_def world, bool with_effects) {
    world.report_moves = true;
    battle b = {.world = ct_world_create(&world, NULL),
                .meddle = true,
                .random = ct_random_seed(world.seed, 9)};
    for (int i = 0; i < SKILLS; i++) b.skills[i] = any_skill(&b, i, with_effects);
    for (uint64_t id = 1; id <= ACTORS; id++) {
        ct_actor_create(b.world, &(ct_actor_def){.game_id = id, .position = any_place(&b)});
    }
    return b;
}

static void end(battle *b) {
    ct_world_destroy(b->world);
    for (int i = 0; i < SKILLS; i++) ct_skill_release(b->skills[i]);
}

static void cast_any(battle *b) {
    ct_target targets[3] = {{.position = any_place(b)}};
    targets[1].actor = any_actor(b);
    targets[2].actor = any_actor(b);
    ct_cast_def def = {.skill = b->skills[roll(b, SKILLS)], .targets = targets};
    def.caster = any_actor(b);
    def.target = any_actor(b);
    def.target_count = roll(b, 4);
    if (roll(b, 5) == 0) def.companion = any_actor(b);
    def.wait_for_signal = roll(b, 3) == 0;
    def.join = roll(b, 2);
    def.hide_fly_effect = def.hide_hit_effect = b->hide_effects;
    ct_attack attack = ct_cast(b->world, &def);
    b->attacks[roll(b, RECENT)] = attack;
}

static void meddle(battle *b) {
    int choice = roll(b, 12);
    ct_attack attack = b->attacks[roll(b, RECENT)];
    ct_actor actor = any_actor(b);
    ct_vec3 place = any_place(b);
    if (choice == 0) ct_actor_destroy(b->world, actor);
    if (choice == 1 || choice == 2) {
        ct_actor_create(b->world, &(ct_actor_def){.game_id = ct_actor_game_id(actor)});
    }
    if (choice == 3 || choice == 4) ct_actor_move(b->world, actor, place, ct_quat_identity());
    if (choice == 5) ct_attack_cancel(b->world, attack);
    if (choice == 6) ct_attack_add_target(b->world, attack, &(ct_target){.actor = actor}, NULL);
    if (choice == 7) ct_attack_set_time_scale(b->world, attack, 0.5f + fabsf(place.x));
    if (choice == 8) ct_shot_end_at(b->world, b->shot, place);
}

static void step(battle *b, double step_ms) {
    ct_world_step(b->world, step_ms);
    ct_events events = ct_world_events(b->world);
    uint64_t sum = 0;
    uint32_t newest = 0;
    for (int i = 0; i < events.count; i++) {
        const ct_event *event = &events.items[i];
        assert_true(ct_vec3_is_finite(event->position) && ct_vec3_is_finite(event->direction));
        if (event->type <= CT_EVENT_ATTACK_END) b->counts[event->type]++;
        if (event->type == CT_EVENT_FLYING && event->serial > newest) {
            newest = event->serial;
            b->shot = event->shot;
        }
        if (event->type == CT_EVENT_FINISHED || event->type == CT_EVENT_ATTACK_END) continue;
        uint64_t kind = (uint64_t)event->serial << 16 | event->type << 8 | event->cause;
        sum += ct_hash_bytes(kind, &event->position, sizeof event->position);
    }
    b->flights = ct_hash_number(b->flights, sum);
}

static void fight(battle *b, int rounds) {
    static const double steps_ms[] = {0, 4.5, 16.6, 16.6, 33, 33, 70, 400};
    for (int i = 0; i < rounds; i++) {
        cast_any(b);
        if (b->meddle) meddle(b);
        ct_attack held = b->attacks[roll(b, RECENT)];
        ct_attack_set_paused(b->world, held, true);
        step(b, steps_ms[roll(b, 8)]);
        ct_attack_set_paused(b->world, held, false);
    }
}

TEST(every_cast_finishes_and_every_pool_returns_to_empty) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        battle b = begin((ct_world_def){.seed = seed, .capacity.shots = seed % 2 ? 40 : 0}, true);
        fight(&b, ROUNDS);
        for (int i = 0; i < 100; i++) step(&b, 200);

        assert_true(b.counts[CT_EVENT_HIT] > 10);
        assert_int_equal(b.counts[CT_EVENT_FINISHED], b.counts[CT_EVENT_WAIT]);
        assert_int_equal(b.counts[CT_EVENT_ATTACK_END], b.counts[CT_EVENT_CAST]);
        const ct_casts *casts = b.world->casts;
        assert_int_equal(casts->attacks.live | casts->targets.live | casts->shots.live, 0);
        assert_int_equal(casts->marks.pool.live | casts->counting.count, 0);
        assert_int_equal(casts->promised | casts->unsignalled, 0);
        assert_int_equal(ct_world_get_stats(b.world).instances, 0);
        end(&b);
    }
}

TEST(flights_and_hits_are_the_same_with_and_without_effects) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        battle shown = begin((ct_world_def){.seed = seed}, true);
        battle bare = begin((ct_world_def){.seed = seed}, false);
        fight(&shown, ROUNDS);
        fight(&bare, ROUNDS);
        assert_true(shown.counts[CT_EVENT_HIT] > 10);
        assert_true(shown.flights == bare.flights);
        end(&shown);
        end(&bare);
    }
}

TEST(hidden_or_refused_effects_leave_the_gameplay_hash_alone) {
    battle shown = begin((ct_world_def){.seed = 3}, true);
    battle hidden = begin((ct_world_def){.seed = 3}, true);
    battle starved = begin((ct_world_def){.seed = 3, .capacity.instances = 1}, true);
    hidden.hide_effects = true;
    for (int i = 0; i < ROUNDS; i++) {
        fight(&shown, 1);
        fight(&hidden, 1);
        fight(&starved, 1);
        assert_true(ct_world_gameplay_hash(shown.world) == ct_world_gameplay_hash(hidden.world));
        assert_true(ct_world_gameplay_hash(shown.world) == ct_world_gameplay_hash(starved.world));
        assert_int_equal(ct_world_get_stats(hidden.world).instances, 0);
    }
    assert_true(ct_world_get_stats(starved.world).shed_instances > 0);
    end(&shown);
    end(&hidden);
    end(&starved);
}

TEST(restoring_in_mid_cast_reaches_the_same_hashes) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        battle b = begin((ct_world_def){.seed = seed}, true);
        fight(&b, 40);
        assert_true(ct_world_get_stats(b.world).shots > 0);
        ct_snapshot *snapshot = ct_snapshot_create(b.world);
        assert_int_equal(ct_world_save(b.world, snapshot, NULL), CT_OK);
        battle again = b;
        uint64_t saved = ct_world_gameplay_hash(b.world);
        fight(&b, 100);
        uint64_t gameplay = ct_world_gameplay_hash(b.world), all = ct_world_hash(b.world);
        assert_true(gameplay != saved);

        assert_int_equal(ct_world_restore(b.world, snapshot, NULL), CT_OK);
        assert_true(ct_world_gameplay_hash(b.world) == saved);
        fight(&again, 100);
        assert_true(ct_world_gameplay_hash(b.world) == gameplay && ct_world_hash(b.world) == all);
        assert_true(again.flights == b.flights);
        ct_snapshot_destroy(snapshot);
        end(&b);
    }
}

TEST(a_steady_stream_of_casts_allocates_nothing) {
    static allocation_counts counts;
    ct_skill_def def = ct_skill_default();
    def.cluster = (ct_cluster_def){.count = 3, .interval_ms = 50};
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.hit.effect.effect = range_effect(300, 1);
    def.fly.fade_out = def.hit.follow = true;
    range_open_in((ct_world_def){.allocator = counting_allocator(&counts)}, &def,
                  ct_vec3_of(0, 0, 9));
    long made = 0;
    for (int i = 0; i < 400; i++) {
        if (i == 200) made = counts.made;
        range_cast((ct_cast_def){0});
        range_step(20, 1);
    }
    assert_int_equal(counts.made, made);
}

RUN_TESTS(cmocka_unit_test(every_cast_finishes_and_every_pool_returns_to_empty),
          cmocka_unit_test(flights_and_hits_are_the_same_with_and_without_effects),
          cmocka_unit_test(hidden_or_refused_effects_leave_the_gameplay_hash_alone),
          cmocka_unit_test(restoring_in_mid_cast_reaches_the_same_hashes),
          cmocka_unit_test(a_steady_stream_of_casts_allocates_nothing))
