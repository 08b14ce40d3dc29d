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
    ct_element_def element = element_of(CT_ELEMENT_CHARACTER_MODEL);
    element.model.action = "rise";
    element.model.rig = rig;
    ct_effect_def def = effect_of(&element, 1, 0);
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
    ct_cue_def cue = {CT_CUE_SOUND, start_ms, .hook = "hand",
                      .sound = ct_element_default(CT_ELEMENT_SOUND).sound};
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

RUN_TESTS(
    cmocka_unit_test(an_effect_starts_on_time_follows_its_hook_and_is_released),
    cmocka_unit_test(sounds_come_when_an_actors_do_through_loops_parts_and_passes),
    cmocka_unit_test(a_character_model_in_one_of_its_effects_does_nothing),
    cmocka_unit_test(it_casts_nothing_leaves_gameplay_alone_allocates_nothing_and_is_restored))
