/* Patching while other threads run, and patching what the patcher needs. */
#define _POSIX_C_SOURCE 200809L
#include "base/memory.h"
#include "mixin/support/machine.h"
#include "mixin/targets.h"
#include "mixin/x86_64/code.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

SYSV int five_steps(int x);
SYSV int spins_inside(const atomic_int *flag, int unchanged);
SYSV int long_prologue(int x);
SYSV int first_neighbour(int x);
SYSV int second_neighbour(int x);

/* clang-format off */
ASSEMBLE(
    /* A thread can be caught after any byte of the patch, which also straddles two pages. */
    ".p2align 12\n .fill 4094, 1, 0xCC\n"
    FUNCTION(five_steps, "push %rdi\n pop %rax\n push %rax\n pop %rdx\n cwtl\n inc %eax\n ret")
    ALIGNED FUNCTION(spins_inside, "push %rsi\n1: cmp (%rdi), %esi\n je 1b\n pop %rax\n ret")
    ALIGNED FUNCTION(long_prologue, "lea 1(%rdi), %eax\n inc %eax\n inc %eax\n inc %eax\n ret")
    ALIGNED FUNCTION(first_neighbour, "push %rdi\n pop %rax\n add $1, %eax\n ret")
    ALIGNED FUNCTION(second_neighbour, "push %rdi\n pop %rax\n add $1, %eax\n ret"));
/* clang-format on */

#define AT(function) ((ct_binding){.name = #function, .address = (uintptr_t)(function)})

/* A sanitizer's many mappings make each patch several times slower. */
#ifdef __SANITIZE_ADDRESS__
enum { ROUNDS = 1000 };
#else
enum { ROUNDS = 10000 };
#endif

typedef SYSV int (*step)(int);

static atomic_int stop, wrong_answers, calls, wrapped_calls, reached;

static pthread_t start(void *(*run)(void *), void *argument) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run, argument), 0);
    return thread;
}

static void await_above(const atomic_int *counter, int value) {
    while (*counter <= value) pause_briefly();
}

static int reset(void **state) {
    stop = wrong_answers = calls = wrapped_calls = reached = 0;
    return fixture_open(state);
}

/* Calls in bursts, so that the patcher gets a core too. */
static void *keep_calling(void *function) {
#ifndef _WIN32
    sigset_t all; /* as the threads of audio and graphics libraries do */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
#endif
    while (!stop) {
        for (int x = 0; x < 10000; x++) {
            if ((*(const step *)function)(x) != x + 1) wrong_answers++;
        }
        calls++;
        pause_briefly();
    }
    return NULL;
}

static ct_function volatile after_noting;

static SYSV int note_call(int x) {
    if (x % 64 == 0) wrapped_calls++;
    return ((step)after_noting)(x);
}

TEST(ten_thousand_installs_and_removals_under_calling_threads) {
    step function = five_steps;
    code_copy before = copy_code((ct_function)five_steps);
    size_t writable_code = writable_executable_bytes();
    pthread_t callers[] = {start(keep_calling, &function), start(keep_calling, &function)};
    ct_mixin_def wrap = {
        .target = AT(five_steps), .handler = (ct_function)note_call, .next = &after_noting};
    ct_function trampoline = NULL;
    for (int round = 0; round < ROUNDS; round++) {
        ct_mixin mixin = must_add(host, &wrap);
        if (round % 100 == 0) await_above(&wrapped_calls, wrapped_calls);
        must_remove(host, mixin);
        if (round % 100 == 50) await_above(&calls, calls);
        if (round == 0) trampoline = after_noting;
    }
    stop = true;
    for (int i = 0; i < CT_COUNT_OF(callers); i++) pthread_join(callers[i], NULL);

    assert_int_equal(wrong_answers, 0);
    assert_true(after_noting == trampoline); /* memory does not grow */
    assert_code_is(five_steps, before);
    assert_int_equal(writable_executable_bytes(), writable_code);
}

static void *spin(void *unused) {
    reached++;
    wrong_answers += spins_inside(&stop, 0) != 0;
    return unused;
}

TEST(a_thread_in_the_midst_of_the_patched_bytes_is_moved_to_their_copy) {
    ct_mixin_def wrap = relay_wrap(0, AT(spins_inside));
    for (int round = 0; round < 8; round++) {
        stop = reached = 0;
        pthread_t spinner = start(spin, NULL);
        await_above(&reached, 0);
        pause_briefly();
        ct_mixin mixin = must_add(host, &wrap);
        if (round % 2) must_remove(host, mixin);
        stop = true;
        pthread_join(spinner, NULL);
        if (round % 2 == 0) must_remove(host, mixin);
    }
    assert_int_equal(wrong_answers, 0);
}

static ct_function volatile after_waiting;

static SYSV int wait_then_call_on(int x) {
    reached++;
    await_above(&stop, 0);
    return ((step)after_waiting)(x);
}

static void *call_long_prologue(void *result) {
    *(int *)result = long_prologue(10);
    return NULL;
}

static void do_nothing(ct_registers *registers, void *user) {
    (void)registers, (void)user;
}

TEST(a_call_under_way_survives_removal_and_a_new_patch_across_its_way_back) {
    ct_mixin_def wrap = {.target = AT(long_prologue),
                         .handler = (ct_function)wait_then_call_on,
                         .next = &after_waiting};
    ct_mixin_def mid = {
        .kind = CT_MIXIN_MID, .target = AT(long_prologue), .offset = 3, .mid = do_nothing};
    ct_mixin mixin = must_add(host, &wrap);
    int result = 0;
    pthread_t caller = start(call_long_prologue, &result);
    await_above(&reached, 0);
    must_remove(host, mixin);
    must_add(host, &mid);
    stop = true;
    pthread_join(caller, NULL);
    assert_int_equal(result, 14);
}

static ct_mixin one_shot;

CT_WRAP(removes_itself, "target_sum", int, (int a, int b)) {
    must_remove(host, one_shot);
    return -CT_NEXT(removes_itself)(a, b);
}

CT_MID(mid_removes_itself, "target_sum", 0, registers) {
    (void)registers;
    must_remove(host, one_shot);
}

TEST(a_handler_may_remove_itself) {
    one_shot = must_add(host, &removes_itself);
    assert_int_equal(target_sum(1, 1), -1010);
    assert_int_equal(target_sum(1, 1), 1010);
    one_shot = must_add(host, &mid_removes_itself);
    assert_int_equal(target_sum(1, 1), 1010);
    assert_int_equal(installed_count(), 0);
}

static void *keep_patching(void *def) {
    for (int round = 0; round < 200; round++) {
        ct_mixin mixin = ct_mixin_add(host, def, NULL);
        wrong_answers += first_neighbour(1) != 2 || second_neighbour(1) != 2;
        wrong_answers += ct_mixin_remove(host, mixin, NULL) != CT_OK;
    }
    return NULL;
}

TEST(two_threads_patching_one_page_leave_it_executable_and_not_writable) {
    ct_mixin_def wraps[] = {relay_wrap(0, AT(first_neighbour)),
                            relay_wrap(1, AT(second_neighbour))};
    pthread_t patchers[] = {start(keep_patching, &wraps[0]), start(keep_patching, &wraps[1])};
    for (int i = 0; i < CT_COUNT_OF(patchers); i++) pthread_join(patchers[i], NULL);
    assert_int_equal(wrong_answers, 0);
    assert_int_equal(first_neighbour(5), 6);
    assert_false(is_writable((uintptr_t)first_neighbour));
}

static void *call_once(void *unused) {
    wrong_answers += five_steps(1) != 2;
    return unused;
}

static void *keep_starting_threads(void *unused) {
    for (pthread_t thread; !stop; calls++) {
        if (pthread_create(&thread, NULL, call_once, NULL) == 0) pthread_join(thread, NULL);
    }
    return unused;
}

TEST(threads_may_start_and_end_during_a_patch) {
    pthread_t starter = start(keep_starting_threads, NULL);
    ct_mixin_def wrap = relay_wrap(0, AT(five_steps));
    for (int round = 0; round < 100 || calls < 100; round++)
        must_remove(host, must_add(host, &wrap));
    stop = true;
    pthread_join(starter, NULL);
    assert_int_equal(wrong_answers, 0);
}

#ifdef _WIN32
#define PROTECT .module = "kernelbase.dll", .symbol = "VirtualProtect"
#define C_LIBRARY "msvcrt.dll"
#else
#define PROTECT .module = "libc.so.6", .symbol = "mprotect"
#define C_LIBRARY "libc.so.6"
#endif

TEST(what_the_patcher_itself_uses_can_be_patched_or_is_refused_by_name) {
    step function = five_steps;
    pthread_t caller = start(keep_calling, &function);
    const ct_binding must_work[] = {{PROTECT}, AT(ct_edit_apply), AT(ct_threads_resume)};
    int count = 0;
    for (; count < CT_COUNT_OF(must_work); count++) {
        ct_mixin_def wrap = relay_wrap(count, must_work[count]);
        must_add(host, &wrap);
    }
    const char *const symbols[] = {"malloc", "calloc", "free",  "memcpy",
                                   "memset", "memcmp", "strlen"};
    for (int i = 0; i < CT_COUNT_OF(symbols); i++) {
        ct_binding target = {.module = C_LIBRARY, .symbol = symbols[i]};
        ct_mixin_def wrap = relay_wrap(count++, target);
        if (!ct_mixin_add(host, &wrap, &error).id) assert_contains(error.message, symbols[i]);
    }
#ifdef _WIN32
    ct_mixin_def resume = relay_wrap(count++, (ct_binding){.symbol = "NtResumeThread"});
    must_refuse(host, &resume, "patching itself relies on NtResumeThread");
#endif
    ct_mixin_def wrap = relay_wrap(count, AT(five_steps));
    must_remove(host, must_add(host, &wrap));
    fixture_reopen(NULL, NULL);
    stop = true;
    pthread_join(caller, NULL);
    for (int i = 0; i < CT_COUNT_OF(must_work); i++) assert_true(relay_calls[i] > 0);
    assert_int_equal(wrong_answers, 0);
}

static ct_error nested;

CT_MID(patches_again, "protect", 0, registers) {
    (void)registers;
    ct_mixin_add(host, &removes_itself, &nested);
}

TEST(a_patch_from_inside_a_patch_is_refused) {
    patches_again.target = (ct_binding){PROTECT};
    must_remove(host, must_add(host, &patches_again));
    assert_contains(nested.message, "called from inside another patch");
    assert_int_equal(installed_count(), 0);
}

#define THREAD_TEST(name) cmocka_unit_test_setup_teardown(name, reset, fixture_close)

RUN_TESTS(THREAD_TEST(ten_thousand_installs_and_removals_under_calling_threads),
          THREAD_TEST(a_thread_in_the_midst_of_the_patched_bytes_is_moved_to_their_copy),
          THREAD_TEST(a_call_under_way_survives_removal_and_a_new_patch_across_its_way_back),
          THREAD_TEST(a_handler_may_remove_itself),
          THREAD_TEST(two_threads_patching_one_page_leave_it_executable_and_not_writable),
          THREAD_TEST(threads_may_start_and_end_during_a_patch),
          THREAD_TEST(what_the_patcher_itself_uses_can_be_patched_or_is_refused_by_name),
          THREAD_TEST(a_patch_from_inside_a_patch_is_refused))
