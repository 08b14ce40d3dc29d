#include "hooks/listing.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct owned_listing {
    ct_hooks_listing listing;
    ct_arena arena;
} owned_listing;

static bool subscribes(const ct_owner *owner, const ct_point_state *point) {
    const ct_subscriber *subscriber = ct_point_subscriber(point, owner);
    return subscriber && subscriber->handler_count > 0;
}

void ct_point_join_subscribers(const ct_point_state *point, char *text, size_t capacity) {
    size_t length = 0;
    text[0] = '\0';
    for (const ct_owner *owner = point->hooks->owners; owner; owner = owner->next) {
        if (length >= capacity || !subscribes(owner, point)) continue;
        length += (size_t)snprintf(text + length, capacity - length, "%s%s", length ? ", " : "",
                                   owner->info.id);
    }
}

static bool is_in_conflict(const ct_point_state *point) {
    return point->unavailable && point->handler_count > 0;
}

void ct_point_report_unavailable(ct_point_state *point) {
    char names[CT_MAX_LOG_LINE];
    uint64_t story = 0;
    if (is_in_conflict(point)) {
        ct_point_join_subscribers(point, names, sizeof names);
        story = ct_hash_text(ct_hash_text(0, point->unavailable), names) | 1;
    }
    if (story == point->logged_unavailable) return;
    point->logged_unavailable = story;
    if (point->hooks->closing) return;
    if (story != 0) {
        ct_hooks_log(point->hooks, "hooks", "%s unavailable: %s; subscribers %s not run",
                     point->def.type.name, point->unavailable, names);
    }
    point->hooks->platform->conflicts_changed(point->hooks);
}

static bool describe_point(ct_arena *arena, const ct_point_state *point, ct_point_info *info) {
    ct_handler_info *handlers =
        ct_arena_allocate(arena, (size_t)point->handler_count, sizeof *handlers);
    if (!handlers) return false;
    *info = (ct_point_info){.type = {.name = point->def.type.name},
                            .thread = "",
                            .about = "",
                            .unavailable = point->unavailable,
                            .live = ct_point_is_live(point),
                            .refused_calls = point->refused_calls,
                            .handlers = handlers,
                            .handler_count = point->handler_count};
    if (point->owner) {
        info->type = point->def.type;
        info->owner = point->owner->info.id;
        info->thread = point->def.thread ? point->def.thread : "definer";
        info->about = point->def.about;
        info->moment = point->def.hot.moment;
        info->fields = point->def.fields;
        info->field_count = point->def.field_count;
    }
    for (const ct_handler *handler = point->handlers; handler; handler = handler->next) {
        *handlers++ = (ct_handler_info){.addon = handler->owner->info.id,
                                        .phase = ct_phase_name(handler->phase),
                                        .priority = handler->def.priority,
                                        .calls = handler->calls,
                                        .total_ms = (double)handler->total_ns / 1e6};
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ct_point_info *)a)->type.name, ((const ct_point_info *)b)->type.name);
}

static bool list_points(ct_arena *arena, const ct_hooks *hooks, ct_hooks_listing *listing) {
    ct_point_info *infos = ct_arena_allocate(arena, (size_t)hooks->points.count, sizeof *infos);
    if (!infos) return false;
    listing->points = infos;
    for (int i = 0; i < hooks->points.count; i++) {
        const ct_point_state *point = ct_point_at(hooks, i);
        if (!point->owner && !point->handlers) continue;
        if (!describe_point(arena, point, &infos[listing->point_count++])) return false;
    }
    qsort(infos, (size_t)listing->point_count, sizeof *infos, compare_names);
    return true;
}

static bool list_addons(ct_arena *arena, const ct_hooks *hooks, ct_hooks_listing *listing) {
    size_t owners = 0;
    for (const ct_owner *owner = hooks->owners; owner; owner = owner->next) owners++;
    ct_addon_info *infos = ct_arena_allocate(arena, owners, sizeof *infos);
    if (!infos) return false;
    listing->addons = infos;
    for (const ct_owner *owner = hooks->owners; owner; owner = owner->next) {
        if (owner->info.folder && !owner->gone) infos[listing->addon_count++] = owner->info;
    }
    return true;
}

static bool describe_unavailable(ct_arena *arena, const ct_point_state *point, ct_conflict *out) {
    const char **names = ct_arena_allocate(arena, (size_t)point->handler_count, sizeof *names);
    if (!names) return false;
    *out = (ct_conflict){.kind = "unavailable",
                         .point = point->def.type.name,
                         .addon = point->culprit,
                         .reason = point->unavailable,
                         .subscribers = names};
    for (const ct_owner *owner = point->hooks->owners; owner; owner = owner->next) {
        if (subscribes(owner, point)) names[out->subscriber_count++] = owner->info.id;
    }
    return true;
}

static bool list_conflicts(ct_arena *arena, const ct_hooks *hooks, ct_hooks_listing *listing) {
    size_t most = (size_t)hooks->conflicts.count + (size_t)hooks->points.count;
    ct_conflict *conflicts = ct_arena_allocate(arena, most, sizeof *conflicts);
    if (!conflicts) return false;
    listing->conflicts = conflicts;
    for (int i = 0; i < hooks->conflicts.count; i++) {
        conflicts[listing->conflict_count++] = *(ct_conflict *)ct_array_at(&hooks->conflicts, i);
    }
    for (int i = 0; i < hooks->points.count; i++) {
        const ct_point_state *point = ct_point_at(hooks, i);
        if (!is_in_conflict(point)) continue;
        if (!describe_unavailable(arena, point, &conflicts[listing->conflict_count++]))
            return false;
    }
    return true;
}

const ct_hooks_listing *ct_hooks_list(ct_hooks *hooks) {
    ct_arena arena = ct_arena_of(ct_hooks_allocator(hooks));
    ct_hooks_lock(hooks);
    owned_listing *owned = ct_arena_allocate(&arena, 1, sizeof *owned);
    bool whole = owned && list_points(&arena, hooks, &owned->listing) &&
                 list_addons(&arena, hooks, &owned->listing) &&
                 list_conflicts(&arena, hooks, &owned->listing);
    ct_hooks_unlock(hooks);
    if (!whole) {
        ct_arena_free(&arena);
        return NULL;
    }
    owned->arena = arena;
    return &owned->listing;
}

void ct_hooks_listing_free(const ct_hooks_listing *listing) {
    if (!listing) return;
    ct_arena arena = ((const owned_listing *)listing)->arena;
    ct_arena_free(&arena);
}
