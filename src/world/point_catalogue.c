/* The world's points. `cantrip hooks` and docs/hook-points.md are made from these texts. */
#include "base/memory.h"
#include "hooks/owner.h"
#include "hooks/stage_points.h"
#include "world/call.h"
#include "world/points.h"

#define FIELD CT_PAYLOAD_FIELD
#define AT(payload)                                                                                \
    FIELD(payload, ct_occasion, at, "the world, its time, and whether it is replayed")
#define OF_ATTACK(payload)                                                                         \
    AT(payload), FIELD(payload, ct_attack, attack, "the attack"),                                  \
        FIELD(payload, uint64_t, tag, "the cast's tag"),                                           \
        FIELD(payload, ct_actor, caster, "null if the cast has only an origin"),                   \
        FIELD(payload, ct_actor, target, "null for a place")

static const ct_payload_field ATTACK_FIRE[] = {
    OF_ATTACK(ct_attack_fire_payload),
    FIELD(ct_attack_fire_payload, const ct_skill *, skill,
          "in: what the shots look like; NULL for none"),
    FIELD(ct_attack_fire_payload, int, damage_delay_ms, "in: from now to the damage"),
};

static const ct_payload_field ATTACK_DAMAGE[] = {
    OF_ATTACK(ct_attack_damage_payload),
    FIELD(ct_attack_damage_payload, uint32_t, modifiers, "in: ct_modifier bits, for the event"),
    FIELD(ct_attack_damage_payload, float, damage, "in: for the event"),
};

static const ct_payload_field SHOT_LAUNCH[] = {
    OF_ATTACK(ct_shot_launch_payload),
    FIELD(ct_shot_launch_payload, ct_shot, shot, "the shot"),
    FIELD(ct_shot_launch_payload, const ct_skill *, skill, "its skill"),
    FIELD(ct_shot_launch_payload, int, member, "its place in the cluster, from 0"),
    FIELD(ct_shot_launch_payload, ct_vec3, source, "in: where it leaves from"),
    FIELD(ct_shot_launch_payload, ct_vec3, destination, "where it is bound"),
};

static const ct_payload_field SHOT_HIT[] = {
    OF_ATTACK(ct_shot_hit_payload),
    FIELD(ct_shot_hit_payload, ct_shot, shot, "the shot"),
    FIELD(ct_shot_hit_payload, const ct_skill *, skill, "its skill"),
    FIELD(ct_shot_hit_payload, ct_cause, cause, "arrival, timeout, a stop or a bad motion"),
    FIELD(ct_shot_hit_payload, uint32_t, modifiers,
          "in: ct_modifier bits, whose effects play here"),
    FIELD(ct_shot_hit_payload, ct_vec3, position, "in: the point of impact"),
};

#define OF_FREE_SHOT(payload)                                                                      \
    AT(payload), FIELD(payload, ct_attack, attack, "the attack"),                                  \
        FIELD(payload, uint64_t, tag, "the cast's tag"),                                           \
        FIELD(payload, ct_actor, caster, "null if the cast has only an origin"),                   \
        FIELD(payload, ct_shot, shot, "the shot"),                                                 \
        FIELD(payload, const ct_skill *, skill, "its skill")

static const ct_payload_field SHOT_CONTACT[] = {
    OF_FREE_SHOT(ct_shot_contact_payload),
    FIELD(ct_shot_contact_payload, ct_actor, target, "null for the level"),
    FIELD(ct_shot_contact_payload, ct_cause, cause,
          "a contact, a tick, a trigger's blast or the level"),
    FIELD(ct_shot_contact_payload, int, part, "the hitbox, from 1; 0 for the bounds"),
    FIELD(ct_shot_contact_payload, int, pierced, "how many actors it has passed through"),
    FIELD(ct_shot_contact_payload, ct_vec3, position, "the point of contact"),
    FIELD(ct_shot_contact_payload, ct_vec3, normal, "out of what it touched"),
    FIELD(ct_shot_contact_payload, float, damage, "in: to the actor; 0 for none"),
    FIELD(ct_shot_contact_payload, bool, pierce, "in: a projectile or beam goes on past the actor"),
};

static const ct_payload_field SHOT_TICK[] = {
    OF_FREE_SHOT(ct_shot_tick_payload),
    FIELD(ct_shot_tick_payload, int, number, "0 for the tick at its launch, and so on"),
    FIELD(ct_shot_tick_payload, float, damage, "in: to each actor that this tick touches"),
};

static const ct_payload_field SHOT_TRIGGER[] = {
    OF_FREE_SHOT(ct_shot_trigger_payload),
    FIELD(ct_shot_trigger_payload, ct_actor, target, "whom it touched; may be null"),
    FIELD(ct_shot_trigger_payload, ct_moment, on, "the trigger's moment"),
    FIELD(ct_shot_trigger_payload, int, depth, "0 for a shot of the skill that the game cast"),
    FIELD(ct_shot_trigger_payload, const ct_skill *, casts, "in: what it casts; NULL for nothing"),
    FIELD(ct_shot_trigger_payload, const ct_effect *, effect, "in: what it plays; likewise"),
    FIELD(ct_shot_trigger_payload, ct_vec3, position, "in: where"),
};

static const ct_payload_field ANCHOR_RESOLVE[] = {
    AT(ct_anchor_resolve_payload),
    FIELD(ct_anchor_resolve_payload, ct_actor, actor, "whom the anchor is on"),
    FIELD(ct_anchor_resolve_payload, uint64_t, hook, "in: from ct_runtime.hook_id; 0 for none"),
    FIELD(ct_anchor_resolve_payload, ct_vec3, offset, "in: from the hook"),
    FIELD(ct_anchor_resolve_payload, ct_vec3, result, "the place; a replace handler sets it"),
};

static const ct_payload_field EFFECT_START[] = {
    AT(ct_effect_start_payload),
    FIELD(ct_effect_start_payload, uint64_t, tag, "of the cast or the instance"),
    FIELD(ct_effect_start_payload, ct_actor, owner, "the caster, or whom it is on; may be null"),
    FIELD(ct_effect_start_payload, const ct_effect *, effect, "in: what plays"),
    FIELD(ct_effect_start_payload, ct_vec3, position,
          "in: unused if it follows a shot or an actor"),
    FIELD(ct_effect_start_payload, float, scale, "in: 1 is as authored"),
    FIELD(ct_effect_start_payload, float, speed, "in: likewise"),
    FIELD(ct_effect_start_payload, ct_color, tint, "in: multiplies every colour"),
    FIELD(ct_effect_start_payload, ct_instance, result, "null if it did not start"),
};

static const ct_payload_field SOUND_PLAY[] = {
    AT(ct_sound_play_payload),
    FIELD(ct_sound_play_payload, ct_instance, instance, "the effect that plays it; may be null"),
    FIELD(ct_sound_play_payload, ct_actor, actor, "its owner; may be null"),
    FIELD(ct_sound_play_payload, ct_vec3, position, "where it starts"),
    FIELD(ct_sound_play_payload, bool, loop, "whether it repeats"),
    FIELD(ct_sound_play_payload, const char *, path, "in: a file under sfx/"),
    FIELD(ct_sound_play_payload, const char *, event, "in: an audio event; unless empty, it wins"),
    FIELD(ct_sound_play_payload, float, volume, "in: 0 to 1"),
    FIELD(ct_sound_play_payload, float, pitch, "in: 1 is as recorded"),
    FIELD(ct_sound_play_payload, int, priority, "in: the lowest gives way when voices run short"),
};

#define DESCRIBED(list, text)                                                                      \
    .thread = CT_ANY_THREAD, .about = (text), .fields = (list), .field_count = CT_COUNT_OF(list)

static const ct_point_def POINTS[CT_STAGE_POINT_COUNT] = {
    [CT_AT_ATTACK_FIRE] = {CT_POINT_ATTACK_FIRE,
                           DESCRIBED(ATTACK_FIRE, "An attack makes its shots. Replaced, it makes "
                                                  "none, and still deals its damage.")},
    [CT_AT_ATTACK_DAMAGE] = {CT_POINT_ATTACK_DAMAGE,
                             DESCRIBED(ATTACK_DAMAGE, "An attack damages one target. Replaced, "
                                                      "there is no damage event.")},
    [CT_AT_SHOT_LAUNCH] = {CT_POINT_SHOT_LAUNCH,
                           DESCRIBED(SHOT_LAUNCH,
                                     "A shot takes off. Replaced, it finishes as cancelled.")},
    [CT_AT_SHOT_HIT] = {CT_POINT_SHOT_HIT,
                        DESCRIBED(SHOT_HIT,
                                  "A targeted shot hits. Replaced, it finishes as cancelled, "
                                  "with no impact.")},
    [CT_AT_SHOT_CONTACT] = {CT_POINT_SHOT_CONTACT,
                            DESCRIBED(
                                SHOT_CONTACT,
                                "A free shot touches an actor, or hits the level. Replaced, there "
                                "is no hit, damage or trigger, and it passes through the actor.")},
    [CT_AT_SHOT_TICK] = {CT_POINT_SHOT_TICK,
                         DESCRIBED(
                             SHOT_TICK,
                             "A beam or an area ticks. Replaced, this tick touches nothing.")},
    [CT_AT_SHOT_TRIGGER] = {CT_POINT_SHOT_TRIGGER,
                            DESCRIBED(SHOT_TRIGGER,
                                      "A trigger of a free shot runs. Replaced, it does nothing.")},
    [CT_AT_ANCHOR_RESOLVE] = {CT_POINT_ANCHOR_RESOLVE,
                              DESCRIBED(ANCHOR_RESOLVE,
                                        "An anchor is placed on an actor, on every step that a "
                                        "shot or an effect uses it.")},
    [CT_AT_EFFECT_START] = {CT_POINT_EFFECT_START,
                            DESCRIBED(EFFECT_START, "An effect starts, other than inside another. "
                                                    "Replaced, it does not.")},
    [CT_AT_SOUND_PLAY] = {CT_POINT_SOUND_PLAY,
                          DESCRIBED(SOUND_PLAY,
                                    "A sound asks for a voice. Replaced, it is silent.")},
};

const ct_point_def *ct_world_point_def(int index) {
    return &POINTS[index];
}

static ct_result define_all(ct_hooks *hooks, ct_error *error) {
    if (ct_hooks_find_offer(hooks, CT_OFFER_RUNTIME, 1, 0)) return CT_OK;
    ct_owner *owner =
        ct_owner_add(hooks, &(ct_addon_info){.id = "cantrip", .version = ct_version()});
    if (!owner) return ct_fail_memory(error);
    ct_error failure = {0};
    for (int i = 0; failure.code == CT_OK && i < CT_STAGE_POINT_COUNT; i++) {
        ct_owner_define(owner, &POINTS[i], &failure);
    }
    ct_offer table = {CT_OFFER_RUNTIME, 1, &ct_runtime_table};
    ct_offer calls = {CT_OFFER_WORLD, CT_WORLD_API_VERSION, &ct_world_api_table};
    ct_offer library = {CT_OFFER_LIBRARY, CT_LIBRARY_API_VERSION, &ct_library_api_table};
    if (failure.code == CT_OK && ct_owner_offer(owner, &table, &failure) == CT_OK &&
        ct_owner_offer(owner, &calls, &failure) == CT_OK &&
        ct_owner_offer(owner, &library, &failure) == CT_OK) {
        return CT_OK;
    }
    ct_owner_remove(owner);
    if (error) *error = failure;
    return failure.code;
}

ct_result ct_runtime_define_points(ct_hooks *hooks, ct_error *error) {
    ct_hooks_lock(hooks);
    ct_result result = define_all(hooks, error);
    ct_hooks_unlock(hooks);
    return result;
}
