/* The body of each type of element, emitters apart, as a renderer. */
#include "import/angelica/lower/lowering.h"

#include "base/name.h"
#include "import/angelica/fields/tables.h"

#include <string.h>

#define SPEED_TRACK "A3DGFXModelProxy_ModelTickSpeed"
enum { USUAL_SECTORS = 36, MOST_KEYED_VERTICES = 100, MOST_SOUND_PATHS = 5 };

static int not_negative(int count) {
    return count > 0 ? count : 0;
}

static ct_rectangle_def rectangle_of(const ct_gfx_decal *decal) {
    return (ct_rectangle_def){ct_lower_doubled(decal->half_width),
                              ct_lower_doubled(decal->half_height),
                              decal->pivot_x,
                              decal->pivot_y,
                              decal->fixed_width,
                              decal->fixed_height};
}

/* A projection ignores the file's own scale. */
static ct_renderer_def lower_projection(const ct_lowering *lowering, const ct_gfx_decal *decal) {
    const float scale = lowering->gfx->scale, unit = fabsf(scale) > 1e-6f ? 2 / scale : 2;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_DECAL);
    def.decal.rectangle.width = ct_lower_product(unit, decal->half_width);
    def.decal.rectangle.height = ct_lower_product(unit, decal->half_height);
    def.decal.project = true;
    def.decal.turns = decal->projection_turns;
    return def;
}

static ct_renderer_def lower_decal(const ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_decal *decal = &element->decal;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_SPRITE);
    if (decal->project) return lower_projection(lowering, decal);
    if (element->type == CT_GFX_BILLBOARD) {
        def = ct_renderer_default(CT_RENDERER_CROSS);
        def.cross = (ct_cross_def){ct_lower_doubled(decal->half_width),
                                   ct_lower_doubled(decal->half_height)};
    } else if (element->type == CT_GFX_SPRITE) {
        def.sprite =
            (ct_sprite_def){CT_ALIGN_SCREEN, rectangle_of(decal), .pixel_size = decal->pixel_size,
                            .depth_offset = decal->depth_offset};
    } else if (element->tilt_to_ground && !decal->tilt_only && !decal->face_camera) {
        def = ct_renderer_default(CT_RENDERER_DECAL);
        def.decal = (ct_decal_def){rectangle_of(decal), .turns = decal->drape_turns};
    } else {
        def.sprite.align = decal->face_camera ? CT_ALIGN_AXIS : CT_ALIGN_FIXED;
        def.sprite.rectangle = rectangle_of(decal);
    }
    return def;
}

static ct_renderer_def lower_grid(ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_grid *grid = &element->grid;
    ct_grid_key *still = ct_lowering_allocate(lowering, 1, sizeof *still);
    if (!still || grid->columns < 2 || grid->rows < 2) return ct_renderer_default(CT_RENDERER_NONE);
    *still = (ct_grid_key){0, grid->vertices, grid->vertex_count};
    const bool is_keyed =
        grid->key_count > 0 && (!lowering->from_game || grid->vertex_count <= MOST_KEYED_VERTICES);
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_GRID);
    def.grid = (ct_grid_def){CT_ALIGN_SCREEN,
                             grid->columns,
                             grid->rows,
                             is_keyed ? grid->keys : still,
                             is_keyed ? grid->key_count : 1,
                             .fixed_size = true};
    if (element->type == CT_GFX_GRID_SPRITE) {
        def.grid.depth_offset = grid->depth_offset;
        return def;
    }
    def.grid.align = grid->face_camera ? CT_ALIGN_AXIS : CT_ALIGN_FIXED;
    def.grid.fixed_size = !grid->scaled;
    def.grid.size_moves = grid->scaled;
    def.grid.always_draped = grid->always_draped;
    def.grid.drape_height = grid->drape_height;
    return def;
}

static ct_renderer_def lower_trail(const ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_trail *trail = &element->trail;
    const bool by_steps = lowering->gfx->quirks.trail_sample_each_step;
    const bool is_ribbon = element->type == CT_GFX_RIBBON;
    const bool is_stretched = element->type == CT_GFX_EXTENDED_TRAIL;
    const ct_trail_mode mode = is_ribbon ? CT_TRAIL_LINE : trail->mode;
    const ct_sampling sampling = !by_steps                              ? CT_SAMPLE_EVENLY
                                 : is_ribbon || mode == CT_TRAIL_SPLINE ? CT_SAMPLE_ON_TIMER
                                                                        : CT_SAMPLE_EACH_STEP;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_TRAIL);
    def.trail.sweep = (ct_sweep_def){.edge_start = trail->edge_start,
                                     .edge_end = trail->edge_end,
                                     .life_ms = trail->life_ms,
                                     .local = trail->local,
                                     .sampling = sampling,
                                     .real_time = by_steps,
                                     .shears = by_steps && lowering->from_game,
                                     .host_samples = trail->host_samples,
                                     .host_start = trail->host_start,
                                     .host_end = trail->host_end};
    def.trail.mode = mode;
    if (mode == CT_TRAIL_SPLINE) def.trail.spline_step_ms = trail->spline_step_ms;
    def.trail.spacing = trail->spacing;
    def.trail.taper = trail->taper;
    def.trail.face_camera = trail->face_camera && !by_steps;
    def.trail.stretched = is_stretched;
    if (is_stretched) def.trail.shrink_ms = trail->shrink_ms;
    if (is_ribbon) def.trail.droop = trail->ribbon;
    return def;
}

static ct_renderer_def lower_zigzag(const ct_lowering *lowering,
                                    const ct_gfx_lightning_trail *trail) {
    const bool by_steps = lowering->gfx->quirks.trail_sample_each_step;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_ZIGZAG);
    def.zigzag = (ct_zigzag_def){{.edge_start = trail->edge_start,
                                  .edge_end = trail->edge_end,
                                  .life_ms = trail->life_ms,
                                  .local = trail->local,
                                  .sampling = by_steps ? CT_SAMPLE_EACH_STEP : CT_SAMPLE_EVENLY,
                                  .real_time = by_steps,
                                  .shears = by_steps && lowering->from_game,
                                  .host_samples = trail->host_samples,
                                  .host_start = trail->host_start,
                                  .host_end = trail->host_end},
                                 trail->amplitude_min,
                                 trail->amplitude_max,
                                 .unscaled_joints = lowering->from_game};
    return def;
}

static ct_value amplitude_of(ct_lowering *lowering, const ct_gfx_lightning *lightning) {
    const ct_gfx_float_curve *curve = &lightning->amplitude_curve;
    if (curve->value_count == 0) return ct_constant(lightning->amplitude);
    const int count =
        curve->span_count < curve->value_count ? curve->span_count + 1 : curve->value_count;
    ct_curve_key *keys = ct_lowering_allocate(lowering, count, sizeof *keys);
    for (int i = 0; keys && i < count; i++) {
        keys[i].at = i > 0 ? keys[i - 1].at + (float)not_negative(curve->spans_ms[i - 1])
                           : (float)curve->start_ms;
        keys[i].value = curve->values[i];
    }
    return (ct_value){1, 1, .curve = {keys, keys ? count : 0, .over = CT_OVER_AGE}};
}

/* It grows over the span of its first key point. */
static void lower_growth(ct_lowering *lowering, const ct_gfx_element *element,
                         ct_lightning_def *def) {
    const ct_gfx_lightning *lightning = &element->lightning;
    const int points = def->segments + 1;
    const float segment_ms = (float)element->key_points->span_ms / (float)points;
    def->grows = true;
    def->segment_ms = lowering->from_game ? truncf(segment_ms) : segment_ms;
    def->regrows = element->reset_each_pass;
    def->segment_life_ms = lightning->point_life_ms;
    def->drop_tail = lightning->drop_tail;
    def->fade_tail = lightning->fade_tail;
    if (def->segment_ms > 0 || def->segments < 2 || def->strands < 1) return;
    ct_lowering_warn(lowering, element,
                     "it never shows, as it grows over the span of its first key point; give "
                     "that at least %d ms",
                     points);
}

static ct_renderer_def lower_lightning(ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_lightning *from = &element->lightning;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_LIGHTNING);
    ct_lightning_def *to = &def.lightning;
    *to = (ct_lightning_def){
        .start = from->start,
        .end = from->end,
        .host_start = from->host_start,
        .host_end = from->host_end,
        .segments = not_negative(from->segments),
        .strands = not_negative(from->strands),
        .widths = {ct_lower_doubled(from->start_half_width),
                   ct_lower_doubled(from->middle_half_width),
                   ct_lower_doubled(from->end_half_width)},
        .alphas = {from->start_alpha, from->middle_alpha, from->end_alpha},
        .noise = ct_lower_noise(from->noise, lowering->seed),
        .wavelength = from->wavelength,
        .amplitude = amplitude_of(lowering, from),
        /* Angelica loses the envelope when it copies an effect, which is how it loads nearly all.
         */
        .envelope = lowering->from_game ? CT_ENVELOPE_NONE : from->envelope,
        .interval_ms = from->interval_ms,
        .unscaled_jags = lowering->from_game,
        .starts_straight = lowering->from_game && from->amplitude_curve.value_count > 0,
        .reshapes_on_move = lowering->from_game && (from->host_start || from->host_end),
        .wave = from->wave,
        .wave_speed = from->wave_speed,
        .half_waves = from->half_waves,
        .fixed_wavelength = from->fixed_wavelength,
        .segment_ms = to->segment_ms,
        .segment_life_ms = to->segment_life_ms};
    const ct_gfx_controller *path =
        element->key_point_count > 0 ? ct_gfx_path_of(element->key_points) : NULL;
    if (!path) return def;
    to->points = path->points, to->point_count = path->point_count;
    to->use_normal = from->use_normal, to->normal = from->normal;
    if (element->type != CT_GFX_EXTENDED_LIGHTNING) return def;
    to->leads = true;
    to->side = from->side;
    if (from->grow) lower_growth(lowering, element, to);
    return def;
}

/* Its strokes go by the scale of the first key point as well as by the present one. */
static ct_renderer_def lower_bolt(const ct_lowering *lowering, const ct_gfx_element *element) {
    const ct_gfx_bolt *bolt = &element->bolt;
    const float scale = element->key_point_count > 0 ? element->key_points->scale : 1;
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_BOLT);
    def.bolt = (ct_bolt_def){.deviation = bolt->deviation,
                             .stroke_min = ct_lower_product(scale, bolt->stroke_min),
                             .stroke_max = ct_lower_product(scale, bolt->stroke_max),
                             .start_width = ct_lower_doubled(bolt->start_half_width),
                             .end_width = ct_lower_doubled(bolt->end_half_width),
                             .start_alpha = bolt->start_alpha,
                             .end_alpha = bolt->end_alpha,
                             .amplitude = bolt->amplitude,
                             .unscaled_jags = lowering->from_game,
                             .strokes = not_negative(bolt->strokes),
                             .branches = not_negative(bolt->branches),
                             .interval_ms = bolt->interval_ms,
                             .rays = not_negative(bolt->rays),
                             .circles = not_negative(bolt->circles),
                             .seed = ct_noise_seed(lowering->seed)};
    return def;
}

static ct_renderer_def lower_ring(const ct_gfx_ring *ring) {
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_RING);
    def.ring = (ct_ring_def){.radius = ring->radius,
                             .height = ring->height,
                             .lean = ring->lean,
                             .sectors = ring->sectors > 0 ? ring->sectors : USUAL_SECTORS,
                             .fixed_radius = ring->fixed_radius,
                             .fixed_height = ring->fixed_height,
                             .centered = ring->centered};
    return def;
}

static ct_renderer_def lower_light(const ct_lowering *lowering, const ct_gfx_light *light) {
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_LIGHT);
    def.light = (ct_light_def){.type = light->type,
                               .specular = light->specular,
                               .ambient = light->ambient,
                               .range = light->range,
                               .attenuation = light->attenuation,
                               .falloff = light->falloff,
                               .inner_angle = light->inner_angle,
                               .outer_angle = light->outer_angle,
                               .direction = light->direction,
                               .fixed_range = lowering->from_game,
                               .ignores_alpha = lowering->from_game};
    return def;
}

/* Angelica keeps the first few different paths. */
static ct_renderer_def lower_sound(ct_lowering *lowering, const ct_sound_def *sound) {
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_SOUND);
    def.sound = (ct_sound_renderer_def){*sound, .misses_short_loops = lowering->from_game};
    if (!lowering->from_game) return def;
    int count = 0;
    for (int different = 0; count < sound->path_count && different < MOST_SOUND_PATHS; count++) {
        bool is_new = *sound->paths[count];
        for (int i = 0; is_new && i < count; i++)
            is_new = !ct_names_equal(sound->paths[i], sound->paths[count]);
        different += is_new;
    }
    def.sound.sound.path_count = count;
    return def;
}

static ct_renderer_def lower_model(const ct_gfx_element *element) {
    const ct_gfx_model *model = &element->model;
    const bool is_known =
        model->source >= CT_MODEL_FROM_FILE && model->source <= CT_MODEL_FROM_HOST;
    ct_renderer_def def = ct_renderer_default(
        element->type == CT_GFX_MODEL ? CT_RENDERER_MODEL : CT_RENDERER_CHARACTER);
    def.model =
        (ct_model_def){.path = model->path,
                       .rig = model->rig,
                       .action = model->action,
                       .loops = model->loops,
                       .alpha_test = model->alpha_test,
                       .write_depth = model->write_depth,
                       .face_motion = model->face_motion,
                       .source = is_known ? (ct_model_source)model->source : CT_MODEL_FROM_FILE,
                       .command = model->command};
    return def;
}

/* Keys may be stored in any order; of two at one time, the later counts. */
static ct_value value_of(ct_lowering *lowering, const ct_gfx_track_channel *channel) {
    if (channel->key_count == 0) return ct_constant(channel->fallback);
    ct_curve_key *keys = ct_lowering_allocate(lowering, channel->key_count, sizeof *keys);
    int count = 0;
    for (int i = 0; keys && i < channel->key_count; i++) {
        const ct_curve_key key = {(float)channel->keys[i].time_ms, .value = channel->keys[i].value};
        int place = 0;
        while (place < count && keys[place].at < key.at) place++;
        if (place == count || keys[place].at > key.at)
            memmove(keys + place + 1, keys + place, (size_t)(count++ - place) * sizeof *keys);
        keys[place] = key;
    }
    return (ct_value){1, 1, .curve = {keys, count, .over = CT_OVER_AGE}};
}

static ct_renderer_def lower_proxy(ct_lowering *lowering, const ct_gfx_element *element) {
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_OWNER);
    def.owner.hide_owner = element->model_proxy.hide_owner;
    def.owner.frozen = element->model_proxy.frozen;
    def.owner.with_children = element->model_proxy.with_children;
    for (int i = element->track_count - 1; i >= 0; i--) {
        const ct_gfx_track *track = &element->tracks[i];
        if (track->channel_count > 0 && strcmp(track->name, SPEED_TRACK) == 0)
            def.owner.speed = value_of(lowering, track->channels);
    }
    return def;
}

static ct_renderer_def lower_physics(ct_lowering *lowering, const ct_gfx_element *element) {
    ct_renderer_def def = ct_renderer_default(CT_RENDERER_HOST);
    def.host.kind = element->type == CT_GFX_PHYSICS_POINTS ? "physics_points" : "physics_particles";
    def.host.description = element->physics.description;
    const ct_gfx_element *first = lowering->gfx->elements;
    while (first->type != element->type) first++;
    if (first == element)
        ct_lowering_warn(lowering, element, "%s are not played, only handed over to the host",
                         def.host.kind);
    return def;
}

static ct_renderer_def lower_plainly(const ct_gfx_element *element) {
    const ct_gfx_container *container = &element->container;
    ct_renderer_def def;
    if (element->type == CT_GFX_PARABOLOID) {
        def = ct_renderer_default(CT_RENDERER_BOWL);
        def.bowl = (ct_bowl_def){element->paraboloid.coefficient, element->paraboloid.height};
    } else if (element->type == CT_GFX_CONTAINER) {
        def = ct_renderer_default(CT_RENDERER_EFFECT);
        def.effect = (ct_nested_def){.nested = container->nested,
                                     .speed = container->speed,
                                     .tint = container->tint,
                                     .restart = container->restart};
    } else {
        def = ct_renderer_default(CT_RENDERER_CUSTOM);
        def.custom = element->custom;
    }
    return def;
}

ct_renderer_def ct_lower_renderer(ct_lowering *lowering, const ct_gfx_element *element) {
    if (ct_gfx_element_is(element, DECALS)) return lower_decal(lowering, element);
    if (ct_gfx_element_is(element, GRIDS)) return lower_grid(lowering, element);
    if (ct_gfx_element_is(element, TRAILS_AND_RIBBON)) return lower_trail(lowering, element);
    if (ct_gfx_element_is(element, LIGHTNINGS)) return lower_lightning(lowering, element);
    if (ct_gfx_element_is(element, MODEL | CHARACTER_MODEL)) return lower_model(element);
    if (ct_gfx_element_is(element, PHYSICS)) return lower_physics(lowering, element);
    switch (element->type) {
    case CT_GFX_LIGHTNING_TRAIL:
        return lower_zigzag(lowering, &element->lightning_trail);
    case CT_GFX_BOLT:
        return lower_bolt(lowering, element);
    case CT_GFX_RING:
        return lower_ring(&element->ring);
    case CT_GFX_LIGHT:
        return lower_light(lowering, &element->light);
    case CT_GFX_SOUND:
        return lower_sound(lowering, &element->sound.def);
    case CT_GFX_MODEL_PROXY:
        return lower_proxy(lowering, element);
    default:
        return lower_plainly(element);
    }
}

ct_renderer_def ct_lower_dummy(ct_lowering *lowering, const ct_gfx_element *dummy) {
    if (!ct_gfx_element_is(dummy, CAN_BE_DUMMIES)) return ct_renderer_default(CT_RENDERER_NONE);
    ct_renderer_def def = ct_lower_renderer(lowering, dummy);
    if (def.type == CT_RENDERER_TRAIL) {
        def.trail.sweep.local = false;
        def.trail.sweep.real_time = false; /* copies are too many to have that much room */
        def.trail.scales_twice = def.trail.fades_twice = true;
    } else if (def.type == CT_RENDERER_EFFECT) {
        def.effect.fades_twice = def.effect.tint;
    } else if (dummy->key_point_count > 0) {
        def.offset = dummy->key_points->position;
        def.rotation = dummy->key_points->rotation;
    }
    if (def.type == CT_RENDERER_RING) {
        def.ring.fixed_radius = def.ring.fixed_height = false;
        def.ring.rolls_about_z = true;
    }
    return def;
}
