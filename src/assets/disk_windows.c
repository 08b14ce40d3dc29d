#include "assets/disk.h"

#include "assets/path.h"
#include "base/error.h"
#include "base/hash.h"

#include <string.h>
#include <windows.h>

enum { LARGEST_READ = 1 << 30 };

static ct_result refused(ct_error *error) {
    return ct_fail(error, CT_ERROR_IO, "cannot be read: Windows error %lu", GetLastError());
}

static bool widen(const char *path, wchar_t wide[CT_PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, CT_PATH_SIZE) > 0;
}

static bool narrow(const wchar_t *wide, char path[CT_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, CT_PATH_SIZE, NULL, NULL) > 0;
}

static HANDLE open_shared(const char *path, DWORD access) {
    wchar_t wide[CT_PATH_SIZE];
    if (!widen(path, wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static ct_disk_kind kind_of(HANDLE handle, BY_HANDLE_FILE_INFORMATION *facts) {
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, facts)) {
        return CT_DISK_SPECIAL;
    }
    return facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CT_DISK_FOLDER : CT_DISK_FILE;
}

/* The system answers with \\?\C:\folder or \\?\UNC\server\share. */
static bool spell(HANDLE handle, char real[CT_PATH_SIZE]) {
    wchar_t wide[CT_PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(handle, wide, CT_PATH_SIZE, 0);
    if (length < 4 || length >= CT_PATH_SIZE) return false;
    bool shared = wcsncmp(wide + 4, L"UNC\\", 4) == 0;
    if (shared) wide[6] = L'\\';
    if (!narrow(wide + (shared ? 6 : 4), real)) return false;
    for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    return true;
}

ct_disk_kind ct_disk_resolve(const char *path, char real[CT_PATH_SIZE]) {
    HANDLE handle = open_shared(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return CT_DISK_ABSENT;
    BY_HANDLE_FILE_INFORMATION facts;
    ct_disk_kind kind = kind_of(handle, &facts);
    if (kind != CT_DISK_SPECIAL && !spell(handle, real)) kind = CT_DISK_ABSENT;
    CloseHandle(handle);
    return kind;
}

static uint64_t hundreds_of_ns(FILETIME time) {
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

uint64_t ct_disk_stamp(const char *path) {
    HANDLE handle = open_shared(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return 1;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    kind_of(handle, &facts);
    CloseHandle(handle);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    LARGE_INTEGER moment = {0};
    if (hundreds_of_ns(now) - hundreds_of_ns(facts.ftLastWriteTime) <=
        CT_DISK_SETTLING_MS * 10000ULL) {
        QueryPerformanceCounter(&moment);
    }
    facts.ftLastAccessTime = (FILETIME){moment.LowPart, (DWORD)moment.HighPart};
    return ct_hash_bytes(0, &facts, sizeof facts) | 1;
}

ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error) {
    char name[CT_PATH_SIZE];
    wchar_t wide[CT_PATH_SIZE];
    WIN32_FIND_DATAW entry;
    if (!ct_path_join(name, folder, "*") || !widen(name, wide)) return refused(error);
    HANDLE listing = FindFirstFileW(wide, &entry);
    if (listing == INVALID_HANDLE_VALUE) return refused(error);
    for (bool more = true; more; more = more && FindNextFileW(listing, &entry)) {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            more = visit(user, name);
        }
    }
    FindClose(listing);
    return CT_OK;
}

ct_result ct_disk_open(const char *path, ct_disk_file *file, ct_error *error) {
    HANDLE handle = open_shared(path, GENERIC_READ);
    if (handle == INVALID_HANDLE_VALUE) return refused(error);
    BY_HANDLE_FILE_INFORMATION facts;
    if (kind_of(handle, &facts) != CT_DISK_FILE) {
        CloseHandle(handle);
        return ct_fail(error, CT_ERROR_INVALID, "is not a regular file");
    }
    *file =
        (ct_disk_file){(intptr_t)handle, (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow};
    return CT_OK;
}

ct_result ct_disk_read_at(const ct_disk_file *file, uint64_t offset, void *bytes, size_t size,
                          ct_error *error) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done),
                         .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD count = size - done < LARGEST_READ ? (DWORD)(size - done) : LARGEST_READ;
        if (!ReadFile((HANDLE)file->handle, (char *)bytes + done, count, &count, &at) || !count) {
            return refused(error);
        }
        done += count;
    }
    return CT_OK;
}

void ct_disk_close(const ct_disk_file *file) {
    CloseHandle((HANDLE)file->handle);
}
