/* utf8.manifest makes every narrow path here UTF-8. */
#include "cli/play/system.h"
#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { LONGEST_COMMAND = 32767 };

static volatile LONG interrupted;

double play_clock_ms(void) {
    LARGE_INTEGER ticks, a_second;
    QueryPerformanceFrequency(&a_second);
    QueryPerformanceCounter(&ticks);
    return (double)ticks.QuadPart / (double)a_second.QuadPart * 1e3;
}

play_desktop play_desktop_of_system(void) {
    return (play_desktop){.may_exist = true, .has_desktop_gl = true};
}

void play_forgo_speakers(void) {
    _putenv("ALSOFT_DRIVERS=null");
}

static BOOL WINAPI note_interruption(DWORD kind) {
    interrupted = 1;
    return kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
}

void play_catch_signals(void) {
    SetConsoleCtrlHandler(note_interruption, TRUE);
}

bool play_is_interrupted(void) {
    return interrupted != 0;
}

void play_pass_on_interrupt(void) {
    if (interrupted) ExitProcess(STATUS_CONTROL_C_EXIT);
}

/* Backslashes are doubled only before a quote. False if the line is full. */
static bool append_quoted(char *line, const char *word) {
    size_t used = strlen(line), slashes = 0;
    if (used + 2 * strlen(word) + 4 > LONGEST_COMMAND) return false;
    line[used++] = '"';
    for (;; word++) {
        for (size_t i = 0; (!*word || *word == '"') && i < slashes + (*word == '"'); i++)
            line[used++] = '\\';
        if (!*word) break;
        slashes = *word == '\\' ? slashes + 1 : 0;
        line[used++] = *word;
    }
    memcpy(line + used, "\" ", sizeof "\" ");
    return true;
}

/* Left to itself, Windows would look in the current folder, which may be a stranger's game. */
static bool find_program(const char *name, char path[CLI_PATH_SIZE]) {
    char own[CLI_PATH_SIZE];
    const char *const places[] = {cli_program_folder(own, sizeof own) ? own : NULL, getenv("PATH")};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        DWORD length = places[i] && *places[i]
                           ? SearchPathA(places[i], name, ".exe", CLI_PATH_SIZE, path, NULL)
                           : 0;
        if (length > 0 && length < CLI_PATH_SIZE) return true;
    }
    return false;
}

int play_child_start(play_child *child, const char *const *arguments) {
    char program[CLI_PATH_SIZE], line[LONGEST_COMMAND] = "";
    *child = (play_child){0};
    if (!find_program(arguments[0], program)) return ENOENT;
    for (; *arguments; arguments++) {
        if (!append_quoted(line, *arguments)) return E2BIG;
    }
    HANDLE from, to, messages = GetStdHandle(STD_ERROR_HANDLE);
    if (!CreatePipe(&from, &to, NULL, 0)) return EMFILE;
    SetHandleInformation(from, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = from,
                          .hStdOutput = messages,
                          .hStdError = messages};
    PROCESS_INFORMATION process;
    bool started = CreateProcessA(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &process);
    CloseHandle(from);
    if (!started) {
        CloseHandle(to);
        return ENOEXEC;
    }
    CloseHandle(process.hThread);
    int descriptor = _open_osfhandle((intptr_t)to, _O_WRONLY | _O_NOINHERIT);
    *child =
        (play_child){descriptor < 0 ? NULL : _fdopen(descriptor, "wb"), (intptr_t)process.hProcess};
    if (child->input) return 0;
    if (descriptor < 0) CloseHandle(to);
    if (descriptor >= 0) _close(descriptor);
    play_child_abandon(child);
    return ENOMEM;
}

bool play_child_finish(play_child *child) {
    bool written = child->input && !ferror(child->input);
    if (child->input && fclose(child->input) != 0) written = false;
    DWORD status = 1;
    WaitForSingleObject((HANDLE)child->id, INFINITE);
    GetExitCodeProcess((HANDLE)child->id, &status);
    CloseHandle((HANDLE)child->id);
    *child = (play_child){0};
    return written && status == 0;
}

void play_child_abandon(play_child *child) {
    if (!child->id) return;
    TerminateProcess((HANDLE)child->id, 1);
    play_child_finish(child);
}
