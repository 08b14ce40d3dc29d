/* Buffers, views and accessors. cgltf's own readers trust the file's sizes and alignment, and take
 * sparse values at the stride of the dense ones. */
#include "import/gltf/gltf.h"

#include <string.h>

enum { MOST_ITEMS = 1 << 24 };

static const struct {
    size_t size;
    float largest;
} COMPONENTS[cgltf_component_type_r_32f + 1] = {
    [cgltf_component_type_r_8] = {1, INT8_MAX},   [cgltf_component_type_r_8u] = {1, UINT8_MAX},
    [cgltf_component_type_r_16] = {2, INT16_MAX}, [cgltf_component_type_r_16u] = {2, UINT16_MAX},
    [cgltf_component_type_r_32u] = {4, 1},        [cgltf_component_type_r_32f] = {4, 1}};

static void load_buffer(ct_gltf *gltf, cgltf_buffer *buffer) {
    ct_model_import *import = gltf->import;
    size_t number = (size_t)(buffer - gltf->data->buffers), size = gltf->data->bin_size;
    const void *bytes = number == 0 ? gltf->data->bin : NULL;
    if (!buffer->uri) {
        if (!bytes) CT_IMPORT_FAIL(import, "buffer %zu has neither a URI nor a chunk", number);
    } else if (ct_gltf_is_data_uri(buffer->uri)) {
        bytes = ct_gltf_data_uri(gltf, buffer->uri, &size);
    } else {
        const char *path = ct_gltf_path(gltf, buffer->uri);
        bytes = import->read(import->user, path, &size);
        /* Some exporters write a file's name as it is. */
        if (!bytes) bytes = import->read(import->user, ct_gltf_text(gltf, buffer->uri), &size);
        if (!bytes) CT_IMPORT_FAIL(import, "its buffer \"%.200s\" is missing", path);
    }
    if (size < buffer->size) {
        CT_IMPORT_FAIL(import, "buffer %zu ends early, at byte %zu of %zu", number, size,
                       buffer->size);
    }
    if (!ct_import_ok(import)) return;
    buffer->data = (void *)bytes;
    if (buffer->size == 0) buffer->size = size;
}

const unsigned char *ct_gltf_view(ct_gltf *gltf, const cgltf_buffer_view *view) {
    cgltf_buffer *buffer = view->buffer;
    if (!buffer->data) load_buffer(gltf, buffer);
    if (view->offset > buffer->size || view->size > buffer->size - view->offset) {
        CT_IMPORT_FAIL(gltf->import, "buffer view %zu lies outside its buffer",
                       (size_t)(view - gltf->data->buffer_views));
    }
    return ct_import_ok(gltf->import) ? (const unsigned char *)buffer->data + view->offset : NULL;
}

/* `count` items of `size` bytes, one every `stride`. */
typedef struct span {
    const cgltf_buffer_view *view;
    size_t offset, count, size, stride;
} span;

static const unsigned char *bytes_of(ct_gltf *gltf, const cgltf_accessor *accessor, span items) {
    const unsigned char *bytes = ct_gltf_view(gltf, items.view);
    size_t room = items.view->size;
    if (items.offset > room || items.size == 0 || items.size > room - items.offset ||
        items.count - 1 > (room - items.offset - items.size) / items.stride) {
        CT_IMPORT_FAIL(gltf->import, "accessor %zu lies outside its buffer view",
                       (size_t)(accessor - gltf->data->accessors));
    }
    return ct_import_ok(gltf->import) ? bytes + items.offset : NULL;
}

static float component_at(const unsigned char *at, cgltf_component_type type, bool normalized) {
    uint32_t bits = 0;
    for (size_t i = 0; i < COMPONENTS[type].size; i++) bits |= (uint32_t)at[i] << 8 * i;
    float value = type == cgltf_component_type_r_8    ? (float)(int8_t)bits
                  : type == cgltf_component_type_r_16 ? (float)(int16_t)bits
                                                      : (float)bits;
    if (type == cgltf_component_type_r_32f) {
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    return normalized ? ct_max(value / COMPONENTS[type].largest, -1) : value;
}

/* How one accessor's items become floats. */
typedef struct conversion {
    const cgltf_accessor *accessor;
    size_t components, component_size, width;
    bool raw;
} conversion;

static void convert(const conversion *how, const unsigned char *item, float *out) {
    size_t count = how->components < how->width ? how->components : how->width;
    if (how->raw) {
        memcpy(out, item, count * how->component_size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = component_at(item + i * how->component_size, how->accessor->component_type,
                              how->accessor->normalized);
    }
}

static void apply_sparse(ct_gltf *gltf, const conversion *how, float *values) {
    const cgltf_accessor *accessor = how->accessor;
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    size_t size = how->components * how->component_size;
    size_t index_size = COMPONENTS[sparse->indices_component_type].size;
    const unsigned char *indices =
        bytes_of(gltf, accessor,
                 (span){sparse->indices_buffer_view, sparse->indices_byte_offset, sparse->count,
                        index_size, index_size});
    const unsigned char *items = bytes_of(
        gltf, accessor,
        (span){sparse->values_buffer_view, sparse->values_byte_offset, sparse->count, size, size});
    for (size_t i = 0; indices && items && i < sparse->count; i++) {
        float index = component_at(indices + i * index_size, sparse->indices_component_type, false);
        if (!(index >= 0 && index < (float)accessor->count)) {
            CT_IMPORT_FAIL(gltf->import, "accessor %zu has a sparse index past its last item",
                           (size_t)(accessor - gltf->data->accessors));
            return;
        }
        convert(how, items + i * size, values + (size_t)index * how->width);
    }
}

bool ct_gltf_admit(ct_gltf *gltf, const cgltf_accessor *accessor, int most) {
    if (accessor->count > (size_t)most) {
        ct_reading_fail(&gltf->import->reading, CT_ERROR_LIMIT, 0,
                        "accessor %zu has %zu items; the limit is %d",
                        (size_t)(accessor - gltf->data->accessors), accessor->count, most);
    }
    return ct_import_ok(gltf->import);
}

ct_gltf_numbers ct_gltf_read(ct_gltf *gltf, const cgltf_accessor *accessor, ct_gltf_use use) {
    ct_model_import *import = gltf->import;
    if (!accessor) return (ct_gltf_numbers){0};
    size_t number = (size_t)(accessor - gltf->data->accessors);
    conversion how = {accessor, cgltf_num_components(accessor->type),
                      COMPONENTS[accessor->component_type].size, .width = (size_t)use.width};
    if (how.component_size == 0 || accessor->type == cgltf_type_invalid ||
        how.components < (size_t)use.needed) {
        CT_IMPORT_FAIL(import, "accessor %zu is not of a type for %s", number, use.name);
    }
    if (!ct_gltf_admit(gltf, accessor, MOST_ITEMS)) return (ct_gltf_numbers){0};
    span dense = {accessor->buffer_view, accessor->offset, accessor->count,
                  how.components * how.component_size, accessor->stride};
    const unsigned char *items = dense.view && dense.count ? bytes_of(gltf, accessor, dense) : NULL;
    float *values = ct_import_allocate(import, accessor->count, how.width * sizeof *values);
    if (!values) return (ct_gltf_numbers){0};
    /* Release 0.1 took the bytes of integers for those of floats. */
    how.raw = !use.was_read_as_integers && accessor->component_type != cgltf_component_type_r_32f &&
              ct_import_misreads(import);
    for (size_t i = 0; items && i < accessor->count; i++)
        convert(&how, items + i * dense.stride, values + i * how.width);
    if (accessor->is_sparse && accessor->sparse.count > 0) apply_sparse(gltf, &how, values);
    return ct_import_ok(import) ? (ct_gltf_numbers){values, (int)accessor->count}
                                : (ct_gltf_numbers){0};
}
