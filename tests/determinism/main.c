/* Prints hashes of the parade, of random effects and of the benchmarks' scenes, for
 * scripts/checks/determinism.sh to compare between builds. Within one build it checks every
 * instruction set on one to eight threads itself.
 *
 *     determinism write FILE    also leaves a snapshot from halfway in FILE
 *     determinism read FILE     also goes on from that snapshot
 */
#include "base/hash.h"
#include "determinism/hashes.h"
#include "support/parade.h"
#include "support/random_effect.h"

#include <string.h>

enum { STEPS = 120, HALFWAY = 60, DOWNPOUR_AT = HALFWAY - 4, MOST_BYTES = 16 << 20 };
enum { RANDOM_EFFECTS = 120, RANDOM_STEPS = 20 };

static hashes perform(const parade *p, ct_world_def def, const char *snapshot_path) {
    ct_world *world = ct_world_create(&def, NULL);
    ct_snapshot *snapshot = world ? ct_snapshot_create(world) : NULL;
    require(snapshot, "out of memory");
    hashes h = {0};
    for (parade_script script = {0}; script.step < STEPS;) {
        if (script.step == DOWNPOUR_AT)
            ct_effect_start(world, &(ct_instance_def){p->downpour, .position = {0, 0, 4}}, NULL);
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

static hashes perform_parade(const void *what, ct_world_def def) {
    return perform(what, def, NULL);
}

/* These builds read no files, so the battle and the corpus are made of the parade's parts. */
static void compare_scenes(const parade *p) {
    scene parts = {.rig = p->rig, .cast_action = "wave", .definition_count = PARADE_SKILLS};
    memcpy(parts.skills, p->skills, sizeof p->skills);
    memcpy(parts.effects, p->effects, sizeof p->effects);
    compare_scene(&FOUNTAIN_SCENE, &parts);
    compare_scene(&SWARM_SCENE, &parts);
    compare_scene(&BATTLE_SCENE, &parts);
    parts.definition_count = p->effect_count;
    compare_scene(&CORPUS_SCENE, &parts);
}

static hashes perform_random_effects(const void *what, ct_world_def def) {
    (void)what;
    ct_world *world = ct_world_create(&def, NULL);
    require(world, "out of memory");
    ct_world_set_view(world, &(ct_view){.position = {3, 2, -9}, .forward = {-0.3f, -0.2f, 1}});
    for (uint64_t seed = 0; seed < RANDOM_EFFECTS; seed++) {
        static random_effect made;
        random_effect_fill(&made, seed);
        ct_error error = {0};
        const ct_effect *effect = ct_effect_create(&made.def, NULL, &error);
        require(effect, error.message);
        ct_effect_start(world, &(ct_instance_def){effect, .position.x = 0.1f * (float)seed}, NULL);
        ct_effect_release(effect);
    }
    hashes h = {0};
    for (int step = 0; step < RANDOM_STEPS; step++) {
        ct_world_step(world, 23);
        add_step(&h, world);
    }
    ct_world_destroy(world);
    return h;
}

int main(int count, char **arguments) {
    require(count == 3, "usage: determinism write|read FILE");
    bool writes = strcmp(arguments[1], "write") == 0;
    parade p;
    parade_open(&p, 0);
    ct_world_def def = {
        .seed = 7, .simd = CT_SIMD_SCALAR, .ground.height = parade_ground, .report_moves = true};
    if (writes) perform(&p, def, arguments[2]);
    hashes plain = compare_paths(perform_parade, &p, def);
    def.simd = CT_SIMD_AUTO;
    require(resume(&p, def, arguments[2]) == plain.last, "the snapshot leads to another state");

    def.right_handed = true;
    def.sound_mode = CT_SOUND_EVENTS;
    def.capacity = (ct_capacity){.particles = 300, .instances = 30, .voices = 2};
    print_hashes(stdout, perform(&p, def, NULL));
    compare_scenes(&p);
    compare_paths(perform_random_effects, NULL, (ct_world_def){.seed = 7});
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); simd++) {
        if (ct_simd_available(simd)) fprintf(stderr, "%s ", ct_simd_name(simd));
    }
    parade_close(&p);
    return 0;
}
