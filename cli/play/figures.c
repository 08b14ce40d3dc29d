#include "cli/play/figures.h"

#include "cantrip/actor.h"

static const ct_color CASTER_COLOR = {150, 172, 214, 255}, OTHER_COLOR = {196, 164, 142, 255};
static const ct_color WALL_COLOR = {120, 124, 136, 255};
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

/* A root on the ground only marks where the body stands. */
static bool is_marker(const figure *f, int joint) {
    return f->rig->joints[joint].parent < 0 &&
           fabsf(joint_position(f, joint).y - f->feet.y) < 0.1f * f->size;
}

static bool is_head(const char *name) {
    return cli_has_extension(name, "head");
}

static void add_body(play_figures *figures, const figure *f) {
    for (int i = 0; i < f->rig->joint_count; i++) {
        int parent = f->rig->joints[i].parent;
        if (is_marker(f, i) && f->rig->joint_count > 1) continue;
        ct_vec3 end = joint_position(f, i);
        ct_vec3 start = parent < 0 || is_marker(f, parent) ? end : joint_position(f, parent);
        float length = ct_vec3_distance(start, end);
        float radius = ct_clamp(0.25f * length, 0.012f * f->size, 0.03f * f->size);
        add_limb(figures, (ct_preview_limb){start, end, radius, 0.7f * radius, f->color});
        if (is_head(f->rig->joints[i].name)) {
            radius = 0.055f * f->size;
            end = ct_vec3_add_scaled(end, ct_vec3_unit(ct_vec3_sub(end, start)), radius);
        }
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

/* The wall has no end; a fence shows the part of it that lies across the line of fire. */
static void add_wall(play_figures *figures, const play_options *options) {
    enum { POSTS_A_SIDE = 7 };
    const float spacing = 0.36f, height = 2.2f, radius = 0.04f, z = (float)options->wall_z;
    const float middle = options->to[0].x, half = POSTS_A_SIDE * spacing;
    for (int i = -POSTS_A_SIDE; i <= POSTS_A_SIDE; i++) {
        const float x = middle + (float)i * spacing;
        add_limb(figures, (ct_preview_limb){{x, 0, z}, {x, height, z}, radius, radius, WALL_COLOR});
    }
    add_limb(
        figures,
        (ct_preview_limb){
            {middle - half, height, z}, {middle + half, height, z}, radius, radius, WALL_COLOR});
}

void play_figures_gather(play_figures *figures, const play_run *run) {
    figures->limb_count = 0;
    if (!isnan(run->subject->options->wall_z)) add_wall(figures, run->subject->options);
    for (int i = 0; i < run->actor_count; i++) add_actor(figures, run, run->actors[i]);
}
