/* Takes the place of the tables that cmake/GbkTable.cmake writes for src/formats/gbk.c. They would
 * be a third of the module, so the host's own decoder fills them at their first use. */
#include "host.h"

enum { PAIR_COUNT = (0xFE - 0x81 + 1) * (0xFE - 0x40 + 1) };

typedef struct gbk_tables {
    bool filled;
    uint16_t forward[PAIR_COUNT];
    uint32_t backward[PAIR_COUNT];
} gbk_tables;

static const gbk_tables *host_tables(void) {
    static gbk_tables tables;
    if (!tables.filled) ct_host_gbk(tables.forward, tables.backward);
    tables.filled = true;
    return &tables;
}

#define UNICODE_OF_PAIR (host_tables()->forward)
#define PAIRS_BY_UNICODE (host_tables()->backward)
