#include "cantrip/scene.h"
#include "fields/rig_records.h"
#include "fields/tables.h"

#define OWNER ct_scene_actor_def
static const ct_field ACTOR_ROWS[] = {
    ROW(TEXT, name, NULL, "What the timeline calls it"),
    ROW(TEXT, model, NULL, "A model or rig file; without one it is a point"),
    ROW(POINT, position, NULL, "Of its feet"),
    ROW(ANGLE, yaw, NULL, "About +Y, from facing +Z"),
    ROW(TEXT, faces, NULL, "The actor that it starts out facing, in place of yaw"),
    ROW(FLOAT, scale, NULL, "Of the actor", .initial = {1}, NOT_NEGATIVE),
    ROW(TEXT, action, NULL, "Played in a loop, whenever the timeline plays no other"),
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
static const ct_field BEAT_ROWS[] = {
    ROW(ENUM, type, NULL, "What happens", .choices = BEAT_CHOICES, .selects = true),
    ROW(MS, at_ms, NULL, "From the start of the scene", NOT_NEGATIVE),
    ROW(TEXT, actor, NULL, "Who does it"),
    ROW(TEXT, target, NULL, "The actor aimed at; default the position", .only = CAST | ACTION),
    ROW(TEXT, action, NULL, "The action or clip to play", .only = CAST | ACTION | MOVE),
    NAMED("skill", TEXT, skill_path, NULL, "Under gfx/sgc/", .only = CAST),
    NAMED("effect", TEXT, effect.path, NULL, "Under gfx/", .only = EFFECT),
    ROW(GROUP, anchor, NULL, "Where on the actor", .record = &ct_anchor_record, .only = EFFECT),
    ROW(POINT, position, NULL, "Where to go, aim or play", .only = CAST | ACTION | EFFECT | MOVE),
    ROW(FLOAT, scale, NULL, "Of the effect", .initial = {1}, NOT_NEGATIVE, .only = EFFECT),
    ROW(MS, span_ms, NULL, "How long a move takes, or until an effect fades out", NOT_NEGATIVE,
        .only = EFFECT | MOVE),
};
static const ct_record BEAT = {RECORD("beat", BEAT_ROWS)};
#undef OWNER

#define OWNER ct_scene_def
static const ct_field SCENE_ROWS[] = {
    ROW(LIST, actors, NULL, "Who is there", ITEMS(ACTOR, actor_count, CT_MAX_SCENE_ACTORS)),
    ROW(LIST, timeline, NULL, "What they do", ITEMS(BEAT, beat_count, CT_MAX_SCENE_BEATS)),
};
const ct_record ct_scene_record = {RECORD("scene", SCENE_ROWS)};
#undef OWNER
