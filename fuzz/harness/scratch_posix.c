#define _XOPEN_SOURCE 700

#include "harness/scratch.h"

#include "harness/checks.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char folder[1024];

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_scratch_folder(void) {
    if (folder[0]) return folder;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/cantrip-fuzz-XXXXXX", parent ? parent : "/tmp");
    fuzz_require(mkdtemp(folder), "a temporary folder can be made", folder);
    atexit(remove_folder);
    return folder;
}

const char *fuzz_scratch_write(const char *name, fuzz_bytes content) {
    static char path[sizeof folder + 64];
    snprintf(path, sizeof path, "%s/%s", fuzz_scratch_folder(), name);
    fuzz_write_file(path, content);
    return path;
}

void fuzz_write_file(const char *path, fuzz_bytes content) {
    remove(path); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(content.at, 1, content.size, file) == content.size;
    fuzz_require(file && fclose(file) == 0 && written, "a file can be written", path);
}
