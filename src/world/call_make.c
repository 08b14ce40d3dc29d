#include "world/call.h"

#include "cantrip/scene.h"
#include "cantrip/world.h"

void ct_call_make(ct_world *world, const ct_call *call) {
    const ct_call *c = call;
    ct_actor actor = {c->id};
    ct_attack attack = {c->id};
    ct_instance instance = {c->id};
    // clang-format off
    switch (c->kind) {
    case CT_CALL_SET_VIEW: ct_world_set_view(world, &c->view); break;
    case CT_CALL_SET_MODIFIER_EFFECT:
        ct_world_set_modifier_effect(world, c->choice, c->definition, NULL);
        break;
    case CT_CALL_ACTOR_CREATE: ct_actor_try_create(world, &c->actor, NULL); break;
    case CT_CALL_ACTOR_DESTROY: ct_actor_destroy(world, actor); break;
    case CT_CALL_ACTOR_MOVE: ct_actor_move(world, actor, c->position, c->rotation); break;
    case CT_CALL_ACTOR_SET_SCALE: ct_actor_set_scale(world, actor, c->number); break;
    case CT_CALL_ACTOR_SET_BOUNDS: ct_actor_set_bounds(world, actor, c->bounds); break;
    case CT_CALL_ACTOR_SET_POSE:
        (c->choice ? ct_actor_set_model_pose : ct_actor_set_pose)(
            world, actor, c->items, (int)(c->size / sizeof(ct_transform)));
        break;
    case CT_CALL_ACTOR_DRIVE:
        ct_actor_drive(world, actor, c->text, c->position, c->rotation, c->number);
        break;
    case CT_CALL_ACTOR_ATTACH: ct_actor_attach(world, actor, &c->child, NULL); break;
    case CT_CALL_ACTOR_PLAY: ct_actor_play(world, actor, &c->play, NULL); break;
    case CT_CALL_ACTOR_STOP: ct_actor_stop(world, actor); break;
    case CT_CALL_ACTOR_STOP_LAYER: ct_actor_stop_layer(world, actor, (int)c->choice); break;
    case CT_CALL_ACTOR_SIGNAL: ct_actor_signal(world, actor); break;
    case CT_CALL_CAST: ct_cast(world, &c->cast); break;
    case CT_CALL_ATTACK_SIGNAL: ct_attack_signal(world, attack); break;
    case CT_CALL_ATTACK_ADD_TARGET: ct_attack_add_target(world, attack, &c->target, NULL); break;
    case CT_CALL_ATTACK_CANCEL: ct_attack_cancel(world, attack); break;
    case CT_CALL_ATTACK_SET_PAUSED: ct_attack_set_paused(world, attack, c->choice); break;
    case CT_CALL_ATTACK_SET_TIME_SCALE: ct_attack_set_time_scale(world, attack, c->number); break;
    case CT_CALL_SHOT_END_AT: ct_shot_end_at(world, (ct_shot){c->id}, c->position); break;
    case CT_CALL_EFFECT_START: ct_effect_start(world, &c->instance, NULL); break;
    case CT_CALL_INSTANCE_MOVE: ct_instance_move(world, instance, c->position, c->rotation); break;
    case CT_CALL_INSTANCE_SET_SCALE: ct_instance_set_scale(world, instance, c->number); break;
    case CT_CALL_INSTANCE_SET_SPEED: ct_instance_set_speed(world, instance, c->number); break;
    case CT_CALL_INSTANCE_SET_TINT: ct_instance_set_tint(world, instance, c->tint); break;
    case CT_CALL_INSTANCE_SET_ALPHA:
        ct_instance_set_alpha(world, instance, c->number, c->span_ms);
        break;
    case CT_CALL_INSTANCE_SET_PAUSED: ct_instance_set_paused(world, instance, c->choice); break;
    case CT_CALL_INSTANCE_SET_PARAMETER:
        ct_instance_set_parameter(world, instance, c->text, (ct_parameter)c->choice, &c->value);
        break;
    case CT_CALL_INSTANCE_STOP_EMITTING: ct_instance_stop_emitting(world, instance); break;
    case CT_CALL_INSTANCE_FADE_OUT:
        ct_instance_fade_out(world, instance, c->span_ms, c->number);
        break;
    case CT_CALL_INSTANCE_STOP: ct_instance_stop(world, instance); break;
    case CT_CALL_SCENE_START: ct_scene_start(world, c->definition, NULL); break;
    case CT_CALL_SEQUENCE_DESTROY: ct_sequence_destroy(world, (ct_sequence){c->id}); break;
    default: break;
    }
    // clang-format on
}
