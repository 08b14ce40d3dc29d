/* The disk is the files that the host holds in memory. */
#include "assets/disk.h"

#include "base/error.h"
#include "host.h"

ct_disk_kind ct_disk_resolve(const char *path, char real[CT_PATH_SIZE]) {
    return (ct_disk_kind)ct_host_resolve(path, real, CT_PATH_SIZE);
}

uint64_t ct_disk_stamp(const char *path) {
    return (uint64_t)ct_host_stamp(path) + 1;
}

ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error) {
    (void)error;
    char name[CT_PATH_SIZE];
    int index = 0;
    while (ct_host_entry(folder, index, name, CT_PATH_SIZE) && visit(user, name)) index++;
    return CT_OK;
}

ct_result ct_disk_open(const char *path, ct_disk_file *file, ct_error *error) {
    int handle = ct_host_open(path);
    if (!handle) return ct_fail(error, CT_ERROR_IO, "cannot be read: it is no file");
    *file = (ct_disk_file){handle, (uint64_t)ct_host_size(handle)};
    return CT_OK;
}

ct_result ct_disk_read_at(const ct_disk_file *file, uint64_t offset, void *bytes, size_t size,
                          ct_error *error) {
    if (ct_host_read((int)file->handle, (double)offset, bytes, size)) return CT_OK;
    return ct_fail(error, CT_ERROR_IO, "was cut short while being read");
}

void ct_disk_close(const ct_disk_file *file) {
    ct_host_close((int)file->handle);
}
