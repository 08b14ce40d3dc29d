/* The rows of a ct_sound_def, in runs. Format 1 has rows of its own between them, and the order
 * counts towards the content hash. */
#ifndef CT_FIELDS_SOUND_ROWS_H
#define CT_FIELDS_SOUND_ROWS_H

#include "fields/tables.h"

extern const ct_rule ct_no_sound_paths, ct_no_audio_event, ct_own_event_distances;

#define SOUND_PATH_ROWS(path_record)                                                               \
    ROW(LIST, paths, NULL, "Files under sfx/, of which one is chosen at random",                   \
        ITEMS(path_record, path_count, MOST_NAMES)),                                               \
        NAMED("path", LIST, paths, NULL, "The same as paths", .alias = true,                       \
              ITEMS(path_record, path_count, MOST_NAMES))

#define SOUND_VOLUME_ROWS                                                                          \
    ROW(BOOL, flat, NULL, "It is not positional, and never out of range",                          \
        RULES(&ct_no_sound_paths)),                                                                \
        ROW(BOOL, loop, NULL, "It repeats until its element ends", RULES(&ct_no_sound_paths)),     \
        ROW(INT, volume_min, NULL, "The least volume", .unit = "percent", .paired = true,          \
            .initial = {100}, RULES(&ct_no_sound_paths)),                                          \
        ROW(INT, volume_max, NULL, "The greatest", .unit = "percent", .paired = true,              \
            .initial = {100}, RULES(&ct_no_sound_paths)),                                          \
        RANGE("volume", INT, volume_min, volume_max, "How loud", .unit = "percent",                \
              RULES(&ct_no_sound_paths))

#define SOUND_REACH_ROWS(is_flat)                                                                  \
    ROW(FLOAT, pitch_min, NULL, "The lowest pitch", .unit = "semitones", .paired = true,           \
        RULES(&ct_no_sound_paths)),                                                                \
        ROW(FLOAT, pitch_max, NULL, "The highest", .unit = "semitones", .paired = true,            \
            RULES(&ct_no_sound_paths)),                                                            \
        RANGE("pitch", FLOAT, pitch_min, pitch_max, "Above the file's own", .unit = "semitones",   \
              RULES(&ct_no_sound_paths)),                                                          \
        ROW(METRES, min_distance, NULL, "It is at full volume within this", .paired = true,        \
            .initial = {5}, RULES(&ct_no_sound_paths, is_flat)),                                   \
        ROW(METRES, max_distance, NULL, "It is silent past this", .paired = true, .initial = {60}, \
            RULES(&ct_no_sound_paths, is_flat)),                                                   \
        RANGE("distance", METRES, min_distance, max_distance,                                      \
              "Where it starts to fade, and is silent", RULES(&ct_no_sound_paths, is_flat)),       \
        ROW(INT, priority, NULL, "When voices run short, the higher keeps its voice")

#define SOUND_EVENT_ROWS                                                                           \
    ROW(TEXT, event, NULL, "The audio event, for a world that plays those"),                       \
        ROW(BOOL, event_distances, NULL, "The next two override the event's own",                  \
            RULES(&ct_no_audio_event)),                                                            \
        ROW(METRES, event_min_distance, NULL, "Full volume within it", .initial = {1},             \
            RULES(&ct_no_audio_event, &ct_own_event_distances)),                                   \
        ROW(METRES, event_max_distance, NULL, "Silent past it", .initial = {100},                  \
            RULES(&ct_no_audio_event, &ct_own_event_distances))

#endif
