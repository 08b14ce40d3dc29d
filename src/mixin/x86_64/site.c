#include "mixin/site.h"

#include "base/error.h"
#include "base/memory.h"
#include "mixin/x86_64/code.h"
#include "mixin/x86_64/originals.h"
#include "mixin/x86_64/pages.h"
#include "mixin/x86_64/trampoline.h"

#include <stdatomic.h>

struct ct_site {
    ct_footprint footprint;
    ct_trampoline trampoline; /* for a slot, only its `original` */
    _Atomic ct_address *cell;
    bool patched;
    bool retired; /* its exits have been bent, so it cannot serve again */
    uint8_t written[CT_MAX_PATCH_SIZE];
    ct_site *next;
};

static ct_site *sites;

bool ct_mixins_supported(void) {
    return true;
}

static ct_span written_span(const ct_site *site) {
    ct_span patch = site->footprint.patch;
    if (site->footprint.kind != CT_SITE_SLOT) patch.end = patch.begin + CT_JUMP_SIZE;
    return patch;
}

/* The code there may have changed since, as when a library is loaded where another was. */
static bool can_serve(const ct_site *site, const ct_footprint *footprint, const ct_mixin_def *def) {
    const ct_footprint *own = &site->footprint;
    if (site->retired || own->kind != footprint->kind) return false;
    if (own->patch.begin != footprint->patch.begin) return false;
    if (own->kind == CT_SITE_SLOT) return own->function.begin == footprint->function.begin;
    ct_trampoline fresh;
    return ct_trampoline_build(footprint, def, site->trampoline.address, (ct_address)site->cell,
                               &fresh, NULL) == CT_OK &&
           memcmp(fresh.bytes, site->trampoline.bytes, sizeof fresh.bytes) == 0;
}

static ct_result write_trampoline(ct_site *site, const ct_mixin_def *def, ct_error *error) {
    ct_room room;
    ct_result result = ct_room_find(site->footprint.patch.begin, &room, error);
    if (result != CT_OK) return result;
    ct_trampoline *trampoline = &site->trampoline;
    result = ct_trampoline_build(&site->footprint, def, room.code, room.cell, trampoline, error);
    if (result != CT_OK) return result;
    ct_edit edit = {CT_EDIT_UNUSED, room.code, trampoline->bytes, CT_TRAMPOLINE_SIZE, NULL, 0};
    result = ct_edit_apply(&edit, error);
    if (result != CT_OK) return result;
    ct_room_take(&room);
    site->cell = ct_memory_at(room.cell);
    return CT_OK;
}

ct_site *ct_site_prepare(const ct_footprint *footprint, const ct_mixin_def *def, ct_error *error) {
    for (ct_site *site = sites; site; site = site->next) {
        if (can_serve(site, footprint, def)) return site;
    }
    ct_site *site = ct_allocate(NULL, 1, sizeof *site);
    if (!site) {
        ct_fail_memory(error);
        return NULL;
    }
    site->footprint = *footprint;
    if (footprint->kind == CT_SITE_SLOT) {
        site->trampoline.original = footprint->function.begin;
    } else if (write_trampoline(site, def, error) != CT_OK) {
        ct_release(NULL, site);
        return NULL;
    }
    site->next = sites;
    sites = site;
    return site;
}

ct_function ct_site_original(const ct_site *site) {
    return ct_function_of(site->trampoline.original);
}

/* A thread may still be on its way through a removed patch's trampoline, bound for an instruction
 * that the new jump will cover. Such exits are bent to the new copy of that instruction. */
static ct_result bend_old_exits(const ct_site *fresh, ct_error *error) {
    const ct_trampoline *copy = &fresh->trampoline;
    for (ct_site *old = sites; old; old = old->next) {
        for (int i = 0; old != fresh && i < old->trampoline.exit_count; i++) {
            ct_exit *way_out = &old->trampoline.exits[i];
            ct_address target = ct_moved(way_out->target, copy->moves + 1, copy->move_count - 1);
            if (target == way_out->target) continue;
            int32_t distance = (int32_t)(target - way_out->field - sizeof distance);
            ct_edit edit = {CT_EDIT_RUNNING, way_out->field, &distance, sizeof distance, NULL, 0};
            ct_result result = ct_edit_apply(&edit, error);
            if (result != CT_OK) return result;
            way_out->target = target;
            old->retired = true;
        }
    }
    return CT_OK;
}

static ct_result write_patch(ct_site *site, ct_address first, ct_error *error) {
    ct_span span = written_span(site);
    if (site->footprint.kind == CT_SITE_SLOT) {
        ct_edit edit = {CT_EDIT_POINTER, span.begin, &first, sizeof first, NULL, 0};
        ct_result result = ct_edit_apply(&edit, error);
        if (result == CT_OK) memcpy(site->written, &first, sizeof first);
        return result;
    }
    ct_result result = bend_old_exits(site, error);
    if (result != CT_OK) return result;
    const ct_trampoline *trampoline = &site->trampoline;
    int32_t distance = (int32_t)(trampoline->door - span.end);
    site->written[0] = 0xE9;
    memcpy(site->written + 1, &distance, sizeof distance);
    /* A thread at the first instruction stays, and takes the jump. */
    ct_edit edit = {CT_EDIT_RUNNING,       span.begin,
                    site->written,         CT_JUMP_SIZE,
                    trampoline->moves + 1, trampoline->move_count - 1};
    return ct_edit_apply(&edit, error);
}

ct_result ct_site_engage(ct_site *site, ct_function first, ct_error *error) {
    ct_site_kind kind = site->footprint.kind;
    ct_address to = kind == CT_SITE_INSIDE ? site->trampoline.mid_call : (ct_address)first;
    if (kind != CT_SITE_SLOT) atomic_store(site->cell, to);
    if (site->patched) return kind == CT_SITE_SLOT ? write_patch(site, to, error) : CT_OK;

    if (ct_originals_overlap(site->footprint.patch)) {
        return ct_fail(error, CT_ERROR_INVALID, "a patch that could not be removed is in the way");
    }
    if (!ct_originals_keep(written_span(site))) return ct_fail_memory(error);
    ct_result result = write_patch(site, to, error);
    site->patched = result == CT_OK;
    if (!site->patched) ct_originals_forget(written_span(site));
    return result;
}

static ct_result restore(const ct_site *site, ct_error *error) {
    ct_span span = written_span(site);
    size_t size = span.end - span.begin;
    if (memcmp(ct_memory_at(span.begin), site->written, size) != 0) {
        return ct_fail(error, CT_ERROR_INVALID, "something else has patched over the patch");
    }
    ct_address bytes = 0;
    ct_read_original(span.begin, &bytes, size);
    ct_edit_kind kind = site->footprint.kind == CT_SITE_SLOT ? CT_EDIT_POINTER : CT_EDIT_RUNNING;
    return ct_edit_apply(&(ct_edit){kind, span.begin, &bytes, size, NULL, 0}, error);
}

ct_result ct_site_release(ct_site *site, ct_error *error) {
    if (site->cell) atomic_store(site->cell, site->trampoline.original);
    bool is_loaded = ct_region_at(site->footprint.patch.begin).rights & CT_PAGE_READ;
    ct_result result = is_loaded ? restore(site, error) : CT_OK;
    if (result != CT_OK) return result;
    ct_originals_forget(written_span(site));
    site->patched = false;
    return CT_OK;
}
