/* .rig.json and .scene.json. */
#include "fields/rig_records.h"
#include "fields/rows.h"
#include "formats/json_record.h"
#include "formats/rig_file.h"

enum { MOST_FILES = 256 };

static const ct_record NAME = BARE(const char *, AS_TEXT);

#define OWNER ct_frame_entry
static bool has_earlier_namesake(const ct_site *at) {
    for (int i = 1; i <= at->index; i++) {
        if (ct_names_equal(SELF[-i].name, SELF->name)) return true;
    }
    return false;
}

BAD_VALUE(hidden, has_earlier_namesake(at), "is never found, as an earlier one has the same name");

static const ct_field JOINT_ROWS[] = {
    ROW(TEXT, name, NULL, "Matched in any letter case"),
    ROW(TEXT, parent, NULL, "Another joint; without one it is a root"),
    ROW(POINT, position, NULL, "At rest, in its parent's axes"),
    ROW(VEC4, rotation, NULL, "At rest, in its parent's axes", TURN),
};
static const char *check_name(const void *value) {
    return *((const ct_frame_entry *)value)->name ? NULL : "needs a name";
}
static const ct_record JOINT = {RECORD("joint", JOINT_ROWS), .check = check_name, RULES(&hidden)};

static const ct_field HOOK_ROWS[] = {
    ROW(TEXT, name, NULL, "Matched in any letter case"),
    NAMED("joint", TEXT, parent, NULL, "The joint it is on; without one it is on the model"),
    ROW(POINT, position, NULL, "In the joint's axes"),
    ROW(VEC4, rotation, NULL, "In the joint's axes", TURN),
};
static const ct_record HOOK = {RECORD("hook", HOOK_ROWS), .check = check_name, RULES(&hidden)};
#undef OWNER

#define OWNER ct_rig_file
static const ct_field FILE_ROWS[] = {
    ROW(TEXT, model, NULL,
        "The model that this adds to; default the one of the same name beside it"),
    ROW(LIST, clip_files, NULL, "More models, whose clips are taken by the names of their joints",
        ITEMS(NAME, clip_file_count, MOST_FILES)),
    ROW(LIST, hidden_meshes, NULL, "Meshes of the model to leave out",
        ITEMS(NAME, hidden_mesh_count, CT_MAX_JOINTS)),
    ROW(LIST, joints, NULL, "Added after the model's", ITEMS(JOINT, joint_count, CT_MAX_JOINTS)),
    ROW(LIST, hooks, NULL, "Added after the model's", ITEMS(HOOK, hook_count, CT_MAX_JOINTS)),
    FLAT(rig, &ct_rig_record),
};
static const ct_record RIG_FILE = {RECORD("rig", FILE_ROWS)};
#undef OWNER

static const void *read_rig(ct_reading *reading, const ct_json *root) {
    return ct_json_read_file(reading, root, &RIG_FILE);
}

static void describe_rig(ct_json_writer *json, const void *content) {
    ct_json_put_members(json, &RIG_FILE, content, !json->outline);
}

static void write_rig_schema(ct_json_writer *json) {
    ct_json_put_schema(json, &RIG_FILE);
}

const ct_format ct_rig_json_format = {
    ".rig.json",           CT_DOCUMENT_RIG,          "rig",
    .read_json = read_rig, .describe = describe_rig, .write_schema = write_rig_schema,
    .record = &RIG_FILE,   .telltale = "joints"};

static const void *read_scene(ct_reading *reading, const ct_json *root) {
    return ct_json_read_file(reading, root, &ct_scene_record);
}

static void describe_scene(ct_json_writer *json, const void *content) {
    ct_json_put_members(json, &ct_scene_record, content, !json->outline);
}

static void write_scene_schema(ct_json_writer *json) {
    ct_json_put_schema(json, &ct_scene_record);
}

const ct_format ct_scene_json_format = {".scene.json",
                                        CT_DOCUMENT_SCENE,
                                        "scene",
                                        .read_json = read_scene,
                                        .describe = describe_scene,
                                        .write_schema = write_scene_schema,
                                        .record = &ct_scene_record,
                                        .telltale = "timeline"};
