/* Listing and extracting. */
#include "cli/inputs.h"
#include "cli/json.h"
#include "cli/pck/pck.h"
#include "cli/progress.h"
#include "cli/saver.h"

/* Opens it, unless the patterns take nothing from it. */
static ct_pck *open_archive(const cli_context *cli, const char *file, const pck_request *request) {
    ct_error error = {0};
    ct_pck *pck = ct_pck_open(file, &(ct_pck_options){.keys = cli->keys}, &error);
    if (!pck) cli_fail(&error);
    if (!pck || request->patterns.count == 0) return pck;
    for (int i = 0; i < ct_pck_get_info(pck).entry_count; i++) {
        if (pck_takes(request, ct_pck_get_entry(pck, i).path)) return pck;
    }
    cli_fail_with("%s: holds nothing that matches", file);
    ct_pck_close(pck);
    return NULL;
}

static void write_heading(cli_json *json, const ct_pck_info *info) {
    cli_json_object(json, NULL);
    cli_json_text(json, "kind", "archive");
    cli_json_text(json, "version", (char[]){'2', '.', (char)('0' + info->version % 10), '\0'});
    cli_json_integer(json, "game", info->game);
    cli_json_bool(json, "scrambled", info->scrambled);
    cli_json_integer(json, "parts", info->part_count);
    cli_json_integer(json, "size", (int64_t)info->size);
    cli_json_array(json, "entries");
}

int pck_list(cli_context *cli, const char *file, const pck_request *request) {
    ct_pck *pck = open_archive(cli, file, request);
    if (!pck) return CLI_BAD_INPUT;
    ct_pck_info info = ct_pck_get_info(pck);
    cli_json json = {.stream = stdout};
    if (request->as_json) write_heading(&json, &info);
    for (int i = 0; i < info.entry_count; i++) {
        ct_pck_entry entry = ct_pck_get_entry(pck, i);
        if (!pck_takes(request, entry.path)) continue;
        if (request->as_json) {
            cli_json_object(&json, NULL);
            cli_json_text(&json, "path", entry.path);
            cli_json_integer(&json, "size", entry.size);
            cli_json_integer(&json, "stored_size", entry.stored_size);
            cli_json_end(&json);
        } else {
            printf("%10lu  ", (unsigned long)entry.size);
            cli_print_text(stdout, entry.path);
            putchar('\n');
        }
    }
    while (json.depth > 0) cli_json_end(&json);
    ct_pck_close(pck);
    return CLI_DONE;
}

static void extract_entry(const ct_pck *pck, const char *file, int index, const char *folder,
                          cli_saver *saver) {
    ct_pck_entry entry = ct_pck_get_entry(pck, index);
    ct_error error = {0};
    ct_buffer bytes;
    if (entry.escapes) {
        cli_fail_with("%s: \"%s\" would land outside the folder, and is left out", file,
                      entry.path);
    } else if (ct_pck_read(pck, index, &bytes, &error) != CT_OK) {
        cli_fail(&error);
    } else {
        cli_saver_add(saver, folder, entry.path, bytes.bytes, bytes.size);
        ct_buffer_free(&bytes);
    }
}

int pck_extract(cli_context *cli, const char *file, const pck_request *request) {
    ct_pck *pck = open_archive(cli, file, request);
    if (!pck) return CLI_BAD_INPUT;
    for (int i = 0; i < ct_pck_get_info(pck).part_count; i++) {
        char part[CLI_PATH_SIZE];
        if (ct_pck_part_name(file, i, part, sizeof part)) cli_inputs_add(part);
    }
    int count = ct_pck_get_info(pck).entry_count, wanted = 0;
    cli_saver *saver = cli_saver_create(cli_overwrite_if(request->force));
    for (int i = 0; i < count; i++) {
        if (!pck_takes(request, ct_pck_get_entry(pck, i).path)) continue;
        if (++wanted % CLI_PROGRESS_STRIDE == 0) cli_progress_show(i, count);
        extract_entry(pck, file, i, request->out, saver);
    }
    ct_pck_close(pck);
    int saved = cli_saver_close(saver);
    cli_progress_clear();
    printf("extracted %d of %d files\n", saved, wanted);
    return saved == wanted ? CLI_DONE : CLI_BAD_INPUT;
}
