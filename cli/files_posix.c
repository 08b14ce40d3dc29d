#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE
#define _XOPEN_SOURCE 700

#include "cli/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_TRIES = 100, MOST_UNFINISHED = 2 * CT_MAX_PCK_PARTS };

/* The descriptor of stdout or stderr if it is this file, as after `--log /dev/stdout >> all`. */
static int standard_stream_of(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat open;
        if (fstat(descriptor, &open) == 0 && open.st_dev == file->st_dev &&
            open.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

cli_file_facts cli_examine(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (cli_file_facts){0};
    bool is_folder = S_ISDIR(status.st_mode);
    return (cli_file_facts){.exists = true,
                            .is_stream = S_ISREG(status.st_mode) ? standard_stream_of(&status) >= 0
                                                                 : !is_folder,
                            .is_folder = is_folder,
                            .volume = status.st_dev,
                            .number = status.st_ino,
                            .size = (uint64_t)status.st_size};
}

static bool join(char out[CLI_PATH_SIZE], const char *folder, const char *name) {
    const char *slash = !*folder || strcmp(folder, "/") == 0 ? "" : "/";
    if (snprintf(out, CLI_PATH_SIZE, "%s%s%s", folder, slash, name) < CLI_PATH_SIZE) return true;
    errno = ENAMETOOLONG;
    return false;
}

bool cli_resolve_path(const char *path, char real[CLI_PATH_SIZE]) {
    char next[CLI_PATH_SIZE], folder[CLI_PATH_SIZE], link[CLI_PATH_SIZE];
    if (!join(next, "", path)) return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        if (realpath(next, real)) return true;
        if (errno != ENOENT) return false;
        char *slash = strrchr(next, '/');
        if (slash) *slash = '\0';
        if (!realpath(slash == next ? "/" : slash ? next : ".", folder)) return false;
        if (!join(real, folder, slash ? slash + 1 : next)) return false;
        ssize_t length = readlink(real, link, sizeof link - 1);
        if (length < 0) return true;
        link[length] = '\0';
        if (!join(next, link[0] == '/' ? "" : folder, link)) return false;
    }
    errno = ELOOP;
    return false;
}

bool cli_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool cli_remove_file(const char *path) {
    return unlink(path) == 0;
}

void cli_list_folder(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        visit(user, entry->d_name);
    }
    closedir(listing);
}

static FILE *stream_of(int descriptor) {
    if (descriptor < 0) return NULL;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
}

FILE *cli_open_stream(const char *path) {
    struct stat status;
    int standard = stat(path, &status) == 0 ? standard_stream_of(&status) : -1;
    return stream_of(standard >= 0 ? dup(standard) : open(path, O_WRONLY));
}

/* EINVAL comes from a file system that has nothing to sync. */
bool cli_sync_file(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

void cli_sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

static const char *_Atomic unfinished[MOST_UNFINISHED];

static void replace_unfinished(const char *old, const char *name) {
    for (int i = 0; i < MOST_UNFINISHED; i++) {
        if (unfinished[i] != old) continue;
        unfinished[i] = name;
        return;
    }
}

static void remove_unfinished(int number) {
    for (int i = 0; i < MOST_UNFINISHED; i++) {
        const char *name = unfinished[i];
        if (name) unlink(name);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that the command already handles or ignores is left to it. */
static void clean_up_on_signals(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    static bool done;
    struct sigaction cleaning = {.sa_handler = remove_unfinished}, before;
    for (size_t i = 0; !done && i < sizeof ENDING / sizeof *ENDING; i++) {
        sigaction(ENDING[i], NULL, &before);
        if (before.sa_handler == SIG_DFL) sigaction(ENDING[i], &cleaning, NULL);
    }
    done = true;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The lock says that its command is running. Until it is taken, another may remove the file. */
static int create_locked(char *name, int extension_length) {
    char *blanks = name + strlen(name) - extension_length - strlen("XXXXXX");
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        memset(blanks, 'X', strlen("XXXXXX"));
        int descriptor = mkstemps(name, extension_length);
        if (descriptor < 0) return -1;
        flock(descriptor, LOCK_EX);
        if (access(name, F_OK) == 0) return descriptor;
        close(descriptor);
    }
    return -1;
}

FILE *cli_temporary_create(char *name, int extension_length, const char *target) {
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && access(target, W_OK) != 0) return NULL;
    clean_up_on_signals();
    int descriptor = create_locked(name, extension_length);
    if (descriptor < 0) return NULL;
    fchmod(descriptor, exists ? old.st_mode & 0777 : new_file_mode());
    FILE *stream = stream_of(descriptor);
    if (stream) replace_unfinished(NULL, name);
    if (!stream) unlink(name);
    return stream;
}

/* It is closed last, to hold the lock. The sync before has reported all that closing could. */
bool cli_temporary_rename(FILE *stream, const char *name, const char *target) {
    if (rename(name, target) != 0) {
        int code = errno;
        cli_temporary_discard(stream, name);
        errno = code;
        return false;
    }
    replace_unfinished(name, NULL);
    fclose(stream);
    return true;
}

void cli_temporary_discard(FILE *stream, const char *name) {
    unlink(name);
    replace_unfinished(name, NULL);
    fclose(stream);
}

void cli_temporary_remove_stale(const char *name) {
    int descriptor = open(name, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(name);
    close(descriptor);
}

/* Its last holder removes it, so the file that was waited for may no longer have the name. */
FILE *cli_temporary_claim(const char *name, bool wait) {
    clean_up_on_signals();
    for (;;) {
        FILE *stream = stream_of(open(name, O_RDWR | O_CREAT | O_NOFOLLOW, 0666));
        if (!stream) return NULL;
        struct stat held, named;
        bool locked = flock(fileno(stream), wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
        int code = errno;
        if (locked && fstat(fileno(stream), &held) == 0 && stat(name, &named) == 0 &&
            held.st_ino == named.st_ino) {
            replace_unfinished(NULL, name);
            return stream;
        }
        fclose(stream);
        errno = code;
        if (!locked) return NULL;
    }
}
