#include "cli/play/subject.h"

#include "cli/play/parameters.h"
#include "cli/play/replay.h"

#include <string.h>

enum { MOST_EFFECTS_SEARCHED = 256 };

typedef struct search {
    bool (*matches)(const ct_element_def *element);
    int effects_left;
} search;

static bool find(search *s, const ct_element_def *elements, int count) {
    for (const ct_element_def *element = elements; count > 0; element++, count--) {
        if (s->matches(element) || find(s, element->children, element->child_count)) return true;
        const ct_renderer_def *renderer = &element->renderer;
        const ct_effect *nested =
            renderer->type == CT_RENDERER_EFFECT ? renderer->effect.nested.effect : NULL;
        if (!nested || s->effects_left-- <= 0) continue;
        const ct_effect_def *def = ct_effect_get_def(nested);
        if (find(s, def->elements, def->element_count)) return true;
    }
    return false;
}

bool play_effect_has(const ct_effect *effect, bool (*matches)(const ct_element_def *element)) {
    const ct_effect_def *def = ct_effect_get_def(effect);
    return find(&(search){matches, MOST_EFFECTS_SEARCHED}, def->elements, def->element_count);
}

static bool needs_body(const ct_element_def *element) {
    return element->shape.type == CT_SHAPE_SKELETON || element->renderer.type == CT_RENDERER_OWNER;
}

static bool refuse(const ct_error *error) {
    cli_fail(error);
    return false;
}

static bool load_what(play_subject *subject) {
    const char *what = subject->options->what;
    ct_assets *assets = subject->assets;
    ct_error error = {0};
    const ct_asset *asset = ct_assets_inspect(assets, what, &error);
    switch (asset ? asset->kind : CT_ASSET_DATA) {
    case CT_ASSET_SKILL:
        subject->kind = PLAY_SKILL;
        return (subject->skill = ct_assets_skill(assets, asset->name, &error)) || refuse(&error);
    case CT_ASSET_EFFECT:
        subject->kind = PLAY_EFFECT;
        return (subject->effect = ct_assets_effect(assets, asset->name, &error)) || refuse(&error);
    case CT_ASSET_MODEL:
        subject->kind = PLAY_MODEL;
        return (subject->caster = ct_assets_rig(assets, asset->name, &error)) || refuse(&error);
    case CT_ASSET_SCENE:
        subject->kind = PLAY_SCENE;
        return (subject->scene = ct_assets_scene(assets, asset->name, &error)) || refuse(&error);
    default:
        if (!asset) return refuse(&error);
        cli_fail_with("%s: is no skill, effect, model or scene, so it cannot be played", what);
        return false;
    }
}

static bool load_body(ct_assets *assets, const char *name, const ct_rig **rig, ct_error *error) {
    if (name && strcmp(name, "point") == 0) return true;
    *rig = ct_assets_rig(assets, name ? name : PLAY_STARTER_CHARACTER, error);
    return *rig;
}

static bool load_bodies(play_subject *subject, ct_error *error) {
    const play_options *options = subject->options;
    bool has_targets = subject->kind == PLAY_SKILL;
    subject->has_caster = subject->kind != PLAY_SCENE;
    if (subject->kind == PLAY_EFFECT) {
        subject->has_caster =
            options->caster || options->action || play_effect_has(subject->effect, needs_body);
    }
    if (subject->kind == PLAY_MODEL) has_targets = options->target || options->to_given;
    if (subject->has_caster && subject->kind != PLAY_MODEL &&
        !load_body(subject->assets, options->caster, &subject->caster, error)) {
        return false;
    }
    return !has_targets || load_body(subject->assets, options->target, &subject->target, error);
}

static bool load_bank(play_subject *subject) {
    const char *name = subject->options->bank;
    if (!name) return true;
    ct_error error = {0};
    ct_file file;
    if (ct_assets_open_file(subject->assets, name, &file, &error) != CT_OK) return refuse(&error);
    ct_document_options reading = {.reporter = subject->reporter};
    subject->bank = ct_document_read(file.bytes, file.size, file.name, &reading, &error);
    ct_assets_close_file(subject->assets, &file);
    if (!subject->bank) return refuse(&error);
    if (!ct_document_bank(subject->bank)) cli_fail_with("%s: is not an event bank", name);
    return ct_document_bank(subject->bank);
}

static void warn_of_unused_options(const play_subject *subject) {
    const play_options *o = subject->options;
    if (subject->kind == PLAY_SCENE && (o->caster || o->target || o->action || o->to_given)) {
        cli_warn(
            "a scene brings its own actors, so --caster, --target, --to and --action are unused");
    }
    if (subject->kind == PLAY_MODEL && o->caster) cli_warn("a model is its own --caster");
    if (subject->kind == PLAY_EFFECT && o->target) cli_warn("an effect has no --target");
}

bool play_load(cli_context *cli, play_options *options, play_subject *subject) {
    *subject = (play_subject){
        .options = options, .assets = cli->assets, .reporter = cli->reporter, .hooks = cli->hooks};
    ct_error error = {0};
    bool loaded = options->replays ? play_load_recording(subject, options) : load_what(subject);
    if (!loaded || !play_check_parameters(subject) || !load_bank(subject)) return false;
    if (!load_bodies(subject, &error)) return refuse(&error);
    warn_of_unused_options(subject);
    return true;
}

void play_unload(play_subject *subject) {
    ct_document_destroy(subject->bank);
    play_unload_recording(subject);
    *subject = (play_subject){0};
}
