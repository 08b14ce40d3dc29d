#include "support/parade.h"

enum { MAGE = 1, WOLF, GHOST, MOST_JOINTS = 8 };

float parade_ground(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user;
    *normal = ct_vec3_of(-0.3f * ct_cos(point.x), 1, 0);
    return 0.3f * ct_sin(point.x) + 0.05f * point.z;
}

void parade_set_modifiers(const parade *p, ct_world *world) {
    for (int bit = 0; bit < 16; bit++)
        ct_world_set_modifier_effect(world, 1u << bit, p->effects[bit], NULL);
}

static void set_the_stage(const parade *p, ct_world *world, parade_script *script) {
    for (uint64_t id = MAGE; id <= WOLF; id++) {
        ct_actor_create(
            world,
            &(ct_actor_def){.rig = p->rig, .position = {0, 0, 5 * (float)id}, .game_id = id});
    }
    ct_actor_attach(world, ct_actor_from_game_id(WOLF),
                    &(ct_child_def){.hanger = "pet", .rig = p->rig, .hook = "palm", .scale = 0.5f},
                    NULL);
    parade_set_modifiers(p, world);
    script->sequence = ct_scene_start(world, p->scene, NULL);
}

static void move_actors(const parade *p, ct_world *world, int step, ct_vec3 place, ct_quat turn) {
    ct_actor wolf = ct_actor_from_game_id(WOLF), ghost = ct_actor_from_game_id(GHOST);
    ct_actor_move(world, wolf, place, turn);
    ct_actor_drive(world, wolf, "head", ct_vec3_of(0, 0.5f, 0), turn, 0.7f);
    ct_transform joints[MOST_JOINTS];
    ct_rig_sample(p->rig, 0, step * 7 % 500, joints);
    (step & 1 ? ct_actor_set_pose : ct_actor_set_model_pose)(world, ghost, joints,
                                                             ct_rig_get_def(p->rig)->joint_count);
    if (step % 20 == 2)
        ct_actor_create(world, &(ct_actor_def){.rig = p->rig, .rotation = turn, .game_id = GHOST});
    if (step % 20 == 7) ct_actor_set_scale(world, ghost, 1.3f);
    if (step % 20 == 9) ct_actor_set_bounds(world, ghost, (ct_box){{-1, 0, -1}, {1, 3, 1}});
    if (step % 20 == 11) ct_actor_mark_teleport(world, wolf);
    if (step % 20 == 17) ct_actor_destroy(world, ghost);
    if (step % 50 == 33) {
        ct_actor_play(world, ct_actor_from_game_id(MAGE), &(ct_play_def){"swing", .layer = 1},
                      NULL);
    }
    if (step % 50 == 40) ct_actor_stop_layer(world, ct_actor_from_game_id(MAGE), 1);
    if (step % 50 == 45) ct_actor_stop(world, ct_actor_from_game_id(MAGE));
}

static void cast(const parade *p, ct_world *world, parade_script *script, ct_vec3 place) {
    int step = script->step, serial = step / 4;
    ct_actor mage = ct_actor_from_game_id(MAGE);
    ct_target targets[] = {
        {.actor = ct_actor_from_game_id(WOLF), .modifiers = 1u << serial % 16, .damage = 5},
        {.actor = ct_actor_from_game_id(GHOST)}};
    if (step % 4 == 0) {
        script->attack = ct_cast(world, &(ct_cast_def){.skill = p->skills[serial % PARADE_SKILLS],
                                                       .caster = mage,
                                                       .targets = targets,
                                                       .target_count = 1 + serial % 2,
                                                       .origin = serial % 5 == 4 ? &place : NULL,
                                                       .wait_for_signal = serial % 3 == 0,
                                                       .tag = (uint64_t)serial});
    }
    if (step % 36 == 0) {
        ct_actor_play(world, mage,
                      &(ct_play_def){.action = "wave", .next = "swing", .signal = script->attack},
                      NULL);
    }
    if (step % 36 == 13)
        ct_attack_add_target(world, script->attack, &(ct_target){.position = place}, NULL);
    if (step % 36 == 14) ct_attack_signal(world, script->attack);
    if (step % 36 == 25) ct_actor_signal(world, mage);
    if (step % 36 == 29 || step % 36 == 31)
        ct_attack_set_paused(world, script->attack, step % 36 == 29);
    if (step % 36 == 33) ct_attack_set_time_scale(world, script->attack, 1.5f);
    if (step % 72 == 71) ct_attack_cancel(world, script->attack);
    ct_shot shot;
    if (step % 36 == 35 && ct_world_shots(world, &shot, 1) > 0) ct_shot_end_at(world, shot, place);
}

static void steer_effect(ct_world *world, ct_instance instance, int serial, ct_vec3 place,
                         ct_quat turn) {
    ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_END,
                              &(ct_parameter_value){.point = place});
    if (serial % 9 == 0) ct_instance_move(world, instance, place, turn);
    if (serial % 9 == 1) ct_instance_set_scale(world, instance, 1.4f);
    if (serial % 9 == 2) ct_instance_set_speed(world, instance, 0.8f);
    if (serial % 9 == 3) ct_instance_set_tint(world, instance, (ct_color){200, 255, 100, 255});
    if (serial % 9 == 4) ct_instance_set_alpha(world, instance, 0.3f, 200);
    if (serial % 9 == 5) ct_instance_fade_out(world, instance, 300, 200);
    if (serial % 9 == 6) ct_instance_set_number(world, instance, PARADE_PARAMETER, 1.5f);
    if (serial % 18 == 7) ct_instance_mark_teleport(world, instance);
    if (serial % 9 == 8) {
        ct_instance_stop_emitting(world, instance);
        ct_instance_resume_emitting(world, instance);
    }
    if (serial % 35 == 33) ct_instance_stop_emitting(world, instance);
    if (serial % 35 == 34) ct_instance_stop(world, instance);
    if (serial % 35 == 31) ct_instance_set_paused(world, instance, true);
}

void parade_play(const parade *p, ct_world *world, parade_script *script, int steps) {
    for (int end = script->step + steps; script->step < end; script->step++) {
        int step = script->step;
        float angle = 0.05f * (float)step;
        ct_vec3 place = {3 * ct_sin(angle), 0.2f, 8 + 2 * ct_cos(angle)};
        ct_quat turn = ct_quat_from_axis(ct_vec3_of(0, 1, 0), angle);
        if (step == 0) set_the_stage(p, world, script);
        if (step == 80) ct_sequence_destroy(world, script->sequence);
        if (step % 64 == 50) ct_world_shift_origin(world, ct_vec3_of(0.5f, 0, -0.25f), NULL);
        ct_world_set_view(world, &(ct_view){.position = {place.x, 3, -6}, .fov_y = 1.2f});
        move_actors(p, world, step, place, turn);
        cast(p, world, script, place);
        if (step % 2 == 0) {
            ct_instance_def def = {.effect = p->effects[step / 2 % p->effect_count],
                                   .position = place,
                                   .actor = step % 6 ? ct_actor_from_game_id(WOLF) : (ct_actor){0},
                                   .anchor.hook = "tip",
                                   .owner = ct_actor_from_game_id(MAGE)};
            script->instance = ct_effect_start(world, &def, NULL);
        } else {
            steer_effect(world, script->instance, step / 2, place, turn);
        }
        ct_world_step(world, PARADE_STEP_MS);
    }
}
