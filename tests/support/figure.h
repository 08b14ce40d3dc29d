/* A small rig whose every position can be worked out by hand, and a world with one actor of it.
 *
 *     hips (0, 1, 0) - chest (0, 1.5, 0) - hand (0.5, 1.5, 0), with the hook HH_hand 0.1 ahead
 *          \ tail0 (0, 1, -0.25) - tail1 - tail2 - tail3, each 0.25 further back
 *
 * Over its 1,000 ms, the clip "rise" lifts the hips by 1 m and "slide" moves them 1 m along +X.
 * "turn" holds the chest a quarter turn about +Y for 500 ms. There is one figure at a time. */
#ifndef CT_TESTS_FIGURE_H
#define CT_TESTS_FIGURE_H

#include "cantrip/action.h"
#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"
#include "cantrip/world.h"
#include "support/check.h"

enum { HIPS, CHEST, HAND, TAIL0, TAIL1, TAIL2, TAIL3, FIGURE_JOINTS };

typedef struct staged_figure {
    ct_world *world;
    const ct_rig *rig;
    ct_actor actor;
} staged_figure;

extern staged_figure figure;

ct_rig_def figure_def(void);
/* Fails the test if the definition is refused. The rig lives until the figure is next opened. */
const ct_rig *figure_rig(const ct_rig_def *def);
/* Why a definition is refused; fails the test if it is not. */
ct_error figure_refusal(const ct_rig_def *def);
/* All of a rig's warnings, as one text that lasts until the next call. */
const char *figure_warnings(const ct_rig *rig);
/* A linear skill of 1 m/s that fires as soon as it is signalled. It lives as a rig does. */
const ct_skill *figure_skill(const char *from, const char *hit);

/* Closes the last figure. `def` and `world` may be NULL. */
void figure_open(const ct_rig_def *def, const ct_world_def *world);
void figure_step(double step_ms, int count);
void figure_play(ct_play_def play);

/* Where an anchor on the figure lands. */
ct_vec3 figure_at(const char *name);
ct_vec3 figure_anchor(ct_anchor_def anchor);
/* The first event of a type in the last step, or NULL. */
const ct_event *figure_event(ct_event_type type);
/* Steps until there is one, and fails the test after 1,000 steps. */
ct_event figure_await(ct_event_type type, double step_ms);

ct_quat quarter_turn(void);

#endif
