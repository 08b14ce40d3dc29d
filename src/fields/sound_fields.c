/* A sound, as effects and actions name it. */
#include "fields/sound_rows.h"

/* The key is in the content hash. */
static const ct_record PATH = BARE(const char *, AS_TEXT, .key = "Path");

#define OWNER ct_sound_def
SHARED_UNUSED(ct_no_sound_paths, SELF->path_count == 0,
              "without \"paths\"; an audio event has its own");
SHARED_UNUSED(ct_no_audio_event, !*SELF->event, "without an \"event\"");
SHARED_UNUSED(ct_own_event_distances, !SELF->event_distances, "without \"event_distances\"");
UNUSED(flat, SELF->flat, "on a flat sound");

static const ct_field SOUND_ROWS[] = {
    SOUND_PATH_ROWS(PATH),
    SOUND_VOLUME_ROWS,
    SOUND_REACH_ROWS(&flat),
    SOUND_EVENT_ROWS,
};
const ct_record ct_sound_record = {RECORD("sound", SOUND_ROWS)};

/* A .rig.json may give a cue's sound six more keys, and stored snapshots name the rig by them. */
static const ct_hash_salt USUAL_SALT = {{7, 0, 1, 0, 1, 0}};

static const ct_field CUE_SOUND_ROWS[] = {
    SOUND_PATH_ROWS(PATH),
    RETIRED("block_version", INT, 0, &USUAL_SALT, LIMITS(0, 7), NOT_PLAYED),
    SOUND_VOLUME_ROWS,
    RETIRED("absolute_volume", BOOL, 1, &USUAL_SALT, NOT_PLAYED),
    SOUND_REACH_ROWS(&flat),
    RETIRED("fixed_speed", BOOL, 2, &USUAL_SALT, NOT_PLAYED),
    RETIRED("silent_header", INT, 3, &USUAL_SALT, NOT_PLAYED),
    RETIRED("chance", FLOAT, 4, &USUAL_SALT, NOT_PLAYED),
    RETIRED("group", INT, 5, &USUAL_SALT, NOT_PLAYED),
    SOUND_EVENT_ROWS,
};
const ct_record ct_cue_sound_record = {RECORD("sound", CUE_SOUND_ROWS)};
#undef OWNER

ct_sound_def ct_sound_default(void) {
    ct_sound_def def;
    ct_record_reset(&ct_cue_sound_record, &def, 0);
    return def;
}
