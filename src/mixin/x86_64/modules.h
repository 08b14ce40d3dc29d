/* The program and the libraries that it has loaded. */
#ifndef CT_MIXIN_MODULES_H
#define CT_MIXIN_MODULES_H

#include "mixin/address.h"

enum { CT_MODULE_MAX_SEGMENTS = 16 };

typedef struct ct_module {
    char name[128];  /* the file's, without its folder */
    ct_address base; /* what offsets count from */
    ct_span image;
    ct_span code[CT_MODULE_MAX_SEGMENTS];
    int code_count;
} ct_module;

/* By file name; NULL is the program. Loads nothing. */
bool ct_module_named(const char *name, ct_module *module);
bool ct_module_at(ct_address address, ct_module *module);
/* An exported symbol of the named module, or of any with NULL; 0 if there is none. */
ct_address ct_module_symbol(const char *name, const char *symbol);
/* The function around an address, from the unwind tables; false if they have none. */
bool ct_function_at(ct_address address, ct_span *function);

#endif
