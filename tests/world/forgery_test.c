/* Stored bytes whose checksum has been mended after the damage. The sanitizers judge these tests
 * too. CANTRIP_FORGERIES raises the number of each kind that is tried. */
#include "support/check.h"
#include "support/parade.h"
#include "world/snapshot.h"

#include "base/hash.h"
#include "effect/instance_pool.h"
#include "effect/sim/particles.h"
#include "support/effect_stage.h"
#include "support/figure.h"
#include "support/firing_range.h"
#include "support/sparks.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t ODD_WORDS[] = {
    0,          1,          2,          7,          255,        0x10000,    0x2020202,
    0x40000000, 0x4F800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7FE00000, 0x7FF00000,
    0x7FFFFFFF, 0x80000000, 0xBF800000, 0xFF7FFFFF, 0xFFE00000, 0xFFFFFFFE, 0xFFFFFFFF};

static parade show;

static int forgeries(void) {
    const char *asked = getenv("CANTRIP_FORGERIES");
    return asked ? (int)strtol(asked, NULL, 10) : 600;
}

static void mend(unsigned char *bytes, size_t size) {
    uint64_t checksum = ct_hash_bytes(0, bytes + 16, size - 16);
    memcpy(bytes + 8, &checksum, sizeof checksum);
}

static uint32_t word_at(const unsigned char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Changes one word, and seldom one in the middle of spare room or of a row of fractions. */
static void forge(unsigned char *bytes, size_t from, size_t to, ct_random *random) {
    unsigned char *at = NULL;
    for (int tries = 0; tries < 8; tries++) {
        at = bytes + from + 4 * (size_t)ct_random_below(random, (uint32_t)(to - from) / 4 - 2);
        if (word_at(at + 4) - 1 < 0x2000000 || word_at(at) - 1 < 0x2000000) break;
    }
    uint32_t choice = ct_random_below(random, sizeof ODD_WORDS / sizeof *ODD_WORDS + 2);
    uint32_t word = choice < 2 ? word_at(at) + 2 * choice - 1 : ODD_WORDS[choice - 2];
    memcpy(at, &word, sizeof word);
}

static ct_world *world_for_parade(void) {
    return ct_world_create(&(ct_world_def){.ground.height = parade_ground}, NULL);
}

/* Returns the share that were refused. */
static double try_snapshots(bool presentation) {
    ct_random random = ct_random_seed((uint64_t)forgeries(), presentation);
    ct_world *source = world_for_parade(), *world = world_for_parade();
    ct_snapshot *snapshot = ct_snapshot_create(source);
    parade_script script = {0};
    int refused = 0;
    for (int i = 0; i < forgeries(); i++) {
        if (i % (forgeries() / 20 + 1) == 0) parade_play(&show, source, &script, 5);
        (presentation ? ct_world_save : ct_world_save_gameplay)(source, snapshot, NULL);
        size_t size;
        unsigned char *bytes = (unsigned char *)ct_snapshot_bytes(snapshot, &size);
        ct_snapshot_contents parts = ct_snapshot_contents_of(bytes);
        forge(bytes, presentation ? parts.presentation : sizeof(ct_envelope_head),
              presentation ? parts.addons : size, &random);
        mend(bytes, size);

        uint64_t before = ct_world_gameplay_hash(world);
        ct_error error = {0};
        if (ct_world_restore_bytes(world, bytes, size, &show.all, &error) == CT_OK) {
            parade_script on = script;
            ct_world_draw_list(world);
            parade_play(&show, world, &on, 2);
            ct_world_step(world, 900);
            ct_world_meshes(world, ct_world_draw_list(world));
        } else {
            refused++;
            assert_true(*error.message);
            assert_int_equal(ct_world_gameplay_hash(world), before);
        }
    }
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(source);
    ct_world_destroy(world);
    return (double)refused / forgeries();
}

TEST(forged_gameplay_is_refused_or_can_be_stepped) {
    parade_open(&show, 0);
    double refused = try_snapshots(false);
    assert_true(refused > 0.1 && refused < 0.9);
    parade_close(&show);
}

TEST(forged_effects_are_refused_or_can_be_drawn) {
    parade_open(&show, 0);
    assert_true(try_snapshots(true) < 0.9);
    parade_close(&show);
}

/* They claim to be of another release, so that a changed outcome does not stop them. */
TEST(forged_calls_are_refused_or_can_be_played) {
    parade_open(&show, 0);
    ct_world *world = world_for_parade();
    ct_world_start_recording(world, NULL, NULL);
    parade_play(&show, world, &(parade_script){0}, 12);
    size_t size;
    const void *recorded = ct_world_recording_bytes(world, &size, NULL);
    unsigned char *bytes = malloc(size);
    ct_random random = ct_random_seed((uint64_t)forgeries(), 2);
    int played = 0;
    for (int i = 0; i < forgeries() / 4; i++) {
        memcpy(bytes, recorded, size);
        bytes[offsetof(ct_envelope_head, release)] ^= 1;
        forge(bytes, sizeof(ct_envelope_head) + (size_t)i % 4, size, &random);
        mend(bytes, size);
        ct_error error = {0};
        ct_replay_def def = {.bytes = bytes, .size = size, .definitions = show.all};
        ct_replay *replay = ct_replay_create(&def, &error);
        assert_true(replay || *error.message);
        if (!replay) continue;
        assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
        ct_world_draw_list(ct_replay_world(replay));
        ct_replay_destroy(replay);
        played++;
    }
    assert_in_range(played, 1, forgeries() / 4 - 1);
    free(bytes);
    ct_world_destroy(world);
    parade_close(&show);
}

/* Particles with a child that outlives them, and another that waits for their death. */
static ct_element_def family_of(const ct_effect *nested, ct_element_def children[2]) {
    children[0] = element_of(CT_RENDERER_SPRITE);
    children[0].spawn.burst = ct_constant(1);
    children[0].spawn.rate = ct_constant(40);
    children[0].spawn.rate.parameter = "power";
    children[0].life_ms = ct_between(50, 70);
    children[0].material.flipbook.columns = 2;
    children[0].material.flipbook.clock = CT_FLIPBOOK_SHARED;
    children[1] = element_of(CT_RENDERER_CROSS);
    children[1].spawn.on = CT_SPAWN_ON_DEATH;
    children[1].material.flipbook.columns = 2;
    ct_element_def parent = element_of(CT_RENDERER_EFFECT);
    parent.renderer.effect.nested.effect = nested;
    parent.spawn.burst = ct_constant(1);
    parent.spawn.rate = ct_constant(80);
    parent.life_ms = ct_constant(20);
    parent.children = children;
    parent.child_count = 2;
    return parent;
}

static const ct_effect *create_medley(const ct_rig *rig, const ct_effect *nested) {
    const ct_renderer_type types[] = {
        CT_RENDERER_OWNER, CT_RENDERER_TRAIL,     CT_RENDERER_ZIGZAG, CT_RENDERER_LIGHTNING,
        CT_RENDERER_SOUND, CT_RENDERER_CHARACTER, CT_RENDERER_BOLT,   CT_RENDERER_SHAKE,
        CT_RENDERER_MODEL, CT_RENDERER_SPRITE};
    ct_element_def elements[11], children[2];
    for (int i = 0; i < 10; i++) elements[i] = element_of(types[i]);
    elements[0].renderer.owner.frozen = true;
    elements[1].renderer.trail.sweep.life_ms = elements[2].renderer.zigzag.sweep.life_ms = 20;
    ct_keyframe key = ct_keyframe_default();
    ct_module_def route = ct_module_default(CT_MODULE_KEYFRAMES);
    key.duration_ms = 200;
    route.keyframes.keys = &key;
    route.keyframes.key_count = 1;
    elements[3].modules = &route;
    elements[3].module_count = 1;
    ct_lightning_def *lightning = &elements[3].renderer.lightning;
    lightning->points = (ct_vec3[]){{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
    lightning->point_count = 3;
    lightning->segments = 4;
    lightning->grows = true;
    elements[4].renderer.sound.sound = parade_sound(false);
    elements[5].renderer.model.rig = elements[8].renderer.model.rig = rig;
    elements[6].renderer.bolt.rays = elements[6].renderer.bolt.circles = 1;
    elements[8].renderer.model.face_motion = true;
    elements[9].spawn.burst = ct_constant(1);
    elements[9].shape.type = CT_SHAPE_CYLINDER;
    elements[9].shape.regular = elements[9].drop_to_ground = true;
    elements[9].material.flipbook.columns = 2;
    elements[10] = family_of(nested, children);
    ct_effect_def def = effect_of(elements, 11);
    def.parameters = &(ct_named_number){"power", 1};
    def.parameter_count = 1;
    return create_effect(&def);
}

/* A little of each thing that the parade lacks, saved between two calls. */
static void open_medley(void) {
    figure_open(NULL, NULL);
    ct_cue_def idle = {.effect.effect = range_effect(9000, 1)};
    ct_cue_def order = {CT_CUE_CHILD_ACTION, .action = "rise"};
    ct_rig_def def = figure_def();
    def.meshes = &(ct_mesh_def){.bones = &(ct_bone_def){.joint = HAND}, .bone_count = 1};
    def.layers = &(ct_layer_def){1, (const char *[]){"chest"}, 1};
    def.actions = &(ct_action_def){"slide", .cues = &order, .cue_count = 1};
    def.idle_effects = &idle;
    def.mesh_count = def.layer_count = def.action_count = def.idle_effect_count = 1;
    const ct_rig *pet = figure_rig(&def);
    def.children = &(ct_child_def){"pet", .rig = pet, .hook = "hand"};
    def.child_count = 1;
    ct_scene_actor_def actor = {"mage", .rig = figure_rig(&def), .action = "slide"};
    const ct_scene *scene = ct_scene_create(&(ct_scene_def){&actor, .actor_count = 1}, NULL, NULL);
    ct_actor mage =
        ct_sequence_actor(figure.world, ct_scene_start(figure.world, scene, NULL), "mage");
    ct_scene_release(scene);
    ct_actor_play(figure.world, mage, &(ct_play_def){"turn", .layer = 1}, NULL);
    const ct_effect *medley = create_medley(pet, idle.effect.effect);
    ct_effect_start(figure.world, &(ct_instance_def){medley, .actor = mage}, NULL);
    ct_effect_release(medley);
    ct_cast_def cast = {figure_skill("hand", NULL), mage, .point = &(ct_vec3){0, 0, 9}};
    ct_cast(figure.world, &cast);
    figure_step(30, 2);
    ct_cast(figure.world, &cast);
    ct_actor_destroy(figure.world, figure.actor);
    ct_instance_stop(figure.world,
                     ct_effect_start(figure.world, &(ct_instance_def){.effect = medley}, NULL));
    ct_effect_start(figure.world, &(ct_instance_def){.effect = idle.effect.effect}, NULL);
}

static bool is_blank(const unsigned char *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

TEST(every_word_of_a_small_world_is_checked_or_harmless) {
    open_medley();
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_world_save(figure.world, snapshot, NULL);
    size_t size;
    unsigned char *bytes = (unsigned char *)ct_snapshot_bytes(snapshot, &size);
    uint64_t hash = ct_world_hash(figure.world);
    const int odd_words = getenv("CANTRIP_FORGERIES") ? sizeof ODD_WORDS / sizeof *ODD_WORDS : 0;
    int refused = 0, restored = 0;
    for (size_t at = sizeof(ct_envelope_head); at + 16 <= size; at += 4) {
        if (is_blank(bytes + at - 16, 32)) continue;
        const uint32_t own = word_at(bytes + at), words[] = {0x7F7F7F7F, 0xFFFFFFFE, own + 1};
        for (int i = 0; i < 3 + odd_words; i++) {
            const uint32_t word = i < 3 ? words[i] : ODD_WORDS[i - 3];
            if (word == own) continue;
            memcpy(bytes + at, &word, sizeof word);
            mend(bytes, size);
            bool taken = ct_world_restore_bytes(figure.world, bytes, size, NULL, NULL) == CT_OK;
            memcpy(bytes + at, &own, sizeof own);
            ++*(taken ? &restored : &refused);
            if (!taken) continue;
            ct_world_draw_list(figure.world);
            figure_step(30, 2);
            ct_world_meshes(figure.world, ct_world_draw_list(figure.world));
        }
    }
    assert_true(refused > 100 && restored > 100);
    mend(bytes, size);
    assert_int_equal(ct_world_restore_bytes(figure.world, bytes, size, NULL, NULL), CT_OK);
    assert_int_equal(ct_world_hash(figure.world), hash);
    ct_snapshot_destroy(snapshot);
}

/* Each would bring a vacant place to life, or send a follower to a node that is not there. */
TEST(what_finished_groups_and_lives_hold_is_checked) {
    enum { NOTHING, PACE, NEWEST, LIFE };
    ct_element_def elements[] = {burst_of(1, 10), burst_of(1, 1000)};
    elements[1].life_ms = ct_between(900, 1000);
    const ct_effect_def def = effect_of(elements, 2);
    for (int forged = NOTHING; forged <= LIFE; forged++) {
        effect_stage stage = stage_effect(&def, NULL);
        stage_run(&stage, 1, 50);
        ct_particles *pools = ct_systems_at(&stage.world->instances->systems, 0)->pools;
        ct_group *finished = ct_group_at(&pools[0], 0);
        assert_int_equal(finished->phase, CT_FINISHED);
        if (forged == PACE) finished->pace.step_s = 2e30f;
        if (forged == NEWEST) finished->newest = 1 << 20;
        if (forged == LIFE) *ct_slot_floats(ct_particles_slot(&pools[1], 0), CT_LIFE) = NAN;

        ct_snapshot *snapshot = ct_snapshot_create(stage.world);
        ct_world_save(stage.world, snapshot, NULL);
        size_t size;
        const void *bytes = ct_snapshot_bytes(snapshot, &size);
        const uint64_t hash = ct_world_hash(stage.world);
        assert_int_equal(ct_world_restore_bytes(stage.world, bytes, size, NULL, NULL), CT_OK);
        const bool is_played_afresh = ct_world_hash(stage.world) != hash;
        assert_int_equal(is_played_afresh, forged != NOTHING);
        ct_snapshot_destroy(snapshot);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(forged_gameplay_is_refused_or_can_be_stepped),
          cmocka_unit_test(forged_effects_are_refused_or_can_be_drawn),
          cmocka_unit_test(forged_calls_are_refused_or_can_be_played),
          cmocka_unit_test(what_finished_groups_and_lives_hold_is_checked),
          cmocka_unit_test(every_word_of_a_small_world_is_checked_or_harmless))
