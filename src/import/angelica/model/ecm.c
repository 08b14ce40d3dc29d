/* .ecm: adds actions, effects and child models to an .smd. */
#include "import/angelica/model/ecm.h"

enum { NEWEST = 71, SOUND_GROUPS = 11, MOST_SKINS = 256, CHILD_ACTION_EVENT = 102 };

int ct_ecm_int(ct_ecm_reader *reader, const char *key, int absent) {
    return ct_text_has(&reader->text, key) ? ct_text_read_int(&reader->text, key) : absent;
}

float ct_ecm_float(ct_ecm_reader *reader, const char *key, float absent) {
    return ct_text_has(&reader->text, key) ? ct_text_read_float(&reader->text, key) : absent;
}

const char *ct_ecm_string(ct_ecm_reader *reader, const char *key) {
    return ct_text_has(&reader->text, key) ? ct_text_read_string(&reader->text, key) : "";
}

int ct_ecm_count(ct_ecm_reader *reader, const char *key, int limit) {
    return ct_text_has(&reader->text, key) ? ct_text_read_count(&reader->text, key, limit) : 0;
}

void ct_ecm_skip(ct_ecm_reader *reader, const char *const *keys) {
    for (; *keys; keys++) ct_ecm_string(reader, *keys);
}

void ct_ecm_skip_lines(ct_ecm_reader *reader, const char *count_key) {
    int count = ct_ecm_count(reader, count_key, CT_ECM_MOST_LINES);
    for (int i = 0; i < count; i++) ct_text_read_bare(&reader->text);
}

/* A count that files from version `from` on must have. */
static int count_from(ct_ecm_reader *reader, int from, const char *key, int limit) {
    if (reader->version < from) return ct_ecm_count(reader, key, limit);
    return ct_text_read_count(&reader->text, key, limit);
}

static void *room_for(ct_ecm_reader *reader, int count, size_t size) {
    return ct_reading_allocate(reader->text.reading, (size_t)count + 1, size);
}

static ct_color read_color(ct_ecm_reader *reader, const char *key, uint32_t absent) {
    uint32_t argb = ct_text_has(&reader->text, key) ? ct_text_read_hex(&reader->text, key) : absent;
    return (ct_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                      (uint8_t)(argb >> 24)};
}

static ct_blend_factor read_blend_factor(ct_ecm_reader *reader, const char *key,
                                         ct_blend_factor usual) {
    int factor = ct_ecm_int(reader, key, (int)usual);
    bool known = factor >= CT_BLEND_ZERO && factor <= CT_BLEND_SOURCE_ALPHA_SATURATED;
    return known ? (ct_blend_factor)factor : usual;
}

static ct_vec3 read_vec3(ct_ecm_reader *reader, const char *key) {
    float v[3] = {0};
    ct_text_read_floats(&reader->text, key, v, 3);
    return ct_vec3_of(v[0], v[1], v[2]);
}

static void read_look(ct_ecm_reader *reader) {
    ct_model_file *file = reader->file;
    CT_ECM_SKIP(reader, "AutoUpdata");
    file->color = read_color(reader, "OrgColor", UINT32_MAX);
    file->emissive = read_color(reader, "EmissiveCol", 0);
    file->blend.source = read_blend_factor(reader, "SrcBlend", CT_BLEND_SOURCE_ALPHA);
    file->blend.destination = read_blend_factor(reader, "DestBlend", CT_BLEND_INVERSE_SOURCE_ALPHA);
    for (int i = count_from(reader, 16, "OuterNum", CT_ECM_MOST_ITEMS); i > 0; i--) {
        ct_text_read_float(&reader->text, "Float");
    }
}

static void read_scales(ct_ecm_reader *reader) {
    ct_model_file *file = reader->file;
    file->new_scale = ct_ecm_int(reader, "NewScale", 0);
    file->scale_count = count_from(reader, 16, "BoneNum", CT_ECM_MOST_ITEMS);
    ct_bone_scale_entry *scales = room_for(reader, file->scale_count, sizeof *scales);
    file->scales = scales;
    for (int i = 0; scales && i < file->scale_count; i++) {
        scales[i].bone = ct_text_read_int(&reader->text, "BoneIndex");
        if (!file->new_scale) scales[i].type = ct_text_read_int(&reader->text, "BoneSclType");
        scales[i].scale = read_vec3(reader, "BoneScale");
    }
    /* The line is usually blank, and so lost to an editor that strips blank lines. */
    bool has_base_bone = reader->version >= 29 && !ct_text_has(&reader->text, "DefSpeed");
    file->base_bone = has_base_bone ? ct_text_read_name(&reader->text) : "";
}

static void skip_shader(ct_ecm_reader *reader) {
    CT_ECM_SKIP(reader, "RenderEdge", "PSFileVersion", "ShaderFile", "ShaderTex");
    for (int i = ct_ecm_count(reader, "PSConstCount", CT_ECM_MOST_ITEMS); i > 0; i--) {
        ct_text_read_int(&reader->text, "PSConstIndex");
        CT_ECM_SKIP(reader, "PSConstValue", "PSLoopCount");
        for (int j = ct_text_read_count(&reader->text, "PSTargetCount", CT_ECM_MOST_ITEMS); j > 0;
             j--) {
            CT_ECM_SKIP(reader, "PSInterval", "PSConstValue");
        }
    }
}

static bool is_channel(int number) {
    return number >= 0 && number < CT_MAX_LAYERS;
}

static void read_channels(ct_ecm_reader *reader) {
    ct_rig_def *rig = &reader->file->rig;
    int count = count_from(reader, 31, "ChannelCount", CT_MAX_POSE_MODIFIERS);
    ct_layer_def *layers = room_for(reader, count, sizeof *layers);
    rig->layers = layers;
    for (int i = 0; layers && i < count; i++) {
        int number = ct_text_read_int(&reader->text, "Channel");
        int bones = ct_ecm_count(reader, "BoneNum", CT_ECM_MOST_ITEMS);
        const char **names = room_for(reader, bones, sizeof *names);
        for (int b = 0; names && b < bones; b++) names[b] = ct_text_read_name(&reader->text);
        if (names && number != 0 && is_channel(number)) {
            layers[rig->layer_count++] = (ct_layer_def){number, names, bones};
        }
    }
    int masks = count_from(reader, 32, "ChannelCount", CT_ECM_MOST_ITEMS);
    for (int i = 0; i < masks; i++) {
        int mask = ct_text_read_int(&reader->text, "ChannelMask");
        if (is_channel(i)) reader->muted_events[i] = ~mask;
    }
}

static void read_ranks(ct_ecm_reader *reader, ct_action_def *action) {
    int by_channel[CT_MAX_LAYERS] = {0}, count = 0;
    for (int i = ct_ecm_count(reader, "RankCount", CT_ECM_MOST_ITEMS); i > 0; i--) {
        ct_text_open(&reader->text, "Channel");
        int channel = ct_text_int(&reader->text);
        ct_text_next_key(&reader->text, "Rank");
        int rank = ct_text_int(&reader->text);
        ct_text_close(&reader->text);
        if (is_channel(channel)) by_channel[channel] = rank;
    }
    for (int i = 0; i < CT_MAX_LAYERS; i++) count += by_channel[i] != 0;
    ct_rank_def *ranks = room_for(reader, count, sizeof *ranks);
    action->ranks = ranks;
    for (int i = 0; ranks && i < CT_MAX_LAYERS; i++) {
        if (by_channel[i]) ranks[action->rank_count++] = (ct_rank_def){i, by_channel[i]};
    }
}

/* The layers on which an action with this EventChannel fires nothing. */
static int layers_other_than(int channel) {
    const int all = (1 << CT_MAX_LAYERS) - 1;
    return channel == 0 ? 0 : is_channel(channel) ? all & ~(1 << channel) : all;
}

static void read_particle_bones(ct_ecm_reader *reader) {
    ct_model_file *file = reader->file;
    int count = ct_ecm_count(reader, "ParticleBonesCount", CT_ECM_MOST_ITEMS);
    int *bones = room_for(reader, count, sizeof *bones);
    file->particle_bones = bones;
    file->particle_bone_count = bones ? count : 0;
    for (int i = 0; bones && i < count; i++) bones[i] = ct_text_read_int(&reader->text, "");
}

static int loops_of(int stored) {
    return stored < 0 ? CT_ENDLESS : stored;
}

static void read_part(ct_ecm_reader *reader, ct_action_part_def *part) {
    part->clip = ct_text_read_string(&reader->text, "BaseActName");
    int start_ms = ct_text_read_int(&reader->text, "ActStartTime");
    part->start_ms = start_ms > 0 ? start_ms : 0;
    if (reader->version < 6) ct_text_read_bare(&reader->text);
    int least = ct_ecm_int(reader, reader->version >= 36 ? "LoopMinNum" : "LoopCount", 1);
    int most = ct_ecm_int(reader, "LoopMaxNum", least);
    part->loops = most < 0 ? CT_ENDLESS : loops_of(least);
    part->loops_max = part->loops >= 0 && most > least ? most : 0;
}

/* Events begin with their type under `type_key`, or with none are child actions. */
static void read_events(ct_ecm_reader *reader, int count, const char *type_key) {
    for (int i = 0; i < count && ct_reading_ok(reader->text.reading); i++)
        ct_ecm_read_event(reader, type_key ? ct_text_read_int(&reader->text, type_key)
                                           : CHILD_ACTION_EVENT);
}

/* Moves the cues into the reading's arena. */
static ct_cue_def *keep_cues(ct_ecm_reader *reader, int *count) {
    int first = reader->cues.count, total = first + reader->later_cues.count;
    ct_cue_def *kept = room_for(reader, total, sizeof *kept);
    *count = kept ? total : 0;
    for (int i = 0; i < *count; i++) {
        kept[i] = *(ct_cue_def *)(i < first ? ct_array_at(&reader->cues, i)
                                            : ct_array_at(&reader->later_cues, i - first));
    }
    reader->cues.count = reader->later_cues.count = 0;
    return kept;
}

static void read_action(ct_ecm_reader *reader, float speed, ct_action_def *action) {
    ct_text *text = &reader->text;
    action->name = ct_text_read_string(text, "CombineActName");
    action->loops = loops_of(ct_ecm_int(reader, "LoopCount", 1));
    read_ranks(reader, action);
    int muted = layers_other_than(ct_ecm_int(reader, "EventChannel", 0));
    action->speed = ct_clamp(speed * ct_ecm_float(reader, "PlaySpeed", 1), 0, 1000);
    action->stops_children = ct_ecm_int(reader, "StopChildAct", 0);
    action->resets_tint = ct_ecm_int(reader, "ResetMtl", 1);
    action->part_count = ct_text_read_count(text, "BaseActCount", CT_ECM_MOST_ITEMS);
    ct_action_part_def *parts = room_for(reader, action->part_count, sizeof *parts);
    action->parts = parts;
    for (int i = 0; parts && i < action->part_count; i++) read_part(reader, &parts[i]);

    bool old = reader->version < 7;
    int count = ct_text_read_count(text, old ? "FxCount" : "EventCount", CT_ECM_MOST_ITEMS);
    read_events(reader, count, old ? "FxType" : "EventType");
    read_events(reader, ct_ecm_count(reader, "ChildActCount", CT_ECM_MOST_ITEMS), NULL);
    ct_cue_def *kept = keep_cues(reader, &action->cue_count);
    for (int i = 0; i < action->cue_count; i++) {
        kept[i].world_axes = false; /* idle effects only */
        kept[i].muted_layers |= muted;
    }
    action->cues = kept;
}

static void read_actions(ct_ecm_reader *reader, float speed) {
    ct_rig_def *rig = &reader->file->rig;
    int idle_count = count_from(reader, 14, "CoGfxNum", CT_MAX_POSE_MODIFIERS);
    rig->action_count = ct_text_read_count(&reader->text, "ComActCount", CT_ECM_MOST_ITEMS);
    for (int i = 0; i < SOUND_GROUPS; i++) CT_ECM_SKIP(reader, "AudioEventGroupEnable");
    read_particle_bones(reader);

    reader->cues = reader->later_cues =
        CT_ARRAY_OF(ct_cue_def, &reader->text.reading->arena->allocator);
    read_events(reader, idle_count, "EventType");
    reader->later_cues.count = 0; /* these do nothing outside an action */
    rig->idle_effects = keep_cues(reader, &rig->idle_effect_count);
    ct_action_def *actions = room_for(reader, rig->action_count, sizeof *actions);
    rig->actions = actions;
    for (int i = 0; actions && i < rig->action_count && ct_reading_ok(reader->text.reading); i++) {
        read_action(reader, speed, &actions[i]);
    }
    ct_array_free(&reader->cues);
    ct_array_free(&reader->later_cues);
    for (int i = 0; actions && i < rig->action_count; i++)
        actions[i].resets_tint &= reader->has_tints;
}

static void read_attachments(ct_ecm_reader *reader) {
    ct_text *text = &reader->text;
    ct_model_file *file = reader->file;
    for (int i = count_from(reader, 25, "ScriptCount", CT_ECM_MOST_ITEMS); i > 0; i--) {
        ct_text_read_int(text, "id");
        if (reader->version == 25) ct_text_read_bare(text);
        ct_ecm_skip_lines(reader, "ScriptLines");
    }
    file->skin_count = count_from(reader, 8, "AddiSkinCount", MOST_SKINS);
    const char **skins = room_for(reader, file->skin_count, sizeof *skins);
    file->skins = skins;
    for (int i = 0; skins && i < file->skin_count; i++)
        skins[i] = ct_text_read_string(text, "AddiSkinPath");

    file->rig.child_count = count_from(reader, 5, "ChildCount", CT_MAX_FAMILY - 1);
    ct_child_def *children = room_for(reader, file->rig.child_count, sizeof *children);
    file->rig.children = children;
    for (int i = 0; children && i < file->rig.child_count; i++) {
        children[i].hanger = ct_text_read_string(text, "ChildName");
        children[i].path = ct_text_read_string(text, "ChildPath");
        children[i].hook = ct_text_read_string(text, "HHName");
        children[i].grip = ct_text_read_string(text, "CCName");
    }
    CT_ECM_SKIP(reader, "PhysFileName");
}

static void read_fixed_hooks(ct_ecm_reader *reader) {
    ct_rig_def *rig = &reader->file->rig;
    rig->hook_count = count_from(reader, 41, "ECMHookCount", CT_ECM_MOST_ITEMS);
    ct_rig_hook_def *hooks = room_for(reader, rig->hook_count, sizeof *hooks);
    rig->hooks = hooks;
    for (int i = 0; hooks && i < rig->hook_count; i++) {
        hooks[i].name = ct_text_read_string(&reader->text, "ECMHook");
        hooks[i].joint = -1;
        CT_ECM_SKIP(reader, "ID", "Scale");
        hooks[i].frame.x = read_vec3(reader, "");
        hooks[i].frame.y = read_vec3(reader, "");
        hooks[i].frame.z = read_vec3(reader, "");
        hooks[i].frame.origin = read_vec3(reader, "");
    }
}

static const void *read_ecm(ct_reading *reading) {
    ct_model_file *file = ct_reading_allocate(reading, 1, sizeof *file);
    if (!file) return NULL;
    ct_ecm_reader reader = {.text = ct_text_of(reading), .file = file};
    file->version = reader.version = ct_text_read_int(&reader.text, "Version");
    if (file->version < 0 || file->version > NEWEST) {
        ct_reading_fail(reading, CT_ERROR_UNSUPPORTED, reader.text.line - 1,
                        "version %d is not known; the newest is %d", file->version, NEWEST);
    }
    file->skin_model = ct_text_read_string(&reader.text, "SkinModelPath");
    read_look(&reader);
    read_scales(&reader);
    float speed = ct_ecm_float(&reader, "DefSpeed", 1);
    CT_ECM_SKIP(&reader, "CanCastShadow");
    file->hides_skins = !ct_ecm_int(&reader, "RenderModel", 1);
    skip_shader(&reader);
    read_channels(&reader);
    read_actions(&reader, speed);
    read_attachments(&reader);
    read_fixed_hooks(&reader);
    if (!ct_text_is_over(&reader.text)) {
        ct_reading_fail(reading, CT_ERROR_INVALID, reader.text.line,
                        "the model should end before this line");
    }
    return file;
}

static bool recognize(const ct_reading *reading) {
    return ct_text_begins_with(reading, "SkinModelPath", 2);
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_model_file *file = content;
    ct_json_put_int(json, "version", file->version);
    ct_json_put_string(json, "skin_model", file->skin_model);
    ct_json_put_color(json, "color", file->color);
    ct_describe_names(json, "skins", file->skins, file->skin_count);
    ct_json_put_int(json, "scaled_bones", file->scale_count);
    ct_describe_children(json, file->rig.children, file->rig.child_count);
    ct_describe_actions(json, &file->rig);
}

const ct_format ct_ecm_format = {".ecm",           CT_DOCUMENT_MODEL,
                                 "model",          .recognize = recognize,
                                 .read = read_ecm, .describe = describe};
