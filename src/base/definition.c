#include "base/definition.h"

void *ct_definition_create(ct_definition_kind kind, size_t size, const ct_allocator *allocator) {
    ct_arena arena = ct_arena_of(allocator);
    ct_definition *definition = ct_arena_allocate(&arena, 1, size);
    if (!definition) return NULL;
    atomic_init(&definition->references, 1);
    definition->kind = (uint8_t)kind;
    definition->hash = ct_hash_number(0, kind);
    definition->arena = arena;
    return definition;
}

void ct_definition_retain(const void *definition) {
    if (definition) atomic_fetch_add(&((ct_definition *)definition)->references, 1);
}

void ct_definition_release(const void *definition) {
    ct_definition *held = (ct_definition *)definition;
    if (!held || atomic_fetch_sub(&held->references, 1) > 1) return;
    for (struct ct_definition_link *link = held->links; link; link = link->next) {
        ct_definition_release(link->linked);
    }
    for (int i = 0; i < CT_MISREADINGS; i++) ct_definition_release(held->misreadings[i]);
    const void *successor = held->successor;
    ct_arena_free(&held->arena);
    ct_definition_release(successor);
}

void ct_definition_supersede(const void *definition, const void *successor) {
    const void *none = NULL;
    if (!definition || !successor || ct_definition_newest(successor) == definition) return;
    ct_definition_retain(successor);
    if (!atomic_compare_exchange_strong(&((ct_definition *)definition)->successor, &none,
                                        successor)) {
        ct_definition_release(successor);
    }
}

bool ct_definition_is_shared(const void *definition) {
    return ((ct_definition *)definition)->references > 1;
}

bool ct_definition_add_former_name(ct_definition *definition, ct_content_name name, int release) {
    ct_former_name *added = ct_arena_allocate(&definition->arena, 1, sizeof *added);
    if (!added) return false;
    *added = (ct_former_name){name, release, definition->former_names};
    definition->former_names = added;
    return true;
}

bool ct_definition_take_names(ct_definition *definition, const ct_definition *other) {
    definition->hash = other->hash;
    definition->looks = other->looks;
    ct_former_name **end = &definition->former_names;
    *end = NULL;
    for (const ct_former_name *f = other->former_names; f; f = f->next) {
        ct_former_name copy = {f->name, f->release, NULL};
        *end = ct_arena_copy(&definition->arena, &copy, 1, sizeof copy);
        if (!*end) return false;
        end = &(*end)->next;
    }
    return true;
}

bool ct_definition_add_misreading(ct_definition *definition, int misreading, const void *misread) {
    const int no_release = INT32_MAX; /* so that these names hold in none of a library's */
    const ct_definition *held = definition->misreadings[misreading] = misread;
    for (const ct_former_name *f = held->former_names; f; f = f->next) {
        if (!ct_definition_add_former_name(definition, f->name, no_release)) return false;
    }
    return ct_definition_add_former_name(definition, ct_content_name_of(held), no_release);
}

/* The former name that held in a release, or NULL. Of two for one release, the last added. */
static const ct_former_name *former_name_in(const ct_definition *definition, int release) {
    const ct_former_name *best = NULL;
    for (const ct_former_name *f = definition ? definition->former_names : NULL; f; f = f->next) {
        if (f->release <= release && (!best || f->release > best->release)) best = f;
    }
    return best;
}

static ct_content_name name_in(const ct_definition *definition, int release) {
    const ct_former_name *former = former_name_in(definition, release);
    return former ? former->name : ct_content_name_of(definition);
}

static bool add_releases_of(ct_definition *definition, const ct_definition *linked) {
    for (const ct_former_name *f = linked->former_names; f; f = f->next) {
        const ct_former_name *own = former_name_in(definition, f->release);
        if (own && own->release == f->release) continue;
        if (!ct_definition_add_former_name(definition, name_in(definition, f->release), f->release))
            return false;
    }
    return true;
}

static ct_content_name mix(ct_content_name name, ct_content_name linked, bool for_gameplay) {
    uint64_t whole = linked.hash ? ct_hash_number(linked.hash, linked.looks) : 0;
    return (ct_content_name){for_gameplay ? ct_hash_number(name.hash, linked.hash) : name.hash,
                             ct_hash_number(name.looks, whole)};
}

static bool add_link(ct_definition *definition, const void *linked, bool for_gameplay) {
    if (linked && !add_releases_of(definition, linked)) return false;
    for (ct_former_name *f = definition->former_names; f; f = f->next)
        f->name = mix(f->name, name_in(linked, f->release), for_gameplay);
    ct_content_name name =
        mix(ct_content_name_of(definition), ct_content_name_of(linked), for_gameplay);
    definition->hash = name.hash;
    definition->looks = name.looks;
    if (!linked) return true;
    struct ct_definition_link *link = ct_arena_allocate(&definition->arena, 1, sizeof *link);
    if (!link) return false;
    *link = (struct ct_definition_link){linked, definition->links};
    definition->links = link;
    ct_definition_retain(linked);
    return true;
}

bool ct_definition_link(ct_definition *definition, const void *linked) {
    return add_link(definition, linked, true);
}

bool ct_definition_link_looks(ct_definition *definition, const void *linked) {
    return add_link(definition, linked, false);
}
