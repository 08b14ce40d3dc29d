/* The effect, and what all elements have. */
#include "import/angelica/lower/lowering.h"

#include "effect/effect.h"
#include "import/angelica/fields/effect_meaning.h"
#include "import/angelica/fields/tables.h"

#include <string.h>

enum { MOST_WARNINGS = 200 };
/* Angelica damps an endless shake towards this time as it is, and the shake then grows. */
#define ENDLESS_SHAKE_CALM_MS (-1000)

void *ct_lowering_allocate(ct_lowering *lowering, int count, size_t size) {
    void *items = ct_arena_allocate(lowering->arena, (size_t)count, size);
    lowering->failed |= !items;
    return items;
}

void ct_lowering_warn(ct_lowering *lowering, const ct_gfx_element *element, const char *format,
                      ...) {
    if (lowering->warning_count++ >= MOST_WARNINGS) return;
    ct_error said;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&said, CT_ERROR_INVALID, NULL, 0, format, arguments);
    va_end(arguments);
    if (*element->name) {
        ct_fail(&said, said.code, "element \"%s\": %s", element->name, said.cause);
    } else {
        int number = (int)(element - lowering->gfx->elements) + 1;
        ct_fail(&said, said.code, "element %d: %s", number, said.cause);
    }
    ct_gfx_warning **end = &lowering->warnings;
    while (*end) end = &(*end)->next;
    ct_gfx_warning warning = {ct_arena_text(lowering->arena, said.cause, strlen(said.cause)), NULL};
    *end = warning.text ? ct_arena_copy(lowering->arena, &warning, 1, sizeof warning) : NULL;
    lowering->failed |= !*end;
}

/* NULL if it follows nothing that is there. */
static const ct_gfx_element *leader_of(const ct_gfx_effect *gfx, const ct_gfx_element *element) {
    return ct_gfx_element_named(gfx, element->follow);
}

static bool is_followed(const ct_gfx_effect *gfx, const ct_gfx_element *element) {
    for (int i = 0; *element->name && i < gfx->element_count; i++) {
        const ct_gfx_element *other = &gfx->elements[i];
        if (!other->is_dummy && strcmp(other->follow, element->name) == 0) return true;
    }
    return false;
}

static ct_module_def follow(const ct_lowering *lowering, const ct_gfx_element *element) {
    ct_module_def module = ct_module_default(CT_MODULE_FOLLOW);
    module.leader = element->follow;
    module.keeps_offset = ct_gfx_element_is(element, TRAILS_AND_RIBBON);
    module.lingers = ct_gfx_element_is(element, TRAILS_AND_RIBBON | CONTAINER | MODELS) ||
                     ct_gfx_element_dummy(lowering->gfx, element);
    return module;
}

/* A dummy is never active, so those that follow it never play. */
static ct_element_def absent_leader(const ct_gfx_element *dummy) {
    ct_element_def def = ct_element_default();
    def.name = dummy->name;
    def.spawn.total = 0;
    def.life_ms = ct_constant(0);
    def.renderer = ct_renderer_default(CT_RENDERER_NONE);
    def.background = true;
    return def;
}

static bool has_sounds(const ct_effect *effect) {
    for (int i = 0; effect && i < effect->element_count; i++) {
        const ct_element *element = &effect->elements[i];
        const ct_renderer_type type = element->def->renderer.type;
        if (type == CT_RENDERER_SOUND || (type == CT_RENDERER_CHARACTER && element->gives_out))
            return true;
        for (int j = 0; j < element->nested_count; j++) {
            if (has_sounds(element->nested[j])) return true;
        }
    }
    return false;
}

/* Angelica never stops a finished container's effect, so its voices play on. */
static bool is_heard_after_end(const ct_lowering *lowering, const ct_gfx_element *element) {
    return lowering->from_game && element->type == CT_GFX_CONTAINER &&
           !element->container.restart && has_sounds(element->container.nested.effect);
}

static ct_element_def lower_element(ct_lowering *lowering, const ct_gfx_element *element) {
    ct_element_def def = ct_element_default();
    def.name = element->name;
    def.life_ms = ct_constant(CT_ENDLESS);
    def.on_fade = element->lasts_in_fade ? CT_FADE_CONTINUE : CT_FADE_VANISH;
    def.tilt_to_ground = element->tilt_to_ground;
    def.drop_to_ground = element->drop_to_ground;
    def.min_quality = element->min_quality;
    def.max_distance = element->max_distance;

    const bool follows = leader_of(lowering->gfx, element) != NULL;
    ct_module_def *modules = ct_lowering_allocate(lowering, 1 + follows, sizeof *modules);
    if (!modules) return def;
    modules[0] = ct_lower_key_points(lowering, element);
    modules[0].keyframes.sleeps_at_end = is_heard_after_end(lowering, element);
    if (follows) modules[1] = follow(lowering, element);
    def.modules = modules;
    def.module_count = 1 + follows;

    if (ct_gfx_element_is(element, EMITTERS)) {
        ct_lower_emitter(lowering, element, &def);
    } else {
        def.renderer = ct_lower_renderer(lowering, element);
        def.material = ct_lower_material(lowering, element);
    }
    return def;
}

static ct_element_def lower_shake(const ct_lowering *lowering) {
    const ct_gfx_shake *shake = &lowering->gfx->shake;
    const bool is_endless = shake->controller.end_ms < 0;
    ct_element_def def = ct_element_default();
    def.life_ms = ct_constant(CT_ENDLESS);
    def.background = true;
    def.renderer = ct_renderer_default(CT_RENDERER_SHAKE);
    def.renderer.shake = (ct_shake_def){
        .direction = shake->direction,
        .start_ms = shake->controller.start_ms,
        .end_ms = is_endless ? CT_ENDLESS : shake->controller.end_ms,
        .noise = ct_lower_noise(shake->controller.noise, lowering->seed),
        .period_ms = shake->period_ms,
        .damping = shake->damping,
        .calm_ms = is_endless && lowering->from_game ? ENDLESS_SHAKE_CALM_MS : 0,
        .reach = shake->reach,
        .weaker_with_distance = shake->weaker_with_distance,
        .blur = shake->blur,
        .blur_fade_ms = shake->blur_fade_ms,
        .blur_px = shake->blur_px,
    };
    return def;
}

static ct_effect_def lower_header(const ct_lowering *lowering) {
    const ct_gfx_effect *gfx = lowering->gfx;
    return (ct_effect_def){
        .scale = gfx->scale,
        .speed = gfx->speed,
        .alpha = gfx->alpha,
        .prewarm_ms = gfx->skip_ms,
        .face_camera = gfx->face_camera,
        .world_axes = gfx->world_axes,
        .fade_by_distance = gfx->fade_by_distance,
        .fade_start = gfx->fade_start,
        .fade_end = gfx->fade_end,
        .distance_replaces_alpha = lowering->from_game && gfx->fade_by_distance,
        .bounds = gfx->bounds,
        .cull = gfx->cull,
        .bounds_turn = gfx->bounds_turn,
        .screen_space = gfx->screen_space,
        .screen_back = gfx->screen_back,
        .unsorted = gfx->quirks.unsorted,
        .fixed_travel = lowering->from_game,
        .whole_milliseconds = gfx->quirks.whole_milliseconds,
    };
}

/* A table of noise has a mean and a roughness of its own, so a file keeps the tables that it has
 * always had. Gives each element its first seed, and returns the shake's. */
static uint32_t choose_seeds(const ct_gfx_element *elements, size_t count, uint32_t *seeds) {
    uint32_t seed = 20011;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            const ct_gfx_element *element = &elements[i];
            if (element->is_dummy != (pass == 0)) continue;
            seeds[i] = seed = seed * 69069 + 1;
            for (int j = 0; j < element->key_point_count; j++) {
                const ct_gfx_key_point *key = &element->key_points[j];
                seed += (uint32_t)ct_gfx_count_noises(key->controllers, key->controller_count);
            }
            if (!ct_gfx_element_is(element, EMITTERS)) continue;
            seed += (uint32_t)ct_gfx_count_noises(element->emitter.affectors,
                                                  element->emitter.affector_count);
        }
    }
    return seed;
}

bool ct_gfx_lower(ct_lowering *lowering, const ct_gfx_effect *gfx, ct_arena *arena,
                  ct_effect_def *def) {
    *lowering = (ct_lowering){gfx, arena, .from_game = gfx->angelica_version != 0};
    const size_t count = (size_t)gfx->element_count;
    ct_gfx_effect *meant = ct_arena_copy(arena, gfx, 1, sizeof *gfx);
    ct_gfx_element *spelt = ct_arena_copy(arena, gfx->elements, count, sizeof *spelt);
    ct_element_def *elements = ct_arena_allocate(arena, count + 1, sizeof *elements);
    uint32_t *seeds = ct_arena_allocate(arena, count + 1, sizeof *seeds);
    if (!meant || (!spelt && count > 0) || !elements || !seeds) return false;
    meant->elements = spelt;
    ct_gfx_effect_spell_out(meant, spelt);
    lowering->gfx = meant;

    seeds[count] = choose_seeds(spelt, count, seeds);
    *def = lower_header(lowering);
    def->elements = elements;
    for (size_t i = 0; i < count; i++) {
        lowering->seed = seeds[i];
        if (!spelt[i].is_dummy) {
            elements[def->element_count++] = lower_element(lowering, &spelt[i]);
        } else if (is_followed(meant, &spelt[i])) {
            elements[def->element_count++] = absent_leader(&spelt[i]);
        }
    }
    lowering->seed = seeds[count];
    if (gfx->shake.direction != CT_SHAKE_NONE)
        elements[def->element_count++] = lower_shake(lowering);
    return !lowering->failed;
}
