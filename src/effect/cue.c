#include "effect/cue.h"

/* The core never reads a sound's length, so a one-shot gives up its voice after this long. */
#define LONGEST_HOLD_MS 10000.0f

static ct_transform lagging(const ct_transform *last, const ct_transform *wanted, float fraction) {
    ct_quat turn =
        ct_quat_slerp(ct_transform_rotation(last), ct_transform_rotation(wanted), fraction);
    return ct_transform_of(ct_vec3_mix(last->origin, wanted->origin, fraction), ct_quat_unit(turn),
                           1);
}

void ct_cue_place(ct_cue_state *state, const ct_cue_def *cue, ct_transform hook, float step_ms) {
    if (cue->world_axes && !*cue->hook) hook = ct_transform_of(hook.origin, ct_quat_identity(), 1);
    ct_transform own = ct_transform_of(cue->offset, cue->rotation, 1);
    ct_transform frame = ct_transform_mul(&hook, &own);
    if (cue->lag_ms > 0 && state->placed && !state->jumped) {
        frame = lagging(&state->frame, &frame, ct_min(step_ms / (float)cue->lag_ms, 1));
    }
    state->frame = frame;
    state->placed = true;
}

bool ct_cue_hold_sound(ct_cue_state *state, const ct_cue_def *cue, const ct_stage *stage,
                       ct_voices *voices, ct_actor actor, ct_instance instance) {
    const ct_sound_def *sound = &cue->sound;
    ct_voice_pose pose = {state->frame.origin, ct_vec3_unit(state->frame.z), 1, state->jumped != 0};
    if (state->claim && ct_voices_hold(voices, state->claim, &pose)) {
        return sound->loop || state->age_ms < LONGEST_HOLD_MS;
    }
    if (state->claim && !sound->loop) return false;
    state->claim = 0;
    if (!ct_sound_in_range(stage, sound, pose.position)) return sound->loop;
    int path = (int)ct_random_below(&state->random, (uint32_t)sound->path_count);
    ct_voice_def def = ct_voice_def_of(stage, sound, path, &state->random);
    def.actor = actor;
    def.instance = instance;
    def.plays_out = cue->fade_ms > 0;
    state->claim = ct_voices_ask(voices, &def, &pose);
    return state->claim != 0;
}
