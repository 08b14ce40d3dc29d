/* Paths are UTF-8 here, whatever the program's code page. */
#include "assets/disk.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { LARGEST_READ = 1 << 30 };

typedef struct wide_path {
    wchar_t text[CT_PATH_SIZE];
} wide_path;

/* Empty, and so absent, if it is not UTF-8 or is too long. */
static wide_path widen(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, CT_PATH_SIZE)) {
        wide.text[0] = 0;
    }
    return wide;
}

static bool narrow(const wchar_t *wide, char text[CT_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, CT_PATH_SIZE, NULL, NULL) > 0;
}

static ct_result refused(ct_error *error) {
    DWORD code = GetLastError();
    wchar_t wide[128] = L"";
    char reason[CT_PATH_SIZE] = "";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide,
                   ARRAYSIZE(wide), NULL);
    narrow(wide, reason);
    return ct_fail(error, CT_ERROR_IO, "cannot be read: %.*s", (int)strcspn(reason, "\r\n"),
                   reason);
}

static HANDLE open_path(const char *path, DWORD access) {
    return CreateFileW(widen(path).text, access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Windows answers \\?\C:\name or \\?\UNC\server\name. */
static bool spell(HANDLE handle, char real[CT_PATH_SIZE]) {
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, CT_PATH_SIZE, 0);
    if (length < 4 || length >= CT_PATH_SIZE) return false;
    wchar_t *start = wide.text + 4;
    if (wcsncmp(start, L"UNC\\", 4) == 0) *(start += 2) = L'\\';
    for (wchar_t *slash = start; (slash = wcschr(slash, L'\\'));) *slash = L'/';
    return narrow(start, real);
}

ct_disk_kind ct_disk_resolve(const char *path, char real[CT_PATH_SIZE]) {
    HANDLE handle = open_path(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return CT_DISK_ABSENT;
    BY_HANDLE_FILE_INFORMATION status;
    ct_disk_kind kind = CT_DISK_ABSENT;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        kind = CT_DISK_SPECIAL;
    } else if (GetFileInformationByHandle(handle, &status) && spell(handle, real)) {
        kind = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CT_DISK_FOLDER : CT_DISK_FILE;
    }
    CloseHandle(handle);
    return kind;
}

ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error) {
    char name[CT_PATH_SIZE];
    snprintf(name, sizeof name, "%s/*", folder);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen(name).text, &entry);
    if (listing == INVALID_HANDLE_VALUE) return refused(error);
    do {
        bool is_entry = narrow(entry.cFileName, name) && strcmp(name, ".") && strcmp(name, "..");
        if (is_entry && !visit(user, name)) break;
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return CT_OK;
}

static ct_result read_open(HANDLE handle, size_t limit, const ct_allocator *allocator, void **bytes,
                           size_t *size, ct_error *error) {
    LARGE_INTEGER length;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return ct_fail(error, CT_ERROR_INVALID, "is not a regular file");
    }
    if (!GetFileSizeEx(handle, &length)) return refused(error);
    size_t wanted = (size_t)length.QuadPart, done = 0;
    if (wanted > limit) {
        return ct_fail(error, CT_ERROR_LIMIT, "holds %zu bytes; the limit is %zu", wanted, limit);
    }
    char *block = ct_allocate(allocator, wanted + 1, 1);
    if (!block) return ct_fail_memory(error);

    for (DWORD count = 1; count > 0 && done < wanted; done += count) {
        DWORD piece = wanted - done < LARGEST_READ ? (DWORD)(wanted - done) : LARGEST_READ;
        if (ReadFile(handle, block + done, piece, &count, NULL)) continue;
        ct_result result = refused(error);
        ct_release(allocator, block);
        return result;
    }
    *bytes = block;
    *size = done;
    return CT_OK;
}

ct_result ct_disk_read(const char *path, size_t limit, const ct_allocator *allocator, void **bytes,
                       size_t *size, ct_error *error) {
    HANDLE handle = open_path(path, GENERIC_READ);
    if (handle == INVALID_HANDLE_VALUE) return refused(error);
    ct_result result = read_open(handle, limit, allocator, bytes, size, error);
    CloseHandle(handle);
    return result;
}
