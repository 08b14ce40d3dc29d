/* Animations. A rig mixes its keys linearly, so steps and splines become more keys. */
#include "import/gltf/gltf.h"

#include <string.h>

#define MS_A_SECOND 1000.0f
/* How far a spline's keys may stray from it: in the file's units, or in those of a quaternion. */
#define SPLINE_TOLERANCE 1e-4f
enum { MOST_SPLINE_PIECES = 64 };

/* A sampler's keys, with times in seconds. */
typedef struct track {
    const float *times, *values;
    int count, width;
    int stride; /* 3 for a spline's in-tangent, value and out-tangent */
    cgltf_interpolation_type interpolation;
    bool is_bare; /* no keys are added */
} track;

/* The keys being made. With no lists it only counts. */
typedef struct key_list {
    float *times_ms, *values;
    size_t count;
} key_list;

static const float *value_at(const track *from, int key) {
    return from->values + ((size_t)key * from->stride + from->stride / 2) * from->width;
}

static void add_key(key_list *keys, const track *from, float seconds, const float *value) {
    size_t at = keys->count++;
    if (!keys->times_ms) return;
    keys->times_ms[at] = seconds * MS_A_SECOND;
    memcpy(keys->values + at * from->width, value, (size_t)from->width * sizeof *value);
}

/* Adds the keys between this one and the next. Straight pieces stray from a curve by an eighth of
 * its second derivative, over the square of their number. */
static void follow_spline(key_list *keys, const track *from, int key) {
    const float *p0 = value_at(from, key), *p1 = value_at(from, key + 1);
    const float *out = p0 + from->width, *in = p1 - from->width;
    float start = from->times[key], span = from->times[key + 1] - start;
    float square[4], cube[4], bend = 0;
    for (int i = 0; i < from->width; i++) {
        float rise = p1[i] - p0[i];
        square[i] = 3 * rise - span * (2 * out[i] + in[i]);
        cube[i] = span * (out[i] + in[i]) - 2 * rise;
        float most = ct_max(fabsf(2 * square[i]), fabsf(2 * square[i] + 6 * cube[i]));
        /* Rotations are mixed along an arc, which is not the spline's chord. */
        bend = ct_max(bend, most + (from->width == 4 ? rise * rise : 0));
    }
    float wanted = ceilf(sqrtf(bend / (8 * SPLINE_TOLERANCE)));
    int pieces = wanted < MOST_SPLINE_PIECES ? (int)wanted : MOST_SPLINE_PIECES;
    for (int piece = 1; piece < pieces; piece++) {
        float t = (float)piece / (float)pieces, value[4] = {0};
        for (int i = 0; i < from->width; i++)
            value[i] = p0[i] + t * (span * out[i] + t * (square[i] + t * cube[i]));
        if (from->width == 4) {
            ct_quat unit = ct_quat_unit((ct_quat){value[0], value[1], value[2], value[3]});
            memcpy(value, &unit, sizeof unit);
        }
        add_key(keys, from, ct_min(start + t * span, from->times[key + 1]), value);
    }
}

static void list_keys(key_list *keys, const track *from) {
    for (int key = 0; key < from->count; key++) {
        const float *value = value_at(from, key);
        add_key(keys, from, from->times[key], value);
        if (key + 1 == from->count || from->is_bare) continue;
        if (from->interpolation == cgltf_interpolation_type_cubic_spline) {
            follow_spline(keys, from, key);
        } else if (from->interpolation == cgltf_interpolation_type_step &&
                   memcmp(value, value_at(from, key + 1), from->width * sizeof *value) != 0) {
            add_key(keys, from, from->times[key + 1], value);
        }
    }
}

static ct_clip_keys keys_of(ct_model_import *import, track from, cgltf_animation_path_type path) {
    key_list keys = {0};
    list_keys(&keys, &from);
    from.is_bare = keys.count > (size_t)from.count && ct_import_misreads(import);
    size_t room = keys.count;
    keys = (key_list){ct_import_allocate(import, room, sizeof(float)),
                      .values = ct_import_allocate(import, room, from.width * sizeof(float))};
    if (!keys.times_ms || !keys.values) return (ct_clip_keys){0};
    list_keys(&keys, &from);
    for (float *v = keys.values; v < keys.values + keys.count * from.width; v += from.width) {
        if (path == cgltf_animation_path_type_translation) v[0] = -v[0];
        if (path == cgltf_animation_path_type_rotation) v[1] = -v[1], v[2] = -v[2];
    }
    return (ct_clip_keys){keys.times_ms, keys.values, (int)keys.count};
}

static ct_clip_keys *part_of(ct_channel_def *channel, cgltf_animation_path_type path) {
    return path == cgltf_animation_path_type_translation ? &channel->position
           : path == cgltf_animation_path_type_rotation  ? &channel->rotation
           : path == cgltf_animation_path_type_scale     ? &channel->scale
                                                         : NULL;
}

static int width_of(cgltf_animation_path_type path) {
    return path == cgltf_animation_path_type_rotation ? 4 : 3;
}

static ct_clip_keys read_keys(ct_gltf *gltf, const cgltf_animation_channel *from,
                              ct_gltf_numbers times) {
    const cgltf_animation_sampler *sampler = from->sampler;
    int width = width_of(from->target_path);
    int stride = sampler->interpolation == cgltf_interpolation_type_cubic_spline ? 3 : 1;
    ct_gltf_numbers values =
        ct_gltf_read(gltf, sampler->output, (ct_gltf_use){"keys", width, width, false});
    if (values.count / stride < times.count) {
        CT_IMPORT_FAIL(gltf->import, "accessor %zu has %d values, too few for %d keys",
                       (size_t)(sampler->output - gltf->data->accessors), values.count,
                       times.count);
    }
    if (!values.values || !ct_import_ok(gltf->import)) return (ct_clip_keys){0};
    return keys_of(gltf->import,
                   (track){times.values, values.values, times.count, width, stride,
                           .interpolation = sampler->interpolation},
                   from->target_path);
}

/* A part that has no keys gets one, of the node at rest, as a matrix does not keep a scale's signs.
 */
static void fill_in(ct_gltf *gltf, ct_channel_def *channel, const cgltf_node *node) {
    for (cgltf_animation_path_type path = cgltf_animation_path_type_translation;
         path <= cgltf_animation_path_type_scale; path++) {
        if (part_of(channel, path)->count > 0) continue;
        float start = 0, value[4];
        ct_gltf_rest_value(gltf, node, path, value);
        *part_of(channel, path) = keys_of(
            gltf->import, (track){&start, value, 1, width_of(path), 1, .is_bare = true}, path);
    }
}

/* `slots` has each of the model's nodes' channel, plus one. It is left zeroed. */
static void read_clip(ct_gltf *gltf, const cgltf_animation *from, int *slots, ct_clip_def *clip) {
    ct_model_import *import = gltf->import;
    ct_channel_def *channels = ct_import_allocate(import, from->channels_count, sizeof *channels);
    *clip = (ct_clip_def){ct_gltf_text(gltf, from->name), .channels = channels};
    for (size_t i = 0; channels && i < from->channels_count && ct_import_ok(import); i++) {
        const cgltf_animation_channel *channel = &from->channels[i];
        if (!channel->target_node || channel->target_path == cgltf_animation_path_type_invalid)
            continue;
        if (!ct_gltf_admit(gltf, channel->sampler->input, CT_GLTF_MOST_KEYS)) break;
        ct_gltf_numbers times =
            ct_gltf_read(gltf, channel->sampler->input, (ct_gltf_use){"times", 1, 1, false});
        if (times.count > 0)
            clip->end_ms = fmaxf(clip->end_ms, times.values[times.count - 1] * MS_A_SECOND);
        int node = gltf->numbers[channel->target_node - gltf->data->nodes] - 1;
        if (node < 0 || !part_of(channels, channel->target_path)) continue;
        if (!slots[node]) {
            channels[clip->channel_count].joint = node;
            slots[node] = ++clip->channel_count;
        }
        *part_of(&channels[slots[node] - 1], channel->target_path) =
            read_keys(gltf, channel, times);
    }
    for (int i = 0; i < clip->channel_count; i++) {
        const cgltf_node *node = gltf->sources[channels[i].joint];
        slots[channels[i].joint] = 0;
        channels[i].joint = ct_gltf_node_number(gltf, node);
        fill_in(gltf, &channels[i], node);
    }
}

void ct_gltf_read_clips(ct_gltf *gltf) {
    ct_model_import *import = gltf->import;
    ct_imported_model *model = &import->model;
    int *slots = ct_import_allocate(import, (size_t)model->node_count, sizeof *slots);
    model->clips = ct_import_allocate(import, gltf->data->animations_count, sizeof *model->clips);
    for (size_t i = 0; slots && model->clips && i < gltf->data->animations_count; i++)
        read_clip(gltf, &gltf->data->animations[i], slots, &model->clips[model->clip_count++]);
}
