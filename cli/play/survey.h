/* The dry run: finds out how long the subject lasts, and where and when something shows. */
#ifndef CT_CLI_PLAY_SURVEY_H
#define CT_CLI_PLAY_SURVEY_H

#include "cli/play/subject.h"

/* A longer run is looked at only on every so many frames. */
enum { PLAY_MOST_LOOKS = 600 };

/* A point that should be in view. */
typedef struct play_mark {
    ct_vec3 position;
    float weight; /* how much shows there; 0 for a point that must be in view whatever */
} play_mark;

typedef struct play_marks {
    play_mark *items;
    int count, capacity;
} play_marks;

/* One frame that was looked at. */
typedef struct play_look {
    int frame;
    float ink; /* how much the effects draw */
    bool acting, flying;
} play_look;

typedef struct play_survey {
    int frames;
    play_marks world, screen;
    play_look looks[PLAY_MOST_LOOKS];
    int look_count;
    float ink, trail_ink, dark_ink; /* over all looks */
    ct_box drawn;    /* around all that effects drew in the world; empty if min > max */
    ct_box lit;      /* likewise for their lights */
    int shapes_owed; /* looked at beyond what one look may take */
    bool has_actors;
    float lowest_feet;
    ct_vec3 heading; /* of the first shot, level; zero if there was none */
} play_survey;

/* Prints its own message when it fails. Free the survey either way. */
bool play_survey_take(play_survey *survey, const play_subject *subject);
void play_survey_free(play_survey *survey);

#endif
