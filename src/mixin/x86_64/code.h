/* Room for trampolines, and writing to memory that is not writable. */
#ifndef CT_MIXIN_CODE_H
#define CT_MIXIN_CODE_H

#include "mixin/x86_64/threads.h"

/* CT_TRAMPOLINE_SIZE bytes of code and one writable pointer, within a jump of a function. */
typedef struct ct_room {
    ct_address code, cell;
    struct ct_code_block *block;
} ct_room;

/* The same room is offered until it is taken. */
ct_result ct_room_find(ct_address function, ct_room *room, ct_error *error);
void ct_room_take(const ct_room *room);

typedef enum ct_edit_kind {
    CT_EDIT_UNUSED,  /* no thread can reach these bytes */
    CT_EDIT_POINTER, /* one aligned pointer, stored atomically */
    CT_EDIT_RUNNING  /* other threads are stopped meanwhile */
} ct_edit_kind;

typedef struct ct_edit {
    ct_edit_kind kind;
    ct_address address;
    const void *bytes;
    size_t size; /* at most a page */
    const ct_move *moves;
    int move_count;
} ct_edit;

/* Pages stay executable throughout, and end with the rights that they had. */
ct_result ct_edit_apply(const ct_edit *edit, ct_error *error);

#endif
