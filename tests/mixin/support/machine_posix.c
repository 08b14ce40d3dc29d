#define _GNU_SOURCE
#include "mixin/address.h"
#include "mixin/support/machine.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void load_library(const char *file) {
    if (!dlopen(text_of("./%s", file), RTLD_NOW)) fail_msg("%s", dlerror());
}

ct_function exported(const char *file, const char *symbol) {
    void *library = dlopen(file, RTLD_NOW | RTLD_NOLOAD);
    if (!library) library = dlopen(text_of("./%s", file), RTLD_NOW | RTLD_NOLOAD);
    assert_non_null(library);
    ct_address address = (ct_address)dlsym(library, symbol);
    assert_true(address);
    return ct_function_of(address);
}

uintptr_t base_of(ct_function function) {
    Dl_info info;
    assert_true(dladdr(ct_memory_at((ct_address)function), &info));
    return (uintptr_t)info.dli_fbase;
}

/* How much of `within` is mapped with rights that contain that text. */
static size_t bytes_with(const char *rights, ct_span within) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    size_t total = 0;
    for (char line[4352], *rest = NULL; fgets(line, sizeof line, maps);) {
        ct_span span = {.begin = strtoull(line, &rest, 16)};
        span.end = strtoull(rest + 1, &rest, 16);
        rest[5] = '\0';
        if (strstr(rest, rights) && ct_spans_overlap(span, within)) total += span.end - span.begin;
    }
    fclose(maps);
    return total;
}

size_t writable_executable_bytes(void) {
    return bytes_with("wx", (ct_span){0, UINTPTR_MAX});
}

bool is_writable(uintptr_t address) {
    return bytes_with("w", (ct_span){address, address + 1}) > 0;
}

void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}
