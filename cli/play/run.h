/* One performance of the subject, in a world of its own, a fixed step at a time. */
#ifndef CT_CLI_PLAY_RUN_H
#define CT_CLI_PLAY_RUN_H

#include "cantrip/cast.h"
#include "cli/play/subject.h"

typedef struct play_run {
    const play_subject *subject;
    ct_world *world;
    ct_view view;             /* that it began with */
    struct ct_replay *replay; /* owns the world, if a recording is being played */
    ct_actor caster;
    ct_target targets[PLAY_MOST_TARGETS];
    ct_cast_def cast;
    ct_attack attack;
    double release_ms; /* when its charge or channel is to be released; below 0 if not yet known */
    bool holds_pose;   /* the caster stands still meanwhile */
    ct_instance instance;
    ct_sequence sequence;
    const char *action; /* that the caster was given, or NULL */
    double settle_ms;   /* when whatever is endless is wound up; 0 for never */

    int frame;           /* steps taken */
    double time_ms;      /* from the cast */
    double step_cost_ms; /* time spent in ct_world_step, in all */
    ct_vec3 shake;       /* the camera's offset in this frame */

    ct_actor *actors; /* all that exist after the last step */
    int actor_count, actor_capacity;
} play_run;

/* Prints its own message when it fails. End the run either way. It must not be moved. */
bool play_run_begin(play_run *run, const play_subject *subject, const ct_view *view);
void play_run_end(play_run *run);
void play_run_step(play_run *run);

/* The number of the --to that an actor stands at, from 1; 0 for the caster. */
int play_run_target_number(const play_run *run, ct_actor actor);
/* Whether the caster is still in the action that it was given. */
bool play_run_is_acting(const play_run *run);
/* Whether only idling is left. */
bool play_run_is_over(const play_run *run);

#endif
