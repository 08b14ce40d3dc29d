#define _XOPEN_SOURCE 700

#include "cantrip/effect.h"

#include "assets/scratch.h"
#include "support/counting_allocator.h"

static struct {
    unsigned char bytes[4096];
    size_t size;
} packed;

static bool keep(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    (void)user, (void)part;
    if (offset + size > packed.size) packed.size = offset + size;
    return memcpy(packed.bytes + offset, bytes, size);
}

/* One effect, padded so that it is deflated. */
static bool pack(int span_ms, ct_allocator allocator) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"elements\": [{\"type\": \"sprite\", \"key_points\": [{\"span_ms\": %200d}]}]}",
             span_ms);
    packed.size = 0;
    ct_pck_writer *writer =
        ct_pck_writer_create(&(ct_pck_writer_def){keep, .allocator = allocator}, NULL);
    bool whole =
        writer &&
        ct_pck_writer_add(writer, "gfx/a.effect.json", text, strlen(text), NULL) == CT_OK &&
        ct_pck_writer_finish(writer, NULL) == CT_OK;
    ct_pck_writer_destroy(writer);
    return whole;
}

static void save(size_t size) {
    put_bytes("new", packed.bytes, size);
    assert_int_equal(rename("new", "gfx.pck"), 0);
}

/* The effect's duration, or 0 if it is refused. */
static double load(ct_allocator allocator) {
    ct_assets *assets = ct_assets_create(&(ct_assets_def){.allocator = allocator}, NULL);
    bool mounted = assets && ct_assets_mount(assets, ".", NULL) == CT_OK;
    double duration =
        mounted ? ct_effect_duration_ms(ct_assets_effect(assets, "a", &scratch.error)) : 0;
    ct_assets_destroy(assets);
    return duration;
}

TEST(every_cut_is_refused_and_no_changed_byte_gives_other_content) {
    assert_true(pack(250, (ct_allocator){0}));
    for (size_t i = 0; i < packed.size; i++) {
        save(i);
        assert_near(load((ct_allocator){0}), 0, 0);
        assert_string_equal(scratch.error.file, "./gfx.pck");
        packed.bytes[i] ^= 0x81;
        save(packed.size);
        double duration = load((ct_allocator){0});
        assert_true(duration == 0 || duration == 250);
        packed.bytes[i] ^= 0x81;
    }
}

TEST(packing_and_mounting_survive_every_failed_allocation) {
    for (allocation_counts counts = {.made = 1}; counts.made >= counts.fail_at;) {
        counts = (allocation_counts){.fail_at = counts.fail_at + 1};
        if (pack(250, counting_allocator(&counts))) {
            save(packed.size);
            double duration = load(counting_allocator(&counts));
            assert_true(duration == 250 || counts.made >= counts.fail_at);
        }
        assert_int_equal(counts.live, 0);
    }
}

TEST(repacking_a_mounted_archive_reloads_what_changed) {
    for (int span_ms = 100; span_ms <= 200; span_ms += 100) {
        assert_true(pack(span_ms, (ct_allocator){0}));
        save(packed.size);
        if (span_ms == 100) mount("gfx.pck");
        assert_int_equal(ct_assets_reload(scratch.assets).count, span_ms == 200);
        assert_near(ct_effect_duration_ms(ct_assets_effect(scratch.assets, "a", NULL)), span_ms, 0);
    }
    put("gfx/a.effect.json", "{");
    assert_int_equal(ct_assets_reload(scratch.assets).count, 0);
}

static bool keep_joined(void *user, uint64_t offset, const void *bytes, size_t size) {
    return keep(user, 0, (uint32_t)offset, bytes, size);
}

TEST(a_joined_archive_is_read_the_same_whatever_parts_follow_it) {
    packed.size = 0;
    ct_pck_writer *writer =
        ct_pck_writer_create(&(ct_pck_writer_def){keep, .version = 21, .scrambled = true}, NULL);
    assert_int_equal(ct_pck_writer_add(writer, "gfx/a.txt", "some text", 9, NULL), CT_OK);
    assert_true(ct_pck_writer_has(writer, "GFX\\A.txt") && !ct_pck_writer_has(writer, "a.txt"));
    assert_int_equal(ct_pck_writer_finish(writer, NULL), CT_OK);
    ct_pck_writer_destroy(writer);
    save(packed.size);

    ct_pck *pck = ct_pck_open("gfx.pck", NULL, NULL);
    assert_int_equal(ct_pck_join(pck, NULL, NULL, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_pck_join(pck, keep_joined, NULL, NULL), CT_OK);
    ct_pck_close(pck);
    save(packed.size);
    put_bytes("gfx.pkx", "of another archive", 18);

    ct_buffer text;
    pck = ct_pck_open("gfx.pck", NULL, NULL);
    assert_non_null(pck);
    assert_true(ct_pck_get_info(pck).version == 21 && ct_pck_get_info(pck).scrambled);
    assert_int_equal(ct_pck_read(pck, 0, &text, NULL), CT_OK);
    assert_string_equal(text.bytes, "some text");
    ct_buffer_free(&text);
    ct_pck_close(pck);
}

RUN_TESTS(scratch_test(every_cut_is_refused_and_no_changed_byte_gives_other_content),
          scratch_test(packing_and_mounting_survive_every_failed_allocation),
          scratch_test(repacking_a_mounted_archive_reloads_what_changed),
          scratch_test(a_joined_archive_is_read_the_same_whatever_parts_follow_it))
