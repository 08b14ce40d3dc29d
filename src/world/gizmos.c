/* Works in the host's space, on what the public queries give. */
#include "world/gizmos.h"

#include "cantrip/actor.h"
#include "cantrip/cast.h"

#include "base/memory.h"
#include "base/pool.h"
#include "skill/area.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define AXIS_M 0.1f
#define RING_SEGMENTS 24

static const ct_color source_color = {90, 230, 110, 255}, destination_color = {255, 90, 80, 255},
                      impact_color = {255, 220, 60, 255}, aim_color = {170, 170, 170, 160},
                      path_color = {80, 210, 255, 255}, area_color = {210, 130, 255, 255},
                      state_color = {255, 255, 255, 255}, hook_color = {255, 190, 110, 255},
                      joint_color = {160, 170, 190, 255};

typedef struct path_piece {
    ct_shot shot;
    ct_vec3 from, to;
    double made_ms, seen_ms; /* when it was flown, and when its shot was last alive */
} path_piece;

/* Where the shot in one slot of the pool was last seen flying. */
typedef struct path_end {
    ct_shot shot;
    ct_vec3 position;
} path_end;

ct_gizmos *ct_gizmos_create(ct_world *world, unsigned kinds) {
    const ct_allocator *allocator = &world->stage.def.allocator;
    ct_gizmos *gizmos = ct_allocate(allocator, 1, sizeof *gizmos);
    if (!gizmos) return NULL;
    *gizmos = (ct_gizmos){.world = world,
                          .kinds = kinds,
                          .lines = CT_ARRAY_OF(ct_gizmo_line, allocator),
                          .labels = CT_ARRAY_OF(ct_gizmo_label, allocator),
                          .pieces = CT_ARRAY_OF(path_piece, allocator),
                          .ends = CT_ARRAY_OF(path_end, allocator),
                          .shots = CT_ARRAY_OF(ct_shot, allocator),
                          .actors = CT_ARRAY_OF(ct_actor, allocator),
                          .passes = CT_ARRAY_OF(ct_gizmo_pass, allocator),
                          .notes = CT_ARRAY_OF(ct_gizmo_note, allocator)};
    return gizmos;
}

void ct_gizmos_destroy(ct_gizmos *gizmos) {
    if (!gizmos) return;
    ct_array *arrays[] = {&gizmos->lines, &gizmos->labels, &gizmos->pieces, &gizmos->ends,
                          &gizmos->shots, &gizmos->actors, &gizmos->passes, &gizmos->notes};
    for (size_t i = 0; i < sizeof arrays / sizeof(ct_array *); i++) ct_array_free(arrays[i]);
    ct_release(&gizmos->world->stage.def.allocator, gizmos);
}

void ct_gizmos_add_line(ct_gizmos *gizmos, ct_vec3 from, ct_vec3 to, ct_color color) {
    ct_array_append(&gizmos->lines, &(ct_gizmo_line){from, to, color}, 1);
}

void ct_gizmos_add_label(ct_gizmos *gizmos, ct_vec3 position, ct_color color, const char *text) {
    ct_gizmo_label label = {position, color, ""};
    size_t length = strlen(text);
    if (length >= sizeof label.text) {
        length = sizeof label.text - 1;
        while (length > 0 && (text[length] & 0xC0) == 0x80) length--; /* whole characters only */
    }
    memcpy(label.text, text, length);
    ct_array_append(&gizmos->labels, &label, 1);
}

void ct_gizmos_add_cross(ct_gizmos *gizmos, ct_vec3 at, float reach, ct_color color) {
    const ct_vec3 arms[] = {{reach, 0, 0}, {0, reach, 0}, {0, 0, reach}};
    for (int i = 0; i < CT_COUNT_OF(arms); i++) {
        ct_gizmos_add_line(gizmos, ct_vec3_sub(at, arms[i]), ct_vec3_add(at, arms[i]), color);
    }
}

void ct_gizmos_add_ring(ct_gizmos *gizmos, ct_vec3 center, ct_vec3 u, ct_vec3 v, ct_color color) {
    ct_vec3 last = ct_vec3_add(center, u);
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        float angle = 2 * CT_PI * (float)i / RING_SEGMENTS;
        ct_vec3 point =
            ct_vec3_add_scaled(ct_vec3_add_scaled(center, u, ct_cos(angle)), v, ct_sin(angle));
        ct_gizmos_add_line(gizmos, last, point, color);
        last = point;
    }
}

/* Four lines along `along`, at the corners of the rectangle that `u` and `v` span. */
static void add_edges(ct_gizmos *gizmos, ct_vec3 center, ct_vec3 along, ct_vec3 u, ct_vec3 v) {
    for (int i = 0; i < 4; i++) {
        ct_vec3 middle = ct_vec3_add_scaled(ct_vec3_add_scaled(center, u, i & 1 ? 1.0f : -1.0f), v,
                                            i & 2 ? 1.0f : -1.0f);
        ct_gizmos_add_line(gizmos, ct_vec3_sub(middle, along), ct_vec3_add(middle, along),
                           area_color);
    }
}

static void add_area(ct_gizmos *gizmos, const ct_shot_info *shot, const ct_skill_def *def) {
    ct_motion_type type = def->motion.type;
    bool ignored =
        type == CT_MOTION_METEORIC || type == CT_MOTION_ON_TARGET || type == CT_MOTION_LINK;
    if (!def->area.enabled || ignored) return;
    ct_transform f = ct_area_frame(&def->area, shot->source, shot->destination);
    if (type == CT_MOTION_RANDOM) f.origin = shot->destination;

    if (def->area.shape == CT_AREA_BOX) {
        add_edges(gizmos, f.origin, f.x, f.y, f.z);
        add_edges(gizmos, f.origin, f.y, f.z, f.x);
        add_edges(gizmos, f.origin, f.z, f.x, f.y);
    } else if (def->area.shape == CT_AREA_SPHERE) {
        ct_gizmos_add_ring(gizmos, f.origin, f.x, f.y, area_color);
        ct_gizmos_add_ring(gizmos, f.origin, f.y, f.z, area_color);
        ct_gizmos_add_ring(gizmos, f.origin, f.z, f.x, area_color);
    } else {
        const float on_ring = sqrtf(0.5f);
        ct_gizmos_add_ring(gizmos, ct_vec3_add(f.origin, f.y), f.x, f.z, area_color);
        ct_gizmos_add_ring(gizmos, ct_vec3_sub(f.origin, f.y), f.x, f.z, area_color);
        add_edges(gizmos, f.origin, f.y, ct_vec3_scale(f.x, on_ring), ct_vec3_scale(f.z, on_ring));
    }
}

static void add_anchors(ct_gizmos *gizmos, const ct_shot_info *shot, const ct_skill_def *def) {
    ct_gizmos_add_cross(gizmos, shot->source, CT_GIZMO_CROSS_M, source_color);
    ct_gizmos_add_cross(gizmos, shot->destination, CT_GIZMO_CROSS_M, destination_color);
    ct_transform impact = {.origin = shot->position};
    if (shot->state == CT_SHOT_HIT ||
        ct_actor_get_anchor(gizmos->world, shot->destination_actor, &def->hit.at, &impact)) {
        ct_gizmos_add_cross(gizmos, impact.origin, CT_GIZMO_CROSS_M / 2, impact_color);
    }
}

static void extend_path(ct_gizmos *gizmos, ct_shot id, ct_vec3 position) {
    int index = 2 * ct_pool_index(id.id) + ct_shot_is_free(id); /* each kind has a pool */
    while (gizmos->ends.count <= index) {
        if (!ct_array_append(&gizmos->ends, &(path_end){0}, 1)) return;
    }
    path_end *end = ct_array_at(&gizmos->ends, index);
    if (end->shot.id == id.id && ct_vec3_distance(end->position, position) > 0) {
        path_piece piece = {id, end->position, position, gizmos->time_ms, gizmos->time_ms};
        ct_array_append(&gizmos->pieces, &piece, 1);
    }
    *end = (path_end){id, position};
}

static void add_shot(ct_gizmos *gizmos, ct_shot id) {
    static const char *const states[] = {"wait", "flying", "hit"};
    ct_shot_info shot;
    if (!ct_shot_get_info(gizmos->world, id, &shot)) return;
    const ct_skill_def *def = ct_skill_get_def(shot.skill);
    unsigned kinds = gizmos->kinds;
    if (shot.type != CT_SHOT_TARGETED) {
        if (kinds & CT_GIZMO_PATHS && shot.type == CT_SHOT_PROJECTILE)
            extend_path(gizmos, id, shot.position);
        ct_gizmos_add_free_shot(gizmos, id, &shot);
        return;
    }
    if (kinds & CT_GIZMO_AIM) ct_gizmos_add_line(gizmos, shot.source, shot.destination, aim_color);
    if (kinds & CT_GIZMO_ANCHORS) add_anchors(gizmos, &shot, def);
    if (kinds & CT_GIZMO_AREAS && shot.state != CT_SHOT_HIT) add_area(gizmos, &shot, def);
    if (kinds & CT_GIZMO_PATHS && shot.state == CT_SHOT_FLYING) {
        extend_path(gizmos, id, shot.position);
    }
    if (kinds & CT_GIZMO_STATES) {
        char text[64];
        snprintf(text, sizeof text, "#%lu %s %lld/%d ms", (unsigned long)shot.serial,
                 states[shot.state], llround(shot.clock_ms), def->flight_ms);
        ct_gizmos_add_label(gizmos, shot.position, state_color, text);
    }
}

static void add_paths(ct_gizmos *gizmos) {
    path_piece *pieces = gizmos->pieces.items;
    int kept = 0;
    for (int i = 0; i < gizmos->pieces.count; i++) {
        path_piece piece = pieces[i];
        ct_shot_info shot;
        if (ct_shot_get_info(gizmos->world, piece.shot, &shot)) piece.seen_ms = gizmos->time_ms;
        bool undone = piece.made_ms > gizmos->time_ms;
        if (undone || gizmos->time_ms - piece.seen_ms > CT_GIZMO_LINGER_MS) continue;
        ct_gizmos_add_line(gizmos, piece.from, piece.to, path_color);
        pieces[kept++] = piece;
    }
    gizmos->pieces.count = kept;
}

static void add_place(ct_gizmos *gizmos, ct_actor actor, ct_place place, const char *name) {
    static const ct_color colors[] = {{255, 70, 70, 255}, {70, 255, 70, 255}, {90, 120, 255, 255}};
    ct_transform frame;
    if (!ct_actor_get_place(gizmos->world, actor, place, &frame)) return;
    bool is_joint = place.kind == CT_PLACE_JOINT;
    const ct_vec3 axes[] = {frame.x, frame.y, frame.z};
    for (int i = 0; i < CT_COUNT_OF(axes); i++) {
        ct_vec3 arm = ct_vec3_scale(ct_vec3_unit(axes[i]), is_joint ? AXIS_M / 2 : AXIS_M);
        ct_gizmos_add_line(gizmos, frame.origin, ct_vec3_add(frame.origin, arm), colors[i]);
    }
    ct_gizmos_add_label(gizmos, frame.origin, is_joint ? joint_color : hook_color, name);
}

static void add_rig(ct_gizmos *gizmos, ct_actor actor, unsigned kind) {
    const ct_rig *rig = ct_actor_rig(gizmos->world, actor);
    if (!rig) return;
    const ct_rig_def *def = ct_rig_get_def(rig);
    for (int i = 0; kind == CT_GIZMO_JOINTS && i < def->joint_count; i++) {
        add_place(gizmos, actor, (ct_place){CT_PLACE_JOINT, i}, def->joints[i].name);
    }
    for (int i = 0; kind == CT_GIZMO_HOOKS && i < def->hook_count; i++) {
        add_place(gizmos, actor, (ct_place){CT_PLACE_HOOK, i}, def->hooks[i].name);
    }
    for (int i = 0; kind == CT_GIZMO_HOOKS && i < def->socket_count; i++) {
        add_place(gizmos, actor, (ct_place){CT_PLACE_SOCKET, i}, def->sockets[i].name);
    }
}

static void add_rigs(ct_gizmos *gizmos, unsigned kind) {
    const ct_actor *actors = gizmos->actors.items;
    for (int i = 0; gizmos->kinds & kind && i < gizmos->actors.count; i++)
        add_rig(gizmos, actors[i], kind);
}

static void list_actors(ct_gizmos *gizmos) {
    const int count = ct_world_actors(gizmos->world, NULL, 0);
    gizmos->actors.count = 0;
    if (ct_array_add(&gizmos->actors, (size_t)count))
        ct_world_actors(gizmos->world, gizmos->actors.items, count);
}

ct_gizmo_list ct_gizmos_update(ct_gizmos *gizmos) {
    double now = ct_world_time_ms(gizmos->world);
    const bool is_new_step = now != gizmos->time_ms;
    if (now < gizmos->time_ms) gizmos->ends.count = gizmos->passes.count = 0; /* it was restored */
    gizmos->time_ms = now;
    gizmos->lines.count = gizmos->labels.count = 0;
    list_actors(gizmos);
    ct_gizmos_add_contacts(gizmos, is_new_step);

    int count = ct_world_shots(gizmos->world, NULL, 0);
    if (ct_array_reserve(&gizmos->shots, (size_t)count)) {
        ct_shot *shots = gizmos->shots.items;
        ct_world_shots(gizmos->world, shots, count);
        for (int i = 0; i < count; i++) add_shot(gizmos, shots[i]);
    }
    add_paths(gizmos);
    ct_gizmos_add_colliders(gizmos);
    add_rigs(gizmos, CT_GIZMO_HOOKS);
    add_rigs(gizmos, CT_GIZMO_JOINTS);
    return (ct_gizmo_list){gizmos->lines.items, gizmos->lines.count, gizmos->labels.items,
                           gizmos->labels.count};
}
