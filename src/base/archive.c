#include "base/archive.h"

#include <string.h>

void ct_archive_bytes(ct_archive *archive, void *bytes, size_t size) {
    if (size == 0) return;
    if (archive->restoring) {
        memcpy(bytes, archive->restoring, size);
        archive->restoring += size;
    } else if (!archive->failed) {
        archive->failed = !ct_array_append(archive->saving, bytes, size);
    }
}

void ct_archive_array(ct_archive *archive, ct_array *array) {
    CT_ARCHIVE(archive, array->count);
    ct_archive_bytes(archive, array->items, (size_t)array->count * array->item_size);
}
