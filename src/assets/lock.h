/* A lock that its holder may take again. */
#ifndef CT_ASSETS_LOCK_H
#define CT_ASSETS_LOCK_H

#include "cantrip/base.h"

typedef struct ct_lock ct_lock;

/* NULL if memory runs out. */
ct_lock *ct_lock_create(const ct_allocator *allocator);
/* NULL is allowed. */
void ct_lock_destroy(ct_lock *lock, const ct_allocator *allocator);

void ct_lock_take(ct_lock *lock);
/* False, at once, if another thread holds it. */
bool ct_lock_try(ct_lock *lock);
void ct_lock_give(ct_lock *lock);

#endif
