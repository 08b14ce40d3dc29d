/* The worlds that the frame benchmarks time. Each is a function of its frame number alone, so the
 * same frames can be played again from a snapshot. */
#ifndef CT_BENCH_SCENES_H
#define CT_BENCH_SCENES_H

#include "cantrip/cantrip.h"

#define SCENE_STEP_MS (1000.0 / 60)
enum { SCENE_LIFE_FRAMES = 100 /* in the fountain and the swarm */, SCENE_MOST_DEFINITIONS = 256 };

typedef struct scene {
    ct_assets *assets;
    ct_world *world;
    double load; /* 1 for the size that its description gives */
    int frame;
    int members; /* emitters, actors or instances */
    const ct_effect *own_effect;

    /* What it is made of, which is given before it is opened. */
    const ct_rig *rig;
    const char *cast_action, *idle_action;
    const ct_effect *effects[SCENE_MOST_DEFINITIONS];
    const ct_skill *skills[SCENE_MOST_DEFINITIONS];
    int definition_count;
} scene;

typedef enum scene_needs {
    NEEDS_NOTHING,
    NEEDS_FIGHTERS,
    NEEDS_EFFECTS,
    NEEDS_EMITTERS
} scene_needs;

/* Takes them from the starter library, or from the folder that CANTRIP_CORPUS names. */
bool load_scene(scene *s, scene_needs needs, ct_error *error);

typedef struct scene_kind {
    /* Fills the world; false with an error if it cannot. */
    bool (*open)(scene *s, ct_error *error);
    /* What a game would do before the step of the scene's present frame. */
    void (*direct)(scene *s);
    int settling_frames; /* after these its load is steady */
    scene_needs needs;
} scene_kind;

/* One emitter of 100,000 particles with gravity, drag, spin, and colour and size over life. */
extern const scene_kind FOUNTAIN_SCENE;
/* 5,000 emitters of 20 such particles, out of step with each other. */
extern const scene_kind SWARM_SCENE;
/* 500 animated actors that cast the starter skills at each other; about 2,000 shots are alive. */
extern const scene_kind BATTLE_SCENE;
/* 1,000 instances of the effects under CANTRIP_CORPUS, each started again when it ends. */
extern const scene_kind CORPUS_SCENE;
/* The same, of only those effects that have an emitter. */
extern const scene_kind CORPUS_PARTICLES_SCENE;

#endif
