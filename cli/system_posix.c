#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700

#include "cli/system.h"

#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <libproc.h>

static ssize_t own_path(char *path, size_t size) {
    return proc_pidpath(getpid(), path, (uint32_t)size);
}
#else
static ssize_t own_path(char *path, size_t size) {
    return readlink("/proc/self/exe", path, size);
}
#endif

bool cli_program_folder(char *folder, size_t size) {
    ssize_t length = own_path(folder, size);
    if (length <= 0 || (size_t)length == size) return false;
    folder[length] = '\0';
    char *slash = strrchr(folder, '/');
    if (slash) *slash = '\0';
    return slash != NULL;
}

bool cli_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

int cli_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

bool cli_owns_console(void) {
    return false;
}
