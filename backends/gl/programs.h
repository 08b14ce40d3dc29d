/* A program for each set of features and geometry, made from shaders/cantrip.glsl at first use. */
#ifndef CT_GL_PROGRAMS_H
#define CT_GL_PROGRAMS_H

#include "base/array.h"
#include "base/map.h"
#include "cantrip/draw.h"
#include "gl/objects.h"

/* The vertex shaders' inputs. */
enum {
    CT_GL_POSITION, /* or a quad's centre */
    CT_GL_UV,
    CT_GL_COLOR,
    CT_GL_AXES, /* three: a quad's right and down, or a mesh instance's axes */
    CT_GL_ORIGIN = CT_GL_AXES + 3,
    CT_GL_RECT,
    CT_GL_TINT,
    CT_GL_NORMAL /* and the tangent and the binormal */
};

/* The uniform `frame`: what all the batches of a pass share. */
typedef struct ct_gl_frame_uniforms {
    ct_vec3 eye;
    float perspective; /* 1, or 0 for an orthographic projection */
    ct_vec3 forward;
    float encodes_picture; /* 1 if reading the picture makes it linear */
    ct_vec3 to_light;
    float depth_scale; /* this and the next take the depth buffer's numbers to clip space's */
    ct_vec3 light;
    float depth_offset;
    ct_vec3 ambient;
    float z_rate; /* of clip space's z, for each metre of depth */
    float viewport[4];
    float w_rate, farther; /* the same for w; and 1 or -1, as z / w goes with depth */
    float unused[2];
} ct_gl_frame_uniforms;

typedef struct ct_gl_program {
    GLuint id; /* 0 if the driver refused it */
    GLint matrix, frame, material, first;
} ct_gl_program;

/* Start from ct_gl_programs_of. */
typedef struct ct_gl_programs {
    ct_map by_key;
    ct_array made; /* of ct_gl_program */
} ct_gl_programs;

ct_gl_programs ct_gl_programs_of(void);
void ct_gl_programs_free(ct_gl_programs *programs);
/* One that fails fills `error` the first time. It may change the current program. */
ct_gl_program ct_gl_programs_find(ct_gl_programs *programs, uint32_t features, ct_geometry geometry,
                                  ct_error *error);

/* The text of shaders/cantrip.glsl. */
extern const char ct_gl_material_source[];

#endif
