#include "fuel.h"

static bool load(const ct_host *host, ct_error *error) {
    bool subscribed =
        host->subscribe(host, &(ct_handler_def){.type = FUEL, .before = add_lap}, error).id;
    host->log(host, "game.fuel is %s", host->live(host, "game.fuel") ? "live" : "not live");
    return subscribed;
}

CT_ADDON(.load = load)
