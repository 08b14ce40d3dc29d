#define _XOPEN_SOURCE 700

#include "assets/lock.h"

#include "base/memory.h"

#include <pthread.h>

struct ct_lock {
    pthread_mutex_t mutex;
};

ct_lock *ct_lock_create(const ct_allocator *allocator) {
    pthread_mutexattr_t attributes;
    if (pthread_mutexattr_init(&attributes) != 0) return NULL;
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    ct_lock *lock = ct_allocate(allocator, 1, sizeof *lock);
    if (lock && pthread_mutex_init(&lock->mutex, &attributes) != 0) {
        ct_release(allocator, lock);
        lock = NULL;
    }
    pthread_mutexattr_destroy(&attributes);
    return lock;
}

void ct_lock_destroy(ct_lock *lock, const ct_allocator *allocator) {
    if (lock) pthread_mutex_destroy(&lock->mutex);
    ct_release(allocator, lock);
}

void ct_lock_take(ct_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

bool ct_lock_try(ct_lock *lock) {
    return pthread_mutex_trylock(&lock->mutex) == 0;
}

void ct_lock_give(ct_lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}
