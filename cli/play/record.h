/* Plays the subject once, as fast as it goes, into files, the log and the statistics. */
#ifndef CT_CLI_PLAY_RECORD_H
#define CT_CLI_PLAY_RECORD_H

#include "cli/play/plan.h"

/* Prints its own message when it fails. No file is replaced until every one is whole. */
bool play_record(const play_subject *subject, const play_plan *plan);

#endif
