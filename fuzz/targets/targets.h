/* The fuzz targets. Each takes any bytes, and aborts if the library misbehaves on them. */
#ifndef CT_FUZZ_TARGETS_H
#define CT_FUZZ_TARGETS_H

#include "harness/bytes.h"

typedef struct fuzz_target {
    const char *name;
    void (*run)(fuzz_bytes input);
    bool is_text;
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* NULL if there is none of that name. */
const fuzz_target *fuzz_target_named(const char *name);

void fuzz_sgc(fuzz_bytes input);
void fuzz_gfx(fuzz_bytes input);
void fuzz_json(fuzz_bytes input);
void fuzz_ecm(fuzz_bytes input);
void fuzz_smd(fuzz_bytes input);
void fuzz_bon(fuzz_bytes input);
void fuzz_ski(fuzz_bytes input);
void fuzz_stck(fuzz_bytes input);
void fuzz_tables(fuzz_bytes input);
void fuzz_pck(fuzz_bytes input);
void fuzz_image(fuzz_bytes input);
void fuzz_addon(fuzz_bytes input);
void fuzz_snapshot(fuzz_bytes input);
void fuzz_recording(fuzz_bytes input);

#endif
