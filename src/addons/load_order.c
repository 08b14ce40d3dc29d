#include "addons/manifest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROBLEM = 1200 };

typedef struct node {
    ct_manifest manifest;
    int *earlier; /* for each requirement, the node that meets it, or -1 */
    bool placed;
    int visit; /* while looking for a cycle */
} node;

/* Of two with one id the higher version comes first, and so is the one that loads. */
static int compare_manifests(const void *first, const void *second) {
    const ct_addon_info *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    if (order == 0) order = ct_version_compare(b->version, a->version);
    return order != 0 ? order : strcmp(a->folder, b->folder);
}

static bool set_problem(ct_arena *arena, ct_manifest *manifest, const char *text) {
    manifest->problem = ct_arena_text(arena, text, strlen(text));
    return manifest->problem != NULL;
}

static int first_with_id(const ct_manifest *sorted, int count, const char *id) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(sorted[middle].info.id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && strcmp(sorted[low].info.id, id) == 0 ? low : -1;
}

static bool link_node(ct_arena *arena, const ct_manifest *sorted, int count, int index, node *out) {
    const ct_manifest *manifest = &sorted[index];
    out->manifest = *manifest;
    out->earlier = ct_arena_allocate(arena, (size_t)manifest->requirement_count, sizeof(int));
    if (!out->earlier) return false;
    for (int i = 0; i < manifest->requirement_count; i++) {
        out->earlier[i] = first_with_id(sorted, count, manifest->requirements[i].id);
    }
    int first = first_with_id(sorted, count, manifest->info.id);
    if (first == index) return true;
    char text[MAX_PROBLEM];
    snprintf(text, sizeof text, "the copy in %.500s has the same id as the one in %.500s",
             manifest->info.folder, sorted[first].info.folder);
    return set_problem(arena, &out->manifest, text);
}

/* A node that this one still waits for, or -1. */
static int awaited(const node *nodes, int index) {
    const node *waiting = &nodes[index];
    if (waiting->manifest.problem) return -1;
    for (int i = 0; i < waiting->manifest.requirement_count; i++) {
        int other = waiting->earlier[i];
        if (other >= 0 && !nodes[other].placed) return other;
    }
    return -1;
}

/* Every unplaced node waits for another, so following them from any start comes round. */
static bool skip_cycle(ct_arena *arena, node *nodes, int start, int visit) {
    for (; nodes[start].visit != visit; start = awaited(nodes, start)) nodes[start].visit = visit;
    char text[MAX_PROBLEM];
    size_t length = (size_t)snprintf(text, sizeof text, "it is in a dependency cycle: %s",
                                     nodes[start].manifest.info.id);
    int at = start;
    do {
        at = awaited(nodes, at);
        if (length >= sizeof text) continue;
        length += (size_t)snprintf(text + length, sizeof text - length, " -> %s",
                                   nodes[at].manifest.info.id);
    } while (at != start);
    while (at >= 0) {
        int next = awaited(nodes, at);
        if (next >= 0 && !set_problem(arena, &nodes[at].manifest, text)) return false;
        at = next;
    }
    return true;
}

bool ct_manifests_order(ct_arena *arena, ct_manifest *manifests, int count) {
    if (count == 0) return true;
    qsort(manifests, (size_t)count, sizeof *manifests, compare_manifests);
    node *nodes = ct_arena_allocate(arena, (size_t)count, sizeof *nodes);
    if (!nodes) return false;
    for (int i = 0; i < count; i++) {
        if (!link_node(arena, manifests, count, i, &nodes[i])) return false;
    }
    for (int placed = 0, cycles = 0; placed < count;) {
        int ready = -1, waiting = -1;
        for (int i = 0; ready < 0 && i < count; i++) {
            if (!nodes[i].placed) *(awaited(nodes, i) < 0 ? &ready : &waiting) = i;
        }
        if (ready >= 0) {
            nodes[ready].placed = true;
            manifests[placed++] = nodes[ready].manifest;
        } else if (!skip_cycle(arena, nodes, waiting, ++cycles)) {
            return false;
        }
    }
    return true;
}
