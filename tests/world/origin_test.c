/* Shifting the origin. A world that shifts is compared with a twin that never does. */
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/parade.h"

#include "cantrip/element_class.h"
#include "cantrip/recording.h"

enum { MAGE = 1, WOLF, STEPS = 110, SEEDS = 6 };
/* A float is good to 0.02 mm at the 200 m that the origin goes. Chains and noise magnify that. */
#define ROUNDING_M 0.02

static parade show;
static const ct_skill *skills[PARADE_SKILLS + 1]; /* the last has a motion of its own */
static const ct_effect *pin;
static const ct_scene *errand;
static const ct_rig *thrower;

/* Everything here is rolled back, as a game's own state would be. */
typedef struct game {
    ct_world *world;
    ct_vec3 origin; /* in the twin's coordinates */
    ct_instance instance;
    int step;
} game;

/* A motion and an element of a game's own, which both keep a point of the world. */
static void remember_start(ct_flight *flight) {
    *(ct_vec3 *)flight->state = flight->position;
}

static bool ease_in(ct_flight *flight) {
    float done = flight->flown_ms / 500;
    flight->position = ct_vec3_mix(*(ct_vec3 *)flight->state, flight->destination, done * done);
    return done >= 1;
}

static void remember_birthplace(const ct_element_context *element) {
    *(ct_vec3 *)element->state = ct_vec3_sub(element->transform.origin, element->shifted);
}

static void draw_birthplace(const ct_element_context *element, ct_canvas *canvas) {
    ct_quad *quad = ct_canvas_quads(canvas, 1);
    if (quad)
        *quad = (ct_quad){.center = ct_vec3_add(*(ct_vec3 *)element->state, element->shifted),
                          .right = {1, 0, 0}};
}

static const ct_motion_class EASING = {"ease", remember_start, .step = ease_in};
static const ct_element_class PIN = {"pin", sizeof(ct_vec3), remember_birthplace,
                                     .draw = draw_birthplace};

/* Its throw casts at a point, if it was given one, and plays an effect there. */
static const ct_rig *create_thrower(void) {
    ct_cue_def cues[] = {
        {.type = CT_CUE_ATTACK, .start_ms = 300, .skill = skills[PARADE_SKILLS]},
        {.type = CT_CUE_EFFECT, .start_ms = 300, .effect.effect = pin, .at_point = true}};
    ct_rig_def def = *ct_rig_get_def(show.rig);
    ct_action_part_def part = {.clip = "swing"};
    ct_action_def actions[] = {def.actions[0],
                               {"throw", &part, 1, cues, .cue_count = 2},
                               {"feint", &part, 1, cues, .cue_count = 1}};
    def.actions = actions;
    def.action_count = 3;
    ct_chain_def chain = def.chains[0]; /* calmed, or rounding would soon set the twins apart */
    chain.damping = 8;
    chain.collider_count = 0;
    def.chains = &chain;
    return ct_rig_create(&def, NULL, NULL);
}

/* Each beat names a place, and comes after the first shift. */
static const ct_scene *create_errand(void) {
    ct_scene_actor_def actor = {.name = "a", .rig = thrower, .position = {-3, 0, 2}};
    ct_beat_def beats[] = {
        {CT_BEAT_MOVE, 100, "a", .position = {-3, 0, 6}, .span_ms = 800},
        {CT_BEAT_CAST, 700, "a", .skill = skills[CT_MOTION_HELIX], .position = {2, 1, 9}},
        {CT_BEAT_EFFECT, 750, .effect.effect = pin, .position = {1, 2, 3}},
        {CT_BEAT_ACTION, 800, "a", .action = "throw", .position = {4, 0, 4}},
        {CT_BEAT_ACTION, 1200, "a", .action = "feint"},
        {CT_BEAT_MOVE, 1300, "a", .position = {0, 0, 4}, .span_ms = 300}};
    return ct_scene_create(&(ct_scene_def){&actor, 1, beats, 6}, NULL, NULL);
}

/* Until it is fed, such lightning lies at the origin, wherever that is. */
static bool is_fed(const ct_effect *effect) {
    const ct_effect_def *def = ct_effect_get_def(effect);
    for (const ct_element_def *e = def->elements; e < def->elements + def->element_count; e++) {
        if (e->renderer.type == CT_RENDERER_LIGHTNING && e->renderer.lightning.host_end)
            return true;
    }
    return false;
}

static int open_definitions(void **state) {
    (void)state;
    parade_open(&show, 0);
    ct_element_def element = ct_element_default();
    element.renderer = ct_renderer_default(CT_RENDERER_CUSTOM);
    element.renderer.custom.element_class = &PIN;
    ct_effect_def effect = ct_effect_default();
    effect.elements = &element;
    effect.element_count = 1;
    pin = ct_effect_create(&effect, NULL, NULL);
    ct_skill_def skill = ct_skill_default();
    skill.motion.type = CT_MOTION_CUSTOM;
    skill.motion.custom.motion_class = &EASING;
    skill.fly.effect.effect = pin;
    skills[PARADE_SKILLS] = ct_skill_create(&skill, NULL, NULL);
    for (int i = 0; i < PARADE_SKILLS; i++) {
        skill = *ct_skill_get_def(show.skills[i]);
        if (is_fed(skill.fly.effect.effect) && i != CT_MOTION_LINK) skill.fly.effect.effect = pin;
        if (is_fed(skill.hit.effect.effect)) skill.hit.effect.effect = pin;
        skills[i] = ct_skill_create(&skill, NULL, NULL);
    }
    thrower = create_thrower();
    errand = create_errand();
    return !pin || !thrower || !errand;
}

static int close_definitions(void **state) {
    (void)state;
    ct_scene_release(errand);
    ct_rig_release(thrower);
    for (int i = 0; i <= PARADE_SKILLS; i++) ct_skill_release(skills[i]);
    ct_effect_release(pin);
    parade_close(&show);
    return 0;
}

static float ground(void *user, ct_vec3 point, ct_vec3 *normal) {
    const game *g = user;
    return parade_ground(NULL, ct_vec3_add(point, g->origin), normal) - g->origin.y;
}

static void open_game(game *g, ct_world_def def) {
    def.ground = (ct_ground){ground, g};
    def.report_moves = true;
    def.capacity.voices = 1000;
    *g = (game){.world = ct_world_create(&def, NULL)};
    ct_world_set_view(g->world, &(ct_view){.position = {1, 3, -6}});
    ct_actor_create(g->world, &(ct_actor_def){.rig = thrower, .game_id = MAGE});
    ct_actor wolf = ct_actor_create(g->world, &(ct_actor_def){.rig = thrower, .game_id = WOLF});
    ct_actor_attach(g->world, wolf, &(ct_child_def){"pet", .rig = thrower, .hook = "palm"}, NULL);
    ct_scene_start(g->world, errand, NULL);
}

static void make_calls(game *g, int seed) {
    const ct_actor mage = ct_actor_from_game_id(MAGE), wolf = ct_actor_from_game_id(WOLF);
    const int step = g->step++, serial = step / 3 + 7 * seed;
    const float angle = 0.05f * (float)step;
    const ct_vec3 place =
        ct_vec3_sub(ct_vec3_of(3 * ct_sin(angle), 0.3f, 8 + 2 * ct_cos(angle)), g->origin);
    const ct_vec3 tower = ct_vec3_sub(ct_vec3_of(-5, 4, 1), g->origin);
    ct_actor_move(g->world, wolf, place, ct_quat_from_axis(ct_vec3_of(0, 1, 0), angle));
    if (step % 36 == 0) ct_actor_play(g->world, wolf, &(ct_play_def){.action = "wave"}, NULL);
    if (step % 3 == 0) {
        int motion = serial % (PARADE_SKILLS + 1);
        ct_cast(g->world, &(ct_cast_def){skills[motion], serial % 4 ? mage : (ct_actor){0},
                                         serial % 3 ? wolf : (ct_actor){0},
                                         .point = serial % 3 ? NULL : &place,
                                         .origin = serial % 4 ? NULL : &tower, .join = true});
    }
    ct_shot shot;
    if (step % 10 == 9 && ct_world_shots(g->world, &shot, 1)) ct_shot_end_at(g->world, shot, place);
    if (step % 2 == 0) {
        ct_instance_def def = {show.effects[(step / 2 + 11 * seed) % show.effect_count], place,
                               .actor = step % 6 ? wolf : (ct_actor){0}, .anchor.hook = "palm",
                               .owner = mage};
        if (!is_fed(def.effect)) g->instance = ct_effect_start(g->world, &def, NULL);
    }
}

/* In whole metres, which lose nothing when they are added up. */
static void shift(game *g, int seed) {
    ct_random random = ct_random_seed((uint64_t)seed, (uint64_t)g->step);
    ct_vec3 to;
    to.x = (float)ct_random_below(&random, 400) - 200;
    to.y = (float)ct_random_below(&random, 40) - 20;
    to.z = (float)ct_random_below(&random, 400) - 200;
    assert_int_equal(ct_world_shift_origin(g->world, ct_vec3_sub(to, g->origin), NULL), CT_OK);
    g->origin = to;
}

static void play_step(game *g, int seed, bool shifts) {
    make_calls(g, seed);
    if (shifts && g->step % 20 == 10) shift(g, seed);
    ct_world_step(g->world, PARADE_STEP_MS);
}

#define assert_shifted(seen, expected)                                                             \
    assert_vec3_near(ct_vec3_add(seen, shifted->origin), expected, ROUNDING_M)

static void assert_same_events(const game *shifted, const game *twin) {
    ct_events seen = ct_world_events(shifted->world), due = ct_world_events(twin->world);
    assert_int_equal(seen.count, due.count);
    for (int i = 0; i < due.count; i++) {
        const ct_event *a = &seen.items[i], *b = &due.items[i];
        assert_int_equal(a->type, b->type);
        assert_int_equal(a->cause, b->cause);
        assert_int_equal(a->serial, b->serial);
        bool is_nowhere = b->type >= CT_EVENT_CAST && b->type <= CT_EVENT_ATTACK_END &&
                          b->type != CT_EVENT_DAMAGE;
        if (is_nowhere) assert_vec3(a->position, 0, 0, 0, 0);
        if (!is_nowhere && ct_vec3_length(b->position) + ct_vec3_length(a->position) > 0)
            assert_shifted(a->position, b->position);
    }
}

static void assert_same_sounds(const game *shifted, const game *twin) {
    ct_sounds seen = ct_world_sounds(shifted->world), due = ct_world_sounds(twin->world);
    assert_shifted(seen.listener.position, due.listener.position);
    assert_int_equal(ct_world_get_stats(shifted->world).voices,
                     ct_world_get_stats(twin->world).voices);
    for (const ct_sound_command *a = seen.items; a < seen.items + seen.count; a++) {
        for (const ct_sound_command *b = due.items; b < due.items + due.count; b++) {
            if (a->voice.id != b->voice.id || b->flat || b->action > CT_VOICE_UPDATE) continue;
            assert_shifted(a->position, b->position);
            assert_vec3_near(a->velocity, b->velocity, 60 * ROUNDING_M);
        }
    }
}

/* Effects at one depth may be sorted either way, so each pass is compared by its mean. */
typedef struct picture {
    double sums[2][3];
    int counts[2];
} picture;

static void add_point(picture *p, bool on_screen, ct_vec3 point, ct_vec3 origin) {
    if (!on_screen) point = ct_vec3_add(point, origin);
    p->sums[on_screen][0] += point.x;
    p->sums[on_screen][1] += point.y;
    p->sums[on_screen][2] += point.z;
    p->counts[on_screen]++;
}

static bool is_on_screen(const ct_material *material) {
    return material->pass == CT_PASS_SCREEN_BACK || material->pass == CT_PASS_SCREEN_FRONT;
}

static bool is_blank(const ct_quad *quad) {
    return ct_vec3_dot(quad->right, quad->right) == 0;
}

static picture picture_of(const game *g) {
    const ct_draw_list *list = ct_world_draw_list(g->world);
    picture p = {0};
    for (const ct_batch *b = list->batches; b < list->batches + list->batch_count; b++) {
        for (int i = b->first; i < b->first + b->count; i++) {
            if (b->geometry == CT_GEOMETRY_QUADS && is_blank(&list->quads[i])) continue;
            add_point(&p, is_on_screen(&b->material),
                      b->geometry == CT_GEOMETRY_QUADS ? list->quads[i].center
                                                       : list->vertices[list->indices[i]].position,
                      g->origin);
        }
    }
    for (int i = 0; i < list->light_count; i++)
        add_point(&p, false, list->lights[i].position, g->origin);
    for (const ct_handover *h = list->handovers; h < list->handovers + list->handover_count; h++)
        add_point(&p, is_on_screen(&h->material), h->transform.origin, g->origin);
    ct_meshes meshes = ct_world_meshes(g->world, list);
    for (int i = 0; i < meshes.count; i++)
        add_point(&p, false, meshes.items[i].bones[0].origin, g->origin);
    return p;
}

/* One point that a shift had missed would be out by 100 m or so. */
static int assert_same_picture(const game *shifted, const game *twin) {
    const picture seen = picture_of(shifted), due = picture_of(twin);
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(seen.counts[pass], due.counts[pass]);
        for (int axis = 0; axis < 3; axis++)
            assert_near(seen.sums[pass][axis], due.sums[pass][axis],
                        2 + due.counts[pass] * ROUNDING_M / 4);
    }
    return due.counts[0];
}

static void assert_same_chain(const game *shifted, const game *twin) {
    const ct_anchor_def tip = {.hook = "tip"};
    ct_transform seen, due;
    ct_actor_get_anchor(shifted->world, ct_actor_from_game_id(WOLF), &tip, &seen);
    ct_actor_get_anchor(twin->world, ct_actor_from_game_id(WOLF), &tip, &due);
    assert_shifted(seen.origin, due.origin);
}

TEST(a_shifted_world_plays_on_as_its_twin_does) {
    for (int seed = 0; seed < SEEDS; seed++) {
        const ct_world_def def = {.seed = (uint64_t)seed, .right_handed = seed & 1};
        game shifted, twin;
        open_game(&shifted, def);
        open_game(&twin, def);
        int drawn = 0;
        for (int step = 0; step < STEPS; step++) {
            play_step(&shifted, seed, true);
            play_step(&twin, seed, false);
            assert_same_events(&shifted, &twin);
            assert_same_sounds(&shifted, &twin);
            assert_same_chain(&shifted, &twin);
            drawn += assert_same_picture(&shifted, &twin);
            if (step % 20 != 15) continue;
            shift(&shifted, seed);
            assert_same_picture(&shifted, &twin);
        }
        assert_true(drawn > 100 * STEPS);
        ct_world_destroy(shifted.world);
        ct_world_destroy(twin.world);
    }
}

static void carry_effect(game *g, int effect) {
    const float angle = 0.1f * (float)g->step;
    const ct_vec3 place =
        ct_vec3_sub(ct_vec3_of(ct_sin(angle), 0.3f, 4 + ct_cos(angle)), g->origin);
    if (g->step++ == 0) {
        ct_world_set_view(g->world, &(ct_view){.position = {1, 3, -6}});
        ct_actor owner = ct_actor_create(g->world, &(ct_actor_def){.rig = thrower});
        ct_instance_def def = {show.effects[effect], place, .owner = owner};
        g->instance = ct_effect_start(g->world, &def, NULL);
    }
    ct_instance_move(g->world, g->instance, place, (ct_quat){0});
    if (g->step == 5) {
        ct_instance_set_parameter(g->world, g->instance, NULL, CT_PARAMETER_END,
                                  &(ct_parameter_value){.point = {2, 2, 2}});
    }
    ct_world_step(g->world, PARADE_STEP_MS);
}

TEST(every_kind_of_effect_is_shifted_whole) {
    for (int effect = 0; effect < show.effect_count; effect++) {
        game shifted = {0}, twin = {0};
        shifted.world = ct_world_create(&(ct_world_def){.ground = {ground, &shifted}}, NULL);
        twin.world = ct_world_create(&(ct_world_def){.ground = {ground, &twin}}, NULL);
        while (twin.step < 45) {
            carry_effect(&shifted, effect);
            carry_effect(&twin, effect);
            if (twin.step % 15 == 7) shift(&shifted, effect);
            assert_same_picture(&shifted, &twin);
        }
        ct_world_destroy(shifted.world);
        ct_world_destroy(twin.world);
    }
}

TEST(a_restore_of_gameplay_takes_the_effects_and_the_view_back_across_a_shift) {
    game rolled, twin;
    open_game(&rolled, (ct_world_def){0});
    open_game(&twin, (ct_world_def){0});
    for (int step = 0; step < 40; step++) play_step(&rolled, 0, true), play_step(&twin, 0, true);
    ct_snapshot *snapshot = ct_snapshot_create(rolled.world);
    ct_world_save_gameplay(rolled.world, snapshot, NULL);
    const game saved = rolled;
    shift(&rolled, 1);
    ct_world_restore(rolled.world, snapshot, NULL);
    rolled = saved;
    for (int step = 0; step < 15; step++) {
        assert_int_equal(ct_world_gameplay_hash(rolled.world), ct_world_gameplay_hash(twin.world));
        assert_vec3_near(ct_world_sounds(rolled.world).listener.position,
                         ct_world_sounds(twin.world).listener.position, ROUNDING_M);
        assert_same_picture(&rolled, &twin);
        play_step(&rolled, 0, true), play_step(&twin, 0, true);
    }
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(rolled.world);
    ct_world_destroy(twin.world);
}

TEST(a_recording_begun_after_a_shift_replays_it_and_later_ones_bit_for_bit) {
    game g;
    open_game(&g, (ct_world_def){.right_handed = true});
    while (g.step < 35) play_step(&g, 0, true);
    ct_world_start_recording(g.world, NULL, NULL);
    while (g.step < STEPS) play_step(&g, 0, true);

    ct_replay_def def = {.definitions = show.all};
    def.definitions.scenes = &errand;
    def.definitions.skills = skills;
    def.definitions.skill_count = PARADE_SKILLS + 1;
    def.bytes = ct_world_recording_bytes(g.world, &def.size, NULL);
    ct_error error = {0};
    ct_replay *replay = ct_replay_create(&def, &error);
    while (replay && ct_replay_step(replay, &error)) continue;
    assert_string_equal(error.message, "");
    assert_int_equal(ct_world_hash(ct_replay_world(replay)), ct_world_hash(g.world));
    ct_replay_destroy(replay);
    ct_world_destroy(g.world);
}

TEST(a_view_kept_from_a_step_that_was_rolled_back_is_replayed_in_the_new_coordinates) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    ct_world_start_recording(world, NULL, NULL);
    ct_world_save_gameplay(world, snapshot, NULL);
    ct_world_set_view(world, &(ct_view){.position = {101, 2, 3}});
    for (int pass = 0; pass < 2; pass++) {
        if (pass) ct_world_restore(world, snapshot, NULL);
        ct_world_shift_origin(world, ct_vec3_of(100, 0, 0), NULL);
        ct_world_step(world, 10);
        assert_vec3(ct_world_sounds(world).listener.position, 1, 2, 3, 0);
    }
    ct_replay_def def = {0};
    def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
    ct_replay *replay = ct_replay_create(&def, NULL);
    assert_true(ct_replay_step(replay, NULL));
    assert_vec3(ct_replay_get_progress(replay).view.position, 1, 2, 3, 0);
    ct_replay_destroy(replay);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

TEST(a_shift_that_is_not_finite_or_lacks_memory_changes_nothing) {
    allocation_counts memory = {0};
    game g;
    open_game(&g, (ct_world_def){.allocator = counting_allocator(&memory)});
    while (g.step < 30) play_step(&g, 0, false);
    const uint64_t before = ct_world_hash(g.world);
    ct_error error = {0};
    assert_int_equal(ct_world_shift_origin(g.world, ct_vec3_of(1, NAN, 0), &error),
                     CT_ERROR_INVALID);
    assert_contains(error.message, "finite");
    memory.fail_at = memory.made + 1;
    assert_int_equal(ct_world_shift_origin(g.world, ct_vec3_of(1, 0, 0), NULL), CT_ERROR_MEMORY);
    assert_int_equal(ct_world_hash(g.world), before);
    ct_world_destroy(g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shifted_world_plays_on_as_its_twin_does),
        cmocka_unit_test(every_kind_of_effect_is_shifted_whole),
        cmocka_unit_test(a_restore_of_gameplay_takes_the_effects_and_the_view_back_across_a_shift),
        cmocka_unit_test(a_recording_begun_after_a_shift_replays_it_and_later_ones_bit_for_bit),
        cmocka_unit_test(
            a_view_kept_from_a_step_that_was_rolled_back_is_replayed_in_the_new_coordinates),
        cmocka_unit_test(a_shift_that_is_not_finite_or_lacks_memory_changes_nothing)};
    return cmocka_run_group_tests(tests, open_definitions, close_definitions);
}
