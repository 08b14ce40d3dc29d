#include "cli/commands.h"
#include "cli/files.h"
#include "cli/gallery/page.h"
#include "cli/names.h"
#include "cli/output.h"
#include "cli/play/system.h"
#include "cli/progress.h"
#include "cli/survey.h"

#include <stdlib.h>
#include <string.h>

/* The files that one card has been through; any more are left out of its lists. */
enum { MOST_REFERENCES = 4096, SHORT_PATH_SIZE = 48 };

typedef struct gallery {
    cli_context *cli;
    const char *folder;
    gallery_camera camera;
    cli_overwrite overwrite;
    cli_output page;
    survey_notes notes; /* a sound is `visited` once it has been copied */
    const ct_reference *seen[MOST_REFERENCES];
    int seen_count;
    int cards, faulty;
    bool has_fault;
} gallery;

static const char *inside(const gallery *g, const char *name, char path[CLI_PATH_SIZE]) {
    snprintf(path, CLI_PATH_SIZE, "%s/%s", g->folder, name);
    return path;
}

static void add_fault(gallery *g, const char *label, const char *text) {
    gallery_add_note(g->page.stream, true, label, text);
    g->has_fault = true;
}

/* Files in the gallery are numbered, so that no name from the game becomes a path or a link. */
static bool add_sound(gallery *g, const ct_asset *sound) {
    const char *extension = cli_has_extension(sound->name, ".ogg")    ? "ogg"
                            : cli_has_extension(sound->name, ".mp3")  ? "mp3"
                            : cli_has_extension(sound->name, ".flac") ? "flac"
                                                                      : "wav";
    char name[SHORT_PATH_SIZE];
    snprintf(name, sizeof name, "sounds/%d.%s", sound->index, extension);
    gallery_add_sound(g->page.stream, sound->path, name);
    survey_note *note = survey_note_of(&g->notes, sound);
    ct_file file;
    if (note->visited || ct_assets_open_file(g->cli->assets, sound->name, &file, NULL) != CT_OK)
        return true;
    note->visited = true;
    bool copied = cli_save(g->folder, name, file.bytes, file.size, g->overwrite);
    ct_assets_close_file(g->cli->assets, &file);
    return copied;
}

static void note_references(gallery *g, const ct_asset *asset) {
    for (int i = 0; i < asset->reference_count && g->seen_count < MOST_REFERENCES; i++) {
        const ct_reference *link = &asset->references[i];
        int k = 0;
        while (k < g->seen_count && strcmp(g->seen[k]->path, link->path) != 0) k++;
        if (k == g->seen_count) g->seen[g->seen_count++] = link;
    }
}

static bool add_references(gallery *g, const ct_asset *root) {
    g->seen_count = 0;
    note_references(g, root);
    for (int i = 0; i < g->seen_count; i++) {
        const ct_reference *link = g->seen[i];
        const ct_error *broken =
            link->asset ? survey_media_fault(&g->notes, g->cli->assets, link->asset) : NULL;
        if (link->kind == CT_ASSET_AUDIO_EVENT) {
            gallery_add_note(g->page.stream, false, "audio event", link->path);
        } else if (link->fault || broken) {
            add_fault(g, "broken", broken ? broken->message : link->fault);
        } else if (!link->asset) {
            add_fault(g, "missing", link->path);
        } else if (link->kind != CT_ASSET_SOUND) {
            note_references(g, link->asset);
        } else if (!add_sound(g, link->asset)) {
            return false;
        }
    }
    return true;
}

/* False only if the gallery cannot be written: a bad file gets a card that says so. */
static bool add_card(gallery *g, const char *name, ct_asset_kind kind) {
    ct_error error = {0};
    const ct_asset *asset = ct_assets_inspect(g->cli->assets, name, &error);
    gallery_thumbnail thumbnail = {0};
    if (asset) thumbnail = gallery_shoot(&g->camera, g->cli, name);
    char picture[SHORT_PATH_SIZE], path[CLI_PATH_SIZE];
    snprintf(picture, sizeof picture, "thumbnails/%d.jpg", ++g->cards);
    if (thumbnail.frames > 0 && !gallery_write_thumbnail(&g->camera, thumbnail.frames,
                                                         inside(g, picture, path), g->overwrite)) {
        return false;
    }
    g->has_fault = false;
    gallery_begin_card(g->page.stream, kind, asset ? asset->path : name, picture, &thumbnail);
    if (thumbnail.frames == 0) add_fault(g, "cannot be played", error.message);
    bool whole = !asset || add_references(g, asset);
    gallery_end_card(g->page.stream);
    g->faulty += g->has_fault;
    return whole;
}

static bool is_of_kind(const char *name, ct_asset_kind wanted) {
    ct_asset_kind kind = CT_ASSET_DATA;
    return ct_asset_kind_of_name(name, &kind) && kind == wanted;
}

static bool add_cards(gallery *g, const cli_names *names, int total) {
    static const ct_asset_kind KINDS[] = {CT_ASSET_SKILL, CT_ASSET_EFFECT};
    bool going = true;
    for (size_t k = 0; k < sizeof KINDS / sizeof *KINDS; k++) {
        for (int i = 0; going && i < names->count; i++) {
            if (!is_of_kind(names->items[i], KINDS[k])) continue;
            cli_progress_advance(g->cli->assets, g->cards, total);
            going = add_card(g, names->items[i], KINDS[k]) && !play_is_interrupted();
        }
    }
    cli_progress_clear();
    return going;
}

static bool is_gallery_page(const char *path) {
    char start[sizeof GALLERY_SIGNATURE] = "";
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    bool ours =
        fread(start, sizeof start - 1, 1, stream) == 1 && strcmp(start, GALLERY_SIGNATURE) == 0;
    fclose(stream);
    return ours;
}

static void note_numbered_file(void *found, const char *name) {
    size_t digits = strspn(name, "0123456789");
    if (digits > 0 && name[digits] == '.') snprintf(found, SHORT_PATH_SIZE, "%s", name);
}

/* Whether nothing has a name that the gallery might give to one of its files. */
static bool is_vacant(const gallery *g, const char *index) {
    static const char *const FOLDERS[] = {"thumbnails", "sounds"};
    if (cli_examine(index).exists) {
        cli_fail_with("%s is not a gallery's page; add --force to replace it", index);
        return false;
    }
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++) {
        char folder[CLI_PATH_SIZE], found[SHORT_PATH_SIZE] = "";
        cli_list_folder(inside(g, FOLDERS[i], folder), note_numbered_file, found);
        if (!*found) continue;
        cli_fail_with("%s/%s is not a gallery's; add --force to replace such files", folder, found);
        return false;
    }
    return true;
}

/* It tells the next run that what an interrupted one has left is a gallery's. */
static bool write_empty_page(gallery *g, const char *source, const char *index) {
    if (!cli_output_open(&g->page, index, g->overwrite)) return false;
    gallery_begin_page(g->page.stream, source);
    gallery_end_page(g->page.stream);
    return cli_output_commit(&g->page);
}

static int write_gallery(gallery *g, const char *source, const cli_names *names, bool force) {
    int total = 0;
    for (int i = 0; i < names->count; i++) {
        total += is_of_kind(names->items[i], CT_ASSET_SKILL) ||
                 is_of_kind(names->items[i], CT_ASSET_EFFECT);
    }
    if (total == 0) return cli_fail_with("%s: holds no skill or effect", source);
    char index[CLI_PATH_SIZE];
    bool is_new = !is_gallery_page(inside(g, "index.html", index));
    if (is_new && !force && !is_vacant(g, index)) return CLI_BAD_INPUT;
    g->overwrite = force ? CLI_OVERWRITE_FORCED : CLI_OVERWRITE_OUTPUTS;
    play_catch_signals();
    if (!gallery_camera_open(&g->camera, g->cli) || !cli_make_parent_folders(index) ||
        (!cli_examine(index).exists && !write_empty_page(g, source, index)) ||
        !cli_output_open(&g->page, index, g->overwrite)) {
        return CLI_BAD_INPUT;
    }
    gallery_begin_page(g->page.stream, source);
    if (!add_cards(g, names, total)) return CLI_BAD_INPUT;
    gallery_end_page(g->page.stream);
    if (!cli_output_commit(&g->page)) return CLI_BAD_INPUT;
    cli_print_text(stdout, index);
    printf(": %d shown, %d with faults\n", g->cards, g->faulty);
    return CLI_DONE;
}

int gallery_command(cli_context *cli, cli_arguments arguments) {
    gallery g = {.cli = cli};
    bool force = false;
    const cli_option options[] = {
        {"--out", "DIR", "the folder to write the page in", .text = &g.folder},
        {"--force", NULL, "replace files that are not an earlier gallery's", .flag = &force},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    if (!g.folder || !*g.folder) return cli_wrong_usage(cli, "gallery needs --out DIR");
    cli->reporter = (ct_reporter){0}; /* the page shows what is missing */

    const char *source = arguments.items[0];
    /* Textures are looked for in the mounts. A folder within them cannot be mounted, nor
     * need be. */
    ct_assets_mount(cli->assets, source, NULL);
    ct_error error = {0};
    cli_names names = {0};
    int status = cli_names_add_folder(&names, cli->assets, source, &error) == CT_OK
                     ? write_gallery(&g, source, &names, force)
                     : cli_fail(&error);
    cli_output_abandon(&g.page);
    gallery_camera_close(&g.camera);
    survey_free_notes(&g.notes);
    cli_names_free(&names);
    play_pass_on_interrupt();
    return status;
}
