/* A model that an effect shows plays its own effects and sounds. */
#include "cantrip/snapshot.h"
#include "cantrip/sound.h"
#include "support/counting_allocator.h"
#include "support/effect_stage.h"
#include "support/figure.h"
#include "support/firing_range.h"

static allocation_counts counts;

static const ct_rig *rig_with(ct_action_def action, const ct_cue_def *idle) {
    action.name = "rise";
    ct_rig_def def = figure_def();
    def.actions = &action;
    def.action_count = 1;
    def.idle_effects = idle;
    def.idle_effect_count = idle != NULL;
    return figure_rig(&def);
}

static const ct_effect *effect_showing(const ct_rig *rig) {
    ct_element_def element = element_of(CT_RENDERER_CHARACTER);
    element.renderer.model.action = "rise";
    element.renderer.model.rig = rig;
    ct_effect_def def = effect_of(&element, 1);
    return create_effect(&def);
}

static void open_world(void) {
    figure_open(NULL, &(ct_world_def){.allocator = counting_allocator(&counts)});
}

/* At (0, 0, 5), twice its size. */
static void show(ct_action_def action, const ct_cue_def *idle) {
    const ct_effect *effect = effect_showing(rig_with(action, idle));
    ct_effect_start(figure.world, &(ct_instance_def){effect, .position = {0, 0, 5}, .scale = 2},
                    NULL);
    ct_effect_release(effect);
    figure_step(0, 1);
}

/* The effects of these tests are handed over too, after the model. */
static int effects_shown(void) {
    return ct_world_draw_list(figure.world)->handover_count - 1;
}

static ct_cue_def sound_cue(int start_ms) {
    static const char *paths[] = {"roar.wav"};
    ct_cue_def cue = {CT_CUE_SOUND, start_ms, .hook = "hand", .sound = ct_sound_default()};
    cue.sound.paths = paths;
    cue.sound.path_count = 1;
    return cue;
}

TEST(an_effect_starts_on_time_follows_its_hook_and_is_released) {
    open_world();
    ct_cue_def cue = {.start_ms = 200,
                      .span_ms = 300,
                      .effect.effect = range_effect(9000, 1),
                      .hook = "hand",
                      .offset = {0, 0, 1},
                      .scale = 3};
    show((ct_action_def){.cues = &cue, .cue_count = 1}, NULL);
    figure_step(50, 3);
    assert_int_equal(effects_shown(), 0);
    figure_step(50, 7);
    assert_int_equal(effects_shown(), 1);
    ct_transform placed = ct_world_draw_list(figure.world)->handovers[1].transform;
    assert_vec3(placed.origin, 1, 4, 7, 1e-5);
    assert_vec3(placed.z, 0, 0, 6, 1e-5);
    figure_step(50, 1);
    assert_int_equal(effects_shown(), 0);
}

TEST(an_effect_that_one_step_starts_and_releases_fades_on_its_hook) {
    open_world();
    ct_cue_def cue = {.start_ms = 10,
                      .span_ms = 20,
                      .effect.effect = range_effect(9000, 1),
                      .hook = "hand",
                      .fade_ms = 1000};
    show((ct_action_def){.cues = &cue, .cue_count = 1}, NULL);
    figure_step(100, 1);
    assert_int_equal(effects_shown(), 1);
    assert_vec3(ct_world_draw_list(figure.world)->handovers[1].transform.origin, 1, 3.2f, 5, 1e-5);
}

TEST(sounds_come_when_an_actors_do_through_loops_parts_and_passes) {
    ct_cue_def cues[] = {sound_cue(110), sound_cue(310), sound_cue(1510), sound_cue(2190)};
    cues[1].once = true;
    ct_action_part_def parts[] = {{"rise", .loops = 2}, {"slide", .start_ms = 1200}};
    const int due_ms[] = {110, 310, 1110, 2510, 3190, 3310, 3510, 4310, 5710, 6390, 99999};
    open_world();
    show((ct_action_def){.parts = parts, 2, cues, 4, .loops = 2}, NULL);
    const int *due = due_ms;
    for (int now_ms = 25; now_ms < 8000; now_ms += 25) {
        figure_step(25, 1);
        ct_sounds sounds = ct_world_sounds(figure.world);
        int started = 0;
        for (int i = 0; i < sounds.count; i++) started += sounds.items[i].action == CT_VOICE_START;
        assert_int_equal(started, *due <= now_ms);
        if (now_ms == 125) assert_vec3(sounds.items[0].position, 1, 3.25f, 5, 1e-5);
        due += started;
    }
}

TEST(a_character_model_in_one_of_its_effects_does_nothing) {
    open_world();
    ct_cue_def roar = sound_cue(0);
    ct_cue_def idle = {.effect.effect = effect_showing(
                           rig_with((ct_action_def){.cues = &roar, .cue_count = 1}, NULL))};
    show((ct_action_def){0}, &idle);
    ct_effect_release(idle.effect.effect);
    figure_step(10, 3);
    assert_int_equal(effects_shown(), 0);
    assert_int_equal(ct_world_get_stats(figure.world).voices, 0);
}

TEST(it_casts_nothing_leaves_gameplay_alone_allocates_nothing_and_is_restored) {
    open_world();
    figure_step(20, 110);
    uint64_t gameplay = ct_world_gameplay_hash(figure.world);
    open_world();
    ct_cue_def cues[] = {
        {.start_ms = 400, .span_ms = 100, .effect.effect = range_effect(9000, 1), .fade_ms = 200},
        {CT_CUE_ATTACK, .skill = figure_skill("hand", NULL)}};
    show((ct_action_def){.cues = cues, .cue_count = 2, .loops = CT_ENDLESS},
         &(ct_cue_def){.effect.effect = range_effect(9000, 1)});
    figure_step(20, 30);
    assert_int_equal(effects_shown(), 2);
    assert_near(ct_world_draw_list(figure.world)->handovers[1].color.a, 127.5, 1); /* half faded */
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    assert_int_equal(ct_world_save(figure.world, snapshot, NULL), CT_OK);
    long made = counts.made;
    figure_step(20, 80);
    assert_int_equal(counts.made, made);
    assert_int_equal(ct_world_gameplay_hash(figure.world), gameplay);
    uint64_t hash = ct_world_hash(figure.world);
    assert_int_equal(ct_world_restore(figure.world, snapshot, NULL), CT_OK);
    figure_step(20, 42);
    assert_int_equal(effects_shown(), 2);
    figure_step(20, 38);
    assert_int_equal(ct_world_hash(figure.world), hash);
    ct_snapshot_destroy(snapshot);
}

/* Shows a model whose action has one cue, for an effect of this element. */
static void show_element(const ct_element_def *element, ct_cue_def cue) {
    ct_effect_def def = effect_of(element, 1);
    cue.effect.effect = create_effect(&def);
    open_world();
    ct_world_set_view(figure.world, &(ct_view){.position.z = -20});
    show((ct_action_def){.cues = &cue, .cue_count = 1}, NULL);
    ct_effect_release(cue.effect.effect);
}

TEST(its_lightning_is_fed_its_hooks_or_else_its_own_place) {
    ct_element_def bolt = element_of(CT_RENDERER_LIGHTNING);
    bolt.name = "arc";
    bolt.renderer.lightning.host_start = bolt.renderer.lightning.host_end = true;
    bolt.renderer.lightning.segments = 2;
    ct_feed_def feeds[] = {{"arc", "hand", CT_PARAMETER_START},
                           {"arc", "absent", CT_PARAMETER_END},
                           {"arc", "", CT_PARAMETER_OWN_SAMPLES}};
    show_element(&bolt, (ct_cue_def){.feeds = feeds, .feed_count = 3});
    figure_step(250, 2);
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->vertex_count, 6);
    const ct_vertex *at = list->vertices;
    assert_vec3(ct_vec3_mix(at[0].position, at[1].position, 0.5f), 1, 4, 5, 1e-5);
    assert_vec3(ct_vec3_mix(at[4].position, at[5].position, 0.5f), 0, 0, 5, 1e-5);
}

TEST(its_skeleton_emitters_use_its_own_bones) {
    ct_element_def emitter = element_of(CT_RENDERER_SPRITE);
    emitter.shape.type = CT_SHAPE_SKELETON;
    emitter.spawn.burst = ct_constant(50);
    show_element(&emitter, (ct_cue_def){0});
    figure_step(0.001, 2);
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->quad_count, 50);
    for (int i = 0; i < 50; i++) {
        ct_vec3 at = list->quads[i].center;
        assert_vec3(at, ct_clamp(at.x, 0, 1), ct_clamp(at.y, 2, 3), ct_clamp(at.z, 3, 5), 1e-4);
    }
}

TEST(its_cues_may_be_muted_be_skipped_stay_behind_or_run_out) {
    ct_cue_def cues[] = {{.effect.effect = range_effect(9000, 1), .muted_layers = 1},
                         {.effect.effect = range_effect(9000, 1), .skip_chance = 1},
                         {.effect.effect = range_effect(100, 1)},
                         {.effect.effect = range_effect(9000, 1), .hook = "hips", .stays = true}};
    open_world();
    show(
        (ct_action_def){
            .parts = &(ct_action_part_def){"rise", .loops = 3}, 1, cues, .cue_count = 4},
        NULL);
    figure_step(50, 1);
    assert_int_equal(effects_shown(), 2);
    figure_step(50, 29);
    assert_int_equal(effects_shown(), 1);
    assert_vec3(ct_world_draw_list(figure.world)->handovers[1].transform.origin, 0, 2.1f, 5, 1e-5);
}

TEST(an_endless_model_repeats_its_parts_and_passes_over_a_missing_clip) {
    ct_action_part_def parts[] = {{.clip = "absent"}, {.clip = "turn"}, {"rise", .start_ms = 600}};
    ct_cue_def cues[] = {sound_cue(550), sound_cue(1650)};
    open_world();
    ct_element_def element = element_of(CT_RENDERER_CHARACTER);
    element.renderer.model = (ct_model_def){
        .action = "rise",
        .rig = rig_with((ct_action_def){.parts = parts, 3, cues, .cue_count = 2}, NULL),
        .loops = CT_ENDLESS};
    effect_stage stage = stage_element(&element);
    ct_world_set_view(stage.world, NULL);
    for (int now_ms = 100; now_ms < 5000; now_ms += 100) {
        stage_run(&stage, 1, 100);
        ct_sounds sounds = ct_world_sounds(stage.world);
        bool started = sounds.count && sounds.items[sounds.count - 1].action == CT_VOICE_START;
        assert_int_equal(started, now_ms % 1600 == 600);
    }
    stage_close(&stage);
}

TEST(an_effect_that_would_nest_too_deep_is_left_out_with_a_warning) {
    open_world();
    const ct_effect *effect = range_effect(9000, 1);
    ct_effect_retain(effect);
    for (int depth = 2; depth <= CT_MAX_EFFECT_NESTING + 1; depth++) {
        ct_cue_def idle = {.effect = {"inner.gfx", effect}};
        effect = effect_showing(rig_with((ct_action_def){0}, &idle));
        ct_effect_release(idle.effect.effect);
        assert_int_equal(ct_effect_warning(effect, 0) != NULL, depth > CT_MAX_EFFECT_NESTING);
    }
    assert_contains(ct_effect_warning(effect, 0), "\"inner.gfx\" is left out");
    ct_effect_release(effect);
}

RUN_TESTS(
    cmocka_unit_test(an_effect_starts_on_time_follows_its_hook_and_is_released),
    cmocka_unit_test(an_effect_that_one_step_starts_and_releases_fades_on_its_hook),
    cmocka_unit_test(sounds_come_when_an_actors_do_through_loops_parts_and_passes),
    cmocka_unit_test(a_character_model_in_one_of_its_effects_does_nothing),
    cmocka_unit_test(it_casts_nothing_leaves_gameplay_alone_allocates_nothing_and_is_restored),
    cmocka_unit_test(its_lightning_is_fed_its_hooks_or_else_its_own_place),
    cmocka_unit_test(its_skeleton_emitters_use_its_own_bones),
    cmocka_unit_test(its_cues_may_be_muted_be_skipped_stay_behind_or_run_out),
    cmocka_unit_test(an_endless_model_repeats_its_parts_and_passes_over_a_missing_clip),
    cmocka_unit_test(an_effect_that_would_nest_too_deep_is_left_out_with_a_warning))
