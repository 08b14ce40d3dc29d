#include "actor/body.h"
#include "base/hash.h"

#include <string.h>

enum { FEWEST_SLOTS = 64 };

static int home_of(const ct_actors *actors, uint64_t id) {
    return (int)(ct_hash_number(0, id) & (uint64_t)(actors->game_ids.count - 1));
}

/* The slot that holds the id, or the empty one where it would go. */
static int slot_of(const ct_actors *actors, uint64_t id) {
    const int32_t *slots = actors->game_ids.items;
    int slot = home_of(actors, id);
    while (slots[slot] && ct_body_at(actors, slots[slot] - 1)->id != id) {
        slot = (slot + 1) & (actors->game_ids.count - 1);
    }
    return slot;
}

static void insert(ct_actors *actors, const ct_body *body) {
    int32_t *slots = actors->game_ids.items;
    slots[slot_of(actors, body->id)] = ct_body_index(actors, body) + 1;
}

int ct_game_ids_find(const ct_actors *actors, uint64_t id) {
    if (actors->game_ids.count == 0) return -1;
    return ((const int32_t *)actors->game_ids.items)[slot_of(actors, id)] - 1;
}

bool ct_game_ids_reserve(ct_actors *actors, int count) {
    ct_array *table = &actors->game_ids;
    size_t slots = table->count ? (size_t)table->count : FEWEST_SLOTS;
    if (2 * (size_t)count <= (size_t)table->count) return true;
    while (slots < 2 * (size_t)count) slots *= 2;
    if (!ct_array_extend(table, slots)) return false;
    memset(table->items, 0, slots * table->item_size);
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        const ct_body *body = ct_pool_at(&actors->bodies, i);
        if (body && body->id & CT_GAME_ID_BIT) insert(actors, body);
    }
    return true;
}

bool ct_game_ids_add(ct_actors *actors, const ct_body *body) {
    if (!ct_game_ids_reserve(actors, actors->game_id_count + 1)) return false;
    insert(actors, body);
    actors->game_id_count++;
    return true;
}

void ct_game_ids_remove(ct_actors *actors, const ct_body *body) {
    int32_t *slots = actors->game_ids.items;
    int mask = actors->game_ids.count - 1;
    int hole = slot_of(actors, body->id);
    slots[hole] = 0;
    actors->game_id_count--;
    /* Whatever had probed past the hole is put in again, so that no search stops short. */
    for (int slot = (hole + 1) & mask; slots[slot]; slot = (slot + 1) & mask) {
        const ct_body *displaced = ct_body_at(actors, slots[slot] - 1);
        slots[slot] = 0;
        insert(actors, displaced);
    }
}
