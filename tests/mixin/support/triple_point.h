/* A game hook point on target_triple, and handlers for it. */
#ifndef CT_TESTS_MIXIN_TRIPLE_POINT_H
#define CT_TESTS_MIXIN_TRIPLE_POINT_H

#include "mixin/support/fixture.h"

typedef struct triple {
    uint32_t size, payload_version;
    int x, result;
} triple;

#define TRIPLE_POINT "game.triple"
#define TRIPLE                                                                                     \
    { TRIPLE_POINT, sizeof(triple), 1 }

extern ct_point *triple_point;

/* The wrap that fires it, with a verified binding by symbol. */
ct_mixin_def triple_wrap(void);
/* As the owner "core". Fails the test unless it is defined. */
void define_triple(ct_mixin_def wrap);
/* A before handler of that owner, which adds 1 to the argument. */
ct_subscription subscribe_increment(const char *owner);

#endif
