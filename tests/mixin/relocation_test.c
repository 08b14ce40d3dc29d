/* Hand-written prologues: one for each way that an instruction is moved, and each refusal. */
#include "base/memory.h"
#include "mixin/support/machine.h"
#include "mixin/x86_64/code.h"
#include "mixin/x86_64/pages.h"

typedef SYSV int64_t routine(int64_t x, int64_t, int64_t, int64_t rcx);

routine rip_load, rip_compare, rip_store, rip_address, rip_vector, short_branch, near_branch,
    short_jump, near_jump, zero_count_jump, counted_loop, forward_inside, backward_inside,
    return_inside, direct_call, rip_call, register_call, rip_jump, own_address, landing_mark,
    padded, bare, packed, loops_inside, loops_to_start, bare_loop, entered_nearby,
    entered_from_afar, short_call, stack_call, garbage, switched, red_zone, carry, wide_vector,
    decoy_target;

#define HUNDRED_MORE "lea 100(%rdi), %rax\n ret"
#define MINUS_ONE "mov $-1, %rax\n ret"
#define DISTANCE ".fill 200, 1, 0xCC\n"

/* clang-format off */
ASSEMBLE(
    ".data\n .p2align 3\n seven: .quad 7\n stored: .quad 0\n real: .double 9.0\n"
    "pointer: .quad add_hundred\n .text\n"
    ALIGNED FUNCTION(add_hundred, HUNDRED_MORE)
    ALIGNED FUNCTION(rip_load, "mov seven(%rip), %rax\n add %rdi, %rax\n ret")
    ALIGNED FUNCTION(rip_compare, "cmpq $7, seven(%rip)\n jne 1f\n" HUNDRED_MORE "\n1:" MINUS_ONE)
    ALIGNED FUNCTION(rip_store, "movq $500, stored(%rip)\n mov %rdi, %rax\n"
                                "xchg stored(%rip), %rax\n add %rdi, %rax\n ret")
    ALIGNED FUNCTION(rip_address, "lea seven(%rip), %rax\n mov (%rax), %rax\n add %rdi, %rax\n ret")
    ALIGNED FUNCTION(rip_vector, "cvttsd2si real(%rip), %rax\n add %rdi, %rax\n ret")
    ALIGNED FUNCTION(short_branch, "test %edi, %edi\n jz 1f\n" HUNDRED_MORE "\n1:" MINUS_ONE)
    ALIGNED FUNCTION(near_branch, "test %edi, %edi\n jz 1f\n" HUNDRED_MORE "\n" DISTANCE "1:" MINUS_ONE)
    ALIGNED FUNCTION(short_jump, "add %rdi, %rdi\n jmp 1f\n" MINUS_ONE "\n1:" HUNDRED_MORE)
    ALIGNED FUNCTION(near_jump, "jmp 1f\n" DISTANCE "1:" HUNDRED_MORE)
    ALIGNED FUNCTION(zero_count_jump, "jrcxz 1f\n" HUNDRED_MORE "\n1:" MINUS_ONE)
    ALIGNED FUNCTION(counted_loop, "inc %ecx\n loop 1f\n" MINUS_ONE "\n1:" HUNDRED_MORE)
    ALIGNED FUNCTION(forward_inside, "jrcxz 1f\n inc %edi\n1:" HUNDRED_MORE)
    ALIGNED FUNCTION(backward_inside, "1: inc %edi\n dec %ecx\n jns 1b\n" HUNDRED_MORE)
    ALIGNED FUNCTION(return_inside, "xchg %eax, %edi\n jrcxz 1f\n ret\n1:" MINUS_ONE)
    ALIGNED FUNCTION(direct_call, "push %rbx\n call add_hundred\n pop %rbx\n inc %rax\n ret")
    ALIGNED FUNCTION(rip_call, "push %rbx\n call *pointer(%rip)\n pop %rbx\n inc %rax\n ret")
    ALIGNED FUNCTION(register_call, "push %rbx\n mov %rsi, %rax\n call *%rax\n pop %rbx\n inc %rax\n ret")
    ALIGNED FUNCTION(rip_jump, "jmp *pointer(%rip)")
    ALIGNED FUNCTION(own_address, "call 1f\n1: pop %rax\n lea own_address(%rip), %rdx\n sub %rdx, %rax\n ret")
    ALIGNED FUNCTION(landing_mark, "endbr64\n" HUNDRED_MORE)
    ALIGNED FUNCTION(padded, "mov %edi, %eax\n ret")
    ALIGNED BARE_FUNCTION(bare, "test %edi, %edi\n jz 1f\n" HUNDRED_MORE "\n1:" MINUS_ONE)
    /* The immediate below reads as a short jump into the next function's second byte. */
    ALIGNED FUNCTION(decoy, "mov $0x04EB, %eax\n ret")
    FUNCTION(decoy_target, "nop\n" HUNDRED_MORE));

ASSEMBLE(
    ALIGNED FUNCTION(packed, "mov %edi, %eax\n ret") FUNCTION(packed_neighbour, "nop\n nop\n ret")
    ALIGNED FUNCTION(loops_inside, "xor %eax, %eax\n1: add $2, %rax\n dec %ecx\n jns 1b\n ret")
    ALIGNED FUNCTION(loops_to_start, "1: add $2, %rdi\n dec %ecx\n jns 1b\n" HUNDRED_MORE)
    ALIGNED BARE_FUNCTION(bare_loop, "xor %eax, %eax\n1: add $2, %rax\n dec %ecx\n jns 1b\n ret")
    ALIGNED FUNCTION(enters_nearby, "jmp 1f")
    ALIGNED FUNCTION(entered_nearby, "inc %edi\n1:" HUNDRED_MORE)
    ALIGNED FUNCTION(entered_from_afar, "inc %edi\n2:" HUNDRED_MORE) ".fill 5000, 1, 0xCC\n"
    ALIGNED FUNCTION(enters_from_afar, "jnz 2b\n ret")
    ALIGNED FUNCTION(short_call, "push %rbx\n call *%rsi\n pop %rbx\n inc %rax\n ret")
    ALIGNED FUNCTION(stack_call, "push %rsi\n call *8(%rsp)\n pop %rsi\n ret")
    ALIGNED FUNCTION(garbage, ".byte 0x90, 0x06, 0x06, 0x06, 0x06, 0x06")
    ALIGNED FUNCTION(switched, "lea 3f(%rip), %rdx\n movslq (%rdx,%rdi,4), %rax\n add %rdx, %rax\n"
                               "jmp *%rax\n1: inc %edi\n2:" HUNDRED_MORE "\n"
                               "3: .long 1b - 3b, 2b - 3b")
    ALIGNED FUNCTION(red_zone, "mov %rdi, -120(%rsp)\n mov -120(%rsp), %rax\n ret")
    ALIGNED FUNCTION(carry, "cmp $5, %rdi\n mov $0, %eax\n adc $0, %eax\n ret")
    ALIGNED FUNCTION(wide_vector, "vpcmpeqd %ymm3, %ymm3, %ymm3\n vextractf128 $1, %ymm3, %xmm0\n"
                                  "vmovq %xmm0, %rax\n vzeroupper\n ret"));
/* clang-format on */

routine add_hundred;

#define BINDING(function) ((ct_binding){.name = #function, .address = (uintptr_t)(function)})
#define CASE(function, at_0, at_2)                                                                 \
    { #function, function, at_0, at_2 }

/* With the answers for 0 and 2, passed both as `x` and in %rcx. */
static const struct prologue {
    const char *name;
    routine *function;
    int64_t at_0, at_2;
} PROLOGUES[] = {
    CASE(rip_load, 7, 9),
    CASE(rip_compare, 100, 102),
    CASE(rip_store, 500, 502),
    CASE(rip_address, 7, 9),
    CASE(rip_vector, 9, 11),
    CASE(short_branch, -1, 102),
    CASE(near_branch, -1, 102),
    CASE(short_jump, 100, 104),
    CASE(near_jump, 100, 102),
    CASE(zero_count_jump, -1, 102),
    CASE(counted_loop, -1, 102),
    CASE(forward_inside, 100, 103),
    CASE(backward_inside, 101, 105),
    CASE(return_inside, -1, 2),
    CASE(direct_call, 101, 103),
    CASE(rip_call, 101, 103),
    CASE(register_call, 101, 103),
    CASE(rip_jump, 100, 102),
    CASE(own_address, 5, 5),
    CASE(landing_mark, 100, 102),
    CASE(padded, 0, 2),
    CASE(bare, -1, 102),
    CASE(decoy_target, 100, 102),
};

static int64_t run(routine *function, int64_t x) {
    return function(x, (int64_t)add_hundred, 0, x);
}

static void check_answers(const struct prologue *prologue) {
    int64_t at_0 = run(prologue->function, 0), at_2 = run(prologue->function, 2);
    if (at_0 == prologue->at_0 && at_2 == prologue->at_2) return;
    fail_msg("%s gave %d and %d", prologue->name, (int)at_0, (int)at_2);
}

TEST(every_kind_of_prologue_works_wrapped_and_is_restored) {
    size_t writable_code = writable_executable_bytes();
    for (int i = 0; i < CT_COUNT_OF(PROLOGUES); i++) {
        const struct prologue *prologue = &PROLOGUES[i];
        code_copy before = copy_code((ct_function)prologue->function);
        check_answers(prologue);
        ct_binding target = {.name = prologue->name, .address = (uintptr_t)prologue->function};
        ct_mixin_def wrap = relay_wrap(0, target);
        ct_mixin mixin = must_add(host, &wrap);
        check_answers(prologue);
        assert_int_equal(relay_calls[0], 2);
        assert_int_equal(writable_executable_bytes(), writable_code);

        must_remove(host, mixin);
        assert_code_is(prologue->function, before);
        assert_int_equal(writable_executable_bytes(), writable_code);
    }
}

static void count_visit(ct_registers *registers, void *visits) {
    (void)registers;
    ++*(int *)visits;
}

TEST(every_kind_of_prologue_works_under_a_mid_hook) {
    for (int i = 0; i < CT_COUNT_OF(PROLOGUES); i++) {
        int visits = 0;
        ct_mixin_def mid = {.kind = CT_MIXIN_MID, .mid = count_visit, .user = &visits};
        mid.target.address = (uintptr_t)PROLOGUES[i].function;
        ct_mixin mixin = must_add(host, &mid);
        check_answers(&PROLOGUES[i]);
        /* Unlike a wrap, it runs on each of a loop's passes. */
        assert_int_equal(visits, PROLOGUES[i].function == backward_inside ? 4 : 2);
        must_remove(host, mixin);
    }
}

TEST(endbr64_stays_first) {
    ct_mixin_def wrap = relay_wrap(0, BINDING(landing_mark));
    must_add(host, &wrap);
    assert_memory_equal(copy_code((ct_function)landing_mark).bytes, "\xF3\x0F\x1E\xFA\xE9", 5);
}

TEST(an_unsafe_patch_is_refused_with_the_reason_and_changes_nothing) {
    const struct {
        ct_binding target;
        const char *reason;
    } cases[] = {
        {BINDING(packed), "packed: too short: a patch needs 5 bytes, and there are 3"},
        {BINDING(loops_inside), "the code at offset 8 branches into the patched bytes"},
        {BINDING(bare_loop), "the code at offset 8 branches into the patched bytes"},
        {BINDING(loops_to_start), "the loop at offset 6 branches into the patched bytes"},
        {BINDING(entered_nearby), "the code at offset -16 branches into the patched bytes"},
        {BINDING(entered_from_afar), "the code at offset 5008 branches into the patched bytes"},
        {BINDING(short_call), "offset 1 is a call that would return into the patched bytes"},
        {BINDING(stack_call), "the instruction at offset 1 cannot be moved"},
        {BINDING(garbage), "the bytes at offset 1 are no instruction"},
        {{.address = (uintptr_t)rip_load, .offset = 7}, "the address is 7 bytes into a function"},
    };
    for (int i = 0; i < CT_COUNT_OF(cases); i++) {
        ct_function function = ct_binding_find(host, &cases[i].target, &error);
        code_copy before = copy_code(function);
        ct_mixin_def wrap = relay_wrap(0, cases[i].target);
        must_refuse(host, &wrap, cases[i].reason);
        assert_code_is(function, before);
    }
    assert_int_equal(installed_count(), 0);
}

TEST(a_branch_is_still_seen_once_another_patch_has_displaced_it) {
    ct_mixin_def first =
        relay_wrap(0, (ct_binding){.address = (uintptr_t)entered_from_afar + 5008});
    ct_mixin_def second = relay_wrap(1, BINDING(entered_from_afar));
    must_add(host, &first);
    must_refuse(host, &second, "branches into the patched bytes");
}

static routine *generate(const char *bytes, size_t size) {
    ct_address page = ct_pages_reserve_near((ct_address)add_hundred, 0x10000, (size_t)1 << 30);
    memcpy(ct_memory_at(page), bytes, size);
    assert_true(ct_page_protect(page, CT_PAGE_READ | CT_PAGE_EXECUTE));
    return (routine *)ct_function_of(page);
}

TEST(code_outside_any_module_can_be_wrapped) {
    routine *add_nine = generate("\x48\x8D\x47\x09\xC3", 5);
    ct_mixin_def wrap = relay_wrap(0, BINDING(add_nine));
    must_add(host, &wrap);
    assert_true(run(add_nine, 1) == 10 && relay_calls[0] == 1);
}

TEST(an_operand_out_of_reach_of_the_copy_is_refused) {
    /* Two functions that take addresses 2 GiB ahead and behind; no place is near enough to both. */
    routine *distant =
        generate("\x48\x8D\x05\xFF\xFF\xFF\x7F\xC3\x48\x8D\x05\x00\x00\x00\x80\xC3", 16);
    ct_mixin_def ahead = relay_wrap(0, BINDING(distant));
    ct_mixin_def behind = relay_wrap(1, (ct_binding){.address = (uintptr_t)distant + 8});
    if (ct_mixin_add(host, &ahead, &error).id) ct_mixin_add(host, &behind, &error);
    assert_contains(error.message, "a displaced instruction refers to something too far away");
    assert_int_equal(run(distant, 0), (uintptr_t)distant + 7 + INT32_MAX);
}

TEST(a_patch_that_another_library_has_covered_is_left_alone) {
    routine *add_nine = generate("\x48\x8D\x47\x09\xC3", 5);
    ct_mixin_def wrap = relay_wrap(0, BINDING(add_nine));
    ct_mixin mixin = must_add(host, &wrap);
    code_copy ours = copy_code((ct_function)add_nine);
    ct_edit edit = {.address = (ct_address)add_nine, .bytes = "\x31\xC0\xC3", .size = 3};
    assert_int_equal(ct_edit_apply(&edit, NULL), CT_OK);
    assert_int_equal(ct_mixin_remove(host, mixin, &error), CT_ERROR_INVALID);
    assert_int_equal(run(add_nine, 1), 0);

    /* When that library puts our jump back, calls pass straight through it. */
    edit.bytes = ours.bytes;
    assert_int_equal(ct_edit_apply(&edit, NULL), CT_OK);
    assert_true(run(add_nine, 1) == 10 && relay_calls[0] == 0);
}

static void clobber(ct_registers *registers, void *user) {
    (void)registers, (void)user;
    volatile char stack[256];
    for (size_t i = 0; i < sizeof stack; i++) stack[i] = 0;
    if (__builtin_cpu_supports("avx2")) __asm__ volatile("vpxor %%ymm3, %%ymm3, %%ymm3" ::: "xmm3");
}

static ct_mixin_def mid_at(routine *function, size_t offset) {
    return (ct_mixin_def){.kind = CT_MIXIN_MID,
                          .target.address = (uintptr_t)function,
                          .offset = offset,
                          .mid = clobber};
}

TEST(a_mid_hook_needs_an_instruction_that_no_jump_table_runs_into) {
    ct_mixin_def mid = mid_at(switched, 16);
    must_refuse(host, &mid, "the code at offset 0 branches into the patched bytes");
    mid.offset = 17;
    must_refuse(host, &mid, "offset 17 is not the start of an instruction");
    mid.offset = 23;
    must_refuse(host, &mid, "offset 23 is outside the function's 23 bytes");
    mid.offset = 18;
    must_add(host, &mid);
    assert_int_equal(run(switched, 0), 101);
    assert_int_equal(run(switched, 1), 101);
}

TEST(a_mid_hook_keeps_the_red_zone_the_flags_and_wide_vectors) {
    const ct_mixin_def mids[] = {mid_at(red_zone, 5), mid_at(carry, 4), mid_at(wide_vector, 4)};
    for (int i = 0; i < CT_COUNT_OF(mids); i++) must_add(host, &mids[i]);
    assert_int_equal(run(red_zone, 77), 77);
    assert_int_equal(run(carry, 4), 1);
    assert_int_equal(run(carry, 5), 0);
    if (__builtin_cpu_supports("avx2")) assert_int_equal(run(wide_vector, 0), -1);
}

/* Loads register number n with n + 1, and returns their sum with each weighed by its place. */
routine all_registers;
extern const char all_registers_loaded[];
#define EACH_REGISTER ".irp r,rax,rcx,rdx,rbx,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15\n"
ASSEMBLE(ALIGNED FUNCTION(
    all_registers,
    ".irp r,rbx,rbp,r12,r13,r14,r15\n push %\\r\n .endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    "mov $\\n + 16, %eax\n movq %rax, %xmm\\n\n .endr\n"
    ".set place, 1\n" EACH_REGISTER "mov $place, %\\r\n .set place, place + 1\n .endr\n"
    "clc\n .globl all_registers_loaded\n all_registers_loaded: adc $0, %rax\n"
    ".set place, 1\n" EACH_REGISTER "imul $place, %\\r, %\\r\n"
    ".if place > 1\n add %\\r, %rax\n .endif\n .set place, place + 1\n .endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    "movq %xmm\\n, %rcx\n imul $\\n + 16, %rcx, %rcx\n add %rcx, %rax\n .endr\n"
    ".irp r,r15,r14,r13,r12,rbp,rbx\n pop %\\r\n .endr\n ret"));

static void double_all(ct_registers *r, void *seen) {
    *(ct_registers *)seen = *r;
    uint64_t *const all[] = {&r->rax, &r->rcx, &r->rdx, &r->rbx, &r->rbp, &r->rsi, &r->rdi, &r->r8,
                             &r->r9,  &r->r10, &r->r11, &r->r12, &r->r13, &r->r14, &r->r15};
    for (int i = 0; i < CT_COUNT_OF(all); i++) *all[i] = 2 * (uint64_t)(i + 1);
    for (int i = 0; i < CT_COUNT_OF(r->xmm); i++) r->xmm[i].u64[0] *= 2;
    r->flags |= 1;
}

TEST(a_mid_hook_reads_and_changes_every_register) {
    const int64_t squares_to_31 = 31 * 32 * 63 / 6;
    assert_int_equal(run(all_registers, 0), squares_to_31);
    ct_registers seen = {0};
    ct_mixin_def mid =
        mid_at(all_registers, (uintptr_t)all_registers_loaded - (uintptr_t)all_registers);
    mid.mid = double_all;
    mid.user = &seen;
    must_add(host, &mid);

    assert_int_equal(run(all_registers, 0), 2 * squares_to_31 + 1);
    assert_true(seen.rax == 1 && seen.rbp == 5 && seen.r15 == 15 && seen.xmm[15].u64[0] == 31);
    assert_int_equal(seen.rip, (uintptr_t)all_registers_loaded);
    /* A return address and six pushes below an aligned stack. */
    assert_int_equal(seen.rsp % 16, 8);
    assert_in_range((uintptr_t)__builtin_frame_address(0) - seen.rsp, 56, 4096);
}

RUN_TESTS(MIXIN_TEST(every_kind_of_prologue_works_wrapped_and_is_restored),
          MIXIN_TEST(every_kind_of_prologue_works_under_a_mid_hook),
          MIXIN_TEST(endbr64_stays_first),
          MIXIN_TEST(an_unsafe_patch_is_refused_with_the_reason_and_changes_nothing),
          MIXIN_TEST(a_branch_is_still_seen_once_another_patch_has_displaced_it),
          MIXIN_TEST(a_mid_hook_needs_an_instruction_that_no_jump_table_runs_into),
          MIXIN_TEST(code_outside_any_module_can_be_wrapped),
          MIXIN_TEST(an_operand_out_of_reach_of_the_copy_is_refused),
          MIXIN_TEST(a_patch_that_another_library_has_covered_is_left_alone),
          MIXIN_TEST(a_mid_hook_keeps_the_red_zone_the_flags_and_wide_vectors),
          MIXIN_TEST(a_mid_hook_reads_and_changes_every_register))
