/* Packing. Every part is written whole under a temporary name before any takes its place. */
#include "cli/memory.h"
#include "cli/pck/pck.h"
#include "cli/progress.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct part {
    char path[CLI_PATH_SIZE];
    cli_output output;
    uint32_t position;
} part;

typedef struct packing {
    const pck_request *request;
    part parts[CT_MAX_PCK_PARTS];
    int part_count, file_count;
    bool reported;
} packing;

static bool write_part(void *user, int index, uint32_t offset, const void *bytes, size_t size) {
    packing *p = user;
    part *to = &p->parts[index];
    if (index == p->part_count) {
        p->reported = !cli_make_parent_folders(to->path) || !cli_output_open(&to->output, to->path);
        if (p->reported) return false;
        p->part_count++;
    }
    FILE *stream = to->output.stream;
    p->reported = (offset != to->position && fseek(stream, (long)offset, SEEK_SET) != 0) ||
                  fwrite(bytes, 1, size, stream) != size;
    to->position = offset + (uint32_t)size;
    if (p->reported) cli_fail_with("cannot write %s: %s", to->path, strerror(errno));
    return !p->reported;
}

/* An archive holds no archives, such as its own last version. */
static bool takes(void *user, const char *path) {
    const char *extension = strrchr(path, '.');
    char start[sizeof ".pkx"];
    snprintf(start, sizeof start, "%s", extension ? extension : "");
    if (cli_has_extension(path, ".pck") || cli_has_extension(start, ".pkx")) {
        cli_warn("%s is an archive, and is left out", path);
        return false;
    }
    return pck_takes(((packing *)user)->request, path);
}

static void progress(void *user, int done, int total) {
    ((packing *)user)->file_count = total;
    if (done > 0 && done % CLI_PROGRESS_STRIDE == 0) cli_progress_show(done, total);
}

static bool commit(packing *p) {
    for (int i = 0; i < p->part_count; i++) {
        if (fflush(p->parts[i].output.stream) == 0) continue;
        cli_fail_with("cannot write %s: %s", p->parts[i].path, strerror(errno));
        return false;
    }
    for (int i = p->part_count - 1; i >= 0; i--) {
        if (!cli_output_commit(&p->parts[i].output)) return false;
    }
    /* A part left from a larger archive would be read as this one's. */
    for (int i = p->part_count; i < CT_MAX_PCK_PARTS && cli_remove_file(p->parts[i].path); i++) {}
    return true;
}

int pck_pack(cli_context *cli, const char *folder, const pck_request *request) {
    if (!cli_has_extension(request->out, ".pck") || strlen(request->out) + 8 > CLI_PATH_SIZE) {
        return cli_wrong_usage(cli, "--out must name a .pck file");
    }
    packing *p = memset(cli_resize(NULL, 1, sizeof *p), 0, sizeof *p);
    p->request = request;
    for (int i = 0; i < CT_MAX_PCK_PARTS; i++)
        ct_pck_part_name(request->out, i, p->parts[i].path, CLI_PATH_SIZE);
    ct_pck_writer_def def = request->writer;
    def.write = write_part;
    def.takes = takes;
    def.progress = progress;
    def.user = p;
    def.keys = cli->keys;

    ct_error error = {0};
    ct_pck_writer *writer = ct_pck_writer_create(&def, &error);
    bool whole = writer && ct_pck_writer_add_folder(writer, folder, &error) == CT_OK &&
                 ct_pck_writer_finish(writer, &error) == CT_OK;
    ct_pck_writer_destroy(writer);
    cli_progress_clear();
    if (!whole && !p->reported) cli_fail(&error);
    if (whole && p->file_count == 0) cli_fail_with("%s: holds no files to pack", folder);
    whole = whole && p->file_count > 0 && commit(p);
    if (whole) printf("packed %d file%s\n", p->file_count, p->file_count == 1 ? "" : "s");
    for (int i = 0; i < p->part_count; i++) cli_output_abandon(&p->parts[i].output);
    free(p);
    return whole ? CLI_DONE : CLI_BAD_INPUT;
}
