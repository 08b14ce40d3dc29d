#include "gl/preview/overlay.h"

#include <stb_easy_font.h>
#include <string.h>

enum {
    LINE_HEIGHT = 10,
    MOST_CHARACTERS = 120,
    MOST_STROKES = 12 * MOST_CHARACTERS,
    MOST_TRIES = 12
};
enum { SMALL_HEIGHT_PX = 400 };
#define LINE_HALF_WIDTH_PX 1.3f

/* A corner of a stroke, as stb_easy_font writes it. */
typedef struct font_vertex {
    ct_vec3 position;
    ct_color color;
} font_vertex;

ct_overlay ct_overlay_empty(void) {
    return (ct_overlay){.vertices = CT_ARRAY_OF(ct_vertex, NULL),
                        .indices = CT_ARRAY_OF(uint32_t, NULL),
                        .taken = CT_ARRAY_OF(ct_gl_screen, NULL)};
}

void ct_overlay_free(ct_overlay *overlay) {
    ct_array_free(&overlay->vertices);
    ct_array_free(&overlay->indices);
    ct_array_free(&overlay->taken);
}

/* The corners go round the edge. */
static void add_quad(ct_overlay *overlay, const ct_vertex corners[4]) {
    uint32_t a = (uint32_t)overlay->vertices.count;
    if (!ct_array_append(&overlay->vertices, corners, 4)) return;
    ct_array_append(&overlay->indices, (uint32_t[]){a, a + 1, a + 2, a, a + 2, a + 3}, 6);
}

static float depth_of(const ct_gl_camera *camera, ct_vec3 point) {
    return ct_gl_camera_project(camera, point).z;
}

static ct_vec3 to_pixels(const ct_overlay *overlay, const ct_gl_camera *camera, ct_vec3 point) {
    ct_vec3 seen = ct_gl_camera_project(camera, point);
    return ct_vec3_of((1 + seen.x) * overlay->width / 2, (1 - seen.y) * overlay->height / 2, 0);
}

/* Two strips that fade outwards from the middle, which smooths the line. */
static void add_stroke(ct_overlay *overlay, ct_vec3 a, ct_vec3 b, ct_color color) {
    ct_vec3 across = ct_vec3_unit(ct_vec3_of(a.y - b.y, b.x - a.x, 0));
    ct_color clear = {color.r, color.g, color.b, 0};
    for (int side = -1; side <= 1; side += 2) {
        ct_vec3 out = ct_vec3_scale(across, (float)side * LINE_HALF_WIDTH_PX * overlay->text_scale);
        add_quad(overlay, (ct_vertex[]){{a, 0, 0, color},
                                        {b, 0, 0, color},
                                        {ct_vec3_add(b, out), 0, 0, clear},
                                        {ct_vec3_add(a, out), 0, 0, clear}});
    }
}

static void add_line(ct_overlay *overlay, const ct_gl_camera *camera, ct_gizmo_line line) {
    float from = depth_of(camera, line.from) - camera->near_plane;
    float to = depth_of(camera, line.to) - camera->near_plane;
    if (!(from > 0 || to > 0)) return;
    if (from < 0) line.from = ct_vec3_mix(line.from, line.to, from / (from - to));
    if (to < 0) line.to = ct_vec3_mix(line.from, line.to, from / (from - to));
    add_stroke(overlay, to_pixels(overlay, camera, line.from), to_pixels(overlay, camera, line.to),
               line.color);
}

static void to_ascii(const char *text, size_t size, char ascii[MOST_CHARACTERS + 1]) {
    int length = 0;
    for (size_t i = 0; i < size && text[i] && length < MOST_CHARACTERS; i++) {
        unsigned char c = (unsigned char)text[i];
        bool continues_character = (c & 0xC0) == 0x80;
        if (!continues_character) ascii[length++] = (char)(c >= ' ' && c <= '~' ? c : '?');
    }
    ascii[length] = 0;
}

static void add_text(ct_overlay *overlay, char *ascii, ct_vec3 at, float scale, ct_color color) {
    font_vertex strokes[MOST_STROKES * 4];
    int count = stb_easy_font_print(0, 0, ascii, NULL, strokes, sizeof strokes);
    for (int shadow = 1; shadow >= 0; shadow--) {
        ct_vec3 origin = {roundf(at.x) + (float)shadow, roundf(at.y) + (float)shadow, 0};
        for (int i = 0; i < count; i++) {
            ct_vertex corners[4];
            for (int k = 0; k < 4; k++) {
                corners[k] =
                    (ct_vertex){ct_vec3_add_scaled(origin, strokes[4 * i + k].position, scale), 0,
                                0, shadow ? (ct_color){0, 0, 0, color.a} : color};
            }
            add_quad(overlay, corners);
        }
    }
}

static bool is_taken(const ct_overlay *overlay, ct_gl_screen a) {
    for (int i = 0; i < overlay->taken.count; i++) {
        const ct_gl_screen *b = ct_array_at(&overlay->taken, i);
        if (a.left < b->left + b->width && b->left < a.left + a.width &&
            fabsf(a.top - b->top) < a.height) {
            return true;
        }
    }
    return false;
}

/* Takes the nearest free row above or below the point. A label with none is left out. */
static void add_label(ct_overlay *overlay, const ct_gl_camera *camera,
                      const ct_gizmo_label *label) {
    if (!(depth_of(camera, label->position) > camera->near_plane)) return;
    ct_vec3 at = to_pixels(overlay, camera, label->position);
    if (!(at.x >= 0 && at.x < overlay->width && at.y >= 0 && at.y < overlay->height)) return;
    char ascii[MOST_CHARACTERS + 1];
    to_ascii(label->text, sizeof label->text, ascii);
    float scale = overlay->text_scale, width = (float)stb_easy_font_width(ascii) * scale;
    ct_gl_screen box = {ct_min(at.x + 5 * scale, overlay->width - width), 0, width,
                        LINE_HEIGHT * scale};
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        int rows = attempt % 2 ? attempt / 2 : -1 - attempt / 2;
        box.top = at.y + (float)rows * box.height;
        if (is_taken(overlay, box)) continue;
        ct_array_append(&overlay->taken, &box, 1);
        add_text(overlay, ascii, ct_vec3_of(box.left, box.top, 0), scale, label->color);
        ct_color faint = {label->color.r, label->color.g, label->color.b, label->color.a / 3};
        add_stroke(overlay, at, ct_vec3_of(box.left, box.top + box.height / 2, 0), faint);
        return;
    }
}

ct_draw_list ct_overlay_build(ct_overlay *overlay, const ct_preview_scene *scene,
                              const ct_gl_camera *camera, int width, int height) {
    overlay->vertices.count = overlay->indices.count = overlay->taken.count = 0;
    overlay->width = (float)width;
    overlay->height = (float)height;
    overlay->text_scale = 1 + floorf(overlay->height / 800);
    for (int i = 0; i < scene->gizmos.line_count; i++)
        add_line(overlay, camera, scene->gizmos.lines[i]);
    for (int i = 0; i < scene->gizmos.label_count; i++)
        add_label(overlay, camera, &scene->gizmos.labels[i]);
    if (scene->caption) {
        char ascii[MOST_CHARACTERS + 1];
        to_ascii(scene->caption, strlen(scene->caption), ascii);
        float scale = height < SMALL_HEIGHT_PX ? 1 : overlay->text_scale + 1;
        scale =
            ct_clamp(floorf(overlay->width / (float)(stb_easy_font_width(ascii) + 8)), 1, scale);
        ct_vec3 corner = {4 * scale, overlay->height - (LINE_HEIGHT + 1) * scale, 0};
        add_text(overlay, ascii, corner, scale, (ct_color){190, 198, 216, 255});
    }
    ct_material plain = {.blend = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA},
                         .pass = CT_PASS_SCREEN_FRONT};
    overlay->batch = (ct_batch){plain, CT_GEOMETRY_TRIANGLES, .count = overlay->indices.count};
    return (ct_draw_list){.batches = &overlay->batch,
                          .batch_count = 1,
                          .vertices = overlay->vertices.items,
                          .vertex_count = overlay->vertices.count,
                          .indices = overlay->indices.items,
                          .index_count = overlay->indices.count};
}
