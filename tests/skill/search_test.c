/* Joining, signalling and adding targets, against a model that scans every attack, while the world
 * is saved and restored. */
#include "cantrip/snapshot.h"
#include "support/firing_range.h"

enum { CALLS = 600, CASTERS = 12, SECTIONS = 3 };

typedef struct modelled_attack {
    ct_attack id; /* null once cancelled */
    int caster, section, targets;
    bool waits;
} modelled_attack;

typedef struct model {
    modelled_attack attacks[CALLS];
    int count, signals;
} model;

static model now, saved;
static ct_actor casters[CASTERS];
static ct_random dice;

static int roll(int sides) {
    return (int)ct_random_below(&dice, (uint32_t)sides);
}

static void signal_in_model(int caster) {
    for (int i = 0; i < now.count; i++) {
        modelled_attack *attack = &now.attacks[i];
        if (!attack->id.id || attack->caster != caster || !attack->waits) continue;
        attack->waits = false;
        now.signals++;
    }
}

/* Each target's damage is its place in the list. */
static void cast(int caster, int section, bool join, bool waits) {
    modelled_attack *attack = now.attacks, *end = now.attacks + now.count;
    while (attack < end &&
           !(join && attack->id.id && attack->caster == caster && attack->section == section)) {
        attack++;
    }
    ct_target target = {range.target, .damage = attack < end ? (float)attack->targets : 0};
    ct_attack id = range_cast((ct_cast_def){.caster = casters[caster],
                                            .targets = &target,
                                            .target_count = 1,
                                            .section = section,
                                            .join = join,
                                            .wait_for_signal = waits});
    if (attack == end) {
        signal_in_model(caster);
        now.attacks[now.count++] = (modelled_attack){id, caster, section, 0, waits};
        now.signals += !waits;
    }
    assert_true(id.id && id.id == attack->id.id);
    attack->targets++;
}

static void make_a_call(ct_snapshot *snapshot) {
    int caster = roll(CASTERS), kind = roll(20);
    modelled_attack *attack = &now.attacks[roll(now.count)];
    if (kind < 12) {
        int section = roll(SECTIONS);
        cast(caster, section, kind < 7, roll(2));
    } else if (kind < 14) {
        ct_attack_cancel(range.world, attack->id);
        attack->id.id = 0;
    } else if (kind < 16) {
        ct_target target = {range.target, .damage = (float)attack->targets++};
        ct_attack_add_target(range.world, attack->id, &target, NULL);
    } else if (kind < 18) {
        ct_actor_signal(range.world, casters[caster]);
        signal_in_model(caster);
    } else if (kind == 18) {
        assert_int_equal(ct_world_save_gameplay(range.world, snapshot, NULL), CT_OK);
        saved = now;
    } else if (saved.count > 0) {
        assert_int_equal(ct_world_restore(range.world, snapshot, NULL), CT_OK);
        now = saved;
    }
}

static void assert_damage_came_in_order(const modelled_attack *attack) {
    int seen = 0;
    for (int i = 0; i < range.log_count; i++) {
        const ct_event *event = &range.log[i].event;
        if (event->type != CT_EVENT_DAMAGE || event->attack.id != attack->id.id) continue;
        assert_near(event->damage, seen, 0);
        assert_vec3(event->position, 0, 0, 10, 0);
        seen++;
    }
    assert_int_equal(seen, attack->id.id ? attack->targets : 0);
}

TEST(searches_find_what_a_scan_would_whatever_is_restored) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        ct_skill_def def = ct_skill_default();
        range_open(&def, ct_vec3_of(0, 0, 10));
        for (int i = 0; i < CASTERS; i++) casters[i] = range_add_actor(ct_vec3_of(0, 0, 0));
        ct_snapshot *snapshot = ct_snapshot_create(range.world);
        dice = ct_random_seed(seed, 0);
        now = saved = (model){0};
        cast(0, 0, false, false);
        for (int i = 1; i < CALLS; i++) make_a_call(snapshot);
        ct_snapshot_destroy(snapshot);
        ct_actor_destroy(range.world, range.target);
        range_finish(500);
        assert_int_equal(range_count(CT_EVENT_SIGNAL), now.signals);
        for (int i = 0; i < now.count; i++) assert_damage_came_in_order(&now.attacks[i]);
    }
}

TEST(adding_the_primary_target_to_the_list_needs_no_more_shots) {
    ct_skill_def def = ct_skill_default();
    range_open_in((ct_world_def){.capacity.shots = 2}, &def, ct_vec3_of(0, 0, 10));
    ct_target other = {.position = {1, 0, 1}}, primary = {.actor = range.target};
    ct_attack attack =
        range_cast((ct_cast_def){.target = range.target, .targets = &other, .target_count = 1});
    assert_int_equal(ct_attack_add_target(range.world, attack, &primary, NULL), CT_OK);
    assert_int_equal(ct_attack_add_target(range.world, attack, &primary, NULL), CT_ERROR_FULL);
    range_finish(100);
    assert_int_equal(range_count(CT_EVENT_HIT), 2);
}

RUN_TESTS(cmocka_unit_test(searches_find_what_a_scan_would_whatever_is_restored),
          cmocka_unit_test(adding_the_primary_target_to_the_list_needs_no_more_shots))
