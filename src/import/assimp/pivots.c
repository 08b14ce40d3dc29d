/* A turn about a pivot moves a node along an arc, so its channel needs keys between the file's. */
#include "import/assimp/assimp.h"
#include "rig/parts.h"

#include <stdlib.h>

#define LONGEST_GAP_MS (1000.0f / 60)
enum { MOST_PIECES = 256 };

static int earlier(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Gives their number, and writes them unless `times` is NULL. */
static size_t list_times(const ct_channel_def *const *channels, int count, float *times) {
    size_t total = 0;
    for (int i = 0; i < 3 * count; i++) {
        const ct_channel_def *channel = channels[i / 3];
        if (!channel) continue;
        const ct_clip_keys keys[] = {channel->position, channel->rotation, channel->scale};
        for (int key = 0; key < keys[i % 3].count; key++) {
            if (!isfinite(keys[i % 3].times_ms[key])) continue;
            if (times) times[total] = keys[i % 3].times_ms[key];
            total++;
        }
    }
    return total;
}

/* The same for ascending times with their repeats left out and their gaps filled. */
static size_t fill_gaps(const float *given, size_t count, float *times) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        float gap = is_last ? 0 : given[i + 1] - given[i];
        int pieces = is_last ? 1 : (int)ct_min(ceilf(gap / LONGEST_GAP_MS), MOST_PIECES);
        for (int piece = 0; piece < pieces; piece++, total++) {
            if (times) times[total] = given[i] + gap * (float)piece / (float)pieces;
        }
    }
    return total;
}

static ct_parts pose_at(const ct_assimp_source *source, const ct_channel_def *const *channels,
                        float time_ms) {
    ct_transform whole = ct_transform_identity();
    const struct aiNode *pivot = source->pivots;
    for (int i = 0; i < source->pivot_count; i++, pivot = pivot->mChildren[0]) {
        ct_transform step = ct_assimp_matrix(&pivot->mTransformation);
        if (channels[i]) {
            ct_parts rest = ct_parts_of(&step),
                     parts = ct_channel_sample(channels[i], time_ms, &rest, true);
            step = ct_parts_transform(&parts);
        }
        whole = ct_transform_mul(&whole, &step);
    }
    return ct_parts_of(&whole);
}

ct_channel_def ct_assimp_bake(ct_model_import *import, const ct_assimp_source *source,
                              const ct_channel_def *const *channels) {
    size_t given_count = list_times(channels, source->pivot_count, NULL);
    float *given = ct_import_allocate(import, given_count, sizeof *given);
    if (!given) return (ct_channel_def){0};
    list_times(channels, source->pivot_count, given);
    qsort(given, given_count, sizeof *given, earlier);
    size_t count = fill_gaps(given, given_count, NULL);
    float *times = ct_import_allocate(import, count, sizeof *times);
    ct_vec3 *positions = ct_import_allocate(import, count, sizeof *positions);
    ct_quat *rotations = ct_import_allocate(import, count, sizeof *rotations);
    ct_vec3 *scales = ct_import_allocate(import, count, sizeof *scales);
    if (!times || !positions || !rotations || !scales) return (ct_channel_def){0};
    fill_gaps(given, given_count, times);
    for (size_t i = 0; i < count; i++) {
        ct_parts parts = pose_at(source, channels, times[i]);
        positions[i] = parts.position;
        rotations[i] = parts.rotation;
        scales[i] = parts.scale;
    }
    return (ct_channel_def){.position = {times, (const float *)positions, (int)count},
                            .rotation = {times, (const float *)rotations, (int)count},
                            .scale = {times, (const float *)scales, (int)count}};
}
