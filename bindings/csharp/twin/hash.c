/* Plays the skirmish through the plug-in and prints its hash, to compare between platforms. */
#include "skirmish.h"

#include <inttypes.h>
#include <stdio.h>

enum { FIGHTERS = 16, CAST_FRAMES = 50, FRAMES = 120 };

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: cantrip-csharp-hash STARTER_LIBRARY\n", stderr);
        return 2;
    }
    skirmish *scene = skirmish_create(argv[1], FIGHTERS, CAST_FRAMES);
    if (!scene) return 1;
    uint64_t sum = 0;
    for (int i = 0; i < FRAMES; i++) sum += skirmish_frame(scene);
    printf("%016" PRIx64 " %016" PRIx64, skirmish_hash(scene), sum);
    skirmish_destroy(scene);
    return 0;
}
