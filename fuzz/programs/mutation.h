/* Mutations that keep a file well formed and push its values to their limits. Changes to single
 * bytes seldom get a text past its parser, and seldom make a float extreme. */
#ifndef CT_FUZZ_MUTATION_H
#define CT_FUZZ_MUTATION_H

#include "targets/targets.h"

/* Takes the JSON members from a dictionary, if it has any. */
void fuzz_read_members(const char *path);
/* Returns the new size, or 0 to leave this turn to libFuzzer. */
size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t capacity, unsigned seed, fuzz_layout layout);

#endif
