/* What patches have covered up, so that code can be read as it was compiled. */
#ifndef CT_MIXIN_ORIGINALS_H
#define CT_MIXIN_ORIGINALS_H

#include "mixin/address.h"

enum { CT_MAX_PATCH_SIZE = 8 };

/* Notes the bytes that are there now. False if memory runs out. */
bool ct_originals_keep(ct_span span);
void ct_originals_forget(ct_span span);
bool ct_originals_overlap(ct_span span);
/* Copies readable memory, with every patch undone. */
void ct_read_original(ct_address address, void *bytes, size_t size);

#endif
