/* Colliders, contacts, and why free shots missed. */
#include "world/gizmos.h"

#include "cantrip/actor.h"
#include "cantrip/skill.h"

#include "base/pool.h"

#include <stdio.h>

/* Measuring misses tests each shot against each actor, so in a larger battle it is left out. */
enum { MOST_PAIRS_MEASURED = 1 << 16 };
#define NORMAL_M 0.5f

static const ct_color actor_color = {90, 230, 200, 150}, shot_color = {255, 150, 60, 220},
                      contact_color = {255, 90, 80, 255}, bounce_color = {255, 220, 60, 255},
                      miss_color = {200, 200, 210, 255}, state_color = {255, 255, 255, 255};

static void add_capsule(ct_gizmos *gizmos, ct_capsule capsule, ct_color color) {
    const ct_vec3 way = ct_vec3_unit(ct_vec3_sub(capsule.end, capsule.start));
    const bool is_sphere = ct_vec3_length(way) == 0;
    const ct_vec3 axis = is_sphere ? ct_vec3_of(0, 1, 0) : way;
    const ct_vec3 u = ct_vec3_scale(ct_vec3_perpendicular(axis), capsule.radius);
    const ct_vec3 v = ct_vec3_cross(axis, u), w = ct_vec3_scale(axis, capsule.radius);
    for (int i = 0; i < (is_sphere ? 1 : 2); i++) {
        const ct_vec3 center = i ? capsule.end : capsule.start;
        ct_gizmos_add_ring(gizmos, center, u, v, color);
        ct_gizmos_add_ring(gizmos, center, u, w, color);
        ct_gizmos_add_ring(gizmos, center, v, w, color);
    }
    for (int i = 0; !is_sphere && i < 4; i++) {
        const ct_vec3 out = ct_vec3_scale(i & 1 ? u : v, i & 2 ? 1 : -1);
        ct_gizmos_add_line(gizmos, ct_vec3_add(capsule.start, out), ct_vec3_add(capsule.end, out),
                           color);
    }
}

static void add_cone(ct_gizmos *gizmos, const ct_shot_info *shot, float angle) {
    enum { PIECES = 16 };
    ct_vec3 last = shot->position;
    for (int i = 0; i <= PIECES; i++) {
        const ct_vec3 edge = ct_vec3_rotate(shot->direction, ct_vec3_of(0, 1, 0),
                                            angle * ((float)i / PIECES - 0.5f));
        const ct_vec3 point = ct_vec3_add_scaled(shot->position, edge, shot->radius);
        ct_gizmos_add_line(gizmos, last, point, shot_color);
        last = point;
    }
    ct_gizmos_add_line(gizmos, last, shot->position, shot_color);
}

/* NULL if memory runs out. */
static ct_gizmo_pass *pass_of(ct_gizmos *gizmos, ct_shot shot, ct_vec3 position) {
    const int index = ct_pool_index(shot.id);
    if (!ct_array_extend(&gizmos->passes, (size_t)index + 1)) return NULL;
    ct_gizmo_pass *pass = ct_array_at(&gizmos->passes, index);
    if (pass->shot.id != shot.id) *pass = (ct_gizmo_pass){shot, position, .clearance = INFINITY};
    return pass;
}

static void measure(ct_gizmos *gizmos, ct_gizmo_pass *pass, ct_capsule swept) {
    const ct_actor *actors = gizmos->actors.items;
    pass->position = swept.end;
    if (pass->has_hit || gizmos->passes.count > MOST_PAIRS_MEASURED / (gizmos->actors.count + 1))
        return;
    for (int i = 0; i < gizmos->actors.count; i++) {
        const float clearance = ct_actor_clearance(gizmos->world, actors[i], swept);
        if (actors[i].id == pass->caster.id || !(clearance < pass->clearance)) continue;
        pass->clearance = clearance;
        pass->nearest = swept.end;
    }
}

void ct_gizmos_add_free_shot(ct_gizmos *gizmos, ct_shot id, const ct_shot_info *shot) {
    const float angle = ct_skill_get_def(shot->skill)->shot.angle;
    const bool is_beam = shot->type == CT_SHOT_BEAM;
    const ct_capsule body = {is_beam ? shot->source : shot->position, shot->position, shot->radius};
    gizmos->has_seen_free_shot = true;
    if (shot->state != CT_SHOT_FLYING) return;
    if (gizmos->kinds & CT_GIZMO_COLLIDERS && shot->type == CT_SHOT_AREA && angle > 0) {
        add_cone(gizmos, shot, angle);
    } else if (gizmos->kinds & CT_GIZMO_COLLIDERS) {
        add_capsule(gizmos, body, shot_color);
    }
    if (gizmos->kinds & CT_GIZMO_STATES) {
        char text[64];
        snprintf(text, sizeof text, "#%lu %lld ms", (unsigned long)shot->serial,
                 llround(shot->clock_ms));
        ct_gizmos_add_label(gizmos, shot->position, state_color, text);
    }
    ct_gizmo_pass *pass =
        gizmos->kinds & CT_GIZMO_CONTACTS ? pass_of(gizmos, id, shot->position) : NULL;
    if (!pass) return;
    pass->radius = shot->radius;
    pass->has_hit |= ct_skill_get_def(shot->skill)->shot.affects == CT_AFFECTS_NOBODY; /* no miss */
    measure(gizmos, pass,
            (ct_capsule){is_beam ? body.start : pass->position, body.end, body.radius});
}

static void describe_miss(ct_gizmos *gizmos, const ct_event *event, ct_gizmo_pass *pass,
                          ct_gizmo_label *label) {
    measure(gizmos, pass, (ct_capsule){pass->position, event->position, pass->radius});
    const unsigned long serial = event->serial;
    const char *cause = ct_cause_text(event->cause);
    if (pass->clearance > 0 && isfinite(pass->clearance)) {
        snprintf(label->text, sizeof label->text, "#%lu missed by %lld cm: %s", serial,
                 llround(ceil(pass->clearance * 100.0)), cause);
        label->position = pass->nearest;
    } else {
        snprintf(label->text, sizeof label->text, "#%lu hit nobody: %s", serial, cause);
    }
}

static void take_event(ct_gizmos *gizmos, const ct_event *event) {
    ct_gizmo_pass *pass = pass_of(gizmos, event->shot, event->position);
    if (!pass) return;
    ct_gizmo_note note = {
        {event->position, .color = contact_color}, event->normal, gizmos->time_ms};
    pass->caster = event->caster;
    if (event->type == CT_EVENT_FLYING) pass->position = event->position;
    if ((event->type == CT_EVENT_HIT && event->target.id) || event->cause == CT_CAUSE_BLAST) {
        pass->has_hit = true;
        snprintf(note.label.text, sizeof note.label.text, "%s",
                 ct_actor_part_name(gizmos->world, event->target, event->part));
    } else if (event->type == CT_EVENT_HIT || event->type == CT_EVENT_BOUNCE) {
        note.label.color = bounce_color;
    } else if (event->type == CT_EVENT_FINISHED && !pass->has_hit) {
        note.label.color = miss_color;
        describe_miss(gizmos, event, pass, &note.label);
    } else {
        return;
    }
    ct_array_append(&gizmos->notes, &note, 1);
}

void ct_gizmos_add_contacts(ct_gizmos *gizmos, bool is_new_step) {
    const ct_events events = ct_world_events(gizmos->world);
    for (int i = 0; is_new_step && i < events.count; i++) {
        if (!ct_shot_is_free(events.items[i].shot)) continue;
        gizmos->has_seen_free_shot = true;
        if (gizmos->kinds & CT_GIZMO_CONTACTS) take_event(gizmos, &events.items[i]);
    }
    ct_gizmo_note *notes = gizmos->notes.items;
    int kept = 0;
    for (int i = 0; i < gizmos->notes.count; i++) {
        const ct_gizmo_note note = notes[i];
        const ct_vec3 at = note.label.position;
        if (note.time_ms > gizmos->time_ms || gizmos->time_ms - note.time_ms > CT_GIZMO_LINGER_MS)
            continue;
        ct_gizmos_add_cross(gizmos, at, CT_GIZMO_CROSS_M / 2, note.label.color);
        if (ct_vec3_length(note.normal) > 0)
            ct_gizmos_add_line(gizmos, at, ct_vec3_add_scaled(at, note.normal, NORMAL_M),
                               note.label.color);
        if (*note.label.text) ct_gizmos_add_label(gizmos, at, note.label.color, note.label.text);
        notes[kept++] = note;
    }
    gizmos->notes.count = kept;
}

void ct_gizmos_add_colliders(ct_gizmos *gizmos) {
    const ct_actor *actors = gizmos->actors.items;
    const bool all = gizmos->has_seen_free_shot;
    for (int i = 0; gizmos->kinds & CT_GIZMO_COLLIDERS && i < gizmos->actors.count; i++) {
        const ct_rig *rig = ct_actor_rig(gizmos->world, actors[i]);
        if (!all && !(rig && ct_rig_get_def(rig)->hitbox_count > 0)) continue;
        ct_capsule colliders[CT_MAX_COLLIDERS];
        const int count = ct_actor_colliders(gizmos->world, actors[i], colliders, CT_MAX_COLLIDERS);
        for (int k = 0; k < count; k++) add_capsule(gizmos, colliders[k], actor_color);
    }
}
