#include "cantrip/document.h"
#include "cantrip/skill.h"
#include "cli/commands.h"
#include "cli/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct name_list {
    char **items;
    size_t count;
    bool out_of_memory;
} name_list;

typedef struct conversion {
    cli_context *cli;
    const char *to; /* "json", "angelica", or NULL for whichever a file is not */
    bool force;
    name_list inputs, outputs; /* of a folder */
} conversion;

static void add_name(name_list *list, const char *name) {
    size_t size = strlen(name) + 1;
    char **items = realloc(list->items, (list->count + 1) * sizeof *items);
    if (items) list->items = items;
    char *copy = items ? malloc(size) : NULL;
    if (copy) items[list->count++] = memcpy(copy, name, size);
    list->out_of_memory |= !copy;
}

static bool has_name(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], name) == 0) return true;
    }
    return false;
}

static void free_names(name_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
}

static const char *extension_for(const conversion *work, const ct_document *document) {
    bool json = work->to ? strcmp(work->to, "json") == 0
                         : !cli_has_extension(ct_document_extension(document), ".json");
    const ct_skill_def *skill = ct_document_skill(document);
    if (!skill) return json ? ".effect.json" : ".gfx";
    return json ? ".skill.json" : skill->angelica.format == CT_SKILL_ATT ? ".att" : ".sgc";
}

static int stem_length(const char *name) {
    static const char *const endings[] = {".effect.json", ".skill.json", ".json",
                                          ".gfx",         ".sgc",        ".att"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (cli_has_extension(name, endings[i])) return (int)(strlen(name) - strlen(endings[i]));
    }
    return (int)strlen(name);
}

static int save(conversion *work, const ct_document *document, const char *path) {
    ct_error error = {0};
    struct stat existing;
    if (has_name(&work->outputs, path)) {
        return cli_fail_with("%s: two files would both be converted to this", path);
    }
    if (!work->force && stat(path, &existing) == 0) {
        return cli_fail_with("%s: already exists; add --force to replace it", path);
    }
    ct_buffer text;
    if (ct_document_write(document, path, &text, &error) != CT_OK) return cli_fail(&error);
    bool saved = cli_make_parent_folders(path) && cli_write_file(path, text.bytes, text.size);
    ct_buffer_free(&text);
    if (saved) add_name(&work->outputs, path);
    return saved ? CLI_DONE : CLI_BAD_INPUT;
}

/* With `relative`, the result goes there within the folder `out`, under its new extension. */
static int convert(conversion *work, const char *name, const char *out, const char *relative) {
    ct_error error = {0};
    ct_document *document = cli_read_document(work->cli, name, &error);
    if (!document) return cli_fail(&error);
    char path[CLI_PATH_SIZE];
    int length = relative ? snprintf(path, sizeof path, "%s%s%.*s%s", out,
                                     cli_has_extension(out, "/") ? "" : "/", stem_length(relative),
                                     relative, extension_for(work, document))
                          : snprintf(path, sizeof path, "%s", out);
    int status = length < (int)sizeof path ? save(work, document, path)
                                           : cli_fail_with("%s: the new path is too long", name);
    ct_document_destroy(document);
    return status;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static const char *last_part(const char *name) {
    const char *part = name + strlen(name);
    while (part > name && !is_slash(part[-1])) part--;
    return part;
}

/* What follows `folder` in a listed name, which has its mount in front if it came from one. */
static const char *within(const char *name, const char *folder) {
    size_t length = strlen(folder);
    while (length > 0 && is_slash(folder[length - 1])) length--;
    for (const char *at = name; *at; at++) {
        if (at > name && !is_slash(at[-1])) continue;
        size_t i = 0;
        while (i < length && (is_slash(at[i]) ? is_slash(folder[i])
                                              : tolower((unsigned char)at[i]) ==
                                                    tolower((unsigned char)folder[i]))) {
            i++;
        }
        if (i == length && is_slash(at[i])) return at + i + 1;
    }
    return strcmp(folder, ".") == 0 || strcmp(folder, "./") == 0 ? name : last_part(name);
}

static void collect(void *user, const char *name) {
    ct_document_kind kind = ct_document_kind_of_name(name);
    if (kind == CT_DOCUMENT_EFFECT || kind == CT_DOCUMENT_SKILL) add_name(user, name);
}

static int convert_folder(conversion *work, const char *in, const char *out) {
    if (work->inputs.out_of_memory) return cli_fail_with("out of memory");
    if (work->inputs.count == 0) return cli_fail_with("%s: holds no effects or skills", in);
    size_t converted = 0;
    for (size_t i = 0; i < work->inputs.count; i++) {
        const char *name = work->inputs.items[i];
        converted += convert(work, name, out, within(name, in)) == CLI_DONE;
    }
    printf("converted %zu of %zu files\n", converted, work->inputs.count);
    return converted == work->inputs.count ? CLI_DONE : CLI_BAD_INPUT;
}

static bool is_folder(const char *path) {
    struct stat status;
    return cli_has_extension(path, "/") || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

int convert_command(cli_context *cli, cli_arguments arguments) {
    conversion work = {.cli = cli};
    const cli_option options[] = {
        {"--to", "json|angelica", "what to write into a folder; by default, what each file is not",
         .text = &work.to, .choices = (const char *const[]){"json", "angelica", NULL}},
        {"--force", NULL, "replace files that already exist", .flag = &work.force},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    const char *in = arguments.items[0], *out = arguments.items[1];
    if (!*in || !*out) return cli_wrong_usage(cli, "IN and OUT must not be empty");

    int status;
    if (ct_assets_list(cli->assets, in, collect, &work.inputs, NULL) != CT_ERROR_NOT_FOUND) {
        status = convert_folder(&work, in, out);
    } else if (is_folder(out)) {
        status = convert(&work, in, out, last_part(in));
    } else if (work.to) {
        status = cli_wrong_usage(cli, "--to is for folders; a file's extension chooses its format");
    } else {
        status = convert(&work, in, out, NULL);
    }
    free_names(&work.inputs);
    free_names(&work.outputs);
    return status;
}
