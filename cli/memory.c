#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

void *cli_resize(void *items, size_t count, size_t size) {
    items = realloc(items, count * size + 1);
    if (!items) exit(cli_fail_with("out of memory"));
    return items;
}

char *cli_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(cli_resize(NULL, size, 1), text, size);
}
