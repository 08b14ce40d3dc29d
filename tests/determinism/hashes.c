#include "determinism/hashes.h"

#include "base/hash.h"
#include "cantrip/threads.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 8, SCENE_FRAMES = 110, HASH_EVERY_FRAMES = 12 };

void require(bool condition, const char *cause) {
    if (condition) return;
    fprintf(stderr, "determinism: %s\n", cause);
    exit(1);
}

void add_step(hashes *h, ct_world *world) {
    h->last = ct_world_hash(world);
    h->state = ct_hash_number(h->state, h->last);
    h->gameplay = ct_hash_number(h->gameplay, ct_world_gameplay_hash(world));
    const ct_draw_list *list = ct_world_draw_list(world);
    h->picture =
        ct_hash_bytes(h->picture, list->quads, (size_t)list->quad_count * sizeof *list->quads);
    h->picture = ct_hash_bytes(h->picture, list->vertices,
                               (size_t)list->vertex_count * sizeof *list->vertices);
    ct_sounds sounds = ct_world_sounds(world);
    for (int i = 0; i < sounds.count; i++) {
        const ct_sound_command *sound = &sounds.items[i];
        float numbers[] = {sound->volume, sound->pitch, sound->position.x, sound->velocity.z};
        h->sound = ct_hash_bytes(h->sound ^ sound->voice.id, numbers, sizeof numbers);
    }
}

void print_hashes(FILE *stream, hashes h) {
    fprintf(stream,
            "state %016" PRIx64 " gameplay %016" PRIx64 " picture %016" PRIx64 " sound %016" PRIx64
            " snapshot %016" PRIx64 "\n",
            h.state, h.gameplay, h.picture, h.sound, h.snapshot);
}

/* The counts of threads are dealt out among the instruction sets. */
hashes compare_paths(performance *perform, const void *what, ct_world_def def) {
    def.simd = CT_SIMD_SCALAR;
    hashes expected = perform(what, def);
    print_hashes(stdout, expected);
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        do {
            def.simd = ct_simd_name(def.simd + 1) ? def.simd + 1 : CT_SIMD_SCALAR;
        } while (!ct_simd_available(def.simd));
        require(ct_thread_pool_start(threads, &def.tasks, NULL) == CT_OK, "cannot start threads");
        hashes got = perform(what, def);
        ct_thread_pool_stop(&def.tasks);
        if (memcmp(&got, &expected, sizeof got) == 0) continue;
        fprintf(stderr, "%s on %d threads: ", ct_simd_name(def.simd), threads);
        print_hashes(stderr, got);
        require(false, "that differs from scalar on one");
    }
    return expected;
}

typedef struct showing {
    const scene_kind *kind;
    const scene *made_of;
} showing;

static hashes perform_scene(const void *what, ct_world_def def) {
    const showing *shown = what;
    scene s = *shown->made_of;
    s.load = shown->kind == &FOUNTAIN_SCENE ? 0.1 : shown->kind == &SWARM_SCENE ? 0.02 : 0.04;
    s.world = ct_world_create(&def, NULL);
    require(s.world && shown->kind->open(&s, NULL), "cannot open a scene");
    hashes h = {0};
    for (; s.frame < SCENE_FRAMES; s.frame++) {
        shown->kind->direct(&s);
        ct_world_step(s.world, SCENE_STEP_MS);
        if ((SCENE_FRAMES - 1 - s.frame) % HASH_EVERY_FRAMES == 0) add_step(&h, s.world);
    }
    require(ct_world_get_stats(s.world).particles > 0, "a scene has no particles");
    ct_world_destroy(s.world);
    ct_effect_release(s.own_effect);
    return h;
}

void compare_scene(const scene_kind *kind, const scene *made_of) {
    compare_paths(perform_scene, &(showing){kind, made_of}, (ct_world_def){.seed = 7});
}
