#include "cli/play/figures.h"

#include "cantrip/actor.h"

static const ct_color CASTER_COLOR = {150, 172, 214, 255}, OTHER_COLOR = {196, 164, 142, 255};
#define POINT_RADIUS_M 0.05f

/* An actor, as it is drawn. */
typedef struct figure {
    ct_world *world;
    ct_actor actor;
    const ct_rig_def *rig;
    ct_vec3 feet;
    float size;
    ct_color color;
} figure;

static void add_limb(play_figures *figures, ct_preview_limb limb) {
    if (figures->limb_count < PLAY_MOST_LIMBS) figures->limbs[figures->limb_count++] = limb;
}

static ct_vec3 joint_position(const figure *f, int joint) {
    ct_transform frame = {.origin = f->feet};
    ct_actor_get_place(f->world, f->actor, (ct_place){CT_PLACE_JOINT, joint}, &frame);
    return frame.origin;
}

/* A joint that marks the spot on the ground is no part of the body. */
static bool is_marker(const figure *f, ct_vec3 joint) {
    return ct_vec3_distance(joint, f->feet) < 0.03f * f->size;
}

static void add_body(play_figures *figures, const figure *f) {
    for (int i = 0; i < f->rig->joint_count; i++) {
        int parent = f->rig->joints[i].parent;
        ct_vec3 end = joint_position(f, i), start = parent < 0 ? end : joint_position(f, parent);
        if (is_marker(f, start) || is_marker(f, end)) start = end;
        float radius =
            ct_clamp(0.2f * ct_vec3_distance(start, end), 0.012f * f->size, 0.03f * f->size);
        add_limb(figures, (ct_preview_limb){start, end, radius, 0.7f * radius, f->color});
        add_limb(figures, (ct_preview_limb){end, end, radius, radius, f->color});
    }
}

static void add_actor(play_figures *figures, const play_run *run, ct_actor actor) {
    ct_transform place;
    ct_box box;
    if (!ct_actor_get_transform(run->world, actor, &place)) return;
    if (!ct_actor_get_bounds(run->world, actor, &box)) return;
    const ct_rig *rig = ct_actor_rig(run->world, actor);
    figure f = {run->world,
                actor,
                rig ? ct_rig_get_def(rig) : NULL,
                place.origin,
                ct_max(ct_vec3_distance(box.min, box.max), 0.1f),
                actor.id == run->caster.id ? CASTER_COLOR : OTHER_COLOR};
    if (!rig) {
        add_limb(figures,
                 (ct_preview_limb){f.feet, f.feet, POINT_RADIUS_M, POINT_RADIUS_M, f.color});
        return;
    }
    if (f.rig->mesh_count == 0) add_body(figures, &f);
}

void play_figures_gather(play_figures *figures, const play_run *run) {
    figures->limb_count = 0;
    for (int i = 0; i < run->actor_count; i++) add_actor(figures, run, run->actors[i]);
}
