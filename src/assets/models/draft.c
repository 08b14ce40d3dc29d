#include "assets/models/draft.h"

#include "assets/path.h"

#include <stdio.h>
#include <string.h>

void ct_draft_fail(ct_draft *draft, const ct_source *in, ct_result code, const char *format, ...) {
    if (!ct_draft_ok(draft)) return;
    va_list arguments;
    va_start(arguments, format);
    draft->result = ct_fail_at_v(draft->load->error, code, in->asset.name, 0, format, arguments);
    va_end(arguments);
}

void *ct_draft_allocate(ct_draft *draft, int count, size_t size) {
    return draft->result == CT_OK ? ct_load_allocate(draft->load, (size_t)count + 1, size) : NULL;
}

void *ct_draft_grow(ct_draft *draft, const void *items, int count, int extra, size_t size) {
    void *grown = ct_draft_allocate(draft, count + extra, size);
    if (grown && count > 0) memcpy(grown, items, (size_t)count * size);
    return grown;
}

const char *ct_draft_text(ct_draft *draft, const char *format, ...) {
    char text[CT_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *kept = ct_draft_grow(draft, text, (int)strlen(text), 0, 1);
    return kept ? kept : "";
}

const char *ct_draft_stem(ct_draft *draft, const ct_source *source) {
    const char *name = ct_path_name(source->asset.path);
    const char *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    if (ct_path_ends_with(name, ".rig.json")) length -= strlen(".rig");
    return ct_draft_text(draft, "%.*s", (int)length, name);
}

const ct_source *ct_draft_probe(ct_draft *draft, const ct_source *from, const char *folder,
                                const char *path) {
    return draft->result == CT_OK ? ct_load_probe(draft->load, from, folder, path) : NULL;
}

const ct_document *ct_draft_parse(ct_draft *draft, const ct_source *source) {
    ct_load *load = draft->load;
    if (!ct_draft_ok(draft)) return NULL;
    ct_file file = {0};
    draft->result = ct_load_read(load, source, &file, load->error);
    if (draft->result != CT_OK) return NULL;
    ct_document *document = ct_load_parse(load, &file);
    ct_assets_close_file(load->assets, &file);
    if (!document) {
        draft->result = load->error->code;
    } else if (!ct_array_append(draft->documents, &document, 1)) {
        ct_document_destroy(document);
        load->out_of_memory = true;
        return NULL;
    }
    return document;
}

const void *ct_draft_content(ct_draft *draft, const ct_source *source, ct_document_kind kind) {
    const ct_document *document = ct_draft_parse(draft, source);
    const void *content = ct_document_content(document, kind);
    if (content || !document) return content;
    const ct_format *const *format = ct_formats;
    while ((*format)->kind != kind) format++;
    ct_draft_fail(draft, source, CT_ERROR_INVALID, "is a %s file, where a %s is needed",
                  ct_document_extension(document), (*format)->extension);
    return NULL;
}

const ct_source *ct_draft_texture(ct_draft *draft, const ct_source *from, const char *const *paths,
                                  ct_mesh_def *mesh) {
    const ct_source *found = NULL;
    const char *path = paths[0];
    for (int i = 0; paths[i] && !found; i++) {
        found = ct_draft_probe(draft, from, CT_FOLDER_BESIDE, paths[i]);
        if (found) path = paths[i];
    }
    ct_load_mention(draft->load,
                    &(ct_link){CT_ASSET_TEXTURE, CT_FOLDER_BESIDE, path, mesh->name, .from = from});
    char missing[CT_PATH_SIZE];
    if (!ct_reference_path(missing, from, CT_FOLDER_BESIDE, path)) missing[0] = '\0';
    mesh->texture = found ? found->asset.path : ct_draft_text(draft, "%s", missing);
    return found;
}

static void link_child(ct_draft *draft, const ct_source *from, ct_child_def *child) {
    const char *folder = CT_FOLDER_BESIDE;
    const ct_source *source = ct_draft_probe(draft, from, folder, child->path);
    if (!source) {
        folder = NULL;
        source = ct_draft_probe(draft, from, folder, child->path);
    }
    if (source && !source->loading) {
        ct_error problem = {0};
        if (draft->load->depth > CT_MAX_CHILD_DEPTH * 4 ||
            ct_assets_load(draft->load->assets, (ct_source *)source, CT_ASSET_MODEL, draft->load,
                           &problem) == CT_OK ||
            !strstr(problem.cause, CT_INCLUDE_EACH_OTHER)) {
            source = NULL;
        }
    }
    if (source) {
        ct_draft_fail(draft, from, CT_ERROR_INVALID,
                      "child \"%s\" is %s, which leads round in a circle: " CT_INCLUDE_EACH_OTHER,
                      child->hanger, ct_path_name(source->asset.name));
        return;
    }
    child->rig = ct_load_definition(
        draft->load, &(ct_link){CT_ASSET_MODEL, folder, child->path, child->hanger, .from = from});
}

static void link_cue(ct_draft *draft, const ct_source *from, const char *user, ct_cue_def *cue) {
    ct_load *load = draft->load;
    if (cue->type == CT_CUE_EFFECT) {
        cue->effect.effect =
            ct_load_definition(load, &(ct_link){CT_ASSET_EFFECT, CT_FOLDER_EFFECTS,
                                                cue->effect.path, user, .from = from});
    } else if (cue->type == CT_CUE_ATTACK) {
        const char *folder =
            ct_path_ends_with(cue->skill_path, ".att") ? CT_FOLDER_ATTACKS : CT_FOLDER_SKILLS;
        cue->skill = ct_load_definition(
            load, &(ct_link){CT_ASSET_SKILL, folder, cue->skill_path, user, .from = from});
    } else if (cue->type == CT_CUE_SOUND) {
        for (int i = 0; i < cue->sound.path_count; i++) {
            ct_load_mention(load, &(ct_link){CT_ASSET_SOUND, CT_FOLDER_SOUNDS, cue->sound.paths[i],
                                             user, .from = from});
        }
        ct_load_mention(
            load, &(ct_link){CT_ASSET_AUDIO_EVENT, NULL, cue->sound.event, user, .from = from});
    }
}

/* Appends a list to one of the draft's, and returns the first new item; NULL after an error. */
static void *append(ct_draft *draft, void *list, int *count, const void *more, int extra,
                    size_t size) {
    const void *old;
    memcpy(&old, list, sizeof old);
    char *grown = ct_draft_grow(draft, old, *count, extra, size);
    if (!grown) return NULL;
    memcpy(list, &grown, sizeof grown);
    grown += (size_t)*count * size;
    if (extra > 0) memcpy(grown, more, (size_t)extra * size);
    *count += extra;
    return grown;
}

#define APPEND(items, count)                                                                       \
    append(draft, &draft->def.items, &draft->def.count, more->items, more->count,                  \
           sizeof *more->items)

void ct_draft_add(ct_draft *draft, const ct_source *from, const ct_rig_def *more) {
    APPEND(hooks, hook_count);
    APPEND(sockets, socket_count);
    APPEND(drivers, driver_count);
    APPEND(snaps, snap_count);
    APPEND(chains, chain_count);
    APPEND(hitboxes, hitbox_count);
    APPEND(layers, layer_count);
    ct_child_def *children = APPEND(children, child_count);
    ct_action_def *actions = APPEND(actions, action_count);
    ct_cue_def *idle = APPEND(idle_effects, idle_effect_count);
    if (!children || !actions || !idle) return;
    for (int i = 0; i < more->child_count && ct_draft_ok(draft); i++)
        link_child(draft, from, &children[i]);
    for (int i = 0; i < more->idle_effect_count; i++) link_cue(draft, from, "idle", &idle[i]);
    for (int i = 0; i < more->action_count; i++) {
        ct_cue_def *cues =
            ct_draft_grow(draft, actions[i].cues, actions[i].cue_count, 0, sizeof *cues);
        for (int c = 0; cues && c < actions[i].cue_count; c++)
            link_cue(draft, from, actions[i].name, &cues[c]);
        actions[i].cues = cues;
    }
}

int ct_draft_line(const ct_draft *draft, const void *part) {
    int line = ct_document_line(draft->load->document, part);
    const ct_document *const *documents = draft->documents->items;
    for (int i = 0; i < draft->documents->count && !line; i++)
        line = ct_document_line(documents[i], part);
    return line;
}
