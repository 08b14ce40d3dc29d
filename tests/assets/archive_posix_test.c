/* The writer's and the reader's own calls, and indexes that lie. */
#define _XOPEN_SOURCE 700

#include "assets/scratch.h"

#include "assets/pck/layout.h"
#include "base/memory.h"

/* Version 2.1 has no lead, and a trailer of 280 bytes that ends with the count and the version. */
enum { TRAILER = 280 };

static struct {
    unsigned char bytes[1 << 19];
    size_t size;
    int writes_left;
} out;

static bool keep(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    (void)user, (void)part;
    if (offset + size > out.size) out.size = offset + size;
    return out.writes_left-- != 0 && memcpy(out.bytes + offset, bytes, size);
}

static ct_pck_writer *writer_of(ct_pck_writer_def def, int writes) {
    out.size = 0;
    out.writes_left = writes;
    def.write = keep;
    return ct_pck_writer_create(&def, &scratch.error);
}

static void pack(ct_pck_writer_def def, int count) {
    ct_pck_writer *writer = writer_of(def, -1);
    for (int i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "folder/%d", i);
        assert_int_equal(ct_pck_writer_add(writer, path, path, strlen(path), NULL), CT_OK);
    }
    assert_int_equal(ct_pck_writer_finish(writer, NULL), CT_OK);
    ct_pck_writer_destroy(writer);
}

static ct_pck *open_packed(size_t from, const ct_pck_options *options) {
    put_bytes("a.pck", out.bytes + from, out.size - from);
    return ct_pck_open("a.pck", options, &scratch.error);
}

TEST(a_writer_refuses_settings_and_paths_that_no_game_could_read) {
    const ct_pck_writer_def defs[] = {
        {keep, .version = 24}, {NULL}, {keep, .part_size = 15}, {keep, .part_size = UINT32_MAX}};
    for (int i = 0; i < 4; i++) assert_null(ct_pck_writer_create(&defs[i], NULL));
    assert_null(ct_pck_writer_create(NULL, NULL));
    static char endless[5000];
    const char *const paths[][2] = {{"A/b", "already"},
                                    {"../a", "leads out"},
                                    {NULL, "leads out"},
                                    {"  ", "leads out"},
                                    {"\xF0\x9F\x94\xA5", "GBK lacks"},
                                    {"\xFF\x81/a", "half a GBK character"},
                                    {memset(endless, 'a', 4999), "longer"}};
    ct_pck_writer *writer = writer_of((ct_pck_writer_def){0}, -1);
    assert_int_equal(ct_pck_writer_add(writer, "a\\B", "", 0, NULL), CT_OK);
    for (int i = 0; i < CT_COUNT_OF(paths); i++) {
        assert_int_equal(ct_pck_writer_add(writer, paths[i][0], "", 0, &scratch.error),
                         CT_ERROR_INVALID);
        assert_contains(scratch.error.cause, paths[i][1]);
    }
    assert_int_equal(ct_pck_writer_add(writer, "huge", "", (size_t)CT_PCK_PART_SIZE + 1, NULL),
                     CT_ERROR_LIMIT);
    assert_int_equal(ct_pck_writer_add_folder(writer, NULL, NULL), CT_ERROR_NOT_FOUND);
    assert_int_equal(ct_pck_writer_add_folder(writer, "absent", NULL), CT_ERROR_NOT_FOUND);
    ct_pck_writer_destroy(writer);
}

static bool takes_all_but_b(void *user, const char *path) {
    (void)user;
    return strcmp(path, "b") != 0;
}

/* The writes are the empty lead, two files, the index, the trailer and the lead. */
TEST(any_failed_write_spoils_the_archive) {
    put("d/a", "1"), put("d/b", "2"), put("d/c", "3"), put("d/.git/x", "4");
    for (int writes = 0; writes <= 6; writes++) {
        ct_pck_writer *writer = writer_of((ct_pck_writer_def){.takes = takes_all_but_b}, writes);
        assert_int_equal(ct_pck_writer_add_folder(writer, "d", NULL),
                         writes < 3 ? CT_ERROR_IO : CT_OK);
        assert_int_equal(ct_pck_writer_finish(writer, NULL), writes < 3   ? CT_ERROR_INVALID
                                                             : writes < 6 ? CT_ERROR_IO
                                                                          : CT_OK);
        assert_int_equal(ct_pck_writer_add(writer, "late", "", 0, NULL), CT_ERROR_INVALID);
        ct_pck_writer_destroy(writer);
    }
}

TEST(given_keys_count_only_where_their_guards_match) {
    ct_pck_keys own = ct_pck_keys_of_game(5);
    own.keys[1]++;
    const struct {
        ct_pck_keys written, given;
        int game;
    } cases[] = {{own, own, -1},
                 {ct_pck_keys_of_game(5), ct_pck_keys_of_game(5), 5},
                 {ct_pck_keys_of_game(0), own, 0},
                 {{{0, 1}, {0}}, {{0, 1}, {0}}, -1},
                 {{{0}, {1, 0}}, {{0}, {1, 0}}, -1},
                 {{{0}, {0, 1}}, {{0}, {0, 1}}, -1}};
    for (int i = 0; i < CT_COUNT_OF(cases); i++) {
        pack((ct_pck_writer_def){.keys = cases[i].written}, 1);
        ct_pck *pck = open_packed(0, &(ct_pck_options){.keys = cases[i].given});
        assert_int_equal(ct_pck_get_info(pck).game, cases[i].game);
        ct_pck_close(pck);
    }
}

TEST(an_index_of_many_entries_is_read_whole) {
    pack((ct_pck_writer_def){0}, 7000);
    ct_pck *pck = open_packed(0, NULL);
    ct_buffer bytes;
    assert_int_equal(ct_pck_read(pck, ct_pck_find(pck, "FOLDER\\6999"), &bytes, NULL), CT_OK);
    assert_string_equal(bytes.bytes, "folder/6999");
    ct_buffer_free(&bytes);
    assert_int_equal(ct_pck_find(pck, NULL), -1);
    assert_int_equal(ct_pck_read(pck, 7000, &bytes, NULL), CT_ERROR_NOT_FOUND);
    assert_int_equal(truncate("a.pck", 20), 0);
    assert_int_equal(ct_pck_read(pck, 5, &bytes, &scratch.error), CT_ERROR_IO);
    assert_string_equal(scratch.error.message, "a.pck/folder/5: was cut short while being read");
    ct_pck_close(pck);
}

TEST(a_lying_trailer_or_index_is_refused) {
    const uint32_t first = ct_pck_keys_of_game(0).keys[0], second = ct_pck_keys_of_game(0).keys[1];
    const struct {
        int at; /* from the end, or from the index, which follows one file of 8 bytes */
        uint64_t value;
        const char *cause;
    } lies[] = {{-4, 0x10002, "is of version 1.2"},
                {-4, 21, "no .pck archive"},
                {-8, 2, "entry 2 of its index is cut off"},
                {0, 900, "entry 1 of its index is cut off"},
                {0, 2000, "has no proper size"}};
    for (int i = 0; i < CT_COUNT_OF(lies); i++) {
        pack((ct_pck_writer_def){.version = 21}, 1);
        uint64_t value = lies[i].value;
        if (lies[i].at < 0) ct_pck_put(out.bytes + out.size + lies[i].at, 4, value);
        if (lies[i].at == 0)
            ct_pck_put(out.bytes + 8, 8, (value ^ first) | (value ^ first ^ second) << 32);
        assert_null(open_packed(0, NULL));
        assert_contains(scratch.error.cause, lies[i].cause);
    }
    assert_null(open_packed(out.size - TRAILER + 1, NULL));
    assert_null(ct_pck_open(NULL, NULL, NULL));
    assert_null(ct_pck_open(".", NULL, &scratch.error));
    assert_string_equal(scratch.error.message, ".: is not a regular file");
}

TEST(parts_are_named_in_the_archives_letter_case) {
    const char *const names[][2] = {{"a.pck", "a.pkx1"}, {"A.PCK", "A.PKX1"}, {"a", "a.pkx1"}};
    char name[7];
    for (int i = 0; i < 3; i++) {
        assert_true(ct_pck_part_name(names[i][0], 2, name, sizeof name));
        assert_string_equal(name, names[i][1]);
    }
    assert_false(ct_pck_part_name("a.pck", 11, name, sizeof name));
}

TEST(an_entry_that_lies_outside_its_archive_is_refused) {
    const uint64_t lies[][2] = {{260, 1 << 20}, {264, UINT32_MAX}};
    for (int i = 0; i < 2; i++) {
        const ct_pck_keys keys = ct_pck_keys_of_game(0);
        pack((ct_pck_writer_def){.version = 21}, 1);
        /* In place of the deflated record, a plain one whose name fills its field. */
        unsigned char *record = out.bytes + 16;
        memmove(record + 276, out.bytes + out.size - TRAILER, TRAILER);
        out.size = 16 + 276 + TRAILER;
        ct_pck_put(record - 8, 4, 276 ^ keys.keys[0]);
        ct_pck_put(record - 4, 4, 276 ^ keys.keys[0] ^ keys.keys[1]);
        memset(record, 'a', 260);
        ct_pck_put(record + 260, 8, (uint64_t)8 << 32);
        ct_pck_put(record + 268, 8, 8);
        ct_pck_put(record + lies[i][0], 4, lies[i][1]);
        ct_pck *pck = open_packed(0, NULL);
        assert_int_equal(strlen(ct_pck_get_entry(pck, 0).path), 260);
        assert_int_equal(ct_pck_read(pck, 0, &(ct_buffer){0}, NULL), CT_ERROR_INVALID);
        ct_pck_close(pck);
    }
}

RUN_TESTS(scratch_test(a_writer_refuses_settings_and_paths_that_no_game_could_read),
          scratch_test(any_failed_write_spoils_the_archive),
          scratch_test(given_keys_count_only_where_their_guards_match),
          scratch_test(an_index_of_many_entries_is_read_whole),
          scratch_test(a_lying_trailer_or_index_is_refused),
          scratch_test(parts_are_named_in_the_archives_letter_case),
          scratch_test(an_entry_that_lies_outside_its_archive_is_refused))
