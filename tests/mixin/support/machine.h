/* What the tests need of the processor and the system, found without the code under test. */
#ifndef CT_TESTS_MIXIN_MACHINE_H
#define CT_TESTS_MIXIN_MACHINE_H

#include "mixin/support/fixture.h"

CT_BEGIN_DECLS

/* Hand-written functions follow one convention on both systems. */
#define SYSV __attribute__((sysv_abi))

/* Assembler text for a function with an unwind table, and for one without. */
#define BARE_FUNCTION(name, body) ".globl " #name "\n" #name ":\n" body "\n"
#ifdef _WIN32
#define FUNCTION(name, body)                                                                       \
    ".seh_proc " #name "\n" BARE_FUNCTION(name, ".seh_endprologue\n" body) ".seh_endproc\n"
#define ASSEMBLE(text) __asm__(".text\n" text "\n.text\n")
#else
#define FUNCTION(name, body) BARE_FUNCTION(name, ".cfi_startproc\n" body "\n.cfi_endproc")
#define ASSEMBLE(text) __asm__(".pushsection .text\n" text "\n.popsection\n")
#endif
#define ALIGNED ".p2align 4\n"

/* Wraps for functions of any signature: each counts its calls and calls on. */
enum { RELAY_COUNT = 2048 };
extern uint64_t relay_calls[RELAY_COUNT];
ct_mixin_def relay_wrap(int index, ct_binding target);

typedef struct code_copy {
    uint8_t bytes[32];
} code_copy;
code_copy copy_code(ct_function function);
#define assert_code_is(function, copy)                                                             \
    assert_memory_equal(copy_code((ct_function)(function)).bytes, (copy).bytes, sizeof(code_copy))
#define assert_code_is_not(function, copy)                                                         \
    assert_memory_not_equal(copy_code((ct_function)(function)).bytes, (copy).bytes,                \
                            sizeof(code_copy))

/* Loads a library from the current folder, for good. */
void load_library(const char *file);
/* Of a loaded library. */
ct_function exported(const char *file, const char *symbol);
uintptr_t base_of(ct_function function);
size_t writable_executable_bytes(void);
bool is_writable(uintptr_t address);
void pause_briefly(void);

CT_END_DECLS

#endif
