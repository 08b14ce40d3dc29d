#define _GNU_SOURCE
#include "addons/system.h"

#include "addons/thread.h"
#include "base/error.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/membarrier.h>
#include <sys/syscall.h>

static bool membarrier(int command) {
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}
#else
#define membarrier(command) false
#endif

_Thread_local ct_thread *ct_this_thread __attribute__((tls_model("initial-exec")));

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t mutex;
static pthread_key_t thread_key;
static bool has_key, has_barrier;

static void end_thread(void *thread) {
    ct_this_thread = NULL;
    ct_thread_end(thread);
}

static void start(void) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
    has_key = pthread_key_create(&thread_key, end_thread) == 0;
    has_barrier = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
}

void ct_system_lock(void) {
    pthread_once(&once, start);
    pthread_mutex_lock(&mutex);
}

void ct_system_unlock(void) {
    pthread_mutex_unlock(&mutex);
}

void ct_system_yield(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

uint64_t ct_system_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

bool ct_system_has_barrier(void) {
    return has_barrier;
}

void ct_system_barrier(void) {
    if (has_barrier) (void)membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED);
}

bool ct_system_adopt_thread(ct_thread *thread) {
    if (!has_key || pthread_setspecific(thread_key, thread) != 0) return false;
    ct_this_thread = thread;
    return true;
}

FILE *ct_system_open(const char *path, bool to_write) {
    return fopen(path, to_write ? "wb" : "rb");
}

/* EINVAL comes from a file system that has nothing to sync. */
bool ct_system_sync(FILE *file) {
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool ct_system_replace(const char *from, const char *to) {
    if (to && rename(from, to) == 0) return true;
    unlink(from);
    return false;
}

void ct_system_make_folder(const char *path) {
    mkdir(path, 0777);
}

bool ct_system_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ct_system_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool ct_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing));) visit(user, entry->d_name);
    closedir(listing);
    return true;
}

unsigned long ct_system_process_id(void) {
    return (unsigned long)getpid();
}

void *ct_library_open(const char *path, ct_error *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) ct_fail(error, CT_ERROR_IO, "its library will not load: %s", dlerror());
    return library;
}

const void *ct_library_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

void ct_library_close(void *library) {
    dlclose(library);
}

void ct_library_locate(uintptr_t address, char *text, size_t capacity) {
    Dl_info info;
    if (!dladdr((void *)address, &info) || !info.dli_fname) { // NOLINT(performance-no-int-to-ptr)
        snprintf(text, capacity, "0x%llx", (unsigned long long)address);
        return;
    }
    const char *slash = strrchr(info.dli_fname, '/');
    snprintf(text, capacity, "%s+0x%llx", slash ? slash + 1 : info.dli_fname,
             (unsigned long long)(address - (uintptr_t)info.dli_fbase));
}
