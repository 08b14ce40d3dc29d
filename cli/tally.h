/* How often each text has been met. Start from zero. */
#ifndef CT_CLI_TALLY_H
#define CT_CLI_TALLY_H

#include "cli/cli.h"

typedef struct cli_tally {
    struct cli_tally_slot {
        char *text;
        int count;
    } * slots;
    int count, capacity;
} cli_tally;

/* Counts the text once more, and returns its count. */
int cli_tally_count(cli_tally *tally, const char *text);
bool cli_tally_has(const cli_tally *tally, const char *text);
/* Puts the texts in the first `count` slots, the commonest first. It counts no more after that. */
void cli_tally_rank(cli_tally *tally);
void cli_tally_free(cli_tally *tally);

#endif
