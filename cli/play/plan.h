/* How the subject will be shown: for how long, from where, and at which moments in a sheet. It
 * does not depend on which outputs are asked for, so neither do the hashes. */
#ifndef CT_CLI_PLAY_PLAN_H
#define CT_CLI_PLAY_PLAN_H

#include "cantrip/gl.h"
#include "cli/play/survey.h"

enum { PLAY_SHEET_CELLS = 12 };

typedef struct play_plan {
    int frames;
    int first_ink, last_ink; /* the frames between which effects show; all, if none does */
    ct_view view;
    ct_vec3 focus; /* what the camera looks at */
    ct_gl_screen screen;
    float ground_height, ground_radius, daylight;
    bool no_ground, is_blank;
    ct_box drawn;
    int moments[PLAY_SHEET_CELLS]; /* ascending frames */
    int moment_count;
} play_plan;

/* Makes the dry run, and decides whether the subject swings. Prints its own message on failure. */
bool play_plan_make(play_plan *plan, play_subject *subject);

/* Fills in the view, the screen and the ground. False if memory runs out. */
bool play_frame_action(play_plan *plan, const play_subject *subject, const play_survey *survey);

/* Turns the view about the focus, by radians, and multiplies its distance. */
void play_orbit(play_plan *plan, float turn, float tilt, float zoom);
/* Fits the view to a picture of another shape. */
void play_reshape(play_plan *plan, float aspect);
/* Where a point shows, from 0,0 at the top left to 1,1. False if it is behind the camera. */
bool play_project(const ct_view *view, ct_vec3 point, float *x, float *y);
/* The direction of whatever shows there. */
ct_vec3 play_ray(const ct_view *view, float x, float y);

#endif
