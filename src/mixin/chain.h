/* The mixins installed in this process, and the order of the wraps on each function. Call these
 * under ct_hooks_lock. */
#ifndef CT_MIXIN_CHAIN_H
#define CT_MIXIN_CHAIN_H

#include "hooks/owner.h"
#include "mixin/catalogue.h"
#include "mixin/site.h"

typedef struct ct_link {
    uint64_t id;
    ct_owner *owner;
    ct_mixin_def def; /* without its target */
    char function[CT_BINDING_NAME_SIZE];
    const char *point; /* the game hook point that it serves, or NULL for a raw mixin */
    bool early;
    ct_footprint footprint;
    ct_site *site;
    struct ct_link *next;
} ct_link;

/* Links on one function are neighbours, in the order that they run. */
ct_link *ct_chain_first(void);
/* True while a function that the patcher called is running, perhaps wrapped. Every call below then
 * fails. */
bool ct_chain_is_busy(void);

/* Checks a mixin, finds its function and surveys it. `binding` is complete. Changes no code. */
ct_result ct_link_plan(ct_link *link, ct_owner *owner, const ct_mixin_def *def,
                       const ct_binding *binding, ct_error *error);
/* Whether two cannot both be installed. */
bool ct_links_overlap(const ct_link *a, const ct_link *b);
/* "old.so overwrites Game_Damage". */
void ct_link_describe(const ct_link *link, char *text, size_t size);

/* Installs a planned link that overlaps none, and gives it an id. It stays the caller's memory. */
ct_result ct_chain_insert(ct_link *link, ct_error *error);
/* Unless the chain is busy the link is out of it, even on failure. */
ct_result ct_chain_remove(ct_link *link, ct_error *error);

#endif
