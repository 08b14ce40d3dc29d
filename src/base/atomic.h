/* The part of <stdatomic.h> that we use. MSVC has that header only behind an experimental flag, so
 * there it is made of volatile and interlocked accesses. Change an atomic only through these calls
 * or a plain store: ++ and += would not be atomic there. */
#ifndef CT_BASE_ATOMIC_H
#define CT_BASE_ATOMIC_H

#ifndef _MSC_VER
#include <stdatomic.h>

#define CT_ATOMIC(type) _Atomic(type)
#else
#ifdef _ISO_VOLATILE
#error "Compile Cantrip with /volatile:ms, which orders volatile reads and writes"
#endif

#include <intrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CT_ATOMIC(type) type volatile
typedef CT_ATOMIC(bool) atomic_bool;
typedef CT_ATOMIC(int) atomic_int;
typedef CT_ATOMIC(unsigned) atomic_uint;
typedef CT_ATOMIC(size_t) atomic_size_t;
typedef atomic_int atomic_flag;
#define ATOMIC_FLAG_INIT 0

/* Each works on 4 or 8 bytes, and gives what was there. */
static inline int64_t ct_interlocked_add(volatile void *at, size_t size, int64_t value) {
    return size == 8 ? _InterlockedExchangeAdd64(at, value)
                     : _InterlockedExchangeAdd(at, (long)value);
}

static inline int64_t ct_interlocked_or(volatile void *at, size_t size, int64_t value) {
    return size == 8 ? _InterlockedOr64(at, value) : _InterlockedOr(at, (long)value);
}

static inline bool ct_interlocked_replace(volatile void *at, size_t size, void *expected,
                                          int64_t value) {
    if (size == 8) {
        int64_t wanted = *(int64_t *)expected;
        return (*(int64_t *)expected = _InterlockedCompareExchange64(at, value, wanted)) == wanted;
    }
    long wanted = *(long *)expected;
    return (*(long *)expected = _InterlockedCompareExchange(at, (long)value, wanted)) == wanted;
}

static inline void ct_interlocked_fence(void) {
    volatile long nothing = 0;
    _InterlockedOr(&nothing, 0);
}

#define atomic_init(at, value) ((void)(*(at) = (value)))
#define atomic_load(at) (*(at))
#define atomic_load_explicit(at, order) (*(at))
#define atomic_store(at, value) (*(at) = (value), ct_interlocked_fence())
#define atomic_store_explicit(at, value, order) ((void)(*(at) = (value)))
#define atomic_signal_fence(order) _ReadWriteBarrier()
#define atomic_fetch_add(at, value) ct_interlocked_add(at, sizeof *(at), (int64_t)(value))
#define atomic_fetch_sub(at, value) ct_interlocked_add(at, sizeof *(at), -(int64_t)(value))
#define atomic_fetch_or(at, value) ct_interlocked_or(at, sizeof *(at), (int64_t)(value))
#define atomic_compare_exchange_strong(at, expected, value)                                        \
    ct_interlocked_replace(at, sizeof *(at), (void *)(expected), (int64_t)(value))
#define atomic_flag_test_and_set(at) (atomic_fetch_or(at, 1) != 0)
#define atomic_flag_clear(at) atomic_store(at, 0)
#endif

#endif
