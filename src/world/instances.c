#include "effect/instances.h"

#include "base/mirror.h"
#include "world/call.h"
#include "world/world.h"

ct_instance ct_do_effect_start(ct_world *world, const ct_instance_def *def, ct_error *error) {
    ct_instance_def inner = def ? *def : (ct_instance_def){0};
    inner.position = ct_mirror(&world->stage, inner.position);
    inner.rotation = ct_mirror_rotation(&world->stage, inner.rotation);
    inner.anchor.offset = ct_mirror(&world->stage, inner.anchor.offset);
    return ct_instances_start(world->instances, &inner, true, error);
}

bool ct_instance_exists(const ct_world *world, ct_instance instance) {
    return ct_instances_exists(world->instances, instance);
}

void ct_do_instance_move(ct_world *world, ct_instance instance, ct_vec3 position,
                         ct_quat rotation) {
    ct_transform frame = ct_transform_of(position, ct_quat_unit(rotation), 1);
    frame = ct_mirror_transform(&world->stage, &frame);
    ct_instances_place(world->instances, instance, &frame);
}

void ct_do_instance_mark_teleport(ct_world *world, ct_instance instance) {
    ct_instances_mark_jump(world->instances, instance);
}

void ct_do_instance_set_scale(ct_world *world, ct_instance instance, float scale) {
    ct_instances_set_scale(world->instances, instance, scale);
}

void ct_do_instance_set_speed(ct_world *world, ct_instance instance, float speed) {
    ct_instances_set_speed(world->instances, instance, speed);
}

void ct_do_instance_set_tint(ct_world *world, ct_instance instance, ct_color tint) {
    ct_instances_set_tint(world->instances, instance, tint);
}

void ct_do_instance_set_alpha(ct_world *world, ct_instance instance, float alpha, float over_ms) {
    ct_instances_set_alpha(world->instances, instance, alpha, over_ms);
}

void ct_do_instance_set_paused(ct_world *world, ct_instance instance, bool paused) {
    ct_instances_set_paused(world->instances, instance, paused);
}

int ct_do_instance_set_parameter(ct_world *world, ct_instance instance, const char *element,
                                 ct_parameter parameter, const ct_parameter_value *value) {
    ct_parameter_value inner = value ? *value : (ct_parameter_value){0};
    inner.point = ct_mirror(&world->stage, inner.point);
    inner.transform = ct_mirror_transform(&world->stage, &inner.transform);
    return ct_instances_feed_for_game(world->instances, instance, element, parameter, &inner);
}

bool ct_do_instance_set_number(ct_world *world, ct_instance instance, const char *name,
                               float number) {
    return name &&
           ct_instances_set_number(world->instances, instance, ct_parameter_key(name), number);
}

void ct_do_instance_resume_emitting(ct_world *world, ct_instance instance) {
    ct_instances_set_emitting(world->instances, instance, true);
}

void ct_do_instance_stop_emitting(ct_world *world, ct_instance instance) {
    ct_instances_set_emitting(world->instances, instance, false);
}

void ct_do_instance_fade_out(ct_world *world, ct_instance instance, float fade_ms, float delay_ms) {
    ct_instances_fade_out(world->instances, instance, fade_ms, delay_ms);
}

void ct_do_instance_stop(ct_world *world, ct_instance instance) {
    ct_instances_stop(world->instances, instance);
}
