/* .smd: names a skeleton, its skins and its base actions. */
#include "import/angelica/model/model_files.h"

static const char MAGIC[] = "DMSA";

enum { NEWEST = 9, RECORD_SIZE = 20, HANGER_OF_MODEL = 1, MOST_SKINS = 256 };

static void read_action(ct_binary *in, int version, ct_base_action *action) {
    action->name = ct_binary_string(in);
    int records = 1;
    if (version < 6) {
        ct_binary_int(in);
        records = ct_binary_count(in, "records", RECORD_SIZE, INT32_MAX);
        ct_binary_int(in);
        if (records > 0) ct_binary_int(in);
    }
    if (records > 0) {
        action->first_frame = ct_binary_float(in);
        action->last_frame = ct_binary_float(in);
    }
    if (version < 6 && records > 0) ct_binary_take(in, (size_t)records * RECORD_SIZE - 12);
    int rate = version >= 9 ? ct_binary_int(in) : 0;
    action->frame_rate = rate > 0 ? rate : 0;
    action->track_file = version >= 7 ? ct_binary_string(in) : "";
}

/* False for a hanger of the older effect system. */
static bool read_hanger(ct_binary *in, ct_child_def *child) {
    int kind = ct_binary_int(in);
    child->hanger = ct_binary_string(in);
    child->hook = ct_binary_string(in);
    ct_binary_take(in, 2 * sizeof(int32_t));
    child->path = ct_binary_string(in);
    if (kind == HANGER_OF_MODEL) child->grip = ct_binary_string(in);
    return kind == HANGER_OF_MODEL;
}

static const void *read_smd(ct_reading *reading) {
    ct_binary in = ct_binary_of(reading, MAGIC);
    ct_skin_model_file *file = ct_reading_allocate(reading, 1, sizeof *file);
    if (!file) return NULL;
    file->version = ct_binary_version(&in, NEWEST);
    file->skin_count = ct_binary_count(&in, "skins", 4, MOST_SKINS);
    file->action_count = ct_binary_count(&in, "actions", 12, CT_MAX_JOINTS);
    int hanger_count = ct_binary_count(&in, "hangers", 24, CT_MAX_FAMILY - 1);
    file->property_count = ct_binary_count(&in, "properties", 8, CT_MAX_JOINTS);
    ct_binary_take(&in, 60);
    in.part = "the file names";
    file->skeleton = ct_binary_string(&in);
    file->skins = ct_binary_strings(&in, file->skin_count);
    ct_binary_string(&in);
    file->track_folder = file->version >= 8 ? ct_binary_string(&in) : "";

    ct_base_action *actions =
        ct_reading_allocate(reading, (size_t)file->action_count + 1, sizeof *actions);
    ct_child_def *children =
        ct_reading_allocate(reading, (size_t)hanger_count + 1, sizeof *children);
    if (!actions || !children) return NULL;
    file->actions = actions;
    file->children = children;
    in.part = "the actions";
    for (int i = 0; i < file->action_count; i++) read_action(&in, file->version, &actions[i]);
    in.part = "the hangers";
    for (int i = 0; i < hanger_count; i++) {
        file->child_count += read_hanger(&in, &children[file->child_count]);
    }
    in.part = "the properties";
    file->properties = ct_binary_strings(&in, 2 * file->property_count);
    return file;
}

static bool recognize(const ct_reading *reading) {
    return ct_binary_has_magic(reading, MAGIC);
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_skin_model_file *file = content;
    ct_json_put_int(json, "version", file->version);
    ct_json_put_string(json, "skeleton", file->skeleton);
    ct_describe_names(json, "skins", file->skins, file->skin_count);
    ct_json_begin_array(json, "actions");
    for (int i = 0; i < file->action_count; i++) {
        const ct_base_action *action = &file->actions[i];
        ct_json_begin_object(json, NULL);
        ct_json_keep_on_line(json);
        ct_json_put_string(json, "name", action->name);
        ct_json_put_float(json, "first_frame", action->first_frame);
        ct_json_put_float(json, "last_frame", action->last_frame);
        if (action->frame_rate) ct_json_put_int(json, "frame_rate", action->frame_rate);
        if (*action->track_file) ct_json_put_string(json, "tracks", action->track_file);
        ct_json_end(json);
    }
    ct_json_end(json);
    ct_describe_children(json, file->children, file->child_count);
    ct_describe_names(json, "properties", file->properties, 2 * file->property_count);
}

const ct_format ct_smd_format = {".smd",           CT_DOCUMENT_SKIN_MODEL,
                                 "model",          .recognize = recognize,
                                 .read = read_smd, .describe = describe};
