#include "gl/materials.h"

#include "base/memory.h"

static const char VERTEX[] =
    "layout(location = 0) in vec3 center;\n"
    "layout(location = 1) in vec3 right;\n"
    "layout(location = 2) in vec3 down;\n"
    "layout(location = 3) in vec2 uv0;\n"
    "layout(location = 4) in vec2 uv1;\n"
    "layout(location = 5) in vec4 color;\n"
    "uniform mat4 matrix;\n"
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);\n"
    "    vec2 side = 2.0 * corner - 1.0;\n"
    "    gl_Position = matrix * vec4(center + side.x * right + side.y * down, 1.0);\n"
    "    uv = uv0 + (uv1 - uv0) * corner;\n"
    "    tint = color;\n"
    "}\n";

/* A stand-in comes out premultiplied. A glowing one hides nearly as much as it adds to its
 * strongest channel, so a pile of them tends to their colour where true addition would burn out to
 * white. One that distorts is kept mild, as the real texture's strength is not known. */
static const char FRAGMENT[] =
    "uniform sampler2D first;\n"
    "uniform highp sampler2D second;\n"
    "uniform vec4 stand_in; // is one, ignores alpha, glows, darkens\n"
    "uniform vec2 faded;    // whether fading changes colour too, and to which grey\n"
    "uniform vec2 planes;\n"
    "uniform vec4 viewport;\n"
    "in vec2 uv;\n"
    "in vec4 tint;\n"
    "out vec4 result;\n"
    "const float SOFT_DEPTH_M = 0.5, FAINTEST_LENS = 0.05, MOST_GUESSED = 0.03;\n"
    "float strongest(vec3 c) { return max(c.r, max(c.g, c.b)); }\n"
    "void main() {\n"
    "    vec4 texel = texture(first, uv);\n"
    "    result = texel * tint;\n"
    "#ifdef DISTORTING\n"
    "    if (texel.a < FAINTEST_LENS) discard;\n"
    "    vec2 strength = (tint.rg * 2.0 - 1.0) * tint.b;\n"
    "    if (stand_in.x > 0.0) strength = clamp(strength, -MOST_GUESSED, MOST_GUESSED);\n"
    "    vec2 shift = (1.0 - texel.rg * 2.0) * result.a * strength * viewport.zw;\n"
    "    vec2 at = clamp(gl_FragCoord.xy + shift, viewport.xy + 0.5,\n"
    "                    viewport.xy + viewport.zw - 0.5);\n"
    "    vec3 picture = texture(second, at / vec2(textureSize(second, 0))).rgb;\n"
    "    result = vec4(picture, 1.0);\n"
    "#else\n"
    "    float cover = texel.a * max(tint.a, stand_in.y);\n"
    "    float hides = mix(1.0, 0.72 * strongest(tint.rgb), stand_in.z) - 0.4 * stand_in.w;\n"
    "    result = mix(result, vec4(result.rgb * (1.0 - stand_in.w), hides) * cover, stand_in.x);\n"
    "#endif\n"
    "#ifdef SOFT\n"
    "    float depth = texelFetch(second, ivec2(gl_FragCoord.xy), 0).r;\n"
    "    float solid = planes.x * planes.y / mix(planes.y, planes.x, depth);\n"
    "    float fade = 1.0 - clamp((solid - 1.0 / gl_FragCoord.w) / SOFT_DEPTH_M, 0.0, 1.0);\n"
    "    result = vec4(mix(result.rgb, faded.yyy, fade * faded.x), result.a * (1.0 - fade));\n"
    "#endif\n"
    "}\n";

static const GLenum FACTORS[] = {
    [CT_BLEND_ZERO] = GL_ZERO,
    [CT_BLEND_ONE] = GL_ONE,
    [CT_BLEND_SOURCE_COLOR] = GL_SRC_COLOR,
    [CT_BLEND_INVERSE_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [CT_BLEND_SOURCE_ALPHA] = GL_SRC_ALPHA,
    [CT_BLEND_INVERSE_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [CT_BLEND_DESTINATION_ALPHA] = GL_DST_ALPHA,
    [CT_BLEND_INVERSE_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [CT_BLEND_DESTINATION_COLOR] = GL_DST_COLOR,
    [CT_BLEND_INVERSE_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [CT_BLEND_SOURCE_ALPHA_SATURATED] = GL_SRC_ALPHA_SATURATE,
};

static const ct_blend NORMAL = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
static const ct_blend PREMULTIPLIED = {CT_BLEND_ONE, CT_BLEND_INVERSE_SOURCE_ALPHA};

static GLenum factor_of(ct_blend_factor factor) {
    return (unsigned)factor < (unsigned)CT_COUNT_OF(FACTORS) ? FACTORS[factor] : GL_ZERO;
}

void ct_gl_blend(ct_blend blend) {
    if (blend.source == CT_BLEND_BOTH_SOURCE_ALPHA) blend = NORMAL;
    if (blend.source == CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA) {
        blend = (ct_blend){NORMAL.destination, NORMAL.source};
    }
    glBlendFuncSeparate(factor_of(blend.source), factor_of(blend.destination), GL_ZERO, GL_ONE);
}

static bool link_program(ct_gl_program *program, const char *prelude, ct_error *error) {
    GLuint id = ct_gl_link(VERTEX, prelude, FRAGMENT, error);
    if (!id) return false;
    *program = (ct_gl_program){id,
                               glGetUniformLocation(id, "matrix"),
                               glGetUniformLocation(id, "stand_in"),
                               glGetUniformLocation(id, "faded"),
                               glGetUniformLocation(id, "planes"),
                               glGetUniformLocation(id, "viewport")};
    return true;
}

bool ct_gl_materials_init(ct_gl_materials *materials, const ct_gl_def *def, ct_error *error) {
    *materials = (ct_gl_materials){.textures = ct_gl_textures_of(def)};
    glGenSamplers(2, materials->samplers);
    for (int wrap = 0; wrap < 2; wrap++) {
        GLuint sampler = materials->samplers[wrap];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return link_program(&materials->plain, "", error) &&
           link_program(&materials->soft, "#define SOFT\n", error) &&
           link_program(&materials->distorting, "#define DISTORTING\n", error);
}

void ct_gl_materials_free(ct_gl_materials *materials) {
    ct_gl_textures_clear(&materials->textures);
    glDeleteSamplers(2, materials->samplers);
    glDeleteProgram(materials->plain.id);
    glDeleteProgram(materials->soft.id);
    glDeleteProgram(materials->distorting.id);
}

static bool reads_alpha(ct_blend_factor factor) {
    return factor == CT_BLEND_SOURCE_ALPHA || factor == CT_BLEND_INVERSE_SOURCE_ALPHA;
}

/* Tells the shader what kind of blend it is standing in for, or fading out of. */
static void describe_blend(const ct_gl_program *program, ct_blend blend, bool stand_in) {
    bool ignores_alpha = !reads_alpha(blend.source) && !reads_alpha(blend.destination);
    bool multiplies =
        blend.destination != CT_BLEND_ONE &&
        (blend.source == CT_BLEND_DESTINATION_COLOR ||
         (blend.source == CT_BLEND_ZERO && blend.destination == CT_BLEND_SOURCE_COLOR));
    bool darkens = multiplies || blend.source == CT_BLEND_ZERO;
    bool glows = !darkens && (blend.destination == CT_BLEND_ONE ||
                              blend.destination == CT_BLEND_INVERSE_SOURCE_COLOR);
    glUniform4f(program->stand_in, stand_in, ignores_alpha, glows, darkens);
    bool fades_color = stand_in || !reads_alpha(blend.source), to_white = multiplies && !stand_in;
    glUniform2f(program->faded, fades_color, to_white);
}

void ct_gl_materials_use(ct_gl_materials *materials, const ct_material *material,
                         const ct_gl_pass *pass) {
    bool distorts = material->pass == CT_PASS_DISTORTION;
    bool in_world = distorts || material->pass == CT_PASS_WORLD;
    bool soft = material->pass == CT_PASS_WORLD && material->soft_edge && pass->scene;
    const ct_gl_program *program = distorts ? &materials->distorting
                                   : soft   ? &materials->soft
                                            : &materials->plain;
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, pass->scene);
    glBindSampler(1, 0);
    glActiveTexture(GL_TEXTURE0);
    ct_gl_textures *textures = &materials->textures;
    GLuint texture =
        ct_gl_textures_find(textures, material->texture, material->texture_id, NULL, 0);
    glBindTexture(GL_TEXTURE_2D, texture ? texture : ct_gl_textures_stand_in(textures, material));
    glBindSampler(0, materials->samplers[material->wrap]);

    glUseProgram(program->id);
    glUniformMatrix4fv(program->matrix, 1, GL_FALSE, pass->matrix);
    glUniform2f(program->planes, pass->near_plane, pass->far_plane);
    glUniform4f(program->viewport, (float)pass->viewport[0], (float)pass->viewport[1],
                (float)pass->viewport[2], (float)pass->viewport[3]);
    describe_blend(program, material->blend, !texture);
    ct_gl_blend(distorts ? NORMAL : texture ? material->blend : PREMULTIPLIED);
    ct_gl_switch(GL_DEPTH_TEST, in_world && material->depth_test);
}
