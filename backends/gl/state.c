#include "gl/state.h"

static const GLenum FACTORS[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                 GL_BLEND_DST_ALPHA};
static const GLenum UNPACK[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                GL_UNPACK_SKIP_PIXELS};

ct_gl_state ct_gl_state_borrow(void) {
    ct_gl_state state = {
        .program = ct_gl_integer(GL_CURRENT_PROGRAM),
        .vertex_array = ct_gl_integer(GL_VERTEX_ARRAY_BINDING),
        .array_buffer = ct_gl_integer(GL_ARRAY_BUFFER_BINDING),
        .active_texture = ct_gl_integer(GL_ACTIVE_TEXTURE),
        .equations = {ct_gl_integer(GL_BLEND_EQUATION_RGB), ct_gl_integer(GL_BLEND_EQUATION_ALPHA)},
        .unpack_buffer = ct_gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING),
        .culled_face = ct_gl_integer(GL_CULL_FACE_MODE),
        .front_face = ct_gl_integer(GL_FRONT_FACE),
        .blend = glIsEnabled(GL_BLEND),
        .depth_test = glIsEnabled(GL_DEPTH_TEST),
        .cull = glIsEnabled(GL_CULL_FACE),
    };
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state.depth_write);
    for (int i = 0; i < 4; i++) {
        state.factors[i] = ct_gl_integer(FACTORS[i]);
        state.unpack[i] = ct_gl_integer(UNPACK[i]);
        glPixelStorei(UNPACK[i], UNPACK[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (int unit = CT_GL_UNITS - 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + unit);
        state.textures[unit] = ct_gl_integer(GL_TEXTURE_BINDING_2D);
        state.samplers[unit] = ct_gl_integer(GL_SAMPLER_BINDING);
    }
    return state;
}

void ct_gl_state_give_back(const ct_gl_state *state) {
    for (int unit = 0; unit < CT_GL_UNITS; unit++)
        ct_gl_bind(unit, state->textures[unit], state->samplers[unit]);
    glActiveTexture(state->active_texture);
    for (int i = 0; i < 4; i++) glPixelStorei(UNPACK[i], state->unpack[i]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    glUseProgram(state->program);
    glBindVertexArray(state->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    glBlendFuncSeparate(state->factors[0], state->factors[1], state->factors[2], state->factors[3]);
    glBlendEquationSeparate(state->equations[0], state->equations[1]);
    ct_gl_switch(GL_BLEND, state->blend);
    ct_gl_switch(GL_DEPTH_TEST, state->depth_test);
    ct_gl_switch(GL_CULL_FACE, state->cull);
    glCullFace(state->culled_face);
    glFrontFace(state->front_face);
    glDepthMask(state->depth_write);
}
