/* An addon that loads the manual's bindings.json, and is skipped if that fails. */
#include <cantrip/mixin.h>

static bool load(const ct_host *host, ct_error *error) {
    return ct_bindings_load(host, "bindings.json", error) == CT_OK;
}

CT_ADDON(.load = load)
