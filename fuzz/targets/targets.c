#include "targets/targets.h"

#include <string.h>

const fuzz_target fuzz_targets[] = {
    {"sgc", fuzz_sgc, .is_text = true},
    {"gfx", fuzz_gfx, .is_text = true},
    {"json", fuzz_json, .is_text = true},
    {"ecm", fuzz_ecm, .is_text = true},
    {"smd", fuzz_smd, .is_text = false},
    {"bon", fuzz_bon, .is_text = false},
    {"ski", fuzz_ski, .is_text = false},
    {"stck", fuzz_stck, .is_text = false},
    {"tables", fuzz_tables, .is_text = true},
    {"pck", fuzz_pck, .is_text = false},
    {"image", fuzz_image, .is_text = false},
    {"addon", fuzz_addon, .is_text = true},
    {"snapshot", fuzz_snapshot, .is_text = false},
    {"recording", fuzz_recording, .is_text = false},
    {0},
};

const fuzz_target *fuzz_target_named(const char *name) {
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) == 0) return target;
    }
    return NULL;
}
