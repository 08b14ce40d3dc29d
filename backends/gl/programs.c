#include "gl/programs.h"

#include "base/error.h"
#include "base/memory.h"
#include "gl/state.h"

#include <stdio.h>

const char ct_gl_material_source[] = {
#include "cantrip_glsl.inc"
    0};

static const char VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec2 uv;\n"
    "layout(location = 2) in vec4 color;\n"
    "layout(location = 3) in vec3 x;\n"
    "layout(location = 4) in vec3 y;\n"
    "layout(location = 5) in vec3 z;\n"
    "layout(location = 6) in vec3 origin;\n"
    "layout(location = 7) in vec4 rect;\n"
    "layout(location = 8) in vec4 tint;\n"
    "layout(location = 9) in vec3 normal;\n"
    "layout(location = 10) in vec3 tangent;\n"
    "layout(location = 11) in vec3 binormal;\n"
    "uniform mat4 matrix;\n"
    "uniform ivec2 first; // the batch's first shading, and the way from a vertex to its detail\n"
    "void main() {\n"
    "    float shading = float(first.x + gl_InstanceID);\n"
    "#if GEOMETRY == 0\n"
    "    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);\n"
    "    CtPoint p = ct_quad_point(position, x, y, rect, color, corner, shading);\n"
    "#elif GEOMETRY == 1\n"
    "    CtPoint p = ct_triangle_point(position, uv, color, gl_VertexID + first.y);\n"
    "#else\n"
    "    CtPoint own = CtPoint(position, uv, uv, color, normal, tangent, binormal, uv);\n"
    "    CtPoint p = ct_mesh_point(own, mat3(x, y, z), origin, rect, tint, shading);\n"
    "#endif\n"
    "    ct_send(p);\n"
    "    gl_Position = matrix * vec4(p.position, 1.0);\n"
    "}\n";

static const char FRAGMENT_HEAD[] = "#define CT_FRAGMENT\n"
                                    "#define CT_HAS_PICTURE\n"
                                    "vec2 ct_project(vec3 position);\n"
                                    "vec3 ct_read_picture(vec2 shift);\n";

/* `frame` is a ct_gl_frame_uniforms. The gap is how far along the view a point must go for its
 * z / w to be the scene's, which holds for any projection. */
static const char FRAGMENT[] =
    "uniform mat4 matrix;\n"
    "uniform vec4 frame[7];\n"
    "uniform highp sampler2D depths, picture;\n"
    "out vec4 result;\n"
    "vec2 ct_project(vec3 position) {\n"
    "    vec4 clip = matrix * vec4(position, 1.0);\n"
    "    return clip.xy / clip.w;\n"
    "}\n"
    "vec3 ct_read_picture(vec2 shift) {\n"
    "    vec4 viewport = frame[5];\n"
    "    vec2 at = clamp(gl_FragCoord.xy + shift * viewport.zw, viewport.xy + 0.5,\n"
    "                    viewport.xy + viewport.zw - 0.5);\n"
    "    vec3 color = textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0).rgb;\n"
    "    return frame[1].w > 0.0 ? ct_from_linear(color) : color;\n"
    "}\n"
    "float gap() {\n"
    "    if (!CT_HAS(CT_SOFT)) return 0.0;\n"
    "    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;\n"
    "    float rate = abs(frame[4].w - (depth * frame[2].w + frame[3].w) * frame[6].x);\n"
    "    float way = (depth - gl_FragCoord.z) * frame[2].w * frame[6].y;\n"
    "    return way / (gl_FragCoord.w * max(rate, 1e-12));\n"
    "}\n"
    "void main() {\n"
    "    CtPoint p = ct_receive();\n"
    "    vec3 ray = p.position - frame[0].xyz, forward = frame[1].xyz;\n"
    "    vec3 to_eye = frame[0].w > 0.0 ? -ct_unit(ray) : -forward;\n"
    "    result = ct_shade(p, CtScene(to_eye, forward, dot(ray, forward), gap(),\n"
    "                                 frame[2].xyz, frame[3].xyz, frame[4].xyz));\n"
    "}\n";

ct_gl_programs ct_gl_programs_of(void) {
    return (ct_gl_programs){.made = CT_ARRAY_OF(ct_gl_program, NULL)};
}

void ct_gl_programs_free(ct_gl_programs *programs) {
    const ct_gl_program *made = programs->made.items;
    for (int i = 0; i < programs->made.count; i++) glDeleteProgram(made[i].id);
    ct_array_free(&programs->made);
    ct_map_free(&programs->by_key);
}

static ct_gl_program link_program(uint32_t features, ct_geometry geometry, ct_error *error) {
    static const char *const SAMPLERS[CT_GL_UNITS] = {
        "ct_map0", "ct_map1", "ct_map2",     "ct_map3",    "ct_map4", "ct_map5",
        "ct_map6", "ct_map7", "ct_shadings", "ct_details", "depths",  "picture"};
    char choice[100];
    snprintf(choice, sizeof choice, "#define CT_FEATURES %d\n#define GEOMETRY %d\n", (int)features,
             (int)geometry);
    const GLuint id = ct_gl_link_parts(
        (ct_gl_source){{choice, "#define CT_VERTEX\n", ct_gl_material_source, VERTEX}},
        (ct_gl_source){{choice, FRAGMENT_HEAD, ct_gl_material_source, FRAGMENT}}, error);
    if (!id) return (ct_gl_program){0};
    glUseProgram(id);
    for (int unit = 0; unit < CT_GL_UNITS; unit++)
        glUniform1i(glGetUniformLocation(id, SAMPLERS[unit]), unit);
    return (ct_gl_program){
        id, glGetUniformLocation(id, "matrix"), glGetUniformLocation(id, "frame"),
        glGetUniformLocation(id, "ct_material"), glGetUniformLocation(id, "first")};
}

ct_gl_program ct_gl_programs_find(ct_gl_programs *programs, uint32_t features, ct_geometry geometry,
                                  ct_error *error) {
    const uint64_t key = (uint64_t)features << 8 | (uint64_t)geometry << 2 | 1;
    int index = ct_map_get(&programs->by_key, key);
    if (index < 0) {
        index = programs->made.count;
        if (!ct_array_reserve(&programs->made, 1) || !ct_map_set(&programs->by_key, key, index)) {
            ct_fail_memory(error);
            return (ct_gl_program){0};
        }
        const ct_gl_program made = link_program(features, geometry, error);
        ct_array_append(&programs->made, &made, 1);
    }
    return ((const ct_gl_program *)programs->made.items)[index];
}
