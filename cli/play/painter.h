/* Draws a run's present frame into whatever framebuffer is bound. */
#ifndef CT_CLI_PLAY_PAINTER_H
#define CT_CLI_PLAY_PAINTER_H

#include "cli/play/figures.h"
#include "cli/play/plan.h"
#include "cli/play/thinning.h"

/* It must not be moved. */
typedef struct play_painter {
    ct_preview *preview;
    play_figures *figures;
    play_thinning thinning;
    ct_gizmos *gizmos;
    ct_gizmo_list gizmo_list;
    bool shows_gizmos;
} play_painter;

/* Needs a current context. Each that can fail prints its own message. Close it either way. */
bool play_painter_open(play_painter *painter, const play_subject *subject, const play_plan *plan);
void play_painter_close(play_painter *painter);

/* Call it after every step, drawn or not. */
void play_painter_follow(play_painter *painter, const play_run *run);
/* Call it before the run ends. */
void play_painter_forget(play_painter *painter);
bool play_paint(play_painter *painter, const play_run *run, const play_plan *plan,
                const char *caption);
/* The effects alone, over a plain colour. */
bool play_paint_effects(play_painter *painter, const play_run *run, const play_plan *plan,
                        ct_color matte);

#endif
