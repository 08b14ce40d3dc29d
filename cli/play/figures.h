/* Limbs for the actors that have no meshes. */
#ifndef CT_CLI_PLAY_FIGURES_H
#define CT_CLI_PLAY_FIGURES_H

#include "cantrip/preview.h"
#include "cli/play/run.h"

/* What does not fit is left out. */
enum { PLAY_MOST_LIMBS = 8192 };

typedef struct play_figures {
    ct_preview_limb limbs[PLAY_MOST_LIMBS];
    int limb_count;
} play_figures;

void play_figures_gather(play_figures *figures, const play_run *run);

#endif
