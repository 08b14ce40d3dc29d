#include "gl/framebuffer.h"

#include "gl/programs.h"
#include "gl/state.h"

#include <string.h>

/* Of desktop OpenGL, and of extensions to OpenGL ES. */
enum {
    BACK_LEFT = 0x0402,
    FRAMEBUFFER_SRGB = 0x8DB9,
    CLIP_DEPTH_MODE = 0x935D,
    ZERO_TO_ONE = 0x935F
};

static const char VERTEX[] =
    "void main() {\n"
    "    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);\n"
    "}\n";

static const char FRAGMENT[] =
    "uniform highp sampler2D picture;\n"
    "uniform bool encodes;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    result = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);\n"
    "    result.rgb = encodes ? ct_from_linear(result.rgb) : ct_to_linear(result.rgb);\n"
    "}\n";

void ct_gl_framebuffer_init(ct_gl_framebuffer *framebuffer) {
    const bool is_desktop = !strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
    *framebuffer = (ct_gl_framebuffer){.is_desktop = is_desktop, .controls_srgb = is_desktop};
    for (int i = 0, count = ct_gl_integer(GL_NUM_EXTENSIONS); i < count; i++) {
        const char *name = (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i);
        framebuffer->controls_srgb |= strcmp(name, "GL_EXT_sRGB_write_control") == 0;
        framebuffer->controls_clip |=
            strcmp(name, "GL_EXT_clip_control") == 0 || strcmp(name, "GL_ARB_clip_control") == 0;
    }
    glGenVertexArrays(1, &framebuffer->no_inputs);
}

void ct_gl_framebuffer_free(ct_gl_framebuffer *framebuffer) {
    ct_gl_target_free(&framebuffer->copy);
    glDeleteProgram(framebuffer->converter);
    glDeleteVertexArrays(1, &framebuffer->no_inputs);
}

bool ct_gl_framebuffer_clips_at_zero(const ct_gl_framebuffer *framebuffer) {
    return framebuffer->controls_clip && ct_gl_integer(CLIP_DEPTH_MODE) == ZERO_TO_ONE;
}

static GLint ask(GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* Samples can be resolved only into the same format. */
static GLenum format_of(const ct_gl_framebuffer *framebuffer) {
    GLenum attachment = (GLenum)ct_gl_integer(GL_DRAW_BUFFER0);
    if (attachment == GL_BACK && framebuffer->is_desktop) attachment = BACK_LEFT;
    if (attachment == GL_NONE || ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GL_RGBA8;
    const GLint red = ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool has_alpha = ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        if (red == 16) return has_alpha ? GL_RGBA16F : GL_RGB16F;
        return red == 32 ? GL_RGBA32F : GL_R11F_G11F_B10F;
    }
    if (ask(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB8_ALPHA8;
    if (red == 10) return GL_RGB10_A2;
    if (red == 5) return has_alpha ? GL_RGB5_A1 : GL_RGB565;
    return has_alpha ? GL_RGBA8 : GL_RGB8;
}

void ct_gl_framebuffer_copy(ct_gl_framebuffer *framebuffer) {
    const GLint *viewport = framebuffer->viewport;
    const GLuint drawn = (GLuint)ct_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLuint read = (GLuint)ct_gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    const bool is_scissored = glIsEnabled(GL_SCISSOR_TEST);
    const int right = viewport[0] + viewport[2], top = viewport[1] + viewport[3];
    glActiveTexture(GL_TEXTURE0 + CT_GL_PICTURE_UNIT);
    ct_gl_target_bind(&framebuffer->copy, framebuffer->format, right, top);
    glDisable(GL_SCISSOR_TEST);
    ct_gl_copy(drawn, framebuffer->copy.framebuffer,
               (ct_gl_area){viewport[0], viewport[1], right, top}, GL_COLOR_BUFFER_BIT);
    ct_gl_switch(GL_SCISSOR_TEST, is_scissored);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    ct_gl_bind(CT_GL_PICTURE_UNIT, framebuffer->copy.texture, 0);
}

/* In place, so that the game's own depth buffer goes on serving. */
static void convert(ct_gl_framebuffer *framebuffer, bool encodes) {
    const GLuint program = framebuffer->converter;
    ct_gl_framebuffer_copy(framebuffer);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "picture"), CT_GL_PICTURE_UNIT);
    glUniform1i(glGetUniformLocation(program, "encodes"), encodes);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(framebuffer->no_inputs);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ct_gl_framebuffer_begin(ct_gl_framebuffer *framebuffer, bool is_linear) {
    framebuffer->format = format_of(framebuffer);
    const bool is_srgb = framebuffer->format == GL_SRGB8_ALPHA8;
    framebuffer->copy_decodes = is_srgb && framebuffer->controls_srgb;
    framebuffer->paused_srgb = framebuffer->copy_decodes && glIsEnabled(FRAMEBUFFER_SRGB);
    if (framebuffer->paused_srgb) glDisable(FRAMEBUFFER_SRGB);
    const bool converts = is_srgb ? !framebuffer->controls_srgb : is_linear;
    if (converts && !framebuffer->converter) {
        framebuffer->converter = ct_gl_link_parts(
            (ct_gl_source){{VERTEX}}, (ct_gl_source){{ct_gl_material_source, FRAGMENT}}, NULL);
    }
    framebuffer->converted = converts && framebuffer->converter;
    if (framebuffer->converted) convert(framebuffer, true);
}

void ct_gl_framebuffer_end(ct_gl_framebuffer *framebuffer) {
    if (framebuffer->converted) convert(framebuffer, false);
    if (framebuffer->paused_srgb) glEnable(FRAMEBUFFER_SRGB);
}
