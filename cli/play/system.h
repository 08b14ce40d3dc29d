/* What `play` needs from the operating system: a clock, signals and child processes. */
#ifndef CT_CLI_PLAY_SYSTEM_H
#define CT_CLI_PLAY_SYSTEM_H

#include "cantrip/world.h"
#include "cli/cli.h"

/* A steady clock. */
double play_clock_ms(void);

typedef struct play_desktop {
    bool may_exist;      /* a display is named */
    bool has_desktop_gl; /* and not OpenGL ES */
} play_desktop;

play_desktop play_desktop_of_system(void);

/* From now on a closed pipe or a size limit is a failed write, and Ctrl-C only sets a flag, so
 * that half-written files can be removed. */
void play_catch_signals(void);
bool play_is_interrupted(void);
/* Ends the program by the signal that interrupted it, if one did. */
void play_pass_on_interrupt(void);

/* Keeps OpenAL, which has not started yet, from looking for sound servers. A broken one can hold
 * it up for many seconds, even when it only mixes into a file. */
void play_forgo_speakers(void);

/* A program that reads what is written to `input`. */
typedef struct play_child {
    FILE *input;
    intptr_t id;
} play_child;

/* Runs arguments[0] from the PATH, or on Windows from beside this program, with no shell. Returns
 * 0, or an errno value. */
int play_child_start(play_child *child, const char *const *arguments);
/* Closes its input and waits. True if all was written and it succeeded. */
bool play_child_finish(play_child *child);
/* Does nothing to a child that is zeroed or finished. */
void play_child_abandon(play_child *child);

#endif
