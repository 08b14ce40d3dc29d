/* Assimp's animations. */
#include "import/assimp/assimp.h"

#include <string.h>

enum { USUAL_TICKS_PER_SECOND = 25 };

static ct_clip_keys vector_keys(ct_model_import *import, const struct aiVectorKey *keys,
                                unsigned count, double tick_ms, float x_sign) {
    float *times = ct_import_allocate(import, count, sizeof(float));
    ct_vec3 *values = ct_import_allocate(import, count, sizeof *values);
    if (!times || !values) return (ct_clip_keys){0};
    for (unsigned i = 0; i < count; i++) {
        times[i] = (float)(keys[i].mTime * tick_ms);
        values[i] = ct_vec3_of(keys[i].mValue.x * x_sign, keys[i].mValue.y, keys[i].mValue.z);
    }
    return (ct_clip_keys){times, (const float *)values, (int)count};
}

static ct_clip_keys rotation_keys(ct_model_import *import, const struct aiQuatKey *keys,
                                  unsigned count, double tick_ms) {
    float *times = ct_import_allocate(import, count, sizeof(float));
    ct_quat *values = ct_import_allocate(import, count, sizeof *values);
    if (!times || !values) return (ct_clip_keys){0};
    for (unsigned i = 0; i < count; i++) {
        struct aiQuaternion q = keys[i].mValue;
        times[i] = (float)(keys[i].mTime * tick_ms);
        values[i] = (ct_quat){q.x, -q.y, -q.z, q.w};
    }
    return (ct_clip_keys){times, (const float *)values, (int)count};
}

static ct_channel_def read_channel(ct_model_import *import, const struct aiNodeAnim *keys,
                                   double tick_ms) {
    return (ct_channel_def){
        .position = vector_keys(import, keys->mPositionKeys, keys->mNumPositionKeys, tick_ms, -1),
        .rotation = rotation_keys(import, keys->mRotationKeys, keys->mNumRotationKeys, tick_ms),
        .scale = vector_keys(import, keys->mScalingKeys, keys->mNumScalingKeys, tick_ms, 1)};
}

/* The channels of one of the model's nodes in one animation. */
typedef struct node_channels {
    int node;
    const ct_channel_def *own, *of_pivots[CT_MOST_PIVOTS];
} node_channels;

static void file_channel(const ct_assimp *assimp, const struct aiString *name,
                         const ct_channel_def *channel, node_channels *into) {
    const ct_assimp_source *source = &assimp->sources[into->node];
    const struct aiNode *pivot = source->pivots;
    for (int i = 0; i < source->pivot_count; i++, pivot = pivot->mChildren[0]) {
        if (strcmp(pivot->mName.data, name->data) != 0) continue;
        into->of_pivots[i] = channel;
        return;
    }
    if (!into->own && !strstr(name->data, CT_PIVOT_MARK)) into->own = channel;
}

/* `slots` has each node's place in the clip's channels, plus one. It is left zeroed. */
static void read_channels(ct_assimp *assimp, const struct aiAnimation *animation, double tick_ms,
                          int *slots, ct_clip_def *clip) {
    ct_model_import *import = assimp->import;
    ct_channel_def *read = ct_import_allocate(import, animation->mNumChannels, sizeof *read);
    ct_channel_def *channels = ct_import_allocate(import, animation->mNumChannels, sizeof *read);
    node_channels *driven = ct_import_allocate(import, animation->mNumChannels, sizeof *driven);
    if (!read || !channels || !driven) return;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        int node = ct_assimp_find(assimp, &keys->mNodeName);
        if (node < 0) continue;
        if (!slots[node]) slots[node] = ++clip->channel_count;
        read[i] = read_channel(import, keys, tick_ms);
        driven[slots[node] - 1].node = node;
        file_channel(assimp, &keys->mNodeName, &read[i], &driven[slots[node] - 1]);
    }
    clip->channels = channels;
    for (int i = 0; i < clip->channel_count; i++) {
        /* A channel of the node's own is its whole transform, though it has pivots above it: so
         * Assimp gives a joint that has only a rotation at rest, as each of Mixamo's has. */
        const node_channels *from = &driven[i];
        channels[i] = from->own
                          ? *from->own
                          : ct_assimp_bake(import, &assimp->sources[from->node], from->of_pivots);
        channels[i].joint = from->node;
        slots[from->node] = 0;
    }
}

void ct_assimp_read_clips(ct_assimp *assimp) {
    ct_model_import *import = assimp->import;
    ct_imported_model *model = &import->model;
    int *slots = ct_import_allocate(import, (size_t)model->node_count, sizeof *slots);
    model->clips = ct_import_allocate(import, assimp->scene->mNumAnimations, sizeof *model->clips);
    for (unsigned i = 0; slots && model->clips && i < assimp->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = assimp->scene->mAnimations[i];
        double tick_ms = 1000 / (animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond
                                                                : USUAL_TICKS_PER_SECOND);
        ct_clip_def *clip = &model->clips[model->clip_count++];
        clip->name = ct_import_text(import, animation->mName.data);
        clip->end_ms = (float)fmax(animation->mDuration * tick_ms, 0);
        read_channels(assimp, animation, tick_ms, slots, clip);
    }
}
