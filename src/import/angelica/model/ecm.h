/* What the parts of the .ecm reader share. Shipped files disagree about the version at which
 * some lines begin, so most are read if their key is next, whatever the version. */
#ifndef CT_IMPORT_ANGELICA_ECM_H
#define CT_IMPORT_ANGELICA_ECM_H

#include "base/definition.h"
#include "formats/text.h"
#include "import/angelica/model/model_files.h"

enum { CT_ECM_MOST_ITEMS = CT_MAX_JOINTS, CT_ECM_MOST_LINES = 1 << 20 };

typedef struct ct_ecm_reader {
    ct_text text;
    ct_model_file *file;
    int version;
    int muted_events[CT_MAX_LAYERS]; /* for each channel, a bit for each type that may not fire */
    ct_array cues, later_cues;       /* of the action being read; the second list goes last */
    bool has_tints;
} ct_ecm_reader;

/* Each reads a line if its key is next. */
int ct_ecm_int(ct_ecm_reader *reader, const char *key, int absent);
float ct_ecm_float(ct_ecm_reader *reader, const char *key, float absent);
const char *ct_ecm_string(ct_ecm_reader *reader, const char *key);
int ct_ecm_count(ct_ecm_reader *reader, const char *key, int limit);
/* The same for each key of a list that ends with NULL, dropping the values. */
void ct_ecm_skip(ct_ecm_reader *reader, const char *const *keys);
#define CT_ECM_SKIP(reader, ...) ct_ecm_skip(reader, (const char *const[]){__VA_ARGS__, NULL})
/* Drops a count and that many lines without keys. */
void ct_ecm_skip_lines(ct_ecm_reader *reader, const char *count_key);

/* Call it for what release 0.1 did not play. True if this reading is to leave it out too. */
static inline bool ct_ecm_misreads(ct_ecm_reader *reader) {
    reader->text.reading->differs |= 1 << CT_MISREAD_MODELS;
    return reader->text.reading->follows != 0;
}

/* Reads an event after its type, and adds its cues. */
void ct_ecm_read_event(ct_ecm_reader *reader, int type);
void ct_ecm_add_cue(ct_ecm_reader *reader, const ct_cue_def *cue);

/* Each reads an event's body into its cue. A scale change adds a cue for each bone but its last. */
void ct_ecm_read_color_ramp(ct_ecm_reader *reader, ct_cue_def *cue);
void ct_ecm_read_color_steps(ct_ecm_reader *reader, ct_cue_def *cue);
void ct_ecm_read_scale_change(ct_ecm_reader *reader, ct_cue_def *cue);
void ct_ecm_read_script(ct_ecm_reader *reader, ct_cue_def *cue);
void ct_ecm_read_camera(ct_ecm_reader *reader, ct_cue_def *cue);

#endif
