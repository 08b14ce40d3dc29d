/* Whole pictures for tools, as `cantrip play` draws them: a lit ground, actors with shadows, the
 * effects, bloom, and lines and labels on top. Link cantrip-gl.
 *
 * Unlike gl.h, a preview treats the OpenGL state as its own. Where there is no context, open a
 * canvas first.
 */
#ifndef CANTRIP_PREVIEW_H
#define CANTRIP_PREVIEW_H

#include "cantrip/gl.h"
#include "cantrip/image.h"

CT_BEGIN_DECLS

typedef struct ct_preview ct_preview;

/* Lit, two-sided triangles in world space. */
typedef struct ct_preview_mesh {
    const ct_vec3 *positions, *normals;
    const float *uvs; /* two for each vertex; may be NULL */
    const uint32_t *indices;
    int vertex_count, index_count;
    const char *texture;     /* a path, or a name for `image_bytes`; NULL or "" for none */
    const void *image_bytes; /* an image file that is already in memory */
    size_t image_size;
    ct_color color;
    ct_blend blend; /* all zero: solid, with a shadow */
    bool unlit;
} ct_preview_mesh;

/* A solid rod with round ends. */
typedef struct ct_preview_limb {
    ct_vec3 start, end;
    float start_radius, end_radius;
    ct_color color;
} ct_preview_limb;

typedef struct ct_preview_line {
    ct_vec3 start, end;
    ct_color color;
} ct_preview_line;

/* Text beside a point; characters outside ASCII show as '?'. */
typedef struct ct_preview_label {
    ct_vec3 position;
    ct_color color;
    char text[64];
} ct_preview_label;

typedef struct ct_preview_scene {
    ct_view view;
    ct_gl_screen screen;
    const ct_draw_list *effects; /* may be NULL */

    ct_vec3 ground_center; /* the ground is level, and brightest here */
    float ground_radius;   /* of the bright part, which also sets the grid's spacing; default 10 */
    bool no_ground, no_bloom;

    const ct_preview_mesh *meshes;
    const ct_preview_limb *limbs;
    const ct_preview_line *lines;
    const ct_preview_label *labels;
    int mesh_count, limb_count, line_count, label_count;
    const char *caption; /* in the bottom left corner */
} ct_preview_scene;

CT_API ct_preview *ct_preview_create(const ct_gl_def *def, ct_error *error);
CT_API void ct_preview_destroy(ct_preview *preview);
/* Fills the viewport of the bound framebuffer. Fails only if memory runs out. */
CT_API ct_result ct_preview_draw(ct_preview *preview, const ct_preview_scene *scene,
                                 ct_error *error);

/* An OpenGL ES 3 context that needs no display, through EGL, with a framebuffer to draw into. */
typedef struct ct_canvas ct_canvas;

/* Makes the context current on the calling thread. */
CT_API ct_canvas *ct_canvas_open(ct_error *error);
CT_API void ct_canvas_close(ct_canvas *canvas);
/* Binds a colour and depth framebuffer of that size, sets the viewport and clears to black. */
CT_API ct_result ct_canvas_begin(ct_canvas *canvas, int width, int height, ct_error *error);
/* What has been drawn. The canvas owns the pixels, which last until its next call. */
CT_API ct_image ct_canvas_read(ct_canvas *canvas);

CT_END_DECLS

#endif
