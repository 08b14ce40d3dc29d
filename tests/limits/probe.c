/* Takes the library to those limits that the command cannot reach, for tests/cli/limits_test.py.
 *
 *     probe WHAT COUNT [FILE]
 *
 * It prints how many it got, or exits with 1 and the library's error. Memory is left to the exit.
 */
#define _XOPEN_SOURCE 700
#include "cantrip/assets.h"
#include "cantrip/cantrip.h"
#include "cantrip/hooks.h"
#include "cantrip/openal.h"
#include "cantrip/threads.h"

#include "base/memory.h"
#include "effect/effect.h"
#include "effect/frozen_pose.h"
#include "effect/noise.h"
#include "mixin/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static ct_error error;
static ct_world *world;
static ct_assets *assets;
static const char *what, *file;

static bool asked_for(const char *name) {
    return strcmp(what, name) == 0;
}

static const ct_effect *effect_of(const ct_element_def *element) {
    ct_effect_def def = ct_effect_default();
    def.elements = element;
    def.element_count = 1;
    return ct_effect_create(&def, NULL, &error);
}

static const ct_effect *effect_of_size(size_t size) {
    static ct_element_class filler = {.name = "filler"};
    ct_element_def element = ct_element_default();
    element.renderer = ct_renderer_default(CT_RENDERER_CUSTOM);
    element.renderer.custom.element_class = &filler;
    const ct_effect *empty = effect_of(&element);
    filler.state_size =
        size - (asked_for("instance_bytes") ? empty->elements->state_size : empty->bytes);
    return effect_of(&element);
}

static int instance_bytes(int count) {
    const char *warning = ct_effect_warning(effect_of_size((size_t)count), 0);
    if (warning) fprintf(stderr, "warning: %s\n", warning);
    return count;
}

static int instances(int count) {
    ct_instance_def def = {.effect = effect_of_size(asked_for("instances") ? 256 : 1 << 20)};
    for (int i = 0; i < count; i++) ct_effect_start(world, &def, &error);
    return count;
}

static int actors(int count) {
    for (int i = 0; i < count; i++) ct_actor_try_create(world, NULL, &error);
    return count;
}

static int casts(int count) {
    ct_skill_def def = ct_skill_default();
    def.cluster.count = asked_for("shots") ? 64 : 1;
    def.delay_ms = count;
    ct_cast_def cast = {ct_skill_create(&def, NULL, NULL), .point = &(ct_vec3){0, 0, 1},
                        .origin = &(ct_vec3){0}};
    if (asked_for("predict")) return ct_cast_predict(world, &cast, 1, NULL, 0, &error);
    for (int i = 0; i < count; i += def.cluster.count) ct_try_cast(world, &cast, &error);
    return count;
}

static int step(int count) {
    ct_world_step(world, count);
    return (int)ct_world_time_ms(world);
}

/* Lists are zeroes that nothing touches unless they are within their limit. */
static int lists(int count) {
    const void *zeroes = ct_allocate(NULL, (size_t)count, asked_for("image") ? 1 : 64);
    ct_mesh_def mesh = {
        .vertices = zeroes, .indices = zeroes, .bones = zeroes, .bone_count = 1, .image = zeroes};
    ct_channel_def channel = {.position = {zeroes, zeroes, asked_for("keys") ? count : 0}};
    ct_cue_def cue = {CT_CUE_CHILD_ACTION, .swing = zeroes,
                      .swing_count = asked_for("swing") ? count : 0};
    ct_element_def emitter = ct_element_default();
    emitter.shape.type = CT_SHAPE_MESH;
    emitter.shape.mesh.triangles = zeroes;
    emitter.shape.mesh.corner_count = count;
    if (asked_for("corners")) return effect_of(&emitter) ? count : 0;
    if (asked_for("vertices")) mesh.vertex_count = count;
    if (asked_for("indices")) mesh.index_count = count;
    if (asked_for("bones")) mesh.bone_count = count;
    if (asked_for("image")) mesh.image_size = (size_t)count;
    ct_rig_def def = {.joints = &(ct_joint_def){.parent = -1},
                      .joint_count = 1,
                      .meshes = &mesh,
                      .mesh_count = 1,
                      .clips = &(ct_clip_def){"", &channel, .channel_count = 1},
                      .clip_count = 1,
                      .actions = &(ct_action_def){.cues = &cue, .cue_count = 1},
                      .action_count = 1};
    return ct_rig_create(&def, NULL, &error) ? count : 0;
}

static int octaves(int count) {
    ct_arena arena = ct_arena_of(NULL);
    return ct_noise_create(&(ct_noise_def){8, 1, 1 << 20, 0.5f, .octaves = count}, 1, &arena)
        ->octave_count;
}

/* Plays a scene for that many steps, and measures the last. */
static int play(int steps) {
    const ct_scene *scene = ct_assets_scene(assets, file, &error);
    if (!scene) return 0;
    ct_scene_start(world, scene, &error);
    for (int i = 0; i < steps; i++) ct_world_step(world, 20);
    if (asked_for("particles")) return ct_world_get_stats(world).particles;
    if (asked_for("voices")) return ct_world_get_stats(world).voices;
    const ct_draw_list *list = ct_world_draw_list(world);
    if (asked_for("drawn")) return list->vertex_count;
    const ct_frozen_pose *frozen = list->handovers->frozen;
    const ct_frozen_body *last = &frozen->bodies[frozen->body_count - 1];
    return asked_for("frozen") ? frozen->body_count : last->first + last->count;
}

/* With `count` as the `max_load_size`. */
static int load(int count) {
    assets = ct_assets_create(&(ct_assets_def){.max_load_size = (size_t)count}, NULL);
    const ct_asset *asset = ct_assets_inspect(assets, file, &error);
    return asset ? asset->reference_count : 0;
}

/* Checks a file with `kib` more of address space each time, and counts the refusals. */
static int squeeze(int kib) {
    char pages[32] = "";
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (!sizes || !fgets(pages, sizeof pages, sizes)) _Exit(2);
    struct rlimit cap;
    getrlimit(RLIMIT_AS, &cap);
    cap.rlim_cur = strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    int refusals = -1;
    do {
        refusals++;
        error = (ct_error){0};
        cap.rlim_cur += (rlim_t)kib << 10;
        setrlimit(RLIMIT_AS, &cap);
    } while (ct_assets_check(assets, file, &error) == CT_ERROR_MEMORY);
    cap.rlim_cur = cap.rlim_max;
    setrlimit(RLIMIT_AS, &cap);
    return refusals;
}

static bool discard(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    (void)offset, (void)bytes, (void)size;
    if (part >= *(int *)user) *(int *)user = part + 1;
    return true;
}

static int parts(int count) {
    enum { PART = 1024 };
    int used = 0;
    ct_pck_writer_def def = {discard, .user = &used, .version = asked_for("parts") ? 23 : 22,
                             .part_size = PART, .uncompressed = true};
    ct_pck_writer *writer = ct_pck_writer_create(&def, &error);
    ct_pck_writer_add(writer, "a", ct_allocate(NULL, (size_t)count, PART),
                      (size_t)(count - 1) * PART, &error);
    return used;
}

static int threads(int count) {
    return ct_thread_pool_start(count, &(ct_tasks){0}, &error) == CT_OK ? count : 0;
}

static int sounds(int count) {
    ct_assets_mount(assets, ".", &error);
    ct_openal *audio =
        ct_openal_create(&(ct_openal_def){ct_assets_files(assets), .offline = true}, &error);
    for (int i = 0; audio && i < count; i++) {
        ct_sound_command start = {CT_VOICE_START, {(uint64_t)i + 1}, file,        "",
                                  .loop = true,   .flat = true,      .volume = 1, .pitch = 1};
        ct_openal_play(audio, (ct_sounds){&start, .count = 1});
    }
    return audio ? ct_openal_playing_count(audio) : 0;
}

static int point(int count) {
    char name[256] = "a";
    if (asked_for("point_name")) memset(name, 'a', (size_t)count);
    ct_point_def def = {.type = {name, asked_for("payload") ? (uint32_t)count : 8, 1}};
    return ct_point_define(ct_hooks_create(NULL, NULL), &def, &error) ? count : 0;
}

static int pattern(int count) {
    char text[1024] = "";
    for (int i = 0; i < count; i++) snprintf(text + 3 * i, 4, "90 ");
    return ct_pattern_parse(text, "pattern", &(ct_pattern){0}, &error) == CT_OK ? count : 0;
}

static int calls;

static void fire_next(void *payload, void *next) {
    calls++;
    if (next) ct_fire(next, payload);
}

static int nested_calls(int count) {
    ct_hooks *hooks = ct_hooks_create(NULL, NULL);
    ct_point *first = NULL;
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        const ct_point_type type = {name, sizeof(ct_payload), 1};
        ct_point *added = ct_point_define(hooks, &(ct_point_def){.type = type}, &error);
        ct_subscribe(hooks, &(ct_handler_def){type, .before = fire_next, .user = first}, &error);
        first = added;
    }
    if (first) ct_fire(first, &(ct_payload){sizeof(ct_payload), 1});
    return calls;
}

int main(int count, char **arguments) {
    static const struct {
        const char *names;
        int (*run)(int count);
    } PROBES[] = {{" instance_bytes ", instance_bytes},
                  {" instances instance_mib ", instances},
                  {" actors ", actors},
                  {" attacks shots predict ", casts},
                  {" step ", step},
                  {" octaves ", octaves},
                  {" vertices indices bones image keys swing corners ", lists},
                  {" particles voices drawn frozen frozen_frames ", play},
                  {" load ", load},
                  {" squeeze ", squeeze},
                  {" pattern ", pattern},
                  {" parts old_parts ", parts},
                  {" threads ", threads},
                  {" sounds ", sounds},
                  {" point_name payload ", point},
                  {" nested_calls ", nested_calls}};
    if (count < 3) return 2;
    char word[32];
    what = arguments[1];
    file = arguments[3];
    snprintf(word, sizeof word, " %s ", what);
    world = ct_world_create(NULL, NULL);
    assets = ct_assets_create(NULL, NULL);
    for (int i = 0; i < CT_COUNT_OF(PROBES); i++) {
        if (!strstr(PROBES[i].names, word)) continue;
        printf("%d\n", PROBES[i].run((int)strtol(arguments[2], NULL, 10)));
        if (error.code != CT_OK) fprintf(stderr, "%s\n", error.message);
        return error.code != CT_OK;
    }
    return 2;
}
