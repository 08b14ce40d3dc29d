/* Owners: the addons and the parts of the host that points, handlers and offers belong to, and
 * what a layer above needs in order to keep things of its own for them. */
#ifndef CT_HOOKS_OWNER_H
#define CT_HOOKS_OWNER_H

#include "cantrip/addon.h"

#include "base/error.h"

/* Lives until the hooks are destroyed. Read its fields under ct_hooks_lock. */
typedef struct ct_owner {
    ct_host host; /* first, so that the table leads back here */
    ct_hooks *hooks;
    ct_addon_info info; /* `folder` is NULL for a part of the host */
    const char *module; /* its library's file name, or its id */
    int order;          /* in loading */
    bool gone;          /* dropped or unloaded: it can make nothing more */
    bool pinned;        /* its code may still run: its library is never closed, nor this reused */
    struct ct_owner **needs;
    int need_count, need_room;
    struct ct_owner *next;
} ct_owner;

static inline ct_owner *ct_owner_of(const ct_host *host) {
    return (ct_owner *)host;
}

/* Hooks are RUNNING except while ct_addons_load takes them through EARLY and WINDOW. */
typedef enum ct_addon_stage {
    CT_ADDON_STAGE_RUNNING,
    CT_ADDON_STAGE_EARLY, /* the addons' `early` callbacks run */
    CT_ADDON_STAGE_WINDOW /* their `load` callbacks run */
} ct_addon_stage;

/* Each callback may be NULL, and runs under ct_hooks_lock. */
typedef struct ct_stage_listener {
    void (*stage_begins)(void *user, ct_addon_stage stage);
    void (*owner_goes)(void *user, ct_owner *owner);
    void (*hooks_end)(void *user); /* after every owner has gone */
    void *user;
} ct_stage_listener;

/* One recursive lock for the whole process. Every change to any hooks is made under it, and so are
 * the calls to watchers, listeners and the logger. Firing never takes it. */
void ct_hooks_lock(const ct_hooks *hooks);
void ct_hooks_unlock(const ct_hooks *hooks);

const ct_allocator *ct_hooks_allocator(const ct_hooks *hooks);
/* Writes "[tag] text". */
void ct_hooks_log(ct_hooks *hooks, const char *tag, const char *format, ...) CT_PRINTF(3, 4);

/* False if memory runs out. */
bool ct_hooks_listen(ct_hooks *hooks, const ct_stage_listener *listener);
ct_addon_stage ct_hooks_stage(const ct_hooks *hooks);
void ct_hooks_begin_stage(ct_hooks *hooks, ct_addon_stage stage);

/* Copies it into the list behind conflicts.json, unless it is there already; true if it is
 * new. It may name no subscribers. Logs nothing. */
bool ct_hooks_add_conflict(ct_hooks *hooks, const ct_conflict *conflict);

/* NULL if there is none, or it is gone. */
ct_owner *ct_owner_find(ct_hooks *hooks, const char *id);
/* Next in load order; perhaps the record of one that has gone. NULL if memory runs out. */
ct_owner *ct_owner_add(ct_hooks *hooks, const ct_addon_info *info);
/* Takes away its handlers, points and offers, tells the listeners, and does the same for those that
 * need it. Safe from inside the owner's own callbacks. */
void ct_owner_remove(ct_owner *owner);
/* The same, logged and listed as a conflict of that kind, such as "dropped". */
void ct_owner_drop(ct_owner *owner, const char *kind, const char *reason);

ct_point *ct_owner_define(ct_owner *owner, const ct_point_def *def, ct_error *error);
ct_subscription ct_owner_subscribe(ct_owner *owner, const ct_handler_def *def, ct_error *error);
ct_result ct_owner_offer(ct_owner *owner, const ct_offer *offer, ct_error *error);
const void *ct_hooks_find_offer(ct_hooks *hooks, const char *name, uint32_t version, int index);

#endif
