/* Plays the subject in a plain window, in real time and over and over; with --time, once. */
#ifndef CT_CLI_PLAY_WINDOW_H
#define CT_CLI_PLAY_WINDOW_H

#include "cli/play/plan.h"

bool play_has_display(void);
/* Prints its own message when it fails. */
bool play_in_window(const play_subject *subject, const play_plan *plan);

struct SDL_Window;
/* An SDL window with a current OpenGL ES 3 context. Close it even if this fails, with a message. */
bool play_window_open(const char *title, int width, int height, struct SDL_Window **window,
                      void **context);
void play_window_close(struct SDL_Window *window, void *context);

#endif
