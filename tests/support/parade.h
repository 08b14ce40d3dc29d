/* A busy scene made in code, with every shape, module, renderer, way of inheriting, motion, rig
 * modifier, cue and kind of sound, and a script that makes every call that changes a world. It
 * needs only libcantrip. */
#ifndef CT_TESTS_PARADE_H
#define CT_TESTS_PARADE_H

#include "cantrip/cantrip.h"

#define PARADE_STEP_MS (1000.0 / 60)
#define PARADE_PARAMETER "power" /* of every effect */
enum { PARADE_MOST_EFFECTS = 64, PARADE_SKILLS = CT_MOTION_CUSTOM, PARADE_DOWNPOUR_DROPS = 50000 };

typedef struct parade {
    const ct_effect *effects[PARADE_MOST_EFFECTS];
    int effect_count;
    /* Large enough for its pool to be shared among tasks. It follows those that are counted, and
     * the script does not start it. */
    const ct_effect *downpour;
    const ct_skill *skills[PARADE_SKILLS];
    const ct_rig *rig;
    const ct_scene *scene;
    ct_definitions all; /* points into this struct */
} parade;

/* What the script remembers between steps; start from zero, and roll it back with the world. */
typedef struct parade_script {
    int step;
    ct_instance instance;
    ct_attack attack;
    ct_sequence sequence;
} parade_script;

/* Each `variant` has other effects. Ends the program if a definition is refused. */
void parade_open(parade *p, int variant);
void parade_close(parade *p);

/* The parts of parade_open. Showpieces, one for each renderer, need the rig. */
void parade_add_particle_effects(parade *p, int variant);
void parade_add_showpieces(parade *p, int variant);
ct_sound_def parade_sound(bool loop);

/* Rolling hills, for ct_world_def.ground. */
float parade_ground(void *user, ct_vec3 point, ct_vec3 *normal);
/* The script does this first. It is a setting, so a world that is restored needs it too. */
void parade_set_modifiers(const parade *p, ct_world *world);
/* Makes the calls of the next `steps` steps, and takes them. */
void parade_play(const parade *p, ct_world *world, parade_script *script, int steps);

#endif
