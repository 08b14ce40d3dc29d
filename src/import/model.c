#include "import/model.h"

#include "formats/gbk.h"

#include <string.h>

void *ct_import_allocate(ct_model_import *import, size_t count, size_t size) {
    if (!ct_import_ok(import)) return NULL;
    void *items = count < INT32_MAX ? import->allocate(import->user, count + 1, size) : NULL;
    if (!items) ct_reading_fail(&import->reading, CT_ERROR_MEMORY, 0, "out of memory");
    return items;
}

void *ct_import_copy(ct_model_import *import, const void *bytes, size_t size) {
    void *copy = ct_import_allocate(import, size, 1);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

const char *ct_import_text(ct_model_import *import, const char *text) {
    size_t length = strlen(text);
    bool is_utf8 = ct_is_utf8(text, length);
    char *copy =
        is_utf8 ? ct_import_copy(import, text, length) : ct_import_allocate(import, length, 3);
    if (copy && !is_utf8) ct_gbk_to_utf8(text, length, copy, 3 * length + 1);
    return copy ? copy : "";
}

bool ct_import_admit_node(ct_model_import *import, int number, int depth) {
    if (depth > CT_MAX_JOINT_DEPTH || number >= CT_MOST_MODEL_NODES) {
        ct_reading_fail(&import->reading, CT_ERROR_LIMIT, 0,
                        "has more than %d nodes, or nests them more than %d deep",
                        CT_MOST_MODEL_NODES, CT_MAX_JOINT_DEPTH);
    }
    return ct_import_ok(import);
}

bool ct_import_admit_meshes(ct_model_import *import, size_t count) {
    if (count > CT_MAX_JOINTS) {
        ct_reading_fail(&import->reading, CT_ERROR_LIMIT, 0, "%zu meshes; the limit is %d", count,
                        CT_MAX_JOINTS);
    }
    return ct_import_ok(import);
}

ct_transform ct_import_matrix(const float columns[16]) {
    const float *m = columns;
    return (ct_transform){{m[0], 0 - m[1], 0 - m[2]},
                          {0 - m[4], m[5], m[6]},
                          {0 - m[8], m[9], m[10]},
                          {0 - m[12], m[13], m[14]}};
}

ct_color ct_import_color(const float linear[4]) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) {
        float level = linear[i] > 0 ? ct_min(linear[i], 1) : 0;
        bytes[i] = (uint8_t)((i < 3 ? ct_pow(level, 1 / 2.2f) : level) * 255 + 0.5f);
    }
    return (ct_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

void ct_import_weigh(ct_imported_vertex *vertex, size_t bone, float weight) {
    int least = 0;
    for (int i = 1; i < 4; i++) {
        if (vertex->weights[i] < vertex->weights[least]) least = i;
    }
    if (!(weight > vertex->weights[least]) || bone > UINT16_MAX) return;
    vertex->weights[least] = weight;
    vertex->bones[least] = (uint16_t)bone;
}
