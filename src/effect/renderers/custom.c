/* Plays each particle through a game's own class. */
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

#include <string.h>

typedef struct custom_state {
    ct_vec3 shifted;
    uint32_t unused;
    unsigned char of_class[];
} custom_state;

static const ct_element_class *class_of(const ct_particle *particle) {
    return particle->element->plan;
}

static ct_element_context context_of(const ct_particle *particle, ct_random *random) {
    const ct_camera *camera = particle->camera;
    custom_state *state = particle->state;
    return (ct_element_context){.def = particle->element->def,
                                .user = class_of(particle)->user,
                                .state = state->of_class,
                                .random = random,
                                .transform = ct_particle_sized_transform(particle),
                                .color = ct_particle_color(particle),
                                .age_ms = particle->node->age_ms,
                                .eye = camera->eye,
                                .camera_right = camera->right,
                                .camera_up = camera->up,
                                .shifted = state->shifted};
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    static const ct_element_class nothing = {0};
    const ct_custom_def *def = &element->def->renderer.custom;
    element->plan = def->element_class ? def->element_class : &nothing;
    element->state_size = sizeof(custom_state);
    if (!def->element_class) {
        return ct_element_warn(element, compilation,
                               "not played, as there is no element class \"%s\"", def->class_name);
    }
    size_t size = def->element_class->state_size;
    element->state_size = size < SIZE_MAX / 2 ? sizeof(custom_state) + size : size;
    return true;
}

static void start(const ct_particle *particle) {
    ct_element_context context = context_of(particle, &particle->node->random);
    if (class_of(particle)->start) class_of(particle)->start(&context);
}

static void update(const ct_particle *particle, float step_ms) {
    ct_element_context context = context_of(particle, &particle->node->random);
    if (class_of(particle)->update) class_of(particle)->update(&context, step_ms);
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    custom_state *state = particle->state;
    state->shifted = ct_vec3_add(state->shifted, by);
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    ct_element_context context = context_of(particle, NULL);
    if (class_of(particle)->draw) class_of(particle)->draw(&context, canvas);
}

float ct_element_setting(const ct_element_def *def, const char *name, float fallback) {
    const ct_custom_def *custom =
        def->renderer.type == CT_RENDERER_CUSTOM ? &def->renderer.custom : NULL;
    for (int i = 0; custom && i < custom->setting_count; i++) {
        if (strcmp(custom->settings[i].name, name) == 0) return custom->settings[i].value;
    }
    return fallback;
}

const ct_renderer_kind ct_custom_renderer = {.prepare = prepare,
                                             .start = start,
                                             .update = update,
                                             .shift = shift,
                                             .draw = draw,
                                             .use.can_distort = true};

#define OWNER ct_custom_def
static const ct_field CUSTOM_ROWS[] = {
    FIELD_AS("class", TEXT, class_name, "An element class that the game has registered"),
    FIELD(LIST, settings, "Numbers for that class, by name", .keyed = true,
          ITEMS(ct_setting_record, setting_count, MOST_NAMES)),
};
const ct_record ct_custom_renderer_record = {RECORD("custom", CUSTOM_ROWS)};
