/* Asks the host to draw the owner's model again. */
#include "actor/body.h"
#include "base/audit.h"
#include "effect/draw_queue.h"
#include "effect/fields.h"
#include "effect/frozen_pose.h"
#include "effect/renderers/renderer.h"

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_owner_def *def = &element->def->renderer.owner;
    ct_number *speed = ct_arena_allocate(compilation->arena, 1, sizeof *speed);
    element->plan = speed;
    element->gives_out = def->frozen;
    if (def->frozen) element->state_size = sizeof(ct_frozen_pose);
    return speed && ct_element_compile_number(element, compilation, NULL, &def->speed, speed);
}

static void freeze_body(ct_frozen_pose *frozen, const ct_actors *actors, ct_body *body) {
    const ct_rig *rig = ct_body_rig(actors, body);
    if (!rig || rig->def.mesh_count == 0 || frozen->body_count == CT_MOST_FROZEN_BODIES) return;
    int first = 0, count = 1 + rig->def.joint_count;
    for (int i = 0; i < frozen->body_count; i++) first += frozen->bodies[i].count;
    if (first + count > CT_MOST_FROZEN_FRAMES) return;
    frozen->bodies[frozen->body_count++] =
        (ct_frozen_body){{body->id}, ct_definition_hash(rig), first, count};
    ct_transform *frames = frozen->frames + first;
    frames[0] = *ct_body_frame(actors, body, CT_FRAME_ORIGIN);
    frames[0].origin.y -= rig->def.sink;
    for (int i = 1; i < count; i++)
        frames[i] = *ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + i - 1);
}

/* Posing is not for tasks, so the pose is taken here. */
static void give_out(const ct_particle *particle, struct ct_voices *voices) {
    (void)voices;
    ct_frozen_pose *frozen = particle->state;
    if (frozen->taken || !particle->node->shown) return;
    frozen->taken = true;
    const ct_actors *actors = particle->scope->actors;
    ct_body *owner = ct_body_find(actors, ct_particle_client(particle).owner);
    for (ct_body *at = owner; at;
         at = particle->def->owner.with_children ? ct_body_next(actors, owner, at) : NULL) {
        freeze_body(frozen, actors, at);
    }
}

static bool has_news(const void *state) {
    return !((const ct_frozen_pose *)state)->taken;
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    ct_frozen_pose *frozen = particle->state;
    for (int i = 0; particle->def->owner.frozen && i < frozen->body_count; i++) {
        ct_transform *frames = frozen->frames + frozen->bodies[i].first;
        for (int j = 0; j < frozen->bodies[i].count; j++)
            frames[j].origin = ct_vec3_add(frames[j].origin, by);
    }
}

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    ct_handover *added =
        ct_draw_queue_hand_over(queue, particle, &particle->to_world, ct_particle_color(particle));
    if (!added) return;
    const ct_parent *head = &particle->node->head;
    added->owner_speed =
        ct_number_at(particle->element->plan, ct_run_parameters(particle->pool->system, head->run),
                     head->seed, (float)(added->age_ms / 1000), particle->element->per_life);
    if (particle->def->owner.frozen) added->frozen = particle->state;
}

static bool audit(const ct_particle *particle) {
    if (!particle->def->owner.frozen) return true;
    const ct_frozen_pose *frozen = particle->state;
    if (!ct_is_between(frozen->body_count, 0, frozen->taken ? CT_MOST_FROZEN_BODIES : 0))
        return false;
    for (int i = 0; i < frozen->body_count; i++) {
        const ct_frozen_body *body = &frozen->bodies[i];
        if (body->first < 0 || !ct_is_between(body->count, 1, CT_MOST_FROZEN_FRAMES - body->first))
            return false;
    }
    return true;
}

const ct_renderer_kind ct_owner_renderer = {.prepare = prepare,
                                            .has_news = has_news,
                                            .give_out = give_out,
                                            .shift = shift,
                                            .audit = audit,
                                            .gather = gather};

#define OWNER ct_owner_def
static const ct_field OWNER_ROWS[] = {
    FIELD(BOOL, hide_owner, "The owner itself is not drawn"),
    FIELD(BOOL, frozen, "It keeps its first pose and place, as an afterimage"),
    FIELD(BOOL, with_children, "The owner's child models are drawn too", .initial = {1}),
    FIELD(VALUE, speed, "That it asks of the owner's animation", STARTS_AS(1)),
};
const ct_record ct_owner_renderer_record = {RECORD("owner", OWNER_ROWS)};
