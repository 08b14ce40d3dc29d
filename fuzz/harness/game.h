/* A small game in memory, in which the input takes the place of one file. */
#ifndef CT_FUZZ_GAME_H
#define CT_FUZZ_GAME_H

#include "cantrip/assets.h"

#include "harness/bytes.h"
#include "support/parade.h"

/* Reads the folder that seeds.py wrote the game's files to. Call it once, before any target. */
void fuzz_game_read(const char *folder);

/* Assets in which the file `name`, in any folder, holds the input; NULL replaces none. A reference
 * to an effect, a skill or a model that the game lacks finds a stand-in, unless its name begins
 * with "no" or "self". One such ct_assets may exist at a time. */
ct_assets *fuzz_game_open(const char *name, fuzz_bytes input);

/* The game's own character, loaded once: it has hooks, a skin, actions and a child. */
const ct_rig *fuzz_game_character(void);

/* The definitions that snapshots and recordings may name: one of every element and motion. */
const parade *fuzz_game_parade(void);

#endif
