/* Loading any kind of model file as a rig. */
#include "assets/effect_links.h"
#include "assets/models/draft.h"
#include "assets/path.h"

#include <string.h>

static bool begins_with(const ct_file *file, const char *start) {
    return file->size >= strlen(start) && memcmp(file->bytes, start, strlen(start)) == 0;
}

static bool is_imported(const ct_file *file) {
    return begins_with(file, "glTF") || begins_with(file, "Kaydara FBX") ||
           begins_with(file, "; FBX") || ct_path_ends_with(file->name, ".gltf") ||
           ct_path_ends_with(file->name, ".glb") || ct_path_ends_with(file->name, ".fbx") ||
           ct_model_has_frames(file->name);
}

static void draft_imported(ct_draft *draft, const ct_source *source, const ct_file *file) {
    if (ct_model_has_frames(file->name)) {
        ct_draft_first_frame(draft, file);
    } else {
        ct_draft_import(draft, source, file);
    }
}

static bool is_model(const ct_document *document) {
    ct_document_kind kind = ct_document_get_kind(document);
    return kind == CT_DOCUMENT_RIG || kind == CT_DOCUMENT_SKELETON ||
           kind == CT_DOCUMENT_SKIN_MODEL || kind == CT_DOCUMENT_MODEL;
}

static void draft_document(ct_draft *draft, const ct_source *source, const ct_document *document) {
    ct_document_kind kind = ct_document_get_kind(document);
    const void *content = ct_document_content(document, kind);
    if (kind == CT_DOCUMENT_RIG) {
        ct_draft_rig_file(draft, source, content);
    } else if (kind == CT_DOCUMENT_SKELETON) {
        ct_draft_skeleton(draft, content);
    } else if (kind == CT_DOCUMENT_SKIN_MODEL) {
        ct_draft_skin_model(draft, source, content, NULL, NULL);
    } else if (kind == CT_DOCUMENT_MODEL) {
        ct_draft_model(draft, source, content);
    } else {
        ct_draft_fail(draft, source, CT_ERROR_INVALID, "is not a model or a rig");
    }
}

void ct_draft_any(ct_draft *draft, const ct_source *source) {
    ct_load *load = draft->load;
    ct_file file = {0};
    draft->result = ct_load_read(load, source, &file, load->error);
    if (draft->result != CT_OK) return;
    bool imported = is_imported(&file);
    if (imported) draft_imported(draft, source, &file);
    ct_assets_close_file(load->assets, &file);
    if (!imported) draft_document(draft, source, ct_draft_parse(draft, source));
}

/* Adds the .rig.json of the same name beside a model, unless that is for another. */
static const ct_source *add_namesake(ct_draft *draft, const ct_source *model) {
    const char *path = ct_draft_text(draft, "%s.rig.json", ct_draft_stem(draft, model));
    const ct_source *source = ct_draft_probe(draft, model, CT_FOLDER_BESIDE, path);
    const ct_rig_file *file = source ? ct_draft_content(draft, source, CT_DOCUMENT_RIG) : NULL;
    if (!file) return NULL;
    if (*file->model && ct_draft_probe(draft, source, CT_FOLDER_BESIDE, file->model) != model &&
        ct_draft_probe(draft, source, NULL, file->model) != model) {
        return NULL;
    }
    ct_load_part(draft->load, &(ct_link){CT_ASSET_DATA, CT_FOLDER_BESIDE, path, .part = "rig"});
    ct_draft_overlay(draft, source, file);
    return source;
}

/* Finds the line of the first of the rig's names that a message quotes. */
typedef struct blame {
    const ct_draft *draft;
    const char *quoted;
    int line;
} blame;

static void suspect(blame *b, const char *name) {
    size_t length = name ? strlen(name) : 0;
    if (length == 0 || strncmp(b->quoted, name, length) != 0 || b->quoted[length] != '"') return;
    int line = ct_draft_line(b->draft, name);
    if (line) b->line = line;
}

static int line_of_name(const ct_draft *draft, const char *quoted) {
    const ct_rig_def *def = &draft->def;
    blame b = {draft, quoted, 0};
    for (int i = 0; i < def->joint_count; i++) suspect(&b, def->joints[i].name);
    for (int i = 0; i < def->socket_count; i++) suspect(&b, def->sockets[i].name);
    for (int i = 0; i < def->child_count; i++) suspect(&b, def->children[i].hanger);
    for (int i = 0; i < def->action_count; i++) suspect(&b, def->actions[i].name);
    for (int i = 0; i < def->snap_count; i++) {
        suspect(&b, def->snaps[i].joint);
        suspect(&b, def->snaps[i].target);
    }
    for (int i = 0; i < def->driver_count; i++) {
        suspect(&b, def->drivers[i].joint);
        suspect(&b, def->drivers[i].source);
    }
    for (int i = 0; i < def->chain_count; i++) {
        const ct_chain_def *chain = &def->chains[i];
        suspect(&b, chain->root);
        suspect(&b, chain->tip);
        for (int c = 0; c < chain->collider_count; c++) {
            suspect(&b, chain->colliders[c].joint);
            suspect(&b, chain->colliders[c].end_joint);
        }
    }
    for (int i = 0; i < def->hitbox_count; i++) {
        suspect(&b, def->hitboxes[i].shape.joint);
        suspect(&b, def->hitboxes[i].shape.end_joint);
    }
    return b.line;
}

static int line_of(const ct_draft *draft, const char *message) {
    int line = 0;
    for (const char *at = message; !line && (at = strchr(at, '"')); at++)
        line = line_of_name(draft, at + 1);
    return line;
}

/* Bones may share a track and clips a file, but the rig holds a copy for each. */
static uint64_t size_of_keys(const ct_rig_def *def) {
    enum { KEY_SIZE = sizeof(float) + sizeof(ct_quat) };
    uint64_t count = 0;
    for (int i = 0; i < def->clip_count; i++) {
        const ct_channel_def *channels = def->clips[i].channels;
        if (i > 0 && channels == def->clips[i - 1].channels) continue;
        for (int c = 0; c < def->clips[i].channel_count; c++) {
            count += (uint64_t)channels[c].position.count + channels[c].rotation.count +
                     channels[c].scale.count;
        }
    }
    return count * KEY_SIZE;
}

/* `written` is the file that a person wrote the rig's sockets and modifiers in. */
static void create(ct_draft *draft, const ct_source *written) {
    ct_load *load = draft->load;
    ct_error problem = {0};
    draft->def.name = ct_path_name(load->source->asset.name);
    draft->def.left_handed = true;
    const ct_rig *rig = ct_rig_create(&draft->def, &load->assets->def.allocator, &problem);
    load->definition = rig;
    if (!rig) {
        draft->result = ct_fail_at(load->error, problem.code, written->asset.name,
                                   line_of(draft, problem.cause), "%s", problem.cause);
    }
    for (int i = 0; ct_rig_warning(rig, i); i++) {
        const char *warning = ct_rig_warning(rig, i);
        ct_warn(&load->reporter, CT_ERROR_INVALID, written->asset.name, line_of(draft, warning),
                "%s", warning);
    }
    if (rig) ct_draft_check_cue_names(draft, rig);
}

/* Whether the file says all there is to check, without the files that it names. */
static bool stands_alone(const ct_load *load) {
    const ct_rig_file *file = ct_document_content(load->document, CT_DOCUMENT_RIG);
    return !load->document || (file && !*file->model && file->joint_count > 0 &&
                               file->clip_file_count + file->rig.child_count == 0);
}

static ct_result load_model(ct_load *load) {
    if (load->alone && !stands_alone(load)) return CT_OK;
    ct_array documents = CT_ARRAY_OF(ct_document *, &load->assets->def.allocator);
    ct_draft draft = {.load = load, .documents = &documents};
    const ct_source *namesake = NULL;
    if (load->document) {
        draft_document(&draft, load->source, load->document);
    } else {
        draft_imported(&draft, load->source, &load->file);
    }
    if (!load->alone && ct_document_get_kind(load->document) != CT_DOCUMENT_RIG) {
        namesake = add_namesake(&draft, load->source);
    }
    if (ct_draft_ok(&draft) && ct_load_spend(load, size_of_keys(&draft.def))) {
        create(&draft, namesake ? namesake : load->source);
    }
    for (int i = 0; i < documents.count; i++)
        ct_document_destroy(((ct_document **)documents.items)[i]);
    ct_array_free(&documents);
    return draft.result;
}

const ct_loader ct_model_loader = {CT_ASSET_MODEL, is_imported, is_model, load_model};
