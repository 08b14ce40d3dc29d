/* Addons: shared libraries that subscribe to hook points. They are trusted native code, with all
 * the rights of the program: load them only from a folder that the user names.
 *
 * An addon is a folder with a manifest, addon.json, a library, and perhaps an `assets` folder:
 *
 *     {"id": "me.halve", "version": "1.0", "library": "halve", "needs": ["me.rules >= 2.1"]}
 *
 *     static bool load(const ct_host *host, ct_error *error) {
 *         ct_handler_def handler = {.type = DAMAGE, .before = halve};
 *         return host->subscribe(host, &handler, error).id != 0;
 *     }
 *     CT_ADDON(.load = load)
 *
 * It links nothing of Cantrip and calls the host through ct_host, so the host may be a static
 * program. hooks.hpp is the same in C++.
 */
#ifndef CANTRIP_ADDON_H
#define CANTRIP_ADDON_H

#include "cantrip/hooks.h"

CT_BEGIN_DECLS

/* Goes up when a release appends to ct_host, ct_addon_def or a descriptor that they take. A host
 * loads addons built for its own number or a lower one. */
#define CT_ADDON_ABI 1

/* Something that one party offers to all: a table of functions, a motion, an element. */
typedef struct ct_offer {
    const char *name; /* several offers may share one */
    uint32_t version;
    const void *value; /* not copied */
} ct_offer;

/* One addon's way into the host, valid until the hooks are destroyed. What is made through it is
 * that addon's, and goes when the addon does. The functions are those of hooks.h. */
typedef struct ct_host ct_host;
struct ct_host {
    uint32_t size, abi;
    const char *id;
    const char *folder; /* NULL for a part of the host itself */

    /* Writes "[id] text" to the host's log. */
    void (*log)(const ct_host *host, const char *format, ...);
    ct_point *(*define)(const ct_host *host, const ct_point_def *def, ct_error *error);
    ct_point *(*find_point)(const ct_host *host, const char *name);
    bool (*live)(const ct_host *host, const char *name);
    ct_subscription (*subscribe)(const ct_host *host, const ct_handler_def *def, ct_error *error);
    void (*unsubscribe)(const ct_host *host, ct_subscription subscription);
    ct_result (*claim_thread)(const ct_host *host, const char *name, ct_error *error);
    ct_result (*moment)(const ct_host *host, const char *moment, ct_error *error);

    ct_result (*offer)(const ct_host *host, const ct_offer *offer, ct_error *error);
    /* The value of offer `index` of that name and at least that version; NULL past the last. */
    const void *(*find_offer)(const ct_host *host, const char *name, uint32_t version, int index);

    /* From inside a handler: treats it as having faulted, as for an exception that it caught.
     * Returns only in an after handler, which is detached. */
    void (*fault)(const ct_host *host, const char *what);
};

/* Each callback may be NULL. Returning false, with the reason in `error`, skips the addon and
 * undoes all that it did. */
typedef struct ct_addon_def {
    uint32_t abi;
    bool (*early)(const ct_host *host, ct_error *error); /* the early stage */
    bool (*load)(const ct_host *host, ct_error *error);  /* the window stage */
    /* Called once its handlers have stopped, if any of its other callbacks succeeded. */
    void (*unload)(const ct_host *host);
} ct_addon_def;

#ifdef _WIN32
#define CT_ADDON_EXPORT __declspec(dllexport)
#else
#define CT_ADDON_EXPORT __attribute__((visibility("default")))
#endif

#ifndef __cplusplus
/* Write it once, with the fields of ct_addon_def. */
#define CT_ADDON(...)                                                                              \
    CT_ADDON_EXPORT const ct_addon_def ct_addon = {.abi = CT_ADDON_ABI, __VA_ARGS__};
#endif

/* For the host -------------------------------------------------------------------------------- */

/* Loads each addon under `folder`: in order of id, except that one comes after those it needs or
 * names in "after". One that cannot load is skipped, logged and listed as a conflict; the call
 * fails only if the folder cannot be read. Load from one thread at a time. */
CT_API ct_result ct_addons_load(ct_hooks *hooks, const char *folder, ct_error *error);
/* The same in two halves, for a host that has work to do between the stages. */
CT_API ct_result ct_addons_load_early(ct_hooks *hooks, const char *folder, ct_error *error);
CT_API void ct_addons_load_window(ct_hooks *hooks);
/* Unloads that addon and those that need it. Not from inside a handler. */
CT_API ct_result ct_addons_unload(ct_hooks *hooks, const char *id, ct_error *error);

/* The table for a part of the host, made on first use and next in load order. NULL gives "host",
 * which is first and owns what hooks.h makes. Returns NULL if memory runs out. */
CT_API const ct_host *ct_hooks_host(ct_hooks *hooks, const char *id);

CT_END_DECLS

#endif
