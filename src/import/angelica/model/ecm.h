/* What the two halves of the .ecm reader share. Shipped files disagree about the version at which
 * some lines begin, so most are read if their key is next, whatever the version. */
#ifndef CT_IMPORT_ANGELICA_ECM_H
#define CT_IMPORT_ANGELICA_ECM_H

#include "formats/text.h"
#include "import/angelica/model/model_files.h"

enum { CT_ECM_MOST_ITEMS = CT_MAX_JOINTS, CT_ECM_MOST_LINES = 1 << 20 };

typedef struct ct_ecm_reader {
    ct_text text;
    ct_model_file *file;
    int version;
    int muted_events[CT_MAX_LAYERS]; /* for each channel, a bit for each type that may not fire */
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

/* Reads an event after its type. False if it is one that plays nothing. */
bool ct_ecm_read_event(ct_ecm_reader *reader, int type, ct_cue_def *cue);

#endif
