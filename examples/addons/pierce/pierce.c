/* Shows a contact's before handler, and the library's math. It keeps no state, so it rolls back. */
#include <cantrip/addon.h>
#include <cantrip/points.h>

#define SHARE_LEFT_BY_EACH 0.8f

static const ct_library_api *ct;

static void on_contact(void *payload, void *user) {
    ct_shot_contact_payload *contact = payload;
    (void)user;
    if (!contact->target.id || ct->skill_get_def(contact->skill)->shot.type == CT_SHOT_AREA) return;
    contact->pierce = true;
    contact->damage *= ct->pow(SHARE_LEFT_BY_EACH, (float)contact->pierced);
}

static bool load(const ct_host *host, ct_error *error) {
    static const ct_handler_def HANDLER = {CT_POINT_SHOT_CONTACT, .before = on_contact};
    ct = host->find_offer(host, CT_OFFER_LIBRARY, CT_LIBRARY_API_VERSION, 0);
    return ct && host->subscribe(host, &HANDLER, error).id != 0;
}

CT_ADDON(.load = load)
