/* A site is one patched place: all that the processor and the system have to do with mixins.
 * Call these under ct_hooks_lock. */
#ifndef CT_MIXIN_SITE_H
#define CT_MIXIN_SITE_H

#include "cantrip/mixin.h"

#include "mixin/address.h"

typedef enum ct_site_kind { CT_SITE_ENTRY, CT_SITE_INSIDE, CT_SITE_SLOT } ct_site_kind;

/* What a binding leads to. */
typedef struct ct_target {
    ct_address function;
    ct_address slot; /* 0 unless the function is reached through a virtual table */
} ct_target;

/* What a patch would take up. */
typedef struct ct_footprint {
    ct_site_kind kind;
    ct_span patch;       /* the displaced instructions and any padding used, or the slot */
    ct_address code_end; /* of the displaced instructions */
    ct_span function;    /* only its beginning, for a slot */
} ct_footprint;

/* Never freed, as a thread may still be in its code; a later patch of the same place reuses it. */
typedef struct ct_site ct_site;

/* Finds a binding and verifies its bytes. Errors here and below leave out the binding's name. */
ct_result ct_target_find(const ct_binding *binding, ct_target *target, ct_error *error);
/* Works out where the mixin's patch would go, and fails if it cannot be safe. */
ct_result ct_footprint_survey(ct_target target, const ct_mixin_def *def, ct_footprint *footprint,
                              ct_error *error);

/* The site for a footprint, with its code ready. Does not touch the function. */
ct_site *ct_site_prepare(const ct_footprint *footprint, const ct_mixin_def *def, ct_error *error);
/* Does what the function did before any patch. */
ct_function ct_site_original(const ct_site *site);
/* Sends calls to `first`, patching the function if need be. A mid-hook's site knows its handler. */
ct_result ct_site_engage(ct_site *site, ct_function first, ct_error *error);
/* Restores the bytes. If that fails, a patch in code stays and passes calls straight through. */
ct_result ct_site_release(ct_site *site, ct_error *error);

#endif
