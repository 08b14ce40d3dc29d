/* The fuzz targets. Each takes any bytes, says whether they loaded, and aborts if the library
 * misbehaves on them. */
#ifndef CT_FUZZ_TARGETS_H
#define CT_FUZZ_TARGETS_H

#include "harness/bytes.h"

/* How an input is laid out, which decides how it is best mutated. */
typedef enum fuzz_layout {
    FUZZ_TEXT,
    FUZZ_BINARY,
    FUZZ_STRUCTS /* offsets rule out most changes of size */
} fuzz_layout;

typedef struct fuzz_target {
    const char *name;
    bool (*run)(fuzz_bytes input);
    fuzz_layout layout;
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* NULL if there is none of that name. */
const fuzz_target *fuzz_target_named(const char *name);

bool fuzz_sgc(fuzz_bytes input);
bool fuzz_gfx(fuzz_bytes input);
bool fuzz_efk(fuzz_bytes input);
bool fuzz_efkmodel(fuzz_bytes input);
bool fuzz_json(fuzz_bytes input);
bool fuzz_ecm(fuzz_bytes input);
bool fuzz_smd(fuzz_bytes input);
bool fuzz_bon(fuzz_bytes input);
bool fuzz_ski(fuzz_bytes input);
bool fuzz_stck(fuzz_bytes input);
bool fuzz_glb(fuzz_bytes input);
bool fuzz_tables(fuzz_bytes input);
bool fuzz_pck(fuzz_bytes input);
bool fuzz_image(fuzz_bytes input);
bool fuzz_addon(fuzz_bytes input);
bool fuzz_snapshot(fuzz_bytes input);
bool fuzz_recording(fuzz_bytes input);

#endif
