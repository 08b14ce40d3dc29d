#define _DARWIN_C_SOURCE
#define _XOPEN_SOURCE 700

#include "assets/disk.h"

#include "base/error.h"
#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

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

uint64_t ct_disk_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 1;
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    double age_ms = difftime(now.tv_sec, status.st_ctim.tv_sec) * 1e3 +
                    (double)(now.tv_nsec - status.st_ctim.tv_nsec) / 1e6;
    bool settled = age_ms < 0 || age_ms > CT_DISK_SETTLING_MS;
    const uint64_t facts[] = {settled ? 0 : (uint64_t)now.tv_nsec + 1,
                              status.st_ino,
                              (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec,
                              (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec};
    return ct_hash_bytes(0, facts, sizeof facts) | 1;
}

ct_result ct_disk_open(const char *path, ct_disk_file *file, ct_error *error) {
    /* Without O_NONBLOCK, a pipe that took the file's place would wait for a writer for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return refused(error);
    struct stat status;
    bool known = fstat(descriptor, &status) == 0;
    if (known && S_ISREG(status.st_mode)) {
        *file = (ct_disk_file){descriptor, (uint64_t)status.st_size};
        return CT_OK;
    }
    ct_result result =
        known ? ct_fail(error, CT_ERROR_INVALID, "is not a regular file") : refused(error);
    close(descriptor);
    return result;
}

ct_result ct_disk_read_at(const ct_disk_file *file, uint64_t offset, void *bytes, size_t size,
                          ct_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0) return ct_fail(error, CT_ERROR_IO, "was cut short while being read");
        if (count < 0 && errno != EINTR) return refused(error);
        if (count > 0) done += (size_t)count;
    }
    return CT_OK;
}

void ct_disk_close(const ct_disk_file *file) {
    close((int)file->handle);
}
