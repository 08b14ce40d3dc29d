#ifndef CT_FUZZ_BYTES_H
#define CT_FUZZ_BYTES_H

#include "cantrip/base.h"

typedef struct fuzz_bytes {
    const void *at;
    size_t size;
} fuzz_bytes;

#endif
