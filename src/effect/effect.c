/* Creating an effect: links between elements, each element's plan, and the layout of a run. */
#include "effect/effect.h"

#include "base/memory.h"
#include "effect/controller.h"
#include "effect/draw_order.h"
#include "effect/ground.h"
#include "effect/shake.h"
#include "fields/effect_meaning.h"
#include "fields/record.h"

#include <string.h>

enum { MOST_WARNINGS = 200, MOST_DEFINITION_BYTES = 256 << 20 };

enum { USUAL_START = 256 }; /* bytes of an element's state that are asked for ahead of its tick */

typedef struct ct_warning {
    const char *text;
    struct ct_warning *next;
} ct_warning;

/* What stands in for an element that has been left out: an empty timeline. */
static const ct_element_kind LEFT_OUT = {0};

bool ct_element_warn(const ct_element *element, ct_preparation *preparation, const char *format,
                     ...) {
    if (preparation->warning_count++ >= MOST_WARNINGS) return true;
    ct_error said;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&said, CT_ERROR_INVALID, NULL, 0, format, arguments);
    va_end(arguments);
    if (*element->def->name) {
        ct_fail(&said, said.code, "element \"%s\": %s", element->def->name, said.cause);
    } else {
        int number = (int)(element - preparation->effect->elements) + 1;
        ct_fail(&said, said.code, "element %d: %s", number, said.cause);
    }

    ct_warning **end = &preparation->effect->warnings;
    while (*end) end = &(*end)->next;
    ct_warning warning = {ct_arena_text(preparation->arena, said.cause, strlen(said.cause)), NULL};
    *end = warning.text ? ct_arena_copy(preparation->arena, &warning, 1, sizeof warning) : NULL;
    return *end != NULL;
}

static const ct_element *element_named(const ct_effect *effect, const char *name) {
    for (int i = 0; *name && i < effect->def.element_count; i++) {
        if (strcmp(effect->def.elements[i].name, name) == 0) return &effect->elements[i];
    }
    return NULL;
}

/* Links each element to the one it follows, unless that would close a circle. */
static bool link_followers(ct_preparation *preparation) {
    ct_effect *effect = preparation->effect;
    for (int i = 0; i < effect->def.element_count; i++) {
        ct_element *element = &effect->elements[i];
        const ct_element *followed = element_named(effect, element->def->follow);
        const ct_element *leader = followed;
        while (leader && leader != element) leader = leader->followed;
        if (!leader) {
            element->followed = followed;
        } else if (!ct_element_warn(element, preparation,
                                    "following \"%s\" leads back to it in a circle, so it follows "
                                    "nothing",
                                    element->def->follow)) {
            return false;
        }
    }
    return true;
}

/* A few bytes of a file can ask for a table of noise or the plan of a whole model. */
static bool is_too_large(const ct_effect *effect) {
    return ct_definition_size(effect) > MOST_DEFINITION_BYTES;
}

static bool prepare_keys(ct_element *element, ct_preparation *preparation) {
    int count = element->def->key_point_count;
    ct_key *keys = ct_arena_allocate(preparation->arena, (size_t)count, sizeof *keys);
    element->keys = keys;
    double from_ms = 0;
    for (int i = 0; keys && i < count; i++) {
        const ct_key_point_def *def = &element->def->key_points[i];
        ct_controllers controllers;
        if (is_too_large(preparation->effect) ||
            !ct_controllers_prepare(&controllers, def->controllers, def->controller_count,
                                    def->span_ms, element, preparation)) {
            return false;
        }
        ct_element_pose pose = {def->position, ct_quat_unit(def->rotation), def->scale, def->roll,
                                def->color};
        keys[i] = (ct_key){def, pose, controllers.items, controllers.count, .from_ms = from_ms};
        from_ms += def->span_ms < 0 ? INFINITY : (double)def->span_ms;
        bool holds = i + 1 == count && controllers.count == 0;
        if (def->mode == CT_KEY_CONTROLLED || holds) keys[i].until_ms = from_ms;
    }
    return keys != NULL;
}

/* Reserves a piece of every run, and returns its offset. */
static size_t reserve(ct_effect *effect, size_t size) {
    size_t offset = effect->run_size;
    effect->run_size += ct_align_up(size, CT_STATE_ALIGNMENT);
    return offset;
}

static size_t bytes_left(const ct_effect *effect) {
    return effect->run_size < CT_MOST_INSTANCE_BYTES ? CT_MOST_INSTANCE_BYTES - effect->run_size
                                                     : 0;
}

static bool prepare_element(ct_element *element, ct_preparation *preparation) {
    ct_effect *effect = preparation->effect;
    const ct_element *dummy = element_named(effect, element->def->dummy);
    if (dummy && dummy->def->is_dummy && !element->def->is_dummy) element->dummy = dummy;
    element->gives_out = element->kind->give_out != NULL;
    preparation->bytes_left = bytes_left(effect);
    preparation->parts_left = CT_MOST_PARTS - effect->parts;
    preparation->seed = preparation->seed * 69069 + 1;
    if (!prepare_keys(element, preparation) || !ct_material_prepare(element, preparation->arena) ||
        (element->kind->prepare && !element->kind->prepare(element, preparation))) {
        return false;
    }
    element->material_key = ct_material_key(&element->material);
    element->draw_order = ct_draw_order_in_pass(element);
    if (element->state_size <= preparation->bytes_left &&
        element->parts <= preparation->parts_left) {
        return true;
    }
    *element = (ct_element){.kind = &LEFT_OUT,
                            .def = element->def,
                            .effect = element->effect,
                            .keys = element->keys,
                            .followed = element->followed};
    return ct_element_warn(element, preparation,
                           "left out, as one instance may hold at most %d MiB and %d elements",
                           CT_MOST_INSTANCE_BYTES >> 20, CT_MOST_PARTS);
}

/* A dummy has a timeline for others to follow, but its state is in its emitters. */
static void lay_out(ct_effect *effect, ct_element *element) {
    const ct_element_def *def = element->def;
    element->offset = sizeof(ct_run) + (size_t)(element - effect->elements) * sizeof(ct_timeline);
    if (!element->kind->fetch)
        element->start_size = element->state_size < USUAL_START ? element->state_size : USUAL_START;
    if (def->is_dummy) element->start_size = 0;
    element->has_sheet = def->tiled || def->sheet_columns > 1 || def->sheet_rows > 1;
    element->is_simple = !def->is_dummy && !*def->follow && !def->tilt_to_ground &&
                         !def->drop_to_ground && !(def->max_distance > 0);
    element->state_offset = reserve(effect, def->is_dummy ? 0 : element->state_size);
    if (def->is_dummy) return;
    if (*def->follow && element->kind->holds_pose)
        element->held_offset = reserve(effect, sizeof(ct_held_pose));
    effect->parts += element->parts;
    effect->particle_room += element->particle_room;
    effect->gives_out |= element->gives_out;
    effect->reads_bones |= element->reads_bones;
    if ((def->tilt_to_ground || def->drop_to_ground) && !effect->ground_offset) {
        effect->ground_offset = reserve(effect, sizeof(ct_ground_sample));
    }
}

static double duration_of(const ct_effect_def *def) {
    double longest = 0;
    for (int i = 0; i < def->element_count; i++) {
        if (def->elements[i].is_dummy) continue;
        double duration = ct_timeline_duration_ms(&def->elements[i]);
        if (duration < 0) return CT_ENDLESS;
        longest = fmax(longest, duration);
    }
    if (def->speed <= 0 && longest > 0) return CT_ENDLESS;
    return longest > 0 ? fmax(longest / def->speed - fmax(def->skip_ms, 0), 0) : 0;
}

static bool prepare_shake(ct_effect *effect, const ct_preparation *preparation) {
    if (effect->def.shake.direction == CT_SHAKE_NONE) return true;
    effect->shake_offset = reserve(effect, sizeof(ct_shaking));
    effect->gives_out = true;
    effect->shake_noise =
        ct_noise_create(&effect->def.shake.controller.noise, preparation->seed, preparation->arena);
    return effect->shake_noise != NULL;
}

static bool prepare(ct_effect *effect) {
    int count = effect->def.element_count;
    ct_preparation preparation = {effect, &effect->definition.arena, .seed = 20011};
    effect->elements = ct_arena_allocate(preparation.arena, (size_t)count, sizeof(ct_element));
    if (!effect->elements) return false;
    for (int i = 0; i < count; i++) {
        const ct_element_def *def = &effect->def.elements[i];
        const ct_element_kind *kind = ct_element_kind_of(def->type);
        effect->elements[i] = (ct_element){kind ? kind : &LEFT_OUT, def, .effect = &effect->def};
    }
    effect->parts = count;
    effect->duration_ms = duration_of(&effect->def);
    effect->head_size = sizeof(ct_run) + (size_t)count * sizeof(ct_timeline);
    reserve(effect, effect->head_size);

    /* Dummies first: an emitter's size depends on its dummy's. */
    for (int pass = 0; pass < 2; pass++) {
        for (ct_element *element = effect->elements; element < effect->elements + count;
             element++) {
            if (element->def->is_dummy != (pass == 0)) continue;
            if (!prepare_element(element, &preparation) || is_too_large(effect)) return false;
            lay_out(effect, element);
        }
    }
    return link_followers(&preparation) && prepare_shake(effect, &preparation);
}

const ct_effect *ct_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                  ct_error *error) {
    if (!def) {
        ct_fail(error, CT_ERROR_INVALID, "no effect definition was given");
        return NULL;
    }
    ct_effect *effect = ct_definition_create(CT_DEFINES_EFFECT, sizeof *effect, allocator);
    ct_result result =
        effect ? ct_record_adopt(&ct_effect_record, def, &effect->def, &effect->definition, error)
               : ct_fail_memory(error);
    if (effect && result == CT_OK) {
        ct_effect_spell_out(&effect->def, (ct_element_def *)effect->def.elements);
        if (prepare(effect)) return effect;
        if (is_too_large(effect)) {
            ct_fail(error, CT_ERROR_LIMIT, "the effect and its tables take more than %d MiB",
                    MOST_DEFINITION_BYTES >> 20);
        } else {
            ct_fail_memory(error);
        }
    }
    ct_definition_release(effect);
    return NULL;
}

void ct_effect_retain(const ct_effect *effect) {
    ct_definition_retain(effect);
}

void ct_effect_release(const ct_effect *effect) {
    ct_definition_release(effect);
}

void ct_effect_supersede(const ct_effect *effect, const ct_effect *newer) {
    ct_definition_supersede(effect, newer);
}

const ct_effect_def *ct_effect_get_def(const ct_effect *effect) {
    return &effect->def;
}

double ct_effect_duration_ms(const ct_effect *effect) {
    return effect ? effect->duration_ms : 0;
}

const char *ct_effect_warning(const ct_effect *effect, int index) {
    const ct_warning *warning = effect && index >= 0 ? effect->warnings : NULL;
    for (; warning && index > 0; index--) warning = warning->next;
    return warning ? warning->text : NULL;
}
