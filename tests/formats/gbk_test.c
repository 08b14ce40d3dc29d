#include "formats/gbk.h"
#include "support/check.h"

#include <string.h>

static void assert_converts(const char *gbk, const char *utf8) {
    char out[64];
    assert_int_equal(ct_gbk_to_utf8(gbk, strlen(gbk), out, sizeof out), strlen(utf8));
    assert_string_equal(out, utf8);
    assert_int_equal(ct_utf8_to_gbk(utf8, strlen(utf8), out, sizeof out), strlen(gbk));
    assert_string_equal(out, gbk);
}

TEST(characters_convert_as_the_code_page_has_them) {
    assert_converts("\xBB\xF0\xD1\xE6.dds", "火焰.dds");
    assert_converts("\x81\x40\xFD\x9B", "丂龥");
    assert_converts("\xA1\xE3", "°");
    assert_converts("\x9C\x5C\\", "淺\\");
}

TEST(a_stray_byte_does_not_swallow_the_ascii_after_it) {
    assert_converts("\xBB.\xFF", "\uF7BB.\uF7FF");
}

TEST(every_pair_of_bytes_comes_back) {
    for (int pair = 0x8001; pair <= 0xFFFF; pair++) {
        char gbk[2] = {(char)(pair >> 8), (char)pair}, utf8[8], back[8];
        size_t length = ct_gbk_to_utf8(gbk, 2, utf8, sizeof utf8);
        assert_int_equal(ct_utf8_span(utf8, length), length);
        assert_int_equal(ct_utf8_to_gbk(utf8, length, back, sizeof back), 2);
        assert_memory_equal(back, gbk, 2);
    }
}

TEST(what_gbk_lacks_and_malformed_utf8_are_refused) {
    const char *const texts[] = {"🔥", "한", "\xC0\xAF", "\xED\xA0\x80", "\xE7\x81", "\x80"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_true(ct_utf8_to_gbk(texts[i], strlen(texts[i]), NULL, 0) == CT_NOT_GBK);
    }
}

TEST(a_short_buffer_is_terminated_and_the_full_length_returned) {
    char out[4] = "xxx";
    assert_int_equal(ct_gbk_to_utf8("\xBB\xF0\xD1\xE6", 4, out, sizeof out), 6);
    assert_string_equal(out, "火");
}

TEST(every_utf8_character_of_two_bytes_is_a_gbk_character_too) {
    for (uint32_t character = 0x80; character < 0x800; character++) {
        char bytes[4], reread[8];
        size_t size = ct_utf8_encode(character, bytes);
        assert_true(ct_is_utf8(bytes, size) && ct_is_utf8_and_gbk(bytes, size));
        assert_true(ct_gbk_to_utf8(bytes, size, reread, sizeof reread) <= 3); /* one character */
    }
    assert_false(ct_is_utf8_and_gbk("plain", 5) || ct_is_utf8_and_gbk("é火", 5));
    assert_false(ct_is_utf8_and_gbk("\xBB\xF0", 2) || ct_is_utf8("\xBB\xF0", 2));
}

RUN_TESTS(cmocka_unit_test(characters_convert_as_the_code_page_has_them),
          cmocka_unit_test(a_stray_byte_does_not_swallow_the_ascii_after_it),
          cmocka_unit_test(every_pair_of_bytes_comes_back),
          cmocka_unit_test(what_gbk_lacks_and_malformed_utf8_are_refused),
          cmocka_unit_test(a_short_buffer_is_terminated_and_the_full_length_returned),
          cmocka_unit_test(every_utf8_character_of_two_bytes_is_a_gbk_character_too))
