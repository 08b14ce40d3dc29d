/* Free shots, holds and triggers. Only the rows of a record's type count towards a skill's hash, so
 * a targeted skill's is untouched by these defaults. */
#include "fields/skill_rows.h"

enum { LONGEST_LIFE_MS = 600000, SHORTEST_INTERVAL_MS = 10, MOST_BOUNCES = 1000 };
#define FARTHEST_M 1e4f
#define MOST_SPEED 1e6f
#define MOST_DAMAGE 1e9f
#define DAMAGE LIMITS(-MOST_DAMAGE, MOST_DAMAGE)
#define UP_TO_A_TURN LIMITS(0, 7)

static const ct_choice AFFECTS[] = {{"enemies", CT_AFFECTS_ENEMIES},
                                    {"allies", CT_AFFECTS_ALLIES},
                                    {"everyone", CT_AFFECTS_EVERYONE},
                                    {"nobody", CT_AFFECTS_NOBODY},
                                    {0}};

static const ct_choice SHOT_TYPES[] = {{"targeted", CT_SHOT_TARGETED},
                                       {"projectile", CT_SHOT_PROJECTILE},
                                       {"beam", CT_SHOT_BEAM},
                                       {"area", CT_SHOT_AREA},
                                       {0}};

static const ct_choice LOBS[] = {
    {"none", CT_LOB_NONE}, {"aim", CT_LOB_AIM}, {"ground", CT_LOB_GROUND}, {0}};

static const ct_choice CENTERS[] = {{"source", CT_CENTER_SOURCE},
                                    {"caster", CT_CENTER_CASTER},
                                    {"aim", CT_CENTER_AIM},
                                    {"ground", CT_CENTER_GROUND},
                                    {0}};

static const ct_choice SLASHES[] = {{"none", CT_SLASH_NONE},
                                    {"leftward", CT_SLASH_LEFTWARD},
                                    {"rightward", CT_SLASH_RIGHTWARD},
                                    {0}};

#define PROJECTILE (1u << CT_SHOT_PROJECTILE)
#define BEAM (1u << CT_SHOT_BEAM)
#define AREA (1u << CT_SHOT_AREA)
#define FREE (PROJECTILE | BEAM | AREA)

/* Whether its shots last until the release, whatever their life. */
static bool is_sustained(const ct_skill_def *skill) {
    return skill->hold.type == CT_HOLD_CHANNEL && skill->hold.repeat_ms == 0 &&
           skill->shot.type != CT_SHOT_PROJECTILE;
}

#define OWNER ct_shot_def
UNUSED(harmless, SELF->affects == CT_AFFECTS_NOBODY && !SELF->hits_caster,
       "when it affects \"nobody\"");
UNUSED(sustained, is_sustained(ct_skill_def_at(at)), "in a channel, which lasts until released");
UNUSED(instant, SELF->life_ms == 0 && !is_sustained(ct_skill_def_at(at)),
       "without a \"life_ms\" or a channel");
UNUSED(lone, ct_skill_def_at(at)->cluster.count < 2, "without a \"cluster\"");
UNUSED(returning, SELF->returns, "with \"returns\"");
UNUSED(weightless, SELF->gravity <= 0, "without \"gravity\"");
UNUSED(ghostly, SELF->through_walls, "with \"through_walls\"");
UNUSED(no_bounces, SELF->bounces == 0, "without \"bounces\"");
UNUSED(unguided, SELF->turn_rate == 0, "without a \"turn_rate\"");
UNUSED(on_the_spot, SELF->center < CT_CENTER_AIM, "unless the \"center\" is \"aim\" or \"ground\"");
UNUSED(no_slash, SELF->life_ms == 0 || SELF->tick_ms > 0,
       "without a \"life_ms\", or with a \"tick_ms\"");

static const ct_field SHOT_ROWS[] = {
    ROW(ENUM, type, NULL, "A targeted shot always lands; the others find their own victims",
        .selects = true, .choices = SHOT_TYPES),
    ROW(FLOAT, damage, NULL, "Of each hit or tick; below 0 to heal", .only = FREE, DAMAGE,
        RULES(&harmless)),
    ROW(METRES, radius, NULL, "Of its collider", .only = PROJECTILE | BEAM, .initial = {0.1f},
        LIMITS(0, FARTHEST_M)),
    ROW(METRES, radius, NULL, "How far it reaches", .only = AREA, .initial = {2},
        LIMITS(0, FARTHEST_M)),
    ROW(METRES, range, NULL, "The length of its path", .only = PROJECTILE, .initial = {100},
        LIMITS(0, FARTHEST_M)),
    ROW(METRES, range, NULL, "Its greatest length", .only = BEAM, .initial = {20},
        LIMITS(0, FARTHEST_M)),
    ROW(METRES, range, NULL, "How far away its centre can be", .only = AREA, .initial = {20},
        LIMITS(0, FARTHEST_M), RULES(&on_the_spot)),
    ROW(MS, life_ms, NULL, "It expires then", .only = PROJECTILE, .initial = {10000},
        LIMITS(0, LONGEST_LIFE_MS)),
    ROW(MS, life_ms, NULL, "How long it lasts; with 0 it hits once", .only = BEAM | AREA,
        LIMITS(0, LONGEST_LIFE_MS), RULES(&sustained)),
    ROW(ENUM, affects, NULL, "Whom it touches, by their teams", .only = FREE, .choices = AFFECTS),
    ROW(BOOL, hits_caster, NULL, "It can touch its own caster too", .only = PROJECTILE | AREA),
    ROW(BOOL, through_walls, NULL, "Neither walls nor the ground stop it", .only = FREE),
    ROW(ANGLE, spread, NULL, "A cluster fans out evenly over this; 360deg for a ring", .only = FREE,
        UP_TO_A_TURN, RULES(&lone)),
    ROW(ANGLE, scatter, NULL, "Each shot is turned at random by up to this", .only = FREE,
        UP_TO_A_TURN),
    ROW(INT, pierce, NULL, "How many actors it passes through", .only = PROJECTILE | BEAM,
        .endless = true, NOT_NEGATIVE, RULES(&harmless)),
    ROW(MS, tick_ms, NULL, "It hits this often, from its launch", .only = BEAM, .initial = {100},
        LIMITS(SHORTEST_INTERVAL_MS, LONGEST_LIFE_MS), RULES(&instant)),
    ROW(MS, tick_ms, NULL, "It hits this often, from its launch; with 0, each actor once",
        .only = AREA, LIMITS(0, LONGEST_LIFE_MS), RULES(&instant)),
    ROW(SPEED, speed, NULL, "At launch; the most that a lob may have", .only = PROJECTILE,
        .initial = {20}, LIMITS(0, MOST_SPEED)),
    ROW(ACCELERATION, gravity, NULL, "What pulls it down", .only = PROJECTILE,
        LIMITS(-MOST_SPEED, MOST_SPEED), RULES(&returning)),
    ROW(ANGLE, pitch, NULL, "Unless 0, it leaves this far above the level, or a lob above its aim",
        .only = PROJECTILE, LIMITS(-2, 2)),
    ROW(ENUM, lob, NULL, "It is thrown just hard enough to come down on the aim, or under it",
        .only = PROJECTILE, .choices = LOBS, RULES(&returning, &weightless)),
    ROW(INT, bounces, NULL, "Off the level, before it stops there", .only = PROJECTILE,
        LIMITS(0, MOST_BOUNCES), RULES(&ghostly, &returning)),
    ROW(FLOAT, restitution, NULL, "The share of its speed into a surface that it gets back",
        .only = PROJECTILE, .initial = {0.5f}, LIMITS(0, 1),
        RULES(&ghostly, &returning, &no_bounces)),
    ROW(FLOAT, friction, NULL, "The share of its speed along a surface that it loses",
        .only = PROJECTILE, LIMITS(0, 1), RULES(&ghostly, &returning, &no_bounces)),
    ROW(TURN_RATE, turn_rate, NULL, "Homing, on the cast's target or else the nearest victim",
        .only = PROJECTILE, LIMITS(0, MOST_SPEED), RULES(&harmless)),
    ROW(METRES, seek_range, NULL, "How far it looks for one", .only = PROJECTILE, .initial = {30},
        LIMITS(0, FARTHEST_M), RULES(&harmless, &unguided)),
    ROW(BOOL, returns, NULL, "It slows to a halt at its range, and flies back to the caster",
        .only = PROJECTILE),
    ROW(ENUM, center, NULL, "Where it was launched, the moving caster, the aim or the ground there",
        .only = AREA, .choices = CENTERS),
    ROW(ANGLE, angle, NULL, "The full width of a level cone; 0 for all round", .only = AREA,
        UP_TO_A_TURN),
    ROW(ENUM, slash, NULL, "An edge crosses it during its life, and hits those that it passes",
        .only = AREA, .choices = SLASHES, RULES(&no_slash, &sustained)),
};

static const char *check_shot(const void *value) {
    const ct_shot_def *shot = value;
    if (shot->type != CT_SHOT_AREA || shot->tick_ms == 0) return NULL;
    return shot->tick_ms < SHORTEST_INTERVAL_MS ? "needs a tick_ms of 0, or at least 10" : NULL;
}
const ct_record ct_free_shot_record = {RECORD("shot", SHOT_ROWS), .check = check_shot};
#undef OWNER

static const ct_choice HOLD_TYPES[] = {
    {"none", CT_HOLD_NONE}, {"charge", CT_HOLD_CHARGE}, {"channel", CT_HOLD_CHANNEL}, {0}};

#define CHARGE (1u << CT_HOLD_CHARGE)
#define CHANNEL (1u << CT_HOLD_CHANNEL)

#define OWNER ct_hold_def
static const ct_field HOLD_ROWS[] = {
    ROW(ENUM, type, NULL, "A charge fires on release, and a channel until then", .selects = true,
        .choices = HOLD_TYPES),
    NAMED("effect", TEXT, effect.path, NULL, "Plays at fly.from meanwhile, under gfx/",
          .only = CHARGE | CHANNEL),
    ROW(MS, min_ms, NULL, "An earlier release waits until then", .only = CHARGE | CHANNEL,
        LIMITS(0, LONGEST_LIFE_MS)),
    ROW(MS, max_ms, NULL, "It is released then", .only = CHARGE | CHANNEL, .initial = {10000},
        LIMITS(0, LONGEST_LIFE_MS)),
    ROW(MS, charge_ms, NULL, "Until it is full", .only = CHARGE, .initial = {1000},
        LIMITS(0, LONGEST_LIFE_MS)),
    ROW(FLOAT, full_scale, NULL, "Multiplies the size of a full charge", .only = CHARGE,
        .initial = {1}, LIMITS(0, 1000)),
    ROW(FLOAT, full_damage, NULL, "Multiplies the damage of a full charge", .only = CHARGE,
        .initial = {1}, LIMITS(0, 1000)),
    ROW(MS, repeat_ms, NULL, "Unless 0, it fires again this often", .only = CHANNEL,
        LIMITS(0, LONGEST_LIFE_MS)),
};

static const char *check_hold(const void *value) {
    const ct_hold_def *hold = value;
    if (hold->type == CT_HOLD_NONE) return NULL;
    if (hold->min_ms > hold->max_ms) return "has a min_ms above its max_ms";
    bool is_rapid = hold->repeat_ms > 0 && hold->repeat_ms < SHORTEST_INTERVAL_MS;
    return is_rapid ? "needs a repeat_ms of 0, or at least 10" : NULL;
}
const ct_record ct_hold_record = {RECORD("hold", HOLD_ROWS), .check = check_hold};
#undef OWNER

static const ct_choice MOMENTS[] = {
    {"launch", CT_ON_LAUNCH},     {"contact", CT_ON_CONTACT}, {"wall", CT_ON_WALL},
    {"bounce", CT_ON_BOUNCE},     {"expire", CT_ON_EXPIRE},   {"end", CT_ON_END},
    {"interval", CT_ON_INTERVAL}, {"fire", CT_ON_FIRE},       {0}};

static bool never_comes(ct_moment on, const ct_shot_def *shot) {
    if (on == CT_ON_CONTACT) return shot->affects == CT_AFFECTS_NOBODY && !shot->hits_caster;
    if (on == CT_ON_WALL) return shot->type == CT_SHOT_AREA || shot->through_walls;
    return on == CT_ON_BOUNCE && (shot->through_walls || (shot->bounces == 0 && !shot->returns));
}

#define OWNER ct_trigger_def
UNUSED(no_effect, !*SELF->effect.path, "without an \"effect\"");
UNUSED(no_damage, SELF->damage == 0, "without \"damage\"");
UNUSED(no_moment, never_comes(SELF->on, &ct_skill_def_at(at)->shot),
       "as this shot never has that moment");

static const ct_field TRIGGER_ROWS[] = {
    ROW(ENUM, on, NULL, "The moment", .selects = true, .choices = MOMENTS),
    ROW(MS, interval_ms, NULL, "From the launch", .only = 1u << CT_ON_INTERVAL, .initial = {100},
        LIMITS(SHORTEST_INTERVAL_MS, LONGEST_LIFE_MS)),
    NAMED("cast", TEXT, skill_path, NULL, "A skill to cast from there, under gfx/sgc/"),
    NAMED("effect", TEXT, effect.path, NULL, "An effect to play there, under gfx/"),
    ROW(FLOAT, scale, NULL, "Of that effect", .initial = {1}, NOT_NEGATIVE,
        RULES(&no_effect, &ct_zero_is_one)),
    ROW(FLOAT, damage, NULL, "To those within the radius, unless a wall is between", DAMAGE),
    ROW(METRES, radius, NULL, "Of that damage", .initial = {2}, LIMITS(0, FARTHEST_M),
        RULES(&no_damage)),
    ROW(ENUM, affects, NULL, "Whom that damages, by their teams", .choices = AFFECTS,
        RULES(&no_damage)),
};
const ct_record ct_trigger_record = {RECORD("trigger", TRIGGER_ROWS), RULES(&no_moment)};
#undef OWNER

ct_shot_def ct_shot_default(ct_shot_type type) {
    ct_shot_def def;
    ct_record_reset(&ct_free_shot_record, &def, (int)type);
    return def;
}

ct_hold_def ct_hold_default(ct_hold_type type) {
    ct_hold_def def;
    ct_record_reset(&ct_hold_record, &def, (int)type);
    return def;
}
