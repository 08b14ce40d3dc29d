#include "sound/points.h"

#include "base/mirror.h"

ct_claim ct_hook_sound_play(const ct_stage *stage, ct_voices *voices, const ct_voice_def *def,
                            const ct_voice_pose *pose,
                            ct_claim (*own)(ct_voices *, const ct_voice_def *,
                                            const ct_voice_pose *)) {
    ct_sound_play_payload play = {.instance = def->instance,
                                  .actor = def->actor,
                                  .position = ct_mirror(stage, pose->position),
                                  .loop = def->loop,
                                  .path = def->path ? def->path : "",
                                  .event = def->event ? def->event : "",
                                  .volume = def->volume,
                                  .pitch = def->pitch,
                                  .priority = def->priority};
    if (!play.path[0] && !play.event[0]) return 0;
    ct_outcome outcome = ct_stage_fire_before(stage, CT_AT_SOUND_PLAY, &play);

    ct_voice_def changed = *def;
    changed.path = play.path;
    changed.event = play.event;
    changed.volume = ct_accept_number(play.volume, def->volume);
    changed.pitch = ct_accept_number(play.pitch, def->pitch);
    changed.priority = play.priority;
    ct_claim claim = outcome.replaced ? 0 : own(voices, &changed, pose);
    ct_stage_fire_after(stage, CT_AT_SOUND_PLAY, &play, &outcome);
    return claim;
}
