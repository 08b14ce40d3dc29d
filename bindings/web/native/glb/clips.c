#include "glb.h"

#include <math.h>
#include <string.h>

#define MS_A_SECOND 1000.0f

typedef enum part { TRANSLATION, ROTATION, SCALE, PART_COUNT } part;
static const char *const PART_NAMES[] = {"translation", "rotation", "scale"};

/* Times in seconds, and four numbers every `stride`. */
typedef struct track {
    const float *times, *values;
    unsigned count;
    size_t stride;
} track;

static void set_keys(ct_glb *glb, struct aiNodeAnim *channel, part which, track keys) {
    struct aiQuatKey *turns = NULL;
    struct aiVectorKey *vectors = NULL;
    if (which == ROTATION) {
        turns = channel->mRotationKeys = ct_glb_allocate(glb, keys.count, sizeof *turns);
        channel->mNumRotationKeys = keys.count;
    } else {
        vectors = ct_glb_allocate(glb, keys.count, sizeof *vectors);
        *(which == SCALE ? &channel->mScalingKeys : &channel->mPositionKeys) = vectors;
        *(which == SCALE ? &channel->mNumScalingKeys : &channel->mNumPositionKeys) = keys.count;
    }
    for (size_t i = 0; i < keys.count; i++) {
        const float *v = keys.values + i * keys.stride;
        double time_ms = keys.times[i] * MS_A_SECOND;
        if (turns) turns[i] = (struct aiQuatKey){time_ms, {v[3], v[0], v[1], v[2]}};
        if (vectors) vectors[i] = (struct aiVectorKey){time_ms, {v[0], v[1], v[2]}};
    }
}

static float length_of(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

/* Until a part gets keys of its own, it has one: the node at rest. */
static struct aiNodeAnim *resting_channel(ct_glb *glb, json_object *from,
                                          const struct aiNode *node) {
    struct aiNodeAnim *channel = ct_glb_allocate(glb, 1, sizeof *channel);
    if (!channel) return NULL;
    channel->mNodeName = node->mName;
    const struct aiMatrix4x4 *m = &node->mTransformation;
    float start = 0;
    float rest[PART_COUNT][4] = {{m->a4, m->b4, m->c4},
                                 {0, 0, 0, 1},
                                 {length_of(m->a1, m->b1, m->c1), length_of(m->a2, m->b2, m->c2),
                                  length_of(m->a3, m->b3, m->c3)}};
    for (part which = 0; which < PART_COUNT; which++) {
        ct_glb_floats(ct_glb_member(from, PART_NAMES[which]), rest[which], 4);
        set_keys(glb, channel, which, (track){&start, rest[which], 1, 4});
    }
    return channel;
}

/* A spline's tangents are left out, and every kind is mixed linearly. */
static track read_track(ct_glb *glb, json_object *sampler) {
    ct_glb_numbers times = ct_glb_read(glb, ct_glb_member(sampler, "input"), 1);
    ct_glb_numbers values = ct_glb_read(glb, ct_glb_member(sampler, "output"), 4);
    bool spline = strcmp(ct_glb_text(ct_glb_member(sampler, "interpolation")), "CUBICSPLINE") == 0;
    unsigned each = spline ? 3 : 1;
    if (times.count == 0 || values.count / each < times.count) {
        ct_glb_fail(glb, "an animation lacks times or values");
        return (track){0};
    }
    return (track){times.values, values.values + (spline ? 4 : 0), times.count, (size_t)4 * each};
}

static void read_clip(ct_glb *glb, json_object *from, struct aiAnimation *clip) {
    json_object *list = ct_glb_member(from, "channels");
    unsigned node_count = ct_glb_length(ct_glb_member(glb->root, "nodes"));
    struct aiNodeAnim **by_node = ct_glb_allocate(glb, node_count, sizeof(struct aiNodeAnim *));
    clip->mChannels = ct_glb_allocate(glb, ct_glb_length(list), sizeof(struct aiNodeAnim *));
    clip->mTicksPerSecond = MS_A_SECOND;
    ct_glb_name(&clip->mName, ct_glb_text(ct_glb_member(from, "name")));
    for (unsigned i = 0; !glb->fault && i < ct_glb_length(list); i++) {
        json_object *target = ct_glb_member(ct_glb_at(list, i), "target");
        json_object *node = ct_glb_follow(glb, "nodes", ct_glb_member(target, "node"));
        unsigned index = ct_glb_whole(ct_glb_member(target, "node"), 0);
        const char *path = ct_glb_text(ct_glb_member(target, "path"));
        part which = 0;
        while (which < PART_COUNT && strcmp(path, PART_NAMES[which]) != 0) which++;
        if (!node || !glb->nodes[index] || which == PART_COUNT) continue;
        if (!by_node[index]) {
            by_node[index] = resting_channel(glb, node, glb->nodes[index]);
            clip->mChannels[clip->mNumChannels++] = by_node[index];
        }
        unsigned sampler = ct_glb_whole(ct_glb_member(ct_glb_at(list, i), "sampler"), 0);
        track keys = read_track(glb, ct_glb_at(ct_glb_member(from, "samplers"), sampler));
        if (!by_node[index] || !keys.count) return;
        set_keys(glb, by_node[index], which, keys);
        clip->mDuration = fmax(clip->mDuration, keys.times[keys.count - 1] * MS_A_SECOND);
    }
}

void ct_glb_read_clips(ct_glb *glb) {
    json_object *list = ct_glb_member(glb->root, "animations");
    struct aiAnimation *clips = ct_glb_allocate(glb, ct_glb_length(list), sizeof *clips);
    glb->scene.mAnimations =
        ct_glb_allocate(glb, ct_glb_length(list), sizeof(struct aiAnimation *));
    for (unsigned i = 0; !glb->fault && i < ct_glb_length(list); i++) {
        read_clip(glb, ct_glb_at(list, i), &clips[i]);
        glb->scene.mAnimations[glb->scene.mNumAnimations++] = &clips[i];
    }
}
