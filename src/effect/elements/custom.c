/* Plays an element through a game's own class. */
#include "effect/placement.h"

#include <string.h>

static const ct_element_class *class_of(const ct_live *live) {
    return live->element->plan;
}

static ct_element_context context_of(const ct_live *live, ct_random *random) {
    const ct_camera *camera = live->scope->camera;
    return (ct_element_context){.def = live->def,
                                .user = class_of(live)->user,
                                .state = live->state,
                                .random = random,
                                .transform = ct_live_scaled_transform(live),
                                .color = ct_live_color(live),
                                .age_ms = live->timeline->age_ms,
                                .eye = camera->eye,
                                .camera_right = camera->right,
                                .camera_up = camera->up};
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    static const ct_element_class nothing = {0};
    const ct_custom_element_def *def = &element->def->custom;
    element->plan = def->element_class ? def->element_class : &nothing;
    if (!def->element_class) {
        return ct_element_warn(element, preparation,
                               "not played, as there is no element class \"%s\"", def->class_name);
    }
    element->state_size = def->element_class->state_size;
    return true;
}

static void start(const ct_live *live) {
    ct_element_context context = context_of(live, &live->run->random);
    if (class_of(live)->start) class_of(live)->start(&context);
}

static void update(const ct_live *live, float step_ms) {
    ct_element_context context = context_of(live, &live->run->random);
    if (class_of(live)->update) class_of(live)->update(&context, step_ms);
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    ct_element_context context = context_of(live, NULL);
    if (class_of(live)->draw) class_of(live)->draw(&context, canvas);
}

float ct_element_setting(const ct_element_def *def, const char *name, float fallback) {
    for (int i = 0; def->type == CT_ELEMENT_CUSTOM && i < def->custom.setting_count; i++) {
        if (strcmp(def->custom.settings[i].name, name) == 0) return def->custom.settings[i].value;
    }
    return fallback;
}

const ct_element_kind ct_custom_kind = {.prepare = prepare,
                                        .start = start,
                                        .update = update,
                                        .draw = draw,
                                        .can_distort = true,
                                        .can_be_dummy = true};
