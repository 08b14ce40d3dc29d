/* A program that runs one piece of work again and again, failing each allocation in turn.
 *
 *     starved WORK ARGUMENT...
 *
 * Its arenas ask the allocator for every single item, so each place that allocates is reached.
 * tests/cli/memory_test.py writes the files. */
#ifndef CT_TESTS_STARVED_H
#define CT_TESTS_STARVED_H

#include "cantrip/assets.h"

#include "support/counting_allocator.h"

extern allocation_counts counts;
extern ct_error error;

/* Ends the program, saying which allocation was being failed. */
_Noreturn void give_up(const char *what, const char *file, int line);
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))

/* Checks that `error` blames a failure that did happen, and lets all later allocations succeed. */
void relieve(const char *call, const char *file, int line);
/* A call may fail for lack of memory, and must then work when it is made again. */
#define RETRY(succeeds)                                                                            \
    while (!(succeeds)) relieve(#succeeds, __FILE__, __LINE__)

/* Mounts the paths, of which the last is NULL. */
ct_assets *starved_assets(char **mounts, struct ct_hooks *hooks);

/* Each returns a hash of its results, which must not depend on what failed; or 0 if the library has
 * counted something as left out. The arguments end with NULL. */
uint64_t load_file(char **arguments);
uint64_t use_tools(char **arguments);
uint64_t stream_files(char **arguments);
uint64_t reload_files(char **arguments);
uint64_t convert_document(char **arguments);
uint64_t pack_folder(char **arguments);
uint64_t play_scene(char **arguments);
uint64_t play_parade(char **arguments);

#endif
