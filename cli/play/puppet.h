/* Does for a lone effect what a game would: moves it, and feeds the elements that wait for it. */
#ifndef CT_CLI_PLAY_PUPPET_H
#define CT_CLI_PLAY_PUPPET_H

#include "cantrip/instance.h"
#include "cli/play/subject.h"

/* Where the effect is at a time. */
ct_transform play_puppet_pose(const play_subject *subject, double time_ms);
/* Call it before the step that ends at `time_ms`. */
void play_puppet_update(const play_subject *subject, ct_world *world, ct_instance instance,
                        double time_ms);

/* When to fade out an endless effect: once every element has been seen through. */
double play_puppet_settle_ms(const ct_effect *effect);

bool play_is_trail(const ct_element_def *element);

#endif
