/* `cantrip hooks` lists the points that an addon can subscribe to. */
#include <cantrip/addon.h>
#include <cantrip/points.h>

static void enlarge(void *payload, void *user) {
    ct_effect_start_payload *start = payload;
    (void)user;
    start->scale *= 2;
}

static bool load(const ct_host *host, ct_error *error) {
    host->log(host, "loaded");
    ct_handler_def handler = {.type = CT_POINT_EFFECT_START, .before = enlarge};
    return host->subscribe(host, &handler, error).id != 0;
}

CT_ADDON(.load = load)
