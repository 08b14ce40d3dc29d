#include "gl/preview/bloom.h"

#include "gl/preview/lighting.h"

/* The glow is made at this height whatever the picture's, so it looks the same at every size. */
enum { GLOW_HEIGHT_PX = 108 };

static const char PRELUDE[] = "uniform sampler2D first;\n"
                              "uniform vec2 stride;\n"
                              "in vec2 clip;\n"
                              "out vec4 result;\n"
                              "vec3 tap(vec2 steps) {\n"
                              "    return texture(first, clip * 0.5 + 0.5 + steps * stride).rgb;\n"
                              "}\n";

static const char GATHER[] = "vec3 bright(float x, float y) {\n"
                             "    vec3 c = tap(vec2(x, y));\n"
                             "    return c * smoothstep(0.5, 1.0, max(c.r, max(c.g, c.b)));\n"
                             "}\n"
                             "void main() {\n"
                             "    vec3 sum = bright(-1.0, -1.0) + bright(1.0, -1.0) + bright(-1.0, "
                             "1.0) + bright(1.0, 1.0);\n"
                             "    result = vec4(sum / 4.0, 1.0);\n"
                             "}\n";

static const char BLUR[] =
    "vec3 pair(float steps) { return tap(vec2(steps)) + tap(vec2(-steps)); }\n"
    "void main() {\n"
    "    result = vec4(0.16 * tap(vec2(0.0)) + 0.22 * pair(1.45) + 0.115 * pair(3.4) +\n"
    "                  0.06 * pair(5.4) + 0.025 * pair(7.4), 1.0);\n"
    "}\n";

static const char ADD[] = "void main() { result = vec4(0.55 * tap(vec2(0.0)), 0.0); }\n";

bool ct_bloom_init(ct_bloom *bloom, ct_error *error) {
    bloom->gather = ct_gl_link(CT_FULL_SCREEN_VERTEX, PRELUDE, GATHER, error);
    bloom->blur = ct_gl_link(CT_FULL_SCREEN_VERTEX, PRELUDE, BLUR, error);
    bloom->add = ct_gl_link(CT_FULL_SCREEN_VERTEX, PRELUDE, ADD, error);
    return bloom->gather && bloom->blur && bloom->add;
}

void ct_bloom_free(ct_bloom *bloom) {
    glDeleteProgram(bloom->gather);
    glDeleteProgram(bloom->blur);
    glDeleteProgram(bloom->add);
    ct_gl_target_free(&bloom->small[0]);
    ct_gl_target_free(&bloom->small[1]);
}

/* The stride between taps is in pixels of `to`. */
static void filter(GLuint program, const ct_gl_target *from, const ct_gl_target *to, float stride_x,
                   float stride_y) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "stride"), stride_x / (float)to->width,
                stride_y / (float)to->height);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ct_bloom_apply(ct_bloom *bloom, const ct_gl_target *picture) {
    int height = picture->height < GLOW_HEIGHT_PX ? picture->height : GLOW_HEIGHT_PX;
    int width = 1 + (picture->width - 1) * height / picture->height;
    ct_gl_target *a = &bloom->small[0], *b = &bloom->small[1];
    ct_gl_target_bind(a, GL_RGBA8, width, height);
    ct_gl_target_bind(b, GL_RGBA8, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    filter(bloom->gather, picture, a, 0.25f, 0.25f);
    filter(bloom->blur, a, b, 1, 0);
    filter(bloom->blur, b, a, 0, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    filter(bloom->add, a, picture, 0, 0);
}
