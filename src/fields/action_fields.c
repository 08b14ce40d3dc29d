/* Actions and their cues. The lines of an .ecm differ too much to share these rows. */
#include "cantrip/action.h"
#include "cantrip/rig.h"
#include "fields/rig_records.h"
#include "fields/tables.h"

#include <string.h>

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

#define OWNER ct_tint_key
static const ct_field TINT_ROWS[] = {
    ROW(FLOAT, at_ms, NULL, "From the cue's start", NOT_NEGATIVE),
    ROW(VEC3, color, NULL, "Multiplies red, green and blue", .initial = {1, 1, 1}),
    ROW(FLOAT, alpha, NULL, "The opacity", .initial = {1}),
};
static const ct_record TINT = {RECORD("tint_key", TINT_ROWS)};
#undef OWNER

#define OWNER ct_size_key
UNUSED(first_key, at->outer->index == 0, "on the first key");

static const ct_field SIZE_ROWS[] = {
    ROW(FLOAT, at_ms, NULL, "From the cue's start", NOT_NEGATIVE),
    ROW(FLOAT, size, NULL, "Replaces the joint's own", .initial = {1}),
    ROW(FLOAT, power, NULL, "Of the fraction of the way from the key before", .initial = {1},
        NOT_NEGATIVE, RULES(&first_key)),
};
static const ct_record SIZE = {RECORD("size_key", SIZE_ROWS)};
#undef OWNER

static const ct_choice CUE_CHOICES[] = {
    {"effect", CT_CUE_EFFECT}, {"sound", CT_CUE_SOUND},   {"child_action", CT_CUE_CHILD_ACTION},
    {"attack", CT_CUE_ATTACK}, {"signal", CT_CUE_SIGNAL}, {"tint", CT_CUE_TINT},
    {"resize", CT_CUE_RESIZE}, {"event", CT_CUE_EVENT},   {0}};

#define FOR_EFFECT .only = 1 << CT_CUE_EFFECT
#define FOR_PLACED .only = (1 << CT_CUE_EFFECT | 1 << CT_CUE_SOUND)
#define FOR_RESIZE .only = 1 << CT_CUE_RESIZE
#define FOR_CHILD .only = 1 << CT_CUE_CHILD_ACTION

#define OWNER ct_cue_def
static bool is_empty(const ct_cue_def *cue) {
    return (cue->type == CT_CUE_EFFECT && !*cue->effect.path) ||
           (cue->type == CT_CUE_SOUND && cue->sound.path_count == 0 && !*cue->sound.event) ||
           (cue->type == CT_CUE_CHILD_ACTION && !*cue->action) ||
           (cue->type == CT_CUE_ATTACK && !*cue->skill_path);
}

UNUSED(idle, ct_site_is_in(at, "idle_effects"), "in \"idle_effects\"");
UNUSED(never_idle,
       ct_site_is_in(at, "idle_effects") && SELF->type != CT_CUE_EFFECT &&
           SELF->type != CT_CUE_SOUND,
       "unless it is an effect or a sound");
UNUSED(momentary,
       SELF->type == CT_CUE_ATTACK || SELF->type == CT_CUE_SIGNAL || SELF->type == CT_CUE_EVENT,
       "on this type of cue");
UNUSED(signalling, SELF->type == CT_CUE_SIGNAL, "on a signal, of which only the first counts");
UNUSED(at_point, SELF->at_point, "with \"at_point\"");
UNUSED(staying, SELF->stays && !ct_site_is_in(at, "idle_effects"), "with \"stays\"");
UNUSED(hooked, *SELF->hook, "with a \"hook\"");
BAD_VALUE(no_point, SELF->at_point &&ct_site_is_in(at, "idle_effects"),
          "has no point to play at in \"idle_effects\"");
BAD_VALUE(empty, is_empty(SELF), "does nothing, as it names no effect, sound, action or skill");

static const ct_field CUE_ROWS[] = {
    ROW(ENUM, type, NULL, "What it does", .choices = CUE_CHOICES, .selects = true),
    ROW(MS, start_ms, NULL, "On the action's clock", RULES(&idle)),
    ROW(MS, span_ms, NULL, "It is released this long after its start; 0 for no limit", NOT_NEGATIVE,
        RULES(&idle, &momentary)),
    ROW(BOOL, once, NULL, "Not again when its clip loops", RULES(&idle, &signalling)),
    ROW(INT, muted_layers, NULL, "Bit n: it does not fire on layer n", LIMITS(0, 65535),
        RULES(&idle)),
    NAMED("effect", TEXT, effect.path, NULL, "Under gfx/", FOR_EFFECT),
    ROW(GROUP, sound, NULL, "What it plays", .record = &ct_cue_sound_record,
        .only = 1 << CT_CUE_SOUND),
    ROW(TEXT, hook, NULL, "A hook, joint or socket; default the actor's origin", FOR_PLACED,
        RULES(&at_point)),
    ROW(POINT, offset, NULL, "In the hook's axes", FOR_PLACED, RULES(&at_point)),
    ROW(VEC4, rotation, NULL, "In the hook's axes", TURN, FOR_EFFECT, RULES(&at_point)),
    ROW(FLOAT, scale, NULL, "Of the effect", .initial = {1}, FOR_EFFECT, RULES(&ct_zero_is_one)),
    ROW(FLOAT, speed, NULL, "Of the effect", .initial = {1}, NOT_NEGATIVE, FOR_EFFECT,
        RULES(&ct_zero_is_one)),
    ROW(FLOAT, transparency, NULL, "Of the effect", LIMITS(0, 1), FOR_EFFECT),
    ROW(MS, fade_ms, NULL, "Once released; with any, a sound plays to its end", .initial = {300},
        NOT_NEGATIVE, .only = 1 << CT_CUE_EFFECT | 1 << CT_CUE_SOUND | 1 << CT_CUE_CHILD_ACTION,
        RULES(&idle)),
    ROW(MS, lag_ms, NULL, "It trails its hook by about this long", NOT_NEGATIVE, FOR_EFFECT,
        RULES(&at_point, &staying)),
    ROW(BOOL, stays, NULL,
        "An effect stays where it started; a resize outlasts its cue, but for roots",
        .only = 1 << CT_CUE_EFFECT | 1 << CT_CUE_RESIZE, RULES(&idle, &at_point)),
    ROW(BOOL, world_axes, NULL, "With no hook, it does not turn with the actor", FOR_EFFECT,
        RULES(&at_point, &hooked)),
    ROW(BOOL, at_point, NULL, "It plays at the point given with the action", FOR_EFFECT,
        RULES(&no_point)),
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
    ROW(LIST, tints, NULL, "Colours at ascending times; the last stays", .only = 1 << CT_CUE_TINT,
        ITEMS(TINT, tint_count, MOST_NAMES)),
    ROW(BOOL, with_children, NULL, "The models that hang on it too", .only = 1 << CT_CUE_TINT),
    ROW(TEXT, joint, NULL, "The joint that it scales", FOR_RESIZE),
    ROW(LIST, sizes, NULL, "Sizes at ascending times", FOR_RESIZE,
        ITEMS(SIZE, size_count, MOST_NAMES)),
    ROW(BOOL, limb_only, NULL, "Only the limb that leads to the joint", FOR_RESIZE),
    ROW(TEXT, name, NULL, "For the game", .only = 1 << CT_CUE_EVENT),
    ROW(TEXT, text, NULL, "For the game", .only = 1 << CT_CUE_EVENT),
};
const ct_record ct_cue_record = {RECORD("cue", CUE_ROWS), RULES(&never_idle, &empty)};
#undef OWNER

#define OWNER ct_action_part_def
UNUSED(endless, SELF->loops < 0, "with endless \"loops\"");
BAD_VALUE(no_range, SELF->loops_max > 0 && SELF->loops_max < SELF->loops,
          "does nothing, as it is less than \"loops\"");

static const ct_field PART_ROWS[] = {
    ROW(TEXT, clip, NULL, "A clip of the model"),
    ROW(MS, start_ms, NULL, "On the action's clock", NOT_NEGATIVE),
    ROW(INT, loops, NULL, "Of this clip", .initial = {1}, .endless = true, LIMITS(-1, FLT_MAX),
        RULES(&ct_zero_is_one)),
    ROW(INT, loops_max, NULL, "If greater, the loops are drawn up to this", NOT_NEGATIVE,
        RULES(&endless, &no_range)),
};
static const ct_record PART = {RECORD("part", PART_ROWS)};
#undef OWNER

#define OWNER ct_rank_def
static bool is_ranked_earlier(const ct_site *at) {
    for (int i = 1; i <= at->index; i++) {
        if (SELF[-i].layer == SELF->layer) return true;
    }
    return false;
}

BAD_VALUE(ranked_earlier, is_ranked_earlier(at),
          "does nothing, as an earlier one is for the same layer");

static const ct_field RANK_ROWS[] = {
    ROW(INT, layer, NULL, "Its number", LIMITS(0, CT_MAX_LAYERS - 1)),
    ROW(INT, rank, NULL, "Of the actions on a layer, the highest shows"),
};
static const ct_record RANK = {RECORD("rank", RANK_ROWS), RULES(&ranked_earlier)};
#undef OWNER

#define OWNER ct_action_def
static bool has_later_namesake(const ct_site *at) {
    int count = ct_field_list(at->outer->field, at->outer->value).count;
    for (int i = 1; at->index + i < count; i++) {
        if (strcmp(SELF[i].name, SELF->name) == 0) return true;
    }
    return false;
}

static bool has_tints(const ct_site *at) {
    const ct_action_def *actions = SELF - at->outer->index;
    int count = ct_field_list(at->outer->outer->field, at->outer->outer->value).count;
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < actions[i].cue_count; c++) {
            if (actions[i].cues[c].type == CT_CUE_TINT) return true;
        }
    }
    return false;
}

UNUSED(untinted, !has_tints(at), "without a cue of type \"tint\"");
BAD_VALUE(hidden, has_later_namesake(at), "never plays, as a later one has the same name");

static const ct_field ACTION_ROWS[] = {
    ROW(TEXT, name, NULL, "Case counts; a later action hides its namesake"),
    ROW(LIST, parts, NULL, "Clips, one after another; default the clip of the action's name",
        ITEMS(PART, part_count, CT_MAX_JOINTS)),
    ROW(LIST, cues, NULL, "What happens along the way",
        ITEMS(ct_cue_record, cue_count, CT_MAX_JOINTS)),
    ROW(INT, loops, NULL, "Passes through all the parts", .initial = {1}, .endless = true,
        LIMITS(-1, FLT_MAX), RULES(&ct_zero_is_one)),
    ROW(FLOAT, speed, NULL, "Of its clips, cues and effects", .initial = {1}, LIMITS(0, 1000),
        RULES(&ct_zero_is_one)),
    ROW(BOOL, stops_children, NULL, "Stopping it stops the actions of child models"),
    ROW(LIST, ranks, NULL, "On any other layer its rank is 0",
        ITEMS(RANK, rank_count, CT_MAX_LAYERS)),
    ROW(BOOL, resets_tint, NULL, "Stopping it ends any tint", RULES(&untinted)),
};
const ct_record ct_action_record = {RECORD("action", ACTION_ROWS), RULES(&hidden)};
#undef OWNER
