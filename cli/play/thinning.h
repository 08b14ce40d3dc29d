/* Keeps a runaway effect from taking hours to draw, by leaving out an even share of each frame. */
#ifndef CT_CLI_PLAY_THINNING_H
#define CT_CLI_PLAY_THINNING_H

#include "cli/play/plan.h"

/* Zero is ready for use. */
typedef struct play_thinning {
    ct_draw_list list;
    void *memory;
    bool warned;
} play_thinning;

/* The list itself if it is light enough, or else a thinner one that lasts until the next call. */
const ct_draw_list *play_thin(play_thinning *thinning, const ct_draw_list *list,
                              const play_plan *plan);
void play_thinning_free(play_thinning *thinning);

#endif
