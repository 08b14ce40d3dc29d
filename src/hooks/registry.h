/* The parts of a ct_hooks. Whatever is not atomic changes only under ct_hooks_lock. */
#ifndef CT_HOOKS_REGISTRY_H
#define CT_HOOKS_REGISTRY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "base/pool.h"
#include "hooks/owner.h"
#include "hooks/platform.h"

enum { CT_MAX_POINT_NAME = 127, CT_MAX_LOG_LINE = 2048 };

typedef struct ct_thread_claim {
    const char *name;
    uint64_t thread;
} ct_thread_claim;

typedef struct ct_owned_offer {
    ct_offer offer;
    ct_owner *owner;
} ct_owned_offer;

struct ct_hooks {
    const ct_platform *platform;
    ct_hooks_def def;
    ct_arena arena; /* texts, owners and points */
    ct_array texts; /* of const char * */
    ct_map text_numbers;
    ct_array points; /* of ct_point_state * */
    ct_map point_numbers;
    ct_owner *owners; /* in load order; the first is "host" */
    ct_array claims, offers, listeners, conflicts;
    ct_addon_stage stage;
    bool closing;                   /* conflicts.json keeps telling how the session stood */
    uint64_t serial;                /* of the last subscription or retired chain */
    struct ct_chain *retired;       /* replaced, but perhaps still in use */
    struct ct_handler *unreachable; /* detached, and due to be released */
    ct_pool subscriptions;          /* of ct_handler * */
    void *loader;                   /* belongs to src/addons */
};

/* `def` must have a logger. Add the "host" owner next. */
ct_hooks *ct_registry_create(const ct_platform *platform, const ct_hooks_def *def);
/* Removes every owner and tells the listeners. Nothing runs code of theirs afterwards. */
void ct_registry_close(ct_hooks *hooks);
void ct_registry_free(ct_hooks *hooks);

/* Under the lock: a lasting copy, as valid UTF-8, and the same pointer for the same text. NULL for
 * NULL. Clears `*ok` if memory runs out. */
const char *ct_hooks_keep(ct_hooks *hooks, const char *text, bool *ok);

void ct_hooks_log_v(ct_hooks *hooks, const char *tag, const char *format, va_list arguments)
    CT_PRINTF(3, 0);

#endif
