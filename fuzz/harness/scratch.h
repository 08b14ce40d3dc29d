/* A temporary folder, for the readers that take nothing but a path. */
#ifndef CT_FUZZ_SCRATCH_H
#define CT_FUZZ_SCRATCH_H

#include "harness/bytes.h"

/* Made on first use under TMPDIR, and removed at exit. */
const char *fuzz_scratch_folder(void);
/* Writes a file in it, and returns its path, which lasts until the next call. */
const char *fuzz_scratch_write(const char *name, fuzz_bytes content);

/* Writes a file anywhere. */
void fuzz_write_file(const char *path, fuzz_bytes content);

#endif
