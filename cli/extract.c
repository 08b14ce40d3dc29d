/* Copying a file with all that it needs, laid out as a game folder. */
#include "cantrip/editor.h"
#include "cantrip/effect.h"
#include "cli/commands.h"
#include "cli/media.h"
#include "cli/memory.h"
#include "cli/names.h"
#include "cli/output.h"
#include "cli/survey.h"
#include "cli/tally.h"

#include <stdlib.h>
#include <string.h>

typedef struct extraction {
    cli_context *cli;
    const char *out, *to;
    bool force;
    cli_tally paths;
    cli_names texts; /* the references that were rewritten */
    int saved, failed, missing;
} extraction;

/* A texture keeps its old extension too, as a game may have both a.dds and a.tga. */
static const char *ported(extraction *e, const char *path, ct_asset_kind kind) {
    char text[CLI_PATH_SIZE];
    if (!e->to || !*path) return path;
    if (kind == CT_ASSET_EFFECT || kind == CT_ASSET_SKILL) {
        snprintf(text, sizeof text, "%.*s.%s.json", cli_stem_length(path), path,
                 ct_asset_kind_name(kind));
    } else if (kind == CT_ASSET_TEXTURE && !cli_has_extension(path, ".png")) {
        snprintf(text, sizeof text, "%s.png", path);
    } else {
        return path;
    }
    cli_names_add(&e->texts, text);
    return e->texts.items[e->texts.count - 1];
}

/* Room for copies of the parts of a material that name a texture. */
typedef struct material_parts {
    ct_map_def mask, normal, second_mask;
    ct_warp_def warp, second_warp;
    ct_second_def second;
    ct_dissolve_def dissolve;
} material_parts;

#define PORT_PART(pointer, copy, path)                                                             \
    if (pointer)                                                                                   \
    (copy) = *(pointer), (pointer) = &(copy), (copy).path = ported(e, (copy).path, CT_ASSET_TEXTURE)

static void port_material(extraction *e, ct_material_def *material, material_parts *parts) {
    material->texture = ported(e, material->texture, CT_ASSET_TEXTURE);
    PORT_PART(material->mask, parts->mask, texture);
    PORT_PART(material->normal, parts->normal, texture);
    PORT_PART(material->warp, parts->warp, map.texture);
    PORT_PART(material->dissolve, parts->dissolve, map.texture);
    PORT_PART(material->second, parts->second, map.texture);
    if (!material->second) return;
    PORT_PART(parts->second.mask, parts->second_mask, texture);
    PORT_PART(parts->second.warp, parts->second_warp, map.texture);
}

/* Each list's materials' parts follow it in one block. */
static ct_element_def *ported_tree(extraction *e, const ct_element_def *list, int count) {
    ct_element_def *elements =
        cli_resize(NULL, (size_t)count, sizeof *elements + sizeof(material_parts));
    for (int i = 0; i < count; i++) {
        elements[i] = list[i];
        port_material(e, &elements[i].material, (material_parts *)(elements + count) + i);
        ct_effect_ref *nested = &elements[i].renderer.effect.nested;
        if (list[i].renderer.type == CT_RENDERER_EFFECT)
            nested->path = ported(e, nested->path, CT_ASSET_EFFECT);
        elements[i].children = ported_tree(e, list[i].children, list[i].child_count);
    }
    return elements;
}

static void free_tree(const ct_element_def *elements, int count) {
    for (int i = 0; i < count; i++) free_tree(elements[i].children, elements[i].child_count);
    free((void *)elements);
}

static bool port_field(extraction *e, ct_editor *editor, ct_editor_record record, const char *name,
                       ct_asset_kind kind, ct_error *error) {
    ct_editor_field field;
    if (!ct_editor_find(record, name, &field)) return true;
    const char *path = ported(e, ct_editor_text(&field, 0), kind);
    return ct_editor_set_text(editor, &field, 0, path, error) == CT_OK;
}

/* An editor keeps all else that the document knows, such as the encoding of its names. */
static ct_document *ported_records(extraction *e, const ct_document *document, ct_error *error) {
    ct_editor *editor = ct_editor_create(document, NULL, error);
    if (!editor) return NULL;
    ct_editor_record root = ct_editor_root(editor);
    bool done = port_field(e, editor, root, "fly.effect", CT_ASSET_EFFECT, error) &&
                port_field(e, editor, root, "hit.effect", CT_ASSET_EFFECT, error) &&
                port_field(e, editor, root, "hold.effect", CT_ASSET_EFFECT, error);
    ct_editor_field triggers;
    int trigger_count = ct_editor_find(root, "triggers", &triggers) ? triggers.count : 0;
    for (int i = 0; done && i < trigger_count; i++) {
        ct_editor_record trigger = ct_editor_item(&triggers, i);
        done = port_field(e, editor, trigger, "effect", CT_ASSET_EFFECT, error) &&
               port_field(e, editor, trigger, "cast", CT_ASSET_SKILL, error);
    }
    ct_editor_field elements;
    int count = ct_editor_find(root, "elements", &elements) ? elements.count : 0;
    for (int i = 0; done && i < count; i++) {
        ct_editor_record element = ct_editor_item(&elements, i);
        done = port_field(e, editor, element, "texture", CT_ASSET_TEXTURE, error) &&
               port_field(e, editor, element, "effect", CT_ASSET_EFFECT, error);
    }
    ct_document *result = done ? ct_editor_finish(editor, NULL, error) : NULL;
    ct_editor_destroy(editor);
    return result;
}

static ct_document *with_ported_references(extraction *e, const ct_document *document,
                                           ct_error *error) {
    if (!ct_document_effect(document)) return ported_records(e, document, error);
    ct_effect_def def = *ct_document_effect(document);
    def.elements = ported_tree(e, def.elements, def.element_count);
    ct_document *result = ct_document_from_effect(&def, NULL, error);
    free_tree(def.elements, def.element_count);
    return result;
}

static bool as_json(extraction *e, const ct_file *file, const char *path, ct_buffer *out,
                    ct_error *error) {
    ct_document *document = ct_document_read(file->bytes, file->size, file->name, NULL, error);
    bool portable =
        ct_document_skill(document) || ct_document_get_kind(document) == CT_DOCUMENT_EFFECT;
    ct_document *result = portable ? with_ported_references(e, document, error) : NULL;
    bool written = result && ct_document_write(result, path, out, error) == CT_OK;
    ct_document_destroy(result);
    ct_document_destroy(document);
    return written;
}

static bool save(extraction *e, const ct_asset *asset, const char *path, const char *place) {
    ct_error error = {0};
    ct_file file = {0};
    ct_buffer made = {0};
    bool same = strcmp(path, asset->path) == 0 &&
                (!e->to || !cli_has_extension(path, ".json") ||
                 (asset->kind != CT_ASSET_EFFECT && asset->kind != CT_ASSET_SKILL));
    bool ready =
        ct_assets_open_file(e->cli->assets, asset->name, &file, &error) == CT_OK &&
        (same || (asset->kind == CT_ASSET_TEXTURE ? cli_texture_as_png(&file, &made, &error)
                                                  : as_json(e, &file, path, &made, &error)));
    if (!ready) cli_fail(&error);
    bool saved = ready && cli_save(e->out, place, same ? file.bytes : made.bytes,
                                   same ? file.size : made.size, cli_overwrite_if(e->force));
    ct_buffer_free(&made);
    ct_assets_close_file(e->cli->assets, &file);
    return saved;
}

/* An effect with files of its own that was found beside a skill moves to gfx/, and takes those
 * along. Gives the folder that gfx/ then stands for, with its slash; or NULL. */
static const char *home_of(extraction *e, const ct_reference *reference) {
    const char *path = reference->asset->path, *name = strchr(reference->path, '/');
    if (reference->kind != CT_ASSET_EFFECT || !name || cli_has_extension(reference->path, path) ||
        !cli_has_extension(path, name))
        return NULL;
    char home[CLI_PATH_SIZE];
    snprintf(home, sizeof home, "%.*s", (int)(strlen(path) - strlen(name) + 1), path);
    cli_names_add(&e->texts, home);
    return e->texts.items[e->texts.count - 1];
}

static const char *moved(extraction *e, const char *path, const char *home) {
    size_t length = home ? strlen(home) : 0;
    if (home && strncmp(path, home, length) == 0) {
        char text[CLI_PATH_SIZE];
        snprintf(text, sizeof text, CT_FOLDER_EFFECTS "/%s", path + length);
        cli_names_add(&e->texts, text);
        return e->texts.items[e->texts.count - 1];
    }
    length -= length > 0;
    while (length > 0 && home[length - 1] != '/') length--;
    return home && strncmp(path, home, length) == 0 ? path + length : path;
}

/* Models are copied as they are, so their textures must keep their names. */
static void extract(extraction *e, const ct_asset *asset, bool in_model, const char *home,
                    int depth) {
    const char *path = in_model && asset->kind == CT_ASSET_TEXTURE
                           ? asset->path
                           : ported(e, asset->path, asset->kind);
    const char *place = moved(e, path, home);
    if (cli_tally_count(&e->paths, place) > 1) return;
    ++*(save(e, asset, path, place) ? &e->saved : &e->failed);
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *reference = &asset->references[i];
        if (reference->asset && depth < SURVEY_DEEPEST) {
            extract(e, reference->asset, asset->kind != CT_ASSET_EFFECT,
                    home ? home : home_of(e, reference), depth + 1);
        } else if (reference->kind != CT_ASSET_AUDIO_EVENT && !survey_is_repeat(asset, i)) {
            cli_warn("%s:%d: %s \"%s\" is %s", asset->name, reference->line,
                     ct_asset_kind_name(reference->kind), reference->path,
                     reference->asset ? "nested too deep" : "missing");
            e->missing++;
        }
    }
}

int extract_command(cli_context *cli, cli_arguments arguments) {
    extraction e = {.cli = cli};
    const cli_option options[] = {
        {"--out", "DIR", "the folder to copy to", .text = &e.out},
        {"--to", "json", "write skills and effects as JSON, and their textures as PNG",
         .text = &e.to, .choices = (const char *const[]){"json", NULL}},
        {"--force", NULL, "replace files that already exist", .flag = &e.force},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    if (!e.out) return cli_wrong_usage(cli, "extract needs --out DIR");
    if (cli_has_extension(arguments.items[0], ".pck")) {
        return cli_wrong_usage(cli, "to unpack an archive, use \"cantrip pck extract\"");
    }
    cli->reporter = (ct_reporter){0};
    ct_error error = {0};
    const ct_asset *asset = ct_assets_inspect(cli->assets, arguments.items[0], &error);
    if (!asset) return cli_fail(&error);
    extract(&e, asset, false, NULL, 0);
    printf("extracted %d of %d files; %d missing\n", e.saved, e.saved + e.failed, e.missing);
    cli_tally_free(&e.paths);
    cli_names_free(&e.texts);
    return e.failed > 0 ? CLI_BAD_INPUT : CLI_DONE;
}
