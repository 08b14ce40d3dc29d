/* An emitter becomes the child of the particle that its key points drive. */
#include "import/angelica/lower/lowering.h"

#include "effect/color.h"
#include "effect/effect.h"
#include "import/angelica/fields/effect_meaning.h"
#include "import/angelica/fields/tables.h"

#include <string.h>

enum {
    MOST_IN_SMALL_EMITTER = 750,
    MOST_IN_RUNAWAY_EMITTER = 2048, /* what is left to one that asks for more than any holds */
    MOST_COPIES = 32768,
    LARGEST_LIKELY_QUOTA = 100000000,
    MOST_OWN_MODULES = 6
};
#define LARGEST_LIKELY_RATE 1e7f
#define LONGEST_LIFE_MS 1e12
#define WIDEST_LIFE_SPREAD 0.99f
#define AT_ONCE_MS 1e-6

/* An emitter, and the dummy that its particles are copies of, or NULL. */
typedef struct source {
    const ct_gfx_element *element, *dummy;
    const ct_gfx_emitter *emitter;
    bool is_local, is_oriented, faces_motion;
} source;

/* As many as can be alive at once. */
static double wanted_capacity(const ct_lowering *lowering, const ct_gfx_emitter *emitter) {
    double emitting_ms =
        emitter->emit_ms > 0 ? fmin(emitter->life_ms, emitter->emit_ms) : emitter->life_ms;
    double wanted = emitter->burst;
    if (emitter->rate > 0) {
        double spare = lowering->gfx->quirks.births_at_step_start ? 1 : 2;
        wanted += floor(emitting_ms * emitter->rate / 1000) + spare;
    }
    return emitter->quota >= 0 ? fmin(wanted, emitter->quota) : wanted;
}

/* 0 where the element's own bound is the same. */
static int max_particles(ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_emitter *emitter = &element->emitter;
    const ct_gfx_quirks *quirks = &lowering->gfx->quirks;
    const double wanted = wanted_capacity(lowering, emitter);
    double capacity = wanted > CT_MOST_IN_GROUP ? MOST_IN_RUNAWAY_EMITTER : wanted;
    if (quirks->small_emitters) capacity = fmin(capacity, MOST_IN_SMALL_EMITTER);
    const bool has_too_many_copies =
        capacity > MOST_COPIES && ct_gfx_element_dummy(lowering->gfx, element);
    if (has_too_many_copies) capacity = MOST_COPIES;
    if (wanted > CT_MOST_IN_GROUP || emitter->rate > LARGEST_LIKELY_RATE ||
        emitter->quota > LARGEST_LIKELY_QUOTA) {
        ct_lowering_warn(lowering, element,
                         "a rate of %.0f, burst of %d and quota of %d are beyond any emitter; "
                         "it holds at most %d particles",
                         emitter->rate, emitter->burst, emitter->quota, (int)capacity);
    } else if (has_too_many_copies) {
        ct_lowering_warn(lowering, element, "it holds only %d copies of its dummy", MOST_COPIES);
    }
    return capacity < wanted || quirks->births_at_step_start ? (int)capacity : 0;
}

static ct_spawn_def lower_spawn(ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_emitter *emitter = &element->emitter;
    return (ct_spawn_def){
        .burst = ct_constant((float)emitter->burst),
        .rate = ct_constant(ct_max(emitter->rate, 0)),
        .duration_ms = emitter->emit_ms > 0 ? (float)emitter->emit_ms : CT_ENDLESS,
        .total = emitter->quota,
        .max_particles = max_particles(lowering, element),
        .births_at_step_start = lowering->gfx->quirks.births_at_step_start,
        .may_miss_last = emitter->emit_ms > 0 && emitter->rate > 0,
        .resumes_on_loop = lowering->from_game && element->repeats != 1,
    };
}

static ct_shape_type shape_type(ct_gfx_element_type type) {
    static const ct_shape_type TYPES[] = {CT_SHAPE_CONE,    CT_SHAPE_BOX,      CT_SHAPE_MESH,
                                          CT_SHAPE_SPHERE,  CT_SHAPE_CYLINDER, CT_SHAPE_PATH,
                                          CT_SHAPE_SKELETON};
    return TYPES[type - CT_GFX_POINT_EMITTER];
}

static ct_shape_def lower_shape(const ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_emitter *emitter = &element->emitter;
    const bool is_odd = lowering->from_game;
    ct_shape_def shape = {.type = shape_type(element->type),
                          .angle = emitter->angle,
                          .bunched = emitter->angle != 0,
                          .outward = emitter->outward,
                          .surface = emitter->surface,
                          .on_ground = emitter->on_ground,
                          .size = emitter->size,
                          .uneven = is_odd && emitter->surface,
                          .regular = emitter->regular,
                          .steps_around = emitter->steps_around,
                          .steps_along = emitter->steps_along,
                          .extra_step = is_odd && emitter->regular,
                          .in_order = emitter->in_order,
                          .radius = emitter->radius,
                          .unturned = is_odd,
                          .mesh = emitter->mesh,
                          .unplaced = is_odd};
    /* Angelica loses this when it copies an effect, which is how it loads nearly all. */
    shape.mesh.use_normal &= !is_odd;
    const ct_gfx_controller *path =
        shape.type == CT_SHAPE_PATH ? ct_gfx_path_of(&emitter->path) : NULL;
    if (path) shape.points = path->points, shape.point_count = path->point_count;
    return shape;
}

static bool has_random_color(const ct_gfx_emitter *emitter) {
    return memcmp(&emitter->color_min, &emitter->color_max, sizeof(ct_color)) != 0;
}

static ct_inherit_def lower_inheritance(const ct_lowering *lowering, const source *of) {
    const bool is_contained = of->dummy && of->dummy->type == CT_GFX_CONTAINER;
    const bool is_loose = of->is_oriented && !of->faces_motion && !of->is_local;
    const bool fades_twice =
        lowering->from_game && has_random_color(of->emitter) && !of->emitter->mix_hue;
    return (ct_inherit_def){
        .position = of->is_local ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH,
        .scale = CT_INHERIT_ALWAYS,
        .size = is_contained || is_loose ? CT_INHERIT_NEVER : CT_INHERIT_ALWAYS,
        .color = lowering->from_game ? CT_INHERIT_NEVER : CT_INHERIT_ALWAYS,
        .alpha = fades_twice ? CT_INHERIT_TWICE : CT_INHERIT_ALWAYS,
        .absolute_size = is_contained ? !of->dummy->container.outer_scale
                                      : of->dummy && is_loose && lowering->from_game,
    };
}

static ct_curve evenly(ct_lowering *lowering, const float *values, const ct_color *colors,
                       int count) {
    ct_curve_key *keys = count > 0 ? ct_lowering_allocate(lowering, count, sizeof *keys) : NULL;
    for (int i = 0; keys && i < count; i++) {
        keys[i] = (ct_curve_key){i > 0 ? (float)i / (float)(count - 1) : 0, values ? values[i] : 1,
                                 colors ? colors[i] : CT_WHITE};
    }
    return (ct_curve){keys, .key_count = keys ? count : 0};
}

static ct_quat orientation_of(ct_vec3 angles) {
    ct_quat turn = ct_quat_from_axis(ct_vec3_of(1, 0, 0), angles.x);
    turn = ct_quat_mul(ct_quat_from_axis(ct_vec3_of(0, 1, 0), angles.y), turn);
    return ct_quat_mul(ct_quat_from_axis(ct_vec3_of(0, 0, 1), angles.z), turn);
}

static ct_value up_to(float most, float spread) {
    return ct_between(most * (1 - spread), most);
}

static void lower_values(ct_lowering *lowering, const source *of, ct_element_def *def) {
    const ct_gfx_emitter *emitter = of->emitter;
    def->life_ms = up_to((float)fmin(emitter->life_ms, LONGEST_LIFE_MS),
                         ct_clamp(emitter->life_spread, 0, WIDEST_LIFE_SPREAD));
    def->speed = up_to(emitter->speed, ct_clamp(emitter->speed_spread, 0, 1));
    def->size = ct_between(emitter->scale_min, emitter->scale_max);
    def->size.curve =
        evenly(lowering, emitter->scale_over_life, NULL, emitter->scale_over_life_count);
    def->roll = ct_between(emitter->roll_min, emitter->roll_max);
    def->roll_speed = ct_between(0 - emitter->roll_speed, emitter->roll_speed);
    def->color = (ct_color_value){emitter->color_min, emitter->color_max,
                                  emitter->mix_hue && has_random_color(emitter),
                                  .gradient = evenly(lowering, NULL, emitter->color_over_life,
                                                     emitter->color_over_life_count)};
    if (!of->is_local || def->shape.type == CT_SHAPE_MESH)
        def->orientation = orientation_of(emitter->orientation);
}

static ct_module_def force(ct_module_type type, float strength) {
    ct_module_def module = ct_module_default(type);
    module.amount = ct_constant(strength);
    return module;
}

static void lower_modules(ct_lowering *lowering, const source *of, ct_element_def *def) {
    const ct_gfx_emitter *emitter = of->emitter;
    ct_module_def *modules =
        ct_lowering_allocate(lowering, emitter->affector_count + MOST_OWN_MODULES, sizeof *modules);
    if (!modules) return;
    int count =
        ct_lower_controllers(lowering, emitter->affectors, emitter->affector_count, modules);
    for (int i = 0; i < count; i++) {
        if (modules[i].type != CT_MODULE_PATH) continue;
        /* Angelica gives an affector no span, so its curve is over at once. */
        modules[i].duration_ms = lowering->from_game ? AT_ONCE_MS : emitter->life_ms;
        modules[i].absolute = true;
    }
    if (emitter->gravity != 0) {
        modules[count] = force(CT_MODULE_GRAVITY, emitter->gravity);
        modules[count++].direction = emitter->gravity_direction;
    }
    if (emitter->drag != 0) modules[count++] = force(CT_MODULE_DRAG, emitter->drag);
    if (emitter->acceleration != 0)
        modules[count++] = force(CT_MODULE_THRUST, emitter->acceleration);
    if (emitter->turbulence != 0)
        modules[count++] = force(CT_MODULE_TURBULENCE, emitter->turbulence);
    if (emitter->towed && !of->is_local && !of->dummy) {
        modules[count] = ct_module_default(CT_MODULE_TOW);
        modules[count++].power = emitter->tow_power;
    }
    if (of->dummy && of->faces_motion) modules[count++] = ct_module_default(CT_MODULE_FACE_MOTION);
    def->modules = modules;
    def->module_count = count;
}

static void lower_quads(const ct_lowering *lowering, const source *of, ct_element_def *def) {
    const ct_gfx_emitter *emitter = of->emitter;
    ct_sprite_def *sprite = &def->renderer.sprite;
    sprite->rectangle = (ct_rectangle_def){ct_lower_doubled(emitter->half_width),
                                           ct_lower_doubled(emitter->half_height),
                                           emitter->pivot_x,
                                           emitter->pivot_y,
                                           emitter->fixed_width,
                                           emitter->fixed_height};
    if (of->faces_motion) {
        sprite->align = CT_ALIGN_VELOCITY;
        sprite->stretch_ms = emitter->stretch_ms;
    } else if (of->is_oriented) {
        sprite->align = CT_ALIGN_FIXED;
        sprite->sideways = true;
    } else {
        sprite->depth_offset = emitter->depth_offset;
        if (emitter->fixed_width || emitter->fixed_height)
            sprite->fixed_scale =
                lowering->from_game ? CT_FIXED_WITH_NOTHING : CT_FIXED_WITH_EFFECT;
    }

    def->material = ct_lower_material(lowering, of->element);
    ct_flipbook_def *flipbook = &def->material.flipbook;
    if (flipbook->columns * flipbook->rows == 1) return;
    flipbook->clock = emitter->own_sheet     ? CT_FLIPBOOK_OWN
                      : emitter->random_cell ? CT_FLIPBOOK_STILL
                                             : CT_FLIPBOOK_SHARED;
    flipbook->random_start = emitter->random_cell;
    if (flipbook->clock != CT_FLIPBOOK_SHARED) flipbook->stop_ms = 0;
}

static void lower_copies(ct_lowering *lowering, const ct_gfx_element *dummy, ct_element_def *def) {
    def->renderer = ct_lower_dummy(lowering, dummy);
    def->material = ct_lower_material(lowering, dummy);
    if (dummy->min_quality > def->min_quality) def->min_quality = dummy->min_quality;
    if (dummy->max_distance > 0 &&
        !(def->max_distance > 0 && def->max_distance < dummy->max_distance))
        def->max_distance = dummy->max_distance;
}

static bool emits(const ct_element_def *def) {
    return (def->spawn.burst.max > 0 || def->spawn.rate.max > 0) && def->spawn.total != 0 &&
           (def->shape.type != CT_SHAPE_PATH || def->shape.point_count > 0);
}

/* Particles that are left in the world do not take the roll of their emitter. */
static void drop_roll(ct_element_def *carrier) {
    const ct_keyframes_def *keyframes = &carrier->modules->keyframes;
    for (int i = 0; i < keyframes->key_count; i++) {
        ct_keyframe *key = (ct_keyframe *)&keyframes->keys[i];
        ct_module_def *modules = (ct_module_def *)key->modules;
        int kept = 0;
        for (int j = 0; j < key->module_count; j++) {
            if (modules[j].type != CT_MODULE_ROLL) modules[kept++] = modules[j];
        }
        key->module_count = kept;
        key->roll = 0;
    }
}

void ct_lower_emitter(ct_lowering *lowering, const ct_gfx_element *element,
                      ct_element_def *carrier) {
    const ct_gfx_emitter *emitter = &element->emitter;
    source of = {element, ct_gfx_element_dummy(lowering->gfx, element), emitter,
                 .is_local = emitter->local && element->type != CT_GFX_SKELETON_EMITTER};
    of.is_oriented = emitter->in_space || of.dummy;
    of.faces_motion = of.is_oriented && emitter->along_motion;
    carrier->renderer = ct_renderer_default(CT_RENDERER_NONE);
    carrier->size_moves = !emitter->fixed_position;
    if (!of.is_local) drop_roll(carrier);

    ct_element_def *def = ct_lowering_allocate(lowering, 1, sizeof *def);
    if (!def) return;
    *def = ct_element_default();
    def->name = element->name;
    def->spawn = lower_spawn(lowering, element);
    def->shape = lower_shape(lowering, element);
    def->inherit = lower_inheritance(lowering, &of);
    def->ends_with_parent = true;
    def->on_fade = emitter->stop_on_fade ? CT_FADE_STOP : CT_FADE_CONTINUE;
    def->min_quality = element->min_quality;
    def->max_distance = element->max_distance;
    lower_values(lowering, &of, def);
    lower_modules(lowering, &of, def);
    if (of.dummy) {
        lower_copies(lowering, of.dummy, def);
    } else {
        lower_quads(lowering, &of, def);
    }
    carrier->children = def;
    carrier->child_count = emits(def);
}
