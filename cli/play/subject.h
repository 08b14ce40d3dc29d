/* What is played, loaded: it can be performed any number of times. */
#ifndef CT_CLI_PLAY_SUBJECT_H
#define CT_CLI_PLAY_SUBJECT_H

#include "cantrip/document.h"
#include "cantrip/effect.h"
#include "cantrip/scene.h"
#include "cantrip/sound.h"
#include "cli/play/options.h"

#define PLAY_STARTER_CHARACTER "character"

typedef enum play_kind { PLAY_SKILL, PLAY_EFFECT, PLAY_MODEL, PLAY_SCENE } play_kind;

typedef struct play_subject {
    const play_options *options;
    ct_assets *assets; /* owns the definitions */
    ct_reporter reporter;
    ct_tasks tasks;
    struct ct_hooks *hooks;
    bool dry_run;

    play_kind kind;
    const ct_skill *skill;
    const ct_effect *effect;
    const ct_scene *scene;
    const ct_rig *caster, *target; /* NULL is a point; a model is the caster */
    ct_document *bank;
    struct play_recording *recording; /* if set, the kind is a scene, with no `scene` */
    bool has_caster;                  /* an effect has one only if it is asked for or needed */
    bool swings;                      /* the effect shows only in motion, so it is moved */
} play_subject;

/* Prints its own message when it fails. Unload the subject either way. */
bool play_load(cli_context *cli, play_options *options, play_subject *subject);
void play_unload(play_subject *subject);

/* Whether an effect, or one inside it, has an element that `matches`. */
bool play_effect_has(const ct_effect *effect, bool (*matches)(const ct_element_def *element));

#endif
