/* Places the camera. The view feeds the world's hash, so this uses the library's trigonometry. */
#include "cli/play/plan.h"

#include "cantrip/effect.h"

#include <stdlib.h>

#define DEGREES (CT_PI / 180)
#define USUAL_FOV (32 * DEGREES)
#define WIDEST_FOV (56 * DEGREES)
#define FIXED_CAMERA_FOV (45 * DEGREES)
/* Sounds and details end some 25 m out, so past this the lens widens before the camera
 * backs off. */
#define USUAL_REACH_M 16.0f
/* The share of what shows that may be cut off on each side. */
#define STRAYS 0.01f
#define FILL 0.9f
#define LEAST_SIZE_M 0.002f
#define LEAST_SCREEN_PX 32.0f

static const ct_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

typedef struct reading {
    float value, weight;
} reading;

/* Marks, with room to sort them. */
typedef struct cloud {
    const play_marks *marks;
    reading *readings;
} cloud;

static int by_falling_value(const void *a, const void *b) {
    const reading *p = a, *q = b;
    if (p->value != q->value) return p->value < q->value ? 1 : -1;
    return (p->weight > q->weight) - (p->weight < q->weight);
}

/* How far the marks reach along an axis, leaving out the farthest `strays` of the weight. */
static float reach(cloud c, ct_vec3 axis, float strays) {
    double total = 0, passed = 0;
    for (int i = 0; i < c.marks->count; i++) {
        const play_mark *mark = &c.marks->items[i];
        c.readings[i] = (reading){ct_vec3_dot(mark->position, axis), mark->weight};
        total += mark->weight;
    }
    qsort(c.readings, c.marks->count, sizeof *c.readings, by_falling_value);
    for (int i = 0; i < c.marks->count; i++) {
        passed += c.readings[i].weight;
        if (c.readings[i].weight == 0 || passed >= strays * total) return c.readings[i].value;
    }
    return 0;
}

static ct_box box_around(cloud c) {
    return (ct_box){{-reach(c, ct_vec3_scale(X, -1), STRAYS),
                     -reach(c, ct_vec3_scale(Y, -1), STRAYS),
                     -reach(c, ct_vec3_scale(Z, -1), STRAYS)},
                    {reach(c, X, STRAYS), reach(c, Y, STRAYS), reach(c, Z, STRAYS)}};
}

static float tangent_of_half(float angle) {
    return ct_sin(angle / 2) / ct_cos(angle / 2);
}

/* Slides two opposite sides of the view up to the marks. Where they meet is the camera's place:
 * x across, and z along `forward`. */
static ct_vec3 meet(cloud c, ct_vec3 across, ct_vec3 forward, float tangent) {
    ct_vec3 back = ct_vec3_scale(forward, -tangent);
    float one = reach(c, ct_vec3_add(back, across), STRAYS);
    float other = reach(c, ct_vec3_sub(back, across), STRAYS);
    return ct_vec3_of((one - other) / 2, 0, -(one + other + LEAST_SIZE_M) / (2 * tangent));
}

static ct_vec3 nearest_stand(cloud c, const ct_view *view) {
    ct_transform axes = ct_transform_facing(view->forward, ct_vec3_of(0, 0, 0));
    float tangent = FILL * tangent_of_half(view->fov_y);
    ct_vec3 wide = meet(c, axes.x, axes.z, tangent * view->aspect);
    ct_vec3 tall = meet(c, axes.y, axes.z, tangent);
    return ct_transform_point(&axes, ct_vec3_of(wide.x, tall.x, ct_min(wide.z, tall.z)));
}

/* A cast is seen from the caster's right and a little behind, so it runs left to right. Anything
 * else is seen from the front and to one side, from higher up if it lies flat, and nearly
 * along its z axis if it is a flat picture, which reads the right way round from there. */
static ct_vec3 line_of_sight(const play_subject *subject, const play_survey *survey, ct_box box) {
    const play_options *options = subject->options;
    ct_vec3 heading = subject->kind == PLAY_SCENE
                          ? survey->heading
                          : ct_vec3_unit(ct_vec3_flat(ct_vec3_sub(options->to[0], options->from)));
    if (ct_vec3_length(heading) == 0) heading = Z;
    bool is_cast = subject->kind == PLAY_SKILL || subject->kind == PLAY_SCENE || subject->target;
    ct_vec3 size = ct_vec3_sub(box.max, box.min);
    bool lies_flat = size.y < 0.3f * ct_min(size.x, size.z);
    bool is_picture = fabsf(ct_vec3_dot(size, heading)) < 0.1f * ct_vec3_length(ct_vec3_flat(size));
    ct_vec3 level = ct_vec3_rotate(heading, Y,
                                   (is_cast      ? -72.0f
                                    : is_picture ? -15.0f
                                                 : -130.0f) *
                                       DEGREES);
    float pitch = (lies_flat ? 32.0f : is_cast ? 12.0f : 16.0f) * DEGREES;
    return ct_vec3_add_scaled(ct_vec3_scale(level, ct_cos(pitch)), Y, -ct_sin(pitch));
}

static void stand_back(ct_view *view, cloud c, ct_vec3 center) {
    view->fov_y = USUAL_FOV;
    view->position = nearest_stand(c, view);
    float distance = ct_vec3_distance(view->position, center);
    if (distance <= USUAL_REACH_M) return;
    float wider = 2 * ct_atan2(tangent_of_half(USUAL_FOV) * distance, USUAL_REACH_M);
    view->fov_y = ct_min(wider, WIDEST_FOV);
    view->position = nearest_stand(c, view);
}

static bool uses_ground(const ct_element_def *element) {
    if (element->tilt_to_ground || element->drop_to_ground) return true;
    const ct_renderer_def *renderer = &element->renderer;
    if (renderer->type == CT_RENDERER_DECAL) return renderer->decal.project;
    return renderer->type == CT_RENDERER_GRID && renderer->grid.always_draped;
}

/* An effect made for a chest or a blade is centred on its origin; the ground makes way for it. */
static float ground_height(const play_subject *subject, const play_survey *survey, ct_box box) {
    if (survey->has_actors) return survey->lowest_feet;
    if (subject->kind != PLAY_EFFECT || play_effect_has(subject->effect, uses_ground)) return 0;
    return ct_min(0, box.min.y - 0.05f * (box.max.y - box.min.y));
}

static void frame_world(play_plan *plan, const play_subject *subject, const play_survey *survey,
                        reading *readings) {
    const play_options *options = subject->options;
    play_marks marks = survey->world;
    cloud c = {&marks, readings};
    ct_box box = box_around(c);
    /* With nothing to see, or only a point, look at the few metres around it. */
    ct_vec3 middle = marks.count ? box.min : options->from;
    play_mark corners[] = {{ct_vec3_add(middle, ct_vec3_of(-1, 0, -1)), 0},
                           {ct_vec3_add(middle, ct_vec3_of(1, 2, 1)), 0}};
    if (ct_vec3_distance(box.min, box.max) == 0) {
        marks = (play_marks){corners, 2, 2};
        box = box_around(c);
    }
    ct_vec3 center = ct_vec3_mix(box.min, box.max, 0.5f);

    ct_view *view = &plan->view;
    if (options->camera_given) {
        view->position = options->camera;
        view->forward = ct_vec3_unit(ct_vec3_sub(center, options->camera));
        if (ct_vec3_length(view->forward) == 0) view->forward = Z;
        view->fov_y = FIXED_CAMERA_FOV;
    } else {
        view->forward = line_of_sight(subject, survey, box);
        stand_back(view, c, center);
    }
    float distance = ct_vec3_dot(ct_vec3_sub(center, view->position), view->forward);
    distance = ct_max(distance, LEAST_SIZE_M);
    view->up = ct_transform_facing(view->forward, view->position).y;
    view->near_plane = distance / 50;
    view->far_plane = ct_max(distance * 200, 200);
    plan->focus = ct_vec3_add_scaled(view->position, view->forward, distance);
    plan->ground_height = ground_height(subject, survey, box);
    plan->ground_radius = distance * tangent_of_half(view->fov_y) * 1.8f;
}

static ct_gl_screen frame_screen(cloud c, float aspect) {
    ct_box box = box_around(c);
    ct_vec3 size = ct_vec3_sub(box.max, box.min), center = ct_vec3_mix(box.min, box.max, 0.5f);
    float height = ct_max(ct_max(size.y, size.x / aspect) * 1.5f, LEAST_SCREEN_PX);
    return (ct_gl_screen){center.x - height * aspect / 2, center.y - height / 2, height * aspect,
                          height};
}

bool play_frame_action(play_plan *plan, const play_subject *subject, const play_survey *survey) {
    const play_options *options = subject->options;
    reading *readings = calloc(survey->world.count + survey->screen.count + 2, sizeof *readings);
    if (!readings) return false;
    float width = (float)options->width, height = (float)options->height;
    plan->view = (ct_view){.aspect = width / height, .height_px = height};
    frame_world(plan, subject, survey, readings);
    plan->no_ground = survey->screen.count > 0 && survey->world.count == 0;
    plan->screen = plan->no_ground
                       ? frame_screen((cloud){&survey->screen, readings}, width / height)
                       : (ct_gl_screen){0, 0, width, height};
    free(readings);
    return true;
}
