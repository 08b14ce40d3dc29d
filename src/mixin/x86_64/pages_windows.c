#include "mixin/x86_64/pages.h"

#include "base/memory.h"

#include <windows.h>

enum { GRANULE = 0x10000 };

static const struct {
    DWORD protection;
    int rights;
} PROTECTIONS[] = {
    {PAGE_READONLY, CT_PAGE_READ},
    {PAGE_READWRITE, CT_PAGE_READ | CT_PAGE_WRITE},
    {PAGE_WRITECOPY, CT_PAGE_READ | CT_PAGE_WRITE},
    {PAGE_EXECUTE_READ, CT_PAGE_READ | CT_PAGE_EXECUTE},
    {PAGE_EXECUTE_READWRITE, CT_PAGE_READ | CT_PAGE_WRITE | CT_PAGE_EXECUTE},
    {PAGE_EXECUTE_WRITECOPY, CT_PAGE_READ | CT_PAGE_WRITE | CT_PAGE_EXECUTE},
};

static ct_region query(ct_address address) {
    MEMORY_BASIC_INFORMATION info;
    ct_region region = {0};
    if (!VirtualQuery(ct_memory_at(address), &info, sizeof info) || info.State != MEM_COMMIT) {
        return region;
    }
    region.span.begin = (ct_address)info.BaseAddress;
    region.span.end = region.span.begin + info.RegionSize;
    for (int i = 0; i < CT_COUNT_OF(PROTECTIONS); i++) {
        if (PROTECTIONS[i].protection == info.Protect) region.rights = PROTECTIONS[i].rights;
    }
    return region;
}

ct_region ct_region_at(ct_address address) {
    ct_region region = query(address);
    while (region.rights) {
        ct_region next = query(region.span.end);
        if (next.rights != region.rights) break;
        region.span.end = next.span.end;
    }
    return region;
}

bool ct_page_protect(ct_address page, int rights) {
    for (int i = 0; i < CT_COUNT_OF(PROTECTIONS); i++) {
        if (PROTECTIONS[i].rights != rights) continue;
        DWORD before;
        void *memory = ct_memory_at(page);
        if (!VirtualProtect(memory, CT_PAGE_SIZE, PROTECTIONS[i].protection, &before)) return false;
        if (rights & CT_PAGE_EXECUTE)
            FlushInstructionCache(GetCurrentProcess(), memory, CT_PAGE_SIZE);
        return true;
    }
    return false;
}

static bool reserve_at(ct_address address, size_t size) {
    return VirtualAlloc(ct_memory_at(address), size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

ct_address ct_pages_reserve_near(ct_address address, size_t size, size_t reach) {
    ct_address middle = address - address % GRANULE;
    for (size_t distance = GRANULE; distance + size + GRANULE <= reach; distance += GRANULE) {
        if (middle > distance && reserve_at(middle - distance, size)) return middle - distance;
        if (reserve_at(middle + distance, size)) return middle + distance;
    }
    return 0;
}
