/* Playing what has loaded, for a few steps, and reading all that a game would. */
#ifndef CT_FUZZ_PLAY_H
#define CT_FUZZ_PLAY_H

#include "cantrip/assets.h"
#include "cantrip/world.h"

/* A world with small capacities and a view. */
ct_world *fuzz_world_create(void);
/* Reads the events, sounds, draw list and meshes, and checks every index in them. */
void fuzz_read_output(ct_world *world);
/* Takes short and long steps, and reads the output of some. */
void fuzz_run(ct_world *world);

/* Loads a file of any kind, and plays it if it is something that plays. False if refused. */
bool fuzz_play_file(ct_assets *assets, const char *name);

#endif
