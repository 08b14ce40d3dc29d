/* utf8.manifest makes every narrow path here UTF-8. */
#include "cli/system.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

/* Output is the same bytes as on every other system. */
__attribute__((constructor)) static void set_up_streams(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

static const char *name_of(const char *path) {
    while (strpbrk(path, "/\\:")) path = strpbrk(path, "/\\:") + 1;
    return path;
}

bool cli_program_folder(char *folder, size_t size) {
    DWORD length = GetModuleFileNameA(NULL, folder, (DWORD)size);
    if (length == 0 || length >= size || name_of(folder) == folder) return false;
    folder[name_of(folder) - folder - 1] = '\0';
    for (char *slash = folder; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

bool cli_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

int cli_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

bool cli_owns_console(void) {
    DWORD others[2];
    return GetConsoleProcessList(others, 2) == 1 && cli_is_terminal(stdin) &&
           cli_is_terminal(stderr);
}
