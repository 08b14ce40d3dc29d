/* A node's force fields, from frames to seconds. */
#include "import/effekseer/lower/lowering.h"

enum { MOST_OCTAVES = 16 };

static ct_force_def force_of(ct_force_type type, double strength) {
    ct_force_def force = ct_force_default(type);
    force.strength = ct_efk_tidy(strength);
    return force;
}

static ct_force_def gravity_of(ct_vec3 pull) {
    const double x = pull.x, y = pull.y, z = pull.z, length = sqrt(x * x + y * y + z * z);
    ct_force_def force = force_of(CT_FORCE_ACCELERATE, length * CT_EFK_RATE * CT_EFK_RATE);
    force.direction =
        ct_vec3_of(ct_efk_tidy(-x / length), ct_efk_tidy(y / length), ct_efk_tidy(z / length));
    return force;
}

/* Its strength is 0 if it does nothing. */
static ct_force_def lower_kind(const ct_efk_force *given) {
    const double rate = CT_EFK_RATE;
    ct_force_def force = {0};
    switch (given->kind) {
    case CT_EFK_FORCE_TURBULENCE:
        force = force_of(CT_FORCE_NOISE, given->turbulence.strength * rate);
        force.seed = given->turbulence.seed;
        force.octaves = (int)ct_clamp((float)given->turbulence.octaves, 0, MOST_OCTAVES);
        force.cell_size = given->turbulence.cell_size;
        force.coarse = !given->turbulence.is_fine;
        break;
    case CT_EFK_FORCE_PUSH:
        force = force_of(CT_FORCE_PUSH, given->power * rate);
        force.weakens = given->push_weakens;
        break;
    case CT_EFK_FORCE_WIND:
        force = force_of(CT_FORCE_ACCELERATE, given->power * rate);
        force.direction = ct_vec3_of(0, 1, 0);
        break;
    case CT_EFK_FORCE_VORTEX:
        force = force_of(CT_FORCE_VORTEX, -given->vortex.speed * rate);
        force.rigid = !given->vortex.has_steady_speed;
        break;
    case CT_EFK_FORCE_DRAG:
        return force_of(CT_FORCE_DRAG, given->power);
    case CT_EFK_FORCE_GRAVITY:
        return gravity_of(given->gravity);
    case CT_EFK_FORCE_ATTRACTION:
        force = force_of(CT_FORCE_ATTRACT, given->power * rate * rate);
        force.steering = given->attraction.steering;
        force.near_range = given->attraction.near_range;
        force.far_range = given->attraction.far_range;
        break;
    case CT_EFK_FORCE_NONE:
        break;
    }
    return force;
}

static ct_quat mirrored_euler(ct_vec3 angles) {
    const ct_quat x = ct_quat_from_axis(ct_vec3_of(1, 0, 0), angles.x);
    const ct_quat y = ct_quat_from_axis(ct_vec3_of(0, 1, 0), -angles.y);
    return ct_quat_mul(y, ct_quat_mul(x, ct_quat_from_axis(ct_vec3_of(0, 0, 1), -angles.z)));
}

static void lower_falloff(const ct_efk_force *given, ct_falloff_def *falloff) {
    static const ct_falloff_shape SHAPES[] = {CT_FALLOFF_NONE, CT_FALLOFF_SPHERE, CT_FALLOFF_TUBE,
                                              CT_FALLOFF_CONE};
    if (given->falloff_shape == CT_EFK_FALLOFF_NONE) return;
    *falloff = (ct_falloff_def){
        SHAPES[given->falloff_shape], given->by_distance.min, given->by_distance.max,
        given->by_distance.exponent,  given->across.min,      given->across.max,
        given->across.exponent};
}

void ct_efk_lower_forces(ct_efk_lowering *l, ct_transform_def *transform) {
    ct_force_def forces[CT_EFK_FORCES];
    for (int i = 0; i < CT_EFK_FORCES; i++) {
        const ct_efk_force *given = &l->node->forces[i];
        ct_force_def force = lower_kind(given);
        if (force.strength == 0) continue;
        force.in_world = given->kind >= CT_EFK_FORCE_GRAVITY;
        force.scale = l->effect->magnification;
        force.center = ct_vec3_of(0 - given->center.x, given->center.y, given->center.z);
        if (ct_vec3_dot(given->angles, given->angles) > 0)
            force.rotation = mirrored_euler(given->angles);
        lower_falloff(given, &force.falloff);
        forces[transform->force_count++] = force;
    }
    transform->forces =
        ct_efk_keep(&l->terms, forces, (size_t)transform->force_count, sizeof *forces);
}
