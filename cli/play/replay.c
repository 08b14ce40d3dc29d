#include "cli/play/replay.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4096 };

struct play_recording {
    ct_file file;
    ct_definitions definitions;
    const ct_skill *skills[MOST_NAMES];
    const ct_effect *effects[MOST_NAMES];
    const ct_rig *rigs[MOST_NAMES];
    const ct_scene *scenes[MOST_NAMES];
};

bool play_start_recording(const play_subject *subject, ct_world *world, ct_error *error) {
    const play_options *o = subject->options;
    const char *caster = o->caster ? o->caster : PLAY_STARTER_CHARACTER;
    const char *target = o->target ? o->target : PLAY_STARTER_CHARACTER;
    char note[3 * CLI_PATH_SIZE];
    snprintf(note, sizeof note, "%s\n%s\n%s", o->what,
             subject->caster && subject->kind != PLAY_MODEL ? caster : "",
             subject->target ? target : "");
    return ct_world_start_recording(world, note, error) == CT_OK;
}

static bool load_name(struct play_recording *r, ct_assets *assets, const char *name,
                      ct_error *error) {
    const ct_asset *asset = ct_assets_inspect(assets, name, error);
    ct_definitions *all = &r->definitions;
    if (!asset) return false;
    switch (asset->kind) {
    case CT_ASSET_SKILL:
        return (r->skills[all->skill_count++] = ct_assets_skill(assets, asset->name, error)) !=
               NULL;
    case CT_ASSET_EFFECT:
        return (r->effects[all->effect_count++] = ct_assets_effect(assets, asset->name, error)) !=
               NULL;
    case CT_ASSET_SCENE:
        return (r->scenes[all->scene_count++] = ct_assets_scene(assets, asset->name, error)) !=
               NULL;
    default:
        return (r->rigs[all->rig_count++] = ct_assets_rig(assets, asset->name, error)) != NULL;
    }
}

/* A note is free text, so a line that names nothing is only a warning. If the recording needed it,
 * it is refused afterwards. */
static void load_names(struct play_recording *r, ct_assets *assets, const char *note) {
    r->definitions = (ct_definitions){
        .skills = r->skills, .effects = r->effects, .rigs = r->rigs, .scenes = r->scenes};
    for (int line = 0; *note && line < MOST_NAMES; line++) {
        size_t length = strcspn(note, "\r\n");
        char name[CLI_PATH_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, note);
        ct_error error = {0};
        if (length > 0 && !load_name(r, assets, name, &error)) cli_warn("%s", error.message);
        note += length + strspn(note + length, "\r\n");
    }
}

typedef struct table_search {
    struct play_recording *recording;
    ct_assets *assets;
    char id[16];
} table_search;

static void load_from_table(void *user, const char *name) {
    table_search *s = user;
    if (!cli_has_extension(name, "/skills.json")) return;
    const ct_asset *table = ct_assets_inspect(s->assets, name, NULL);
    for (int i = 0; table && i < table->reference_count; i++) {
        const ct_reference *entry = &table->references[i];
        bool has_room = s->recording->definitions.skill_count < MOST_NAMES;
        if (has_room && entry->asset && !entry->fault && strcmp(entry->part, s->id) == 0)
            load_name(s->recording, s->assets, entry->asset->name, NULL);
    }
}

/* The skill that was played may since have lost its id to a later table, as to a game's
 * skillsgc.txt, which release 0.1 did not read. False if the note begins with no id. */
static bool load_hidden_skills(struct play_recording *r, ct_assets *assets, const char *note) {
    table_search search = {.recording = r, .assets = assets};
    size_t length = strspn(note, "0123456789"), zeros = strspn(note, "0");
    if (length == 0 || note[length] != '\n') return false;
    snprintf(search.id, sizeof search.id, "%.*s", (int)(length - zeros), note + zeros);
    return ct_assets_list(assets, "configs", load_from_table, &search, NULL) == CT_OK;
}

static ct_replay *create(const play_subject *subject, bool dry_run, ct_error *error) {
    const struct play_recording *r = subject->recording;
    ct_replay_def def = {.bytes = r->file.bytes,
                         .size = r->file.size,
                         .definitions = r->definitions,
                         .tasks = subject->tasks,
                         .simd = subject->options->simd,
                         .hooks = subject->hooks,
                         .dry_run = dry_run};
    return ct_replay_create(&def, error);
}

static bool measure(const play_subject *subject, play_options *options, ct_error *error) {
    ct_replay *replay = create(subject, true, error);
    bool sound = replay && ct_replay_seek(replay, INFINITY, error) == CT_OK &&
                 ct_replay_seek(replay, options->seek_ms, error) == CT_OK;
    ct_replay_progress at = sound ? ct_replay_get_progress(replay) : (ct_replay_progress){0};
    ct_replay_destroy(replay);
    if (!sound) return false;
    if (!(at.length_ms > at.time_ms)) {
        snprintf(error->message, sizeof error->message,
                 "nothing is left to play: it ends at %.0f ms", at.length_ms);
        return false;
    }
    options->fps = 1000 * at.step_count / at.length_ms;
    double left_ms = play_time_of(options, at.step_count - at.step);
    if (options->time_ms < 0 || options->time_ms > left_ms) options->time_ms = left_ms;
    if (options->at_ms <= left_ms) return true;
    snprintf(error->message, sizeof error->message, "--at is after its end, at %.0f ms", left_ms);
    return false;
}

bool play_load_recording(play_subject *subject, play_options *options) {
    struct play_recording *r = subject->recording = calloc(1, sizeof *r);
    ct_error error = {.message = "out of memory"};
    subject->kind = PLAY_SCENE;
    if (!r || ct_assets_open_file(subject->assets, options->what, &r->file, &error) != CT_OK) {
        cli_fail(&error);
        return false;
    }
    const char *note = ct_recording_note(r->file.bytes, r->file.size, &error);
    if (note) load_names(r, subject->assets, note);
    if (note && measure(subject, options, &error)) return true;
    if (note && error.code == CT_ERROR_NOT_FOUND && load_hidden_skills(r, subject->assets, note) &&
        measure(subject, options, &error)) {
        return true;
    }
    cli_fail_with("%s: %s", options->what, error.message);
    return false;
}

void play_unload_recording(play_subject *subject) {
    if (subject->recording) ct_assets_close_file(subject->assets, &subject->recording->file);
    free(subject->recording);
}

ct_replay *play_open_replay(const play_subject *subject, ct_error *error) {
    ct_replay *replay = create(subject, subject->dry_run, error);
    if (replay && ct_replay_seek(replay, subject->options->seek_ms, error) == CT_OK) return replay;
    ct_replay_destroy(replay);
    return NULL;
}
