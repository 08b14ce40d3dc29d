/* The events of an .ecm, as cues. */
#include "base/memory.h"
#include "cantrip/effect.h"
#include "import/angelica/model/ecm.h"

#include <limits.h>
#include <string.h>

enum { FIRST_TYPE = 100, MOST_PATHS = 64, FLAG_FADE_MS = 1000, FIRST_WITH_FADE_MS = 50 };

/* A cue takes 0 to mean 1. */
#define NEXT_TO_NOTHING 1e-6f

static float not_zero(float value) {
    return value == 0 ? NEXT_TO_NOTHING : value;
}

static ct_quat read_turn(ct_ecm_reader *reader) {
    ct_quat yaw =
        ct_quat_from_axis(ct_vec3_of(0, 1, 0), ct_text_read_float(&reader->text, "HookYaw"));
    ct_quat pitch =
        ct_quat_from_axis(ct_vec3_of(1, 0, 0), ct_text_read_float(&reader->text, "HookPitch"));
    ct_quat roll = ct_quat_from_axis(ct_vec3_of(0, 0, 1), ct_ecm_float(reader, "HookRot", 0));
    return ct_quat_mul(roll, ct_quat_mul(yaw, pitch));
}

static void read_fade(ct_ecm_reader *reader, ct_cue_def *cue) {
    if (!ct_text_has(&reader->text, "FadeOut")) return;
    int fade = ct_text_read_int(&reader->text, "FadeOut");
    cue->fade_ms = reader->version < FIRST_WITH_FADE_MS ? (fade ? FLAG_FADE_MS : 0)
                   : fade > 0                           ? fade
                                                        : 0;
}

/* Leaves the paths in the cue's sound, whatever its type. */
static void read_placement(ct_ecm_reader *reader, ct_cue_def *cue) {
    ct_text *text = &reader->text;
    cue->start_ms = ct_ecm_int(reader, "FxStartTime", cue->start_ms);
    int count =
        ct_text_has(text, "FxFileNum") ? ct_text_read_count(text, "FxFileNum", MOST_PATHS) : 1;
    const char **paths = ct_reading_allocate(text->reading, (size_t)count + 1, sizeof *paths);
    for (int i = 0; paths && i < count; i++) paths[i] = ct_text_read_string(text, "FxFilePath");
    cue->sound.paths = paths;
    cue->sound.path_count = paths ? count : 0;
    cue->hook = ct_text_read_string(text, "HookName");
    float offset[3] = {0};
    ct_text_read_floats(text, "HookOffset", offset, 3);
    cue->offset = ct_vec3_of(offset[0], offset[1], offset[2]);
    cue->rotation = read_turn(reader);
    cue->stays = !ct_ecm_int(reader, "BindParent", 1);
    cue->fade_ms = FLAG_FADE_MS;
    read_fade(reader, cue);
    CT_ECM_SKIP(reader, "UseModelAlpha", "CustomPath", "CustomData");
}

static const char *take_first_path(ct_cue_def *cue) {
    const char *path = cue->sound.path_count > 0 ? cue->sound.paths[0] : "";
    cue->sound.path_count = 0;
    return path;
}

/* False for a parameter that feeds nothing. */
static bool read_feed(ct_ecm_reader *reader, ct_feed_def *feed) {
    ct_text *text = &reader->text;
    feed->element = ct_text_read_string(text, "ParamEleName");
    int id = ct_text_read_int(text, "ParamId");
    int data_type = ct_text_read_int(text, "ParamDataType");
    feed->hook = "";
    if (ct_text_read_int(text, "ParamDataIsCmd")) {
        ct_text_read_string(text, "ParamDataCmd");
    } else if (data_type == 1 || data_type == 2) {
        feed->hook = ct_text_read_string(text, "ParamDataHook");
    }
    static const ct_parameter BY_LAST_DIGIT[] = {CT_PARAMETER_START, CT_PARAMETER_END,
                                                 CT_PARAMETER_SAMPLE};
    if (id < 100 || id > 302 || id % 100 >= CT_COUNT_OF(BY_LAST_DIGIT) || id == 202) return false;
    feed->parameter = id == 102 ? CT_PARAMETER_OWN_SAMPLES : BY_LAST_DIGIT[id % 100];
    return true;
}

static void read_feeds(ct_ecm_reader *reader, ct_cue_def *cue) {
    int count = ct_text_read_count(&reader->text, "GfxParamCount", MOST_PATHS);
    ct_feed_def *feeds =
        ct_reading_allocate(reader->text.reading, (size_t)count + 1, sizeof *feeds);
    cue->feeds = feeds;
    for (int i = 0; feeds && i < count; i++)
        cue->feed_count += read_feed(reader, &feeds[cue->feed_count]);
    /* Ends are fed in the world, so a sample of the same element must not move them again. */
    for (int i = 0; feeds && i < cue->feed_count; i++) {
        for (int j = 0; feeds[i].parameter == CT_PARAMETER_SAMPLE && j < cue->feed_count; j++) {
            if (feeds[j].parameter == CT_PARAMETER_SAMPLE) continue;
            if (strcmp(feeds[i].element, feeds[j].element) == 0) feeds[i].hook = "";
        }
    }
}

static void read_effect(ct_ecm_reader *reader, ct_cue_def *cue) {
    cue->type = CT_CUE_EFFECT;
    read_placement(reader, cue);
    cue->effect.path = take_first_path(cue);
    cue->scale = not_zero(ct_text_read_float(&reader->text, "GfxScale"));
    cue->transparency = 1 - ct_clamp(ct_ecm_float(reader, "GfxAlpha", 1), 0, 1);
    cue->speed = not_zero(ct_max(ct_ecm_float(reader, "GfxSpeed", 1), 0));
    CT_ECM_SKIP(reader, "GfxOuterPath");
    read_fade(reader, cue);
    CT_ECM_SKIP(reader, "GfxRelToECM");
    int lag_ms = ct_ecm_int(reader, "GfxDelayTime", 0);
    cue->lag_ms = lag_ms > 0 ? lag_ms : 0;
    cue->world_axes = !ct_ecm_int(reader, "GfxRotWithModel", 1);
    cue->at_point = ct_ecm_int(reader, "GfxUseFixedPoint", 0);
    read_feeds(reader, cue);
}

static void read_sound(ct_ecm_reader *reader, ct_cue_def *cue) {
    ct_text *text = &reader->text;
    ct_sound_def *sound = &cue->sound;
    cue->type = CT_CUE_SOUND;
    read_placement(reader, cue);
    cue->stays = false;
    CT_ECM_SKIP(reader, "SoundVer");
    sound->flat = ct_text_read_int(text, "Force2D");
    sound->loop = ct_text_read_int(text, "IsLoop");
    bool ranged = ct_text_has(text, "VolMin");
    sound->volume_min = ct_text_read_int(text, ranged ? "VolMin" : "Volume");
    sound->volume_max = ranged ? ct_text_read_int(text, "VolMax") : sound->volume_min;
    CT_ECM_SKIP(reader, "AbsoluteVolume");
    sound->pitch_min = ct_ecm_float(reader, "PitchMin", 0);
    sound->pitch_max = ct_ecm_float(reader, "PitchMax", 0);
    sound->min_distance = ct_text_read_float(text, "MinDist");
    sound->max_distance = ct_text_read_float(text, "MaxDist");
    CT_ECM_SKIP(reader, "FixSpeed", "SilentHeader");
    cue->skip_chance = 1 - ct_clamp(ct_ecm_float(reader, "PercentStart", 1), 0, 1);
    CT_ECM_SKIP(reader, "Group");
}

static void read_audio_event(ct_ecm_reader *reader, ct_cue_def *cue) {
    ct_sound_def *sound = &cue->sound;
    cue->type = CT_CUE_SOUND;
    read_placement(reader, cue);
    cue->stays = false;
    sound->event = take_first_path(cue);
    sound->event_distances = ct_ecm_int(reader, "Custom", 0);
    sound->event_min_distance = ct_ecm_float(reader, "MinDist", sound->event_min_distance);
    sound->event_max_distance = ct_ecm_float(reader, "MaxDist", sound->event_max_distance);
    CT_ECM_SKIP(reader, "Volume", "Group", "FadeOut");
}

static void read_swing(ct_ecm_reader *reader, ct_cue_def *cue) {
    int count = ct_ecm_count(reader, "Segs", CT_ECM_MOST_LINES);
    ct_swing_sample *swing =
        ct_reading_allocate(reader->text.reading, (size_t)count + 1, sizeof *swing);
    cue->swing = swing;
    cue->swing_count = swing ? count : 0;
    for (int i = 0; i < cue->swing_count && ct_reading_ok(reader->text.reading); i++) {
        float p[3] = {0}, q[4] = {0};
        ct_text_read_floats(&reader->text, "Pos", p, 3);
        ct_text_read_floats(&reader->text, "Dir", q, 4);
        swing[i] = (ct_swing_sample){{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}};
    }
}

static void read_child_action(ct_ecm_reader *reader, ct_cue_def *cue) {
    cue->type = CT_CUE_CHILD_ACTION;
    cue->start_ms = ct_ecm_int(reader, "ActStartTime", cue->start_ms);
    cue->action = ct_text_read_string(&reader->text, "ChildActName");
    const char *hook = ct_ecm_string(reader, "HHName");
    int fade_ms = ct_ecm_int(reader, "TransTime", 200);
    cue->fade_ms = fade_ms > 0 ? fade_ms : 0;
    bool is_trail = ct_ecm_int(reader, "IsTrail", 0);
    cue->hanger = is_trail ? hook : "";
    int span_ms = ct_ecm_int(reader, "TrailSpan", 0);
    cue->span_ms = 0;
    read_swing(reader, cue);
    int followed = !is_trail ? 0 : span_ms > 0 ? span_ms / CT_SWING_INTERVAL_MS + 1 : 1;
    if (cue->swing_count > followed) cue->swing_count = followed;
    if (is_trail || span_ms <= 0) return;
    cue->child_end_ms = (int)fmin(fmax((double)cue->start_ms + span_ms, 1), INT_MAX);
}

static void read_attack(ct_ecm_reader *reader, ct_cue_def *cue) {
    cue->type = CT_CUE_ATTACK;
    cue->skill_path = ct_ecm_string(reader, "AtkPath");
    CT_ECM_SKIP(reader, "Divisions", "AtkUseDelay");
    for (int i = ct_ecm_count(reader, "AtkDelayNum", CT_ECM_MOST_ITEMS); i > 0; i--)
        ct_text_read_string(&reader->text, "AtkDelayTime");
    CT_ECM_SKIP(reader, "AtkOrient");
}

static void (*const EVENT_READERS[])(ct_ecm_reader *reader,
                                     ct_cue_def *cue) = {read_effect,
                                                         read_sound,
                                                         read_child_action,
                                                         ct_ecm_read_color_ramp,
                                                         read_attack,
                                                         ct_ecm_read_script,
                                                         ct_ecm_read_camera,
                                                         ct_ecm_read_scale_change,
                                                         ct_ecm_read_color_steps,
                                                         read_audio_event};

void ct_ecm_add_cue(ct_ecm_reader *reader, const ct_cue_def *cue) {
    /* Release 0.1 left these out, and its snapshots number the others without them. */
    bool is_later = cue->type >= CT_CUE_TINT;
    if (is_later && ct_ecm_misreads(reader)) return;
    reader->has_tints |= cue->type == CT_CUE_TINT;
    reader->file->resizes |= cue->type == CT_CUE_RESIZE;
    if (!ct_array_append(is_later ? &reader->later_cues : &reader->cues, cue, 1))
        ct_reading_fail(reader->text.reading, CT_ERROR_MEMORY, 0, "out of memory");
}

void ct_ecm_read_event(ct_ecm_reader *reader, int type) {
    ct_text *text = &reader->text;
    if (type < FIRST_TYPE || type >= FIRST_TYPE + CT_COUNT_OF(EVENT_READERS)) {
        ct_reading_fail(text->reading, CT_ERROR_UNSUPPORTED, text->line - 1,
                        "event type %d is not known; they run from 100 to 109", type);
        return;
    }
    ct_cue_def *cue = &(ct_cue_def){
        .sound = ct_sound_default(), .rotation = ct_quat_identity(), .scale = 1, .speed = 1};
    if (reader->version >= 18) {
        cue->start_ms = ct_text_read_int(text, "StartTime");
        int span_ms = ct_ecm_int(reader, "TimeSpan", -1);
        cue->span_ms = span_ms < 0 ? 0 : span_ms == 0 ? 1 : span_ms;
        cue->once = ct_ecm_int(reader, "Once", 0);
    }
    int row = type - FIRST_TYPE;
    for (int i = 0; i < CT_MAX_LAYERS; i++) {
        if ((unsigned)reader->muted_events[i] >> row & 1) cue->muted_layers |= 1 << i;
    }
    EVENT_READERS[row](reader, cue);
    ct_ecm_add_cue(reader, cue);
}
