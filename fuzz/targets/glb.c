/* glTF, as text or binary. */
#include "harness/checks.h"
#include "harness/game.h"
#include "harness/play.h"
#include "targets/targets.h"

#include <stdlib.h>
#include <string.h>

static bool try_model(fuzz_bytes file) {
    ct_assets *assets = fuzz_game_open("models/self.glb", file);
    bool loaded = fuzz_play_file(assets, "models/self.glb");
    ct_assets_destroy(assets);
    return loaded;
}

/* An input is a whole file, or else its JSON and then, after a zero, its buffer. */
bool fuzz_glb(fuzz_bytes input) {
    const unsigned char *json = input.at, *zero = input.size ? memchr(json, 0, input.size) : NULL;
    if (!zero || *json == 'g') return try_model(input);
    uint32_t json_size = (uint32_t)(zero - json),
             buffer_size = (uint32_t)input.size - json_size - 1;
    uint32_t chunk[] = {buffer_size, 0x4E4942};
    uint32_t head[] = {0x46546C67, 2, 28 + json_size + buffer_size, json_size, 0x4E4F534A};
    unsigned char *file = malloc(head[2]);
    fuzz_require(file, "the harness has memory", NULL);
    memcpy(file, head, sizeof head);
    memcpy(file + sizeof head, json, json_size);
    memcpy(file + sizeof head + json_size, chunk, sizeof chunk);
    memcpy(file + sizeof head + json_size + sizeof chunk, zero + 1, buffer_size);
    bool loaded = try_model((fuzz_bytes){file, head[2]});
    free(file);
    return loaded;
}
