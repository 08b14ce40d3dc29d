/* The world's points, on a bolt that flies 10 m at 20 m/s from a caster at (1, 0, 0). */
#include "cantrip/actor.h"
#include "cantrip/points.h"
#include "cantrip/recording.h"
#include "cantrip/sound.h"
#include "cantrip/world.h"

#include "hooks/support/harness.h"
#include "support/counting_allocator.h"
#include "support/effect_stage.h"

#include <pthread.h>

enum { STEP_MS = 10, STEPS = 150, EVENT_TYPES = 64 };

static ct_hooks *hooks;
static const ct_runtime *runtime;
static ct_world *world;
static ct_actor caster, target;
static const ct_effect *burst;
static const ct_skill *bolt;

/* What the world gave out. */
static int counts[EVENT_TYPES], sounds;
static ct_event last[EVENT_TYPES];
static double last_ms[EVENT_TYPES];
static ct_sound_command sound;
static char story[8192];

static const ct_effect *make_burst(void) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_SOUND)};
    elements[0].life_ms = elements[1].life_ms = ct_constant(100);
    ct_sound_def *boom = &elements[1].renderer.sound.sound;
    boom->paths = (const char *[]){"boom.wav"};
    boom->path_count = 1;
    boom->flat = true;
    ct_effect_def def = effect_of(elements, 2);
    return create_effect(&def);
}

static void start(ct_world_def def) {
    def.hooks = hooks = make_hooks((ct_hooks_def){0});
    world = ct_world_create(&def, NULL);
    const ct_host *host = ct_hooks_host(hooks, NULL);
    runtime = host->find_offer(host, CT_OFFER_RUNTIME, 1, 0);

    ct_socket_def sockets[] = {{.name = "Hand", .position = {0, 1, 0}},
                               {.name = "Hat", .position = {0, 2, 0}}};
    const ct_rig *rig =
        ct_rig_create(&(ct_rig_def){.sockets = sockets, .socket_count = 2}, NULL, NULL);
    caster = ct_actor_create(world, &(ct_actor_def){.rig = rig, .position = {1, 0, 0}});
    target = ct_actor_create(world, &(ct_actor_def){.position = {1, 1, 10}});
    ct_rig_release(rig);

    ct_skill_def skill = ct_skill_default();
    skill.hit.effect.effect = burst = make_burst();
    skill.fly.from.hook = "hand";
    skill.damage_delay_ms = 300;
    bolt = ct_skill_create(&skill, NULL, NULL);
    memset(counts, 0, sizeof counts);
    story[0] = '\0';
    sounds = 0;
}

static void finish(void) {
    ct_world_destroy(world);
    ct_skill_release(bolt);
    ct_effect_release(burst);
    ct_hooks_destroy(hooks);
}

static void cast(void) {
    ct_target victim = {.actor = target, .damage = 40};
    ct_cast(world, &(ct_cast_def){bolt, caster, .targets = &victim, .target_count = 1, .tag = 7});
}

static void run(int steps) {
    for (int step = 0; step < steps; step++) {
        ct_world_step(world, STEP_MS);
        ct_events events = ct_world_events(world);
        for (int i = 0; i < events.count; i++) {
            counts[events.items[i].type]++;
            last[events.items[i].type] = events.items[i];
            last_ms[events.items[i].type] = ct_world_time_ms(world);
        }
        ct_sounds heard = ct_world_sounds(world);
        for (int i = 0; i < heard.count; i++) {
            if (heard.items[i].action != CT_VOICE_START) continue;
            sound = heard.items[i];
            sounds++;
        }
    }
}

static void cast_and_run(void) {
    cast();
    run(STEPS);
    assert_int_equal(ct_world_get_stats(world).attacks, 0);
}

#define ON(point, ...) ct_subscribe(hooks, &(ct_handler_def){point, __VA_ARGS__}, NULL)

static void tell(const void *payload, const ct_outcome *outcome, void *word) {
    (void)outcome;
    const ct_occasion *at = &((const ct_shot_hit_payload *)payload)->at;
    assert_ptr_equal(at->world, world);
    size_t length = strlen(story);
    snprintf(story + length, sizeof story - length, "%s%s@%.0f ", at->replaying ? "re" : "",
             (const char *)word, at->time_ms);
}

static void tell_all(void) {
    ON(CT_POINT_ATTACK_FIRE, .after = tell, .user = "fire");
    ON(CT_POINT_ATTACK_DAMAGE, .after = tell, .user = "damage");
    ON(CT_POINT_SHOT_LAUNCH, .after = tell, .user = "launch");
    ON(CT_POINT_SHOT_HIT, .after = tell, .user = "hit");
    ON(CT_POINT_EFFECT_START, .after = tell, .user = "effect");
    ON(CT_POINT_SOUND_PLAY, .after = tell, .user = "sound");
}

static bool veto(void *payload, void *user) {
    (void)payload, (void)user;
    return true;
}

static void nothing(void *payload, void *user) {
    (void)payload, (void)user;
}

TEST(each_point_fires_when_its_event_happens) {
    start((ct_world_def){0});
    tell_all();
    cast_and_run();
    double hit = last_ms[CT_EVENT_HIT];
    assert_near(hit, 200 + 500, STEP_MS);
    assert_string_equal(
        story,
        text_of("launch@200 fire@200 damage@500 effect@%.0f hit@%.0f sound@%.0f ", hit, hit, hit));
    finish();
}

TEST(handlers_that_change_nothing_leave_every_bit_as_it_was) {
    uint64_t hashes[2][STEPS];
    for (int watched = 0; watched < 2; watched++) {
        start((ct_world_def){.right_handed = true});
        if (watched) tell_all();
        if (watched) ON(CT_POINT_ANCHOR_RESOLVE, .before = nothing);
        cast();
        for (int i = 0; i < STEPS; i++) {
            run(1);
            hashes[watched][i] = ct_world_hash(world);
        }
        finish();
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

static void *run_backwards(void *job) {
    void **parts = job;
    void (*task)(void *, int) = *(void (**)(void *, int))parts[0];
    for (int i = *(int *)parts[2] - 1; i >= 0; i--) task(parts[1], i);
    return NULL;
}

static void run_elsewhere(void *calls, void (*task)(void *, int), void *data, int count) {
    pthread_t thread;
    pthread_create(&thread, NULL, run_backwards, (void *[]){(void *)&task, data, &count});
    pthread_join(thread, NULL);
    ++*(int *)calls;
}

static pthread_t stepper;

static void tell_instance(const void *payload, const ct_outcome *outcome, void *user) {
    (void)outcome, (void)user;
    assert_true(pthread_equal(pthread_self(), stepper));
    size_t length = strlen(story);
    snprintf(story + length, sizeof story - length, "%llx ",
             (unsigned long long)((const ct_sound_play_payload *)payload)->instance.id);
}

TEST(points_fire_on_the_stepping_thread_in_one_order_whatever_the_tasks_do) {
    static char alone[sizeof story];
    int calls = 0;
    stepper = pthread_self();
    for (int threaded = 0; threaded < 2; threaded++) {
        start((ct_world_def){.tasks = {threaded ? run_elsewhere : NULL, &calls}});
        tell_all();
        ON(CT_POINT_SOUND_PLAY, .after = tell_instance);
        for (int i = 0; i < 80; i++) cast();
        /* The instances of one effect go to one task. */
        ct_element_def glow = element_of(CT_RENDERER_SPRITE);
        ct_effect_def def = effect_of(&glow, 1);
        const ct_effect *other = create_effect(&def);
        ct_effect_start(world, &(ct_instance_def){.effect = other}, NULL);
        ct_effect_release(other);
        run(STEPS);
        if (!threaded) memcpy(alone, story, sizeof story);
        finish();
    }
    assert_true(calls > 0);
    assert_int_equal(count_of(story, "sound@"), 80);
    assert_string_equal(story, alone);
}

static void hasten(void *payload, void *skill) {
    ct_attack_fire_payload *fire = payload;
    assert_true(fire->tag == 7 && fire->caster.id == caster.id && fire->target.id == target.id);
    fire->damage_delay_ms /= 3;
    fire->skill = skill;
}

static void crit(void *payload, void *user) {
    (void)user;
    ((ct_attack_damage_payload *)payload)->damage *= 2;
    ((ct_attack_damage_payload *)payload)->modifiers |= CT_MODIFIER_CRITICAL;
}

TEST(before_handlers_change_an_attack) {
    start((ct_world_def){0});
    ct_skill_def triple = ct_skill_default();
    triple.cluster.count = 3;
    const ct_skill *other = ct_skill_create(&triple, NULL, NULL);
    ON(CT_POINT_ATTACK_FIRE, .before = hasten, .user = (void *)other);
    ON(CT_POINT_ATTACK_DAMAGE, .before = crit);
    cast_and_run();
    assert_int_equal(counts[CT_EVENT_HIT], 3);
    assert_near(last_ms[CT_EVENT_DAMAGE], 300, 0);
    assert_near(last[CT_EVENT_DAMAGE].damage, 80, 0);
    assert_int_equal(last[CT_EVENT_DAMAGE].modifiers, CT_MODIFIER_CRITICAL);
    ct_skill_release(other);
    finish();
}

static void shift_source(void *payload, void *by) {
    ct_shot_launch_payload *launch = payload;
    assert_vec3(launch->source, 1, 1, 0, 0);
    assert_vec3(launch->destination, 1, 1, 10, 0);
    launch->source.x += *(float *)by;
}

static void shift_impact(void *payload, void *by) {
    ((ct_shot_hit_payload *)payload)->position.x += *(float *)by;
}

TEST(places_are_in_the_hosts_space_and_must_be_finite) {
    for (int i = 0; i < 3; i++) {
        float by = i < 2 ? 2 : NAN;
        start((ct_world_def){.right_handed = i == 1});
        ON(CT_POINT_SHOT_LAUNCH, .before = shift_source, .user = &by);
        ON(CT_POINT_SHOT_HIT, .before = shift_impact, .user = &by);
        cast_and_run();
        assert_vec3(last[CT_EVENT_FLYING].position, i < 2 ? 3 : 1, 1, 0, 0);
        assert_vec3(last[CT_EVENT_HIT].position, i < 2 ? 3 : 1, 1, 10, 0);
        finish();
    }
}

TEST(a_replaced_call_leaves_out_its_own_part_and_the_attack_still_ends) {
    static const struct {
        ct_point_type type;
        int launches, hits, damages, sounds;
    } CASES[] = {{CT_POINT_ATTACK_FIRE, 0, 0, 1, 0},  {CT_POINT_ATTACK_DAMAGE, 1, 1, 0, 1},
                 {CT_POINT_SHOT_LAUNCH, 0, 0, 1, 0},  {CT_POINT_SHOT_HIT, 1, 0, 1, 0},
                 {CT_POINT_EFFECT_START, 1, 1, 1, 0}, {CT_POINT_SOUND_PLAY, 1, 1, 1, 0}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        start((ct_world_def){0});
        ON(CASES[i].type, .replace = veto);
        cast_and_run();
        assert_int_equal(counts[CT_EVENT_FLYING], CASES[i].launches);
        assert_int_equal(counts[CT_EVENT_HIT], CASES[i].hits);
        assert_int_equal(counts[CT_EVENT_DAMAGE], CASES[i].damages);
        assert_int_equal(sounds, CASES[i].sounds);
        assert_int_equal(counts[CT_EVENT_FINISHED], counts[CT_EVENT_WAIT]);
        finish();
    }
}

static void hand_to_hat(void *payload, void *user) {
    (void)user;
    ct_anchor_resolve_payload *anchor = payload;
    if (anchor->hook != runtime->hook_id("HAND")) return;
    anchor->hook = runtime->hook_id("hat");
    anchor->offset.z = 0.5f;
}

static bool pin_target(void *payload, void *user) {
    (void)user;
    ct_anchor_resolve_payload *anchor = payload;
    anchor->result = ct_vec3_of(4, 4, 4);
    return anchor->actor.id == target.id;
}

TEST(handlers_redirect_and_replace_anchors) {
    start((ct_world_def){.right_handed = true});
    ct_subscription redirect = ON(CT_POINT_ANCHOR_RESOLVE, .before = hand_to_hat);
    ON(CT_POINT_ANCHOR_RESOLVE, .replace = pin_target);
    cast_and_run();
    assert_vec3(last[CT_EVENT_FLYING].position, 1, 2, 0.5f, 1e-6);
    assert_vec3(last[CT_EVENT_HIT].position, 4, 4, 4, 0);
    ct_unsubscribe(hooks, redirect);
    cast_and_run();
    assert_vec3(last[CT_EVENT_FLYING].position, 1, 1, 0, 1e-6);
    finish();
}

static void redden(void *payload, void *user) {
    (void)user;
    ct_effect_start_payload *effect = payload;
    effect->tint.g = effect->tint.b = 0;
    effect->position.y += 3;
    ct_error error;
    ct_cast_def again = {.skill = bolt, .caster = caster, .target = target};
    assert_int_equal(runtime->try_cast(world, &again, &error).id, 0);
    assert_int_equal(error.code, CT_ERROR_INVALID);
    assert_contains(error.message, "may not cast");
}

static void deepen(void *payload, void *user) {
    (void)user;
    ct_sound_play_payload *play = payload;
    assert_string_equal(play->path, "boom.wav");
    play->path = "thud.wav";
    play->pitch /= 2;
}

TEST(before_handlers_change_effects_and_sounds_but_may_not_cast) {
    start((ct_world_def){0});
    ON(CT_POINT_EFFECT_START, .before = redden);
    ON(CT_POINT_SOUND_PLAY, .before = deepen);
    ct_effect_start(world, &(ct_instance_def){.effect = burst, .position = {0, 0, 5}}, NULL);
    run(1);
    const ct_draw_list *list = ct_world_draw_list(world);
    assert_int_equal(list->quad_count, 1);
    assert_argb(list->quads[0].color, 0xFFFF0000);
    assert_vec3(list->quads[0].center, 0, 3, 5, 1e-6);
    assert_string_equal(sound.path, "sfx/thud.wav");
    assert_near(sound.pitch, 0.5, 1e-6);
    finish();
}

/* Each call casts again until there have been 300, which makes every pool move under the step. */
static void multiply(void *payload, void *user) {
    (void)payload, (void)user;
    int *casts = runtime->state(world, "casts", sizeof *casts);
    for (int i = 0; i < 7 && *casts < 300; i++, ++*casts) {
        ct_cast_def def = {bolt, .origin = &(ct_vec3){(float)i, 0, 9}, .target = target};
        assert_true(runtime->try_cast(world, &def, NULL).id);
    }
}

TEST(handlers_of_attacks_and_shots_may_cast) {
    static const ct_point_type TYPES[] = {CT_POINT_ATTACK_FIRE, CT_POINT_ATTACK_DAMAGE,
                                          CT_POINT_SHOT_LAUNCH, CT_POINT_SHOT_HIT};
    for (int i = 0; i < 4; i++) {
        start((ct_world_def){0});
        ON(TYPES[i], .before = multiply);
        cast();
        run(3 * STEPS);
        assert_int_equal(counts[CT_EVENT_HIT], 301);
        assert_int_equal(counts[CT_EVENT_ATTACK_END], 301);
        finish();
    }
}

TEST(bytes_carry_addons_state_and_a_recording_leaves_out_what_handlers_cast) {
    start((ct_world_def){0});
    ON(CT_POINT_SHOT_HIT, .before = multiply);
    *(int *)runtime->state(world, "casts", sizeof(int)) = 290;
    ct_world_start_recording(world, NULL, NULL);
    cast();
    run(STEPS);
    assert_int_equal(counts[CT_EVENT_HIT], 11);
    ct_replay_def def = {.definitions = {.skills = &bolt,
                                         .skill_count = 1,
                                         .rigs = (const ct_rig *[]){ct_actor_rig(world, caster)},
                                         .rig_count = 1}};
    def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
    ct_error error = {0};
    assert_null(ct_replay_create(&def, &error));
    assert_contains(error.message, "no hooks");

    def.hooks = hooks;
    ct_replay *replay = ct_replay_create(&def, NULL);
    ct_world *recorded = world;
    world = ct_replay_world(replay);
    assert_int_equal(ct_replay_seek(replay, STEPS * STEP_MS, NULL), CT_OK);
    assert_int_equal(ct_world_hash(world), ct_world_hash(recorded));
    ct_replay_destroy(replay);
    world = recorded;
    finish();
}

TEST(a_restore_takes_addons_state_back_and_marks_what_is_run_again) {
    start((ct_world_def){0});
    ct_snapshot *snapshot = ct_snapshot_create(world);
    ON(CT_POINT_ATTACK_FIRE, .after = tell, .user = "fire");
    ON(CT_POINT_ATTACK_DAMAGE, .after = tell, .user = "damage");
    int *early = runtime->state(world, "early", sizeof *early);
    uint64_t blank = ct_world_gameplay_hash(world);
    *early = 5;
    assert_int_not_equal(ct_world_gameplay_hash(world), blank);
    assert_null(runtime->state(world, "early", 2));
    cast();
    uint64_t saved = ct_world_gameplay_hash(world);
    ct_world_save(world, snapshot, NULL);

    run(30);
    int *late = runtime->state(world, "late", sizeof *late);
    *early = *late = 9;
    ct_world_restore(world, snapshot, NULL);
    assert_true(*early == 5 && *late == 0);
    assert_int_equal(ct_world_gameplay_hash(world), saved);
    run(STEPS);
    assert_string_equal(story, "fire@200 refire@200 damage@500 ");
    ct_snapshot_destroy(snapshot);
    finish();
}

TEST(a_dry_run_is_marked_and_a_prediction_fires_no_point_of_attacks_or_shots) {
    start((ct_world_def){.dry_run = true});
    tell_all();
    ct_cast_def def = {.skill = bolt, .caster = caster, .target = target};
    assert_int_equal(ct_cast_predict(world, &def, STEP_MS, NULL, 0, NULL), 1);
    assert_string_equal(story, "");
    cast_and_run();
    assert_int_equal(count_of(story, "re"), 6 + 1); /* "fire" has one of its own */
    finish();
}

TEST(a_steady_step_with_handlers_allocates_nothing) {
    allocation_counts allocations = {0};
    start((ct_world_def){.allocator = counting_allocator(&allocations)});
    tell_all();
    cast_and_run();
    cast_and_run();
    long made = allocations.made;
    cast_and_run();
    assert_int_equal(allocations.made, made);
    finish();
    assert_int_equal(allocations.live, 0);
}

static bool open_and_list(allocation_counts *memory, int spare_points, long fail_at) {
    ct_allocator allocator = counting_allocator(memory);
    ct_hooks *own = make_hooks((ct_hooks_def){.allocator = allocator});
    for (int i = 0; i < spare_points; i++) {
        ct_point_type type = {text_of("test.%d", i), sizeof(ct_payload), 1};
        ct_subscribe(own, &(ct_handler_def){type, .before = nothing}, NULL);
        ct_point_set_unavailable(ct_point_define(own, &(ct_point_def){.type = type}, NULL), NULL,
                                 "no");
    }
    memory->fail_at = memory->made + fail_at;
    ct_error error = {0};
    ct_result claimed = ct_hooks_claim_thread(own, "main", NULL);
    ct_world *opened =
        ct_world_create(&(ct_world_def){.allocator = allocator, .hooks = own}, &error);
    assert_int_equal(error.code, opened ? CT_OK : CT_ERROR_MEMORY);
    const ct_host *host = ct_hooks_host(own, NULL);
    const ct_runtime *table = host->find_offer(host, CT_OFFER_RUNTIME, 1, 0);
    assert_int_equal(table != NULL, ct_point_live(own, "cantrip.shot.hit"));
    bool has_state = opened && table && table->state(opened, "tally", 4);
    const ct_hooks_listing *listing = ct_hooks_list(own);
    if (listing) assert_int_equal(listing->conflict_count, spare_points);
    ct_hooks_listing_free(listing);
    ct_world_destroy(opened);
    ct_hooks_destroy(own);
    return claimed == CT_OK && has_state && listing;
}

/* The spare points move the ends of the hooks' chunks of memory. */
TEST(short_of_memory_the_points_are_all_there_or_none_is) {
    for (int spare_points = 0; spare_points < 24; spare_points++) {
        for (long fail_at = 1, done = 0; !done; fail_at++) {
            allocation_counts memory = {0};
            bool whole = open_and_list(&memory, spare_points, fail_at);
            done = memory.made < memory.fail_at;
            assert_true(whole || !done);
            assert_int_equal(memory.live, 0);
        }
    }
}

static void take_away_the_skill(void *payload, void *user) {
    ct_attack_fire_payload *fire = payload;
    fire->skill = user;
    fire->damage_delay_ms = -5;
}

TEST(an_attack_whose_skill_is_taken_away_still_deals_its_damage) {
    start((ct_world_def){0});
    ON(CT_POINT_ATTACK_FIRE, .before = take_away_the_skill);
    cast_and_run();
    assert_int_equal(counts[CT_EVENT_WAIT], 0);
    assert_near(last_ms[CT_EVENT_DAMAGE], last_ms[CT_EVENT_FIRE], STEP_MS);
    finish();
}

static void keep_tint(const void *payload, const ct_outcome *outcome, void *tint) {
    (void)outcome;
    const ct_effect_start_payload *starting = payload;
    *(ct_color *)tint = starting->tint;
    assert_false(runtime->effect_start(world, &(ct_instance_def){.effect = burst}, NULL).id);
}

TEST(a_handler_of_an_effect_sees_its_tint_and_may_start_no_other) {
    start((ct_world_def){0});
    ct_color seen = {0};
    ON(CT_POINT_EFFECT_START, .after = keep_tint, .user = &seen);
    const ct_color tints[] = {{.r = 1}, {.g = 1}, {.b = 1}, {.a = 1}};
    for (int i = 0; i < 4; i++) {
        ct_effect_start(world, &(ct_instance_def){burst, .tint = tints[i]}, NULL);
        assert_argb(seen, argb_of(tints[i]));
    }
    assert_false(ct_effect_start(world, NULL, NULL).id);
    assert_int_equal(ct_world_get_stats(world).instances, 4);
    finish();
}

TEST(saved_state_needs_a_block_of_the_same_size) {
    start((ct_world_def){0});
    ct_world *worlds[] = {ct_world_create(&(ct_world_def){.hooks = hooks}, NULL),
                          ct_world_create(&(ct_world_def){.hooks = hooks}, NULL)};
    runtime->state(worlds[0], "tally", 4);
    runtime->state(worlds[0], "other", 4);
    runtime->state(worlds[1], "tally", 8);
    ct_snapshot *snapshot = ct_snapshot_create(worlds[0]);
    ct_world_save(worlds[0], snapshot, NULL);
    size_t size;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    ct_error error = {0};
    assert_int_equal(ct_world_restore_bytes(worlds[1], bytes, size, NULL, &error),
                     CT_ERROR_UNSUPPORTED);
    assert_contains(error.cause, "another size");
    ct_snapshot_destroy(snapshot);
    for (int i = 0; i < 2; i++) ct_world_destroy(worlds[i]);
    finish();
}

RUN_TESTS(cmocka_unit_test(each_point_fires_when_its_event_happens),
          cmocka_unit_test(handlers_that_change_nothing_leave_every_bit_as_it_was),
          cmocka_unit_test(points_fire_on_the_stepping_thread_in_one_order_whatever_the_tasks_do),
          cmocka_unit_test(before_handlers_change_an_attack),
          cmocka_unit_test(places_are_in_the_hosts_space_and_must_be_finite),
          cmocka_unit_test(a_replaced_call_leaves_out_its_own_part_and_the_attack_still_ends),
          cmocka_unit_test(handlers_redirect_and_replace_anchors),
          cmocka_unit_test(before_handlers_change_effects_and_sounds_but_may_not_cast),
          cmocka_unit_test(handlers_of_attacks_and_shots_may_cast),
          cmocka_unit_test(bytes_carry_addons_state_and_a_recording_leaves_out_what_handlers_cast),
          cmocka_unit_test(a_restore_takes_addons_state_back_and_marks_what_is_run_again),
          cmocka_unit_test(a_dry_run_is_marked_and_a_prediction_fires_no_point_of_attacks_or_shots),
          cmocka_unit_test(a_steady_step_with_handlers_allocates_nothing),
          cmocka_unit_test(short_of_memory_the_points_are_all_there_or_none_is),
          cmocka_unit_test(an_attack_whose_skill_is_taken_away_still_deals_its_damage),
          cmocka_unit_test(a_handler_of_an_effect_sees_its_tint_and_may_start_no_other),
          cmocka_unit_test(saved_state_needs_a_block_of_the_same_size))
