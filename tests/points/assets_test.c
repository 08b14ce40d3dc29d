/* The hot points of assets, and addons' own assets. */
#include "cantrip/assets_api.h"
#include "cantrip/points.h"
#include "cantrip/recording.h"

#include "hooks/support/harness.h"

typedef struct redirect {
    const char *from, *to;
    int calls;
} redirect;

static ct_hooks *hooks;
static ct_assets *assets;
static const char *folder;
static char warning[1024];

static void put(const char *path, const char *text) {
    write_file(text_of("%s/%s", folder, path), text, strlen(text));
}

static void keep_warning(void *user, const ct_error *problem) {
    (void)user;
    snprintf(warning, sizeof warning, "%s", problem->message);
}

static void start(void) {
    folder = scratch_folder("asset-points");
    put("game/gfx/sgc/Slow.skill.json", "{\"kind\": \"skill\", \"flight_ms\": 900}");
    put("game/gfx/sgc/quick.skill.json", "{\"kind\": \"skill\", \"flight_ms\": 100}");
    put("game/configs/skills.json",
        "{\"kind\": \"skill_table\", \"skills\": {\"7\": \"slow.skill.json\"}}");
    put("game/sfx/Zap.wav", "zap");
    put("game/sfx/pop.wav", "pop");
    put("secret.txt", "secret");
    hooks = make_hooks((ct_hooks_def){0});
    assets =
        ct_assets_create(&(ct_assets_def){.reporter = {keep_warning, NULL}, .hooks = hooks}, NULL);
    ct_assets_mount(assets, text_of("%s/game", folder), NULL);
}

static void finish(void) {
    ct_assets_destroy(assets);
    ct_hooks_destroy(hooks);
}

static void answer(void *payload, void *user) {
    ct_lookup_payload *lookup = payload;
    redirect *rule = user;
    rule->calls++;
    if (strcmp(lookup->asked, rule->from) != 0) return;
    snprintf(lookup->result, sizeof lookup->result, "%s", rule->to);
}

static ct_subscription on(ct_point_type type, redirect *rule) {
    return ct_subscribe(hooks, &(ct_handler_def){type, .before = answer, .user = rule}, NULL);
}

static const char *sound(const char *path) {
    static char text[16];
    ct_file file;
    if (ct_assets_open_reference(assets, CT_FOLDER_SOUNDS, path, &file, NULL) != CT_OK)
        return "missing";
    snprintf(text, sizeof text, "%s", (const char *)file.bytes);
    ct_assets_close_file(assets, &file);
    return text;
}

static int flight_of(const ct_skill *skill) {
    return skill ? ct_skill_get_def(skill)->flight_ms : -1;
}

TEST(a_path_is_redirected_by_a_table_of_the_mounts_files) {
    start();
    redirect rule = {"sfx/zap.wav", "SFX\\pop.wav", 0};
    ct_subscription subscription = on((ct_point_type)CT_POINT_ASSET_PATH, &rule);
    for (int i = 0; i < 20; i++) assert_string_equal(sound(i % 2 ? "ZAP.wav" : "./zap.wav"), "pop");
    assert_int_equal(rule.calls, 5);
    assert_contains(logged, "cantrip.asset.path (hot): table built at assets.mount: 5 entries");

    put("more/sfx/fizz.wav", "fizz");
    ct_assets_mount(assets, text_of("%s/more", folder), NULL);
    assert_string_equal(sound("fizz.wav"), "fizz");
    assert_contains(logged, "6 entries");
    ct_unsubscribe(hooks, subscription);
    assert_string_equal(sound("zap.wav"), "zap");
    finish();
}

TEST(a_handler_can_supply_a_missing_file_but_not_one_outside_the_mounts) {
    start();
    redirect supply = {"sfx/new.wav", "sfx/pop.wav", 0},
             escape = {"sfx/zap.wav", "../secret.txt", 0};
    on((ct_point_type)CT_POINT_ASSET_PATH, &supply);
    assert_string_equal(sound("new.wav"), "pop");
    on((ct_point_type)CT_POINT_ASSET_PATH, &escape);
    assert_string_equal(sound("zap.wav"), "zap");
    assert_contains(warning, "an addon sent it to \"../secret.txt\", which is outside the mounts");
    finish();
}

TEST(skills_are_redirected_by_word_and_by_id) {
    start();
    redirect word = {"slow", "quick", 0}, id = {"7", "quick", 0}, added = {"8:2", "slow", 0};
    on((ct_point_type)CT_POINT_SKILL_LOOKUP, &word);
    assert_int_equal(flight_of(ct_assets_skill(assets, "SLOW", NULL)), 100);
    assert_int_equal(flight_of(ct_assets_skill_by_id(assets, 7, 0, NULL)), 900);
    assert_int_equal(flight_of(ct_assets_skill(assets, "slow.skill.json", NULL)), 900);
    assert_int_equal(word.calls, 3);
    on((ct_point_type)CT_POINT_SKILL_LOOKUP, &id);
    on((ct_point_type)CT_POINT_SKILL_LOOKUP, &added);
    assert_int_equal(flight_of(ct_assets_skill_by_id(assets, 7, 0, NULL)), 100);
    assert_int_equal(flight_of(ct_assets_skill(assets, "7", NULL)), 100);
    assert_int_equal(flight_of(ct_assets_skill_by_id(assets, 8, 2, NULL)), 900);
    assert_int_equal(flight_of(ct_assets_skill_by_id(assets, 8, 1, NULL)), -1);
    finish();
}

TEST(an_addons_assets_win_and_mounted_addons_never_load) {
    start();
    put("game/addon.json", "{\"id\": \"smuggled\", \"version\": \"1\"}");
    put("addons/skin/addon.json", "{\"id\": \"skin\", \"version\": \"1\"}");
    put("addons/skin/assets/sfx/zap.wav", "ZAP!");
    put("addons/skin/assets/inner/addon.json", "{\"id\": \"inner\", \"version\": \"1\"}");
    put("addons/needy/addon.json", "{\"id\": \"needy\", \"version\": \"1\", \"needs\": [\"x\"]}");
    put("addons/needy/assets/sfx/pop.wav", "POP!");
    ct_addons_load(hooks, text_of("%s/addons", folder), NULL);
    assert_int_equal(ct_assets_mount_addons(assets, NULL), CT_OK);
    assert_string_equal(sound("zap.wav"), "ZAP!");
    assert_string_equal(sound("pop.wav"), "pop");
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    assert_int_equal(listing->addon_count, 1);
    ct_hooks_listing_free(listing);
    finish();
}

static const void *offered(const char *name, uint32_t version) {
    const ct_host *host = ct_hooks_host(hooks, NULL);
    return host->find_offer(host, name, version, 0);
}

TEST(an_addon_reads_files_and_looks_up_ids_as_a_game_does) {
    start();
    const ct_assets_api *ct = offered(CT_OFFER_ASSETS_API, CT_ASSETS_API_VERSION);
    const ct_asset_access *access = offered(CT_OFFER_ASSETS, 1);
    assert_int_equal(flight_of(ct->assets_skill_by_id(access->assets, 7, 0, NULL)), 900);
    ct_file file;
    assert_int_equal(ct->assets_open_file(access->assets, "sfx/pop.wav", &file, NULL), CT_OK);
    assert_string_equal(file.bytes, "pop");
    ct->assets_close_file(access->assets, &file);
    finish();
}

TEST(a_replay_asks_for_an_addons_att_motion_and_never_flies_another_in_its_place) {
    start();
    put("game/gfx/sgc/arch.skill.json",
        "{\"kind\": \"skill\", \"flight_ms\": 5000, \"motion\": {\"type\": \"att_parabolic\"}}");
    const ct_assets_api *ct = offered(CT_OFFER_ASSETS_API, CT_ASSETS_API_VERSION);
    const ct_skill *arch = ct->assets_skill(assets, "arch", NULL);
    ct_world *world = ct_world_create(NULL, NULL);
    ct_cast(world, &(ct_cast_def){arch, .origin = &(ct_vec3){0}, .point = &(ct_vec3){0, 0, 50}});
    for (int i = 0; i < 20; i++) {
        if (i == 10) ct_world_start_recording(world, NULL, NULL);
        ct_world_step(world, 50);
    }
    ct_replay_def def = {0};
    def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
    ct_error error = {0};
    assert_null(ct_replay_create(&def, &error));
    assert_int_equal(error.code, CT_ERROR_NOT_FOUND);
    def.definitions = (ct_definitions){.skills = &arch, .skill_count = 1};
    ct_replay *replay = ct_replay_create(&def, NULL);
    assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
    assert_int_equal(ct_world_gameplay_hash(ct_replay_world(replay)),
                     ct_world_gameplay_hash(world));
    ct_replay_destroy(replay);
    ct_world_destroy(world);
    finish();
}

TEST(hooks_serve_one_set_of_assets_at_a_time) {
    start();
    redirect rule = {"sfx/zap.wav", "sfx/pop.wav", 0};
    on((ct_point_type)CT_POINT_ASSET_PATH, &rule);
    sound("zap.wav");
    ct_error error;
    assert_null(ct_assets_create(&(ct_assets_def){.hooks = hooks}, &error));
    assert_contains(error.message, "these hooks already serve a ct_assets");
    ct_assets_destroy(assets);
    assert_false(ct_point_live(hooks, "cantrip.asset.path"));
    assets = ct_assets_create(&(ct_assets_def){.hooks = hooks}, NULL);
    ct_assets_mount(assets, text_of("%s/game", folder), NULL);
    assert_string_equal(sound("zap.wav"), "pop");
    finish();
}

TEST(a_path_too_long_for_the_payload_passes_the_handlers_by) {
#ifdef _WIN32
    skip(); /* no file there has so long a path */
#endif
    start();
    char path[300] = "game/sfx/";
    const char *name = memset(path + strlen(path), 'a', 253);
    put(path, "long");
    put("game/gfx/sgc/deeper/b.skill.json", "{}");
    redirect rule = {"", "", 0};
    on((ct_point_type)CT_POINT_ASSET_PATH, &rule);
    on((ct_point_type)CT_POINT_SKILL_LOOKUP, &rule);
    assert_int_equal(flight_of(ct_assets_skill(assets, "quick", NULL)), 100);
    assert_string_equal(sound("pop.wav"), "pop");
    int calls = rule.calls;
    assert_string_equal(sound(name), "long");
    assert_int_equal(rule.calls, calls);
    finish();
}

RUN_TESTS(
    cmocka_unit_test(a_path_is_redirected_by_a_table_of_the_mounts_files),
    cmocka_unit_test(a_handler_can_supply_a_missing_file_but_not_one_outside_the_mounts),
    cmocka_unit_test(skills_are_redirected_by_word_and_by_id),
    cmocka_unit_test(an_addons_assets_win_and_mounted_addons_never_load),
    cmocka_unit_test(an_addon_reads_files_and_looks_up_ids_as_a_game_does),
    cmocka_unit_test(a_replay_asks_for_an_addons_att_motion_and_never_flies_another_in_its_place),
    cmocka_unit_test(hooks_serve_one_set_of_assets_at_a_time),
    cmocka_unit_test(a_path_too_long_for_the_payload_passes_the_handlers_by))
