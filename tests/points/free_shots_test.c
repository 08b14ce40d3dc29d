#include "cantrip/points.h"
#include "hooks/support/harness.h"
#include "skill/free/shooting.h"

static ct_hooks *hooks;

static void open_hooked(const ct_skill_def *def, ct_handler_def handler) {
    range_close();
    if (hooks) ct_hooks_destroy(hooks);
    hooks = make_hooks((ct_hooks_def){0});
    open_in((ct_world_def){.hooks = hooks}, def);
    assert_true(ct_subscribe(hooks, &handler, NULL).id != 0);
}

static int close_hooks(void **state) {
    (void)state;
    range_close();
    ct_hooks_destroy(hooks);
    return 0;
}

static void pierce_once_at_half(void *payload, void *user) {
    ct_shot_contact_payload *contact = payload;
    (void)user;
    contact->pierce = contact->pierced == 0;
    contact->damage /= 2;
}

TEST(a_contact_handler_changes_the_damage_and_whether_a_projectile_or_a_beam_goes_on) {
    for (ct_shot_type type = CT_SHOT_PROJECTILE; type <= CT_SHOT_BEAM; type++) {
        const ct_skill_def def = free_skill(type);
        open_hooked(&def, (ct_handler_def){CT_POINT_SHOT_CONTACT, .before = pierce_once_at_half});
        for (int i = 1; i <= 3; i++) stand_at(0, 3 * (float)i);
        shoot();
        range_finish(200);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
        assert_near(nth(CT_EVENT_DAMAGE, 1)->damage, 5, 0);
    }
}

static bool dodge(void *payload, void *rogue) {
    return ((const ct_shot_contact_payload *)payload)->target.id == ((const ct_actor *)rogue)->id;
}

TEST(a_replaced_contact_never_happened) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    ct_actor rogue;
    open_hooked(&def, (ct_handler_def){CT_POINT_SHOT_CONTACT, .replace = dodge, .user = &rogue});
    rogue = stand_at(0, 3);
    const ct_actor behind = stand_at(0, 6);
    shoot();
    range_finish(10);
    assert_int_equal(range_count(CT_EVENT_HIT), 1);
    assert_int_equal(damage_count(behind), 1);
}

static void ramp_up(void *payload, void *user) {
    ct_shot_tick_payload *tick = payload;
    (void)user;
    tick->damage += (float)tick->number;
}

static bool skip_the_second(void *payload, void *user) {
    (void)user;
    return ((const ct_shot_tick_payload *)payload)->number == 1;
}

TEST(a_tick_handler_changes_or_skips_one_tick_of_a_beam_or_an_area) {
    for (ct_shot_type type = CT_SHOT_BEAM; type <= CT_SHOT_AREA; type++) {
        ct_skill_def def = free_skill(type);
        def.shot.life_ms = 300;
        def.shot.tick_ms = 100;
        open_hooked(&def, (ct_handler_def){CT_POINT_SHOT_TICK, .before = ramp_up});
        ct_subscribe(hooks, &(ct_handler_def){CT_POINT_SHOT_TICK, .replace = skip_the_second},
                     NULL);
        stand_at(0, 2);
        shoot();
        range_finish(1000);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
        assert_near(nth(CT_EVENT_DAMAGE, 1)->damage, 12, 0);
    }
}

static void cast_itself_higher(void *payload, void *user) {
    ct_shot_trigger_payload *trigger = payload;
    (void)user;
    trigger->casts = trigger->depth < 2 ? trigger->skill : NULL;
    trigger->position.y += 1;
}

TEST(a_trigger_handler_chooses_what_is_cast_and_where) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.triggers = &(ct_trigger_def){.on = CT_ON_EXPIRE};
    def.trigger_count = 1;
    open_hooked(&def, (ct_handler_def){CT_POINT_SHOT_TRIGGER, .before = cast_itself_higher});
    shoot();
    range_finish(1000);
    assert_int_equal(range_count(CT_EVENT_FLYING), 3);
    assert_vec3(nth(CT_EVENT_FLYING, 2)->position, 0, 3, 200, 1e-3);
}

static bool refuse(void *payload, void *user) {
    (void)payload, (void)user;
    return true;
}

TEST(the_points_of_firing_launching_and_damage_cover_free_shots_too) {
    const ct_point_type points[] = {CT_POINT_ATTACK_FIRE, CT_POINT_SHOT_LAUNCH,
                                    CT_POINT_ATTACK_DAMAGE};
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    for (int i = 0; i < 3; i++) {
        open_hooked(&def, (ct_handler_def){points[i], .replace = refuse});
        stand_at(0, 3);
        shoot();
        range_finish(50);
        assert_int_equal(range_count(CT_EVENT_WAIT), i > 0);
        assert_int_equal(range_count(CT_EVENT_HIT), i > 1);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 0);
    }
}

static void cast_many(void *payload, void *user) {
    (void)user;
    for (int i = 0; ((const ct_shot_contact_payload *)payload)->tag == 1 && i < 100; i++)
        ct_cast(range.world, &(ct_cast_def){range.skill, .caster = range.caster});
}

TEST(a_handler_may_cast_so_often_that_every_attack_moves) {
    const ct_skill_def def = free_skill(CT_SHOT_AREA);
    open_hooked(&def, (ct_handler_def){CT_POINT_SHOT_CONTACT, .before = cast_many});
    const ct_actor first = stand_at(0, 1), second = stand_at(1, 1);
    shoot_as((ct_cast_def){.tag = 1});
    range_finish(50);
    assert_int_equal(damage_count(first), 201);
    assert_int_equal(damage_count(second), 201);
}

TEST(an_addon_reaches_the_math_header_and_a_recording_holds_the_free_skills_that_it_makes) {
    open_hooked(NULL, (ct_handler_def){CT_POINT_SHOT_TICK, .before = ramp_up});
    const ct_host *host = ct_hooks_host(hooks, NULL);
    const ct_library_api *ct = host->find_offer(host, CT_OFFER_LIBRARY, CT_LIBRARY_API_VERSION, 0);
    assert_vec3(ct->vec3_rotate(ct_vec3_of(0, 0, 1), ct_vec3_of(0, 1, 0), ct->acos(0)), 1, 0, 0,
                1e-6);
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.shot.range = 5;
    const ct_skill *splinter = ct_skill_create(&def, NULL, NULL);
    def.triggers = &(ct_trigger_def){CT_ON_END, .skill = splinter, .damage = 1, .radius = 9};
    def.trigger_count = 1;
    range.skill = ct->skill_create(&def, NULL, NULL);
    ct_skill_release(splinter);
    stand_at(0, 8);
    shoot();
    ct_world_start_recording(range.world, NULL, NULL);
    range_finish(50);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
    ct_replay_def replayed = {0};
    ct_error error = {0};
    replayed.bytes = ct_world_recording_bytes(range.world, &replayed.size, NULL);
    ct_replay *replay = ct_replay_create(&replayed, &error);
    if (replay) ct_replay_seek(replay, INFINITY, &error);
    assert_string_equal(error.message, "");
    ct_replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_contact_handler_changes_the_damage_and_whether_a_projectile_or_a_beam_goes_on),
        cmocka_unit_test(a_replaced_contact_never_happened),
        cmocka_unit_test(a_tick_handler_changes_or_skips_one_tick_of_a_beam_or_an_area),
        cmocka_unit_test(a_trigger_handler_chooses_what_is_cast_and_where),
        cmocka_unit_test(the_points_of_firing_launching_and_damage_cover_free_shots_too),
        cmocka_unit_test(a_handler_may_cast_so_often_that_every_attack_moves),
        cmocka_unit_test(
            an_addon_reaches_the_math_header_and_a_recording_holds_the_free_skills_that_it_makes)};
    return cmocka_run_group_tests(tests, NULL, close_hooks);
}
