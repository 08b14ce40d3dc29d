/* Looking an anchor up by name, which binding and explaining share. */
#ifndef CT_ACTOR_SEARCH_H
#define CT_ACTOR_SEARCH_H

#include "actor/anchor.h"
#include "actor/body.h"

typedef struct ct_found {
    ct_body *holder; /* if no place is found, the model that was searched; NULL for no child */
    int place;
} ct_found;

ct_found ct_anchor_search(const ct_actors *actors, ct_body *body, const ct_anchor *anchor);

#endif
