#include "cli/names.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

void cli_names_add(cli_names *names, const char *name) {
    if (names->count == names->capacity) {
        names->capacity = names->capacity * 2 + 64;
        names->items = cli_resize(names->items, (size_t)names->capacity, sizeof(char *));
    }
    names->items[names->count++] = cli_copy_text(name);
}

static void add_if_supported(void *user, const char *name) {
    ct_asset_kind kind = CT_ASSET_DATA;
    if (ct_asset_kind_of_name(name, &kind)) cli_names_add(user, name);
}

ct_result cli_names_add_folder(cli_names *names, ct_assets *assets, const char *folder,
                               ct_error *error) {
    return ct_assets_list(assets, folder, add_if_supported, names, error);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void cli_names_sort_unique(cli_names *names) {
    if (names->count == 0) return;
    qsort(names->items, (size_t)names->count, sizeof(char *), by_name);
    int kept = 1;
    for (int i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) != 0) {
            names->items[kept++] = names->items[i];
        } else {
            free(names->items[i]);
        }
    }
    names->count = kept;
}

void cli_names_free(cli_names *names) {
    for (int i = 0; i < names->count; i++) free(names->items[i]);
    free(names->items);
}
