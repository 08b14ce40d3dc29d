/* Real effects, against the values that Effekseer gave and that samples leave out. A mean passes
 * within five standard errors and a slack. */
#include "playing.h"

#include "assets/disk.h"
#include "cantrip/assets.h"
#include "formats/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYS = 4, STORED_PLAYS = 64, LAST_FRAME = 1200, MOST_FRAMES = 8, MOST_NODES = 1024 };
enum { UP = 0, UV = 3, RING = 7, CUTOFF = 13, NUMBERS };

static const struct {
    const char *name;
    int first, count;
    double share, slack; /* the first is of its largest number */
} QUANTITIES[] = {{"up", UP, 3, 0.02, 0.005},
                  {"uv", UV, 4, 0.001, 0.002},
                  {"ring", RING, 6, 0.01, 0.005},
                  {"cutoff", CUTOFF, 1, 0, 0.005}};

typedef struct tally {
    int plays;
    double sums[NUMBERS], squares[NUMBERS];
} tally;

static tally tallies[MOST_FRAMES][MOST_NODES];
static int checked, faults;

/* Effekseer brings a rectangle that has scrolled far back by whole textures, and we by pairs. */
static double brought_back(double x, double width, const ct_value *scroll, float age_s) {
    const double moved = scroll && scroll->min == scroll->max ? scroll->min * age_s : 0;
    x += 2 * trunc((moved - ct_clamp((float)moved, -4, 4)) / 2);
    if (x > 4 && x + width > 4) return x - (trunc(x) - 4);
    return x < -4 && x + width < -4 ? x - (trunc(x) + 4) : x;
}

static void add_ring(const ct_disc_def *disc, const ct_placed *it, double *ring) {
    const ct_value *first = &disc->start_angle, *last = &disc->end_angle;
    const bool varies = first->min != first->max || last->min != last->max || *first->expression ||
                        *last->expression;
    for (int i = 0; i < 4; i++) ring[i] += it->wanted[i].number;
    ring[4] += (varies ? it->wanted[5].number : first->min) * 180 / CT_PI;
    ring[5] += (varies ? it->wanted[6].number : last->min) * 180 / CT_PI;
}

static void add_particle(const ct_element *element, const ct_array *all, int index, double *sums) {
    const ct_placed *it = ct_array_at(all, index), *shown = it;
    for (int i = 0; element->is_strip && shown == it && i < index; i++) {
        const ct_placed *older = ct_array_at(all, i);
        if (older->group == it->group) shown = older;
    }
    const ct_vec3 up = mirrored(it->transform.y);
    const ct_uv_def *uv = element->def->material.uv;
    const double numbers[] = {
        up.x,
        up.y,
        up.z,
        brought_back(shown->u, shown->width, uv ? &uv->scroll_x : NULL, shown->age_s),
        brought_back(shown->v, shown->height, uv ? &uv->scroll_y : NULL, shown->age_s),
        shown->width,
        shown->height};
    for (int i = 0; i < RING; i++) sums[i] += numbers[i];
    if (element->def->renderer.type == CT_RENDERER_DISC)
        add_ring(&element->def->renderer.disc, it, sums + RING);
    if (element->def->material.cutoff)
        sums[CUTOFF] += ct_placed_shading(&(ct_placed_list){.element = element}, shown).cutoff;
}

static void add_frame(const effect_stage *stage, const ct_json *stored, tally *nodes) {
    for (int i = 0, node = 0; i < stage->effect->element_count; i++) {
        const ct_element *element = &stage->effect->elements[i];
        if (element->def->renderer.type == CT_RENDERER_SOUND) continue;
        char key[16];
        snprintf(key, sizeof key, "%d", ++node);
        assert_true(node < MOST_NODES);
        if (!ct_json_get(ct_json_get(stored, key), "color")) continue;
        ct_array placed = list_placed(stage, i);
        double sums[NUMBERS] = {0};
        for (int j = 0; j < placed.count; j++) add_particle(element, &placed, j, sums);
        nodes[node].plays += placed.count > 0;
        for (int j = 0; placed.count > 0 && j < NUMBERS; j++) {
            const double mean = sums[j] / placed.count;
            nodes[node].sums[j] += mean, nodes[node].squares[j] += mean * mean;
        }
        ct_array_free(&placed);
    }
}

static int number_of(const ct_json *member) {
    return (int)strtol(member->key, NULL, 10);
}

/* Gives the frame at which it has ended, if `last` does not come first. */
static int play(const ct_effect *effect, const ct_json *frames, int last, int seed) {
    ct_effect_retain(effect);
    effect_stage stage = {
        ct_world_create(&(ct_world_def){.seed = (uint64_t)seed, .capacity.particles = 1 << 20},
                        NULL),
        effect,
        {0}};
    stage.instance = ct_effect_start(stage.world, &(ct_instance_def){.effect = effect}, NULL);
    ct_world_step(stage.world, 0);
    int frame = 0;
    for (; frame <= last && ct_instance_exists(stage.world, stage.instance); frame++) {
        for (int i = 0; i < frames->count; i++) {
            if (number_of(&frames->items[i]) == frame)
                add_frame(&stage, &frames->items[i], tallies[i]);
        }
        step_frames(&stage, 1);
    }
    stage_close(&stage);
    return frame;
}

static bool agrees(const tally *ours, int at, double mean, double deviation, double stored_plays,
                   double slack) {
    const double own = ours->sums[at] / ours->plays;
    const double spread =
        fmax(deviation, sqrt(fmax(ours->squares[at] / ours->plays - own * own, 0)));
    return fabs(own - mean) <= 5 * spread * sqrt(1 / stored_plays + 1.0 / ours->plays) + slack;
}

static double stored_at(const ct_json *quantity, int row, int index, double usual) {
    return quantity && row < quantity->count ? quantity->items[row].items[index].number : usual;
}

static void check_node(const char *file, int frame, const ct_json *stored, const tally *ours) {
    const ct_json *plays = ct_json_get(stored, "plays");
    for (int i = 0; ours->plays > 0 && i < 4; i++) {
        const ct_json *quantity = ct_json_get(stored, QUANTITIES[i].name);
        const int first = QUANTITIES[i].first;
        if (!quantity && (first == UP || first == RING)) continue;
        double largest = 0;
        for (int j = 0; j < QUANTITIES[i].count; j++)
            largest = fmax(largest, fabs(stored_at(quantity, 0, j, 0)));
        for (int j = 0; j < QUANTITIES[i].count; j++, checked++) {
            const double mean = stored_at(quantity, 0, j, first == UV && j >= 2);
            const double size = first == RING ? fabs(mean) : largest;
            if (agrees(ours, first + j, mean, stored_at(quantity, 1, j, 0),
                       plays ? plays->number : STORED_PLAYS,
                       QUANTITIES[i].share * size + QUANTITIES[i].slack))
                continue;
            faults++;
            print_message("%s: frame %d, node %s, %s[%d]: %g, not %g\n", file, frame, stored->key,
                          QUANTITIES[i].name, j, ours->sums[first + j] / ours->plays, mean);
        }
    }
}

static void check_effect(const ct_json *expected) {
    const char *file = ct_json_get(expected, "file")->text;
    const ct_json *frames = ct_json_get(expected, "frames"), *end = ct_json_get(expected, "end");
    ct_error error = {0};
    ct_assets *assets = ct_assets_create(NULL, NULL);
    assert_int_equal(ct_assets_mount(assets, corpus_path("effekseer/effects"), &error), CT_OK);
    const ct_effect *effect = ct_assets_effect(assets, file, &error);
    if (!effect) fail_msg("%s", error.message);
    assert_true(frames->count <= MOST_FRAMES);
    const bool ends = end->type == CT_JSON_ARRAY;
    int last = ends ? LAST_FRAME : 0;
    for (int i = 0; i < frames->count; i++) last = (int)fmax(last, number_of(&frames->items[i]));

    memset(tallies, 0, sizeof tallies);
    tally ended = {.plays = PLAYS};
    for (int seed = 1; seed <= PLAYS; seed++) {
        const double frame = play(effect, frames, last, seed);
        ended.sums[0] += frame, ended.squares[0] += frame * frame;
    }
    if (ends && !agrees(&ended, 0, end->items[0].number, end->items[1].number, STORED_PLAYS, 0.5)) {
        faults++;
        print_message("%s: ends at %g, not %g\n", file, ended.sums[0] / PLAYS,
                      end->items[0].number);
    }
    for (int i = 0; i < frames->count; i++) {
        const ct_json *frame = &frames->items[i];
        for (const ct_json *node = frame->items; node < frame->items + frame->count; node++)
            check_node(file, number_of(frame), node, &tallies[i][number_of(node)]);
    }
    ct_assets_destroy(assets);
}

static bool visit(void *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    if (!strchr(name, '.')) ct_disk_list(path, visit, path, NULL);
    if (!strstr(name, ".json")) return true;
    ct_arena arena = ct_arena_of(NULL);
    ct_reading reading = {.name = path, .arena = &arena};
    void *bytes = NULL;
    assert_int_equal(ct_disk_read(path, 1 << 26, &(ct_allocator){0}, &bytes, &reading.size, NULL),
                     CT_OK);
    reading.bytes = bytes;
    check_effect(ct_json_parse(&reading));
    free(bytes);
    ct_arena_free(&arena);
    return true;
}

TEST(real_effects_have_effekseers_axes_rectangles_rings_cutoffs_and_ends) {
    char folder[512];
    snprintf(folder, sizeof folder, "%s", corpus_path("effekseer"));
    visit(folder, "expected");
    print_message("%d of %d values differ\n", faults, checked);
    assert_true(checked > 10000);
    assert_int_equal(faults, 0);
}

RUN_TESTS(cmocka_unit_test(real_effects_have_effekseers_axes_rectangles_rings_cutoffs_and_ends))
