#include "hooks/support/harness.h"

#include <windows.h>

int run_child(const char *const *arguments, const char *output) {
    char line[4096] = "";
    for (; *arguments; arguments++) {
        snprintf(line + strlen(line), sizeof line - strlen(line), "\"%s\" ", *arguments);
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE file = CreateFileA(output, GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
    STARTUPINFOA start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = file, .hStdError = file};
    PROCESS_INFORMATION child;
    assert_true(CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child));
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    CloseHandle(file);
    return (int)status;
}
