/* The system's view of this process's memory. */
#ifndef CT_MIXIN_PAGES_H
#define CT_MIXIN_PAGES_H

#include "mixin/address.h"

enum { CT_PAGE_SIZE = 4096 };
enum { CT_PAGE_READ = 1, CT_PAGE_WRITE = 2, CT_PAGE_EXECUTE = 4 };

/* Neighbouring pages with the same rights. */
typedef struct ct_region {
    ct_span span;
    int rights; /* CT_PAGE_ bits; 0 where nothing is mapped */
} ct_region;

/* The region from the address's page onward. */
ct_region ct_region_at(ct_address address);
bool ct_page_protect(ct_address page, int rights);
/* Fresh writable pages, all within `reach` bytes of `address`; 0 if there is no room. `size` is a
 * multiple of 64 KiB. */
ct_address ct_pages_reserve_near(ct_address address, size_t size, size_t reach);

#endif
