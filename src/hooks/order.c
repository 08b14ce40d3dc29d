/* The tree is a treap: sorted by the order of running, and a heap by the hash of each serial. */
#include "hooks/order.h"

#include "base/hash.h"

static bool runs_before(const ct_handler *a, const ct_handler *b) {
    if (a->phase != b->phase) return a->phase < b->phase;
    if (a->def.priority != b->def.priority) return a->def.priority > b->def.priority;
    if (a->owner->order != b->owner->order) return a->owner->order < b->owner->order;
    return a->serial < b->serial;
}

static bool belongs_above(const ct_handler *a, const ct_handler *b) {
    return ct_hash_number(0, a->serial) > ct_hash_number(0, b->serial);
}

static ct_handler **subtree_for(ct_handler *node, const ct_handler *handler) {
    return runs_before(handler, node) ? &node->earlier : &node->later;
}

/* The link of the list that leads, or would lead, to the handler. */
static CT_ATOMIC(ct_handler *) * link_to(ct_point_state *point, const ct_handler *handler) {
    CT_ATOMIC(ct_handler *) *link = &point->handlers;
    for (ct_handler *node = point->tree; node;) {
        bool passed = runs_before(node, handler);
        if (passed) link = &node->next;
        node = passed ? node->later : node->earlier;
    }
    return link;
}

static void add_to_tree(ct_point_state *point, ct_handler *handler) {
    ct_handler **link = &point->tree;
    while (*link && belongs_above(*link, handler)) link = subtree_for(*link, handler);
    ct_handler *rest = *link, **earlier = &handler->earlier, **later = &handler->later;
    *link = handler;
    while (rest) {
        if (runs_before(rest, handler)) {
            *earlier = rest;
            earlier = &rest->later;
            rest = rest->later;
        } else {
            *later = rest;
            later = &rest->earlier;
            rest = rest->earlier;
        }
    }
    *earlier = *later = NULL;
}

static void take_from_tree(ct_point_state *point, ct_handler *handler) {
    ct_handler **link = &point->tree;
    while (*link && *link != handler) link = subtree_for(*link, handler);
    ct_handler *earlier = handler->earlier, *later = handler->later;
    while (earlier && later) {
        if (belongs_above(earlier, later)) {
            *link = earlier;
            link = &earlier->later;
            earlier = earlier->later;
        } else {
            *link = later;
            link = &later->earlier;
            later = later->earlier;
        }
    }
    *link = earlier ? earlier : later;
}

void ct_order_insert(ct_point_state *point, ct_handler *handler) {
    CT_ATOMIC(ct_handler *) *link = link_to(point, handler);
    handler->next = *link;
    *link = handler;
    if (handler->phase == CT_PHASE_AFTER && handler->next == point->first_after) {
        point->first_after = handler;
    }
    add_to_tree(point, handler);
    point->handler_count++;
}

void ct_order_remove(ct_point_state *point, ct_handler *handler) {
    *link_to(point, handler) = handler->next;
    if (point->first_after == handler) point->first_after = handler->next;
    take_from_tree(point, handler);
    point->handler_count--;
}
