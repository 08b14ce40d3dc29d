/* The picture is the same in every framebuffer and under every projection. */
#include "gl/easel.h"

enum { FRAMEBUFFER_SRGB = 0x8DB9 };

typedef struct target {
    GLenum format;
    int samples;
    bool linear; /* the host says so */
} target;

static const target TARGETS[] = {
    {GL_RGBA8, 0, false},    {GL_RGBA8, 4, false},        {GL_RGB8, 4, false},
    {GL_RGB10_A2, 4, false}, {GL_SRGB8_ALPHA8, 0, false}, {GL_SRGB8_ALPHA8, 4, false},
    {GL_RGBA16F, 0, false},  {GL_RGBA16F, 4, false},      {GL_RGBA16F, 0, true},
    {GL_RGBA16F, 4, true},   {GL_RGBA32F, 0, true},       {GL_R11F_G11F_B10F, 0, true}};

static double decoded(double c) {
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

static double encoded(double c) {
    return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(c, 1 / 2.4) - 0.055;
}

/* The one that is drawn to, and one to resolve it into. */
static GLuint framebuffers[2], renderbuffers[3];

static void attach(int index, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[index]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffers[index]);
}

/* Cleared to what shows as `grey`. */
static void bind_target(target to, double grey) {
    if (!framebuffers[0]) glGenFramebuffers(2, framebuffers), glGenRenderbuffers(3, renderbuffers);
    for (int i = 1; i >= 0; i--) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        attach(i, GL_COLOR_ATTACHMENT0, to.format, i == 0 ? to.samples : 0);
    }
    attach(2, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, to.samples);
    const float level = (float)(to.linear || to.format == GL_SRGB8_ALPHA8 ? decoded(grey) : grey);
    glClearBufferfv(GL_COLOR, 0, (float[]){level, level, level, 1});
    easel.frame.linear = to.linear;
}

/* Red as it shows, from 0 to 255, along the middle row. */
static void read_row(target to, double row[SIDE]) {
    const bool is_float = to.linear || to.format == GL_RGBA16F;
    float floats[SIDE][4];
    uint8_t bytes[SIDE][4];
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
    glReadPixels(0, MIDDLE, SIDE, 1, GL_RGBA, is_float ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 is_float ? (void *)floats : bytes);
    for (int x = 0; x < SIDE; x++) {
        row[x] = !is_float ? bytes[x][0] : 255 * (to.linear ? encoded(floats[x][0]) : floats[x][0]);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

typedef struct host_state {
    GLint numbers[24], units[16][2];
    float attributes[12][4];
} host_state;

static host_state state_now(void) {
    static const GLenum NAMES[] = {GL_ACTIVE_TEXTURE,
                                   GL_BLEND,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_CULL_FACE,
                                   GL_CULL_FACE_MODE,
                                   GL_FRONT_FACE,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_SCISSOR_TEST,
                                   GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH};
    host_state state = {0};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        glGetIntegerv(NAMES[i], &state.numbers[i]);
    if (strstr((const char *)glGetString(GL_EXTENSIONS), "sRGB_write_control"))
        state.numbers[23] = glIsEnabled(FRAMEBUFFER_SRGB);
    for (GLuint unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.units[unit][0]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state.units[unit][1]);
    }
    glActiveTexture((GLenum)state.numbers[0]);
    for (GLuint i = 1; i < 12; i++)
        glGetVertexAttribfv(i, GL_CURRENT_VERTEX_ATTRIB, state.attributes[i]);
    return state;
}

static void unsettle_state(void) {
    static GLuint texture;
    if (!texture) glGenTextures(1, &texture);
    for (GLuint unit = 0; unit < 16; unit++)
        glActiveTexture(GL_TEXTURE0 + unit), glBindTexture(GL_TEXTURE_2D, texture);
    for (GLuint i = 1; i < 12; i++) glVertexAttrib4f(i, 1, 2, 3, 4);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_MAX, GL_MIN);
    glEnable(GL_CULL_FACE), glCullFace(GL_FRONT_AND_BACK), glFrontFace(GL_CCW);
    glEnable(GL_SCISSOR_TEST), glScissor(0, 0, SIDE, SIDE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
}

static void draw_list(const ct_draw_list *list) {
    unsettle_state();
    const host_state before = state_now();
    ct_gl_draw_back(easel.gl, list, &easel.frame);
    ct_gl_draw(easel.gl, list, &easel.frame);
    const host_state after = state_now();
    assert_memory_equal(&before, &after, sizeof before);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static ct_quad screen_columns(float left, float right, uint8_t red, uint8_t alpha) {
    return (ct_quad){{(left + right) / 2, MIDDLE, 0},
                     {(right - left) / 2, 0, 0},
                     {0, MIDDLE, 0},
                     .color = {red, 0, 0, alpha}};
}

/* Behind, 32 is added to the right half. The world covers all with half of 128, as triangles. A
 * white lens then reads 8 pixels to the left, and in front 16 is added twice to the last quarter.
 */
static void check_every_pass(target to) {
    const ct_blend normal = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
    const ct_quad world = wall(1, (ct_color){128, 0, 0, 128}),
                  front = screen_columns(48, 64, 16, 255);
    const ct_quad quads[] = {screen_columns(32, 64, 64, 128),
                             wall(1, (ct_color){255, 128, 32, 255}), front, front};
    ct_vertex vertices[6];
    ct_quads_expand(&world, 1, vertices);
    ct_batch batches[] = {{material("", ADD), .count = 1},
                          {material("", normal), CT_GEOMETRY_TRIANGLES, .count = 6},
                          {material("", ADD), .first = 1, .count = 1},
                          {material("", ADD), .first = 2, .count = 2}};
    for (ct_pass pass = CT_PASS_SCREEN_BACK; pass <= CT_PASS_SCREEN_FRONT; pass++)
        batches[pass].material.pass = pass;
    bind_target(to, 64 / 255.0);
    draw_list(&(ct_draw_list){batches, quads, vertices, (const uint32_t[]){0, 1, 2, 3, 4, 5},
                              .batch_count = 4, .quad_count = 4, .vertex_count = 6,
                              .index_count = 6});
    double row[SIDE];
    read_row(to, row);
    const double within = to.format == GL_R11F_G11F_B10F ? 6 : 2.5;
    assert_near(row[37], 96, within);
    assert_near(row[42], 112, within);
    assert_near(row[55], 144, within);
}

TEST(every_pass_shows_the_same_in_every_target_and_puts_the_state_back) {
    set_up();
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++) check_every_pass(TARGETS[i]);
}

TEST(a_linear_target_keeps_what_is_brighter_than_white) {
    set_up();
    bind_target((target){GL_RGBA16F, 0, true}, 0);
    glClearBufferfv(GL_COLOR, 0, (float[]){6, 6, 6, 1});
    draw_quad(material("", ADD), wall(1, (ct_color){255, 0, 0, 255}));
    float seen[4];
    glReadPixels(MIDDLE, MIDDLE, 1, 1, GL_RGBA, GL_FLOAT, seen);
    assert_near(seen[0], 7, 0.01);
    assert_near(seen[1], 6, 0.01);
}

/* Clip space's z is `z_rate` z + `z_start`, and its w is z or 1. */
typedef struct projection {
    float z_rate, z_start;
    bool perspective;
    GLenum test;
    float range[2];
} projection;

static const projection PROJECTIONS[] = {
    {100.1f / 99.9f, -20 / 99.9f, true, GL_LESS, {0, 1}},
    {-100.1f / 99.9f, 20 / 99.9f, true, GL_GREATER, {0, 1}},
    {100.1f / 99.9f, -20 / 99.9f, true, GL_GEQUAL, {1, 0}},
    {1, -0.2f, true, GL_LEQUAL, {0.25f, 0.75f}}, /* with no far plane */
    {2 / 99.9f, -100.1f / 99.9f, false, GL_LESS, {0, 1}},
    {-2 / 99.9f, 100.1f / 99.9f, false, GL_GREATER, {0, 1}}};

/* The scene is at 5 m on the left, and at the far plane on the right. The texture keeps OpenGL's
 * default filters, with which it is incomplete. */
static GLuint scene_depths(const projection *p) {
    static float depths[SIDE * SIDE];
    const float seen = (p->z_rate * 5 + p->z_start) / (p->perspective ? 5.0f : 1.0f),
                far = (float)(p->z_rate > 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        depths[i] = ct_mix(p->range[0], p->range[1], i % SIDE < MIDDLE ? (seen + 1) / 2 : far);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

static void check_soft_edge(const projection *p, target to, float gap) {
    const float matrix[16] = {1, 0, 0,          0,
                              0, 1, 0,          0,
                              0, 0, p->z_rate,  p->perspective,
                              0, 0, p->z_start, (float)!p->perspective};
    const ct_quad quad = wall(5 - gap, (ct_color){200, 0, 0, 255});
    ct_batch batch = {material("", ADD), .count = 1};
    batch.material.soft_edge = true;
    easel.frame.view_projection = matrix;
    bind_target(to, 0);
    draw_list(&(ct_draw_list){&batch, &quad, .batch_count = 1, .quad_count = 1});
    easel.frame.view_projection = NULL;
    double row[SIDE];
    read_row(to, row);
    assert_near(row[10], 200 * ct_clamp(gap / 0.5f, 0, 1), 3);
    assert_near(row[50], 200, 3);
}

TEST(soft_edges_fade_over_half_a_metre_under_every_projection_in_every_target) {
    set_up();
    for (size_t i = 0; i < sizeof PROJECTIONS / sizeof *PROJECTIONS; i++) {
        const projection *p = &PROJECTIONS[i];
        easel.frame.depth_texture = scene_depths(p);
        glDepthFunc(p->test);
        glDepthRangef(p->range[0], p->range[1]);
        for (size_t j = 0; j < sizeof TARGETS / sizeof *TARGETS; j++) {
            for (int step = -1; step < 3; step++)
                check_soft_edge(p, TARGETS[j], 0.3f * (float)step);
        }
        glDeleteTextures(1, &easel.frame.depth_texture);
    }
    glDepthRangef(0, 1);
}

RUN_TESTS(
    cmocka_unit_test(every_pass_shows_the_same_in_every_target_and_puts_the_state_back),
    cmocka_unit_test(a_linear_target_keeps_what_is_brighter_than_white),
    cmocka_unit_test(soft_edges_fade_over_half_a_metre_under_every_projection_in_every_target))
