/* Checked access to a .glb's JSON and to its binary chunk. */
#include "glb.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20, BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT };
enum { UNSIGNED_INT = 5125, FLOAT };

void ct_glb_fail(ct_glb *glb, const char *fault) {
    if (!glb->fault) glb->fault = fault;
}

void *ct_glb_allocate(ct_glb *glb, size_t count, size_t size) {
    if (count >= (MOST_BYTES - glb->allocated) / size)
        ct_glb_fail(glb, "it unpacks to over 256 MiB");
    if (glb->fault) return NULL;
    glb->allocated += count * size;
    void *block = ct_arena_allocate(&glb->arena, count + 1, size);
    if (!block) ct_glb_fail(glb, "out of memory");
    return block;
}

json_object *ct_glb_member(json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

unsigned ct_glb_length(json_object *list) {
    return json_object_is_type(list, json_type_array) ? (unsigned)json_object_array_length(list)
                                                      : 0;
}

json_object *ct_glb_at(json_object *list, unsigned index) {
    return index < ct_glb_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

unsigned ct_glb_whole(json_object *number, unsigned fallback) {
    return number ? (unsigned)json_object_get_int(number) : fallback;
}

void ct_glb_floats(json_object *list, float *values, unsigned count) {
    for (unsigned i = 0; i < count && i < ct_glb_length(list); i++) {
        values[i] = (float)json_object_get_double(ct_glb_at(list, i));
    }
}

const char *ct_glb_text(json_object *text) {
    return json_object_is_type(text, json_type_string) ? json_object_get_string(text) : "";
}

void ct_glb_name(struct aiString *name, const char *text) {
    snprintf(name->data, sizeof name->data, "%s", text);
}

void ct_glb_node_name(ct_glb *glb, json_object *number, struct aiString *name) {
    ct_glb_name(name, ct_glb_text(ct_glb_member(ct_glb_follow(glb, "nodes", number), "name")));
    if (*name->data) return;
    snprintf(name->data, sizeof name->data, "nodes[%u]", ct_glb_whole(number, 0));
}

struct aiMatrix4x4 ct_glb_matrix(const float columns[16]) {
    float rows[16];
    for (int i = 0; i < 16; i++) rows[i] = columns[i % 4 * 4 + i / 4];
    struct aiMatrix4x4 matrix;
    memcpy(&matrix, rows, sizeof matrix);
    return matrix;
}

json_object *ct_glb_follow(ct_glb *glb, const char *list, json_object *number) {
    json_object *item = ct_glb_at(ct_glb_member(glb->root, list), ct_glb_whole(number, UINT_MAX));
    if (number && !item) ct_glb_fail(glb, "it refers to a part that it does not have");
    return item;
}

const unsigned char *ct_glb_view(ct_glb *glb, json_object *number, size_t *size, size_t *stride) {
    json_object *view = ct_glb_follow(glb, "bufferViews", number);
    size_t offset = ct_glb_whole(ct_glb_member(view, "byteOffset"), 0);
    *size = ct_glb_whole(ct_glb_member(view, "byteLength"), 0);
    *stride = ct_glb_whole(ct_glb_member(view, "byteStride"), 0);
    if (!view ||
        ct_glb_member(ct_glb_follow(glb, "buffers", ct_glb_member(view, "buffer")), "uri")) {
        ct_glb_fail(glb, "the web build reads only data that lies uncompressed in the .glb itself");
    }
    if (offset > glb->binary_size || *size > glb->binary_size - offset) {
        ct_glb_fail(glb, "a buffer view lies outside the file");
    }
    return glb->fault ? NULL : glb->binary + offset;
}

static unsigned width_of(const char *type) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (unsigned i = 0; i < 4; i++) {
        if (strcmp(type, TYPES[i]) == 0) return i + 1;
    }
    return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

static float number_at(const unsigned char *at, unsigned type, size_t size, bool normalized) {
    uint32_t bits = 0;
    memcpy(&bits, at, size);
    float value = (float)bits;
    if (type == FLOAT) memcpy(&value, &bits, sizeof value);
    bool is_signed = type == BYTE || type == SHORT;
    if (is_signed) value = type == BYTE ? (float)(int8_t)bits : (float)(int16_t)bits;
    if (!normalized || size == 4) return value;
    return fmaxf(value / (float)((1u << (8 * size - is_signed)) - 1), -1);
}

ct_glb_numbers ct_glb_read(ct_glb *glb, json_object *accessor_number, unsigned width) {
    json_object *accessor = ct_glb_follow(glb, "accessors", accessor_number);
    if (!accessor) return (ct_glb_numbers){0};
    size_t size, stride;
    const unsigned char *view =
        ct_glb_view(glb, ct_glb_member(accessor, "bufferView"), &size, &stride);
    unsigned count = ct_glb_whole(ct_glb_member(accessor, "count"), 0);
    unsigned type = ct_glb_whole(ct_glb_member(accessor, "componentType"), 0);
    unsigned stored = width_of(ct_glb_text(ct_glb_member(accessor, "type")));
    size_t offset = ct_glb_whole(ct_glb_member(accessor, "byteOffset"), 0);
    size_t each = type < SHORT ? 1 : type < UNSIGNED_INT ? 2 : 4;
    if (!stride) stride = stored * each;
    if (type < BYTE || type > FLOAT || !stored || ct_glb_member(accessor, "sparse")) {
        ct_glb_fail(glb, "an accessor is sparse, or of an unknown type");
    }
    if (!count || offset + (uint64_t)(count - 1) * stride + (uint64_t)stored * each > size) {
        ct_glb_fail(glb, "an accessor is empty, or lies outside its buffer view");
    }
    float *values = ct_glb_allocate(glb, count, width * sizeof *values);
    if (!values || !view) return (ct_glb_numbers){0};
    bool normalized = json_object_get_boolean(ct_glb_member(accessor, "normalized"));
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width && k < stored; k++) {
            values[i * width + k] =
                number_at(view + offset + i * stride + k * each, type, each, normalized);
        }
    }
    return (ct_glb_numbers){values, count};
}
