/* The code behind a patch. The function jumps to `door`, which jumps through a pointer to the first
 * handler; the last handler calls `original`, which runs the displaced instructions and goes back.
 */
#ifndef CT_MIXIN_TRAMPOLINE_H
#define CT_MIXIN_TRAMPOLINE_H

#include "mixin/site.h"
#include "mixin/x86_64/instruction.h"
#include "mixin/x86_64/threads.h"

enum { CT_TRAMPOLINE_SIZE = 128 };

/* A jump out of a trampoline. */
typedef struct ct_exit {
    ct_address field; /* of its 32-bit distance, which is the last thing in it */
    ct_address target;
} ct_exit;

typedef struct ct_trampoline {
    ct_address address;
    ct_address door, mid_call, original;
    ct_move moves[CT_JUMP_SIZE]; /* from each displaced instruction to its copy */
    ct_exit exits[CT_JUMP_SIZE + 1];
    int move_count, exit_count;
    uint8_t bytes[CT_TRAMPOLINE_SIZE];
} ct_trampoline;

/* Fills in a trampoline that will live at `address`, and whose door reads the pointer at `cell`. */
ct_result ct_trampoline_build(const ct_footprint *footprint, const ct_mixin_def *def,
                              ct_address address, ct_address cell, ct_trampoline *trampoline,
                              ct_error *error);

#endif
