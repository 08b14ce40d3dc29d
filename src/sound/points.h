/* The hook point of sounds. */
#ifndef CT_SOUND_POINTS_H
#define CT_SOUND_POINTS_H

#include "hooks/stage_points.h"
#include "sound/voices.h"

/* Runs the handlers round `own`. */
ct_claim ct_hook_sound_play(const ct_stage *stage, ct_voices *voices, const ct_voice_def *def,
                            const ct_voice_pose *pose,
                            ct_claim (*own)(ct_voices *, const ct_voice_def *,
                                            const ct_voice_pose *));

#endif
