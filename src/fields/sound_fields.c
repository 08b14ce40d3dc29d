/* A sound, as effects and actions name it. */
#include "fields/tables.h"

static const ct_field PATH_ROWS[] = {{AS_TEXT, .key = "Path"}};
static const ct_record PATH = {
    .size = sizeof(const char *), .fields = PATH_ROWS, .field_count = 1, .bare = true};

static int one_path(const void *sound) {
    (void)sound;
    return 1;
}

#define SINCE_BLOCK(version) .by_block = true, .from = (version)

#define OWNER ct_sound_def
UNUSED(no_paths, SELF->path_count == 0, "without \"paths\"; an audio event has its own");
UNUSED(flat, SELF->flat, "on a flat sound");
UNUSED(no_event, !*SELF->event, "without an \"event\"");
UNUSED(own_distances, !SELF->event_distances, "without \"event_distances\"");

static const ct_field SOUND_ROWS[] = {
    ROW(LIST, paths, "PathNum", "Files under sfx/, of which one is chosen at random", .from = 88,
        ITEMS(PATH, path_count, MOST_NAMES)),
    NAMED("path", LIST, paths, NULL, "The same as paths", .alias = true, .until = 87,
          .length = one_path, ITEMS(PATH, path_count, MOST_NAMES)),
    ROW(INT, block_version, "SoundVer", "Of this block in a .gfx", .sets_block = true,
        .optional = true, .initial = {7}, ABSENT(0), LIMITS(0, 7), NOT_PLAYED),
    ROW(BOOL, flat, "Force2D", "It is not positional, and never out of range", RULES(&no_paths)),
    ROW(BOOL, loop, "IsLoop", "It repeats until its element ends", RULES(&no_paths)),
    ROW(INT, volume_min, "VolMin", "The least volume", .unit = "percent", .paired = true,
        SINCE_BLOCK(2), .initial = {100}, RULES(&no_paths)),
    ROW(INT, volume_max, "VolMax", "The greatest", .unit = "percent", .paired = true,
        SINCE_BLOCK(2), .initial = {100}, RULES(&no_paths)),
    RANGE("volume", INT, volume_min, volume_max, "How loud", .unit = "percent", .key = "Volume",
          .by_block = true, .until = 1, RULES(&no_paths)),
    ROW(BOOL, absolute_volume, "AbsoluteVolume", "Only kept", SINCE_BLOCK(4), NOT_PLAYED),
    ROW(FLOAT, pitch_min, "PitchMin", "The lowest pitch", .unit = "semitones", .paired = true,
        SINCE_BLOCK(2), RULES(&no_paths)),
    ROW(FLOAT, pitch_max, "PitchMax", "The highest", .unit = "semitones", .paired = true,
        SINCE_BLOCK(2), RULES(&no_paths)),
    RANGE("pitch", FLOAT, pitch_min, pitch_max, "Above the file's own", .unit = "semitones",
          RULES(&no_paths)),
    ROW(METRES, min_distance, "MinDist", "It is at full volume within this", .paired = true,
        .initial = {5}, RULES(&no_paths, &flat)),
    ROW(METRES, max_distance, "MaxDist", "It is silent past this", .paired = true, .initial = {60},
        RULES(&no_paths, &flat)),
    RANGE("distance", METRES, min_distance, max_distance, "Where it starts to fade, and is silent",
          RULES(&no_paths, &flat)),
    ROW(INT, priority, NULL, "When voices run short, the higher keeps its voice"),
    ROW(BOOL, fixed_speed, "FixSpeed", "Only kept", SINCE_BLOCK(3), .initial = {1}, NOT_PLAYED),
    ROW(INT, silent_header, "SilentHeader", "Only kept", SINCE_BLOCK(5), NOT_PLAYED),
    ROW(FLOAT, chance, "PercentStart", "Only kept", SINCE_BLOCK(6), .initial = {1}, NOT_PLAYED),
    ROW(INT, group, "Group", "Only kept", SINCE_BLOCK(7), NOT_PLAYED),
    ROW(TEXT, event, "Path", "The audio event, for a world that plays those", .from = 96),
    ROW(BOOL, event_distances, "UseCustom", "The next two override the event's own", .from = 96,
        RULES(&no_event)),
    ROW(METRES, event_min_distance, "MinDist", "Full volume within it", .from = 96, .initial = {1},
        RULES(&no_event, &own_distances)),
    ROW(METRES, event_max_distance, "MaxDist", "Silent past it", .from = 96, .initial = {100},
        RULES(&no_event, &own_distances)),
};
const ct_record ct_sound_record = {RECORD("sound", SOUND_ROWS)};
#undef OWNER
