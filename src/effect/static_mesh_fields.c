/* A mesh that an effect owns. */
#include "effect/fields.h"

enum { MOST_FRAMES = 4096 };

#define OWNER ct_static_vertex
UNUSED(undrawn, ct_site_is_in(at, "birthplace"), "in a birthplace, which is not drawn");
UNUSED(unturned, ct_site_is_in(at, "birthplace") && !ct_element_at(at)->transform->birthplace.turns,
       "in a birthplace without \"turns\"");

static const ct_field VERTEX_ROWS[] = {
    FIELD(POINT, position, "In the particle's space"),
    FIELD(VEC3, normal, "For lighting and a rim", RULES(&unturned)),
    FIELD(VEC3, tangent, "Along which a normal texture's red leans", RULES(&unturned)),
    FIELD(VEC3, binormal, "And its green", RULES(&unturned)),
    FIELD(FLOAT, u, "Across the texture", RULES(&undrawn)),
    FIELD(FLOAT, v, "Down it", RULES(&undrawn)),
    FIELD(COLOR, color, "Multiplies the particle's", WHITE, RULES(&undrawn)),
};
static const ct_record VERTEX = {RECORD("static_vertex", VERTEX_ROWS)};
#undef OWNER

static const ct_record INDEX = BARE(uint32_t, AS_INT, NOT_NEGATIVE);

static const char *check_frame(const void *value) {
    const ct_static_frame *frame = value;
    if (frame->index_count % 3 != 0) return "needs three indices for each triangle";
    for (int i = 0; i < frame->index_count; i++) {
        if (frame->indices[i] >= (uint32_t)frame->vertex_count)
            return "has an index past its vertices";
    }
    return NULL;
}

#define OWNER ct_static_frame
static const ct_field FRAME_ROWS[] = {
    FIELD(LIST, vertices, "Its vertices", ITEMS(VERTEX, vertex_count, MOST_MESH_CORNERS)),
    FIELD(LIST, indices, "Three for each triangle, clockwise from its front",
          ITEMS(INDEX, index_count, MOST_MESH_CORNERS)),
};
static const ct_record FRAME = {RECORD("static_frame", FRAME_ROWS), .check = check_frame};
#undef OWNER

#define OWNER ct_static_mesh
static const ct_field MESH_ROWS[] = {
    FIELD(LIST, frames, "A whole mesh each", ITEMS(FRAME, frame_count, MOST_FRAMES)),
};
const ct_record ct_static_mesh_record = {RECORD("static_mesh", MESH_ROWS)};
#undef OWNER
