#include "hooks/registry.h"

#include "base/hash.h"
#include "base/memory.h"
#include "hooks/hot.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

ct_hooks *ct_registry_create(const ct_platform *platform, const ct_hooks_def *def) {
    ct_hooks *hooks = ct_allocate(&def->allocator, 1, sizeof *hooks);
    if (!hooks) return NULL;
    const ct_allocator *allocator = &hooks->def.allocator;
    *hooks = (ct_hooks){
        .platform = platform,
        .def = *def,
        .arena = ct_arena_of(&def->allocator),
        .texts = CT_ARRAY_OF(const char *, allocator),
        .text_numbers = {.allocator = allocator},
        .points = CT_ARRAY_OF(ct_point_state *, allocator),
        .point_numbers = {.allocator = allocator},
        .claims = CT_ARRAY_OF(ct_thread_claim, allocator),
        .offers = CT_ARRAY_OF(ct_owned_offer, allocator),
        .listeners = CT_ARRAY_OF(ct_stage_listener, allocator),
        .conflicts = CT_ARRAY_OF(ct_conflict, allocator),
        .subscriptions = ct_pool_of(sizeof(ct_handler *), INT_MAX, allocator),
    };
    return hooks;
}

static ct_owner *last_owner_left(const ct_hooks *hooks) {
    ct_owner *last = NULL;
    for (ct_owner *owner = hooks->owners; owner; owner = owner->next) {
        if (!owner->gone) last = owner;
    }
    return last;
}

void ct_registry_close(ct_hooks *hooks) {
    ct_hooks_lock(hooks);
    for (ct_owner *owner; (owner = last_owner_left(hooks));) ct_owner_remove(owner);
    ct_chains_collect(hooks);
    for (int i = hooks->listeners.count - 1; i >= 0; i--) {
        ct_stage_listener listener = *(ct_stage_listener *)ct_array_at(&hooks->listeners, i);
        if (listener.hooks_end) listener.hooks_end(listener.user);
    }
    ct_hooks_unlock(hooks);
}

void ct_registry_free(ct_hooks *hooks) {
    for (int i = 0; i < hooks->points.count; i++) ct_hot_free(ct_point_at(hooks, i));
    ct_array *arrays[] = {&hooks->texts,  &hooks->points,    &hooks->claims,
                          &hooks->offers, &hooks->listeners, &hooks->conflicts};
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
    ct_pool_free(&hooks->subscriptions);
    ct_map_free(&hooks->text_numbers);
    ct_map_free(&hooks->point_numbers);
    ct_arena_free(&hooks->arena);
    ct_allocator allocator = hooks->def.allocator;
    ct_release(&allocator, hooks);
}

void ct_hooks_lock(const ct_hooks *hooks) {
    hooks->platform->lock();
}

void ct_hooks_unlock(const ct_hooks *hooks) {
    hooks->platform->unlock();
}

const ct_allocator *ct_hooks_allocator(const ct_hooks *hooks) {
    return &hooks->def.allocator;
}

/* The length of the well-formed character that starts here, or 0. */
static int character_length(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xC2 || text[0] > 0xF4) return 0;
    int length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    static const uint32_t LOWEST[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < LOWEST[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

static void mend_utf8(char *text) {
    while (*text) {
        int length = character_length((const unsigned char *)text);
        if (length == 0) *text = '?';
        text += length > 0 ? length : 1;
    }
}

const char *ct_hooks_keep(ct_hooks *hooks, const char *text, bool *ok) {
    if (!text) return NULL;
    uint64_t key = ct_hash_text(0, text) | 1;
    int number = ct_map_get(&hooks->text_numbers, key);
    if (number >= 0) return *(const char **)ct_array_at(&hooks->texts, number);

    char *copy = ct_arena_text(&hooks->arena, text, strlen(text));
    if (!copy || !ct_array_append(&hooks->texts, &copy, 1) ||
        !ct_map_set(&hooks->text_numbers, key, hooks->texts.count - 1)) {
        *ok = false;
        return "";
    }
    mend_utf8(copy);
    return copy;
}

void ct_hooks_log_v(ct_hooks *hooks, const char *tag, const char *format, va_list arguments) {
    char line[CT_MAX_LOG_LINE];
    int start = snprintf(line, sizeof line, "[%.127s] ", tag);
    vsnprintf(line + start, sizeof line - (size_t)start, format, arguments);
    mend_utf8(line);
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ') *c = ' ';
    }
    ct_hooks_lock(hooks);
    hooks->def.logger.write(hooks->def.logger.user, line);
    ct_hooks_unlock(hooks);
}

void ct_hooks_log(ct_hooks *hooks, const char *tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ct_hooks_log_v(hooks, tag, format, arguments);
    va_end(arguments);
}

bool ct_hooks_listen(ct_hooks *hooks, const ct_stage_listener *listener) {
    ct_hooks_lock(hooks);
    bool added = ct_array_append(&hooks->listeners, listener, 1);
    ct_hooks_unlock(hooks);
    return added;
}

ct_addon_stage ct_hooks_stage(const ct_hooks *hooks) {
    ct_hooks_lock(hooks);
    ct_addon_stage stage = hooks->stage;
    ct_hooks_unlock(hooks);
    return stage;
}

void ct_hooks_begin_stage(ct_hooks *hooks, ct_addon_stage stage) {
    ct_hooks_lock(hooks);
    hooks->stage = stage;
    for (int i = 0; i < hooks->listeners.count; i++) {
        ct_stage_listener listener = *(ct_stage_listener *)ct_array_at(&hooks->listeners, i);
        if (listener.stage_begins) listener.stage_begins(listener.user, stage);
    }
    ct_hooks_unlock(hooks);
}

/* Kept texts are equal exactly when their pointers are. */
static bool has_conflict(const ct_hooks *hooks, const ct_conflict *wanted) {
    for (int i = 0; i < hooks->conflicts.count; i++) {
        const ct_conflict *c = ct_array_at(&hooks->conflicts, i);
        if (c->kind == wanted->kind && c->point == wanted->point && c->addon == wanted->addon &&
            c->phase == wanted->phase && c->where == wanted->where && c->reason == wanted->reason) {
            return true;
        }
    }
    return false;
}

bool ct_hooks_add_conflict(ct_hooks *hooks, const ct_conflict *conflict) {
    ct_hooks_lock(hooks);
    bool ok = true;
    ct_conflict kept = *conflict;
    const char **texts[] = {&kept.kind,  &kept.point, &kept.addon,
                            &kept.phase, &kept.where, &kept.reason};
    for (int i = 0; i < CT_COUNT_OF(texts); i++) *texts[i] = ct_hooks_keep(hooks, *texts[i], &ok);
    bool is_new = !has_conflict(hooks, &kept);
    if (is_new && ok && ct_array_append(&hooks->conflicts, &kept, 1))
        hooks->platform->conflicts_changed(hooks);
    ct_hooks_unlock(hooks);
    return is_new;
}
