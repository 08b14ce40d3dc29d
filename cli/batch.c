#include "cli/batch.h"

#include "cli/memory.h"
#include "cli/progress.h"
#include "cli/system.h"
#include "cli/tally.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILES_IN_A_RUN = 16,      /* neighbours share references, so one thread takes several */
    FILES_FOR_A_THREAD = 128, /* in one round */
    MOST_CHOSEN_THREADS = 16,
    FEWEST_SUMMARISED = 10
};

typedef struct batch_item {
    batch_problem *problems;
    int count;
} batch_item;

typedef struct round {
    batch *work;
    batch_worker *workers;
    batch_item *items;
    int first, end;
    atomic_int next;
} batch_round;

cli_option batch_threads_option(batch *work) {
    return (cli_option){"--threads",
                        "N",
                        "how many files to work on at once; default: by the processor",
                        .integer = &work->threads,
                        .min = 1,
                        .max = CT_MAX_THREADS};
}

void batch_note(batch_worker *worker, bool is_error, const ct_error *error) {
    batch_item *item = worker->item;
    if ((item->count & (item->count - 1)) == 0) {
        item->problems =
            cli_resize(item->problems, (size_t)item->count * 2 + 1, sizeof(batch_problem));
    }
    item->problems[item->count++] = (batch_problem){is_error, *error};
}

static void hear(void *worker, const ct_error *problem) {
    batch_note(worker, false, problem);
}

/* What is left of a message without its names and numbers. */
static void generalise(const batch_problem *problem, char *cause, size_t size) {
    size_t used = (size_t)snprintf(cause, size, "%s: ", problem->is_error ? "error" : "warning");
    const char *inner = strstr(problem->error.cause, " left out: ");
    for (const char *at = problem->error.cause; *at && *at != ';' && used + 8 < size; at++) {
        const char *quote = *at == '"' ? strchr(at + 1, '"') : NULL;
        size_t digits = strspn(at, "0123456789");
        if (inner && at > inner && *at == ':') break;
        if (quote || digits) {
            used += (size_t)snprintf(cause + used, size - used, "%s", quote ? "\"...\"" : "N");
            at = quote ? quote : at + digits - 1;
        } else {
            cause[used++] = *at;
        }
    }
    cause[used] = '\0';
}

void batch_report(batch *work, const batch_problem *problem) {
    const ct_error *error = &problem->error;
    char text[sizeof *error];
    snprintf(text, sizeof text, "%d %d %s %s", problem->is_error, error->line, error->file,
             error->cause);
    if (cli_tally_count(&work->problems, text) > 1) return;
    ++*(problem->is_error ? &work->errors : &work->warnings);
    generalise(problem, text, sizeof text);
    cli_tally_count(&work->causes, text);
    cli_progress_clear();
    work->print(work->user, problem);
}

static void run_worker(void *data, int number) {
    batch_round *r = data;
    batch_worker *worker = &r->workers[number];
    for (int start; (start = atomic_fetch_add(&r->next, FILES_IN_A_RUN)) < r->end;) {
        for (int i = start; i < start + FILES_IN_A_RUN && i < r->end; i++) {
            worker->item = &r->items[i - r->first];
            r->work->work(r->work->user, worker, i);
        }
    }
    ct_assets_unload(worker->assets);
}

static void run_rounds(batch_round *r, const ct_tasks *tasks, int threads, int count) {
    batch *work = r->work;
    int size = threads * FILES_FOR_A_THREAD;
    r->items = cli_resize(NULL, (size_t)size, sizeof(batch_item));
    for (r->first = 0; r->first < count; r->first = r->end) {
        if (r->first > 0) cli_progress_show(r->first, count);
        memset(r->items, 0, (size_t)size * sizeof(batch_item));
        r->end = count - r->first < size ? count : r->first + size;
        r->next = r->first;
        if (tasks->run) tasks->run(tasks->user, run_worker, r, threads);
        if (!tasks->run) run_worker(r, 0);
        for (int i = r->first; i < r->end; i++) {
            batch_item *item = &r->items[i - r->first];
            for (int j = 0; j < item->count; j++) batch_report(work, &item->problems[j]);
            free(item->problems);
            if (work->finish) work->finish(work->user, i);
        }
    }
    free(r->items);
    cli_progress_clear();
}

static int choose_threads(const batch *work, const cli_context *cli, int count) {
    if (cli->hooks) return 1; /* addons serve one ct_assets */
    if (work->threads > 0) return (int)work->threads;
    int threads = cli_processor_count();
    if (threads > MOST_CHOSEN_THREADS) threads = MOST_CHOSEN_THREADS;
    return threads < 1 + count / FILES_FOR_A_THREAD ? threads : 1 + count / FILES_FOR_A_THREAD;
}

bool batch_run(batch *work, cli_context *cli, int count) {
    int threads = choose_threads(work, cli, count);
    batch_worker workers[CT_MAX_THREADS] = {0};
    ct_error error = {0};
    ct_tasks tasks = {0};
    bool ready = ct_thread_pool_start(threads, &tasks, &error) == CT_OK;
    for (int i = 0; i < threads && ready; i++) {
        workers[i] = (batch_worker){.reporter = {hear, &workers[i]}, .number = i};
        ready = (workers[i].assets =
                     i ? ct_assets_fork(cli->assets, &workers[i].reporter, &error) : cli->assets);
    }
    ct_reporter reporter = cli->reporter;
    cli->reporter = workers[0].reporter;
    if (ready) run_rounds(&(batch_round){.work = work, .workers = workers}, &tasks, threads, count);
    cli->reporter = reporter;
    for (int i = 1; i < threads; i++) ct_assets_destroy(workers[i].assets);
    ct_thread_pool_stop(&tasks);
    if (!ready) cli_fail(&error);
    return ready;
}

void batch_free(batch *work) {
    cli_tally_free(&work->problems);
    cli_tally_free(&work->causes);
}

void batch_print_causes(batch *work, FILE *stream) {
    if (work->errors + work->warnings < FEWEST_SUMMARISED) return;
    cli_tally_rank(&work->causes);
    fputs("\nBy cause:\n", stream);
    for (int i = 0; i < work->causes.count; i++) {
        fprintf(stream, "%7d  ", work->causes.slots[i].count);
        cli_print_text(stream, work->causes.slots[i].text);
        fputc('\n', stream);
    }
}

void batch_write_causes(batch *work, cli_json *json) {
    cli_tally_rank(&work->causes);
    cli_json_array(json, "causes");
    for (int i = 0; i < work->causes.count; i++) {
        cli_json_object(json, NULL);
        cli_json_text(json, "cause", work->causes.slots[i].text);
        cli_json_integer(json, "count", work->causes.slots[i].count);
        cli_json_end(json);
    }
    cli_json_end(json);
}
