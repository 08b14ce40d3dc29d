/* libFuzzer's entry points: cantrip-fuzz --target=NAME --game=FOLDER [libFuzzer's arguments] */
#include "harness/checks.h"
#include "harness/game.h"
#include "programs/mutation.h"
#include "targets/targets.h"

#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const fuzz_target *target;

static const char *option(char **arguments, const char *prefix) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
    }
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    const char *game = option(*arguments, "--game=");
    target = fuzz_target_named(option(*arguments, "--target="));
    fuzz_require(target && game, "--target names a target, and --game a folder", NULL);
    fuzz_game_read(game);
    const char *dictionary = option(*arguments, "-dict=");
    if (dictionary) fuzz_read_members(dictionary);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run((fuzz_bytes){bytes, size});
    fuzz_require_all_released();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    size_t mutated = fuzz_mutate(bytes, size, capacity, seed, target->layout);
    return mutated > 0 ? mutated : LLVMFuzzerMutate(bytes, size, capacity);
}
