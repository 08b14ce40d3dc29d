#include "import/angelica/upgrade/simplify.h"

#include "effect/color.h"
#include "effect/sim/flipbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A single shows on the step of its birth however short its life, and a keyframe does not. */
enum { SHORTEST_LIFE_MS = 100, LONGEST_EXACT_MS = 1 << 24 };

static const ct_keyframes_def *keyframes_of(const ct_element_def *element) {
    return element->module_count > 0 ? &element->modules->keyframes : NULL;
}

/* As the effect's duration counts it. */
static double end_ms(const ct_element_def *element) {
    const ct_keyframes_def *def = keyframes_of(element);
    if (!def || def->loops == 0) return 0;
    double loop_ms = 0;
    for (int i = 0; i < def->key_count; i++)
        loop_ms += def->keys[i].duration_ms < 0 ? INFINITY : (double)def->keys[i].duration_ms;
    if (def->loops < 0) return INFINITY;
    return def->delay_ms + def->loops * loop_ms + (def->loops - 1) * fmax(def->loop_delay_ms, 0);
}

static bool is_followed(const ct_lowering *lowering, const ct_element_def *element) {
    for (int i = 0; *element->name && i < lowering->gfx->element_count; i++) {
        if (strcmp(lowering->gfx->elements[i].follow, element->name) == 0) return true;
    }
    return false;
}

/* Its keyframe, if it has one alone, goes through it once, and neither leads nor follows. */
static const ct_keyframe *only_key(const ct_lowering *lowering, const ct_element_def *element) {
    const ct_keyframes_def *def = keyframes_of(element);
    if (element->module_count != 1 || def->key_count != 1 || is_followed(lowering, element) ||
        def->delay_ms < 0 || def->delay_ms > LONGEST_EXACT_MS)
        return NULL;
    const int duration_ms = def->keys->duration_ms;
    if (duration_ms < 0) return def->loops != 0 ? def->keys : NULL;
    bool is_plain = def->loops == 1 && !def->sleeps_at_end && duration_ms >= SHORTEST_LIFE_MS &&
                    duration_ms <= LONGEST_EXACT_MS;
    return is_plain ? def->keys : NULL;
}

static int driving_modules(const ct_keyframe *key) {
    return key->mode == CT_KEYFRAME_CONTINUE ? key->module_count : 0;
}

static bool is_origin(ct_vec3 point) {
    return point.x == 0 && point.y == 0 && point.z == 0;
}

static bool is_unturned(ct_quat rotation) {
    return is_origin(ct_vec3_of(rotation.x, rotation.y, rotation.z));
}

static bool has_module(const ct_module_def *modules, int count, uint32_t types) {
    for (int i = 0; i < count; i++) {
        if (types >> modules[i].type & 1) return true;
    }
    return false;
}

#define MODULE(type) (1u << CT_MODULE_##type)
#define RENDERER(type) (1u << CT_RENDERER_##type)
#define CENTERED (MODULE(ORBIT) | MODULE(RADIAL))
#define COLORING (MODULE(SET_COLOR) | MODULE(SHIFT_COLOR) | MODULE(FLICKER))
#define SIZING (MODULE(SET_SIZE) | MODULE(GROW) | MODULE(SIZE_NOISE))
/* These count no time of their own. */
#define TIMELESS                                                                                   \
    (RENDERER(SPRITE) | RENDERER(NONE) | RENDERER(CROSS) | RENDERER(DECAL) | RENDERER(RING) |      \
     RENDERER(BOWL) | RENDERER(LIGHT) | RENDERER(SOUND))

static bool is_animated(const ct_material_def *material) {
    return material->tiled ? material->scroll_u != 0 || material->scroll_v != 0
                           : ct_flipbook_frames(material) > 1;
}

/* A game sets the first span of a trail that it feeds; and only keyframes move a trail within a
 * long step. */
static bool sweep_needs_keyframes(const ct_lowering *lowering, const ct_element_def *element,
                                  const ct_keyframe *key) {
    const ct_renderer_def *renderer = &element->renderer;
    const bool is_trail = renderer->type == CT_RENDERER_TRAIL;
    if (!is_trail && renderer->type != CT_RENDERER_ZIGZAG) return false;
    const ct_sweep_def *sweep = is_trail ? &renderer->trail.sweep : &renderer->zigzag.sweep;
    return lowering->from_game || sweep->host_samples || sweep->host_start || sweep->host_end ||
           driving_modules(key) > 0 || (is_trail && renderer->trail.mode == CT_TRAIL_KEYFRAMES);
}

static bool needs_keyframes(const ct_lowering *lowering, const ct_element_def *element,
                            const ct_keyframe *key) {
    /* Keyframes give a renderer and children the whole of the step in which their delay ends. */
    if (keyframes_of(element)->delay_ms > 0 &&
        (!(TIMELESS >> element->renderer.type & 1) || is_animated(&element->material) ||
         element->child_count > 0))
        return true;
    /* An element's centres go with its pose, and a keyframe's do not. */
    if (has_module(key->modules, driving_modules(key), CENTERED) &&
        !(is_origin(key->position) && is_unturned(key->rotation)))
        return true;
    /* A path's blended rotation is not of unit length, which only keyframes let show. */
    for (int i = 0; i < driving_modules(key); i++) {
        if (key->modules[i].type == CT_MODULE_PATH && key->modules[i].turns) return true;
    }
    return sweep_needs_keyframes(lowering, element, key);
}

/* Keys that divide a life evenly need no times. */
static ct_curve over_life_if_even(ct_curve curve, int life_ms) {
    ct_curve_key *keys = (ct_curve_key *)curve.keys;
    const int last = curve.key_count - 1;
    for (int i = 0; i <= last; i++) {
        if (last == 0 || (double)keys[i].at * last != (double)life_ms * i) return curve;
    }
    for (int i = 0; i <= last; i++) keys[i].at = (float)i / (float)last;
    curve.over = CT_OVER_LIFE;
    return curve;
}

/* Makes it the element's own curve or gradient, if it alone decides the size or the colour. */
static bool absorb_ramp(ct_element_def *element, const ct_keyframe *key, int index) {
    const ct_module_def *ramp = &key->modules[index];
    const uint32_t rivals = ramp->type == CT_MODULE_SET_SIZE ? SIZING : COLORING;
    if ((ramp->type != CT_MODULE_SET_SIZE && ramp->type != CT_MODULE_SET_COLOR) ||
        ramp->start_ms > 0 || ramp->end_ms >= 0 || ramp->alpha_only ||
        has_module(key->modules, index, rivals) ||
        has_module(ramp + 1, key->module_count - index - 1, rivals))
        return false;
    if (ramp->type == CT_MODULE_SET_SIZE) {
        element->size = ramp->amount;
        element->size.curve = over_life_if_even(ramp->amount.curve, key->duration_ms);
    } else {
        element->color = ramp->color;
        element->color.gradient = over_life_if_even(ramp->color.gradient, key->duration_ms);
    }
    return true;
}

static void drop_keyframes(ct_element_def *element, const ct_keyframe *key) {
    element->spawn.delay_ms = (float)keyframes_of(element)->delay_ms;
    element->life_ms = ct_constant((float)key->duration_ms);
    element->position = key->position;
    element->rotation = key->rotation;
    element->size = ct_constant(key->size);
    element->roll = ct_constant(key->roll);
    element->color.min = element->color.max = key->color;
    if (element->on_fade == CT_FADE_CONTINUE) element->on_fade = CT_FADE_STOP;

    ct_module_def *modules = (ct_module_def *)key->modules;
    int absorbed[2] = {-1, -1}, kept = 0;
    for (int i = 0; i < driving_modules(key); i++) {
        if (absorb_ramp(element, key, i)) absorbed[modules[i].type == CT_MODULE_SET_SIZE] = i;
    }
    for (int i = 0; i < driving_modules(key); i++) {
        if (i != absorbed[0] && i != absorbed[1]) modules[kept++] = modules[i];
    }
    element->modules = modules;
    element->module_count = kept;
}

/* Whether its particles are where they would be if the carrier's pose were the shape's. */
static bool can_take_pose(const ct_element_def *child, const ct_keyframe *key) {
    const ct_shape_def *shape = &child->shape;
    if (is_origin(key->position) && is_unturned(key->rotation)) return true;
    if ((shape->type == CT_SHAPE_PATH && shape->unturned) || shape->type == CT_SHAPE_MESH)
        return false;
    if (child->inherit.position != CT_INHERIT_ALWAYS) return true;
    return is_unturned(key->rotation)
               ? !has_module(child->modules, child->module_count, MODULE(PATH))
               : child->module_count == 0 && child->renderer.type == CT_RENDERER_SPRITE &&
                     child->renderer.sprite.align == CT_ALIGN_SCREEN;
}

/* From its start until its last particle may die. */
static double span_ms(const ct_element_def *emitter) {
    const ct_spawn_def *spawn = &emitter->spawn;
    if (spawn->rate.max == 0) return emitter->life_ms.max;
    return spawn->duration_ms < 0 ? INFINITY : (double)spawn->duration_ms + emitter->life_ms.max;
}

/* `sets_duration`: the effect's duration is the carrier's. */
static bool can_fold(const ct_element_def *carrier, const ct_keyframe *key, bool sets_duration) {
    if (carrier->child_count != 1) return false;
    const ct_element_def *child = carrier->children;
    const double life_ms = key->duration_ms < 0 ? INFINITY : (double)key->duration_ms;
    const bool shares_clock =
        child->material.tiled || child->material.flipbook.clock == CT_FLIPBOOK_SHARED;
    return driving_modules(key) == 0 && key->size == 1 && key->roll == 0 &&
           ct_color_is_white(key->color) && can_take_pose(child, key) &&
           !(keyframes_of(carrier)->delay_ms > 0 && is_animated(&child->material) &&
             shares_clock) &&
           (sets_duration ? span_ms(child) == life_ms && child->spawn.total < 0
                          : span_ms(child) <= life_ms);
}

static void fold(ct_element_def *carrier, const ct_keyframe *key) {
    ct_element_def child = *carrier->children;
    child.spawn.delay_ms = (float)keyframes_of(carrier)->delay_ms;
    /* A carrier that sleeps does not tell its child where it has been. */
    child.spawn.starts_in_place = child.spawn.delay_ms > 0 && !child.spawn.births_at_step_start &&
                                  child.inherit.position != CT_INHERIT_ALWAYS;
    child.position = key->position;
    child.rotation = key->rotation;
    child.tilt_to_ground = carrier->tilt_to_ground;
    child.drop_to_ground = carrier->drop_to_ground;
    if (carrier->on_fade == CT_FADE_VANISH) child.on_fade = CT_FADE_VANISH;
    *carrier = child;
}

/* Takes away the crumb that working out a spread leaves. */
static float rounded(float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", (double)number);
    return (float)strtod(digits, NULL);
}

static void tidy_emitter(ct_element_def *emitter) {
    if (emitter->inherit.position == CT_INHERIT_AT_BIRTH)
        emitter->inherit.position = CT_INHERIT_AUTO;
    if (emitter->inherit.size == CT_INHERIT_NEVER) emitter->inherit.size = CT_INHERIT_AUTO;
    if (emitter->inherit.color == CT_INHERIT_NEVER) emitter->inherit.color = CT_INHERIT_AUTO;
    ct_value *spreads[] = {&emitter->life_ms, &emitter->speed};
    for (int i = 0; i < 2; i++) {
        if (spreads[i]->min != spreads[i]->max) spreads[i]->min = rounded(spreads[i]->min);
    }
}

/* The one that must go on lasting as long as the effect does; if possible, not an emitter's. */
static const ct_element_def *longest_of(const ct_effect_def *def) {
    const ct_element_def *longest = NULL;
    for (const ct_element_def *at = def->elements; at < def->elements + def->element_count; at++) {
        if (at->background) continue;
        if (!longest || end_ms(at) > end_ms(longest) ||
            (end_ms(at) == end_ms(longest) &&
             (at->child_count == 0 ||
              (longest->child_count > 0 && span_ms(at->children) > span_ms(longest->children)))))
            longest = at;
    }
    return longest;
}

void ct_gfx_simplify(const ct_lowering *lowering, ct_effect_def *def) {
    const ct_element_def *longest = longest_of(def);
    for (int i = 0; i < def->element_count; i++) {
        ct_element_def *element = (ct_element_def *)&def->elements[i];
        if (element->child_count > 0) tidy_emitter((ct_element_def *)element->children);
        const ct_keyframe *key = only_key(lowering, element);
        if (key && can_fold(element, key, element == longest)) {
            fold(element, key);
        } else if (key && !needs_keyframes(lowering, element, key)) {
            drop_keyframes(element, key);
        }
    }
}
