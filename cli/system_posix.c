#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700

#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_EXTENSION = 16 };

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

bool cli_path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool cli_remove_file(const char *path) {
    return unlink(path) == 0;
}

static bool refuse(const char *path, int code) {
    cli_fail_with("cannot write %s: %s", path, strerror(code));
    return false;
}

static bool is_in_place(const cli_output *output) {
    return strcmp(output->temporary, output->target) == 0;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int create_temporary(cli_output *output, mode_t mode) {
    const char *slash = strrchr(output->target, '/');
    const char *name = slash ? slash + 1 : output->target;
    const char *extension = strrchr(name, '.');
    if (!extension || strlen(extension) > LONGEST_EXTENSION) extension = "";
    int length = snprintf(output->temporary, sizeof output->temporary, "%.*s.cantrip-XXXXXX%s",
                          (int)(name - output->target), output->target, extension);
    errno = ENAMETOOLONG;
    if (length >= CLI_PATH_SIZE) return -1;
    int descriptor = mkstemps(output->temporary, (int)strlen(extension));
    if (descriptor >= 0) {
        fchmod(descriptor, mode);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    return descriptor;
}

bool cli_output_open(cli_output *output, const char *path) {
    *output = (cli_output){.path = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool in_place = exists && !S_ISREG(old.st_mode);
    if (strlen(path) >= CLI_PATH_SIZE) return refuse(path, ENAMETOOLONG);
    if (exists && access(path, W_OK) != 0) return refuse(path, errno);
    if (in_place || !realpath(path, output->target)) memcpy(output->target, path, strlen(path) + 1);

    if (in_place) memcpy(output->temporary, output->target, sizeof output->temporary);
    int descriptor = in_place
                         ? open(path, O_WRONLY | O_CLOEXEC)
                         : create_temporary(output, exists ? old.st_mode & 0777 : new_file_mode());
    if (descriptor < 0) return refuse(path, errno);
    output->stream = fdopen(descriptor, "wb");
    if (output->stream) return true;
    close(descriptor);
    if (!in_place) unlink(output->temporary);
    return refuse(path, ENOMEM);
}

bool cli_output_commit(cli_output *output) {
    int code = 0;
    if (fflush(output->stream) != 0 || ferror(output->stream)) code = errno ? errno : EIO;
    if (fclose(output->stream) != 0 && !code) code = errno;
    output->stream = NULL;
    if (!is_in_place(output)) {
        if (!code && rename(output->temporary, output->target) != 0) code = errno;
        if (code) unlink(output->temporary);
    }
    return !code || refuse(output->path, code);
}

void cli_output_abandon(cli_output *output) {
    if (!output->stream) return;
    fclose(output->stream);
    output->stream = NULL;
    if (!is_in_place(output)) unlink(output->temporary);
}

bool cli_write_file(const char *path, const void *bytes, size_t size) {
    cli_output output;
    if (!cli_output_open(&output, path)) return false;
    if (size > 0) fwrite(bytes, 1, size, output.stream);
    return cli_output_commit(&output);
}

bool cli_make_parent_folders(const char *path) {
    char folder[CLI_PATH_SIZE];
    if (strlen(path) >= sizeof folder) return refuse(path, ENAMETOOLONG);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (slash == path) continue;
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST) return refuse(folder, errno);
    }
    return true;
}
