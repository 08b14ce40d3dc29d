#include "cli/saver.h"

#include "cantrip/threads.h"
#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

enum { GROUP_SIZE = 64, SYNC_THREADS = 16 };

struct cli_saver {
    cli_overwrite overwrite;
    cli_output outputs[GROUP_SIZE];
    char paths[GROUP_SIZE][CLI_PATH_SIZE];
    int count, saved;
    ct_tasks tasks; /* started for the first large group */
};

cli_saver *cli_saver_create(cli_overwrite overwrite) {
    cli_saver *saver = memset(cli_resize(NULL, 1, sizeof *saver), 0, sizeof *saver);
    saver->overwrite = overwrite;
    return saver;
}

static void sync_one(void *saver, int index) {
    cli_output_sync(&((cli_saver *)saver)->outputs[index]);
}

/* Without threads, each commit syncs its own file. */
static void save_group(cli_saver *saver) {
    ct_tasks *tasks = &saver->tasks;
    if (!tasks->run && saver->count >= SYNC_THREADS)
        ct_thread_pool_start(SYNC_THREADS, tasks, NULL);
    if (tasks->run && saver->count > 0) tasks->run(tasks->user, sync_one, saver, saver->count);
    for (int i = 0; i < saver->count; i++) saver->saved += cli_output_commit(&saver->outputs[i]);
    saver->count = 0;
}

void cli_saver_add(cli_saver *saver, const char *folder, const char *path, const void *bytes,
                   size_t size) {
    cli_output *output = &saver->outputs[saver->count];
    char *whole = saver->paths[saver->count];
    if (!cli_prepare_path(whole, folder, path) || !cli_output_open(output, whole, saver->overwrite))
        return;
    if (size > 0) fwrite(bytes, 1, size, output->stream);
    cli_output_flush(output);
    if (++saver->count == GROUP_SIZE) save_group(saver);
}

int cli_saver_close(cli_saver *saver) {
    save_group(saver);
    int saved = saver->saved;
    ct_thread_pool_stop(&saver->tasks);
    free(saver);
    return saved;
}
