/* Whole pictures for tools, as `cantrip play` draws them: a lit ground, actors with shadows, the
 * effects, bloom, and lines and labels on top. Link cantrip-gl.
 *
 * Unlike gl.h, a preview treats the OpenGL state as its own. Where there is no context, create an
 * offscreen context first.
 */
#ifndef CANTRIP_PREVIEW_H
#define CANTRIP_PREVIEW_H

#include "cantrip/gizmo.h"
#include "cantrip/gl.h"
#include "cantrip/image.h"
#include "cantrip/mesh.h"

CT_BEGIN_DECLS

typedef struct ct_preview ct_preview;

/* A solid rod with round ends. */
typedef struct ct_preview_limb {
    ct_vec3 start, end;
    float start_radius, end_radius;
    ct_color color;
} ct_preview_limb;

typedef struct ct_preview_scene {
    ct_view view;
    ct_gl_screen screen;
    const ct_draw_list *effects; /* may be NULL */

    ct_vec3 ground_center; /* the ground is level, and brightest here */
    float ground_radius;   /* of the bright part, which also sets the grid's spacing; default 10 */
    float daylight;        /* 0 to 1: a paler stage, on which dark effects show */
    bool no_ground, no_bloom;
    const ct_color *matte; /* a plain colour in place of the sky and the ground; may be NULL */

    ct_meshes meshes;
    const ct_preview_limb *limbs;
    int limb_count;
    ct_gizmo_list gizmos; /* characters outside ASCII show as '?' */
    const char *caption;  /* in the bottom left corner */
    ct_gl_light light;    /* on lit materials */
} ct_preview_scene;

CT_API ct_preview *ct_preview_create(const ct_gl_def *def, ct_error *error);
CT_API void ct_preview_destroy(ct_preview *preview);
/* Fills the viewport of the bound framebuffer. Fails only if memory runs out. */
CT_API ct_result ct_preview_draw(ct_preview *preview, const ct_preview_scene *scene,
                                 ct_error *error);
/* Drops every texture; each is read again when next drawn. */
CT_API void ct_preview_forget_textures(ct_preview *preview);

/* An OpenGL ES 3 context that needs no display, through EGL, with a framebuffer to draw into. */
typedef struct ct_offscreen ct_offscreen;

/* Makes the context current on the calling thread. */
CT_API ct_offscreen *ct_offscreen_create(ct_error *error);
CT_API void ct_offscreen_destroy(ct_offscreen *offscreen);
/* Binds a colour and depth framebuffer of that size, sets the viewport and clears to black. */
CT_API ct_result ct_offscreen_begin(ct_offscreen *offscreen, int width, int height,
                                    ct_error *error);
/* What has been drawn. The pixels last until the next call on `offscreen`. */
CT_API ct_image ct_offscreen_read(ct_offscreen *offscreen);

CT_END_DECLS

#endif
