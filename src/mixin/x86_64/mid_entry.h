/* The routine that every mid-hook calls to save the registers, run its handler and restore them. */
#ifndef CT_MIXIN_MID_ENTRY_H
#define CT_MIXIN_MID_ENTRY_H

#include "cantrip/mixin.h"

#include "mixin/address.h"

enum { CT_RED_ZONE_SIZE = 128, CT_MID_RECORD_TO_RETURN = 47 };

/* Lies CT_MID_RECORD_TO_RETURN bytes before the address that the routine returns to. The caller
 * has stepped over the red zone. */
typedef struct ct_mid_record {
    ct_function entry;
    ct_mid_handler handler;
    void *user;
    ct_address address;
} ct_mid_record;

/* The routine for this processor. */
ct_function ct_mid_entry(void);

#endif
