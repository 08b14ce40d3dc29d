#include "hooks/point.h"

#include <stdio.h>
#include <string.h>

ct_owner *ct_owner_find(ct_hooks *hooks, const char *id) {
    ct_hooks_lock(hooks);
    ct_owner *owner = hooks->owners;
    while (owner && (owner->gone || strcmp(owner->info.id, id) != 0)) owner = owner->next;
    ct_hooks_unlock(hooks);
    return owner;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Paths keep their bytes, valid UTF-8 or not. */
static const char *keep_path(ct_hooks *hooks, const char *path, const char *kept, bool *ok) {
    if (!path || same_text(path, kept)) return path ? kept : NULL;
    const char *copy = ct_arena_text(&hooks->arena, path, strlen(path));
    if (!copy) *ok = false;
    return copy;
}

/* Owners are never freed, so one that comes back takes up its old record. */
static ct_owner *record_for(ct_hooks *hooks, const ct_addon_info *info) {
    for (ct_owner *owner = hooks->owners; owner; owner = owner->next) {
        if (owner->gone && !owner->pinned && same_text(owner->info.id, info->id) &&
            same_text(owner->info.folder, info->folder)) {
            return owner;
        }
    }
    bool ok = true;
    ct_owner made = {.host = *hooks->platform->host, .hooks = hooks};
    made.info.id = made.host.id = made.module = ct_hooks_keep(hooks, info->id, &ok);
    made.info.folder = made.host.folder = keep_path(hooks, info->folder, NULL, &ok);
    return ok ? ct_arena_copy(&hooks->arena, &made, 1, sizeof made) : NULL;
}

static void put_last(ct_hooks *hooks, ct_owner *owner) {
    ct_owner **link = &hooks->owners;
    while (*link) {
        if (*link == owner) {
            *link = owner->next;
        } else {
            owner->order = (*link)->order + 1;
            link = &(*link)->next;
        }
    }
    owner->next = NULL;
    *link = owner;
}

ct_owner *ct_owner_add(ct_hooks *hooks, const ct_addon_info *info) {
    ct_hooks_lock(hooks);
    ct_owner *owner = record_for(hooks, info);
    bool ok = owner != NULL;
    if (ok) {
        owner->info.version = ct_hooks_keep(hooks, info->version, &ok);
        owner->info.about = ct_hooks_keep(hooks, info->about, &ok);
        owner->info.assets = keep_path(hooks, info->assets, owner->info.assets, &ok);
    }
    if (ok) {
        owner->gone = false;
        owner->need_count = 0;
        put_last(hooks, owner);
    }
    ct_hooks_unlock(hooks);
    return ok ? owner : NULL;
}

static void withdraw_from(ct_point_state *point, const ct_owner *owner) {
    bool changed = point->owner == owner;
    for (ct_handler *handler = point->handlers; handler; handler = handler->next) {
        if (handler->owner != owner) continue;
        ct_handler_detach(handler);
        changed = true;
    }
    if (point->owner == owner) ct_point_undefine(point);
    if (changed) ct_point_refresh(point);
}

static void drop_dependants(const ct_owner *gone) {
    for (ct_owner *other = gone->next; other; other = other->next) {
        for (int i = 0; i < other->need_count; i++) {
            if (other->needs[i] != gone) continue;
            char reason[2 * CT_MAX_POINT_NAME];
            snprintf(reason, sizeof reason, "it needs %s, which is gone", gone->info.id);
            ct_owner_drop(other, "dropped", reason);
        }
    }
}

static void withdraw_offers(ct_hooks *hooks, const ct_owner *owner) {
    ct_owned_offer *offers = hooks->offers.items;
    int kept = 0;
    for (int i = 0; i < hooks->offers.count; i++) {
        if (offers[i].owner != owner) offers[kept++] = offers[i];
    }
    hooks->offers.count = kept;
}

void ct_owner_remove(ct_owner *owner) {
    ct_hooks *hooks = owner->hooks;
    ct_hooks_lock(hooks);
    if (!owner->gone) {
        owner->gone = true;
        withdraw_offers(hooks, owner);
        drop_dependants(owner);
        for (int i = 0; i < hooks->points.count; i++) withdraw_from(ct_point_at(hooks, i), owner);
        for (int i = 0; i < hooks->listeners.count; i++) {
            ct_stage_listener listener = *(ct_stage_listener *)ct_array_at(&hooks->listeners, i);
            if (listener.owner_goes) listener.owner_goes(listener.user, owner);
        }
    }
    ct_hooks_unlock(hooks);
}

void ct_owner_drop(ct_owner *owner, const char *kind, const char *reason) {
    ct_hooks *hooks = owner->hooks;
    ct_hooks_lock(hooks);
    if (!owner->gone) {
        ct_conflict conflict = {.kind = kind, .addon = owner->info.id, .reason = reason};
        ct_hooks_log(hooks, "addons", "%s %s: %s", owner->info.id, kind, reason);
        ct_hooks_add_conflict(hooks, &conflict);
        ct_owner_remove(owner);
    }
    ct_hooks_unlock(hooks);
}

ct_result ct_owner_offer(ct_owner *owner, const ct_offer *offer, ct_error *error) {
    if (!offer || !offer->name || !offer->value) {
        return ct_fail(error, CT_ERROR_INVALID, "an offer needs a name and a value");
    }
    ct_hooks *hooks = owner->hooks;
    ct_hooks_lock(hooks);
    bool ok = true;
    ct_owned_offer owned = {*offer, owner};
    owned.offer.name = ct_hooks_keep(hooks, offer->name, &ok);
    ok = ok && (owner->gone || ct_array_append(&hooks->offers, &owned, 1));
    ct_hooks_unlock(hooks);
    return ok ? CT_OK : ct_fail_memory(error);
}

const void *ct_hooks_find_offer(ct_hooks *hooks, const char *name, uint32_t version, int index) {
    if (!name) return NULL;
    const void *value = NULL;
    ct_hooks_lock(hooks);
    for (int i = 0; !value && i < hooks->offers.count; i++) {
        const ct_owned_offer *owned = ct_array_at(&hooks->offers, i);
        if (owned->offer.version < version) continue;
        if (strcmp(owned->offer.name, name) == 0 && index-- == 0) value = owned->offer.value;
    }
    ct_hooks_unlock(hooks);
    return value;
}

const ct_host *ct_hooks_host(ct_hooks *hooks, const char *id) {
    if (!id) id = "host";
    ct_hooks_lock(hooks);
    ct_owner *owner = ct_owner_find(hooks, id);
    if (!owner) owner = ct_owner_add(hooks, &(ct_addon_info){.id = id});
    ct_hooks_unlock(hooks);
    return owner ? &owner->host : NULL;
}
