#include "cli/output.h"

#include "cli/files.h"
#include "cli/inputs.h"
#include "cli/tally.h"

#include <errno.h>
#include <string.h>

#define TEMPORARY_PREFIX CT_TEMPORARY_PREFIX "tmp-"
enum { LONGEST_EXTENSION = 16, LONGEST_LOCK_NAME = 200, BLOCK_BYTES = 64 << 10 };

static bool refuse(const char *path, int code) {
    cli_fail_with("cannot write %s: %s", path, strerror(code ? code : EIO));
    return false;
}

static bool may_overwrite(const char *path, const cli_file_facts *old, cli_overwrite overwrite) {
    if (old->is_folder) return refuse(path, EISDIR);
    if (overwrite == CLI_OVERWRITE_NOTHING && old->exists) {
        cli_fail_with("%s: already exists; add --force to replace it", path);
        return false;
    }
    if (overwrite == CLI_OVERWRITE_OUTPUTS && cli_is_input(path)) {
        cli_fail_with("%s: is an input of this command; give the output another name", path);
        return false;
    }
    return true;
}

static void folder_of(const cli_output *output, char folder[CLI_PATH_SIZE]) {
    const char *name = strrchr(output->target, '/') + 1;
    snprintf(folder, CLI_PATH_SIZE, "%.*s", (int)(name - output->target), output->target);
}

static void remove_if_stale(void *folder, const char *name) {
    char path[CLI_PATH_SIZE];
    if (strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0 &&
        snprintf(path, sizeof path, "%s%s", (const char *)folder, name) < CLI_PATH_SIZE) {
        cli_temporary_remove_stale(path);
    }
}

/* The first output in a folder clears away what killed commands have left there. */
static FILE *create_temporary(cli_output *output) {
    static cli_tally cleared;
    char folder[CLI_PATH_SIZE];
    folder_of(output, folder);
    if (cli_tally_count(&cleared, folder) == 1) cli_list_folder(folder, remove_if_stale, folder);
    const char *extension = strrchr(output->target + strlen(folder), '.');
    if (!extension || strlen(extension) > LONGEST_EXTENSION) extension = "";
    int length = snprintf(output->temporary, sizeof output->temporary,
                          "%s" TEMPORARY_PREFIX "XXXXXX%s", folder, extension);
    errno = ENAMETOOLONG;
    if (length >= CLI_PATH_SIZE) return NULL;
    return cli_temporary_create(output->temporary, (int)strlen(extension), output->target);
}

bool cli_output_open(cli_output *output, const char *path, cli_overwrite overwrite) {
    cli_file_facts old = cli_examine(path);
    *output = (cli_output){.path = path, .overwrite = overwrite, .in_place = old.is_stream};
    if (strlen(path) >= CLI_PATH_SIZE) return refuse(path, ENAMETOOLONG);
    if (!may_overwrite(path, &old, overwrite)) return false;
    if (output->in_place) {
        memcpy(output->target, path, strlen(path) + 1);
        memcpy(output->temporary, path, strlen(path) + 1);
        output->stream = cli_open_stream(path);
    } else if (cli_resolve_path(path, output->target)) {
        output->stream = create_temporary(output);
    }
    return output->stream || refuse(path, errno);
}

static bool append_file(cli_output *output, const char *path) {
    char block[BLOCK_BYTES];
    FILE *from = fopen(path, "rb");
    bool written = true;
    while (from && written && !feof(from) && !ferror(from)) {
        size_t size = fread(block, 1, sizeof block, from);
        written = fwrite(block, 1, size, output->stream) == size;
    }
    int code = errno;
    bool read = from && !ferror(from);
    if (from) fclose(from);
    if (!read) cli_fail_with("cannot read %s: %s", path, strerror(code));
    return read && (written || refuse(output->path, code));
}

static bool have_same_bytes(const char *first, const char *second) {
    FILE *a = fopen(first, "rb"), *b = fopen(second, "rb");
    bool same = a && b;
    for (int byte = 0; same && byte != EOF;) {
        byte = getc(a);
        same = byte == getc(b) && !ferror(a) && !ferror(b);
    }
    if (a) fclose(a);
    if (b) fclose(b);
    return same;
}

void cli_output_flush(cli_output *output) {
    if (output->failure || (fflush(output->stream) == 0 && !ferror(output->stream))) return;
    output->failure = errno ? errno : EIO;
}

void cli_output_sync(cli_output *output) {
    cli_output_flush(output);
    if (output->failure || output->synced || output->in_place) return;
    output->synced = cli_sync_file(output->stream);
    if (!output->synced) output->failure = errno ? errno : EIO;
}

/* The rule is applied again, as the command may have found more inputs since it was opened. */
bool cli_output_finish(cli_output *output) {
    const char *path = output->path;
    if (output->ready) return true;
    cli_output_sync(output);
    if (output->failure) return refuse(path, output->failure);
    if (!output->in_place) {
        cli_file_facts old = cli_examine(output->target);
        if (!may_overwrite(path, &old, output->overwrite)) return false;
        if (output->overwrite == CLI_OVERWRITE_FORCED && old.exists && cli_is_input(path) &&
            !have_same_bytes(output->temporary, output->target) &&
            !cli_back_up(path, "is both an input and an output")) {
            return false;
        }
    }
    output->ready = true;
    return true;
}

bool cli_output_commit(cli_output *output) {
    if (!cli_output_finish(output)) {
        cli_output_abandon(output);
        return false;
    }
    FILE *stream = output->stream;
    output->stream = NULL;
    bool placed = output->in_place
                      ? fclose(stream) == 0
                      : cli_temporary_rename(stream, output->temporary, output->target);
    return placed || refuse(output->path, errno);
}

void cli_output_abandon(cli_output *output) {
    if (!output->stream) return;
    if (output->in_place) fclose(output->stream);
    if (!output->in_place) cli_temporary_discard(output->stream, output->temporary);
    output->stream = NULL;
}

void cli_output_sync_folder(const cli_output *output) {
    char folder[CLI_PATH_SIZE];
    if (output->in_place) return;
    folder_of(output, folder);
    cli_sync_folder(folder);
}

void cli_lock_take(cli_lock *lock, const char *path) {
    char target[CLI_PATH_SIZE];
    lock->stream = NULL;
    if (!cli_resolve_path(path, target)) return;
    const char *name = strrchr(target, '/') + 1;
    if (snprintf(lock->name, sizeof lock->name, "%.*s" TEMPORARY_PREFIX "%.*s.lock",
                 (int)(name - target), target, LONGEST_LOCK_NAME, name) >= CLI_PATH_SIZE) {
        return;
    }
    lock->stream = cli_temporary_claim(lock->name, false);
    if (lock->stream || errno != EWOULDBLOCK) return;
    cli_warn("%s: waiting for another command to finish writing it", path);
    lock->stream = cli_temporary_claim(lock->name, true);
}

void cli_lock_release(cli_lock *lock) {
    if (lock->stream) cli_temporary_discard(lock->stream, lock->name);
    lock->stream = NULL;
}

/* From the inside out, since a drive or a server can be neither found nor made. */
static bool make_parent_folders(char *path) {
    char *end = path + strlen(path);
    while (end > path && cli_fold(*end) != '/') end--;
    char slash = *end;
    if (end == path) return true;
    *end = '\0';
    bool made = cli_examine(path).is_folder ||
                (make_parent_folders(path) && (cli_make_folder(path) || refuse(path, errno)));
    *end = slash;
    return made;
}

bool cli_make_parent_folders(const char *path) {
    char copy[CLI_PATH_SIZE];
    if (strlen(path) >= sizeof copy) return refuse(path, ENAMETOOLONG);
    return make_parent_folders(memcpy(copy, path, strlen(path) + 1));
}

bool cli_prepare_path(char whole[CLI_PATH_SIZE], const char *folder, const char *path) {
    const char *slash = folder && !cli_has_extension(folder, "/") ? "/" : "";
    if (snprintf(whole, CLI_PATH_SIZE, "%s%s%s", folder ? folder : "", slash, path) < CLI_PATH_SIZE)
        return make_parent_folders(whole);
    cli_fail_with("%s: the new path is too long", path);
    return false;
}

bool cli_save(const char *folder, const char *path, const void *bytes, size_t size,
              cli_overwrite overwrite) {
    char whole[CLI_PATH_SIZE];
    cli_output output;
    if (!cli_prepare_path(whole, folder, path) || !cli_output_open(&output, whole, overwrite))
        return false;
    if (size > 0) fwrite(bytes, 1, size, output.stream);
    return cli_output_commit(&output);
}

bool cli_back_up(const char *path, const char *why) {
    char name[CLI_PATH_SIZE + 16];
    snprintf(name, sizeof name, "%s.bak", path);
    for (int i = 2; cli_examine(name).exists; i++) snprintf(name, sizeof name, "%s.bak%d", path, i);
    cli_output copy;
    bool kept = cli_output_open(&copy, name, CLI_OVERWRITE_NOTHING) && append_file(&copy, path) &&
                cli_output_commit(&copy);
    cli_output_abandon(&copy);
    if (kept) cli_output_sync_folder(&copy);
    if (kept) cli_warn("%s %s; the old file is kept as %s", path, why, name);
    return kept;
}
