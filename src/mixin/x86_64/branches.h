/* Finding the branches that a patch would break. */
#ifndef CT_MIXIN_BRANCHES_H
#define CT_MIXIN_BRANCHES_H

#include "mixin/site.h"

/* The code that a patch lies in. */
typedef struct ct_surroundings {
    ct_span code;    /* the module's executable segment, or the readable part of other code */
    ct_span image;   /* the whole module, or the same as `code` */
    ct_address base; /* of the module; 0 outside any */
} ct_surroundings;

/* Where a function's instructions end. On Windows, its jump tables may follow within its range. */
ct_address ct_find_code_end(ct_span function, const ct_surroundings *around);
/* The address of an instruction, other than those displaced, that can land inside the patch's
 * jump; 0 if there is none. It reads the whole segment, and the function's jump tables. */
ct_address ct_find_branch_into(const ct_footprint *footprint, const ct_surroundings *around);
/* The same for a loop that goes back to the patch's first byte. */
ct_address ct_find_loop_to_start(const ct_footprint *footprint);

#endif
