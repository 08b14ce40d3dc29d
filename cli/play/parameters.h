/* --set: the parameters of the effect that is played, or of a skill's effects. */
#ifndef CT_CLI_PLAY_PARAMETERS_H
#define CT_CLI_PLAY_PARAMETERS_H

#include "cantrip/cast.h"
#include "cli/play/subject.h"

/* Prints its own message if a name is unknown. */
bool play_check_parameters(const play_subject *subject);
/* Sets them on whichever of the two is not null. */
void play_set_parameters(const play_subject *subject, ct_world *world, ct_instance instance,
                         ct_attack attack);

#endif
