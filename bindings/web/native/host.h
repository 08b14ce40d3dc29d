/* What the module asks of its JavaScript host, and what it offers beyond the public API. */
#ifndef CT_WEB_HOST_H
#define CT_WEB_HOST_H

#include "cantrip/cantrip.h"
#include "cantrip/document.h"
#include "cantrip/image.h"

#ifdef __wasm__
#define CT_HOST(name) __attribute__((import_module("host"), import_name(#name))) ct_host_##name
#else
#define CT_HOST(name) ct_host_##name
#endif

/* The files of the assets whose call is under way. `resolve` gives a ct_disk_kind; `open` gives a
 * handle from 1, or 0; `entry` writes the name of that number in a folder, if there is one. */
int CT_HOST(resolve)(const char *path, char *real, int room);
int CT_HOST(stamp)(const char *path);
bool CT_HOST(entry)(const char *folder, int index, char *name, int room);
int CT_HOST(open)(const char *path);
double CT_HOST(size)(int handle);
bool CT_HOST(read)(int handle, double offset, void *bytes, size_t size);
void CT_HOST(close)(int handle);

/* Fills the tables of gbk_table.inc. */
void CT_HOST(gbk)(uint16_t *unicode_of_pair, uint32_t *pairs_by_unicode);

void CT_HOST(warn)(const ct_error *problem);
void CT_HOST(visit)(const char *name);
float CT_HOST(height)(float x, float y, float z);
void CT_HOST(sweep)(const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count);

/* JavaScript has no function pointers, so these fill in the ones that lead to the host. */
void ct_web_reporter(ct_reporter *reporter);
void ct_web_ground(ct_ground *ground);
void ct_web_walls(ct_level *level);
ct_result ct_web_list(ct_assets *assets, const char *folder, ct_error *error);

/* Lays a draw list's projected decals on the ground, as batches of its own. The result is valid
 * until the next call with the same `decals`; if memory runs out, it is `list`. */
typedef struct ct_web_decals ct_web_decals;
ct_web_decals *ct_web_decals_create(bool has_ground);
void ct_web_decals_destroy(ct_web_decals *decals);
const ct_draw_list *ct_web_decals_add(ct_web_decals *decals, const ct_draw_list *list);

/* The picture that takes the place of a missing texture. */
bool ct_web_stand_in(const ct_material *material, ct_image *image);

#endif
