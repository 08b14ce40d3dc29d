#include "mixin/chain.h"

#include <stdatomic.h>
#include <stdio.h>

static ct_link *links;
static uint64_t last_id;
static bool busy;

ct_link *ct_chain_first(void) {
    return links;
}

bool ct_chain_is_busy(void) {
    return busy;
}

static ct_result fail_busy(ct_error *error) {
    return ct_fail(error, CT_ERROR_INVALID,
                   "called from inside another patch, by a mixin on a function that patching uses");
}

static ct_result check_def(const ct_mixin_def *def, ct_error *error) {
    const char *lack = NULL;
    switch (def->kind) {
    case CT_MIXIN_WRAP:
        if (!def->handler || !def->next) lack = "a wrap needs `handler` and `next`";
        break;
    case CT_MIXIN_OVERWRITE:
        if (!def->handler) lack = "an overwrite needs `handler`";
        break;
    case CT_MIXIN_MID:
        if (!def->mid) lack = "a mid-hook needs `mid`";
        break;
    default:
        lack = "unknown kind of mixin";
    }
    return lack ? ct_fail(error, CT_ERROR_INVALID, "%s", lack) : CT_OK;
}

ct_result ct_link_plan(ct_link *link, ct_owner *owner, const ct_mixin_def *def,
                       const ct_binding *binding, ct_error *error) {
    *link = (ct_link){.owner = owner, .def = *def};
    link->def.target = (ct_binding){0};
    snprintf(link->function, sizeof link->function, "%s", binding->name);
    ct_error failure;
    if (busy) return fail_busy(error);

    busy = true;
    ct_target target;
    ct_result result = check_def(def, &failure);
    if (result == CT_OK) result = ct_target_find(binding, &target, &failure);
    if (result == CT_OK && (ct_address)def->handler == target.function) {
        result = ct_fail(&failure, CT_ERROR_INVALID, "a function cannot be its own handler");
    }
    if (result == CT_OK) result = ct_footprint_survey(target, def, &link->footprint, &failure);
    busy = false;
    return result == CT_OK ? CT_OK : ct_fail_for(error, link->function, &failure);
}

/* An overwrite leaves none of its function to run. */
static ct_span claim_of(const ct_link *link) {
    ct_span claim = link->footprint.patch, function = link->footprint.function;
    if (link->def.kind != CT_MIXIN_OVERWRITE || link->footprint.kind == CT_SITE_SLOT) return claim;
    return (ct_span){function.begin, function.end > claim.end ? function.end : claim.end};
}

bool ct_links_overlap(const ct_link *a, const ct_link *b) {
    bool chain = a->def.kind == CT_MIXIN_WRAP && b->def.kind == CT_MIXIN_WRAP &&
                 a->footprint.patch.begin == b->footprint.patch.begin;
    return !chain && ct_spans_overlap(claim_of(a), claim_of(b));
}

void ct_link_describe(const ct_link *link, char *text, size_t size) {
    const char *module = link->owner->module;
    if (link->def.kind == CT_MIXIN_MID) {
        snprintf(text, size, "%s has a mid-hook at %s+0x%zx", module, link->function,
                 link->def.offset);
        return;
    }
    const char *verb = link->def.kind == CT_MIXIN_WRAP ? "wraps" : "overwrites";
    snprintf(text, size, "%s %s %s", module, verb, link->function);
}

static void name_role(const ct_link *link, char *text, size_t size) {
    if (link->def.kind == CT_MIXIN_WRAP) {
        snprintf(text, size, "%s%d", link->point ? "hooks, " : "", link->def.priority);
    } else if (link->def.kind == CT_MIXIN_MID) {
        snprintf(text, size, "mid-hook at +0x%zx", link->def.offset);
    } else {
        snprintf(text, size, "overwrite");
    }
}

static void log_chain(const ct_link *changed) {
    char line[1024] = "restored";
    size_t size = 0;
    for (const ct_link *link = links; link && size < sizeof line; link = link->next) {
        if (link->site != changed->site) continue;
        char role[48];
        name_role(link, role, sizeof role);
        size += (size_t)snprintf(line + size, sizeof line - size, "%s%s(%s)", size ? " > " : "",
                                 link->owner->module, role);
    }
    ct_hooks_log(changed->owner->hooks, "mixin", "%s: %s", changed->function, line);
}

static bool runs_before(const ct_link *a, const ct_link *b) {
    if (a->def.priority != b->def.priority) return a->def.priority > b->def.priority;
    return a->owner->order < b->owner->order;
}

static ct_function called_by(const ct_link *link) {
    const ct_link *below = link->next;
    return below && below->site == link->site ? below->def.handler : ct_site_original(link->site);
}

static void point_at(const ct_link *wrap, ct_function next) {
    atomic_store((_Atomic(ct_function) volatile *)wrap->def.next, next);
}

static ct_result insert(ct_link *link, ct_error *error) {
    bool is_wrap = link->def.kind == CT_MIXIN_WRAP;
    for (const ct_link *other = links; other && is_wrap; other = other->next) {
        if (other->def.kind != CT_MIXIN_WRAP || other->def.next != link->def.next) continue;
        return ct_fail(error, CT_ERROR_INVALID, "this wrap is already on %s", other->function);
    }
    link->site = ct_site_prepare(&link->footprint, &link->def, error);
    if (!link->site) return error->code;

    ct_link **place = &links, *above = NULL;
    while (*place && (*place)->site != link->site) place = &(*place)->next;
    for (; *place && (*place)->site == link->site && !runs_before(link, *place);
         place = &above->next) {
        above = *place;
    }
    link->next = *place;
    if (is_wrap) point_at(link, called_by(link));
    if (above) {
        point_at(above, link->def.handler);
    } else if (ct_site_engage(link->site, link->def.handler, error) != CT_OK) {
        return error->code;
    }
    *place = link;
    link->id = ++last_id;
    link->owner->pinned = true;
    return CT_OK;
}

static ct_result take_out(ct_link *link, ct_error *error) {
    ct_link **place = &links, *above = NULL;
    for (; *place != link; place = &(*place)->next) {
        if ((*place)->site == link->site) above = *place;
    }
    *place = link->next;
    link->id = 0;
    if (above) {
        point_at(above, called_by(link));
        return CT_OK;
    }
    bool is_last = !link->next || link->next->site != link->site;
    return is_last ? ct_site_release(link->site, error)
                   : ct_site_engage(link->site, called_by(link), error);
}

static ct_result change(ct_result (*how)(ct_link *, ct_error *), ct_link *link, ct_error *error) {
    if (busy) return fail_busy(error);
    ct_error failure;
    busy = true;
    ct_result result = how(link, &failure);
    if (result == CT_OK) log_chain(link);
    busy = false;
    return result == CT_OK ? CT_OK : ct_fail_for(error, link->function, &failure);
}

ct_result ct_chain_insert(ct_link *link, ct_error *error) {
    return change(insert, link, error);
}

ct_result ct_chain_remove(ct_link *link, ct_error *error) {
    return change(take_out, link, error);
}
