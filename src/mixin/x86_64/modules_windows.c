#include "mixin/x86_64/modules.h"

#include "base/memory.h"

#include <windows.h>

#include <psapi.h>
#include <wchar.h>

enum { MAX_MODULES = 1024, MAX_PATH_UNITS = 2048 };

static HMODULE handle_of(const char *name) {
    if (!name) return GetModuleHandleW(NULL);
    wchar_t wide[MAX_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH)) return NULL;
    return GetModuleHandleW(wide);
}

static bool describe(HMODULE handle, ct_module *module) {
    if (!handle) return false;
    *module = (ct_module){.base = (ct_address)handle};
    wchar_t path[MAX_PATH_UNITS] = L"";
    GetModuleFileNameW(handle, path, MAX_PATH_UNITS);
    const wchar_t *slash = wcsrchr(path, L'\\');
    WideCharToMultiByte(CP_UTF8, 0, slash ? slash + 1 : path, -1, module->name,
                        sizeof module->name - 1, NULL, NULL);

    const IMAGE_DOS_HEADER *stub = ct_memory_at(module->base);
    const IMAGE_NT_HEADERS64 *headers = ct_memory_at(module->base + (ct_address)stub->e_lfanew);
    module->image = (ct_span){module->base, module->base + headers->OptionalHeader.SizeOfImage};
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
    for (int i = 0; i < headers->FileHeader.NumberOfSections; i++, section++) {
        bool is_code = section->Characteristics & IMAGE_SCN_MEM_EXECUTE;
        if (!is_code || module->code_count == CT_MODULE_MAX_SEGMENTS) continue;
        ct_address begin = module->base + section->VirtualAddress;
        module->code[module->code_count++] = (ct_span){begin, begin + section->Misc.VirtualSize};
    }
    return true;
}

bool ct_module_named(const char *name, ct_module *module) {
    return describe(handle_of(name), module);
}

bool ct_module_at(ct_address address, ct_module *module) {
    HMODULE handle = NULL;
    DWORD flags =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return address && GetModuleHandleExW(flags, ct_memory_at(address), &handle) &&
           describe(handle, module);
}

ct_address ct_module_symbol(const char *name, const char *symbol) {
    if (name) {
        HMODULE handle = handle_of(name);
        return handle ? (ct_address)GetProcAddress(handle, symbol) : 0;
    }
    HMODULE handles[MAX_MODULES];
    DWORD size = 0;
    if (!K32EnumProcessModules(GetCurrentProcess(), handles, sizeof handles, &size)) return 0;
    for (int i = 0; i < CT_COUNT_OF(handles) && i < (int)(size / sizeof(HMODULE)); i++) {
        ct_address address = (ct_address)GetProcAddress(handles[i], symbol);
        if (address) return address;
    }
    return 0;
}

bool ct_function_at(ct_address address, ct_span *function) {
    DWORD64 base = 0;
    const RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(address, &base, NULL);
    if (!entry) return false;
    ct_span found = {base + entry->BeginAddress, base + entry->EndAddress};
    if (!ct_span_holds(found, address)) return false;
    *function = found;
    return true;
}
