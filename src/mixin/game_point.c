#include "mixin/game_point.h"

#include "base/memory.h"
#include "hooks/registry.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct game_point {
    ct_owner *owner;
    ct_point *point;
    const char *name;
    ct_mixin_def wrap; /* its target is complete */
    ct_point_watcher watcher;
    ct_hot_def hot;
    ct_link link;
    ct_error fault;                           /* why it cannot be installed, whatever else is */
    char reason[sizeof((ct_error){0}.cause)]; /* as last announced; empty while it is available */
    bool wanted;
    atomic_bool serving; /* wanted and available */
    struct game_point *next;
    char strings[];
} game_point;

static game_point *points;

static bool is_installed(const game_point *p) {
    return p->link.id != 0;
}

/* An overwrite also wins when the point reaches the function through a virtual table. */
static bool blocks(const ct_link *raw, const game_point *p) {
    if (raw->point || p->fault.code != CT_OK) return false;
    bool overwrites = raw->def.kind == CT_MIXIN_OVERWRITE && raw->footprint.kind == CT_SITE_ENTRY;
    return ct_links_overlap(raw, &p->link) ||
           (overwrites && raw->footprint.function.begin == p->link.footprint.function.begin);
}

static void uninstall(game_point *p) {
    ct_error error;
    if (!is_installed(p) || ct_chain_remove(&p->link, &error) == CT_OK) return;
    ct_hooks_log(p->owner->hooks, "mixin", "%s", error.message);
}

/* Done again before each installation, since a library may have come or gone. */
static void bind(game_point *p) {
    if (is_installed(p) || ct_chain_is_busy()) return;
    p->fault.code = ct_link_plan(&p->link, p->owner, &p->wrap, &p->wrap.target, &p->fault);
    p->link.point = p->name;
    /* A hot table may be built before the wrap is installed. */
    if (p->fault.code == CT_OK && !*p->wrap.next) {
        *p->wrap.next = ct_function_of(p->link.footprint.function.begin);
    }
}

static void announce(game_point *p, const char *culprit, const char *reason) {
    p->serving = p->wanted && !reason[0];
    if (strcmp(p->reason, reason) == 0) return;
    snprintf(p->reason, sizeof p->reason, "%s", reason);
    ct_point_set_unavailable(p->point, culprit, reason[0] ? reason : NULL);
}

static void settle(game_point *p) {
    if (p->owner->gone || !p->point || ct_chain_is_busy()) return;
    const ct_link *blocker = ct_chain_first();
    while (blocker && !blocks(blocker, p)) blocker = blocker->next;
    if (blocker || !p->wanted) uninstall(p);
    if (blocker) {
        char reason[sizeof p->reason];
        ct_link_describe(blocker, reason, sizeof reason);
        announce(p, blocker->owner->info.id, reason);
        return;
    }
    /* Waiting for loading to end is what keeps a point out of every conflict between addons. */
    const ct_hooks *hooks = p->owner->hooks;
    bool may_install = ct_hooks_stage(hooks) == CT_ADDON_STAGE_RUNNING && !hooks->closing;
    if (p->wanted && may_install && !is_installed(p) && p->fault.code == CT_OK) {
        ct_chain_insert(&p->link, &p->fault);
    }
    announce(p, NULL, p->fault.code == CT_OK ? "" : p->fault.cause);
}

static void subscribers_changed(void *user, ct_point *point, bool wanted) {
    game_point *p = user;
    p->wanted = wanted;
    if (wanted && p->point && !p->owner->gone) bind(p);
    settle(p);
    if (p->watcher.changed) p->watcher.changed(p->watcher.user, point, wanted);
}

/* A hot point that is not serving has an empty table, so that nothing calls into a function that
 * was not found or that the game would not have called. */
static uint32_t count_keys(void *user) {
    const game_point *p = user;
    return p->serving ? p->hot.count(p->hot.user) : 0;
}

static void fill_key(void *user, uint32_t key, void *payload) {
    const game_point *p = user;
    p->hot.fill(p->hot.user, key, payload);
}

static void run_own_code(void *user, void *payload) {
    const game_point *p = user;
    if (p->hot.own) p->hot.own(p->hot.user, payload);
}

static game_point *create(ct_owner *owner, const char *name, const ct_binding *given) {
    ct_binding binding = *given;
    const char **strings[] = {&name,           &binding.name,    &binding.module,
                              &binding.symbol, &binding.pattern, &binding.expect};
    size_t size = sizeof(game_point);
    for (int i = 0; i < CT_COUNT_OF(strings); i++)
        size += *strings[i] ? strlen(*strings[i]) + 1 : 0;
    game_point *p = ct_allocate(ct_hooks_allocator(owner->hooks), 1, size);
    if (!p) return NULL;
    char *to = p->strings;
    for (int i = 0; i < CT_COUNT_OF(strings); i++) {
        if (!*strings[i]) continue;
        size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(to, *strings[i], size);
        to += size;
    }
    p->owner = owner;
    p->name = name;
    p->wrap = (ct_mixin_def){.target = binding, .priority = CT_GAME_POINT_PRIORITY};
    return p;
}

ct_result ct_game_points_add(ct_owner *owner, const ct_point_def *def, const ct_mixin_def *wrap,
                             const ct_binding *binding, ct_point **point, ct_error *error) {
    game_point *p = create(owner, def->type.name, binding);
    if (!p) return ct_fail_memory(error);
    p->wrap.handler = wrap->handler;
    p->wrap.next = wrap->next;
    p->watcher = def->watcher;
    p->hot = def->hot;

    ct_point_def covered = *def;
    covered.watcher = (ct_point_watcher){subscribers_changed, p};
    if (def->hot.count && def->hot.fill) {
        covered.hot = (ct_hot_def){def->hot.moment, count_keys, fill_key, run_own_code, p};
    }
    ct_error failure;
    p->point = ct_owner_define(owner, &covered, &failure);
    if (!p->point) {
        ct_release(ct_hooks_allocator(owner->hooks), p);
        return ct_fail(error, failure.code, "%s", failure.cause);
    }
    owner->pinned = true;
    if (point) *point = p->point;
    game_point **last = &points;
    while (*last) last = &(*last)->next;
    *last = p;
    bind(p);
    settle(p);
    return CT_OK;
}

void ct_game_points_make_way(const ct_link *raw) {
    for (game_point *p = points; p; p = p->next) {
        if (blocks(raw, p)) uninstall(p);
    }
}

void ct_game_points_settle(void) {
    for (game_point *p = points; p; p = p->next) settle(p);
}

void ct_game_points_open(const ct_hooks *hooks) {
    for (game_point *p = points; p; p = p->next) {
        if (p->owner->hooks == hooks && !p->owner->gone && p->wanted) bind(p);
        settle(p);
    }
}

void ct_game_points_remove(const ct_owner *owner) {
    for (game_point *p = points; p; p = p->next) {
        if (p->owner != owner) continue;
        p->serving = false;
        uninstall(p);
    }
}

void ct_game_points_free(const ct_hooks *hooks) {
    for (game_point **place = &points; *place;) {
        game_point *p = *place;
        if (p->owner->hooks != hooks) {
            place = &p->next;
            continue;
        }
        uninstall(p);
        *place = p->next;
        ct_release(ct_hooks_allocator(hooks), p);
    }
}
