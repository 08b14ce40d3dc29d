/* An .ecm's colour, scale, script and camera events. */
#include "base/memory.h"
#include "import/angelica/model/ecm.h"

#include <string.h>

enum { MOST_COLOR_STEPS = 10, MOST_LEGS = 5, SCALES_WHOLE = 1, SCALES_LIMB = 2 };
#define LONGEST_MS 1e9f

static ct_tint_key tint_of(float at_ms, const float *rgba) {
    return (ct_tint_key){at_ms, {rgba[0], rgba[1], rgba[2]}, rgba[3]};
}

void ct_ecm_read_color_ramp(ct_ecm_reader *reader, ct_cue_def *cue) {
    float start[4] = {1, 1, 1, 1}, rate[4] = {0}, least[4] = {0}, most[4] = {0}, end[4];
    cue->type = CT_CUE_TINT;
    cue->start_ms = ct_ecm_int(reader, "StartTime", cue->start_ms);
    float *const lines[] = {start, rate, least, most};
    for (int i = reader->version < 11; i < 4; i++)
        ct_text_read_floats(&reader->text, "ColorValue", lines[i], 4);
    cue->with_children = ct_text_read_int(&reader->text, "ApplyChild");
    /* The first channel to pass a limit ends the ramp for all four. */
    float span_ms = LONGEST_MS;
    for (int i = 0; i < 4; i++) {
        if (start[i] < least[i] || start[i] > most[i]) span_ms = 0;
        if (rate[i] != 0)
            span_ms =
                ct_clamp(1000 * ((rate[i] > 0 ? most : least)[i] - start[i]) / rate[i], 0, span_ms);
    }
    for (int i = 0; i < 4; i++)
        end[i] = ct_clamp(start[i] + rate[i] * span_ms / 1000, least[i], most[i]);
    ct_tint_key *keys = ct_reading_allocate(reader->text.reading, 2, sizeof *keys);
    if (!keys) return;
    keys[0] = tint_of(0, start);
    keys[1] = tint_of(span_ms, end);
    cue->tints = keys;
    cue->tint_count = 2;
}

static ct_tint_key read_color_step(ct_ecm_reader *reader) {
    uint32_t argb = (uint32_t)ct_text_read_int(&reader->text, "Col");
    float rgba[4];
    for (int i = 0; i < 4; i++) rgba[i] = (float)(argb >> (i < 3 ? 16 - 8 * i : 24) & 255) / 255;
    return tint_of(0, rgba);
}

void ct_ecm_read_color_steps(ct_ecm_reader *reader, ct_cue_def *cue) {
    ct_tint_key *keys =
        ct_reading_allocate(reader->text.reading, MOST_COLOR_STEPS + 1, sizeof *keys);
    cue->type = CT_CUE_TINT;
    if (!keys) return;
    cue->tints = keys;
    keys[cue->tint_count++] = read_color_step(reader);
    int count = ct_text_read_count(&reader->text, "DestNum", CT_ECM_MOST_ITEMS);
    cue->with_children = ct_ecm_int(reader, "ApplyChild", 0);
    for (int i = 0; i < count; i++) {
        ct_tint_key key = read_color_step(reader);
        key.at_ms = ct_clamp(ct_text_read_float(&reader->text, "Time"), 0, LONGEST_MS);
        key.at_ms += keys[cue->tint_count - 1].at_ms;
        if (i < MOST_COLOR_STEPS) keys[cue->tint_count++] = key;
    }
}

/* Fills in one bone's keys; a bone that the event does nothing to gets no name. */
static void read_bone(ct_ecm_reader *reader, ct_cue_def *cue) {
    ct_text *text = &reader->text;
    const char *name = ct_text_read_string(text, "Name");
    float head[3] = {0};
    ct_text_read_floats(text, "SclParam", head, 3);
    ct_size_key *keys = ct_reading_allocate(text->reading, MOST_LEGS + 1, sizeof *keys);
    if (!keys) return;
    cue->joint = head[0] == SCALES_WHOLE || head[0] == SCALES_LIMB ? name : "";
    cue->limb_only = head[0] == SCALES_LIMB;
    cue->sizes = keys;
    keys[0] = (ct_size_key){0, head[1], 1};
    for (cue->size_count = 1; cue->size_count <= MOST_LEGS && ct_text_has(text, "SclDest");) {
        float leg[3] = {0};
        ct_text_read_floats(text, "SclDest", leg, 3);
        float at_ms = keys[cue->size_count - 1].at_ms + ct_clamp(leg[2], 0, LONGEST_MS);
        keys[cue->size_count++] = (ct_size_key){at_ms, leg[0], ct_max(leg[1], 0)};
    }
}

void ct_ecm_read_scale_change(ct_ecm_reader *reader, ct_cue_def *cue) {
    int count = ct_text_read_count(&reader->text, "Num", CT_ECM_MOST_ITEMS);
    int first = reader->later_cues.count;
    cue->type = CT_CUE_RESIZE;
    for (int i = 0; i < count && ct_reading_ok(reader->text.reading); i++) {
        if (i > 0) ct_ecm_add_cue(reader, cue);
        read_bone(reader, cue);
    }
    cue->stays = !ct_ecm_int(reader, "Use File Scale", 0);
    for (int i = first; i < reader->later_cues.count; i++)
        ((ct_cue_def *)ct_array_at(&reader->later_cues, i))->stays = cue->stays;
}

static void add_line(ct_ecm_reader *reader, ct_array *lines, const char *key, const char *value) {
    const char *parts[] = {key, *key ? ": " : "", value, "\n"};
    for (int i = 0; i < CT_COUNT_OF(parts); i++) {
        if (*parts[i] && !ct_array_append(lines, parts[i], strlen(parts[i])))
            ct_reading_fail(reader->text.reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

/* What these mean is the game's business, so it gets their lines as they are: those of `keys` that
 * are there, and then those that the last key counts. */
static void read_for_game(ct_ecm_reader *reader, const char *const *keys, ct_cue_def *cue) {
    ct_reading *reading = reader->text.reading;
    ct_array lines = CT_ARRAY_OF(char, &reading->arena->allocator);
    for (; keys[1]; keys++) {
        if (ct_text_has(&reader->text, *keys))
            add_line(reader, &lines, *keys, ct_text_read_string(&reader->text, *keys));
    }
    for (int i = ct_ecm_count(reader, *keys, CT_ECM_MOST_LINES); i > 0; i--)
        add_line(reader, &lines, "", ct_text_read_bare(&reader->text));
    cue->type = CT_CUE_EVENT;
    cue->span_ms = 0;
    cue->text = ct_reading_text(reading, lines.items, (size_t)lines.count, false, 0);
    ct_array_free(&lines);
}

void ct_ecm_read_script(ct_ecm_reader *reader, ct_cue_def *cue) {
    cue->name = "script";
    read_for_game(reader,
                  (const char *const[]){"ScriptCfgState", "ScriptUsage", "ScriptLines", NULL}, cue);
}

void ct_ecm_read_camera(ct_ecm_reader *reader, ct_cue_def *cue) {
    static const char *const KEYS[] = {"Dist2Host", "Yaw2Host", "Pitch",     "YawAcc",
                                       "PitchAcc",  "Pos",      "Pos",       "AngleAcc",
                                       "LinearAcc", "IsInterp", "BezierNum", NULL};
    cue->name = "camera";
    read_for_game(reader, KEYS, cue);
}
