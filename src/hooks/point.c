#include "hooks/point.h"

#include "base/hash.h"
#include "hooks/hot.h"
#include "hooks/listing.h"

#include <string.h>

enum { MAX_PAYLOAD_BYTES = 1 << 16 };

static uint64_t key_of(const char *name) {
    return ct_hash_text(0, name) | 1;
}

static ct_point_state *find(const ct_hooks *hooks, const char *name) {
    int number = name ? ct_map_get(&hooks->point_numbers, key_of(name)) : -1;
    return number < 0 ? NULL : ct_point_at(hooks, number);
}

ct_point_state *ct_point_named(ct_hooks *hooks, const char *name, ct_error *error) {
    if (!name || !name[0] || strlen(name) > CT_MAX_POINT_NAME) {
        ct_fail(error, CT_ERROR_INVALID, "a point's name must have 1 to %d bytes",
                CT_MAX_POINT_NAME);
        return NULL;
    }
    ct_point_state *point = find(hooks, name);
    if (point) return point;

    bool ok = true;
    const char *kept = ct_hooks_keep(hooks, name, &ok);
    point = ct_arena_allocate(&hooks->arena, 1, sizeof *point);
    if (!ok || !point || !ct_array_reserve(&hooks->points, 1) ||
        !ct_map_set(&hooks->point_numbers, key_of(name), hooks->points.count)) {
        ct_fail_memory(error);
        return NULL;
    }
    point->head = hooks->platform->entries;
    point->def.type.name = kept;
    point->hooks = hooks;
    ct_hot_init(point);
    ct_array_append(&hooks->points, &point, 1);
    return point;
}

bool ct_point_is_live(const ct_point_state *point) {
    return point->owner && !point->unavailable;
}

bool ct_point_refresh(ct_point_state *point) {
    bool replaced = ct_chain_replace(point);
    ct_hot_invalidate(point);

    bool wanted = point->owner && point->handler_count > 0;
    if (wanted != point->watcher_told) {
        ct_point_watcher watcher = point->def.watcher;
        point->watcher_told = wanted;
        if (watcher.changed) watcher.changed(watcher.user, &point->head, wanted);
    }
    ct_point_report_unavailable(point);
    ct_chains_collect(point->hooks);
    return replaced;
}

static ct_result check_def(const ct_point_def *def, ct_error *error) {
    const char *name = def->type.name;
    if (def->type.size < sizeof(ct_payload) || def->type.size > MAX_PAYLOAD_BYTES) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "%s: a payload begins with a size and a version, and has at most %d bytes",
                       name, MAX_PAYLOAD_BYTES);
    }
    if (def->hot.moment && (!def->hot.count || !def->hot.fill)) {
        return ct_fail(error, CT_ERROR_INVALID, "%s: a hot point needs `count` and `fill`", name);
    }
    for (int i = 0; i < def->field_count; i++) {
        const ct_payload_field *field = def->fields ? &def->fields[i] : NULL;
        if (!field || !field->name || !field->type || field->offset >= def->type.size) {
            return ct_fail(error, CT_ERROR_INVALID,
                           "%s: field %d needs a name, a type and a place in the payload", name, i);
        }
    }
    return CT_OK;
}

static ct_payload_field keep_field(ct_hooks *hooks, ct_payload_field field, bool *ok) {
    field.name = ct_hooks_keep(hooks, field.name, ok);
    field.type = ct_hooks_keep(hooks, field.type, ok);
    field.about = ct_hooks_keep(hooks, field.about ? field.about : "", ok);
    return field;
}

static bool has_fields_of(ct_hooks *hooks, const ct_point_def *def, const ct_point_def *kept) {
    bool same = kept->fields && def->field_count == kept->field_count;
    for (int i = 0; same && i < def->field_count; i++) {
        ct_payload_field a = keep_field(hooks, def->fields[i], &same), b = kept->fields[i];
        same &= a.name == b.name && a.type == b.type && a.offset == b.offset && a.about == b.about;
    }
    return same;
}

/* A point that is defined again as it was before takes no more memory. */
static bool keep_def(ct_hooks *hooks, ct_point_def *def, const ct_point_def *before) {
    bool ok = true;
    def->type.name = ct_hooks_keep(hooks, def->type.name, &ok);
    def->thread = ct_hooks_keep(hooks, def->thread, &ok);
    def->about = ct_hooks_keep(hooks, def->about ? def->about : "", &ok);
    def->hot.moment = ct_hooks_keep(hooks, def->hot.moment, &ok);
    if (def->field_count < 0) def->field_count = 0;
    if (has_fields_of(hooks, def, before)) {
        def->fields = before->fields;
        return ok;
    }
    ct_payload_field *fields =
        ct_arena_allocate(&hooks->arena, (size_t)def->field_count, sizeof *fields);
    for (int i = 0; fields && i < def->field_count; i++)
        fields[i] = keep_field(hooks, def->fields[i], &ok);
    def->fields = fields;
    return ok && fields;
}

static ct_thread_claim *find_claim(const ct_hooks *hooks, const char *kept_name) {
    for (int i = 0; i < hooks->claims.count; i++) {
        ct_thread_claim *claim = ct_array_at(&hooks->claims, i);
        if (claim->name == kept_name) return claim;
    }
    return NULL;
}

static uint64_t thread_named(const ct_hooks *hooks, const char *name, const ct_thread *caller) {
    if (!name) return caller->id;
    if (strcmp(name, CT_ANY_THREAD) == 0) return CT_EVERY_THREAD;
    const ct_thread_claim *claim = find_claim(hooks, name);
    return claim ? claim->thread : CT_NO_THREAD;
}

static ct_result define(ct_owner *owner, ct_point_state *point, ct_point_def def, ct_error *error) {
    ct_hooks *hooks = owner->hooks;
    if (owner->gone) return ct_fail(error, CT_ERROR_INVALID, "%s is gone", owner->info.id);
    if (point->owner) {
        return ct_fail(error, CT_ERROR_INVALID, "%s is already defined, by %s", def.type.name,
                       point->owner->info.id);
    }
    ct_result result = check_def(&def, error);
    if (result != CT_OK) return result;
    const ct_thread *caller = hooks->platform->thread();
    if (!caller || !keep_def(hooks, &def, &point->def)) return ct_fail_memory(error);

    point->def = def;
    point->owner = owner;
    point->thread = thread_named(hooks, def.thread, caller);
    point->result_offset = 0;
    for (int i = 0; i < def.field_count; i++) {
        if (strcmp(def.fields[i].name, "result") == 0) point->result_offset = def.fields[i].offset;
    }
    ct_point_refuse_misfits(point);
    if (ct_point_refresh(point)) return CT_OK;
    ct_point_undefine(point);
    ct_point_refresh(point);
    return ct_fail_memory(error);
}

ct_point *ct_owner_define(ct_owner *owner, const ct_point_def *def, ct_error *error) {
    ct_hooks_lock(owner->hooks);
    ct_point_state *point = ct_point_named(owner->hooks, def ? def->type.name : NULL, error);
    bool defined = def && point && define(owner, point, *def, error) == CT_OK;
    ct_hooks_unlock(owner->hooks);
    return defined ? &point->head : NULL;
}

ct_point *ct_point_define(ct_hooks *hooks, const ct_point_def *def, ct_error *error) {
    return ct_owner_define(hooks->owners, def, error);
}

void ct_point_undefine(ct_point_state *point) {
    point->owner = NULL;
    point->unavailable = point->culprit = NULL;
    ct_hot_forget(point);
}

ct_point *ct_point_find(ct_hooks *hooks, const char *name) {
    ct_hooks_lock(hooks);
    ct_point_state *point = find(hooks, name);
    ct_point *found = point && point->owner ? &point->head : NULL;
    ct_hooks_unlock(hooks);
    return found;
}

bool ct_point_live(ct_hooks *hooks, const char *name) {
    ct_hooks_lock(hooks);
    const ct_point_state *point = find(hooks, name);
    bool live = point && ct_point_is_live(point);
    ct_hooks_unlock(hooks);
    return live;
}

void ct_point_set_unavailable(ct_point *point, const char *culprit, const char *reason) {
    ct_point_state *state = ct_point_state_of(point);
    bool ok = true;
    ct_hooks_lock(state->hooks);
    state->unavailable = ct_hooks_keep(state->hooks, reason, &ok);
    state->culprit = ct_hooks_keep(state->hooks, culprit, &ok);
    ct_point_refresh(state);
    ct_hooks_unlock(state->hooks);
}

static bool claim(ct_hooks *hooks, const char *name, const ct_thread *caller) {
    bool ok = true;
    name = ct_hooks_keep(hooks, name, &ok);
    ct_thread_claim *entry = find_claim(hooks, name);
    if (ok && !entry) entry = ct_array_add(&hooks->claims, 1);
    if (!ok || !entry) return false;
    *entry = (ct_thread_claim){name, caller->id};
    for (int i = 0; i < hooks->points.count; i++) {
        ct_point_state *point = ct_point_at(hooks, i);
        if (point->def.thread == name) point->thread = caller->id;
    }
    return true;
}

ct_result ct_hooks_claim_thread(ct_hooks *hooks, const char *name, ct_error *error) {
    if (!name || !name[0] || strcmp(name, CT_ANY_THREAD) == 0) {
        return ct_fail(error, CT_ERROR_INVALID, "a thread needs a name other than \"%s\"",
                       CT_ANY_THREAD);
    }
    const ct_thread *caller = hooks->platform->thread();
    ct_hooks_lock(hooks);
    bool claimed = caller && claim(hooks, name, caller);
    ct_hooks_unlock(hooks);
    return claimed ? CT_OK : ct_fail_memory(error);
}
