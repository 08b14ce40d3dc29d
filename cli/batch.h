/* Work on many files at once. Threads each have assets of their own; results and problems come
 * back on the calling thread, in the order of the files, however many threads there are. */
#ifndef CT_CLI_BATCH_H
#define CT_CLI_BATCH_H

#include "cantrip/threads.h"
#include "cli/json.h"
#include "cli/tally.h"

typedef struct batch_problem {
    bool is_error;
    ct_error error;
} batch_problem;

typedef struct batch_worker {
    ct_assets *assets;
    ct_reporter reporter; /* hears warnings about the present file, as `assets` does */
    int number;           /* from 0 */
    struct batch_item *item;
} batch_worker;

typedef struct batch {
    void (*work)(void *user, batch_worker *worker, int index); /* on any thread */
    void (*finish)(void *user, int index);                     /* may be NULL */
    void (*print)(void *user, const batch_problem *problem);   /* once for each distinct one */
    void *user;
    int64_t threads; /* 0 to choose */

    int errors, warnings;
    cli_tally problems, causes;
} batch;

/* The row for --threads. */
cli_option batch_threads_option(batch *work);
/* False, after a message, if the threads cannot start. */
bool batch_run(batch *work, cli_context *cli, int count);
void batch_free(batch *work);

/* The first is for `work`, and the second for the calling thread. */
void batch_note(batch_worker *worker, bool is_error, const ct_error *error);
void batch_report(batch *work, const batch_problem *problem);

/* The problems by cause, the commonest first. As text, only when there are too many to take in. */
void batch_print_causes(batch *work, FILE *stream);
void batch_write_causes(batch *work, cli_json *json);

#endif
