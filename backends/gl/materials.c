#include "gl/materials.h"

#include "base/error.h"
#include "base/memory.h"
#include "gl/state.h"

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

static GLuint make_sampler(ct_filter filter, ct_wrap wrap, bool no_mipmaps) {
    static const GLint SHRINKING[] = {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR,
                                      GL_NEAREST_MIPMAP_NEAREST};
    static const GLint WRAPS[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_CLAMP_TO_EDGE,
                                  GL_MIRRORED_REPEAT};
    const GLint growing = filter == CT_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, no_mipmaps ? growing : SHRINKING[filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, growing);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, WRAPS[wrap]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, WRAPS[wrap]);
    if (filter == CT_FILTER_LINEAR)
        glSamplerParameteri(sampler, GL_TEXTURE_MAX_LOD, CT_GL_SMALLEST_LEVEL);
    return sampler;
}

bool ct_gl_materials_init(ct_gl_materials *materials, const ct_gl_def *def, ct_error *error) {
    *materials = (ct_gl_materials){ct_gl_textures_of(def), .programs = ct_gl_programs_of()};
    for (int filter = 0; filter < CT_GL_FILTERS; filter++) {
        for (int wrap = 0; wrap < CT_GL_WRAPS; wrap++) {
            for (int bare = 0; bare < 2; bare++)
                materials->samplers[filter][wrap][bare] =
                    make_sampler((ct_filter)filter, (ct_wrap)wrap, bare);
        }
    }
    return ct_gl_programs_find(&materials->programs, 0, CT_GEOMETRY_QUADS, error).id != 0;
}

void ct_gl_materials_free(ct_gl_materials *materials) {
    ct_gl_textures_clear(&materials->textures);
    ct_gl_programs_free(&materials->programs);
    glDeleteSamplers(sizeof materials->samplers / sizeof(GLuint),
                     (const GLuint *)materials->samplers);
}

GLuint ct_gl_materials_exact_sampler(const ct_gl_materials *materials) {
    return materials->samplers[CT_FILTER_NEAREST][CT_WRAP_CLAMP][true];
}

static void bind_textures(ct_gl_materials *materials, const ct_material *material,
                          ct_shader_setup *setup) {
    ct_gl_textures *textures = &materials->textures;
    const bool has_stand_in = !material->features || !material->features->no_stand_in;
    uint32_t missing = 0;
    ct_material_setup(material, 0, setup);
    for (int slot = 0; slot < CT_MAP_SLOTS; slot++) {
        if (slot != CT_MAP_MAIN && !(setup->features >> slot & 1)) continue;
        const ct_sampled_map *map = &setup->maps[slot];
        const bool stands_in = slot == CT_MAP_MAIN && has_stand_in;
        glActiveTexture(GL_TEXTURE0 + (GLuint)slot);
        textures->without_stand_in = !stands_in;
        GLuint texture = ct_gl_textures_find(textures, map->texture, map->texture_id, NULL, 0);
        textures->without_stand_in = false;
        if (!texture) {
            missing |= 1u << slot;
            texture = stands_in ? ct_gl_textures_stand_in(textures, material)
                                : ct_gl_textures_white(textures);
        }
        ct_gl_bind(slot, texture, materials->samplers[map->filter][map->wrap][map->no_mipmaps]);
    }
    if (missing) ct_material_setup(material, missing, setup);
}

bool ct_gl_materials_use(ct_gl_materials *materials, const ct_batch *batch,
                         const ct_gl_pass *pass) {
    ct_shader_setup setup;
    bind_textures(materials, &batch->material, &setup);
    if (!pass->has_depth) setup.features &= ~(uint32_t)CT_FEATURE_SOFT;
    ct_error error = {0};
    const ct_gl_program program =
        ct_gl_programs_find(&materials->programs, setup.features, batch->geometry, &error);
    if (error.code != CT_OK)
        ct_warn(&materials->textures.reporter, error.code, batch->material.texture, 0, "%s",
                error.cause);
    if (!program.id) return false;
    glUseProgram(program.id);
    glUniformMatrix4fv(program.matrix, 1, GL_FALSE, pass->matrix);
    glUniform4fv(program.frame, sizeof pass->uniforms / sizeof(float[4]),
                 (const float *)&pass->uniforms);
    glUniform4fv(program.material, CT_SHADER_UNIFORMS / 4, setup.uniforms);
    glUniform2i(program.first, batch->first_shading, batch->first_detail - batch->first_vertex);
    ct_gl_blend(setup.blend);
    glBlendEquationSeparate(setup.subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    ct_gl_switch(GL_DEPTH_TEST, setup.depth_test);
    glDepthMask(setup.depth_write);
    ct_gl_switch(GL_CULL_FACE, setup.cull != CT_CULL_NONE);
    glCullFace(setup.cull == CT_CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(pass->is_mirrored ? GL_CCW : GL_CW);
    return true;
}
