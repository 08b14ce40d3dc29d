/* The clocks that a node's values go by. */
#include "import/effekseer/lower/lowering.h"

/* The life that a strip's own clock counts with, in frames. */
enum { GROUP_LIFE = 100 };

ct_efk_clock ct_efk_particle_clock(const ct_efk_node *node) {
    const bool is_bounded = node->life.deaths & CT_EFK_DIES_OF_AGE &&
                            node->look.fade_out.kind != CT_EFK_FADE_AFTER_DEATH;
    return (ct_efk_clock){ct_efk_text("age"), ct_efk_text("tick"), ct_efk_text("life"),
                          ct_efk_text(is_bounded ? "life" : "age / lifetime"), is_bounded};
}

ct_efk_clock ct_efk_strip_clock(ct_efk_lowering *l) {
    const ct_efk_range *frames = &l->node->life.frames;
    ct_efk_clock clock = ct_efk_particle_clock(l->node);
    if (frames->min[0] == frames->max[0] && !frames->min_equation && !frames->max_equation)
        return clock;
    clock.share = ct_efk_text("tick / max(trunc(60 * lifetime + 0.001), 1)");
    clock.life = CT_EFK_FILL(&l->terms, "min($, 1)", clock.share);
    return clock;
}

ct_efk_clock ct_efk_group_clock(ct_efk_lowering *l) {
    ct_efk_clock clock = {.seconds = ct_efk_text("parent_age + 1 / 60"),
                          .frames = ct_efk_text("60 * parent_age + 1")};
    clock.share = ct_efk_scaled(&l->terms, clock.frames, 1.0 / GROUP_LIFE);
    clock.life = CT_EFK_FILL(&l->terms, "min($, 1)", clock.share);
    return clock;
}
