/* Hashes of all that a world gives out, and their comparison between paths. */
#ifndef CT_TESTS_DETERMINISM_HASHES_H
#define CT_TESTS_DETERMINISM_HASHES_H

#include "bench/scenes.h"

#include <stdio.h>

typedef struct hashes {
    uint64_t state, gameplay, picture, sound, snapshot, last;
} hashes;

typedef hashes performance(const void *what, ct_world_def def);

/* Ends the program unless the condition holds. */
void require(bool condition, const char *cause);
void add_step(hashes *h, ct_world *world);
void print_hashes(FILE *stream, hashes h);
/* Prints the hashes of the scalar path on one thread, and requires the same of every instruction
 * set and of one to eight threads. */
hashes compare_paths(performance *perform, const void *what, ct_world_def def);

/* Does that for one of the benchmarks' scenes, at a load that suits a test. `made_of` holds what it
 * needs. */
void compare_scene(const scene_kind *kind, const scene *made_of);

#endif
