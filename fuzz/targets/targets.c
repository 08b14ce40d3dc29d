#include "targets/targets.h"

#include <string.h>

const fuzz_target fuzz_targets[] = {
    {"sgc", fuzz_sgc, FUZZ_TEXT},
    {"gfx", fuzz_gfx, FUZZ_TEXT},
    {"efk", fuzz_efk, FUZZ_BINARY},
    {"efkmodel", fuzz_efkmodel, FUZZ_BINARY},
    {"json", fuzz_json, FUZZ_TEXT},
    {"effect2", fuzz_json, FUZZ_TEXT},
    {"ecm", fuzz_ecm, FUZZ_TEXT},
    {"smd", fuzz_smd, FUZZ_BINARY},
    {"bon", fuzz_bon, FUZZ_BINARY},
    {"ski", fuzz_ski, FUZZ_BINARY},
    {"stck", fuzz_stck, FUZZ_BINARY},
    {"glb", fuzz_glb, FUZZ_TEXT},
    {"tables", fuzz_tables, FUZZ_TEXT},
    {"pck", fuzz_pck, FUZZ_BINARY},
    {"image", fuzz_image, FUZZ_BINARY},
    {"addon", fuzz_addon, FUZZ_TEXT},
    {"snapshot", fuzz_snapshot, FUZZ_STRUCTS},
    {"recording", fuzz_recording, FUZZ_STRUCTS},
    {0},
};

const fuzz_target *fuzz_target_named(const char *name) {
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) == 0) return target;
    }
    return NULL;
}
