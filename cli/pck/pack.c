/* Packing a folder into an archive, and updating an archive from one. */
#include "cli/files.h"
#include "cli/pck/parts.h"
#include "cli/pck/pck.h"
#include "cli/progress.h"

#include <string.h>

enum { LEADLESS_VERSION = 21, EMPTY_ARCHIVE_BYTES = 280 };

typedef struct packing {
    const pck_request *request;
    const char *folder;
    ct_pck *old; /* NULL if there is none that can be read */
    pck_parts *parts;
    int file_count;
    int left_count; /* of the old entries that the folder lacks */
    bool reported;
} packing;

static bool write_part(void *user, int index, uint32_t offset, const void *bytes, size_t size) {
    packing *p = user;
    p->reported = !pck_parts_write(p->parts, index, offset, bytes, size);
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

static bool could_hold_entries(const char *archive) {
    char second[CLI_PATH_SIZE];
    ct_pck_part_name(archive, 1, second, sizeof second);
    cli_file_facts first = cli_examine(archive);
    return first.exists && (first.size > EMPTY_ARCHIVE_BYTES || cli_examine(second).exists);
}

/* False, after a message, if what is there must not be replaced. */
static bool open_old(packing *p, const cli_context *cli) {
    const pck_request *request = p->request;
    ct_error error = {0};
    p->old = ct_pck_open(request->out, &(ct_pck_options){.keys = cli->keys}, &error);
    if (p->old || (!request->updates && !could_hold_entries(request->out))) return true;
    bool lacks_keys = error.code == CT_ERROR_UNSUPPORTED && !cli->keys_text;
    if (request->force && !request->updates && !lacks_keys) return true;
    cli_fail(&error);
    if (!request->updates) {
        cli_fail_with("%s is left as it is; %s", request->out,
                      lacks_keys ? "add --keys, so that its game can read the new one"
                                 : "add --force to replace it with all that it may hold");
    }
    return false;
}

static ct_pck_writer_def describe_writer(packing *p, const cli_context *cli) {
    ct_pck_info old = p->old ? ct_pck_get_info(p->old) : (ct_pck_info){0};
    ct_pck_writer_def def = p->request->writer;
    def.write = write_part;
    def.takes = takes;
    def.progress = progress;
    def.user = p;
    def.keys = cli->keys_text ? cli->keys : old.keys;
    if (!def.version) def.version = old.version;
    if (old.scrambled && !p->request->unscrambles) def.scrambled = true;
    return def;
}

static bool fail(const packing *p, const ct_error *error) {
    if (!p->reported) cli_fail(error);
    return false;
}

/* The old entries that the folder lacks are copied by an update, and dropped only by force. */
static bool settle_old_entries(packing *p, ct_pck_writer *writer) {
    const pck_request *request = p->request;
    int count = p->old ? ct_pck_get_info(p->old).entry_count : 0;
    const char *example = NULL;
    for (int i = 0; i < count; i++) {
        const char *path = ct_pck_get_entry(p->old, i).path;
        if (ct_pck_writer_has(writer, path)) continue;
        if (p->left_count++ == 0) example = path;
        if (!request->updates) continue;
        if (p->left_count % CLI_PROGRESS_STRIDE == 0) cli_progress_show(i, count);
        ct_error error = {0};
        if (ct_pck_writer_copy(writer, p->old, i, &error) != CT_OK) return fail(p, &error);
    }
    if (!example || request->updates || request->force) return true;
    cli_fail_with("%s: packing would drop %d of its %d entries, such as \"%s\"; use \"cantrip pck "
                  "update\" to keep them, or add --force",
                  request->out, p->left_count, count, example);
    return false;
}

static bool write_archive(packing *p, ct_pck_writer *writer) {
    ct_error error = {0};
    ct_result added = ct_pck_writer_add_folder(writer, p->folder, &error);
    cli_progress_clear();
    if (added != CT_OK) return fail(p, &error);
    if (p->file_count == 0) {
        cli_fail_with("%s: holds no files to pack", p->folder);
        return false;
    }
    return settle_old_entries(p, writer) &&
           (ct_pck_writer_finish(writer, &error) == CT_OK || fail(p, &error));
}

static void print_summary(const packing *p, int old_count) {
    int replaced = old_count - p->left_count;
    if (p->request->updates) {
        printf("replaced %d, added %d and kept %d files\n", replaced, p->file_count - replaced,
               p->left_count);
        return;
    }
    printf("packed %d file%s", p->file_count, p->file_count == 1 ? "" : "s");
    if (p->left_count > 0) printf(", and dropped %d", p->left_count);
    putchar('\n');
}

static int replace_archive(const cli_context *cli, const char *folder, const pck_request *request) {
    packing p = {.request = request, .folder = folder};
    if (!open_old(&p, cli)) return CLI_BAD_INPUT;
    int old_count = p.old ? ct_pck_get_info(p.old).entry_count : 0;
    p.parts = pck_parts_create(request->out);
    ct_pck_writer_def def = describe_writer(&p, cli);
    ct_error error = {0};
    ct_pck_writer *writer = ct_pck_writer_create(&def, &error);
    bool whole = writer ? write_archive(&p, writer) : fail(&p, &error);
    cli_progress_clear();
    ct_pck_writer_destroy(writer);
    whole = whole && pck_parts_finish(p.parts, p.old, def.version != LEADLESS_VERSION);
    ct_pck_close(p.old); /* Windows replaces no file that is open */
    whole = whole && pck_parts_commit(p.parts);
    pck_parts_destroy(p.parts);
    if (whole) print_summary(&p, old_count);
    return whole ? CLI_DONE : CLI_BAD_INPUT;
}

int pck_pack(cli_context *cli, const char *folder, const pck_request *request) {
    if (!cli_has_extension(request->out, ".pck") || strlen(request->out) + 8 > CLI_PATH_SIZE) {
        return cli_wrong_usage(cli, "--out must name a .pck file");
    }
    if (!request->updates && !cli_make_parent_folders(request->out)) return CLI_BAD_INPUT;
    cli_lock lock;
    cli_lock_take(&lock, request->out);
    int status = replace_archive(cli, folder, request);
    cli_lock_release(&lock);
    return status;
}
