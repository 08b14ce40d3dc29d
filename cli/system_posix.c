#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700

#include "cli/system.h"

#include <string.h>
#include <unistd.h>

bool cli_program_folder(char *folder, size_t size) {
    ssize_t length = readlink("/proc/self/exe", folder, size);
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
