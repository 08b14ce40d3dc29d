/* Every call of the manifest, from every phase of every point. Each is made once, in a duel whose
 * outcome is compared with that of the same duel without it, or with the call made after the step.
 */
#include "cantrip/points.h"

#include "hooks/support/harness.h"
#include "support/counting_allocator.h"
#include "support/parade.h"

enum { STEP_MS = 50, STEPS = 40, ROOM = 8, JOINTS = 7 };
enum { BEFORE, REPLACE, AFTER, PHASES };

/* An argument of each type; scripts/world_calls.py says which member a parameter gets. */
typedef struct samples {
    ct_world *world;
    ct_actor actor;
    ct_attack attack;
    ct_shot shot;
    ct_instance instance;
    ct_sequence sequence;
    ct_vec3 vec3;
    ct_quat quat;
    ct_box box;
    ct_color color;
    ct_place place;
    ct_parameter parameter;
    uint32_t modifier;
    int count, capacity, layer, team, part;
    ct_capsule capsule;
    size_t size;
    void *user;
    const void *bytes;
    const char *note, *joint, *hanger, *element, *name;
    const ct_effect *effect;
    const ct_scene *scene;
    const ct_definitions *definitions;
    const ct_draw_list *draw_list;
    const ct_profiler *profiler;
    const ct_snapshot *snapshot;
    ct_view view[1];
    ct_transform transform[JOINTS];
    ct_target target[1];
    ct_parameter_value parameter_value[1];
    ct_actor_def actor_def[1];
    ct_child_def child_def[1];
    ct_anchor_def anchor_def[1];
    ct_play_def play_def[1];
    ct_cast_def cast_def[1];
    ct_instance_def instance_def[1];

    ct_snapshot *out_snapshot;
    ct_sound_callback *out_sound_callback;
    ct_error out_error[1];
    ct_actor out_actor[ROOM];
    ct_shot out_shot[ROOM];
    ct_prediction out_prediction[ROOM];
    ct_shot_info out_shot_info[1];
    ct_transform out_transform[1];
    ct_capsule out_capsule[ROOM];
    ct_vec3 out_vec3[ROOM];
    ct_box out_box[1];
    ct_element_sample out_element_sample[ROOM];
} samples;

typedef struct world_call {
    const char *name;
    enum { READ, START, DEFER, REFUSE } rule;
    void (*make)(samples *s);
} world_call;

static const ct_world_api *api;

#include "points/calls.g.h"

enum {
    CALL_COUNT = sizeof CALLS / sizeof *CALLS,
    TARGETED_POINTS = 4,
    GAMEPLAY_POINTS = 7,
    POINT_COUNT = 10
};
static const ct_point_type POINTS[POINT_COUNT] = {
    CT_POINT_ATTACK_FIRE,  CT_POINT_ATTACK_DAMAGE, CT_POINT_SHOT_LAUNCH,  CT_POINT_SHOT_HIT,
    CT_POINT_SHOT_CONTACT, CT_POINT_SHOT_TICK,     CT_POINT_SHOT_TRIGGER, CT_POINT_ANCHOR_RESOLVE,
    CT_POINT_EFFECT_START, CT_POINT_SOUND_PLAY};

static parade show;
static const ct_skill *volley, *beam;

typedef struct duel {
    int point, phase;
    bool on_another;        /* the sample attack is one that waits, and not the handler's own */
    const world_call *call; /* may be NULL */
    bool after_the_step;    /* the game makes the call, and the handler only notes when */

    ct_hooks *hooks;
    samples samples;
    bool armed, reached, changed_at_once;
    uint64_t gameplay[STEPS], sight[STEPS]; /* hashes, after each step */
} duel;

static int open_definitions(void **state) {
    (void)state;
    parade_open(&show, 0);
    ct_skill_def def = *ct_skill_get_def(show.skills[CT_MOTION_LINEAR]);
    def.cluster = (ct_cluster_def){.count = 3, .interval_ms = 60};
    def.damage_delay_ms = 150;
    volley = ct_skill_create(&def, NULL, NULL);
    def.cluster = (ct_cluster_def){.count = 1};
    def.shot = ct_shot_default(CT_SHOT_BEAM);
    def.shot.radius = 1;
    def.hold = ct_hold_default(CT_HOLD_CHANNEL);
    def.triggers = &(ct_trigger_def){CT_ON_CONTACT, .damage = 1, .radius = 1};
    def.trigger_count = 1;
    beam = ct_skill_create(&def, NULL, NULL);
    return !volley || !beam;
}

static int close_definitions(void **state) {
    (void)state;
    ct_skill_release(volley);
    ct_skill_release(beam);
    parade_close(&show);
    return 0;
}

static const ct_effect *effect_with(ct_renderer_type type) {
    int i = 0;
    while (ct_effect_get_def(show.effects[i])->elements[0].renderer.type != type) i++;
    return show.effects[i];
}

static void fill_samples(samples *s, ct_world *world, ct_actor mage, ct_actor wolf) {
    *s = (samples){.world = world,
                   .actor = mage,
                   .vec3 = {1, 2, 3},
                   .quat = ct_quat_from_axis(ct_vec3_of(0, 1, 0), 1),
                   .box = {{-1, 0, -1}, {1, 3, 1}},
                   .color = {9, 9, 9, 255},
                   .parameter = CT_PARAMETER_END,
                   .modifier = CT_MODIFIER_CRITICAL,
                   .count = JOINTS,
                   .capacity = ROOM,
                   .layer = 0,
                   .team = 2,
                   .joint = "head",
                   .hanger = "pet",
                   .name = PARADE_PARAMETER,
                   .effect = effect_with(CT_RENDERER_LIGHTNING),
                   .scene = show.scene,
                   .view = {{.position = {0, 2, -5}}},
                   .target = {{.actor = mage}},
                   .parameter_value = {{.point = {4, 5, 6}}},
                   .child_def = {{.hanger = "pet", .rig = show.rig, .hook = "palm"}},
                   .anchor_def = {{.hook = "palm"}},
                   .play_def = {{.action = "swing"}},
                   .cast_def = {{volley, wolf, mage}}};
    ct_rig_sample(show.rig, 0, 100, s->transform);
    s->instance_def->effect = s->effect;
    s->instance = ct_effect_start(world, s->instance_def, NULL);
    s->sequence = ct_scene_start(world, show.scene, NULL);
    s->snapshot = s->out_snapshot = ct_snapshot_create(world);
    ct_world_save(world, s->out_snapshot, NULL);
    s->bytes = ct_snapshot_bytes(s->out_snapshot, &s->size);
}

/* It can be resumed, and keeps the mark of a teleport for the hash to see. */
static void hold_an_instance(samples *s, ct_actor bearer) {
    s->instance = ct_effect_start(s->world, &(ct_instance_def){s->effect, .actor = bearer}, NULL);
    ct_instance_stop_emitting(s->world, s->instance);
    ct_instance_set_paused(s->world, s->instance, true);
}

/* The arguments are spoilt afterwards, as a handler's locals would be. */
static void make_call(duel *d) {
    samples s = d->samples;
    char joint[] = "head";
    s.joint = joint;
    if (d->call->rule == READ) s.draw_list = ct_world_draw_list(s.world);
    d->call->make(&s);
    memset((void *volatile){joint}, 'x', sizeof joint);
    memset((void *volatile){&s}, 0xFF, sizeof s);
}

static bool is_of_the_sample_attack(int point, const void *payload) {
    const size_t tags[GAMEPLAY_POINTS] = {
        offsetof(ct_attack_fire_payload, tag),  offsetof(ct_attack_damage_payload, tag),
        offsetof(ct_shot_launch_payload, tag),  offsetof(ct_shot_hit_payload, tag),
        offsetof(ct_shot_contact_payload, tag), offsetof(ct_shot_tick_payload, tag),
        offsetof(ct_shot_trigger_payload, tag)};
    return point >= GAMEPLAY_POINTS ||
           *(const uint64_t *)((const char *)payload + tags[point]) == 1;
}

static void on_before(void *payload, void *user) {
    duel *d = user;
    if (!d->armed || d->reached || !is_of_the_sample_attack(d->point, payload)) return;
    d->reached = true;
    ct_world *world = d->samples.world;
    ct_world_shots(world, &d->samples.shot, 1);
    if (!d->call || d->after_the_step) return;
    uint64_t before = ct_world_hash(world);
    make_call(d);
    d->changed_at_once = ct_world_hash(world) != before;
}

static bool on_replace(void *payload, void *user) {
    on_before(payload, user);
    return false;
}

static void on_after(const void *payload, const ct_outcome *outcome, void *user) {
    (void)outcome;
    on_before((void *)payload, user);
}

/* Its bytes pass the audit, and a later cast deals its damage once. */
static void assert_sound(ct_world *world, ct_snapshot *snapshot) {
    size_t size;
    assert_int_equal(ct_world_save(world, snapshot, NULL), CT_OK);
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    assert_int_equal(ct_world_restore_bytes(world, bytes, size, NULL, NULL), CT_OK);
    ct_cast(world, &(ct_cast_def){.origin = &(ct_vec3){0}, .point = &(ct_vec3){0}, .tag = 9});
    int damages = 0;
    for (int i = 0; i < 3; i++) {
        ct_world_step(world, 200);
        ct_events events = ct_world_events(world);
        for (int e = 0; e < events.count; e++)
            damages += events.items[e].type == CT_EVENT_DAMAGE && events.items[e].tag == 9;
    }
    assert_int_equal(damages, 1);
}

static ct_world *open_duel(duel *d, ct_allocator allocator) {
    d->hooks = make_hooks((ct_hooks_def){0});
    ct_world *world =
        ct_world_create(&(ct_world_def){.hooks = d->hooks, .allocator = allocator}, NULL);
    const ct_host *host = ct_hooks_host(d->hooks, NULL);
    api = host->find_offer(host, CT_OFFER_WORLD, CT_WORLD_API_VERSION, 0);
    ct_subscribe(d->hooks,
                 &(ct_handler_def){POINTS[d->point],
                                   .before = d->phase == BEFORE ? on_before : NULL,
                                   .replace = d->phase == REPLACE ? on_replace : NULL,
                                   .after = d->phase == AFTER ? on_after : NULL, .user = d},
                 NULL);
    ct_actor mage = ct_actor_create(world, &(ct_actor_def){.rig = show.rig});
    ct_actor wolf = ct_actor_create(world, &(ct_actor_def){.rig = show.rig, .position = {0, 0, 6}});
    fill_samples(&d->samples, world, mage, wolf);
    ct_target targets[] = {{.actor = wolf}, {.position = {3, 0, 5}}};
    const bool is_free = d->point >= TARGETED_POINTS && d->point < GAMEPLAY_POINTS;
    ct_actor_set_hittable(world, mage, false);
    ct_attack own = ct_cast(world, &(ct_cast_def){is_free ? beam : volley, mage, .targets = targets,
                                                  .target_count = 2, .tag = 1});
    ct_attack other = ct_cast(world, &(ct_cast_def){volley, mage, wolf, .wait_for_signal = true});
    d->samples.attack = d->on_another ? other : own;
    if (d->on_another) hold_an_instance(&d->samples, mage);
    ct_actor_play(world, mage, &(ct_play_def){.action = "wave", .loop = true}, NULL);
    d->armed = true;
    return world;
}

static void close_duel(duel *d) {
    ct_snapshot_destroy(d->samples.out_snapshot);
    ct_world_destroy(d->samples.world);
    ct_hooks_destroy(d->hooks);
}

static duel fight(duel d) {
    ct_world *world = open_duel(&d, (ct_allocator){0});
    for (int i = 0, steps_after = 0; i < STEPS && steps_after < 4; i++, steps_after += d.reached) {
        bool was_reached = d.reached;
        ct_world_step(world, STEP_MS);
        if (d.after_the_step && d.reached && !was_reached) make_call(&d);
        d.gameplay[i] = ct_world_gameplay_hash(world);
        d.sight[i] = ct_world_hash(world) + (uint64_t)ct_world_sounds(world).listener.position.y;
    }
    if (!d.reached) fail_msg("%s never fired", POINTS[d.point].name);
    assert_sound(world, d.samples.out_snapshot);
    close_duel(&d);
    return d;
}

/* Returns whether the call made any difference. */
static bool check_call(const duel *plain, const world_call *call) {
    const duel setup = {plain->point, plain->phase, plain->on_another, call,
                        .after_the_step = false};
    const duel made = fight(setup);
    bool refused = call->rule == REFUSE || (call->rule != READ && plain->point >= GAMEPLAY_POINTS);
    bool same = memcmp(made.sight, plain->sight, sizeof made.sight) == 0;
    bool obeys = count_of(logged, "[world] ct_") == refused &&
                 made.changed_at_once == (call->rule == START && !refused) &&
                 (same || !(refused || call->rule == READ));
    if (obeys && call->rule == DEFER && !refused) {
        duel later = setup;
        later.after_the_step = true;
        later = fight(later);
        obeys = memcmp(made.gameplay, later.gameplay, sizeof made.gameplay) == 0;
    }
    if (!obeys) fail_msg("%s at %s, phase %d", call->name, POINTS[plain->point].name, plain->phase);
    return !same;
}

TEST(every_call_from_every_point_works_is_deferred_or_is_refused) {
    bool took_effect[CALL_COUNT] = {0};
    for (int i = 0; i < (POINT_COUNT + GAMEPLAY_POINTS) * PHASES; i++) {
        const duel plain = fight((duel){.point = i / PHASES % POINT_COUNT,
                                        .phase = i % PHASES,
                                        .on_another = i / PHASES >= POINT_COUNT});
        for (int c = 0; c < CALL_COUNT; c++) {
            if (!plain.on_another || CALLS[c].rule == DEFER)
                took_effect[c] |= check_call(&plain, &CALLS[c]);
        }
    }
    for (int c = 0; c < CALL_COUNT; c++) {
        if (took_effect[c] != (CALLS[c].rule == START || CALLS[c].rule == DEFER))
            fail_msg("%s", CALLS[c].name);
    }
}

static ct_replay *replay;

static void call_without_the_table(samples *s) {
    ct_snapshot_destroy(ct_snapshot_create(s->world));
    ct_gizmos *gizmos = ct_gizmos_create(s->world, ~0u);
    ct_gizmos_update(gizmos);
    ct_gizmos_destroy(gizmos);
}

TEST(snapshots_and_gizmos_can_be_made_at_every_point) {
    for (int point = 0; point < POINT_COUNT; point++) {
        const duel plain = fight((duel){.point = point});
        check_call(&plain, &(world_call){"gizmos", READ, call_without_the_table});
    }
}

static void join_the_attack(samples *s) {
    ct_cast_def def = {volley, s->actor, .point = &s->vec3, .join = true};
    for (int i = 0; i < 100; i++) assert_true(ct_cast(s->world, &def).id);
}

TEST(a_handler_may_add_so_many_targets_to_its_own_attack_that_every_pool_moves) {
    for (int i = 0; i < GAMEPLAY_POINTS * PHASES; i++) {
        const duel plain = fight((duel){.point = i / PHASES, .phase = i % PHASES});
        check_call(&plain, &(world_call){"join", START, join_the_attack});
    }
}

static void cancel_and_meddle(void *payload, void *user) {
    const ct_attack_damage_payload *damage = payload;
    api->attack_cancel(damage->at.world, damage->attack);
    assert_int_equal(api->attack_add_target(damage->at.world, damage->attack, NULL, NULL),
                     CT_ERROR_INVALID);
    if (!replay) return;
    ct_error error = {0};
    assert_false(ct_replay_step(replay, &error));
    assert_contains(error.message, "ct_replay_step refused");
    assert_int_equal(ct_replay_seek(replay, 0, NULL), CT_ERROR_INVALID);
    ct_replay_destroy(replay);
    ++*(int *)user;
}

TEST(a_replay_defers_its_handlers_calls_again_and_they_may_not_steer_it) {
    duel d = {0};
    int meddled = 0, cancelled = 0;
    ct_world *world = open_duel(&d, (ct_allocator){0});
    ct_subscribe(
        d.hooks,
        &(ct_handler_def){CT_POINT_ATTACK_DAMAGE, .before = cancel_and_meddle, .user = &meddled},
        NULL);
    ct_world_start_recording(world, NULL, NULL);
    for (int i = 0; i < STEPS; i++) {
        ct_world_step(world, STEP_MS);
        ct_events events = ct_world_events(world);
        for (int e = 0; e < events.count; e++) {
            const ct_event *event = &events.items[e];
            if (event->type != CT_EVENT_ATTACK_END || event->tag != 1) continue;
            assert_int_equal(event->cause, CT_CAUSE_CANCELLED);
            cancelled++;
        }
    }
    assert_int_equal(cancelled, 1);
    ct_replay_def def = {.definitions = show.all, .hooks = d.hooks};
    def.definitions.skills = &volley;
    def.definitions.skill_count = 1;
    def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
    replay = ct_replay_create(&def, NULL);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    assert_int_equal(ct_world_hash(ct_replay_world(replay)), ct_world_hash(world));
    assert_true(meddled >= 2);
    ct_replay_destroy(replay);
    replay = NULL;
    close_duel(&d);
}

static void end_the_next_shot(const void *payload, const ct_outcome *outcome, void *hits) {
    (void)outcome;
    const ct_shot_hit_payload *hit = payload;
    ct_shot shots[2 * ROOM];
    for (int i = api->world_shots(hit->at.world, shots, 2 * ROOM) - 1; i >= 0; i--)
        api->shot_end_at(hit->at.world, shots[i], hit->position);
    ++*(int *)hits;
}

TEST(calls_deferred_outside_a_step_and_those_that_they_cause_are_made_before_it_returns) {
    duel d = {0};
    int hits = 0;
    ct_world *world = open_duel(&d, (ct_allocator){0});
    ct_sequence_destroy(world, d.samples.sequence);
    while (!d.reached) ct_world_step(world, STEP_MS);
    ct_subscribe(d.hooks,
                 &(ct_handler_def){CT_POINT_SHOT_HIT, .after = end_the_next_shot, .user = &hits},
                 NULL);
    ct_shot first;
    assert_int_equal(ct_world_shots(world, &first, 1), 6);
    ct_shot_end_at(world, first, ct_vec3_of(0, 0, 1));
    assert_int_equal(hits, 6);
    close_duel(&d);
}

static allocation_counts memory;

static void play_without_memory(samples *s) {
    memory.fail_at = memory.made + 1;
    assert_int_equal(ct_actor_play(s->world, s->actor, s->play_def, NULL), CT_ERROR_MEMORY);
    assert_int_equal(ct_actor_play(s->world, s->actor, s->play_def, NULL), CT_OK);
}

TEST(a_call_that_there_is_no_memory_to_defer_says_so_and_spoils_no_other) {
    duel d = {.call = &(world_call){"play", DEFER, play_without_memory}};
    ct_world *world = open_duel(&d, counting_allocator(&memory));
    while (!d.reached) ct_world_step(world, STEP_MS);
    assert_string_equal(ct_actor_action(world, d.samples.actor), "swing");
    close_duel(&d);
    assert_int_equal(memory.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_from_every_point_works_is_deferred_or_is_refused),
        cmocka_unit_test(snapshots_and_gizmos_can_be_made_at_every_point),
        cmocka_unit_test(a_handler_may_add_so_many_targets_to_its_own_attack_that_every_pool_moves),
        cmocka_unit_test(a_replay_defers_its_handlers_calls_again_and_they_may_not_steer_it),
        cmocka_unit_test(
            calls_deferred_outside_a_step_and_those_that_they_cause_are_made_before_it_returns),
        cmocka_unit_test(a_call_that_there_is_no_memory_to_defer_says_so_and_spoils_no_other)};
    return cmocka_run_group_tests(tests, open_definitions, close_definitions);
}
