#define _XOPEN_SOURCE 700

#include "assets/disk.h"

#include "base/error.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(CT_PATH_SIZE >= PATH_MAX, "realpath may fill PATH_MAX bytes");

static ct_result refused(ct_error *error) {
    char reason[128] = "";
    strerror_r(errno, reason, sizeof reason);
    return ct_fail(error, CT_ERROR_IO, "cannot be read: %s", reason);
}

ct_disk_kind ct_disk_resolve(const char *path, char real[CT_PATH_SIZE]) {
    struct stat status;
    if (stat(path, &status) != 0) return CT_DISK_ABSENT;
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return CT_DISK_SPECIAL;
    if (!realpath(path, real)) return CT_DISK_ABSENT;
    return S_ISDIR(status.st_mode) ? CT_DISK_FOLDER : CT_DISK_FILE;
}

ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error) {
    DIR *listing = opendir(folder);
    if (!listing) return refused(error);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        if (!visit(user, entry->d_name)) break;
    }
    closedir(listing);
    return CT_OK;
}

static ct_result read_open(int descriptor, size_t limit, const ct_allocator *allocator,
                           void **bytes, size_t *size, ct_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return refused(error);
    if (!S_ISREG(status.st_mode)) return ct_fail(error, CT_ERROR_INVALID, "is not a regular file");
    if ((uintmax_t)status.st_size > limit) {
        return ct_fail(error, CT_ERROR_LIMIT, "holds %ju bytes; the limit is %zu",
                       (uintmax_t)status.st_size, limit);
    }
    size_t wanted = (size_t)status.st_size;
    char *block = ct_allocate(allocator, wanted + 1, 1);
    if (!block) return ct_fail_memory(error);

    size_t done = 0;
    while (done < wanted) {
        ssize_t count = read(descriptor, block + done, wanted - done);
        if (count == 0) break;
        if (count > 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            ct_result result = refused(error);
            ct_release(allocator, block);
            return result;
        }
    }
    *bytes = block;
    *size = done;
    return CT_OK;
}

ct_result ct_disk_read(const char *path, size_t limit, const ct_allocator *allocator, void **bytes,
                       size_t *size, ct_error *error) {
    /* Without O_NONBLOCK, a pipe that took the file's place would wait for a writer for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return refused(error);
    ct_result result = read_open(descriptor, limit, allocator, bytes, size, error);
    close(descriptor);
    return result;
}
