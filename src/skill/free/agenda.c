/* What is yet to happen in a step, as a binary heap. Ties are broken by nothing that depends on the
 * step rate or on the order of planning. */
#include "skill/free/records.h"

static bool is_before(const ct_happening *a, const ct_happening *b) {
    if (a->moment != b->moment) return a->moment < b->moment;
    const bool is_phase = a->kind == CT_HAPPENS_PHASE;
    if (is_phase != (b->kind == CT_HAPPENS_PHASE)) return is_phase;
    if (a->serial != b->serial) return a->serial < b->serial;
    if (a->kind != b->kind) return a->kind < b->kind;
    if (a->detail != b->detail) return a->detail < b->detail;
    if (a->touch.gap != b->touch.gap) return a->touch.gap < b->touch.gap;
    return a->touch.victim < b->touch.victim;
}

void ct_agenda_add(ct_free_casts *casts, ct_happening happening) {
    const ct_free_shot *shot =
        happening.kind == CT_HAPPENS_PHASE ? NULL : ct_free_shot_at(casts, happening.index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot ? shot->attack : happening.index);
    happening.moment = ct_moment_of(attack, happening.time);
    happening.serial = shot ? shot->serial : attack->number;
    if (!ct_array_add(&casts->agenda, 1)) return;
    ct_happening *heap = casts->agenda.items;
    int at = casts->agenda.count - 1;
    for (; at > 0 && is_before(&happening, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = happening;
}

ct_happening ct_agenda_take(ct_free_casts *casts) {
    ct_happening *heap = casts->agenda.items;
    const int count = --casts->agenda.count;
    const ct_happening first = heap[0], last = heap[count];
    int at = 0;
    for (int child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_before(&heap[child + 1], &heap[child])) child++;
        if (!is_before(&heap[child], &last)) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}
