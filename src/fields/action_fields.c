/* Actions and their cues. The lines of an .ecm differ too much to share these rows. */
#include "cantrip/action.h"
#include "cantrip/rig.h"
#include "fields/rig_records.h"
#include "fields/tables.h"

enum { MOST_SWING_SAMPLES = 1 << 20 };

static const ct_choice END_CHOICES[] = {{"start", CT_PARAMETER_START},
                                        {"end", CT_PARAMETER_END},
                                        {"sample", CT_PARAMETER_SAMPLE},
                                        {"swing", CT_PARAMETER_OWN_SAMPLES},
                                        {0}};

#define OWNER ct_feed_def
static const ct_field FEED_ROWS[] = {
    ROW(TEXT, element, NULL, "The exact name of a lightning or a trail"),
    ROW(TEXT, hook, NULL, "The hook, joint or socket whose position it gets"),
    ROW(ENUM, parameter, NULL, "An end, a new sample, or the swing of a child_action cue",
        .choices = END_CHOICES),
};
static const ct_record FEED = {RECORD("feed", FEED_ROWS)};
#undef OWNER

#define OWNER ct_swing_sample
static const ct_field SWING_ROWS[] = {
    ROW(POINT, position, NULL, "In the model's space"),
    ROW(VEC4, rotation, NULL, "In the model's space", TURN),
};
static const ct_record SWING = {RECORD("swing_sample", SWING_ROWS)};
#undef OWNER

static const ct_choice CUE_CHOICES[] = {
    {"effect", CT_CUE_EFFECT}, {"sound", CT_CUE_SOUND},   {"child_action", CT_CUE_CHILD_ACTION},
    {"attack", CT_CUE_ATTACK}, {"signal", CT_CUE_SIGNAL}, {0}};

#define FOR_EFFECT .only = 1 << CT_CUE_EFFECT
#define FOR_PLACED .only = (1 << CT_CUE_EFFECT | 1 << CT_CUE_SOUND)
#define FOR_CHILD .only = 1 << CT_CUE_CHILD_ACTION

#define OWNER ct_cue_def
static const ct_field CUE_ROWS[] = {
    ROW(ENUM, type, NULL, "What it does", .choices = CUE_CHOICES, .selects = true),
    ROW(MS, start_ms, NULL, "On the action's clock"),
    ROW(MS, span_ms, NULL, "It is released this long after its start; 0 for no limit",
        NOT_NEGATIVE),
    ROW(BOOL, once, NULL, "Not again when its clip loops"),
    ROW(INT, muted_layers, NULL, "Bit n: it does not fire on layer n", LIMITS(0, 65535)),
    NAMED("effect", TEXT, effect.path, NULL, "Under gfx/", FOR_EFFECT),
    ROW(GROUP, sound, NULL, "What it plays", .record = &ct_sound_record, .only = 1 << CT_CUE_SOUND),
    ROW(TEXT, hook, NULL, "A hook, joint or socket; default the actor's origin", FOR_PLACED),
    ROW(POINT, offset, NULL, "In the hook's axes", FOR_PLACED),
    ROW(VEC4, rotation, NULL, "In the hook's axes", TURN, FOR_EFFECT),
    ROW(FLOAT, scale, NULL, "Of the effect", .initial = {1}, FOR_EFFECT),
    ROW(FLOAT, speed, NULL, "Of the effect", .initial = {1}, NOT_NEGATIVE, FOR_EFFECT),
    ROW(FLOAT, transparency, NULL, "Of the effect", LIMITS(0, 1), FOR_EFFECT),
    ROW(MS, fade_ms, NULL, "Once released; with any, a sound plays to its end", .initial = {300},
        NOT_NEGATIVE, .only = 1 << CT_CUE_EFFECT | 1 << CT_CUE_SOUND | 1 << CT_CUE_CHILD_ACTION),
    ROW(MS, lag_ms, NULL, "It trails its hook by about this long", NOT_NEGATIVE, FOR_EFFECT),
    ROW(BOOL, stays, NULL, "It stays where it started", FOR_EFFECT),
    ROW(BOOL, world_axes, NULL, "With no hook, it does not turn with the actor", FOR_EFFECT),
    ROW(BOOL, at_point, NULL, "It plays at the point given with the action", FOR_EFFECT),
    ROW(FLOAT, skip_chance, NULL, "That it does not play", LIMITS(0, 1), FOR_PLACED),
    ROW(LIST, feeds, NULL, "Hooks whose positions its elements get", FOR_EFFECT,
        ITEMS(FEED, feed_count, MOST_NAMES)),
    ROW(TEXT, action, NULL, "What the child models play", FOR_CHILD),
    ROW(TEXT, hanger, NULL, "Only the child on this hanger or hook", FOR_CHILD),
    ROW(MS, child_end_ms, NULL, "The child stops once its own clock passes this; 0 for no limit",
        NOT_NEGATIVE, FOR_CHILD),
    ROW(LIST, swing, NULL, "The child's hook every 3 ms, for its trails to follow", FOR_CHILD,
        ITEMS(SWING, swing_count, MOST_SWING_SAMPLES)),
    NAMED("skill", TEXT, skill_path, NULL, "Cast at the action's target",
          .only = 1 << CT_CUE_ATTACK),
};
const ct_record ct_cue_record = {RECORD("cue", CUE_ROWS)};
#undef OWNER

#define OWNER ct_action_part_def
static const ct_field PART_ROWS[] = {
    ROW(TEXT, clip, NULL, "A clip of the model"),
    ROW(MS, start_ms, NULL, "On the action's clock", NOT_NEGATIVE),
    ROW(INT, loops, NULL, "Of this clip", .initial = {1}, .endless = true, LIMITS(-1, FLT_MAX)),
    ROW(INT, loops_max, NULL, "If greater, the loops are drawn up to this", NOT_NEGATIVE),
};
static const ct_record PART = {RECORD("part", PART_ROWS)};
#undef OWNER

#define OWNER ct_rank_def
static const ct_field RANK_ROWS[] = {
    ROW(INT, layer, NULL, "Its number", LIMITS(0, CT_MAX_LAYERS - 1)),
    ROW(INT, rank, NULL, "Of the actions on a layer, the highest shows"),
};
static const ct_record RANK = {RECORD("rank", RANK_ROWS)};
#undef OWNER

#define OWNER ct_action_def
static const ct_field ACTION_ROWS[] = {
    ROW(TEXT, name, NULL, "Case counts; a later action hides its namesake"),
    ROW(LIST, parts, NULL, "Clips, one after another; default the clip of the action's name",
        ITEMS(PART, part_count, CT_MAX_JOINTS)),
    ROW(LIST, cues, NULL, "What happens along the way",
        ITEMS(ct_cue_record, cue_count, CT_MAX_JOINTS)),
    ROW(INT, loops, NULL, "Passes through all the parts", .initial = {1}, .endless = true,
        LIMITS(-1, FLT_MAX)),
    ROW(FLOAT, speed, NULL, "Of its clips, cues and effects", .initial = {1}, LIMITS(0, 1000)),
    ROW(BOOL, stops_children, NULL, "Stopping it stops the actions of child models"),
    ROW(LIST, ranks, NULL, "On any other layer its rank is 0",
        ITEMS(RANK, rank_count, CT_MAX_LAYERS)),
};
const ct_record ct_action_record = {RECORD("action", ACTION_ROWS)};
#undef OWNER
