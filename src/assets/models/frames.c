/* Model files that hold whole meshes, one for each frame, and no bones. */
#include "assets/effect_links.h"
#include "assets/models/draft.h"
#include "assets/path.h"
#include "import/effekseer/mesh.h"

bool ct_model_has_frames(const char *name) {
    return ct_path_ends_with(name, CT_EFK_MODEL_EXTENSION);
}

const ct_static_mesh *ct_load_frames(ct_load *load, const ct_file *file, ct_error *error) {
    ct_reading reading = {file->bytes, file->size, file->name, &load->scratch, .error = error};
    const size_t before = load->scratch.total;
    const ct_static_mesh *mesh = ct_efk_read_mesh(&reading);
    load->out_of_memory |= reading.result == CT_ERROR_MEMORY;
    return ct_load_spend(load, load->scratch.total - before) ? mesh : NULL;
}

void ct_draft_first_frame(ct_draft *draft, const ct_file *file) {
    ct_load *load = draft->load;
    const ct_static_mesh *frames = ct_load_frames(load, file, load->error);
    if (!frames) {
        draft->result = load->out_of_memory ? ct_fail_memory(load->error) : load->error->code;
        return;
    }
    const ct_static_frame *frame = frames->frames;
    if (frame->index_count == 0) return;
    ct_mesh_vertex *vertices = ct_draft_allocate(draft, frame->vertex_count, sizeof *vertices);
    ct_bone_def *bone = ct_draft_allocate(draft, 1, sizeof *bone);
    ct_mesh_def *mesh = ct_draft_allocate(draft, 1, sizeof *mesh);
    if (!vertices || !bone || !mesh) return;
    for (int i = 0; i < frame->vertex_count; i++) {
        const ct_static_vertex *at = &frame->vertices[i];
        vertices[i] =
            (ct_mesh_vertex){at->position, at->normal, at->u, at->v, at->color, .weights = {1}};
    }
    *bone = (ct_bone_def){-1, ct_transform_identity()};
    *mesh = (ct_mesh_def){"",   vertices, frame->vertex_count, frame->indices, frame->index_count,
                          bone, 1,        .two_sided = true};
    draft->def.meshes = mesh, draft->def.mesh_count = 1;
}
