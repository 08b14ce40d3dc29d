/* Threads, clocks, files and libraries, as POSIX and Windows each provide them. Paths are UTF-8. */
#ifndef CT_ADDONS_SYSTEM_H
#define CT_ADDONS_SYSTEM_H

#include "hooks/platform.h"

#include <stdio.h>

enum { CT_MAX_ADDON_PATH = 1024 };

/* One recursive mutex. */
void ct_system_lock(void);
void ct_system_unlock(void);
void ct_system_yield(void);
uint64_t ct_system_now_ns(void);

/* Whether ct_system_barrier works. It makes every thread of the process pass a memory fence. */
bool ct_system_has_barrier(void);
void ct_system_barrier(void);

/* Ties a record to the calling thread, and has ct_thread_end called when the thread ends. */
bool ct_system_adopt_thread(ct_thread *thread);

/* The calling thread's record, or NULL if it has none yet. Safe in a fault handler. */
#ifdef _WIN32
ct_thread *ct_system_thread(void);
#define CT_LIBRARY_SUFFIX ".dll"
#else
extern _Thread_local ct_thread *ct_this_thread __attribute__((tls_model("initial-exec")));
static inline ct_thread *ct_system_thread(void) {
    return ct_this_thread;
}
#define CT_LIBRARY_SUFFIX ".so"
#endif

FILE *ct_system_open(const char *path, bool to_write);
/* Flushes a stream, and waits until its bytes are on the disk. */
bool ct_system_sync(FILE *file);
/* Puts a file in the place of `to` in one step. Failing that, or if `to` is NULL, removes it. */
bool ct_system_replace(const char *from, const char *to);
void ct_system_make_folder(const char *path);
bool ct_system_is_folder(const char *path);
bool ct_system_is_file(const char *path);
/* Visits each name in a folder, in no order. False if it cannot be read. */
bool ct_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user);
unsigned long ct_system_process_id(void);

void *ct_library_open(const char *path, ct_error *error);
const void *ct_library_symbol(void *library, const char *name);
void ct_library_close(void *library);
/* Writes "module+0x2210", or the bare address if it is in no module. */
void ct_library_locate(uintptr_t address, char *text, size_t capacity);

#endif
