/* utf8.manifest makes every narrow path here UTF-8. */
#include "cli/system.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_EXTENSION = 16, MOST_TRIES = 100 };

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

static bool refuse(const char *path, int code) {
    cli_fail_with("cannot write %s: %s", path, strerror(code));
    return false;
}

static bool is_in_place(const cli_output *output) {
    return strcmp(output->temporary, output->target) == 0;
}

/* Such as NUL, CON or a named pipe. */
static bool is_device(const char *path) {
    char full[CLI_PATH_SIZE];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    return length > 0 && length < sizeof full && strncmp(full, "\\\\.\\", 4) == 0;
}

static int create_temporary(cli_output *output) {
    static unsigned serial;
    const char *name = name_of(output->target), *extension = strrchr(name, '.');
    if (!extension || strlen(extension) > LONGEST_EXTENSION) extension = "";
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int length = snprintf(output->temporary, sizeof output->temporary, "%.*s.cantrip-%lu-%u%s",
                              (int)(name - output->target), output->target, GetCurrentProcessId(),
                              serial++, extension);
        errno = ENAMETOOLONG;
        if (length >= CLI_PATH_SIZE) return -1;
        int descriptor = _open(output->temporary, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                               _S_IREAD | _S_IWRITE);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

bool cli_output_open(cli_output *output, const char *path) {
    *output = (cli_output){.path = path};
    if (strlen(path) >= CLI_PATH_SIZE) return refuse(path, ENAMETOOLONG);
    memcpy(output->target, path, strlen(path) + 1);
    bool in_place = is_device(path);
    if (in_place) memcpy(output->temporary, output->target, sizeof output->temporary);
    int descriptor = in_place ? _open(path, _O_WRONLY | _O_BINARY) : create_temporary(output);
    if (descriptor < 0) return refuse(path, errno);
    output->stream = _fdopen(descriptor, "wb");
    if (output->stream) return true;
    _close(descriptor);
    if (!in_place) remove(output->temporary);
    return refuse(path, ENOMEM);
}

bool cli_output_commit(cli_output *output) {
    bool written = fflush(output->stream) == 0 && !ferror(output->stream);
    written = fclose(output->stream) == 0 && written;
    int code = errno ? errno : EIO;
    output->stream = NULL;
    if (is_in_place(output)) return written || refuse(output->path, code);
    if (written && MoveFileExA(output->temporary, output->target, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    remove(output->temporary);
    return refuse(output->path, written ? EACCES : code);
}

void cli_output_abandon(cli_output *output) {
    if (!output->stream) return;
    fclose(output->stream);
    output->stream = NULL;
    if (!is_in_place(output)) remove(output->temporary);
}

bool cli_write_file(const char *path, const void *bytes, size_t size) {
    cli_output output;
    if (!cli_output_open(&output, path)) return false;
    fwrite(bytes, 1, size, output.stream);
    return cli_output_commit(&output);
}

bool cli_make_parent_folders(const char *path) {
    char folder[CLI_PATH_SIZE] = "";
    if (strlen(path) >= sizeof folder) return refuse(path, ENAMETOOLONG);
    /* A drive or a server cannot be made, so only the last folder's failure counts. */
    int code = 0;
    for (const char *slash = strpbrk(path, "/\\"); slash; slash = strpbrk(slash + 1, "/\\")) {
        if (slash == path) continue;
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        code = _mkdir(folder) == 0 || GetFileAttributesA(folder) != INVALID_FILE_ATTRIBUTES ? 0
                                                                                            : errno;
    }
    return code == 0 || refuse(folder, code);
}

int cli_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

bool cli_path_exists(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool cli_remove_file(const char *path) {
    return DeleteFileA(path);
}
