/* Exceptions and backtraces through patches, written with the macros as C++. The arguments name
 * builds of targets.c. */
#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include <unwind.h>

#include "cantrip/mixin.hpp"

#include "mixin/support/machine.h"
#include "mixin/targets.h"

/* A call among the displaced instructions, in a function with an honest unwind table. */
extern "C" int calls_at_once(unary function, int x);
#ifdef _WIN32
ASSEMBLE(ALIGNED ".seh_proc calls_at_once\n" BARE_FUNCTION(
    calls_at_once, "sub $40, %rsp\n .seh_stackalloc 40\n .seh_endprologue\n"
                   "call *%rcx\n nop\n add $40, %rsp\n ret\n .seh_endproc"));
#else
ASSEMBLE(ALIGNED FUNCTION(calls_at_once, "sub $8, %rsp\n .cfi_def_cfa_offset 16\n call *%rdi\n"
                                         "add $8, %rsp\n .cfi_def_cfa_offset 8\n ret"));
#endif

namespace {

using Caller = int (*)(unary, int);

const char *library;
int cleanups;
std::vector<uintptr_t> frames;

struct Cleanup {
    ~Cleanup() {
        cleanups++;
    }
};

CT_WRAP(outer, "target_call", int, (unary function, int x)) {
    Cleanup cleanup;
    return CT_NEXT(outer)(function, x);
}

CT_WRAP(inner, "target_call", int, (unary function, int x)) {
    Cleanup cleanup;
    return CT_NEXT(inner)(function, x);
}

Caller target() {
    return reinterpret_cast<Caller>(exported(library, "target_call"));
}

void wrap_twice(Caller function) {
    for (ct_mixin_def def : {outer, inner}) {
        def.target.address = reinterpret_cast<uintptr_t>(function);
        must_add(host, &def);
    }
}

int throws(int) {
    throw std::runtime_error("from the game");
}

bool catches(Caller function) {
    try {
        function(throws, 1);
    } catch (const std::runtime_error &) {
        return true;
    }
    return false;
}

TEST(an_exception_passes_through_wraps_and_runs_their_destructors) {
    for (Caller function : {target(), calls_at_once}) {
        fixture_reopen(nullptr, nullptr);
        wrap_twice(function);
        cleanups = 0;
        assert_true(catches(function));
        assert_int_equal(cleanups, 2);
    }
}

int trace(int) {
    frames.clear();
    _Unwind_Backtrace(
        [](_Unwind_Context *context, void *) {
            frames.push_back(_Unwind_GetIP(context));
            return _URC_NO_REASON;
        },
        nullptr);
    return 0;
}

__attribute__((noinline)) std::vector<uintptr_t> trace_through(Caller function) {
    function(trace, 0);
    return frames;
}

TEST(a_backtrace_gains_the_wraps_and_loses_no_frame) {
    for (Caller function : {target(), calls_at_once}) {
        fixture_reopen(nullptr, nullptr);
        std::vector<uintptr_t> traces[2];
        for (volatile int pass = 0; pass < 2; pass = pass + 1) {
            if (pass == 1) wrap_twice(function);
            traces[pass] = trace_through(function);
        }
        assert_true(traces[0].size() >= 5);
        assert_int_equal(traces[1].size(), traces[0].size() + 2);
        for (uintptr_t frame : traces[0]) {
            assert_true(std::count(traces[1].begin(), traces[1].end(), frame) > 0);
        }
    }
}

CT_MID(tracer, "target_call", 0, registers) {
    trace(0);
    frames.push_back(registers->rip);
}

CT_OVERWRITE(thrower, "target_call", int, (unary, int x)) {
    return throws(x);
}

TEST(an_exception_leaves_an_overwrite) {
    thrower.target.module = library;
    must_add(host, &thrower);
    assert_true(catches(target()));
}

TEST(a_backtrace_from_a_mid_hook_reaches_the_hooked_function_and_beyond) {
#ifdef _WIN32
    skip();
#endif
    size_t depth = trace_through(target()).size();
    tracer.target.module = library;
    must_add(host, &tracer);
    assert_int_equal(target()([](int x) { return x; }, 1), 2);
    assert_int_equal(std::count(frames.begin(), frames.end(), frames.back()), 2);
    assert_true(frames.size() > depth);
}

struct Call {
    static constexpr const char *point = "game.call";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    int x, result;
};

CT_WRAP(covers_call, "target_call", int, (unary function, int x)) {
    Call call{0, 0, x, 0};
    cantrip::hooks::fire(call, [&](Call &c) { c.result = CT_NEXT(covers_call)(function, c.x); });
    return call.result;
}

TEST(a_game_hook_point_lets_an_exception_through_and_works_afterwards) {
    cantrip::hooks::attach(hooks);
    covers_call.target.module = library;
    covers_call.target.level = CT_BINDING_VERIFIED;
    assert_true(cantrip::hooks::define<Call>(covers_call));
    cantrip::hooks::before<Call>([](Call &call) { call.x *= 10; });
    assert_true(catches(target()));
    assert_int_equal(target()([](int x) { return x; }, 4), 41);
}

} // namespace

int main(int count, char **arguments) {
    const CMUnitTest tests[] = {
        MIXIN_TEST(an_exception_passes_through_wraps_and_runs_their_destructors),
        MIXIN_TEST(a_backtrace_gains_the_wraps_and_loses_no_frame),
        MIXIN_TEST(an_exception_leaves_an_overwrite),
        MIXIN_TEST(a_backtrace_from_a_mid_hook_reaches_the_hooked_function_and_beyond),
        MIXIN_TEST(a_game_hook_point_lets_an_exception_through_and_works_afterwards)};
    int failures = count < 2;
    for (int i = 1; i < count; i++) {
        library = arguments[i];
        std::printf("%s\n", library);
        load_library(library);
        failures += cmocka_run_group_tests(tests, nullptr, nullptr);
    }
    return failures != 0;
}
