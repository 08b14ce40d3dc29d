#include "assets/disk.h"

#include "base/error.h"
#include "base/memory.h"

ct_result ct_disk_make_room(uint64_t size, size_t limit, const ct_allocator *allocator,
                            void **bytes, ct_error *error) {
    *bytes = NULL;
    if (size > limit || size >= SIZE_MAX) {
        return ct_fail(error, CT_ERROR_LIMIT, "holds %ju bytes; the limit is %zu", (uintmax_t)size,
                       limit);
    }
    *bytes = ct_allocate(allocator, (size_t)size + 1, 1);
    return *bytes ? CT_OK : ct_fail_memory(error);
}

ct_result ct_disk_read(const char *path, size_t limit, const ct_allocator *allocator, void **bytes,
                       size_t *size, ct_error *error) {
    ct_disk_file file;
    ct_result result = ct_disk_open(path, &file, error);
    if (result != CT_OK) return result;
    *size = (size_t)file.size;
    result = ct_disk_make_room(file.size, limit, allocator, bytes, error);
    if (result == CT_OK) result = ct_disk_read_at(&file, 0, *bytes, *size, error);
    ct_disk_close(&file);
    if (result == CT_OK) return CT_OK;
    ct_release(allocator, *bytes);
    *bytes = NULL;
    return result;
}
