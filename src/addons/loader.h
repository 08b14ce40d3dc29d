/* The end of the addons' lives; their start is in cantrip/addon.h. */
#ifndef CT_ADDONS_LOADER_H
#define CT_ADDONS_LOADER_H

#include "cantrip/addon.h"

/* Stops each addon and calls its `unload`, last first. */
void ct_loader_unload_all(ct_hooks *hooks);
/* Closes the libraries. They stay open until now, since payloads may point into them. */
void ct_loader_free(ct_hooks *hooks);

#endif
