/* A snapshot and a recording that release 0.1.0 made of every starter skill, each cast at a target
 * 8 m away and tagged with its index, open with the library as it is now and will be. */
#include "base/catalog.h"
#include "cantrip/cantrip.h"
#include "stored/stored.h"

#define STARTER VERSION_1 "/starter"

enum { STEP_MS = 20, LENGTH_MS = 6000, SKILLS = 16 };
/* As that release counted when it saved. Chain lightning and the guardian had dealt their damage.
 */
enum { SAVED_SHOTS = 50, SAVED_INSTANCES = 18, SAVED_DAMAGE = 1 << 3 | 1 << 7 };

static const char *const NAMES[SKILLS] = {
    "arcane_missiles", "arrow_volley", "ball_lightning", "chain_lightning", "fireball", "fireflies",
    "frost_lance",     "guardian",     "heal",           "life_drain",      "meteor",   "starfall",
    "thunderstrike",   "venom_bomb",   "void_spiral",    "wind_blades"};

typedef struct library {
    ct_assets *assets;
    const ct_skill *skills[SKILLS];
    const ct_rig *rig;
    ct_definitions all;
} library;

static void refuse_warning(void *user, const ct_error *problem) {
    (void)user;
    if (strstr(problem->file, STARTER) && strstr(problem->cause, "does nothing")) return;
    if (strstr(problem->cause, "no Assimp")) skip();
    assert_string_equal(problem->message, "");
}

static void load(library *l) {
    for (int i = 0; i < SKILLS; i++)
        assert_non_null(l->skills[i] = ct_assets_skill(l->assets, NAMES[i], NULL));
    assert_non_null(l->rig = ct_assets_rig(l->assets, "character", NULL));
    l->all = (ct_definitions){
        .skills = l->skills, .skill_count = SKILLS, .rigs = &l->rig, .rig_count = 1};
}

static ct_assets *open_assets(const char *folder) {
    ct_assets *assets = ct_assets_create(&(ct_assets_def){.reporter.warn = refuse_warning}, NULL);
    assert_int_equal(ct_assets_mount(assets, folder, NULL), CT_OK);
    return assets;
}

/* Every effect becomes another: 3 particles that last a second. */
static void redesign(void *assets, const char *name) {
    static int made;
    char text[256];
    if (!strstr(name, ".effect.json")) return;
    snprintf(text, sizeof text,
             "{\"format\": 1, \"elements\": [{\"type\": \"point_emitter\", \"name\": \"%d\", "
             "\"burst\": 3, \"rate\": 0, \"life_ms\": 1000}]}",
             ++made);
    assert_int_equal(ct_assets_substitute(assets, name, text, strlen(text), NULL), CT_OK);
}

static void open_library(library *l, bool redesigned) {
    l->assets = open_assets(CANTRIP_SOURCE_DIR "/assets");
    if (redesigned) ct_assets_list(l->assets, "gfx/starter", redesign, l->assets, NULL);
    load(l);
}

/* A bit for each skill that dealt its damage in the last step. */
static unsigned damage_of(const ct_world *world) {
    unsigned dealt = 0;
    ct_events events = ct_world_events(world);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type == CT_EVENT_DAMAGE) dealt |= 1U << events.items[i].tag;
    }
    return dealt;
}

static void assert_snapshot_opens(bool redesigned) {
    library l;
    open_library(&l, redesigned);
    const stored_file *file = fetch(STARTER "/skills.snapshot");
    ct_world *world = ct_world_create(NULL, NULL);
    ct_error error = {0};
    ct_world_restore_bytes(world, file->bytes, file->size, &l.all, &error);
    assert_string_equal(error.message, "");
    ct_world_stats stats = ct_world_get_stats(world);
    assert_int_equal(stats.actors, 2);
    assert_int_equal(stats.attacks, SKILLS);
    assert_int_equal(stats.shots, SAVED_SHOTS);
    assert_int_equal(stats.instances, SAVED_INSTANCES);

    ct_world_step(world, STEP_MS);
    stats = ct_world_get_stats(world);
    assert_true(stats.particles > 0);
    if (redesigned) assert_in_range(stats.particles, 3 * SAVED_INSTANCES, 3 * stats.instances);
    unsigned dealt = damage_of(world);
    while (ct_world_time_ms(world) < LENGTH_MS) {
        ct_world_step(world, STEP_MS);
        dealt |= damage_of(world);
    }
    assert_int_equal(dealt | SAVED_DAMAGE, (1U << SKILLS) - 1);
    ct_world_destroy(world);
    ct_assets_destroy(l.assets);
}

static void assert_recording_plays(bool redesigned) {
    library l;
    open_library(&l, redesigned);
    const stored_file *file = fetch(STARTER "/skills.ctrec");
    ct_error error = {0};
    ct_replay_def def = {.bytes = file->bytes, .size = file->size, .definitions = l.all};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    unsigned dealt = 0;
    while (ct_replay_step(replay, &error)) dealt |= damage_of(ct_replay_world(replay));
    assert_string_equal(error.message, "");
    assert_near(ct_replay_get_progress(replay).time_ms, LENGTH_MS, 0);
    assert_int_equal(dealt, (1U << SKILLS) - 1);
    ct_replay_destroy(replay);
    ct_assets_destroy(l.assets);
}

TEST(a_snapshot_of_the_starter_skills_opens_however_their_effects_change) {
    assert_snapshot_opens(false);
    assert_snapshot_opens(true);
}

TEST(a_recording_of_the_starter_skills_plays_however_their_effects_change) {
    assert_recording_plays(false);
    assert_recording_plays(true);
}

static void assert_found_in(ct_catalog *catalog, const void *released, const char *name) {
    assert_true(ct_catalog_index(catalog));
    if (!released || ct_catalog_find(catalog, ct_content_name_of(released))) return;
    fail_msg("%s no longer finds what it played in 0.1.0: list the old hash under the file that "
             "took its place, in assets/configs/content_hashes.json",
             name);
}

/* A game offers only the skills that it uses, so each must lead to its own effects' successors. */
TEST(each_starter_skill_alone_stands_for_all_that_it_played) {
    library then = {.assets = open_assets(STARTER)}, now;
    load(&then);
    open_library(&now, false);
    for (int i = 0; i < SKILLS; i++) {
        ct_catalog catalog = ct_catalog_of(NULL);
        ct_catalog_add(&catalog, now.skills[i]);
        assert_found_in(&catalog, then.skills[i], NAMES[i]);
        assert_found_in(&catalog, ct_skill_get_def(then.skills[i])->fly.effect.effect, NAMES[i]);
        assert_found_in(&catalog, ct_skill_get_def(then.skills[i])->hit.effect.effect, NAMES[i]);
        ct_catalog_free(&catalog);
    }
    ct_assets_destroy(now.assets);
    ct_assets_destroy(then.assets);
}

typedef struct both_libraries {
    ct_assets *then, *now;
    int effects;
} both_libraries;

static void assert_lasts_as_long(void *user, const char *name) {
    both_libraries *both = user;
    if (!strstr(name, ".effect.json")) return;
    const ct_effect *then = ct_assets_effect(both->then, name, NULL);
    const ct_effect *now = ct_assets_effect(both->now, name, NULL);
    assert_true(then && now);
    if (ct_effect_duration_ms(now) != ct_effect_duration_ms(then))
        fail_msg("%s lasts %g ms, and lasted %g", name, ct_effect_duration_ms(now),
                 ct_effect_duration_ms(then));
    both->effects++;
}

/* A shot lasts as long as its hit effect, so this is gameplay. */
TEST(each_starter_effect_lasts_as_long_as_it_did) {
    both_libraries both = {open_assets(STARTER), open_assets(CANTRIP_SOURCE_DIR "/assets"), 0};
    ct_assets_list(both.then, "gfx/starter", assert_lasts_as_long, &both, NULL);
    assert_int_equal(both.effects, 32);
    ct_assets_destroy(both.now);
    ct_assets_destroy(both.then);
}

RUN_TESTS(cmocka_unit_test(a_snapshot_of_the_starter_skills_opens_however_their_effects_change),
          cmocka_unit_test(a_recording_of_the_starter_skills_plays_however_their_effects_change),
          cmocka_unit_test(each_starter_skill_alone_stands_for_all_that_it_played),
          cmocka_unit_test(each_starter_effect_lasts_as_long_as_it_did))
