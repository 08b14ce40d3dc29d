/* utf8.manifest makes every narrow path here UTF-8. */
#include "cli/files.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <windows.h>

enum { MOST_TRIES = 100, RENAMED_WITHIN_S = 60, CLAIM_RETRY_MS = 50 };

static bool fail(int code) {
    errno = code;
    return false;
}

static HANDLE open_to_examine(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool make_absolute(const char *path, char full[CLI_PATH_SIZE]) {
    DWORD length = GetFullPathNameA(path, CLI_PATH_SIZE, full, NULL);
    return length > 0 && length < CLI_PATH_SIZE;
}

/* Such as NUL, CON or a named pipe. */
static bool is_device(const char *path) {
    char full[CLI_PATH_SIZE];
    return make_absolute(path, full) && strncmp(full, "\\\\.\\", 4) == 0;
}

cli_file_facts cli_examine(const char *path) {
    if (is_device(path)) return (cli_file_facts){.exists = true, .is_stream = true};
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return (cli_file_facts){0};
    BY_HANDLE_FILE_INFORMATION facts = {0};
    HANDLE handle = open_to_examine(path);
    if (handle != INVALID_HANDLE_VALUE) {
        GetFileInformationByHandle(handle, &facts);
        CloseHandle(handle);
    }
    return (cli_file_facts){.exists = true,
                            .is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY,
                            .volume = facts.dwVolumeSerialNumber,
                            .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                            .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow};
}

/* The system answers with \\?\C:\folder or \\?\UNC\server\share. */
static bool follow_links(const char *path, char real[CLI_PATH_SIZE]) {
    char final[CLI_PATH_SIZE];
    HANDLE handle = open_to_examine(path);
    if (handle == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleA(handle, final, sizeof final, 0);
    CloseHandle(handle);
    if (length < 4 || length >= sizeof final) return false;
    bool shared = strncmp(final + 4, "UNC\\", 4) == 0;
    if (shared) final[6] = '\\';
    snprintf(real, CLI_PATH_SIZE, "%s", final + (shared ? 6 : 4));
    return true;
}

bool cli_resolve_path(const char *path, char real[CLI_PATH_SIZE]) {
    char full[CLI_PATH_SIZE], folder[CLI_PATH_SIZE];
    if (!make_absolute(path, full)) return fail(ENAMETOOLONG);
    if (!follow_links(full, real)) {
        const char *slash = strrchr(full, '\\'), *name = slash ? slash + 1 : full;
        snprintf(folder, sizeof folder, "%.*s", (int)(name - full), full);
        /* Some drives cannot say where a handle leads. */
        if (!follow_links(folder, real)) memcpy(real, folder, sizeof folder);
        size_t used = strlen(real);
        used -= used > 0 && real[used - 1] == '\\';
        if (used + strlen(name) + 2 > CLI_PATH_SIZE) return fail(ENAMETOOLONG);
        real[used] = '\\';
        memcpy(real + used + 1, name, strlen(name) + 1);
    }
    for (char *slash = real; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

bool cli_make_folder(const char *path) {
    return _mkdir(path) == 0 || GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool cli_remove_file(const char *path) {
    return DeleteFileA(path) || fail(EACCES);
}

void cli_list_folder(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    char pattern[CLI_PATH_SIZE + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) return;
    do {
        visit(user, entry.cFileName);
    } while (FindNextFileA(listing, &entry));
    FindClose(listing);
}

static FILE *stream_of(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor >= 0 && !stream) _close(descriptor);
    return stream;
}

FILE *cli_open_stream(const char *path) {
    return stream_of(_open(path, _O_WRONLY | _O_BINARY));
}

bool cli_sync_file(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

/* Every rename is written through. */
void cli_sync_folder(const char *folder) {
    (void)folder;
}

FILE *cli_temporary_create(char *name, int extension_length, const char *target) {
    static unsigned long serial;
    if (_access(target, 0) == 0 && _access(target, 2) != 0) return NULL;
    char digits[sizeof "XXXXXX"];
    char *blanks = name + strlen(name) - extension_length - strlen("XXXXXX");
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        snprintf(digits, sizeof digits, "%06lx",
                 ((GetCurrentProcessId() << 8) + serial++) & 0xFFFFFF);
        memcpy(blanks, digits, sizeof digits - 1);
        int descriptor =
            _open(name, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
        if (descriptor < 0 && errno == EEXIST) continue;
        FILE *stream = stream_of(descriptor);
        if (descriptor >= 0 && !stream) DeleteFileA(name);
        return stream;
    }
    return NULL;
}

bool cli_temporary_rename(FILE *stream, const char *name, const char *target) {
    if (fclose(stream) == 0 &&
        MoveFileExA(name, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return true;
    }
    DeleteFileA(name);
    return fail(EACCES);
}

void cli_temporary_discard(FILE *stream, const char *name) {
    fclose(stream);
    DeleteFileA(name);
}

/* An open file cannot be deleted, but one that has just been closed may be about to be renamed. */
void cli_temporary_remove_stale(const char *name) {
    struct _stat64 status;
    if (_stat64(name, &status) == 0 && time(NULL) - status.st_mtime > RENAMED_WITHIN_S) {
        DeleteFileA(name);
    }
}

/* A file that is being deleted is refused as a forbidden one is, but only for a moment. */
FILE *cli_temporary_claim(const char *name, bool wait) {
    for (int refusals = 0; refusals < MOST_TRIES; Sleep(CLAIM_RETRY_MS)) {
        HANDLE handle = CreateFileA(name, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, 0, NULL);
        if (handle != INVALID_HANDLE_VALUE) return stream_of(_open_osfhandle((intptr_t)handle, 0));
        DWORD code = GetLastError();
        if (code == ERROR_SHARING_VIOLATION && !wait) {
            errno = EWOULDBLOCK;
            return NULL;
        }
        if (code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) break;
        refusals += code == ERROR_ACCESS_DENIED;
    }
    errno = EACCES;
    return NULL;
}
