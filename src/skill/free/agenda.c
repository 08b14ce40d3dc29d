/* What is yet to happen in a step, as a binary heap. Ties are broken by nothing that depends on the
 * step rate or on the order of planning. */
#include "skill/free/records.h"

#include "base/memory.h"

static ct_happening *happening_of(const ct_free_casts *casts, ct_appointment appointment) {
    return (ct_happening *)casts->happenings.items + appointment.happening;
}

static bool wins_tie(const ct_happening *a, const ct_happening *b) {
    const bool is_phase = a->kind == CT_HAPPENS_PHASE;
    if (is_phase != (b->kind == CT_HAPPENS_PHASE)) return is_phase;
    if (a->serial != b->serial) return a->serial < b->serial;
    if (a->kind != b->kind) return a->kind < b->kind;
    if (a->detail != b->detail) return a->detail < b->detail;
    if (a->touch.gap != b->touch.gap) return a->touch.gap < b->touch.gap;
    return a->touch.victim < b->touch.victim;
}

static inline bool is_before(const ct_free_casts *casts, ct_appointment a, ct_appointment b) {
    if (a.moment == b.moment) return wins_tie(happening_of(casts, a), happening_of(casts, b));
    return a.moment < b.moment;
}

static bool add_spare(ct_free_casts *casts) {
    const ct_appointment spare = {.happening = casts->agenda.count};
    return ct_array_extend(&casts->happenings, (size_t)spare.happening + 1) &&
           ct_array_append(&casts->agenda, &spare, 1);
}

void ct_agenda_add(ct_free_casts *casts, ct_happening happening) {
    const ct_free_shot *shot =
        happening.kind == CT_HAPPENS_PHASE ? NULL : ct_free_shot_at(casts, happening.index);
    happening.attack = shot ? shot->attack : happening.index;
    const ct_free_attack *attack = ct_free_attack_at(casts, happening.attack);
    happening.moment = ct_moment_of(attack, happening.time);
    happening.serial = shot ? shot->serial : attack->number;
    if (casts->to_come == casts->agenda.count && !add_spare(casts)) return;
    ct_appointment *heap = casts->agenda.items;
    int at = casts->to_come++;
    const ct_appointment added = {happening.moment, heap[at].happening};
    *happening_of(casts, added) = happening;
    for (; at > 0 && is_before(casts, added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

/* The order of time is all over memory, so what comes next is fetched meanwhile. */
static void fetch_ahead(const ct_free_casts *casts) {
    const ct_appointment *heap = casts->agenda.items;
    for (int i = 1; i <= 2 && i < casts->to_come; i++)
        ct_prefetch(happening_of(casts, heap[i]), sizeof(ct_happening));
    const ct_happening *next = happening_of(casts, heap[0]);
    if (next->kind != CT_HAPPENS_PHASE)
        ct_prefetch(ct_free_shot_at(casts, next->index), sizeof(ct_free_shot));
    ct_prefetch(ct_free_attack_at(casts, next->attack), sizeof(ct_free_attack));
}

ct_happening ct_agenda_take(ct_free_casts *casts) {
    ct_appointment *heap = casts->agenda.items;
    const int count = --casts->to_come;
    const ct_appointment first = heap[0], last = heap[count];
    int at = 0;
    for (int child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count) child += is_before(casts, heap[child + 1], heap[child]);
        if (!is_before(casts, heap[child], last)) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    heap[count] = first;
    if (count > 0) fetch_ahead(casts);
    return *happening_of(casts, first);
}
