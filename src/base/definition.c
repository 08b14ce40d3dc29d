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

bool ct_definition_link(ct_definition *definition, const void *linked) {
    definition->hash = ct_hash_number(definition->hash, ct_definition_gameplay_hash(linked));
    return ct_definition_link_looks(definition, linked);
}

bool ct_definition_link_looks(ct_definition *definition, const void *linked) {
    definition->looks = ct_hash_number(definition->looks, ct_definition_hash(linked));
    if (!linked) return true;
    struct ct_definition_link *link = ct_arena_allocate(&definition->arena, 1, sizeof *link);
    if (!link) return false;
    *link = (struct ct_definition_link){linked, definition->links};
    definition->links = link;
    ct_definition_retain(linked);
    return true;
}
