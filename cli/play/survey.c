#include "cli/play/survey.h"

#include "cantrip/actor.h"
#include "cantrip/effect.h"
#include "cantrip/mesh.h"
#include "cli/play/run.h"

#include <stdlib.h>

enum { PICKS_A_LOOK = 16, MOST_ACTORS_MARKED = 32, LOOKS_PER_ACTOR_MARK = 8 };
enum { MOST_MARKS = 1 << 18, MOST_EVENTS_MARKED = 16, MESH_PROBES = 32 };
/* A frame of more shapes than this stands for the next few, which bounds the time spent looking. */
enum { SHAPES_A_LOOK = 10000, SHAPES_PER_MODEL = 20 };
#define NEAREST_M 1e-6f
#define FARTHEST_M 1e12f
/* A colour below this level is lost on the usual stage. */
enum { DARKEST_SEEN = 50 };
/* A texture fades towards its edges, so a quad's corners show nothing. */
#define SHOWING_PART 0.7f
/* Distortion draws nothing of its own. */
#define DISTORTION_WEIGHT 0.01f

static const ct_box NOWHERE = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

/* A quad, a triangle or a model, reduced to four points. */
typedef struct shape {
    ct_vec3 points[4];
    float weight;
    bool on_screen, is_trail, is_dark;
} shape;

/* Goes over a frame's shapes twice: to weigh them, then to pick some at even steps of weight. */
typedef struct sweep {
    play_survey *survey;
    const ct_view *view;
    bool backwards; /* the second of a frame's two views */
    float total, passed, pitch;
} sweep;

static void mark(play_marks *marks, ct_vec3 position, float weight) {
    if (!ct_vec3_is_finite(position) || marks->count == MOST_MARKS) return;
    if (marks->count == marks->capacity) {
        int capacity = marks->capacity ? 2 * marks->capacity : 1024;
        play_mark *items = realloc(marks->items, capacity * sizeof *items);
        if (!items) return;
        *marks = (play_marks){items, marks->count, capacity};
    }
    marks->items[marks->count++] = (play_mark){position, weight};
}

static void enclose(ct_box *box, ct_vec3 p) {
    box->min =
        ct_vec3_of(ct_min(p.x, box->min.x), ct_min(p.y, box->min.y), ct_min(p.z, box->min.z));
    box->max =
        ct_vec3_of(ct_max(p.x, box->max.x), ct_max(p.y, box->max.y), ct_max(p.z, box->max.z));
}

/* The bright middle of its reach. */
static void enclose_light(ct_box *box, const ct_light *light) {
    const ct_vec3 diagonal = {0.5f, 0.5f, 0.5f};
    enclose(box, ct_vec3_add_scaled(light->position, diagonal, light->range));
    enclose(box, ct_vec3_add_scaled(light->position, diagonal, -light->range));
}

static float strength(ct_color color, ct_blend blend) {
    float alpha = blend.source == CT_BLEND_ONE ? 1 : (float)color.a / 255;
    if (blend.destination != CT_BLEND_ONE) return alpha;
    return alpha * ct_max(color.r, ct_max(color.g, color.b)) / 255;
}

static bool is_dark(ct_color color, ct_blend blend) {
    if (blend.destination == CT_BLEND_ONE) return false;
    return blend.source == CT_BLEND_ZERO || blend.source == CT_BLEND_DESTINATION_COLOR ||
           color.r + color.g + color.b < 3 * DARKEST_SEEN;
}

/* Both views draw all but the sprites, and each shape must count once. */
static bool belongs(const sweep *s, const shape *seen) {
    if (seen->on_screen) return !s->backwards;
    ct_vec3 middle = ct_vec3_mix(seen->points[1], seen->points[2], 0.5f);
    return ct_vec3_dot(ct_vec3_sub(middle, s->view->position), s->view->forward) > 0;
}

static void visit(sweep *s, const shape *seen) {
    if (!(seen->weight > 0 && seen->weight < 1e9f) || !belongs(s, seen)) return;
    if (s->pitch == 0) {
        s->total += seen->weight;
        if (seen->is_trail) s->survey->trail_ink += seen->weight;
        if (seen->is_dark) s->survey->dark_ink += seen->weight;
        return;
    }
    float before = floorf(s->passed / s->pitch + 0.5f);
    s->passed += seen->weight;
    float picks = floorf(s->passed / s->pitch + 0.5f) - before;
    for (int i = 0; picks > 0 && i < 4; i++) {
        mark(seen->on_screen ? &s->survey->screen : &s->survey->world, seen->points[i],
             picks * s->pitch);
    }
}

/* Weighing by side rather than by area keeps one faint, huge flash from outvoting the rest. */
static shape shape_of_quad(const ct_quad *quad, ct_blend blend, ct_box *drawn) {
    float area = 4 * ct_vec3_length(ct_vec3_cross(quad->right, quad->down));
    shape seen = {.weight = strength(quad->color, blend) * sqrtf(area),
                  .is_dark = is_dark(quad->color, blend)};
    for (int i = 0; i < 4; i++) {
        ct_vec3 out = ct_vec3_add_scaled(ct_vec3_scale(quad->right, i & 1 ? 1 : -1), quad->down,
                                         i & 2 ? 1 : -1);
        seen.points[i] = ct_vec3_add_scaled(quad->center, out, SHOWING_PART);
        if (drawn) enclose(drawn, ct_vec3_add(quad->center, out));
    }
    return seen;
}

static shape shape_of_triangle(const ct_draw_list *list, int first, ct_blend blend, ct_box *drawn) {
    shape seen = {0};
    for (int i = 0; i < 4; i++) {
        const ct_vertex *vertex = &list->vertices[list->indices[first + i % 3]];
        seen.points[i] = vertex->position;
        seen.weight += strength(vertex->color, blend) / 4;
        seen.is_dark = is_dark(vertex->color, blend);
        if (drawn) enclose(drawn, vertex->position);
    }
    ct_vec3 normal = ct_vec3_cross(ct_vec3_sub(seen.points[1], seen.points[0]),
                                   ct_vec3_sub(seen.points[2], seen.points[0]));
    seen.weight *= 0.25f * sqrtf(ct_vec3_length(normal));
    return seen;
}

static void visit_batch(sweep *s, const ct_draw_list *list, const ct_batch *batch) {
    const ct_material *material = &batch->material;
    bool on_screen =
        material->pass == CT_PASS_SCREEN_BACK || material->pass == CT_PASS_SCREEN_FRONT;
    bool quads = batch->geometry == CT_GEOMETRY_QUADS;
    ct_box *drawn = on_screen || s->pitch > 0 ? NULL : &s->survey->drawn;
    for (int i = batch->first; i < batch->first + batch->count; i += quads ? 1 : 3) {
        shape seen = quads ? shape_of_quad(&list->quads[i], material->blend, drawn)
                           : shape_of_triangle(list, i, material->blend, drawn);
        if (material->pass == CT_PASS_DISTORTION) seen.weight *= DISTORTION_WEIGHT;
        seen.on_screen = on_screen;
        seen.is_trail = material->texture_use == CT_TEXTURE_TRAIL;
        visit(s, &seen);
    }
}

static void visit_projection(sweep *s, const ct_handover *handover) {
    const ct_element_def *element = handover->element;
    if (element->renderer.type != CT_RENDERER_DECAL) return;
    const ct_transform *box = &handover->transform;
    ct_quad quad = {ct_vec3_flat(box->origin), box->x, box->z, .color = handover->color};
    shape seen = shape_of_quad(&quad, element->material.blend, &s->survey->drawn);
    visit(s, &seen);
}

/* Each vertex follows its first bone, which is near enough for framing. */
static ct_box box_of_mesh(const ct_mesh_draw *draw, int probes) {
    const ct_mesh_def *mesh = draw->mesh;
    ct_box box = NOWHERE;
    for (int i = 0; i < mesh->vertex_count; i += 1 + mesh->vertex_count / probes) {
        const ct_mesh_vertex *vertex = &mesh->vertices[i];
        enclose(&box, ct_transform_point(&draw->bones[vertex->bones[0]], vertex->position));
    }
    return box;
}

static void visit_mesh(sweep *s, const ct_mesh_draw *draw) {
    ct_box box = box_of_mesh(draw, MESH_PROBES);
    if (box.min.x <= box.max.x) {
        enclose(&s->survey->drawn, box.min);
        enclose(&s->survey->drawn, box.max);
    }
    visit(s, &(shape){{box.min,
                       box.max,
                       {box.min.x, box.max.y, box.min.z},
                       {box.max.x, box.min.y, box.max.z}},
                      .weight = ct_vec3_distance(box.min, box.max) * (float)draw->tint.a / 255});
}

static void visit_all(sweep *s, const ct_draw_list *list, ct_meshes meshes) {
    for (int i = 0; i < list->batch_count; i++) visit_batch(s, list, &list->batches[i]);
    for (int i = 0; i < list->handover_count; i++) visit_projection(s, &list->handovers[i]);
    for (int i = 0; i < meshes.count; i++) visit_mesh(s, &meshes.items[i]);
}

/* A flier's origin is in its body. Toes that dip a little below a walker's do not count. */
static void make_room_below(play_survey *survey, ct_world *world) {
    const float least_share = 0.08f;
    ct_meshes meshes = ct_world_meshes(world, NULL);
    for (int i = 0; i < meshes.count; i += 1 + meshes.count / MOST_ACTORS_MARKED) {
        const ct_mesh_draw *draw = &meshes.items[i];
        ct_box bounds, box = box_of_mesh(draw, 16 * MESH_PROBES);
        ct_transform place;
        if (ct_actor_parent(world, draw->actor).id ||
            !ct_actor_get_bounds(world, draw->actor, &bounds) ||
            !ct_actor_get_transform(world, draw->actor, &place)) {
            continue;
        }
        float margin = least_share * (bounds.max.y - bounds.min.y);
        if (box.min.y < place.origin.y - margin && isfinite(box.min.y))
            survey->lowest_feet = ct_min(survey->lowest_feet, box.min.y - margin);
    }
}

static void mark_actor(play_survey *survey, ct_world *world, ct_actor actor, bool with_joints) {
    ct_box box;
    ct_transform place;
    if (!ct_actor_parent(world, actor).id && ct_actor_get_bounds(world, actor, &box) &&
        ct_actor_get_transform(world, actor, &place)) {
        survey->has_actors = true;
        survey->lowest_feet = ct_min(survey->lowest_feet, place.origin.y);
        for (int i = 0; i < 8; i++) {
            ct_vec3 corner = {(i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                              (i & 4 ? box.max : box.min).z};
            mark(&survey->world, corner, 0);
        }
    }
    ct_place joint = {CT_PLACE_JOINT, 0};
    for (; with_joints && ct_actor_get_place(world, actor, joint, &place); joint.index++) {
        mark(&survey->world, place.origin, 0);
    }
}

/* Marks what shows ahead of the view, or behind it, and returns its ink. */
static float look_one_way(play_survey *survey, ct_world *world, ct_view view, bool backwards) {
    if (backwards) view.forward = ct_vec3_scale(view.forward, -1);
    ct_world_set_view(world, &view);
    const ct_draw_list *list = ct_world_draw_list(world);
    ct_meshes meshes = ct_world_effect_meshes(world, list);
    survey->shapes_owed +=
        list->quad_count + list->index_count / 3 + list->handover_count * SHAPES_PER_MODEL;
    for (int i = 0; i < list->light_count; i++) enclose_light(&survey->lit, &list->lights[i]);
    sweep s = {.survey = survey, .view = &view, .backwards = backwards};
    visit_all(&s, list, meshes);
    if (s.total > 0) {
        s.pitch = s.total / PICKS_A_LOOK;
        visit_all(&s, list, meshes);
    }
    return s.total;
}

/* A frame's marks weigh the root of its ink in all, so that quiet frames have a say too. */
static void temper(play_marks *marks, int first, float ink) {
    for (int i = first; i < marks->count; i++) marks->items[i].weight /= sqrtf(ink);
}

/* Sprites behind a camera are not drawn, so it looks both ways, and ends facing forwards. */
static float look_around(play_survey *survey, ct_world *world, const ct_view *view) {
    if (survey->shapes_owed > SHAPES_A_LOOK) {
        survey->shapes_owed -= SHAPES_A_LOOK;
        return survey->looks[survey->look_count - 1].ink;
    }
    survey->shapes_owed = 0;
    int world_marks = survey->world.count, screen_marks = survey->screen.count;
    float ink = look_one_way(survey, world, *view, true);
    ink += look_one_way(survey, world, *view, false);
    temper(&survey->world, world_marks, ink);
    temper(&survey->screen, screen_marks, ink);
    return ink;
}

static void look(play_survey *survey, const play_run *run, const ct_view *view) {
    float ink = look_around(survey, run->world, view);
    if (survey->look_count % LOOKS_PER_ACTOR_MARK == 0) {
        make_room_below(survey, run->world);
        for (int i = 0; i < run->actor_count; i += 1 + run->actor_count / MOST_ACTORS_MARKED) {
            mark_actor(survey, run->world, run->actors[i], run->subject->kind == PLAY_MODEL);
        }
    }
    bool acting = play_run_is_acting(run) || ct_sequence_playing(run->world, run->sequence);
    bool flying = false;
    ct_events events = ct_world_events(run->world);
    for (int i = 0; i < events.count; i++) flying |= events.items[i].type == CT_EVENT_MOVE;
    survey->looks[survey->look_count++] = (play_look){run->frame, ink, acting, flying};
    survey->ink += ink;
}

static void mark_shots(play_survey *survey, const play_run *run) {
    ct_events events = ct_world_events(run->world);
    for (int i = 0; i < events.count; i += 1 + events.count / MOST_EVENTS_MARKED) {
        const ct_event *event = &events.items[i];
        if (event->type == CT_EVENT_MOVE) mark(&survey->world, event->position, 1);
        if (event->type == CT_EVENT_HIT) mark(&survey->world, event->position, 0);
        if (event->type == CT_EVENT_FLYING && ct_vec3_length(survey->heading) == 0) {
            survey->heading = ct_vec3_unit(ct_vec3_flat(event->direction));
        }
    }
}

/* About where the camera will be: near enough that nothing is hidden by distance. It
 * culls nothing. */
static ct_view dry_view(const play_subject *subject) {
    const play_options *options = subject->options;
    bool is_cast = subject->kind == PLAY_SKILL;
    ct_vec3 heading = ct_vec3_unit(ct_vec3_flat(ct_vec3_sub(options->to[0], options->from)));
    ct_vec3 middle = ct_vec3_mix(options->from, options->to[0], is_cast ? 0.5f : 0);
    ct_transform frame = ct_transform_facing(heading, middle);
    ct_vec3 position =
        ct_transform_point(&frame, is_cast ? ct_vec3_of(12, 3, -4) : ct_vec3_of(9, 3, 8));
    if (options->camera_given) position = options->camera;
    ct_vec3 forward = ct_vec3_sub(middle, position);
    return (ct_view){.position = position,
                     .forward = ct_vec3_length(forward) > 0 ? forward : frame.z,
                     .near_plane = NEAREST_M,
                     .far_plane = FARTHEST_M,
                     .height_px = (float)options->height};
}

bool play_survey_take(play_survey *survey, const play_subject *subject) {
    const play_options *options = subject->options;
    *survey = (play_survey){.drawn = NOWHERE, .lit = NOWHERE};
    bool timed = options->time_ms >= 0;
    int least = play_frame_at(options, timed ? options->time_ms : options->at_ms);
    int longest = (int)fmax(least, timed ? 0 : floor(PLAY_LONGEST_MS * options->fps / 1000));
    int stride = 1 + (longest - 1) / PLAY_MOST_LOOKS;

    play_run run;
    ct_view view = dry_view(subject);
    bool began = play_run_begin(&run, subject, &view);
    while (began && run.frame < longest && (run.frame < least || !play_run_is_over(&run))) {
        play_run_step(&run);
        mark_shots(survey, &run);
        if ((run.frame - 1) % stride == 0) look(survey, &run, &view);
    }
    if (survey->world.count + survey->screen.count == 0) {
        mark(&survey->world, ct_vec3_flat(survey->lit.min), 0);
        mark(&survey->world, ct_vec3_flat(survey->lit.max), 0);
    }
    survey->frames = run.frame;
    play_run_end(&run);
    return began;
}

void play_survey_free(play_survey *survey) {
    free(survey->world.items);
    free(survey->screen.items);
    survey->world = survey->screen = (play_marks){0};
}
