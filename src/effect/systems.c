#include "effect/systems.h"

#include <string.h>

/* A system is to fit a core's cache, and to leave other cores something to do. One with more pools
 * than usual holds more, or each would have too few to fill its lanes. */
#define USUAL_PARTICLES_IN_SYSTEM 32768.0
#define USUAL_POOLS 16.0
/* Each round of prewarming visits every run of its system. */
enum { MOST_RUNS_WITH_PREWARMING = 8 };

typedef struct shelf {
    ct_system *open; /* the active ones that had room, oldest first */
    ct_system *idle;
} shelf;

ct_systems ct_systems_of(const ct_scope *scope) {
    const ct_allocator *allocator = &scope->stage->def.allocator;
    return (ct_systems){scope, CT_ARRAY_OF(void *, allocator), CT_ARRAY_OF(void *, allocator),
                        CT_ARRAY_OF(shelf, allocator)};
}

static shelf *shelf_of(const ct_systems *systems, uint32_t effect) {
    return ct_array_at(&systems->shelves, (int)effect);
}

static void shelve(ct_systems *systems, ct_system *system) {
    shelf *its = shelf_of(systems, system->listing.effect);
    ct_system_clear(system);
    system->listing.next_idle = its->idle;
    its->idle = system;
}

static void shelve_all(ct_systems *systems, ct_array *list) {
    for (int i = list->count - 1; i >= 0; i--) {
        ct_system *system = ((ct_system **)list->items)[i];
        if (system) shelve(systems, system);
    }
    list->count = 0;
}

static void forget_open(ct_systems *systems) {
    for (int i = 0; i < systems->shelves.count; i++) shelf_of(systems, (uint32_t)i)->open = NULL;
}

void ct_systems_clear(ct_systems *systems) {
    shelve_all(systems, &systems->active);
    forget_open(systems);
}

void ct_systems_drop_idle(ct_systems *systems) {
    shelve_all(systems, &systems->restored);
    ct_systems_settle(systems);
    for (int i = 0; i < systems->shelves.count; i++) {
        shelf *its = shelf_of(systems, (uint32_t)i);
        for (ct_system *system; (system = its->idle);) {
            if (!ct_catalog_would_sweep(&systems->scope->stage->catalog, (uint32_t)i)) break;
            its->idle = system->listing.next_idle;
            ct_system_destroy(system);
        }
    }
}

void ct_systems_free(ct_systems *systems) {
    shelve_all(systems, &systems->restored);
    shelve_all(systems, &systems->active);
    for (int i = 0; i < systems->shelves.count; i++) {
        for (ct_system *system = shelf_of(systems, (uint32_t)i)->idle, *next; system;
             system = next) {
            next = system->listing.next_idle;
            ct_system_destroy(system);
        }
    }
    ct_array_free(&systems->active);
    ct_array_free(&systems->restored);
    ct_array_free(&systems->shelves);
}

static bool has_room(const ct_system *system) {
    const ct_effect *effect = system->effect;
    const double size = USUAL_PARTICLES_IN_SYSTEM * fmax(effect->element_count / USUAL_POOLS, 1);
    double most = size / (effect->particle_room + effect->parts + 1);
    most = fmin(most, effect->prewarms ? MOST_RUNS_WITH_PREWARMING : CT_MOST_RUNS_IN_SYSTEM);
    return system->counts.living > 0 && system->counts.used + 1 <= most;
}

/* An empty one, added to the list; NULL if memory runs out. */
static ct_system *add_to(ct_systems *systems, ct_array *list, uint32_t effect) {
    if (!ct_array_extend(&systems->shelves, (size_t)effect + 1) || !ct_array_reserve(list, 1))
        return NULL;
    shelf *its = shelf_of(systems, effect);
    ct_system *system = its->idle;
    if (system) {
        its->idle = system->listing.next_idle;
    } else {
        system = ct_system_create(ct_catalog_get(&systems->scope->stage->catalog, effect),
                                  systems->scope, NULL);
    }
    if (!system) return NULL;
    system->listing = (ct_system_listing){.effect = effect, .index = list->count};
    ct_array_append(list, (const void *)&system, 1);
    return system;
}

static void retire(ct_systems *systems, ct_system *system) {
    ct_array *active = &systems->active;
    ((ct_system **)active->items)[system->listing.index] = NULL;
    while (active->count > 0 && !ct_systems_at(systems, active->count - 1)) active->count--;
    shelve(systems, system);
}

ct_system *ct_systems_with_room(ct_systems *systems, uint32_t effect) {
    if (!ct_array_extend(&systems->shelves, (size_t)effect + 1)) return NULL;
    shelf *its = shelf_of(systems, effect);
    while (its->open && !has_room(its->open)) its->open = its->open->listing.next_open;
    if (its->open) return ct_system_reserve(its->open, 1) ? its->open : NULL;
    ct_system *added = add_to(systems, &systems->active, effect);
    if (added && ct_system_reserve(added, 1)) return its->open = added;
    if (added) retire(systems, added);
    return NULL;
}

void ct_systems_stop(ct_systems *systems, ct_system *system, int run) {
    ct_system_stop(system, run);
    if (system->counts.living == 0) retire(systems, system);
}

void ct_systems_settle(ct_systems *systems) {
    ct_system **all = (ct_system **)systems->active.items;
    int count = 0;
    forget_open(systems);
    for (int i = 0; i < systems->active.count; i++) {
        if (all[i]) all[count++] = all[i];
    }
    systems->active.count = count;
    for (int i = count - 1; i >= 0; i--) {
        shelf *its = shelf_of(systems, all[i]->listing.effect);
        all[i]->listing.index = i;
        if (!has_room(all[i])) continue;
        all[i]->listing.next_open = its->open;
        its->open = all[i];
    }
}

static void save(ct_systems *systems, ct_archive *archive) {
    for (int i = 0; i < systems->active.count; i++) {
        ct_system *system = ct_systems_at(systems, i);
        if (!system) continue;
        ct_archive_number(archive,
                          ct_archive_definition(archive, system->listing.effect, CT_FOR_SHOW));
        ct_system_archive(system, archive);
    }
    ct_archive_number(archive, 0);
}

static void read_beside(ct_systems *systems, ct_archive *archive) {
    const ct_catalog *catalog = &systems->scope->stage->catalog;
    ct_archive_pass pass = archive->pass;
    shelve_all(systems, &systems->restored);
    ct_systems_settle(
        systems); /* an idle one that is about to be filled may still be listed as open */
    archive->pass = CT_ARCHIVE_RESTORE;
    for (uint32_t effect; (effect = (uint32_t)ct_archive_number(archive, 0)) != 0;) {
        effect = ct_archive_definition(archive, effect, CT_FOR_SHOW);
        ct_archive_expect(archive,
                          ct_definition_is(ct_catalog_get(catalog, effect), CT_DEFINES_EFFECT));
        if (archive->result != CT_OK) break;
        ct_system *system = add_to(systems, &systems->restored, effect);
        ct_archive_need(archive, system != NULL);
        if (system) ct_system_archive(system, archive);
    }
    archive->pass = pass;
}

/* The size comes first, so that the restore can pass over what the check has read. */
void ct_systems_archive(ct_systems *systems, ct_archive *archive) {
    size_t size = ct_archive_size(archive, 0);
    if (archive->result != CT_OK) return;
    if (archive->pass == CT_ARCHIVE_SAVE) {
        int start = archive->saved->count;
        save(systems, archive);
        uint64_t saved = (uint64_t)(archive->saved->count - start);
        memcpy(ct_array_at(archive->saved, start - (int)sizeof saved), &saved, sizeof saved);
        return;
    }
    ct_archive inside = *archive;
    inside.end = inside.at + size;
    ct_archive_span(archive, size);
    if (archive->pass == CT_ARCHIVE_CHECK || archive->stored) {
        read_beside(systems, &inside);
        ct_archive_expect(&inside, inside.at == inside.end);
        archive->result = inside.result;
    }
    if (!ct_restoring(archive) || archive->result != CT_OK) return;
    shelve_all(systems, &systems->active);
    ct_array emptied = systems->active;
    systems->active = systems->restored;
    systems->restored = emptied;
    ct_systems_settle(systems);
}
