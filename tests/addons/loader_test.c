#include "addons/json.h"
#include "addons/system.h"
#include "hooks/support/harness.h"
#include "support/counting_allocator.h"

#include <stdlib.h>

static const char *folder;
static ct_hooks *hooks;
static ct_point *point;

static void add_in(const char *name, const char *id, const char *version, const char *more) {
    const char *manifest =
        text_of("{\"id\": \"%s\", \"version\": \"%s\", \"library\": \"plain\"%s%s}", id, version,
                more[0] ? ", " : "", more);
    write_addon(folder, name, manifest, "plain");
}

static void add(const char *id, const char *more) {
    add_in(id, id, "1.9", more);
}

static void load(void) {
    hooks = make_hooks((ct_hooks_def){.report_folder = folder});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    assert_int_equal(ct_addons_load(hooks, folder, NULL), CT_OK);
}

static const char *loaded(void) {
    static char ids[1024];
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    ids[0] = '\0';
    for (int i = 0; i < listing->addon_count; i++) {
        snprintf(ids + strlen(ids), sizeof ids - strlen(ids), "%s ", listing->addons[i].id);
    }
    ct_hooks_listing_free(listing);
    return ids;
}

static const char *log_of_a_call(void) {
    logged[0] = '\0';
    ct_fire(point, &SUM_OF(0));
    return logged;
}

TEST(addons_load_by_id_after_what_they_name_and_unload_in_reverse) {
    folder = scratch_folder("loader");
    add_in("1", "c", "1.10", "");
    add_in("2", "b", "1", "\"after\": [\"absent\"]");
    add_in("3", "a", "1", "\"needs\": [\"c >= 1.9\"]");
    load();
    assert_string_equal(logged, "[b] early\n[c] early\n[a] early\n[b] load\n[c] load\n[a] load\n");
    assert_string_equal(log_of_a_call(), "[b] called\n[c] called\n[a] called\n");
    logged[0] = '\0';
    ct_hooks_destroy(hooks);
    assert_string_equal(logged, "[a] unload\n[c] unload\n[b] unload\n");
}

TEST(the_host_may_work_between_the_stages) {
    folder = scratch_folder("loader");
    add("a", "");
    hooks = make_hooks((ct_hooks_def){0});
    assert_int_equal(ct_addons_load_early(hooks, text_of("%s/a", folder), NULL), CT_OK);
    assert_string_equal(logged, "[a] early\n");
    ct_addons_load_window(hooks);
    ct_addons_load_window(hooks);
    assert_string_equal(logged, "[a] early\n[a] load\n");
    ct_addons_load(hooks, folder, NULL);
    assert_contains(logged, "has an id that is already loaded");
    ct_hooks_destroy(hooks);
}

TEST(a_broken_manifest_skips_that_addon_with_the_file_and_cause) {
    static const char *const CASES[][2] = {
        {"", "addon.json:1: not valid JSON"},
        {"{\n\"id\": \"x\"\n\"version\": \"1\"}", "addon.json:3: not valid JSON"},
        {"{\"id\": \"x\", \"version\": \"1\"}\n}", "addon.json:2: not valid JSON: text follows"},
        {"[]", "expected an object"},
        {"null", "expected an object"},
        {"{\"version\": \"1\"}", "addon.json: it has no \"id\""},
        {"{\"id\": \" \", \"version\": \"1\"}", "is not an id"},
        {"{\"id\": \"x\", \"version\": 1.10}", "\"version\" must be text"},
        {"{\"id\": \"x\", \"version\": \"1.\"}", "\"1.\" is not a version"},
        {"{\"id\": \"x\", \"version\": \"1\", \"needs\": \"a\"}", "must be a list of ids"},
        {"{\"id\": \"x\", \"version\": \"1\", \"after\": [1]}", "must be a list of ids"},
        {"{\"id\": \"x\", \"version\": \"1\", \"needs\": [\"a > 1\"]}", "is not an id"},
        {"{\"id\": \"x\", \"version\": \"1\", \"need\": []}", "nearest is \"needs\""},
        {"{\"id\": \"x\", \"version\": \"1\", \"library\": \"../good/plain\"}", "beside the"},
        {"{\"id\": \"x\", // \"version\"\r\n\r\n\"version\": 1.5,\r\n\"library\": 1}",
         "addon.json:3: \"version\" must be text"},
        {"{\"id\": \"x\", \"version\": \"1\", \"needs\": [\"a\",\n\"b = 1\",\n\"c\"]}",
         "addon.json:2: \"b = 1\" is not an id"},
        {"{\"needs\": [\"a\", {}],\n\"id\": \"x\", \"version\": \"1\",\n\"needs\": 1}",
         "addon.json:3: \"needs\" is given twice"},
        {"{\"a\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nesting too deep"},
    };
    folder = scratch_folder("loader");
    add("good", "");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        write_addon(folder, "bad", CASES[i][0], NULL);
        load();
        assert_contains(logged, CASES[i][1]);
        assert_string_equal(conflicts_of(hooks), "skipped||bad|\n");
        assert_string_equal(loaded(), "good ");
        ct_hooks_destroy(hooks);
    }
}

TEST(a_manifest_as_people_save_it_reads_like_a_clean_one) {
    folder = scratch_folder("loader");
    write_addon(
        folder, "\xE7\x81\xAB ball",
        "\xEF\xBB\xBF// mine\r\n{\r\n \"id\": \"a\", /* note */\r\n\r\n \"author\": \"me\","
        "\"about\": \"\xBB\xF0\",\r\n \"version\": \"1.0-beta\", \"library\": \"plain.DLL\","
        "\r\n}\r\n// end",
        "plain");
    load();
    assert_string_equal(logged, "[a] early\n[a] load\n");
    ct_hooks_destroy(hooks);
}

TEST(a_library_that_cannot_serve_skips_that_addon) {
    static const char *const NAMES[] = {"future", "stranger", "missing", "garbage"};
    folder = scratch_folder("loader");
    add("good", "");
    for (int i = 0; i < 4; i++) {
        const char *manifest = text_of("{\"id\": \"%s\", \"version\": \"1\", \"library\": \"%s\"}",
                                       NAMES[i], NAMES[i]);
        write_addon(folder, NAMES[i], manifest, i < 2 ? NAMES[i] : NULL);
    }
    write_file(text_of("%s/garbage/garbage" CT_LIBRARY_SUFFIX, folder), "not a library", 13);
    load();
    assert_contains(logged, "future" CT_LIBRARY_SUFFIX " was built for ABI 2, and this host has 1");
    assert_contains(logged, "stranger" CT_LIBRARY_SUFFIX " does not export ct_addon");
    assert_contains(logged, "missing" CT_LIBRARY_SUFFIX " is missing");
    assert_contains(logged, "[addons] garbage skipped: its library will not load: ");
    assert_string_equal(loaded(), "good ");
    ct_hooks_destroy(hooks);
}

TEST(of_two_with_one_id_the_higher_version_loads) {
    folder = scratch_folder("loader");
    add_in("a-old", "twin", "1.9", "");
    add_in("b-new", "twin", "1.10", "");
    add("host", "");
    load();
    assert_contains(logged, "a-old has the same id as the one in ");
    assert_string_equal(conflicts_of(hooks), "skipped||host|\nskipped||twin|\n");
    assert_string_equal(loaded(), "twin ");
    ct_hooks_destroy(hooks);
}

TEST(a_cycle_skips_its_members_and_those_that_need_them) {
    folder = scratch_folder("loader");
    add("a", "\"needs\": [\"b\"]");
    add("b", "\"after\": [\"c\"]");
    add("c", "\"needs\": [\"a\"]");
    add("follower", "\"after\": [\"a\"]");
    add("needy", "\"needs\": [\"a\"]");
    add("picky", "\"needs\": [\"follower >= 1.10\"]");
    add("selfish", "\"needs\": [\"selfish\"]");
    load();
    assert_int_equal(count_of(logged, "it is in a dependency cycle: a -> b -> c -> a\n"), 3);
    assert_contains(logged, "selfish skipped: it is in a dependency cycle: selfish -> selfish");
    assert_contains(logged, "needy skipped: it needs a, which is not loaded");
    assert_contains(logged, "picky skipped: it needs follower 1.10 or later, and found 1.9");
    assert_string_equal(loaded(), "follower ");
    ct_hooks_destroy(hooks);
}

TEST(an_addon_that_fails_to_load_is_undone_with_those_that_need_it) {
    folder = scratch_folder("loader");
    add("fails", "");
    add("needy", "\"needs\": [\"fails\"]");
    add("other", "");
    load();
    assert_contains(logged, "[addons] fails skipped: it has no settings\n"
                            "[addons] needy dropped: it needs fails, which is gone\n"
                            "[needy] unload\n[fails] unload\n[other] load\n");
    assert_false(ct_point_live(hooks, "fails"));
    assert_true(ct_point_live(hooks, "other"));
    const ct_host *host = ct_hooks_host(hooks, NULL);
    assert_string_equal(host->find_offer(host, "test.name", 1, 0), "other");
    assert_null(host->find_offer(host, "test.name", 1, 1));
    assert_null(host->find_offer(host, "test.name", 3, 0));
    assert_string_equal(log_of_a_call(), "[other] called\n");
    ct_hooks_destroy(hooks);
}

TEST(an_addon_can_be_unloaded_and_loaded_again) {
    folder = scratch_folder("loader");
    add("a", "");
    add("b", "");
    load();
    assert_int_equal(ct_addons_unload(hooks, "a", NULL), CT_OK);
    assert_contains(logged, "[a] unload\n");
    assert_int_equal(ct_addons_unload(hooks, "a", NULL), CT_ERROR_NOT_FOUND);
    assert_int_equal(ct_addons_unload(hooks, "host", NULL), CT_ERROR_NOT_FOUND);
    assert_string_equal(log_of_a_call(), "[b] called\n");
    ct_addons_load(hooks, text_of("%s/a", folder), NULL);
    assert_true(ct_point_live(hooks, "a"));
    assert_string_equal(log_of_a_call(), "[b] called\n[a] called\n");
    ct_hooks_destroy(hooks);
}

TEST(a_folder_that_cannot_be_read_or_written_is_an_error) {
    folder = scratch_folder("loader");
    hooks = make_hooks((ct_hooks_def){0});
    ct_error error;
    assert_int_equal(ct_addons_load(hooks, folder, &error), CT_OK);
    assert_int_equal(ct_addons_load(hooks, text_of("%s/no", folder), &error), CT_ERROR_NOT_FOUND);
    assert_contains(error.message, "/no: cannot read this folder of addons");
    ct_hooks_destroy(hooks);
    write_file(text_of("%s/file", folder), "", 0);
    assert_null(
        ct_hooks_create(&(ct_hooks_def){.report_folder = text_of("%s/file", folder)}, &error));
    assert_contains(error.message, "conflicts.json: cannot write it");
}

static void nothing(void *payload, void *user) {
    (void)payload, (void)user;
}

TEST(conflicts_json_is_valid_whatever_the_names_hold) {
    const char *nasty = "q\"\\\n\t\x01</script>\xE7\x81\xAB\xFF\xC0\xAF\xED\xA0\x80\xE7";
    const char *mended = "q\"\\\n\t\x01</script>\xE7\x81\xAB???????";
    char path[CT_MAX_ADDON_PATH];
    folder = scratch_folder("loader");
    snprintf(path, sizeof path, "%s/made/here/conflicts.json", folder);
    hooks = make_hooks((ct_hooks_def){.report_folder = text_of("%s/made/here", folder)});
    assert_string_equal(read_file(path), "{\"conflicts\": []}\n");
    const ct_host *host = ct_hooks_host(hooks, nasty);
    ct_point_type type = {nasty, sizeof(sum), 1};
    host->subscribe(host, &(ct_handler_def){type, .before = nothing}, NULL);
    ct_point_set_unavailable(host->define(host, &(ct_point_def){.type = type}, NULL), nasty, nasty);
    assert_int_equal(count_of(logged, "\n"), 1);
    ct_hooks_destroy(hooks);

    json_tokener *strict = json_tokener_new();
    json_tokener_set_flags(strict, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *root = json_tokener_parse_ex(strict, read_file(path), -1), *value = NULL;
    const char *places[] = {"point", "addon", "reason", "subscribers/0"};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(json_pointer_get(root, text_of("/conflicts/0/%s", places[i]), &value), 0);
        assert_string_equal(json_object_get_string(value), mended);
    }
    json_object_put(root);
    json_tokener_free(strict);
}

static void drop_line(void *user, const char *line) {
    (void)user, (void)line;
}

TEST(running_out_of_memory_while_loading_leaks_nothing) {
    folder = scratch_folder("loader");
    add("a", "\"needs\": [\"b\"]");
    add("b", "");
    add("c", "\"needs\": [\"c\"]");
    for (long fail_at = 1, reached = 1; reached; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_hooks_def def = {.logger = {drop_line, NULL}, .allocator = counting_allocator(&counts)};
        hooks = ct_hooks_create(&def, NULL);
        ct_result result = hooks ? ct_addons_load(hooks, folder, NULL) : CT_ERROR_MEMORY;
        assert_true(result == CT_OK || result == CT_ERROR_MEMORY);
        ct_hooks_destroy(hooks);
        assert_int_equal(counts.live, 0);
        reached = counts.made >= fail_at;
    }
}

TEST(an_addon_that_is_loaded_again_goes_last_and_takes_no_more_memory) {
    folder = scratch_folder("loader");
    add("a", "");
    add("b", "\"needs\": [\"a\"]");
    add("c", "");
    allocation_counts counts = {0};
    hooks = make_hooks((ct_hooks_def){.allocator = counting_allocator(&counts)});
    point = ct_point_define(hooks, &(ct_point_def){.type = SUM}, NULL);
    ct_addons_load(hooks, folder, NULL);
    const ct_host *host = ct_hooks_host(hooks, NULL);
    size_t held = 0;
    for (int i = 0; i < 100; i++) {
        assert_int_equal(ct_addons_unload(hooks, "a", NULL), CT_OK);
        assert_string_equal(loaded(), "c ");
        ct_addons_load(hooks, text_of("%s/a", folder), NULL);
        ct_addons_load(hooks, text_of("%s/b", folder), NULL);
        assert_string_equal(log_of_a_call(), "[c] called\n[a] called\n[b] called\n");
        assert_string_equal(host->find_offer(host, "test.name", 1, 2), "b");
        assert_null(host->find_offer(host, "test.name", 1, 3));
        if (i == 0) held = counts.held;
    }
    assert_int_equal(counts.held, held);
    logged[0] = '\0';
    ct_hooks_destroy(hooks);
    assert_string_equal(logged, "[b] unload\n[a] unload\n[c] unload\n");
}

static void ignore(void *payload, void *user) {
    (void)payload, (void)user;
}

TEST(an_addon_that_has_gone_can_make_nothing) {
    folder = scratch_folder("loader");
    add("a", "");
    load();
    const ct_host *gone = ct_hooks_host(hooks, "a");
    ct_addons_unload(hooks, "a", NULL);
    ct_error error = {0};
    assert_null(gone->define(gone, &(ct_point_def){.type = {"late", 8, 1}}, &error));
    assert_contains(error.cause, "a is gone");
    assert_false(gone->subscribe(gone, &(ct_handler_def){SUM, .before = ignore}, NULL).id);
    gone->offer(gone, &(ct_offer){"late", 1, "value"}, NULL);
    assert_null(gone->find_offer(gone, "late", 1, 0));
    ct_hooks_destroy(hooks);
}

TEST(an_addon_that_comes_back_changed_is_listed_as_it_now_is) {
    const ct_payload_field fields[] = {{"a", "int", 8, NULL},  {"b", "int", 8, NULL},
                                       {"b", "bool", 8, NULL}, {"b", "bool", 12, NULL},
                                       {"b", "bool", 12, "x"}, {"b", "bool", 12, "x"}};
    folder = scratch_folder("loader");
    add("other", "");
    load();
    ct_addons_unload(hooks, "other", NULL);
    for (int i = 0; i < 6; i++) {
        const char *name = i < 3 ? "here" : "there";
        const char *manifests[] = {"{\"id\": \"a\", \"version\": \"1\", \"library\": \"plain\"}",
                                   "{\"id\": \"a\", \"version\": \"2\"}"};
        write_addon(folder, name, manifests[i % 2], i % 3 ? NULL : "plain");
        ct_addons_load(hooks, text_of("%s/%s", folder, name), NULL);
        const ct_host *host = ct_hooks_host(hooks, "a");
        ct_point_def def = {{"z", 16, 1}, .fields = &fields[i], .field_count = i < 5};
        assert_non_null(host->define(host, &def, NULL));
        const ct_hooks_listing *listing = ct_hooks_list(hooks);
        assert_int_equal(listing->addon_count, 1);
        assert_string_equal(listing->addons[0].version, i % 2 ? "2" : "1");
        assert_contains(listing->addons[0].folder, name);
        const ct_point_info *info = &listing->points[listing->point_count - 1];
        assert_int_equal(info->field_count, i < 5);
        if (i < 5) {
            assert_true(info->fields->name[0] == fields[i].name[0] &&
                        info->fields->type[0] == fields[i].type[0] &&
                        info->fields->offset == fields[i].offset &&
                        !*info->fields->about == (i < 4));
        }
        ct_hooks_listing_free(listing);
        assert_string_equal(log_of_a_call(), i % 2 ? "" : "[a] called\n");
        ct_addons_unload(hooks, "a", NULL);
    }
    ct_hooks_destroy(hooks);
}

RUN_TESTS(cmocka_unit_test(addons_load_by_id_after_what_they_name_and_unload_in_reverse),
          cmocka_unit_test(the_host_may_work_between_the_stages),
          cmocka_unit_test(a_broken_manifest_skips_that_addon_with_the_file_and_cause),
          cmocka_unit_test(a_manifest_as_people_save_it_reads_like_a_clean_one),
          cmocka_unit_test(a_library_that_cannot_serve_skips_that_addon),
          cmocka_unit_test(of_two_with_one_id_the_higher_version_loads),
          cmocka_unit_test(a_cycle_skips_its_members_and_those_that_need_them),
          cmocka_unit_test(an_addon_that_fails_to_load_is_undone_with_those_that_need_it),
          cmocka_unit_test(an_addon_can_be_unloaded_and_loaded_again),
          cmocka_unit_test(a_folder_that_cannot_be_read_or_written_is_an_error),
          cmocka_unit_test(conflicts_json_is_valid_whatever_the_names_hold),
          cmocka_unit_test(running_out_of_memory_while_loading_leaks_nothing),
          cmocka_unit_test(an_addon_that_is_loaded_again_goes_last_and_takes_no_more_memory),
          cmocka_unit_test(an_addon_that_has_gone_can_make_nothing),
          cmocka_unit_test(an_addon_that_comes_back_changed_is_listed_as_it_now_is))
