/* A game that steers its own effects, as a snapshot and as a recording. Those of version 1 were
 * made by release 0.1.0: this program, linked to its libraries, with CANTRIP_WRITE_SAMPLES=1. Each
 * must come out as the same game does when it is played afresh. */
#include "cantrip/cantrip.h"
#include "stored/stored.h"

enum { STEP_MS = 20, SAVED_AT_STEP = 30, STEPS = 90, LANE_M = 40 };
enum { PAUSED, FADING, NESTED, FED, HUMMING, HURRIED, LANES, BLINK = LANES, BLIP, EFFECTS };

static const char *const NAMES[EFFECTS] = {"paused",  "fading",  "nested", "fed",
                                           "humming", "hurried", "blink",  "blip"};

static ct_assets *assets;
static const ct_effect *effects[EFFECTS];
static const ct_definitions DEFINITIONS = {.effects = effects, .effect_count = EFFECTS};

typedef struct game {
    ct_world *world;
    int step;
    ct_instance lanes[LANES];
} game;

static void load_effects(void) {
    assets = ct_assets_create(NULL, NULL);
    assert_int_equal(ct_assets_mount(assets, VERSION_1, NULL), CT_OK);
    for (int i = 0; i < EFFECTS; i++) {
        char name[32];
        snprintf(name, sizeof name, "steered/%s", NAMES[i]);
        ct_error error = {0};
        effects[i] = ct_assets_effect(assets, name, &error);
        assert_string_equal(error.message, "");
    }
}

static ct_instance start(const game *g, int effect, float y) {
    ct_instance_def def = {effects[effect], .position = {(float)(effect * LANE_M), y, 0}};
    return ct_effect_start(g->world, &def, NULL);
}

/* Short effects end together on every step, so each id depends on the order in which they go. */
static void take_step(game *g) {
    ct_world *world = g->world;
    const int step = g->step++;
    if (step == 0) ct_world_set_view(world, &(ct_view){.position = {LANE_M * 3, 0, -200}});
    for (int i = 0; step == 0 && i < LANES; i++) g->lanes[i] = start(g, i, 0);
    for (int i = 0; i < 1 + step % 3; i++) {
        ct_instance blink = start(g, BLINK + (step + i) % 2, (float)i);
        ct_instance_set_scale(world, blink, 1 + (float)step / 16);
    }
    if (step == 1) ct_instance_set_speed(world, g->lanes[HURRIED], 2);
    if (step == 2) ct_instance_set_tint(world, g->lanes[HURRIED], (ct_color){255, 0, 0, 128});
    if (step == 15 || step == 40) ct_instance_set_paused(world, g->lanes[PAUSED], step == 15);
    if (step == 22) ct_instance_fade_out(world, g->lanes[FADING], 600, 0);
    if (step == 60) ct_instance_stop(world, g->lanes[HUMMING]);
    for (int end = 0; end < 2; end++) {
        ct_parameter_value value = {.point = {FED * LANE_M + (float)end, (float)step / 10, 0}};
        ct_instance_set_parameter(world, g->lanes[FED], NULL,
                                  end ? CT_PARAMETER_END : CT_PARAMETER_START, &value);
    }
    ct_world_step(world, STEP_MS);
}

static void write_samples(const char *snapshot_path, const char *recording_path) {
    game g = {.world = ct_world_create(NULL, NULL)};
    ct_snapshot *snapshot = ct_snapshot_create(g.world);
    ct_world_start_recording(g.world, NULL, NULL);
    while (g.step < SAVED_AT_STEP) take_step(&g);
    size_t size;
    ct_world_save(g.world, snapshot, NULL);
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    store(snapshot_path, bytes, size);
    while (g.step < STEPS) take_step(&g);
    bytes = ct_world_recording_bytes(g.world, &size, NULL);
    store(recording_path, bytes, size);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(g.world);
}

/* Sums over the quads and vertices of one effect. */
typedef struct sight {
    double count, height, alpha;
} sight;

static void add_point(sight *lanes, ct_vec3 point, ct_color color) {
    sight *lane = &lanes[(int)(point.x / LANE_M + 0.5f)];
    *lane = (sight){lane->count + 1, lane->height + point.y, lane->alpha + color.a};
}

static void look_at(ct_world *world, sight *lanes) {
    const ct_draw_list *list = ct_world_draw_list(world);
    for (int i = 0; i < list->quad_count; i++)
        add_point(lanes, list->quads[i].center, list->quads[i].color);
    for (int i = 0; i < list->vertex_count; i++)
        add_point(lanes, list->vertices[i].position, list->vertices[i].color);
}

/* A trail that the game feeds has only what it was fed since. */
static void assert_alike(ct_world *opened, ct_world *afresh, bool has_trail) {
    sight got[EFFECTS] = {0}, wanted[EFFECTS] = {0};
    look_at(opened, got);
    look_at(afresh, wanted);
    for (int i = 0; i < EFFECTS; i++) {
        if (i == FED && !has_trail) continue;
        assert_near(got[i].count, wanted[i].count, 1);
        if (got[i].count == 0 || wanted[i].count == 0) continue;
        assert_near(got[i].height / got[i].count, wanted[i].height / wanted[i].count, 0.1);
        assert_near(got[i].alpha / got[i].count, wanted[i].alpha / wanted[i].count, 1);
    }
    assert_int_equal(ct_world_get_stats(opened).instances, ct_world_get_stats(afresh).instances);
    assert_int_equal(ct_world_get_stats(opened).voices, ct_world_get_stats(afresh).voices);
}

static int count_commands(const ct_world *world, ct_voice_action action) {
    ct_sounds sounds = ct_world_sounds(world);
    int count = 0;
    for (int i = 0; i < sounds.count; i++) count += sounds.items[i].action == action;
    return count;
}

static void assert_snapshot_opens(const char *path) {
    game afresh = {.world = ct_world_create(NULL, NULL)};
    while (afresh.step < SAVED_AT_STEP) take_step(&afresh);
    game opened = afresh;
    opened.world = ct_world_create(NULL, NULL);
    const stored_file *file = fetch(path);
    ct_error error = {0};
    ct_world_restore_bytes(opened.world, file->bytes, file->size, &DEFINITIONS, &error);
    assert_string_equal(error.message, "");
    int started = 0, stopped = 0;
    while (afresh.step < STEPS) {
        take_step(&afresh);
        take_step(&opened);
        assert_alike(opened.world, afresh.world, afresh.step > SAVED_AT_STEP + 100 / STEP_MS + 1);
        started += count_commands(opened.world, CT_VOICE_START);
        stopped += count_commands(opened.world, CT_VOICE_STOP);
    }
    assert_int_equal(started, 1);
    assert_int_equal(stopped, 1);
    ct_world_destroy(opened.world);
    ct_world_destroy(afresh.world);
}

static void assert_same_picture(ct_world *replayed, ct_world *afresh) {
    const ct_draw_list *got = ct_world_draw_list(replayed), *wanted = ct_world_draw_list(afresh);
    assert_int_equal(got->quad_count, wanted->quad_count);
    assert_int_equal(got->vertex_count, wanted->vertex_count);
    assert_memory_equal(got->quads, wanted->quads, (size_t)got->quad_count * sizeof(ct_quad));
    assert_memory_equal(got->vertices, wanted->vertices,
                        (size_t)got->vertex_count * sizeof(ct_vertex));
    assert_int_equal(ct_world_get_stats(replayed).voices, ct_world_get_stats(afresh).voices);
}

/* Leaves slots as an effect that has ended on another step does, so that later ids differ. */
static void shift_ids(ct_world *world, int count) {
    ct_instance started[EFFECTS];
    for (int i = 0; i < count; i++) started[i] = start(&(game){.world = world}, BLINK, 0);
    for (int i = 0; i < count; i++) ct_instance_stop(world, started[i]);
}

static void assert_recording_plays(const char *path, int shift_at_step) {
    const stored_file *file = fetch(path);
    ct_error error = {0};
    ct_replay_def def = {.bytes = file->bytes, .size = file->size, .definitions = DEFINITIONS};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    game afresh = {.world = ct_world_create(NULL, NULL)};
    while (afresh.step < STEPS) {
        if (afresh.step == shift_at_step) {
            shift_ids(ct_replay_world(replay), EFFECTS);
            shift_ids(afresh.world, EFFECTS);
        }
        take_step(&afresh);
        assert_true(ct_replay_step(replay, NULL));
        assert_same_picture(ct_replay_world(replay), afresh.world);
    }
    assert_int_equal(ct_replay_seek(replay, 0, NULL), CT_OK);
    assert_int_equal(ct_replay_seek(replay, shift_at_step * STEP_MS, NULL), CT_OK);
    if (shift_at_step < STEPS) shift_ids(ct_replay_world(replay), EFFECTS);
    assert_int_equal(ct_replay_seek(replay, STEPS * STEP_MS, NULL), CT_OK);
    assert_same_picture(ct_replay_world(replay), afresh.world);
    ct_replay_destroy(replay);
    ct_world_destroy(afresh.world);
}

TEST(paused_fading_nested_fed_and_sounding_effects_go_on_from_a_stored_snapshot) {
    load_effects();
    if (getenv("CANTRIP_WRITE_SAMPLES"))
        write_samples(VERSION_2 "/steered.snapshot", VERSION_2 "/steered.ctrec");
    assert_snapshot_opens(VERSION_1 "/steered.snapshot");
    assert_snapshot_opens(VERSION_2 "/steered.snapshot");
    ct_assets_destroy(assets);
}

TEST(the_calls_of_a_stored_recording_reach_the_instances_that_they_were_made_on) {
    load_effects();
    assert_recording_plays(VERSION_1 "/steered.ctrec", STEPS);
    assert_recording_plays(VERSION_2 "/steered.ctrec", STEPS);
    ct_assets_destroy(assets);
}

TEST(a_recording_of_version_1_finds_its_instances_though_their_ids_have_drifted) {
    load_effects();
    for (int step = 1; step < STEPS; step += 4)
        assert_recording_plays(VERSION_1 "/steered.ctrec", step);
    ct_assets_destroy(assets);
}

RUN_TESTS(
    cmocka_unit_test(a_recording_of_version_1_finds_its_instances_though_their_ids_have_drifted),
    cmocka_unit_test(paused_fading_nested_fed_and_sounding_effects_go_on_from_a_stored_snapshot),
    cmocka_unit_test(the_calls_of_a_stored_recording_reach_the_instances_that_they_were_made_on))
