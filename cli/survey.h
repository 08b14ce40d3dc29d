/* Walking the references of many files: notes about each asset on the way. */
#ifndef CT_CLI_SURVEY_H
#define CT_CLI_SURVEY_H

#include "cli/cli.h"

/* How many references deep a walk goes. */
enum { SURVEY_DEEPEST = 30 };

typedef struct survey_note {
    bool visited, decoded;
    ct_error *fault; /* of a texture or a sound that would not decode */
} survey_note;

typedef struct survey_notes {
    survey_note *items;
    int count;
} survey_notes;

/* Valid until the next call with these notes. */
survey_note *survey_note_of(survey_notes *notes, const ct_asset *asset);
void survey_free_notes(survey_notes *notes);

/* Decodes a texture or a sound the first time it is asked. NULL if it is whole. */
const ct_error *survey_media_fault(survey_notes *notes, ct_assets *assets, const ct_asset *asset);

/* Whether an earlier reference of the asset has the same path as this one. */
bool survey_is_repeat(const ct_asset *asset, int reference);

#endif
