#include "effect/eviction.h"

#include <string.h>

bool ct_eviction_build(ct_eviction *eviction, int slots) {
    size_t leaves = 1;
    while (leaves < (size_t)slots) leaves *= 2;
    ct_eviction_forget(eviction);
    uint8_t *nodes = ct_array_add(&eviction->levels, 2 * leaves);
    if (nodes) memset(nodes, CT_NO_LEVEL, 2 * leaves);
    return nodes != NULL;
}

void ct_eviction_set(ct_eviction *eviction, int index, uint8_t level) {
    if (!ct_eviction_is_built(eviction)) return;
    uint8_t *nodes = eviction->levels.items;
    for (int at = eviction->levels.count / 2 + index; at > 0 && nodes[at] != level; at /= 2) {
        nodes[at] = level;
        if (nodes[at ^ 1] < level) level = nodes[at ^ 1];
    }
}

int ct_eviction_choose(const ct_eviction *eviction, int level) {
    const uint8_t *nodes = eviction->levels.items;
    const int leaves = eviction->levels.count / 2;
    if (nodes[1] >= level) return -1;
    int at = 1;
    while (at < leaves) {
        at *= 2;
        at += nodes[at] != nodes[1];
    }
    return at - leaves;
}
