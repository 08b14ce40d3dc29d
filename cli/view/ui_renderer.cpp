#include "cli/view/window.hpp"

#include <GLES3/gl3.h>
#include <cstddef>

namespace view {
namespace {

const char VERTEX[] = R"(#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 uv;
out vec4 tint;
void main() {
    uv = place;
    tint = color;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
})";

const char FRAGMENT[] = R"(#version 300 es
precision highp float;
uniform sampler2D font;
in vec2 uv;
in vec4 tint;
out vec4 result;
void main() {
    result = vec4(tint.rgb, tint.a * texture(font, uv).r);
})";

void attach(GLuint program, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

const void *in_buffer(size_t offset) {
    return reinterpret_cast<const void *>(offset); // NOLINT(performance-no-int-to-ptr)
}

void describe_input(GLuint index, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(ImDrawVert),
                          in_buffer(offset));
}

} // namespace

bool ui_renderer::open() {
    program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT);
    glLinkProgram(program);
    glGenTextures(1, &font);
    glGenBuffers(2, buffers);
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    describe_input(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    describe_input(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    describe_input(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
    glBindVertexArray(0);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked;
}

void ui_renderer::upload_font() {
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    glBindTexture(GL_TEXTURE_2D, font);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
}

void ui_renderer::draw(const ImDrawData &data) const {
    ImVec2 ratio = data.FramebufferScale, size = data.DisplaySize;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, int(size.x * ratio.x), int(size.y * ratio.y));
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "size"), size.x, size.y);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, font);
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data,
                     GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                     GL_STREAM_DRAW);
        for (const ImDrawCmd &command : list.CmdBuffer) {
            const ImVec4 &clip = command.ClipRect;
            if (clip.z <= clip.x || clip.w <= clip.y) continue;
            glScissor(int(clip.x * ratio.x), int((size.y - clip.w) * ratio.y),
                      int((clip.z - clip.x) * ratio.x), int((clip.w - clip.y) * ratio.y));
            glDrawElements(GL_TRIANGLES, GLsizei(command.ElemCount),
                           sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                           in_buffer(command.IdxOffset * sizeof(ImDrawIdx)));
        }
    }
    glBindVertexArray(0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}

} // namespace view
