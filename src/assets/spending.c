/* What a load reads and makes, counted so that files which name each other many times over cannot
 * take all the time or memory there is. */
#include "assets/load.h"

#include "base/definition.h"
#include "formats/format.h"

#include <string.h>

/* Finding and opening a file takes about as long as reading this much of it. */
enum { BYTES_TO_OPEN = 16 << 10 };

bool ct_load_spend(ct_load *load, uint64_t bytes) {
    ct_load *payer = load->outermost ? load->outermost : load;
    payer->spent += bytes;
    if (payer->spent > load->assets->def.max_load_size) load->out_of_memory = true;
    return !load->out_of_memory;
}

void *ct_load_allocate(ct_load *load, size_t count, size_t size) {
    if (!ct_load_spend(load, (uint64_t)count * size)) return NULL;
    void *items = ct_arena_allocate(&load->scratch, count, size);
    load->out_of_memory = !items;
    return items;
}

void *ct_load_copy(ct_load *load, const void *items, int count, size_t size) {
    void *copy = ct_load_allocate(load, (size_t)count + 1, size);
    if (copy && count > 0) memcpy(copy, items, (size_t)count * size);
    return copy;
}

ct_result ct_load_read(ct_load *load, const ct_source *source, ct_file *file, ct_error *error) {
    ct_result result = ct_assets_read_source(load->assets, source, file, error);
    if (result == CT_ERROR_MEMORY) load->out_of_memory = true;
    if (ct_load_spend(load, BYTES_TO_OPEN + file->size)) return result;
    ct_assets_close_file(load->assets, file);
    return ct_fail_memory(error);
}

ct_document *ct_load_parse(ct_load *load, const ct_file *file) {
    ct_document_options options = {load->assets->def.allocator, load->reporter};
    ct_document *document = ct_document_read_as(file->bytes, file->size, file->name, &options,
                                                load->follows, &load->differs, load->error);
    ct_load_spend(load, ct_definition_size(document));
    return document;
}
