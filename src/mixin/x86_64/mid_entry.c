#include "mixin/x86_64/mid_entry.h"

#include <cpuid.h>

_Static_assert(offsetof(ct_registers, rax) == 256 && offsetof(ct_registers, flags) == 376 &&
                   sizeof(ct_registers) == 400 && offsetof(ct_mid_record, address) == 24 &&
                   CT_RED_ZONE_SIZE == 128 && CT_MID_RECORD_TO_RETURN == 47,
               "the routine below spells these out");

#ifdef __ELF__
#define HIDE(name) ".hidden " name "\n"
#define UNWIND(directives) directives
#define ARGUMENTS(first, second) "mov " first ", %rdi\n mov " second ", %rsi\n"
#define BEGIN_TEXT ".pushsection .text\n"
#define END_TEXT ".popsection\n"
#else
#define HIDE(name) ""
#define UNWIND(directives) ""
#define ARGUMENTS(first, second) "mov " first ", %rcx\n mov " second ", %rdx\n"
#define BEGIN_TEXT ".text\n"
#define END_TEXT ""
#endif

#define EACH_XMM(line) ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n" line ".endr\n"

/* Builds a ct_registers on the stack, with %rbx pointing at it. Below it goes the rest of the x87,
 * AVX and AVX-512 state, which a handler is free to clobber, and 64 bytes of which 32 are the
 * Windows convention's home space. The unwind rules present the hooked function as the caller. */
/* clang-format off */
#define MID_ENTRY(name, save, restore) __asm__(                                                    \
    BEGIN_TEXT ".p2align 4\n .globl " name "\n" HIDE(name) name ":\n"                              \
    "endbr64\n"                                                                                    \
    "lea -16(%rsp), %rsp\n"                                                                        \
    "pushfq\n"                                                                                     \
    ".irp r,r15,r14,r13,r12,r11,r10,r9,r8,rdi,rsi,rbp,rbx,rdx,rcx,rax\n push %\\r\n .endr\n"       \
    "sub $256, %rsp\n"                                                                             \
    "mov %rsp, %rbx\n"                                                                             \
    EACH_XMM("movups %xmm\\n, 16*\\n(%rbx)\n")                                                     \
    "lea 536(%rbx), %rax\n mov %rax, 384(%rbx)\n"                                                  \
    "mov 400(%rbx), %r12\n sub $47, %r12\n"                                                        \
    "mov 24(%r12), %rax\n mov %rax, 392(%rbx)\n"                                                   \
    UNWIND(".cfi_startproc\n .cfi_signal_frame\n .cfi_def_cfa %rbx, 536\n"                         \
           ".cfi_offset %rip, -144\n .cfi_offset %rbx, -256\n .cfi_offset %rbp, -248\n"            \
           ".cfi_offset %r12, -192\n .cfi_offset %r13, -184\n .cfi_offset %r14, -176\n"            \
           ".cfi_offset %r15, -168\n")                                                             \
    "sub $2752, %rsp\n and $-64, %rsp\n"                                                           \
    ".irp n,0,1,2,3,4,5,6,7\n movq $0, 576+8*\\n(%rsp)\n .endr\n"                                  \
    "mov $0xE7, %eax\n xor %edx, %edx\n" save " 64(%rsp)\n"                                        \
    "emms\n cld\n"                                                                                 \
    ARGUMENTS("%rbx", "16(%r12)")                                                                  \
    "call *8(%r12)\n"                                                                              \
    "mov $0xE7, %eax\n xor %edx, %edx\n" restore " 64(%rsp)\n"                                     \
    EACH_XMM("movups 16*\\n(%rbx), %xmm\\n\n")                                                     \
    UNWIND(".cfi_endproc\n")                                                                       \
    "lea 256(%rbx), %rsp\n"                                                                        \
    ".irp r,rax,rcx,rdx,rbx,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15\n pop %\\r\n .endr\n"        \
    "popfq\n"                                                                                      \
    "lea 16(%rsp), %rsp\n"                                                                         \
    "ret\n" END_TEXT)
/* clang-format on */

void ct_mid_entry_xsave(void);
void ct_mid_entry_fxsave(void);
MID_ENTRY("ct_mid_entry_xsave", "xsave64", "xrstor64");
MID_ENTRY("ct_mid_entry_fxsave", "fxsave64", "fxrstor64");

ct_function ct_mid_entry(void) {
    static ct_function chosen; /* cpuid is slow in a virtual machine */
    if (!chosen) {
        unsigned a = 0, b = 0, c = 0, d = 0;
        __get_cpuid(1, &a, &b, &c, &d);
        chosen = c & bit_OSXSAVE ? ct_mid_entry_xsave : ct_mid_entry_fxsave;
    }
    return chosen;
}
