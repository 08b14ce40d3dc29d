/* Plays the subject in a window, in real time and over and over; with --time, once. */
#ifndef CT_CLI_PLAY_WINDOW_H
#define CT_CLI_PLAY_WINDOW_H

#include "cli/play/plan.h"

bool play_has_display(void);
/* Prints its own message when it fails. */
bool play_in_window(const play_subject *subject, const play_plan *plan);

#endif
