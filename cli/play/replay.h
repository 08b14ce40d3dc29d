/* Recordings: making one of a run, and playing one as the subject. */
#ifndef CT_CLI_PLAY_REPLAY_H
#define CT_CLI_PLAY_REPLAY_H

#include "cantrip/recording.h"
#include "cli/play/subject.h"

/* Starts to record, with a note that names the subject's files. */
bool play_start_recording(const play_subject *subject, ct_world *world, ct_error *error);

/* Loads the recording that the options name and the assets that its note names, plays it through
 * once to check it, and makes its rate and length those of the options. Prints its own
 * message when it fails. */
bool play_load_recording(play_subject *subject, play_options *options);
void play_unload_recording(play_subject *subject);
/* A replay that stands where --seek says. */
ct_replay *play_open_replay(const play_subject *subject, ct_error *error);

#endif
