/* --explain: what became of each shot, and why, in plain words. */
#ifndef CT_CLI_PLAY_EXPLAIN_H
#define CT_CLI_PLAY_EXPLAIN_H

#include "cli/play/plan.h"

/* Performs the subject once more, and tells of it on stdout, or on stderr where stdout carries
 * JSON. Prints its own message when it fails. */
bool play_explain(const play_subject *subject, const play_plan *plan);

#endif
