/* The calls of mixin.h, and the rules by which raw mixins give way to one another. */
#include "base/memory.h"
#include "mixin/game_point.h"

#include <stdio.h>

/* What one set of hooks has enabled. */
typedef struct mixins {
    ct_hooks *hooks;
    ct_binding_level required_level;
    ct_catalogue catalogue;
    struct mixins *next;
} mixins;

static mixins *enabled;

static mixins *mixins_of(const ct_hooks *hooks) {
    mixins *found = enabled;
    while (found && found->hooks != hooks) found = found->next;
    return found;
}

static ct_result complete(const ct_owner *owner, const ct_binding *given, ct_binding *binding,
                          ct_error *error) {
    return ct_catalogue_complete(&mixins_of(owner->hooks)->catalogue, given, binding, error);
}

/* Prefers one that drops the newcomer's addon. Hook points give way instead. */
static const ct_link *find_overlap(const ct_link *link) {
    const ct_link *found = NULL;
    for (const ct_link *other = ct_chain_first(); other; other = other->next) {
        if (other->point || !ct_links_overlap(link, other)) continue;
        if (other->early && other->owner != link->owner) return other;
        if (!found) found = other;
    }
    return found;
}

static void report_refusal(const ct_owner *owner, const char *function, const char *reason) {
    ct_hooks_log(owner->hooks, "mixin", "%s: refused: %s", owner->module, reason);
    ct_conflict conflict = {
        .kind = "refused_mixin", .point = function, .addon = owner->info.id, .reason = reason};
    ct_hooks_add_conflict(owner->hooks, &conflict);
}

static ct_result refuse_overlap(const ct_link *link, const ct_link *other, ct_error *error) {
    char theirs[256];
    ct_link_describe(other, theirs, sizeof theirs);
    ct_fail(error, CT_ERROR_INVALID, "%s: overlaps %s mixin: %s", link->function,
            other->early ? "an early" : "another", theirs);
    ct_owner *owner = link->owner;
    bool is_host = &owner->host == ct_hooks_host(owner->hooks, NULL);
    if (other->early && other->owner != owner && !is_host) {
        ct_owner_drop(owner, "dropped", error->cause);
    } else {
        report_refusal(owner, link->function, error->cause);
    }
    return CT_ERROR_INVALID;
}

static ct_result install(ct_link *link, ct_owner *owner, const ct_mixin_def *def, ct_error *error) {
    ct_binding binding;
    ct_result result = complete(owner, &def->target, &binding, error);
    if (result == CT_OK) result = ct_link_plan(link, owner, def, &binding, error);
    if (result == CT_OK) {
        const ct_link *other = find_overlap(link);
        if (other) return refuse_overlap(link, other, error);
        link->early = ct_hooks_stage(owner->hooks) == CT_ADDON_STAGE_EARLY;
        ct_game_points_make_way(link);
        result = ct_chain_insert(link, error);
    }
    if (result != CT_OK && !ct_chain_is_busy()) report_refusal(owner, binding.name, error->cause);
    return result;
}

static ct_mixin add_mixin(const ct_host *host, const ct_mixin_def *def, ct_error *error) {
    ct_owner *owner = ct_owner_of(host);
    const ct_allocator *allocator = ct_hooks_allocator(owner->hooks);
    ct_error failure;
    ct_mixin mixin = {0};
    ct_hooks_lock(owner->hooks);
    ct_link *link = ct_allocate(allocator, 1, sizeof *link);
    if (!link) {
        ct_fail_memory(&failure);
    } else if (!def || owner->gone) {
        ct_fail(&failure, CT_ERROR_INVALID,
                def ? "the addon is no longer loaded" : "no mixin given");
    } else if (install(link, owner, def, &failure) == CT_OK) {
        mixin.id = link->id;
    }
    if (!mixin.id) ct_release(allocator, link);
    ct_game_points_settle();
    ct_hooks_unlock(owner->hooks);
    if (!mixin.id && error) *error = failure;
    return mixin;
}

/* An id of 0 finds any. */
static ct_link *find_raw(const ct_owner *owner, uint64_t id) {
    for (ct_link *link = ct_chain_first(); link; link = link->next) {
        if (link->owner == owner && !link->point && (!id || link->id == id)) return link;
    }
    return NULL;
}

static ct_result discard(ct_link *link, ct_error *error) {
    ct_result result = ct_chain_remove(link, error);
    if (!link->id) ct_release(ct_hooks_allocator(link->owner->hooks), link);
    return result;
}

static ct_result remove_mixin(const ct_host *host, ct_mixin mixin, ct_error *error) {
    ct_owner *owner = ct_owner_of(host);
    ct_hooks_lock(owner->hooks);
    ct_link *link = mixin.id ? find_raw(owner, mixin.id) : NULL;
    ct_result result = link ? discard(link, error)
                            : ct_fail(error, CT_ERROR_NOT_FOUND, "%s has no such mixin", host->id);
    ct_game_points_settle();
    ct_hooks_unlock(owner->hooks);
    return result;
}

static ct_result load_bindings(const ct_host *host, const char *path, ct_error *error) {
    if (!path || !path[0]) return ct_fail(error, CT_ERROR_INVALID, "no catalogue named");
    bool is_absolute = path[0] == '/' || path[0] == '\\' || path[1] == ':';
    char joined[4096];
    if (host->folder && !is_absolute) {
        if (snprintf(joined, sizeof joined, "%s/%s", host->folder, path) >= (int)sizeof joined) {
            return ct_fail_at(error, CT_ERROR_LIMIT, path, 0, "the path is too long");
        }
        path = joined;
    }
    ct_hooks *hooks = ct_owner_of(host)->hooks;
    ct_hooks_lock(hooks);
    ct_result result = ct_catalogue_load(&mixins_of(hooks)->catalogue, path, error);
    ct_hooks_unlock(hooks);
    return result;
}

static ct_function find_function(const ct_host *host, const ct_binding *given, ct_error *error) {
    const ct_owner *owner = ct_owner_of(host);
    ct_binding binding;
    ct_target target = {0};
    ct_error failure;
    ct_hooks_lock(owner->hooks);
    ct_result result = complete(owner, given ? given : &(ct_binding){0}, &binding, error);
    if (result == CT_OK && ct_target_find(&binding, &target, &failure) != CT_OK) {
        result = ct_fail_for(error, binding.name, &failure);
    }
    ct_hooks_unlock(owner->hooks);
    return result == CT_OK ? ct_function_of(target.function) : NULL;
}

static ct_result define_point(const ct_host *host, const ct_point_def *def,
                              const ct_mixin_def *wrap, ct_point **point, ct_error *error) {
    if (!def || !def->type.name || !wrap || wrap->kind != CT_MIXIN_WRAP) {
        return ct_fail(error, CT_ERROR_INVALID, "a game hook point needs a name and a wrap");
    }
    ct_owner *owner = ct_owner_of(host);
    ct_hooks_lock(owner->hooks);
    ct_binding binding;
    ct_binding_level required = mixins_of(owner->hooks)->required_level;
    ct_error failure;
    ct_result result = complete(owner, &wrap->target, &binding, &failure);
    bool is_bare_name = binding.symbol && !wrap->target.symbol && binding.name == wrap->target.name;
    if (result == CT_OK && is_bare_name && binding.level == CT_BINDING_GUESSED) {
        result = ct_fail(&failure, CT_ERROR_NOT_FOUND, "the catalogue has no %s", binding.name);
    } else if (result == CT_OK && binding.level < required) {
        result = ct_fail(&failure, CT_ERROR_UNSUPPORTED, "its binding, %s, is at L%d and needs L%d",
                         binding.name, (int)binding.level, (int)required);
    }
    if (result == CT_OK) result = ct_game_points_add(owner, def, wrap, &binding, point, &failure);
    if (result != CT_OK) {
        ct_hooks_log(owner->hooks, "hooks", "%s not defined: %s", def->type.name, failure.cause);
        ct_fail_for(error, def->type.name, &failure);
    }
    ct_hooks_unlock(owner->hooks);
    return result;
}

static void stage_begins(void *user, ct_addon_stage stage) {
    if (stage == CT_ADDON_STAGE_RUNNING) ct_game_points_open(((mixins *)user)->hooks);
}

static void owner_goes(void *user, ct_owner *owner) {
    (void)user;
    ct_game_points_remove(owner);
    for (ct_link *link; !ct_chain_is_busy() && (link = find_raw(owner, 0));) {
        ct_error error;
        if (discard(link, &error) != CT_OK)
            ct_hooks_log(owner->hooks, "mixin", "%s", error.message);
    }
    ct_game_points_settle();
}

static void hooks_end(void *user) {
    mixins *ended = user, **place = &enabled;
    ct_game_points_free(ended->hooks);
    while (*place != ended) place = &(*place)->next;
    *place = ended->next;
    ct_catalogue_free(&ended->catalogue);
    ct_release(ct_hooks_allocator(ended->hooks), ended);
}

static ct_result enable(ct_hooks *hooks, const ct_mixins_def *def, ct_error *error) {
    static const ct_mixin_api api = {add_mixin, remove_mixin, load_bindings, find_function,
                                     define_point};
    mixins *state = mixins_of(hooks);
    if (!state) {
        state = ct_allocate(ct_hooks_allocator(hooks), 1, sizeof *state);
        ct_stage_listener listener = {stage_begins, owner_goes, hooks_end, state};
        if (!state || !ct_hooks_listen(hooks, &listener)) {
            ct_release(ct_hooks_allocator(hooks), state);
            return ct_fail_memory(error);
        }
        *state = (mixins){.hooks = hooks, .next = enabled};
        enabled = state;
    }
    state->required_level = def && def->required_level ? def->required_level : CT_BINDING_VERIFIED;
    if (ct_hooks_find_offer(hooks, CT_OFFER_MIXIN, 1, 0)) return CT_OK;
    const ct_host *host = ct_hooks_host(hooks, NULL);
    if (!host) return ct_fail_memory(error);
    return ct_owner_offer(ct_owner_of(host), &(ct_offer){CT_OFFER_MIXIN, 1, &api}, error);
}

ct_result ct_mixins_enable(ct_hooks *hooks, const ct_mixins_def *def, ct_error *error) {
    if (!hooks) return ct_fail(error, CT_ERROR_INVALID, "no hooks given");
    ct_hooks_lock(hooks);
    ct_result result = enable(hooks, def, error);
    ct_hooks_unlock(hooks);
    return result;
}

int ct_mixins_list(ct_hooks *hooks, ct_mixin_info *infos, int capacity) {
    static const char *const KINDS[] = {"wrap", "overwrite", "mid"};
    int count = 0;
    ct_hooks_lock(hooks);
    for (const ct_link *link = ct_chain_first(); link; link = link->next) {
        if (link->owner->hooks != hooks || count++ >= capacity) continue;
        ct_mixin_info *info = &infos[count - 1];
        *info = (ct_mixin_info){.addon = link->owner->info.id,
                                .kind = KINDS[link->def.kind],
                                .priority = link->def.priority,
                                .early = link->early};
        snprintf(info->function, sizeof info->function, "%s", link->function);
        snprintf(info->point, sizeof info->point, "%s", link->point ? link->point : "");
    }
    ct_hooks_unlock(hooks);
    return count;
}
