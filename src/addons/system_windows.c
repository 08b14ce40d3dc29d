#include "addons/system.h"

#include "addons/thread.h"
#include "base/error.h"

#include <io.h>
#include <string.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t text[CT_MAX_ADDON_PATH];
} wide_path;

static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
static CRITICAL_SECTION mutex;
/* The first is for finding a thread's record; only the second tells when the thread ends. */
static DWORD thread_slot = TLS_OUT_OF_INDEXES, ending_slot = FLS_OUT_OF_INDEXES;

static void WINAPI end_thread(void *thread) {
    if (!thread || thread != ct_system_thread()) return;
    TlsSetValue(thread_slot, NULL);
    ct_thread_end(thread);
}

static BOOL CALLBACK start(INIT_ONCE *unused_once, void *unused_argument, void **unused_context) {
    (void)unused_once, (void)unused_argument, (void)unused_context;
    InitializeCriticalSection(&mutex);
    thread_slot = TlsAlloc();
    ending_slot = FlsAlloc(end_thread);
    return TRUE;
}

void ct_system_lock(void) {
    InitOnceExecuteOnce(&once, start, NULL, NULL);
    EnterCriticalSection(&mutex);
}

void ct_system_unlock(void) {
    LeaveCriticalSection(&mutex);
}

void ct_system_yield(void) {
    Sleep(1);
}

uint64_t ct_system_now_ns(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(ticks.QuadPart / rate.QuadPart * 1000000000 +
                      ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

/* Wine has the function below, but it does nothing there. */
bool ct_system_has_barrier(void) {
    return !GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
}

void ct_system_barrier(void) {
    if (ct_system_has_barrier()) FlushProcessWriteBuffers();
}

bool ct_system_adopt_thread(ct_thread *thread) {
    return FlsSetValue(ending_slot, thread) && TlsSetValue(thread_slot, thread);
}

/* A point may cover code that sets or reads the last error, which TlsGetValue clears. */
ct_thread *ct_system_thread(void) {
    DWORD last_error = GetLastError();
    ct_thread *thread = TlsGetValue(thread_slot);
    SetLastError(last_error);
    return thread;
}

static wide_path widen(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, CT_MAX_ADDON_PATH)) wide.text[0] = 0;
    return wide;
}

static void narrow(const wchar_t *wide, char text[CT_MAX_ADDON_PATH]) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, CT_MAX_ADDON_PATH, NULL, NULL))
        text[0] = 0;
}

FILE *ct_system_open(const char *path, bool to_write) {
    return _wfopen(widen(path).text, to_write ? L"wb" : L"rb");
}

bool ct_system_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool ct_system_replace(const char *from, const char *to) {
    if (to && MoveFileExW(widen(from).text, widen(to).text, MOVEFILE_REPLACE_EXISTING)) return true;
    DeleteFileW(widen(from).text);
    return false;
}

void ct_system_make_folder(const char *path) {
    CreateDirectoryW(widen(path).text, NULL);
}

bool ct_system_is_folder(const char *path) {
    DWORD attributes = GetFileAttributesW(widen(path).text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool ct_system_is_file(const char *path) {
    return !(GetFileAttributesW(widen(path).text) & FILE_ATTRIBUTE_DIRECTORY);
}

bool ct_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    char text[CT_MAX_ADDON_PATH];
    snprintf(text, sizeof text, "%s/*", folder);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen(text).text, &entry);
    if (listing == INVALID_HANDLE_VALUE) return false;
    do {
        narrow(entry.cFileName, text);
        visit(user, text);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

unsigned long ct_system_process_id(void) {
    return GetCurrentProcessId();
}

/* Its own dependencies are sought beside it and in the system, never in the current folder. */
void *ct_library_open(const char *path, ct_error *error) {
    wide_path full = {{0}};
    GetFullPathNameW(widen(path).text, CT_MAX_ADDON_PATH, full.text, NULL);
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = LoadLibraryExW(
        full.text, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    DWORD code = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (!library) {
        const char *cause = code == ERROR_MOD_NOT_FOUND    ? "a library that it needs is missing"
                            : code == ERROR_BAD_EXE_FORMAT ? "it is not a library for this system"
                                                           : "Windows refused it";
        ct_fail(error, CT_ERROR_IO, "its library will not load: %s: %s (error %lu)", path, cause,
                code);
    }
    return library;
}

const void *ct_library_symbol(void *library, const char *name) {
    return (const void *)(uintptr_t)GetProcAddress(library, name);
}

void ct_library_close(void *library) {
    FreeLibrary(library);
}

void ct_library_locate(uintptr_t address, char *text, size_t capacity) {
    DWORD flags =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module;
    wchar_t path[MAX_PATH];
    if (!address || !GetModuleHandleExW(flags, (const wchar_t *)address, &module) ||
        !GetModuleFileNameW(module, path, MAX_PATH)) {
        snprintf(text, capacity, "0x%llx", (unsigned long long)address);
        return;
    }
    const wchar_t *slash = wcsrchr(path, L'\\');
    char name[CT_MAX_ADDON_PATH];
    narrow(slash ? slash + 1 : path, name);
    snprintf(text, capacity, "%.200s+0x%llx", name,
             (unsigned long long)(address - (uintptr_t)module));
}
