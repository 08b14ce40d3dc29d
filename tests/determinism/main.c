/* Prints hashes of the parade, for scripts/checks/determinism.sh to compare between builds. Within
 * one build it checks every instruction set on one to eight threads itself.
 *
 *     determinism write FILE    also leaves a snapshot from halfway in FILE
 *     determinism read FILE     also goes on from that snapshot
 */
#include "base/hash.h"
#include "cantrip/threads.h"
#include "support/parade.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 120, HALFWAY = 60, MOST_THREADS = 8, MOST_BYTES = 16 << 20 };

typedef struct hashes {
    uint64_t state, gameplay, picture, sound, snapshot, last;
} hashes;

static void require(bool condition, const char *cause) {
    if (condition) return;
    fprintf(stderr, "determinism: %s\n", cause);
    exit(1);
}

static void add_step(hashes *h, ct_world *world) {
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

static hashes perform(const parade *p, ct_world_def def, const char *snapshot_path) {
    ct_world *world = ct_world_create(&def, NULL);
    ct_snapshot *snapshot = world ? ct_snapshot_create(world) : NULL;
    require(snapshot, "out of memory");
    hashes h = {0};
    for (parade_script script = {0}; script.step < STEPS;) {
        parade_play(p, world, &script, 1);
        add_step(&h, world);
        if (script.step != HALFWAY) continue;
        size_t size;
        ct_world_save(world, snapshot, NULL);
        const void *bytes = ct_snapshot_bytes(snapshot, &size);
        h.snapshot = ct_hash_bytes(0, bytes, size);
        if (!snapshot_path) continue;
        FILE *file = fopen(snapshot_path, "wb");
        require(file && fwrite(&script, sizeof script, 1, file) && fwrite(bytes, size, 1, file) &&
                    fclose(file) == 0,
                "cannot write the snapshot");
    }
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
    return h;
}

static uint64_t resume(const parade *p, ct_world_def def, const char *path) {
    static unsigned char bytes[MOST_BYTES];
    parade_script script;
    FILE *file = fopen(path, "rb");
    require(file && fread(&script, sizeof script, 1, file), "cannot read the snapshot");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ct_world *world = ct_world_create(&def, NULL);
    ct_error error = {0};
    parade_set_modifiers(p, world);
    require(ct_world_restore_bytes(world, bytes, size, &p->all, &error) == CT_OK, error.message);
    parade_play(p, world, &script, STEPS - HALFWAY);
    uint64_t hash = ct_world_hash(world);
    ct_world_destroy(world);
    return hash;
}

static void print(FILE *stream, hashes h) {
    fprintf(stream,
            "state %016" PRIx64 " gameplay %016" PRIx64 " picture %016" PRIx64 " sound %016" PRIx64
            " snapshot %016" PRIx64 "\n",
            h.state, h.gameplay, h.picture, h.sound, h.snapshot);
}

/* The counts of threads are dealt out among the instruction sets. */
static void compare_paths(const parade *p, ct_world_def def, hashes expected) {
    def.simd = CT_SIMD_SCALAR;
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        do {
            def.simd = ct_simd_name(def.simd + 1) ? def.simd + 1 : CT_SIMD_SCALAR;
        } while (!ct_simd_available(def.simd));
        require(ct_thread_pool_start(threads, &def.tasks, NULL) == CT_OK, "cannot start threads");
        hashes got = perform(p, def, NULL);
        ct_thread_pool_stop(&def.tasks);
        if (memcmp(&got, &expected, sizeof got) == 0) continue;
        fprintf(stderr, "%s on %d threads: ", ct_simd_name(def.simd), threads);
        print(stderr, got);
        require(false, "that differs from scalar on one");
    }
}

int main(int count, char **arguments) {
    require(count == 3, "usage: determinism write|read FILE");
    bool writes = strcmp(arguments[1], "write") == 0;
    parade p;
    parade_open(&p, 0);
    ct_world_def def = {
        .seed = 7, .simd = CT_SIMD_SCALAR, .ground.height = parade_ground, .report_moves = true};
    hashes plain = perform(&p, def, writes ? arguments[2] : NULL);
    print(stdout, plain);
    compare_paths(&p, def, plain);
    def.simd = CT_SIMD_AUTO;
    require(resume(&p, def, arguments[2]) == plain.last, "the snapshot leads to another state");

    def.right_handed = true;
    def.sound_mode = CT_SOUND_EVENTS;
    def.capacity = (ct_capacity){.particles = 300, .instances = 30, .voices = 2};
    print(stdout, perform(&p, def, NULL));
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); simd++) {
        if (ct_simd_available(simd)) fprintf(stderr, "%s ", ct_simd_name(simd));
    }
    parade_close(&p);
    return 0;
}
