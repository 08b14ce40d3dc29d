/* A temporary folder for a test to fill, which is also its working folder. */
#ifndef CT_TESTS_ASSETS_SCRATCH_H
#define CT_TESTS_ASSETS_SCRATCH_H

#include "cantrip/assets.h"

#include "support/check.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    char folder[64];
    ct_assets *assets;
    ct_error error, warning; /* the last of each */
    int warnings;
} scratch;

static void hear(void *user, const ct_error *problem) {
    (void)user;
    scratch.warning = *problem;
    scratch.warnings++;
}

static int enter_scratch(void **state) {
    (void)state;
    memset(&scratch, 0, sizeof scratch);
    snprintf(scratch.folder, sizeof scratch.folder, "/tmp/cantrip-test-XXXXXX");
    scratch.assets = ct_assets_create(&(ct_assets_def){.reporter = {.warn = hear}}, NULL);
    return scratch.assets && mkdtemp(scratch.folder) ? chdir(scratch.folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int leave_scratch(void **state) {
    (void)state;
    ct_assets_destroy(scratch.assets);
    return chdir("/") || nftw(scratch.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* Writes a file, and the folders that lead to it. */
static inline void put_bytes(const char *path, const void *bytes, size_t size) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[256];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(bytes, 1, size, file);
    assert_int_equal(fclose(file), 0);
}

static inline void put(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

static inline void mount(const char *folder) {
    assert_int_equal(ct_assets_mount(scratch.assets, folder, &scratch.error), CT_OK);
}

#endif
