#include "cli/play/thinning.h"

#include <stdlib.h>
#include <string.h>

/* Each is up to a second's work for a software renderer. */
enum { MOST_SCREENFULS = 400, MOST_SHAPES = 150000, MOST_HANDOVERS = 200 };

/* The share of the picture that a shape would cover if it were seen face on. */
static float cover(const play_plan *plan, ct_pass pass, ct_vec3 center, float area) {
    float whole = plan->screen.width * plan->screen.height;
    if (pass == CT_PASS_WORLD || pass == CT_PASS_DISTORTION) {
        float distance = ct_vec3_distance(center, plan->view.position);
        float height = 2 * distance * tanf(plan->view.fov_y / 2);
        whole = height * height * plan->view.aspect;
    }
    return area < whole ? area / whole : 1;
}

/* Three corners of one of its triangles, counting through all its instances. */
static void corners_of(const ct_draw_list *list, const ct_batch *batch, int64_t index,
                       ct_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        const ct_static_frame *mesh = batch->mesh;
        if (batch->geometry == CT_GEOMETRY_TRIANGLES) {
            corners[i] = list->vertices[list->indices[batch->first + 3 * index + i]].position;
            continue;
        }
        const ct_mesh_instance *instance =
            &list->mesh_instances[batch->first + 3 * index / mesh->index_count];
        const uint32_t vertex = mesh->indices[3 * index % mesh->index_count + i];
        corners[i] = ct_transform_point(&instance->transform, mesh->vertices[vertex].position);
    }
}

static int64_t shapes_of(const ct_batch *batch) {
    if (batch->geometry == CT_GEOMETRY_MESHES)
        return (int64_t)batch->count * batch->mesh->index_count / 3;
    return batch->geometry == CT_GEOMETRY_QUADS ? batch->count : batch->count / 3;
}

static double screenfuls_of(const ct_draw_list *list, const ct_batch *batch,
                            const play_plan *plan) {
    double sum = 0;
    bool quads = batch->geometry == CT_GEOMETRY_QUADS;
    const int64_t count = shapes_of(batch), step = 1 + count / MOST_SHAPES;
    for (int64_t i = 0; i < count; i += step) {
        ct_quad shape;
        if (quads) {
            shape = list->quads[batch->first + i];
        } else {
            ct_vec3 at[3];
            corners_of(list, batch, i, at);
            shape = (ct_quad){at[0], ct_vec3_sub(at[1], at[0]), .down = ct_vec3_sub(at[2], at[0])};
        }
        float area = ct_vec3_length(ct_vec3_cross(shape.right, shape.down)) * (quads ? 4 : 0.5f);
        sum += cover(plan, batch->material.pass, shape.center, area);
    }
    return sum * (double)step;
}

/* Of every so many shapes, one is drawn. */
static int stride_for(const ct_draw_list *list, const play_plan *plan) {
    double screenfuls = 0, shapes = 0;
    for (int i = 0; i < list->batch_count; i++) {
        screenfuls += screenfuls_of(list, &list->batches[i], plan);
        shapes += (double)shapes_of(&list->batches[i]);
    }
    return 1 + (int)fmax(screenfuls / MOST_SCREENFULS, shapes / MOST_SHAPES);
}

static int one_in(int stride, int count) {
    return (count + stride - 1) / stride;
}

/* Copies the items whose index is a multiple of `stride`, and returns the end of the copies. */
static char *pick(char *to, const void *items, int count, size_t size, int stride) {
    for (int i = 0; i < count; i += stride, to += size) {
        memcpy(to, (const char *)items + (size_t)i * size, size);
    }
    return to;
}

static bool has_shadings_in_order(const ct_batch *batch) {
    const ct_material_features *features = batch->material.features;
    return features && features->bits & CT_FEATURE_VARIES &&
           batch->geometry != CT_GEOMETRY_TRIANGLES;
}

/* What is left of a batch's shadings moves to the start of its own, as triangles name theirs. */
static void thin_batch(ct_batch *batch, int stride, ct_shading *shadings) {
    int each = batch->geometry == CT_GEOMETRY_TRIANGLES ? 3 : 1, old_first = batch->first;
    int end = one_in(stride, (batch->first + batch->count) / each) * each;
    batch->first = one_in(stride, batch->first / each) * each;
    batch->count = end - batch->first;
    for (int i = 0; has_shadings_in_order(batch) && i < batch->count; i++) {
        ct_shading *own = shadings + batch->first_shading;
        own[i] = own[(batch->first + i) * stride - old_first];
    }
}

const ct_draw_list *play_thin(play_thinning *thinning, const ct_draw_list *list,
                              const play_plan *plan) {
    int stride = stride_for(list, plan);
    int handover_stride = 1 + (list->handover_count - 1) / MOST_HANDOVERS;
    if (stride == 1 && handover_stride == 1 && list->shed_count == 0) return list;
    if (!thinning->warned) cli_warn("a frame holds too much to draw, so only a part is shown");
    thinning->warned = true;

    ct_draw_list *thin = &thinning->list;
    *thin = *list;
    thin->handover_count = one_in(handover_stride, list->handover_count);
    thin->quad_count = one_in(stride, list->quad_count);
    thin->mesh_instance_count = one_in(stride, list->mesh_instance_count);
    thin->index_count = 3 * one_in(stride, list->index_count / 3);
    free(thinning->memory);
    char *next = thinning->memory =
        malloc(thin->handover_count * sizeof(ct_handover) + thin->batch_count * sizeof(ct_batch) +
               thin->quad_count * sizeof(ct_quad) + thin->index_count * sizeof(uint32_t) +
               thin->mesh_instance_count * sizeof(ct_mesh_instance) +
               thin->shading_count * sizeof(ct_shading) + 1);
    if (!next) return list;

    thin->handovers = (ct_handover *)next;
    next = pick(next, list->handovers, list->handover_count, sizeof(ct_handover), handover_stride);
    ct_batch *batches = (ct_batch *)next;
    thin->batches = batches;
    next = pick(next, list->batches, list->batch_count, sizeof(ct_batch), 1);
    ct_shading *shadings = (ct_shading *)next;
    thin->shadings = shadings;
    next = pick(next, list->shadings, list->shading_count, sizeof(ct_shading), 1);
    for (int i = 0; i < list->batch_count; i++) thin_batch(&batches[i], stride, shadings);
    thin->mesh_instances = (ct_mesh_instance *)next;
    next = pick(next, list->mesh_instances, list->mesh_instance_count, sizeof(ct_mesh_instance),
                stride);
    thin->quads = (ct_quad *)next;
    next = pick(next, list->quads, list->quad_count, sizeof(ct_quad), stride);
    thin->indices = (uint32_t *)next;
    pick(next, list->indices, list->index_count / 3, 3 * sizeof(uint32_t), stride);
    return thin;
}

void play_thinning_free(play_thinning *thinning) {
    free(thinning->memory);
    *thinning = (play_thinning){0};
}
