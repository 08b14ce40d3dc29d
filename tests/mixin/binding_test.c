#include "mixin/support/machine.h"
#include "mixin/targets.h"

#include <stdio.h>

SYSV int64_t unique(void);
ASSEMBLE(ALIGNED FUNCTION(unique, "xor %eax, %eax\n movabs $0x1122334455667788, %rax\n ret")
             ALIGNED FUNCTION(twin_one, "movabs $0x0102030405060708, %rdx\n ret")
                 ALIGNED FUNCTION(twin_two, "movabs $0x0102030405060708, %rdx\n ret"));

#define UNIQUE_BYTES "31 C0 48 B8 88 77 66 55 44 33 22 11 C3"

static ct_function find(ct_binding binding) {
    return ct_binding_find(host, &binding, &error);
}

static void must_not_find(ct_binding binding, const char *reason) {
    assert_true(find(binding) == NULL);
    assert_contains(error.message, reason);
}

static int64_t offset_of_unique(void) {
    return (int64_t)((uintptr_t)unique - base_of((ct_function)unique));
}

TEST(a_function_is_found_by_symbol) {
    ct_function function = exported(TARGETS_MODULE, "target_sum");
    assert_int_equal(target_sum(0, 0), 3);
    assert_true(find((ct_binding){.name = "target_sum"}) == function);
    assert_true(find((ct_binding){.module = TARGETS_MODULE, .symbol = "target_sum"}) == function);
    must_not_find((ct_binding){.name = "target_none"}, "exports no symbol target_none");
    must_not_find((ct_binding){.module = TARGETS_MODULE, .symbol = "malloc"},
                  TARGETS_MODULE " exports no symbol malloc");
    must_not_find((ct_binding){.module = "absent", .symbol = "f"}, "no module named absent");
    must_not_find((ct_binding){.name = "target_table"}, "it leads to no executable code");
}

TEST(an_offset_is_trusted_only_with_its_bytes) {
    ct_binding binding = {.name = "Unique", .offset = offset_of_unique()};
    must_not_find(binding, "Unique: an offset needs \"expect\"");
    binding.expect = UNIQUE_BYTES;
    assert_true(find(binding) == (ct_function)unique);
    binding.offset += 2;
    must_not_find(binding,
                  "Unique: stale binding: the byte at offset 0 is 48, where 31 is expected");
    binding.offset = (int64_t)1 << 40;
    must_not_find(binding, "stale binding: offset 0x10000000000 is outside");
    must_not_find((ct_binding){.address = 16}, "it leads to no executable code");
    must_not_find((ct_binding){.address = 16, .slot = true}, "it leads to no virtual table");
}

TEST(a_pattern_must_match_once) {
    assert_true(find((ct_binding){.pattern = "?? c0 48 b8 88 77 ? 554433"}) == (ct_function)unique);
    assert_true(find((ct_binding){.pattern = "B8 88 77 66 55", .offset = -3}) ==
                (ct_function)unique);
    must_not_find((ct_binding){.pattern = "48 BA 08 07 06 05"}, "matches 2 times");
    must_not_find((ct_binding){.module = TARGETS_MODULE, .pattern = UNIQUE_BYTES},
                  "matches 0 times in " TARGETS_MODULE);
}

TEST(a_binding_still_holds_once_its_function_is_patched) {
    ct_binding by_pattern = {.pattern = UNIQUE_BYTES};
    ct_binding by_offset = {.offset = offset_of_unique(), .expect = UNIQUE_BYTES};
    const ct_mixin_def wraps[] = {relay_wrap(0, by_pattern), relay_wrap(1, by_pattern),
                                  relay_wrap(2, by_offset)};
    for (int i = 0; i < 3; i++) must_add(host, &wraps[i]);
    assert_int_equal(unique(), 0x1122334455667788);
    assert_true(relay_calls[0] == 1 && relay_calls[1] == 1 && relay_calls[2] == 1);
}

TEST(wrong_bytes_stop_a_patch) {
    code_copy before = copy_code((ct_function)unique);
    ct_mixin_def wrap =
        relay_wrap(0, (ct_binding){.address = (uintptr_t)unique, .expect = "31 C9"});
    must_refuse(host, &wrap, "the byte at offset 1 is C0, where C9 is expected");
    assert_code_is(unique, before);
}

TEST(a_name_leads_through_the_catalogue) {
    char text[512];
    const uint8_t first_byte = copy_code(exported(TARGETS_MODULE, "target_quintuple")).bytes[0];
    snprintf(text, sizeof text,
             "{\"bindings\": ["
             "{\"name\": \"A\", \"offset\": \"0x%x\", \"expect\": \"31 C0 48\", \"level\": \"L2\"},"
             "{\"name\": \"B\", \"pattern\": \"" UNIQUE_BYTES "\", \"level\": 3},"
             "{\"name\": \"C\", \"module\": \"" TARGETS_MODULE "\", \"symbol\": \"target_table\","
             " \"offset\": 8, \"slot\": true, \"expect\": \"%02x\", \"level\": 0}]}",
             (unsigned)offset_of_unique(), first_byte);
    write_file("binding.json", text, strlen(text));
    assert_int_equal(ct_bindings_load(host, "binding.json", &error), CT_OK);
    assert_true(find((ct_binding){.name = "A"}) == (ct_function)unique);
    assert_true(find((ct_binding){.name = "B"}) == (ct_function)unique);
    assert_int_equal(((unary)find((ct_binding){.name = "C"}))(1), 5013);
}

RUN_TESTS(MIXIN_TEST(a_function_is_found_by_symbol),
          MIXIN_TEST(an_offset_is_trusted_only_with_its_bytes),
          MIXIN_TEST(a_pattern_must_match_once),
          MIXIN_TEST(a_binding_still_holds_once_its_function_is_patched),
          MIXIN_TEST(wrong_bytes_stop_a_patch), MIXIN_TEST(a_name_leads_through_the_catalogue))
