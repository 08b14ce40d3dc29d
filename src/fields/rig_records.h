/* The records of rigs and scenes. */
#ifndef CT_FIELDS_RIG_RECORDS_H
#define CT_FIELDS_RIG_RECORDS_H

#include "fields/record.h"

/* Makes a VEC4 row a rotation. */
#define TURN .rotation = true, .initial = {0, 0, 0, 1}

/* All of a rig but its joints, hooks, clips, meshes and scales. */
extern const ct_record ct_rig_record;
extern const ct_record ct_action_record, ct_cue_record;
extern const ct_record ct_scene_record;

#endif
