/* A .gfx has no line for how it plays: it always has Angelica's quirks and habits. This says which
 * of them change an effect that is written as one. docs/angelica.md lists them all. */
#include "import/angelica/gfx_habits.h"

#include "import/angelica/fields/element_rules.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PARTICLES = 750, MOST_KEYED_VERTICES = 100, MOST_PATHS = 5 };

typedef struct habit {
    int quirk; /* the offset of the quirk that an effect may already have, or NO_QUIRK */
    uint32_t types;
    bool (*changes)(const ct_gfx_effect *effect, const ct_gfx_element *element); /* NULL: always */
    const char *text;
} habit;

#define QUIRK(name) ((int)offsetof(ct_gfx_quirks, name))
#define NO_QUIRK (-1)

#define CHANGES(name, condition)                                                                   \
    static bool name(const ct_gfx_effect *effect, const ct_gfx_element *element) {                 \
        (void)effect;                                                                              \
        return (condition);                                                                        \
    }

static double most_alive(const ct_gfx_emitter *emitter) {
    double emitting_ms =
        emitter->emit_ms > 0 ? fmin(emitter->life_ms, emitter->emit_ms) : emitter->life_ms;
    double count = emitter->burst + fmax(emitter->rate, 0) * emitting_ms / 1000;
    return emitter->quota >= 0 ? fmin(count, emitter->quota) : count;
}

static bool any_key_point(const ct_gfx_element *element,
                          bool (*test)(const ct_gfx_key_point *key)) {
    for (int i = 0; i < element->key_point_count; i++) {
        if (test(&element->key_points[i])) return true;
    }
    return false;
}

static bool any_controller(const ct_gfx_controller *controllers, int count,
                           bool (*test)(const ct_gfx_controller *controller)) {
    for (int i = 0; i < count; i++) {
        if (test(&controllers[i])) return true;
    }
    return false;
}

static bool changes_color(const ct_gfx_controller *controller) {
    return controller->type == CT_GFX_CONTROLLER_COLOR_RATE ||
           controller->type == CT_GFX_CONTROLLER_COLOR_RAMP ||
           controller->type == CT_GFX_CONTROLLER_COLOR_NOISE;
}

static bool is_curve(const ct_gfx_controller *controller) {
    return controller->type == CT_GFX_CONTROLLER_CURVE;
}

static bool is_timed_curve(const ct_gfx_controller *controller) {
    return is_curve(controller) && (controller->start_ms > 0 || controller->end_ms >= 0);
}

static bool is_stretched_spin(const ct_gfx_controller *controller) {
    return controller->type == CT_GFX_CONTROLLER_SPIN &&
           fabsf(ct_vec3_length(controller->axis) - 1) > 1e-3f;
}

static bool has_stretched_spin(const ct_gfx_key_point *key) {
    return any_controller(key->controllers, key->controller_count, is_stretched_spin);
}

static bool has_hue(const ct_gfx_key_point *key) {
    return (key->color.r & key->color.g & key->color.b) < 255 ||
           any_controller(key->controllers, key->controller_count, changes_color);
}

static bool has_alpha(const ct_gfx_key_point *key) {
    return key->color.a < 255 ||
           any_controller(key->controllers, key->controller_count, changes_color);
}

static bool has_timed_curve(const ct_gfx_key_point *key) {
    return any_controller(key->controllers, key->controller_count, is_timed_curve);
}

static bool repeats(const ct_gfx_element *element) {
    return element->repeats != 0 && element->repeats != 1 && !ct_gfx_element_is_endless(element);
}

static bool changes_place(const ct_gfx_controller *controller) {
    return ct_gfx_controller_pose_changed(controller) & POSITION;
}

static bool is_left(const ct_gfx_element *element) {
    return !element->emitter.local || element->type == CT_GFX_SKELETON_EMITTER;
}

static bool is_left_unscaled(const ct_gfx_element *dummy, const ct_gfx_element *element) {
    return dummy && dummy->type != CT_GFX_CONTAINER && !element->emitter.along_motion &&
           is_left(element);
}

static bool travels(const ct_gfx_emitter *emitter) {
    return emitter->speed != 0 || emitter->acceleration != 0 || emitter->gravity != 0 ||
           any_controller(emitter->affectors, emitter->affector_count, changes_place);
}

CHANGES(is_large, most_alive(&element->emitter) > MOST_PARTICLES)
CHANGES(streams, element->emitter.rate > 0)
CHANGES(samples_by_time, element->type == CT_GFX_LIGHTNING_TRAIL ||
                             element->type == CT_GFX_RIBBON ||
                             element->trail.mode != CT_TRAIL_KEYFRAMES)
CHANGES(faces_camera, element->trail.face_camera)
CHANGES(is_blended, element->blend.destination != CT_BLEND_ONE &&
                        element->blend.destination != CT_BLEND_INVERSE_SOURCE_COLOR)
CHANGES(is_tinted, any_key_point(element, has_hue))
CHANGES(is_faded_twice,
        any_key_point(element, has_alpha) && !element->emitter.mix_hue &&
            memcmp(&element->emitter.color_min, &element->emitter.color_max, sizeof(ct_color)) != 0)
CHANGES(uses_surface, element->emitter.surface && !element->emitter.regular)
CHANGES(is_regular, element->emitter.regular)
CHANGES(travels_freely, is_left(element) && travels(&element->emitter))
CHANGES(leaves_copies, is_left_unscaled(ct_gfx_element_dummy(effect, element), element))
CHANGES(has_curve_affector,
        any_controller(element->emitter.affectors, element->emitter.affector_count, is_curve))
CHANGES(times_curve, any_key_point(element, has_timed_curve))
CHANGES(stretches_spin, any_key_point(element, has_stretched_spin) ||
                            (ct_gfx_element_is(element, EMITTERS) &&
                             any_controller(element->emitter.affectors,
                                            element->emitter.affector_count, is_stretched_spin)))
CHANGES(finishes,
        !ct_gfx_element_is_endless(element) && element->repeats > 0 && !element->container.restart)
CHANGES(distorts, element->distort)
CHANGES(waits_to_repeat, repeats(element) && element->repeat_delay_ms > 0)
CHANGES(stops_for_good, repeats(element) && element->emitter.stop_on_fade)
CHANGES(repeats_sound, repeats(element))
CHANGES(plays_sheet, ct_gfx_element_has_cells(effect, element))
CHANGES(resets_scroll, element->tiled && element->reset_each_pass && repeats(element))
CHANGES(has_envelope, element->lightning.envelope != CT_ENVELOPE_NONE)
CHANGES(has_fed_end, element->lightning.host_start || element->lightning.host_end)
CHANGES(grows, element->lightning.grow &&ct_gfx_element_curve(element))
CHANGES(has_large_keys,
        element->grid.key_count > 0 && element->grid.vertex_count > MOST_KEYED_VERTICES)
CHANGES(has_many_paths, element->sound.def.path_count > MOST_PATHS)

static const habit HABITS[] = {
    {QUIRK(small_emitters), EMITTERS, is_large, "an emitter holds at most 750 particles"},
    {QUIRK(births_at_step_start), EMITTERS, streams,
     "a step's particles are all born at its start, and thin out by other rules"},
    {QUIRK(trail_sample_each_step), TRAILS_AND_RIBBON | LIGHTNING_TRAIL, samples_by_time,
     "a trail takes its samples step by step, so it depends on the frame rate"},
    {QUIRK(trail_sample_each_step), TRAILS_AND_RIBBON, faces_camera,
     "a trail ignores \"face_camera\""},
    {QUIRK(unsorted), ~(uint32_t)(UNDRAWN | MODELS | PHYSICS), is_blended,
     "blended effects are not sorted by depth"},
    {NO_QUIRK, EMITTERS, is_tinted, "an emitter's key point gives only its alpha, and no tint"},
    {NO_QUIRK, EMITTERS, is_faded_twice,
     "a key point's alpha counts twice for particles with a range of colours"},
    {NO_QUIRK, BOX_EMITTER | ELLIPSOID_EMITTER, uses_surface,
     "births are uneven over the \"surface\""},
    {NO_QUIRK, ELLIPSOID_EMITTER | CYLINDER_EMITTER, is_regular,
     "a \"regular\" circle of births may take one more step"},
    {NO_QUIRK, CURVE_EMITTER, NULL, "a curve emitter's shape does not turn with it"},
    {NO_QUIRK, MESH_EMITTER, NULL, "a mesh emitter ignores its place, its turn and \"use_normal\""},
    {NO_QUIRK, EMITTERS, has_curve_affector, "a curve among \"affectors\" jumps to its end"},
    {NO_QUIRK, EMITTERS, travels_freely,
     "particles that are left in the world go no further when the effect is scaled"},
    {NO_QUIRK, EMITTERS, leaves_copies,
     "copies that are left in the world are not scaled with the effect"},
    {NO_QUIRK, EMITTERS, stops_for_good,
     "emission that a fade has stopped resumes on the next pass"},
    {NO_QUIRK, CT_EVERY_VARIANT, times_curve, "a curve ignores its \"start_ms\" and \"end_ms\""},
    {NO_QUIRK, CT_EVERY_VARIANT, waits_to_repeat,
     "a pass after \"repeat_delay_ms\" comes up to a step early"},
    {NO_QUIRK, ~(uint32_t)NO_SHEET, plays_sheet,
     "a sheet moves at most one cell a step, and keeps its cell at \"reset_each_pass\""},
    {NO_QUIRK, ~(uint32_t)NO_SHEET, resets_scroll,
     "a scrolling texture ignores \"reset_each_pass\""},
    {NO_QUIRK, CT_EVERY_VARIANT, stretches_spin,
     "the length of a spin's \"axis\" changes how it turns"},
    {NO_QUIRK, CT_EVERY_VARIANT, distorts,
     "the strength of \"distort\" goes by an element's type and size"},
    {NO_QUIRK, CONTAINER, finishes, "any sound of a container plays on after it has finished"},
    {NO_QUIRK, TRAILS_AND_RIBBON | LIGHTNING_TRAIL, NULL,
     "a trail's samples may shrink and shear a little as it turns"},
    {NO_QUIRK, LIGHT, NULL, "a light ignores alpha, so it does not fade"},
    {NO_QUIRK, LIGHTNINGS, NULL, "lightning is straight until its first new shape"},
    {NO_QUIRK, LIGHTNINGS, has_envelope, "lightning ignores \"envelope\""},
    {NO_QUIRK, LIGHTNINGS, has_fed_end, "lightning takes a new shape whenever a fed end moves"},
    {NO_QUIRK, EXTENDED_LIGHTNING, grows,
     "lightning grows by a point every whole number of milliseconds"},
    {NO_QUIRK, LIGHTNING_TRAIL, NULL, "a lightning trail's samples are not scaled with the effect"},
    {NO_QUIRK, GRIDS, has_large_keys, "a grid of more than 100 vertices ignores its \"keys\""},
    {NO_QUIRK, SOUND, has_many_paths, "only the first 5 \"paths\" are played"},
    {NO_QUIRK, SOUND, repeats_sound, "a pass that is shorter than a step may not be heard"},
};

static void warn_if(const ct_writing *writing, bool changes, const char *subject,
                    const char *text) {
    if (!changes) return;
    ct_warn(writing->reporter, CT_ERROR_UNSUPPORTED, writing->name, 0,
            "%s will play differently, since in a .gfx %s", subject, text);
}

static void report_habit(const ct_writing *writing, const ct_gfx_effect *effect, const habit *of) {
    int first = 0, count = 0;
    for (int i = 0; i < effect->element_count; i++) {
        const ct_gfx_element *element = &effect->elements[i];
        if (!ct_gfx_element_is(element, of->types) ||
            (of->changes && !of->changes(effect, element)))
            continue;
        if (count++ == 0) first = i;
    }
    char subject[64];
    int length = snprintf(subject, sizeof subject, "elements[%d]", first);
    if (count > 1)
        snprintf(subject + length, sizeof subject - (size_t)length, " and %d more", count - 1);
    warn_if(writing, count > 0, subject, of->text);
}

void ct_gfx_report_habits(const ct_writing *writing, const ct_gfx_effect *effect) {
    if (writing->result != CT_OK) return;
    bool is_native = effect->angelica_version == 0;
    for (const habit *of = HABITS; of < HABITS + CT_COUNT_OF(HABITS); of++) {
        bool is_new = of->quirk == NO_QUIRK
                          ? is_native
                          : !*(const bool *)((const char *)&effect->quirks + of->quirk);
        if (is_new) report_habit(writing, effect, of);
    }
    const ct_gfx_shake *shake = &effect->shake;
    warn_if(writing, effect->quirks.whole_milliseconds, "the effect",
            "there is no quirk \"whole_milliseconds\"");
    warn_if(writing, is_native && effect->fade_by_distance, "the effect",
            "\"fade_by_distance\" replaces an instance's alpha, so it does not fade out");
    warn_if(writing,
            is_native && shake->direction != CT_SHAKE_NONE && shake->damping != CT_DAMPING_NONE &&
                shake->controller.end_ms < 0,
            "the shake", "\"damping\" makes an endless one grow");
}
