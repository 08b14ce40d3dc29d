#include "assets/lock.h"

#include "base/memory.h"

#include <windows.h>

struct ct_lock {
    CRITICAL_SECTION section;
};

ct_lock *ct_lock_create(const ct_allocator *allocator) {
    ct_lock *lock = ct_allocate(allocator, 1, sizeof *lock);
    if (lock) InitializeCriticalSection(&lock->section);
    return lock;
}

void ct_lock_destroy(ct_lock *lock, const ct_allocator *allocator) {
    if (lock) DeleteCriticalSection(&lock->section);
    ct_release(allocator, lock);
}

void ct_lock_take(ct_lock *lock) {
    EnterCriticalSection(&lock->section);
}

bool ct_lock_try(ct_lock *lock) {
    return TryEnterCriticalSection(&lock->section);
}

void ct_lock_give(ct_lock *lock) {
    LeaveCriticalSection(&lock->section);
}
