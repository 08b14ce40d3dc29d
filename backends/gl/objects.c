#include "gl/objects.h"

#include "base/error.h"

static bool attach_shader(GLuint program, GLenum stage, ct_gl_source source, ct_error *error) {
    const char *parts[1 + CT_GL_SOURCE_PARTS] = {
        "#version 300 es\nprecision highp float;\nprecision highp int;\n"};
    for (int i = 0; i < CT_GL_SOURCE_PARTS; i++)
        parts[1 + i] = source.parts[i] ? source.parts[i] : "";
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1 + CT_GL_SOURCE_PARTS, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[300] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        ct_fail(error, CT_ERROR_UNSUPPORTED, "the driver refused an OpenGL ES 3 shader: %s", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, ct_error *error) {
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[300] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    ct_fail(error, CT_ERROR_UNSUPPORTED, "the driver refused an OpenGL ES 3 program: %s", log);
    return false;
}

GLuint ct_gl_link_parts(ct_gl_source vertex, ct_gl_source fragment, ct_error *error) {
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, error) &&
        link_stages(program, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

GLuint ct_gl_link(const char *vertex, const char *prelude, const char *fragment, ct_error *error) {
    GLuint program =
        ct_gl_link_parts((ct_gl_source){{vertex}}, (ct_gl_source){{prelude, fragment}}, error);
    if (!program) return 0;
    GLuint before = (GLuint)ct_gl_integer(GL_CURRENT_PROGRAM);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "second"), 1);
    glUseProgram(before);
    return program;
}

void ct_gl_copy(GLuint from, GLuint to, ct_gl_area area, GLbitfield buffers) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(area.left, area.bottom, area.right, area.top, area.left, area.bottom,
                      area.right, area.top, buffers, GL_NEAREST);
}

static GLenum attachment_for(GLenum format) {
    return format == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

bool ct_gl_target_bind(ct_gl_target *target, GLenum format, int width, int height) {
    if (target->width == width && target->height == height && target->format == format) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        return false;
    }
    ct_gl_target_free(target);
    *target = (ct_gl_target){.width = width, .height = height, .format = format};
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    GLint filter = format == GL_DEPTH24_STENCIL8 || format == GL_RGBA32F ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment_for(format), GL_TEXTURE_2D,
                           target->texture, 0);
    return true;
}

void ct_gl_target_free(ct_gl_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (ct_gl_target){0};
}

void ct_gl_attach(GLuint *renderbuffer, GLenum format, int samples, int width, int height) {
    glDeleteRenderbuffers(1, renderbuffer);
    glGenRenderbuffers(1, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment_for(format), GL_RENDERBUFFER,
                              *renderbuffer);
}
