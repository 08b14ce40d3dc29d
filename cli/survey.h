/* What commands over many files share: lists, progress, and notes about each asset. */
#ifndef CT_CLI_SURVEY_H
#define CT_CLI_SURVEY_H

#include "cli/cli.h"

/* How many references deep a walk goes. */
enum { SURVEY_DEEPEST = 30, SURVEY_PROGRESS_STRIDE = 64 };

/* Returns the block with room for `count` items. It ends the program if memory runs out. */
void *survey_resize(void *items, size_t count, size_t size);

typedef struct survey_names {
    char **items;
    int count, capacity;
} survey_names;

void survey_add(survey_names *names, const char *name);
/* Adds the files under a folder that Cantrip reads; see ct_assets_list. */
ct_result survey_add_folder(survey_names *names, ct_assets *assets, const char *folder,
                            ct_error *error);
void survey_sort_unique(survey_names *names);
void survey_free_names(survey_names *names);

/* How often each text has been met. Start from zero. */
typedef struct survey_tally {
    struct survey_slot {
        char *text;
        int count;
    } * slots;
    int count, capacity;
} survey_tally;

/* Counts the text once more, and returns its count. */
int survey_count(survey_tally *tally, const char *text);
/* Puts the texts in the first `count` slots, the commonest first. It counts no more after that. */
void survey_rank(survey_tally *tally);
void survey_free_tally(survey_tally *tally);

/* Writes `folder`/`path` and the folders that lead to it; `folder` may be NULL. It prints its own
 * message when it returns false, as for a file that exists without `force`. */
bool survey_save(const char *folder, const char *path, const void *bytes, size_t size, bool force);

/* A byte of a path, with no regard to letter case or the kind of slash. */
static inline int survey_fold(char c) {
    return c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* On a terminal only. */
void survey_show_progress(int done, int total);
/* Call it before each of many files. It shows progress on a terminal, and bounds the cache. */
void survey_advance(ct_assets *assets, int done, int total);
/* Wipes the progress line, if there is one. */
void survey_clear_progress(void);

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

bool survey_is_media(ct_asset_kind kind);
/* Decodes a texture or a sound the first time it is asked. NULL if it is whole. */
const ct_error *survey_media_fault(survey_notes *notes, ct_assets *assets, const ct_asset *asset);

/* Whether an earlier reference of the asset has the same path as this one. */
bool survey_is_repeat(const ct_asset *asset, int reference);

#endif
