/* What `show` says of rigs and their parts. */
#include "base/name.h"
#include "fields/rig_records.h"
#include "formats/json_record.h"
#include "formats/rig_file.h"

static void begin_row(ct_json_writer *json, const char *name) {
    ct_json_begin_object(json, NULL);
    ct_json_keep_on_line(json);
    ct_json_put_string(json, "name", name);
}

void ct_describe_names(ct_json_writer *json, const char *key, const char *const *names, int count) {
    if (json->outline && count == 0) return;
    ct_json_begin_array(json, key);
    for (int i = 0; i < count; i++) ct_json_put_string(json, NULL, names[i]);
    ct_json_end(json);
}

void ct_describe_children(ct_json_writer *json, const ct_child_def *children, int count) {
    if (json->outline && count == 0) return;
    ct_json_begin_array(json, "children");
    for (int i = 0; i < count; i++) {
        begin_row(json, children[i].hanger);
        ct_json_put_string(json, "model", children[i].path);
        ct_json_put_string(json, "hook", children[i].hook);
        ct_json_put_string(json, "grip", children[i].grip);
        ct_json_end(json);
    }
    ct_json_end(json);
}

static void describe_look(ct_json_writer *json, const ct_mesh_def *mesh) {
    const float factors[] = {(float)mesh->blend.source, (float)mesh->blend.destination};
    ct_json_put_int(json, "bones", mesh->bone_count);
    ct_json_put_color(json, "color", mesh->color);
    ct_json_put_color(json, "emissive", mesh->emissive);
    ct_json_put_floats(json, "blend", factors, 2);
    ct_json_put_bool(json, "two_sided", mesh->two_sided);
}

void ct_describe_meshes(ct_json_writer *json, const ct_mesh_def *meshes, int count) {
    if (json->outline && count == 0) return;
    ct_json_begin_array(json, "meshes");
    for (int i = 0; i < count; i++) {
        begin_row(json, meshes[i].name);
        ct_json_put_int(json, "vertices", meshes[i].vertex_count);
        ct_json_put_int(json, "triangles", meshes[i].index_count / 3);
        ct_json_put_string(json, "texture", meshes[i].image ? "(embedded)" : meshes[i].texture);
        if (!json->outline) describe_look(json, &meshes[i]);
        ct_json_end(json);
    }
    ct_json_end(json);
}

static void describe_list(ct_json_writer *json, const char *key, const ct_record *record,
                          const void *items, int count) {
    if (json->outline && count == 0) return;
    ct_json_begin_array(json, key);
    for (int i = 0; i < count; i++) {
        ct_json_begin_object(json, NULL);
        ct_json_put_members(json, record, (const char *)items + (size_t)i * record->size,
                            !json->outline);
        ct_json_end(json);
    }
    ct_json_end(json);
}

void ct_describe_actions(ct_json_writer *json, const ct_rig_def *rig) {
    describe_list(json, "actions", &ct_action_record, rig->actions, rig->action_count);
    describe_list(json, "idle_effects", &ct_cue_record, rig->idle_effects, rig->idle_effect_count);
}

enum { ON_MODEL = -1, UNRESOLVED = -2 };

static int joint_of(const ct_rig_def *rig, const ct_socket_def *socket) {
    for (int i = 0; *socket->joint && i < rig->joint_count; i++) {
        if (ct_names_equal(rig->joints[i].name, socket->joint)) return i;
    }
    return *socket->joint ? UNRESOLVED : ON_MODEL;
}

static void put_branch(ct_writing *out, int depth, const char *name, const char *note) {
    ct_write_text(out, "\n");
    for (int i = 0; i <= depth; i++) ct_write_text(out, "  ");
    for (const char *c = name; *c; c++) ct_write_bytes(out, (unsigned char)*c < ' ' ? "?" : c, 1);
    ct_write_text(out, note);
}

static void put_tree(ct_writing *out, const ct_rig_def *rig, const int *socket_joints, int parent,
                     int depth) {
    for (int i = 0; i < rig->hook_count; i++) {
        if (rig->hooks[i].joint == parent) put_branch(out, depth, rig->hooks[i].name, "  [hook]");
    }
    for (int i = 0; i < rig->socket_count; i++) {
        if (socket_joints[i] != parent) continue;
        put_branch(out, depth, rig->sockets[i].name,
                   parent == UNRESOLVED ? "  [socket, unresolved]" : "  [socket]");
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].parent != parent) continue;
        put_branch(out, depth, rig->joints[i].name, "");
        put_tree(out, rig, socket_joints, i, depth + 1);
    }
}

static void describe_tree(ct_json_writer *json, const ct_rig_def *rig) {
    int socket_joints[CT_MAX_JOINTS];
    for (int i = 0; i < rig->socket_count; i++) socket_joints[i] = joint_of(rig, &rig->sockets[i]);
    ct_json_put_int(json, "hooks", rig->hook_count);
    ct_json_put_int(json, "sockets", rig->socket_count);
    ct_json_put_int(json, "joints", rig->joint_count);
    put_tree(json->out, rig, socket_joints, ON_MODEL, 0);
    put_tree(json->out, rig, socket_joints, UNRESOLVED, 0);
}

static void describe_places(ct_json_writer *json, const ct_rig_def *rig) {
    ct_json_begin_array(json, "joints");
    for (int i = 0; i < rig->joint_count; i++) {
        begin_row(json, rig->joints[i].name);
        ct_json_put_int(json, "parent", rig->joints[i].parent);
        ct_json_put_vec3(json, "position", rig->joints[i].rest.origin);
        ct_json_end(json);
    }
    ct_json_end(json);
    ct_json_begin_array(json, "hooks");
    for (int i = 0; i < rig->hook_count; i++) {
        begin_row(json, rig->hooks[i].name);
        ct_json_put_int(json, "joint", rig->hooks[i].joint);
        ct_json_put_vec3(json, "position", rig->hooks[i].frame.origin);
        ct_json_end(json);
    }
    ct_json_end(json);
    ct_json_begin_array(json, "sockets");
    for (int i = 0; i < rig->socket_count; i++) {
        int joint = joint_of(rig, &rig->sockets[i]);
        begin_row(json, rig->sockets[i].name);
        ct_json_put_int(json, "joint", joint < 0 ? -1 : joint);
        ct_json_put_bool(json, "resolved", joint != UNRESOLVED);
        ct_json_put_vec3(json, "position", rig->sockets[i].position);
        ct_json_end(json);
    }
    ct_json_end(json);
}

static void describe_clips(ct_json_writer *json, const ct_rig_def *rig) {
    if (json->outline && rig->clip_count == 0) return;
    ct_json_begin_array(json, "clips");
    for (int i = 0; i < rig->clip_count; i++) {
        begin_row(json, rig->clips[i].name);
        ct_json_put_int(json, "length_ms", llround(fmin(rig->clips[i].length_ms, 1e15)));
        ct_json_end(json);
    }
    ct_json_end(json);
}

static void describe_chains(ct_json_writer *json, const ct_rig_def *rig) {
    if (json->outline && rig->chain_count == 0) return;
    ct_json_begin_array(json, "chains");
    for (int i = 0; i < rig->chain_count; i++) {
        begin_row(json, rig->chains[i].root);
        ct_json_put_string(json, "tip", rig->chains[i].tip);
        ct_json_end(json);
    }
    ct_json_end(json);
}

void ct_describe_rig(ct_json_writer *json, const ct_rig_def *rig) {
    (json->outline ? describe_tree : describe_places)(json, rig);
    describe_chains(json, rig);
    ct_describe_children(json, rig->children, rig->child_count);
    ct_describe_meshes(json, rig->meshes, rig->mesh_count);
    describe_clips(json, rig);
    ct_describe_actions(json, rig);
}

ct_result ct_rig_describe(const ct_rig *rig, ct_description style, const ct_allocator *allocator,
                          ct_buffer *out, ct_error *error) {
    ct_writing writing = {.bytes = CT_ARRAY_OF(char, allocator), .error = error};
    if (!rig) {
        ct_writing_fail(&writing, CT_ERROR_INVALID, "the rig is NULL");
        return ct_writing_finish(&writing, out);
    }
    ct_json_writer json = {.out = &writing, .outline = style == CT_DESCRIBE_OUTLINE};
    ct_json_begin_object(&json, NULL);
    ct_json_put_string(&json, "kind", "rig");
    const ct_rig_def *def = ct_rig_get_def(rig);
    ct_describe_rig(&json, def);
    if (!json.outline) {
        ct_json_begin_array(&json, "bounds");
        ct_json_keep_on_line(&json);
        ct_json_put_vec3(&json, NULL, def->bounds.min);
        ct_json_put_vec3(&json, NULL, def->bounds.max);
        ct_json_end(&json);
    }
    ct_json_end(&json);
    return ct_writing_finish(&writing, out);
}
