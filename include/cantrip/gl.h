/* Draws a draw list with OpenGL ES 3, inside the game's own context. Link cantrip-gl.
 *
 *     ct_gl *gl = ct_gl_create(&(ct_gl_def){.files = ct_assets_files(assets)}, &error);
 *
 *     const ct_draw_list *list = ct_world_full_draw_list(world);
 *     ct_gl_frame frame = {.view = camera};
 *     ct_gl_draw_back(gl, list, &frame);
 *     draw_solid_scene();
 *     ct_gl_draw(gl, list, &frame);
 *
 * Every call needs the context that was current at creation. Drawing goes to the bound framebuffer
 * and viewport, and puts back the state that it changes. It leaves their alpha alone, and their
 * depth but for materials that write it. Either draw list will do.
 */
#ifndef CANTRIP_GL_H
#define CANTRIP_GL_H

#include "cantrip/draw.h"
#include "cantrip/world.h"

CT_BEGIN_DECLS

typedef struct ct_gl ct_gl;

typedef struct ct_gl_def {
    ct_files files;       /* asked once for each texture */
    ct_reporter reporter; /* hears once of each texture that is missing */
    ct_ground ground;     /* what projected decals lie on */
    bool no_projected;    /* the game projects those on to its own scene */
    bool right_handed;    /* as in ct_world_def */
} ct_gl_def;

/* A rectangle of the screen passes' space, in pixels. */
typedef struct ct_gl_screen {
    float left, top, width, height;
} ct_gl_screen;

/* The one light of lit materials. With no direction it is the default: from (1, 1, 1) in a
 * right-handed world and (-1, 1, 1) in a left-handed one, with 215 and an ambient 40 of 255. */
typedef struct ct_gl_light {
    ct_vec3 direction;      /* towards it */
    ct_vec3 color, ambient; /* 1 is full */
} ct_gl_light;

typedef struct ct_gl_frame {
    ct_view view;                 /* `fov_y` defaults to 45 degrees, `aspect` to the viewport's */
    const float *view_projection; /* 16 numbers by columns; default: made from `view` */
    ct_gl_screen screen;          /* what fills the viewport; default: its own pixels */
    /* The solid scene's depth, by the same projection, in a texture of the framebuffer's size that
     * is not attached to it. Without one, soft edges are hard. */
    unsigned depth_texture;
    ct_gl_light light;
    /* The framebuffer holds linear light, as an HDR one does before tone mapping. Effects then look
     * as they do in any other, for two more copies of it. An sRGB one is known without this. */
    bool linear;
} ct_gl_frame;

/* `def` may be NULL; then every texture is a stand-in. */
CT_API ct_gl *ct_gl_create(const ct_gl_def *def, ct_error *error);
CT_API void ct_gl_destroy(ct_gl *gl);

/* Draws CT_PASS_SCREEN_BACK: call it before the solid scene. */
CT_API void ct_gl_draw_back(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame);
/* Draws projected decals and the other passes: call it after the solid scene. */
CT_API void ct_gl_draw(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame);

/* Reads a texture now, so that no frame waits for it. `path` is as in ct_material. */
CT_API void ct_gl_load_texture(ct_gl *gl, const char *path);
/* Drops every texture and mesh; each is read again when next drawn. */
CT_API void ct_gl_forget_textures(ct_gl *gl);

CT_END_DECLS

#endif
