/* One primitive's vertices and triangles. */
#include "import/gltf/gltf.h"

#include <string.h>

enum { MOST_WEIGHT_SETS = 8 };

typedef struct primitive_reader {
    ct_gltf *gltf;
    const cgltf_primitive *primitive;
    ct_imported_geometry *geometry;
} primitive_reader;

static const cgltf_accessor *find(const cgltf_attribute *list, size_t count,
                                  cgltf_attribute_type type, int set) {
    for (size_t i = 0; i < count; i++) {
        if (list[i].type == type && list[i].index == set) return list[i].data;
    }
    return NULL;
}

static const cgltf_accessor *attribute(const primitive_reader *reader, cgltf_attribute_type type,
                                       int set) {
    return find(reader->primitive->attributes, reader->primitive->attributes_count, type, set);
}

/* One item for each vertex, or NULL. */
static float *read_each(primitive_reader *reader, const cgltf_accessor *accessor, ct_gltf_use use) {
    ct_gltf_numbers numbers = ct_gltf_read(reader->gltf, accessor, use);
    if (!numbers.values || numbers.count >= reader->geometry->vertex_count) return numbers.values;
    ct_reading *reading = &reader->gltf->import->reading;
    ct_warn(reading->reporter, CT_ERROR_INVALID, reading->name, 0,
            "the %s of a mesh are left out: there are %d, for %d vertices", use.name, numbers.count,
            reader->geometry->vertex_count);
    return NULL;
}

/* Positions or normals, with the morph targets at their weights at rest. */
static float *read_vectors(primitive_reader *reader, cgltf_attribute_type type, const char *name,
                           const float *weights, size_t weight_count) {
    const ct_gltf_use use = {name, 3, 3, false};
    float *values = read_each(reader, attribute(reader, type, 0), use);
    for (size_t t = 0; values && t < weight_count && t < reader->primitive->targets_count; t++) {
        if (weights[t] == 0 || ct_import_misreads(reader->gltf->import)) continue;
        const cgltf_morph_target *target = &reader->primitive->targets[t];
        const float *moves =
            read_each(reader, find(target->attributes, target->attributes_count, type, 0), use);
        for (int i = 0; moves && i < 3 * reader->geometry->vertex_count; i++)
            values[i] += weights[t] * moves[i];
    }
    return values;
}

static void read_texture_coordinates(primitive_reader *reader) {
    const cgltf_texture_view *view = ct_gltf_color_texture(reader->primitive->material);
    const cgltf_texture_transform *moved = view && view->has_transform ? &view->transform : NULL;
    int set = moved && moved->has_texcoord ? moved->texcoord : view ? view->texcoord : 0;
    const float *uv = read_each(reader, attribute(reader, cgltf_attribute_type_texcoord, set),
                                (ct_gltf_use){"texture coordinates", 2, 2, true});
    float cosine = moved ? ct_cos(moved->rotation) : 1, sine = moved ? ct_sin(moved->rotation) : 0;
    for (int i = 0; uv && i < reader->geometry->vertex_count; i++, uv += 2) {
        ct_imported_vertex *vertex = &reader->geometry->vertices[i];
        vertex->u = uv[0];
        vertex->v = 1 - (1 - uv[1]); /* rounded as it always was, for the content hash */
        if (!moved) continue;
        float u = uv[0] * moved->scale[0], v = uv[1] * moved->scale[1];
        vertex->u = moved->offset[0] + cosine * u + sine * v;
        vertex->v = moved->offset[1] - sine * u + cosine * v;
    }
}

static void read_colors(primitive_reader *reader) {
    const cgltf_accessor *accessor = attribute(reader, cgltf_attribute_type_color, 0);
    const float *colors = read_each(reader, accessor, (ct_gltf_use){"colours", 3, 4, true});
    for (int i = 0; i < reader->geometry->vertex_count; i++) {
        ct_color *color = &reader->geometry->vertices[i].color;
        *color = colors ? ct_import_color(colors + 4 * (size_t)i) : (ct_color){255, 255, 255, 255};
        if (colors && accessor->type == cgltf_type_vec3) color->a = 255;
    }
}

typedef struct influence {
    float joint, weight;
} influence;

/* In the order of their joints, which decides how their sum rounds. */
static void weigh(ct_imported_vertex *vertex, influence *list, int count) {
    for (int i = 1; i < count; i++) {
        influence moved = list[i];
        int at = i;
        for (; at > 0 && list[at - 1].joint > moved.joint; at--) list[at] = list[at - 1];
        list[at] = moved;
    }
    for (int i = 0; i < count; i++) {
        if (list[i].joint >= 0 && list[i].joint <= UINT16_MAX)
            ct_import_weigh(vertex, (size_t)list[i].joint, list[i].weight);
    }
}

static void read_weights(primitive_reader *reader) {
    const float *joints[MOST_WEIGHT_SETS], *weights[MOST_WEIGHT_SETS];
    int sets = 0;
    for (; sets < MOST_WEIGHT_SETS; sets++) {
        joints[sets] = read_each(reader, attribute(reader, cgltf_attribute_type_joints, sets),
                                 (ct_gltf_use){"joints", 4, 4, true});
        weights[sets] = read_each(reader, attribute(reader, cgltf_attribute_type_weights, sets),
                                  (ct_gltf_use){"weights", 4, 4, false});
        if (!joints[sets] || !weights[sets]) break;
        if (sets > 0 && ct_import_misreads(reader->gltf->import)) break;
    }
    for (int v = 0; sets > 0 && v < reader->geometry->vertex_count; v++) {
        influence list[4 * MOST_WEIGHT_SETS];
        for (int i = 0; i < 4 * sets; i++)
            list[i] = (influence){joints[i / 4][4 * v + i % 4], weights[i / 4][4 * v + i % 4]};
        weigh(&reader->geometry->vertices[v], list, 4 * sets);
    }
}

/* Where in the list of indices a triangle's corner is. */
static int corner_at(cgltf_primitive_type type, int triangle, int corner) {
    if (type == cgltf_primitive_type_triangles) return 3 * triangle + corner;
    if (type == cgltf_primitive_type_triangle_fan) return corner == 0 ? 0 : triangle + corner;
    return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
}

static void read_triangles(primitive_reader *reader) {
    ct_imported_geometry *geometry = reader->geometry;
    ct_model_import *import = reader->gltf->import;
    cgltf_primitive_type type = reader->primitive->type;
    ct_gltf_numbers given = ct_gltf_read(reader->gltf, reader->primitive->indices,
                                         (ct_gltf_use){"indices", 1, 1, true});
    int count = given.values ? given.count : geometry->vertex_count, strays = 0;
    count = type == cgltf_primitive_type_triangles ? count / 3 : count < 3 ? 0 : count - 2;
    geometry->indices = ct_import_allocate(import, (size_t)count, 3 * sizeof(uint32_t));
    for (int t = 0; geometry->indices && t < count; t++) {
        int corner = 0;
        for (; corner < 3; corner++) {
            int at = corner_at(type, t, corner);
            float index = given.values ? given.values[at] : (float)at;
            if (!(index >= 0 && index < (float)geometry->vertex_count)) break;
            geometry->indices[geometry->index_count + corner] = (uint32_t)index;
        }
        geometry->index_count += corner == 3 ? 3 : 0;
        strays += corner < 3;
    }
    if (strays == 0) return;
    ct_warn(import->reading.reporter, CT_ERROR_INVALID, import->reading.name, 0,
            "%d triangles are left out: they name vertices that their mesh lacks", strays);
}

/* Without normals the shading is flat, so each triangle needs vertices of its own. One that no
 * triangle uses stays, as it counts towards the bounds. */
static void make_flat_normals(ct_model_import *import, ct_imported_geometry *geometry) {
    size_t count = (size_t)geometry->vertex_count;
    ct_imported_vertex *vertices =
        ct_import_allocate(import, count + (size_t)geometry->index_count, sizeof *vertices);
    if (!vertices) return;
    geometry->vertices = memcpy(vertices, geometry->vertices, count * sizeof *vertices);
    for (uint32_t *t = geometry->indices; t < geometry->indices + geometry->index_count; t += 3) {
        ct_vec3 a = vertices[t[0]].position, b = vertices[t[1]].position,
                c = vertices[t[2]].position;
        ct_vec3 normal = ct_vec3_unit(ct_vec3_cross(ct_vec3_sub(c, a), ct_vec3_sub(b, a)));
        for (int i = 0; i < 3; i++) {
            ct_vec3 had = vertices[t[i]].normal;
            if (ct_vec3_dot(had, had) > 0 && ct_vec3_distance(had, normal) > 1e-4f) {
                vertices[geometry->vertex_count] = vertices[t[i]];
                t[i] = (uint32_t)geometry->vertex_count++;
            }
            vertices[t[i]].normal = normal;
        }
    }
}

static bool has_triangles(cgltf_primitive_type type) {
    return type == cgltf_primitive_type_triangles || type == cgltf_primitive_type_triangle_strip ||
           type == cgltf_primitive_type_triangle_fan;
}

const ct_imported_geometry *ct_gltf_geometry(ct_gltf *gltf, const cgltf_primitive *primitive,
                                             const float *weights, size_t weight_count) {
    ct_imported_geometry *geometry = ct_import_allocate(gltf->import, 1, sizeof *geometry);
    primitive_reader reader = {gltf, primitive, geometry};
    const cgltf_accessor *places = attribute(&reader, cgltf_attribute_type_position, 0);
    if (!geometry || !places || !has_triangles(primitive->type)) return geometry;
    if (!ct_gltf_admit(gltf, places, CT_GLTF_MOST_VERTICES)) return NULL;
    geometry->vertex_count = (int)places->count;
    const float *at =
        read_vectors(&reader, cgltf_attribute_type_position, "positions", weights, weight_count);
    const float *normals =
        read_vectors(&reader, cgltf_attribute_type_normal, "normals", weights, weight_count);
    geometry->vertices =
        ct_import_allocate(gltf->import, places->count, sizeof *geometry->vertices);
    if (!at || !geometry->vertices) return NULL;
    for (size_t i = 0; i < places->count; i++) {
        const float *p = at + 3 * i, *n = normals ? normals + 3 * i : NULL;
        geometry->vertices[i].position = ct_import_vector(p[0], p[1], p[2]);
        if (n) geometry->vertices[i].normal = ct_import_vector(n[0], n[1], n[2]);
    }
    read_texture_coordinates(&reader);
    read_colors(&reader);
    read_weights(&reader);
    read_triangles(&reader);
    if (!normals) make_flat_normals(gltf->import, geometry);
    return geometry;
}
