/* A generated game in temporary archives, read from a warm page cache. Times are the thread's
 * processor time, the best of three. The full size is built only when this benchmark is named. */
#include "cantrip/cantrip.h"

#include "assets/pck/reader.h"
#include "bench/bench.h"
#include "cli/output.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_BYTES = 10800, TRIES = 3, HEADER_BYTES = 16 };

#define EMITTER "{\"type\": \"point_emitter\", \"texture\": \"1.dds\"}"
static const char EFFECT[] = "{\"elements\": [" EMITTER "," EMITTER "," EMITTER "," EMITTER "]}";

typedef struct game {
    cli_output output; /* never committed, so closing it removes it */
    char wanted[CLI_PATH_SIZE];
    size_t live_bytes, peak_bytes;
    ct_assets *assets;
    int checked;
    bool failed;
    void (*job)(void *);
    void *job_data;
} game;

static bool write_bytes(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    FILE *stream = user;
    return part == 0 && (offset > 0 || fseek(stream, 0, SEEK_SET) == 0) &&
           fwrite(bytes, 1, size, stream) == size;
}

static bool generate(game *g, int effects, int textures) {
    static const char filler[FILE_BYTES] = {0};
    const char *folder = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
    snprintf(g->wanted, sizeof g->wanted, "%s/cantrip-game.pck", folder ? folder : "/tmp");
    if (!cli_output_open(&g->output, g->wanted, CLI_OVERWRITE_OUTPUTS)) return false;
    ct_pck_writer *writer = ct_pck_writer_create(
        &(ct_pck_writer_def){write_bytes, .user = g->output.stream, .uncompressed = true}, NULL);
    bool whole = writer;
    for (int i = 0; i < effects + textures && whole; i++) {
        char path[64];
        bool is_effect = i < effects;
        snprintf(path, sizeof path, is_effect ? "gfx/%d.effect.json" : "gfx/textures/%d.dds",
                 is_effect ? i : i - effects);
        whole = ct_pck_writer_add(writer, path, is_effect ? EFFECT : filler,
                                  is_effect ? strlen(EFFECT) : sizeof filler, NULL) == CT_OK;
    }
    whole = whole && ct_pck_writer_finish(writer, NULL) == CT_OK && fflush(g->output.stream) == 0;
    ct_pck_writer_destroy(writer);
    return whole;
}

static void *allocate(void *user, size_t size) {
    game *g = user;
    size_t *block = malloc(size + HEADER_BYTES);
    if (!block) return NULL;
    g->live_bytes += *block = size;
    if (g->live_bytes > g->peak_bytes) g->peak_bytes = g->live_bytes;
    return (char *)block + HEADER_BYTES;
}

static void release(void *user, void *bytes) {
    size_t *block = (void *)((char *)bytes - HEADER_BYTES);
    ((game *)user)->live_bytes -= *block;
    free(block);
}

static bool mount(game *g, const ct_assets_def *def) {
    g->assets = ct_assets_create(def, NULL);
    g->failed |= !g->assets || ct_assets_mount(g->assets, g->output.temporary, NULL) != CT_OK;
    return !g->failed;
}

static void mount_and_read(void *data) {
    game *g = data;
    ct_file file = {0};
    if (mount(g, &(ct_assets_def){.allocator = {allocate, release, g}})) {
        g->failed |=
            ct_assets_open_reference(g->assets, CT_FOLDER_TEXTURES, "1.DDS", &file, NULL) != CT_OK;
        ct_assets_close_file(g->assets, &file);
    }
    ct_assets_destroy(g->assets);
}

/* The least that any reader must do: one read, and one reused stream. */
static void inflate_index(void *data) {
    const ct_pck *pck = data;
    size_t size = (size_t)(pck->index_end - pck->index_start);
    unsigned char *index = malloc(size), record[CT_PCK_LARGEST_RECORD];
    z_stream stream = {0};
    bool ready = index && ct_pck_read_at(pck, pck->index_start, index, size, NULL) == CT_OK &&
                 inflateInit(&stream) == Z_OK;
    for (size_t at = 0; ready && at < size;) {
        inflateReset(&stream);
        stream.avail_in = (uInt)(ct_pck_get(index + at, 4) ^ pck->info.keys.keys[0]);
        stream.next_in = index + at + 8;
        stream.next_out = record;
        stream.avail_out = sizeof record;
        at += 8 + stream.avail_in;
        inflate(&stream, Z_FINISH);
    }
    inflateEnd(&stream);
    free(index);
}

static bool time_mount(bench_run *run, int files) {
    game g = {0};
    ct_pck *pck = generate(&g, 0, files) ? ct_pck_open(g.output.temporary, NULL, NULL) : NULL;
    if (pck) {
        char name[64];
        snprintf(name, sizeof name, "mount %d files, %.0f MB", files, (double)pck->info.size / 1e6);
        double baseline = bench_best_of(TRIES, inflate_index, pck);
        double seconds = bench_best_of(TRIES, mount_and_read, &g);
        bench_report(run, &(bench_row){name, seconds * 1e3, "ms", "inflating the index",
                                       baseline * 1e3, .at_most = 3});
        bench_report(run, &(bench_row){"its peak memory", (double)g.peak_bytes / (1 << 20), "MiB",
                                       .at_most = 64});
    }
    ct_pck_close(pck);
    cli_output_abandon(&g.output);
    return pck && !g.failed;
}

static void check_file(void *user, const char *name) {
    game *g = user;
    g->failed |= !ct_assets_inspect(g->assets, name, NULL);
    if (++g->checked % 128 == 0) ct_assets_unload(g->assets);
}

/* What `check` does on one thread, but for printing. */
static void check_all(void *data) {
    game *g = data;
    if (mount(g, NULL)) ct_assets_list(g->assets, NULL, check_file, g, NULL);
    ct_assets_destroy(g->assets);
}

static void hold_job(void *user, void (*job)(void *), void *data) {
    ((game *)user)->job = job;
    ((game *)user)->job_data = data;
}

/* Each frame starts an effect that is not loaded. Its job runs between frames, and is timed apart.
 */
static void time_streaming(bench_run *run, game *g, int frames) {
    ct_world *world = ct_world_create(NULL, NULL);
    double stepping = 0, loading = 0;
    bool ready = mount(g, &(ct_assets_def){.jobs = {hold_job, g}}) && world;
    for (int i = 0; i < frames && ready; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        double start = bench_seconds();
        const ct_effect *effect = ct_assets_stream_effect(g->assets, name, NULL);
        ct_instance instance = ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
        ct_instance_fade_out(world, instance, 0, 50);
        ct_effect_release(effect);
        ct_assets_update(g->assets);
        ct_world_step(world, 16);
        double middle = bench_seconds();
        if (g->job) g->job(g->job_data);
        g->job = NULL;
        stepping += middle - start;
        loading += bench_seconds() - middle;
    }
    bench_report(run, &(bench_row){"a frame that streams an effect", stepping / frames * 1e6, "us",
                                   "its job", .baseline_value = loading / frames * 1e6});
    ct_world_destroy(world);
    ct_assets_destroy(g->assets);
}

static bool time_check(bench_run *run, int effects) {
    game few = {0}, many = {0};
    bool whole = generate(&few, effects / 10, 2) && generate(&many, effects, 2);
    if (whole) {
        char name[64];
        snprintf(name, sizeof name, "check %d effects", effects);
        double baseline = bench_best_of(TRIES, check_all, &few) * 10 / effects;
        double seconds = bench_best_of(TRIES, check_all, &many) / effects;
        bench_report(run, &(bench_row){name, seconds * 1e6, "us/effect", "a tenth as many",
                                       baseline * 1e6, .at_most = 1.5});
        time_streaming(run, &few, effects / 10);
    }
    cli_output_abandon(&few.output);
    cli_output_abandon(&many.output);
    return whole && !few.failed && !many.failed;
}

void bench_game(bench_run *run) {
    int files = bench_is_quick(run) ? 200 : bench_is_named(run) ? 100000 : 5000;
    if (!time_mount(run, files) || !time_check(run, files / 10)) {
        bench_fail(run, "the game could not be written to the temporary folder and read back");
    }
}
