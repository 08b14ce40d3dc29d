#include "cantrip/scene.h"
#include "fields/rig_records.h"
#include "fields/tables.h"

#define OWNER ct_scene_actor_def
UNUSED(facing, *SELF->faces, "with \"faces\"");
UNUSED(no_model, !*SELF->model, "without a \"model\"");

static const ct_field ACTOR_ROWS[] = {
    ROW(TEXT, name, NULL, "What the timeline calls it"),
    ROW(TEXT, model, NULL, "A model or rig file; without one it is a point"),
    ROW(POINT, position, NULL, "Of its feet"),
    ROW(ANGLE, yaw, NULL, "About +Y, from facing +Z", RULES(&facing)),
    ROW(TEXT, faces, NULL, "The actor that it starts out facing, in place of yaw"),
    ROW(FLOAT, scale, NULL, "Of the actor", .initial = {1}, NOT_NEGATIVE, RULES(&ct_zero_is_one)),
    ROW(TEXT, action, NULL, "Played in a loop, whenever the timeline plays no other",
        RULES(&no_model)),
};
static const ct_record ACTOR = {RECORD("actor", ACTOR_ROWS)};
#undef OWNER

static const ct_choice BEAT_CHOICES[] = {{"cast", CT_BEAT_CAST},     {"action", CT_BEAT_ACTION},
                                         {"effect", CT_BEAT_EFFECT}, {"move", CT_BEAT_MOVE},
                                         {"remove", CT_BEAT_REMOVE}, {0}};

enum {
    CAST = 1 << CT_BEAT_CAST,
    ACTION = 1 << CT_BEAT_ACTION,
    EFFECT = 1 << CT_BEAT_EFFECT,
    MOVE = 1 << CT_BEAT_MOVE
};

#define OWNER ct_beat_def
static bool is_on_point(const ct_site *at) {
    const ct_scene_def *scene = ct_site_find(at, &ct_scene_record)->value;
    for (int i = 0; i < scene->actor_count; i++) {
        if (ct_names_equal(scene->actors[i].name, SELF->actor)) return !*scene->actors[i].model;
    }
    return false;
}

static bool is_empty(const ct_beat_def *beat) {
    return (beat->type == CT_BEAT_CAST && !*beat->skill_path && !*beat->action) ||
           (beat->type == CT_BEAT_ACTION && !*beat->action) ||
           (beat->type == CT_BEAT_EFFECT && !*beat->effect.path);
}

UNUSED(on_point, is_on_point(at), "on an actor without a \"model\"");
UNUSED(no_actor, !*SELF->actor, "without an \"actor\"");
UNUSED(on_actor, SELF->type == CT_BEAT_EFFECT && *SELF->actor,
       "with an \"actor\"; give \"anchor\" a hook and an offset");
UNUSED(aimed, SELF->type == CT_BEAT_CAST && *SELF->target && !*SELF->action, "with a \"target\"");
BAD_VALUE(empty, is_empty(SELF), "does nothing, as it names no skill, action or effect");

static const ct_field BEAT_ROWS[] = {
    ROW(ENUM, type, NULL, "What happens", .choices = BEAT_CHOICES, .selects = true),
    ROW(MS, at_ms, NULL, "From the start of the scene", NOT_NEGATIVE),
    ROW(TEXT, actor, NULL, "Who does it"),
    ROW(TEXT, target, NULL, "The actor aimed at; default the position", .only = CAST | ACTION),
    ROW(TEXT, action, NULL, "The action or clip to play", .only = CAST | ACTION | MOVE,
        RULES(&on_point)),
    NAMED("skill", TEXT, skill_path, NULL, "Under gfx/sgc/", .only = CAST),
    NAMED("effect", TEXT, effect.path, NULL, "Under gfx/", .only = EFFECT),
    ROW(GROUP, anchor, NULL, "Where on the actor", .record = &ct_anchor_record, .only = EFFECT,
        RULES(&no_actor)),
    ROW(POINT, position, NULL, "Where to go, aim or play", .only = CAST | ACTION | EFFECT | MOVE,
        RULES(&on_actor, &aimed)),
    ROW(FLOAT, scale, NULL, "Of the effect", .initial = {1}, NOT_NEGATIVE, .only = EFFECT,
        RULES(&ct_zero_is_one)),
    ROW(MS, span_ms, NULL, "How long a move takes, or until an effect fades out", NOT_NEGATIVE,
        .only = EFFECT | MOVE),
};
static const ct_record BEAT = {RECORD("beat", BEAT_ROWS), RULES(&empty)};
#undef OWNER

#define OWNER ct_scene_def
static const ct_field SCENE_ROWS[] = {
    ROW(LIST, actors, NULL, "Who is there", ITEMS(ACTOR, actor_count, CT_MAX_SCENE_ACTORS)),
    ROW(LIST, timeline, NULL, "What they do", ITEMS(BEAT, beat_count, CT_MAX_SCENE_BEATS)),
};
const ct_record ct_scene_record = {RECORD("scene", SCENE_ROWS)};
#undef OWNER
