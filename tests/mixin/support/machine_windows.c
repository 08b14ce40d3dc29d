#include "mixin/address.h"
#include "mixin/support/machine.h"

#include <windows.h>

#define EXECUTE_WRITE (PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY)

void load_library(const char *file) {
    assert_non_null(LoadLibraryA(file));
}

ct_function exported(const char *file, const char *symbol) {
    ct_address address = (ct_address)GetProcAddress(GetModuleHandleA(file), symbol);
    assert_true(address);
    return ct_function_of(address);
}

static MEMORY_BASIC_INFORMATION query(uintptr_t address) {
    MEMORY_BASIC_INFORMATION info = {0};
    VirtualQuery(ct_memory_at(address), &info, sizeof info);
    return info;
}

uintptr_t base_of(ct_function function) {
    return (uintptr_t)query((uintptr_t)function).AllocationBase;
}

size_t writable_executable_bytes(void) {
    size_t total = 0;
    for (uintptr_t at = 0;;) {
        MEMORY_BASIC_INFORMATION info = query(at);
        if (!info.RegionSize) return total;
        if (info.State == MEM_COMMIT && (info.Protect & EXECUTE_WRITE)) total += info.RegionSize;
        at += info.RegionSize;
    }
}

bool is_writable(uintptr_t address) {
    return query(address).Protect & (PAGE_READWRITE | PAGE_WRITECOPY | EXECUTE_WRITE);
}

void pause_briefly(void) {
    Sleep(1);
}
