#define _GNU_SOURCE
#include "mixin/x86_64/modules.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

typedef struct module_search {
    const char *name; /* with neither name nor address, the first module: the program */
    ct_address address;
    ct_module *module;
    char path[PATH_MAX]; /* as the loader has it; empty for the program */
} module_search;

static void describe(const struct dl_phdr_info *info, ct_module *module) {
    *module = (ct_module){.image = {UINTPTR_MAX, 0}};
    const char *slash = strrchr(info->dlpi_name, '/');
    const char *name = slash ? slash + 1 : info->dlpi_name;
    snprintf(module->name, sizeof module->name, "%s", *name ? name : program_invocation_short_name);

    for (int i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *header = &info->dlpi_phdr[i];
        if (header->p_type != PT_LOAD) continue;
        ct_span segment = {.begin = info->dlpi_addr + header->p_vaddr};
        segment.end = segment.begin + header->p_memsz;
        if (segment.begin < module->image.begin) module->image.begin = segment.begin;
        if (segment.end > module->image.end) module->image.end = segment.end;
        bool is_code = (header->p_flags & PF_X) && (header->p_flags & PF_R);
        if (is_code && module->code_count < CT_MODULE_MAX_SEGMENTS) {
            module->code[module->code_count++] = segment;
        }
    }
    module->base = module->image.begin;
}

static int visit(struct dl_phdr_info *info, size_t size, void *user) {
    (void)size;
    module_search *search = user;
    describe(info, search->module);
    if (search->name && strcmp(search->name, search->module->name) != 0) return 0;
    if (search->address && !ct_span_holds(search->module->image, search->address)) return 0;
    snprintf(search->path, sizeof search->path, "%s", info->dlpi_name);
    return 1;
}

bool ct_module_named(const char *name, ct_module *module) {
    return dl_iterate_phdr(visit, &(module_search){.name = name, .module = module});
}

bool ct_module_at(ct_address address, ct_module *module) {
    module_search search = {.address = address, .module = module};
    return address && dl_iterate_phdr(visit, &search);
}

ct_address ct_module_symbol(const char *name, const char *symbol) {
    if (!name) return (ct_address)dlsym(RTLD_DEFAULT, symbol);
    ct_module module;
    module_search search = {.name = name, .module = &module};
    if (!dl_iterate_phdr(visit, &search)) return 0;
    void *library = dlopen(search.path[0] ? search.path : NULL, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return 0;
    ct_address address = (ct_address)dlsym(library, symbol);
    dlclose(library);
    /* dlsym also searches what the module depends on. */
    return ct_span_holds(module.image, address) ? address : 0;
}

typedef struct unwind_bases {
    void *text, *data, *function;
} unwind_bases;

/* The head of a frame description entry, in the encoding that every x86-64 compiler uses. */
typedef struct frame_description {
    uint32_t length, common_entry;
    int32_t begin; /* from this field */
    uint32_t size;
} frame_description;

const void *ct_find_frame_description(void *address,
                                      unwind_bases *bases) __asm__("_Unwind_Find_FDE");

bool ct_function_at(ct_address address, ct_span *function) {
    unwind_bases bases;
    const void *found = ct_find_frame_description(ct_memory_at(address), &bases);
    if (!found) return false;
    frame_description frame;
    memcpy(&frame, found, sizeof frame);
    ct_address begin = (ct_address)found + offsetof(frame_description, begin) + frame.begin;
    if (begin != (ct_address)bases.function) return false;
    *function = (ct_span){begin, begin + frame.size};
    return true;
}
