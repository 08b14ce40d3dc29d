#include "support/parade.h"

#include "cantrip/angelica.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
enum { CONTROLLERS = CT_GFX_CONTROLLER_NOISE - CT_GFX_CONTROLLER_MOVE + 1 };

static const ct_vec3 BEND[] = {{0, 0, 0}, {1, 2, 0.5f}, {-1, 1, 2}, {0.3f, 0, 3}};
static const char *const SOUNDS[] = {"a.wav", "deep\\b.ogg"};
static const ct_color AMBER = {255, 180, 40, 200}, BLUE = {20, 60, 250, 90};

static const void *made(const void *definition, const ct_error *error) {
    if (definition) return definition;
    fprintf(stderr, "parade: %s\n", error->message);
    exit(1);
}

static ct_gfx_controller controller_of(int index) {
    static const ct_gfx_color_step colors[] = {{{250, 10, 10, 255}, 150}, {{0, 200, 90, 40}, 300}};
    static const ct_gfx_scale_step scales[] = {{2.5f, 120}, {0.3f, 310}};
    ct_gfx_controller c = ct_gfx_controller_default(CT_GFX_CONTROLLER_MOVE + index % CONTROLLERS);
    c.direction = ct_vec3_of(0.6f, 0, 0.8f);
    c.axis = ct_vec3_of(0.36f, 0.8f, 0.48f);
    c.center = ct_vec3_of(0.1f, 0.2f, -0.3f);
    c.speed = 1.7f;
    c.acceleration = -0.9f;
    c.color_rate[0] = -170;
    c.color_rate[3] = -90;
    c.scale_rate = 0.7f;
    c.scale_max = 3;
    c.color_steps = colors;
    c.scale_steps = scales;
    c.color_step_count = c.scale_step_count = 2;
    c.noise = (ct_noise_def){64, 0.8f, 7, 0.5f, 3};
    c.points = BEND;
    c.point_count = COUNT(BEND);
    c.face_along = true;
    return c;
}

/* `twist` switches options on and off, so that each emitter takes other paths. */
static void fill_emitter(ct_gfx_emitter *e, int twist, const ct_gfx_controller *controllers) {
    static const float scales[] = {0.2f, 1.5f, 0.1f};
    static const ct_color colors[] = {{255, 255, 255, 0}, {255, 90, 0, 255}, {9, 9, 9, 0}};
    e->rate = 70;
    e->burst = 5;
    e->life_ms = 450;
    e->size = ct_vec3_of(1, 2, 0.7f);
    e->radius = e->angle = 0.6f;
    e->speed = 2.3f;
    e->speed_spread = e->drag = 0.4f;
    e->gravity = e->roll_speed = 3.1f;
    e->acceleration = 0.7f;
    e->color_min = AMBER;
    e->color_max = BLUE;
    e->local = e->surface = twist & 1;
    e->towed = e->outward = e->mix_hue = twist & 2;
    e->in_space = e->own_sheet = e->random_cell = twist & 4;
    e->along_motion = e->on_ground = twist % 3 == 0;
    e->turbulence = twist % 3 == 1 ? 4 : 0;
    e->life_spread = twist % 3 == 2 ? 0.5f : 0;
    e->scale_over_life = scales;
    e->color_over_life = colors;
    e->scale_over_life_count = e->color_over_life_count = twist & 2 ? 3 : 0;
    e->mesh.triangles = BEND;
    e->mesh.corner_count = 3;
    e->path.controllers = &controllers[CT_GFX_CONTROLLER_CURVE - CT_GFX_CONTROLLER_MOVE];
    e->path.controller_count = 1;
    e->affectors = twist % 4 ? &controllers[twist % (CONTROLLERS - 2)] : controllers;
    e->affector_count = twist % 4 ? 3 : CONTROLLERS;
}

static void fill_sound(ct_sound_def *sound, bool loop) {
    *sound = ct_gfx_element_default(CT_GFX_SOUND).sound;
    sound->paths = SOUNDS;
    sound->path_count = COUNT(SOUNDS);
    sound->event = "spells/hum";
    sound->loop = loop;
    sound->volume_min = 50;
    sound->pitch_max = 3;
    sound->max_distance = 100;
}

static void fill_element(const parade *p, ct_gfx_element *e, int twist,
                         const ct_gfx_controller *controllers) {
    static const ct_grid_vertex corners[] = {{{-1, 0, 1}, {255, 0, 0, 255}},
                                             {{1, 0, 1}, {0, 255, 0, 255}},
                                             {{-1, 0, -1}, {0, 0, 255, 255}},
                                             {{1, 1, -1}, {9, 9, 9, 99}}};
    ct_gfx_element_type type = e->type;
    e->sheet_rows = e->sheet_columns = 2;
    e->sheet_interval_ms = 40;
    e->tilt_to_ground = e->drop_to_ground = twist % 3 == 0;
    if (type >= CT_GFX_POINT_EMITTER && type <= CT_GFX_SKELETON_EMITTER) {
        fill_emitter(&e->emitter, twist, controllers);
    } else if (type == CT_GFX_TRAIL || type == CT_GFX_EXTENDED_TRAIL || type == CT_GFX_RIBBON) {
        e->trail.mode = twist & 1 ? CT_TRAIL_SPLINE : CT_TRAIL_LINE;
    } else if (type == CT_GFX_LIGHTNING || type == CT_GFX_EXTENDED_LIGHTNING) {
        e->lightning.host_end = true;
        e->lightning.wave = twist & 1;
    } else if (type == CT_GFX_GRID_DECAL || type == CT_GFX_GRID_SPRITE) {
        e->grid.columns = e->grid.rows = 2;
        e->grid.vertices = corners;
        e->grid.vertex_count = COUNT(corners);
        e->grid.always_draped = twist & 1;
    } else if (type == CT_GFX_SOUND) {
        fill_sound(&e->sound, twist & 1);
    } else if (type == CT_GFX_CONTAINER) {
        e->container.nested.effect = p->effects[p->effect_count / 2];
    } else if (type == CT_GFX_MODEL || type == CT_GFX_CHARACTER_MODEL) {
        e->model.rig = p->rig;
        e->model.action = "wave";
    }
}

/* Two elements of one type, and particles that are copies of a third. */
static const ct_effect *create_effect(const parade *p, ct_gfx_element_type type, int variant) {
    ct_gfx_controller controllers[CONTROLLERS];
    for (int i = 0; i < CONTROLLERS; i++) controllers[i] = controller_of(i);
    ct_gfx_key_point keys[] = {ct_gfx_key_point_default(), ct_gfx_key_point_default(),
                               ct_gfx_key_point_default()};
    keys[0].span_ms = 400 + variant;
    keys[0].controllers = &controllers[p->effect_count % (CONTROLLERS - 3)];
    keys[0].controller_count = 4;
    keys[1].mode = CT_GFX_KEY_BLEND;
    keys[1].span_ms = keys[2].span_ms = 200;
    keys[2].position = BEND[1];
    keys[2].rotation = ct_quat_from_axis(ct_vec3_of(0.6f, 0.8f, 0), 1.1f);
    keys[2].color = AMBER;

    ct_gfx_element elements[] = {ct_gfx_element_default(type), ct_gfx_element_default(type),
                                 ct_gfx_element_default(CT_GFX_RING),
                                 ct_gfx_element_default(CT_GFX_POINT_EMITTER)};
    for (int i = 0; i < COUNT(elements); i++) {
        fill_element(p, &elements[i], 2 * p->effect_count + i, controllers);
        elements[i].key_points = keys;
        elements[i].key_point_count = COUNT(keys);
    }
    elements[2].name = elements[3].dummy = "hoop";
    elements[2].is_dummy = true;
    ct_gfx_effect def = ct_gfx_effect_default();
    def.elements = elements;
    def.element_count = type == CT_GFX_LIGHT ? 4 : 2;
    def.shake.direction = type == CT_GFX_RING ? CT_SHAKE_RANDOM : CT_SHAKE_NONE;
    def.shake.controller = controller_of(CONTROLLERS - 1);
    def.shake.period_ms = 300;
    def.quirks.whole_milliseconds = def.quirks.births_at_step_start = p->effect_count % 5 == 0;
    ct_error error = {0};
    return made(ct_gfx_effect_create(&def, NULL, &error), &error);
}

static const ct_rig *create_rig(const parade *p) {
    static const float times[] = {0, 250, 500};
    static const float turns[] = {0, 0, 0, 1, 0.6f, 0, 0, 0.8f, 0, 0.28f, 0, 0.96f};
    static const char *const names[] = {"hips", "arm", "hand", "head", "tail", "tip", "prop"};
    static const int parents[] = {-1, 0, 1, 0, 0, 4, 0};
    ct_joint_def joints[COUNT(names)];
    for (int i = 0; i < COUNT(names); i++) {
        joints[i] = (ct_joint_def){.name = names[i],
                                   .parent = parents[i],
                                   .rest = ct_transform_of(ct_vec3_of(0.1f * (float)i, 0.4f, 0.2f),
                                                           ct_quat_identity(), 1)};
    }
    ct_cue_def cues[] = {{.type = CT_CUE_EFFECT,
                          .span_ms = 300,
                          .effect.effect = p->effects[3],
                          .hook = "hand",
                          .lag_ms = 60,
                          .fade_ms = 100},
                         {.type = CT_CUE_SOUND, .start_ms = 50},
                         {.type = CT_CUE_SIGNAL, .start_ms = 120}};
    fill_sound(&cues[1].sound, false);
    ct_rig_def def = {
        .joints = joints,
        .joint_count = COUNT(joints),
        .hooks = &(ct_rig_hook_def){"palm", 2, ct_transform_identity()},
        .hook_count = 1,
        .clips =
            &(ct_clip_def){.name = "swing",
                           .channels = &(ct_channel_def){.joint = 1, .rotation = {times, turns, 3}},
                           .channel_count = 1,
                           .end_ms = 500},
        .clip_count = 1,
        .drivers = &(ct_driver_def){.joint = "head", .weight = 0.5f},
        .driver_count = 1,
        .snaps = &(ct_snap_def){.joint = "prop", .target = "hand"},
        .snap_count = 1,
        .chains = &(ct_chain_def){.root = "tail",
                                  .tip = "tip",
                                  .stiffness = 0.2f,
                                  .damping = 0.1f,
                                  .gravity = {0, -9.8f, 0},
                                  .colliders = &(ct_collider_def){.joint = "hips", .radius = 0.5f},
                                  .collider_count = 1},
        .chain_count = 1,
        .actions =
            &(ct_action_def){.name = "wave",
                             .parts =
                                 &(ct_action_part_def){.clip = "swing", .loops = 1, .loops_max = 2},
                             .part_count = 1,
                             .cues = cues,
                             .cue_count = COUNT(cues),
                             .loops = 1},
        .action_count = 1,
        .bounds = {{-0.4f, 0, -0.4f}, {0.4f, 1.8f, 0.4f}}};
    ct_error error = {0};
    return made(ct_rig_create(&def, NULL, &error), &error);
}

static const ct_skill *create_skill(const parade *p, int motion) {
    ct_skill_def def = ct_skill_default();
    def.motion.type = (ct_motion_type)motion;
    def.flight_ms = 600;
    def.fly.effect.effect = p->effects[(2 * motion + 3) % p->effect_count];
    def.hit.effect.effect = p->effects[(2 * motion + 4) % p->effect_count];
    def.fly.from.hook = "palm";
    def.fly.to.hook = def.hit.at.hook = motion & 1 ? "tip" : "prop";
    def.fly.fade_out = def.hit.follow = motion & 1;
    def.cluster = (ct_cluster_def){.count = 1 + motion % 2, .interval_ms = 70};
    def.area = (ct_area_def){motion % 4 == 3, (ct_area_shape)(motion % 3), {1, 0.5f, 1}};
    ct_error error = {0};
    return made(ct_skill_create(&def, NULL, &error), &error);
}

static const ct_scene *create_scene(const parade *p) {
    ct_scene_actor_def actors[] = {
        {.name = "a", .rig = p->rig, .position = {-4, 0, 1}, .action = "wave"},
        {.name = "b", .rig = p->rig, .position = {4, 0, 3}, .yaw = 1}};
    ct_beat_def beats[] = {
        {.type = CT_BEAT_CAST, .at_ms = 100, .actor = "a", .target = "b", .skill = p->skills[1]},
        {.type = CT_BEAT_MOVE, .at_ms = 200, .actor = "b", .position = {3, 0, 6}, .span_ms = 700},
        {.type = CT_BEAT_EFFECT,
         .at_ms = 300,
         .actor = "a",
         .effect.effect = p->effects[5],
         .span_ms = 400}};
    ct_error error = {0};
    return made(
        ct_scene_create(&(ct_scene_def){actors, COUNT(actors), beats, COUNT(beats)}, NULL, &error),
        &error);
}

void parade_open(parade *p, int variant) {
    /* Each run of ct_gfx_element_type: its first, and how many. */
    static const int runs[][2] = {{CT_GFX_DECAL, 3},
                                  {CT_GFX_TRAIL, 2},
                                  {CT_GFX_POINT_EMITTER, 7},
                                  {CT_GFX_LIGHT, 1},
                                  {CT_GFX_RING, 1},
                                  {CT_GFX_LIGHTNING, 3},
                                  {CT_GFX_MODEL, 1},
                                  {CT_GFX_SOUND, 1},
                                  {CT_GFX_LIGHTNING_TRAIL, 1},
                                  {CT_GFX_PARABOLOID, 1},
                                  {CT_GFX_CONTAINER, 1},
                                  {CT_GFX_GRID_DECAL, 2},
                                  {CT_GFX_PHYSICS_PARTICLES, 2},
                                  {CT_GFX_CHARACTER_MODEL, 1},
                                  {CT_GFX_RIBBON, 1},
                                  {CT_GFX_MODEL_PROXY, 1}};
    *p = (parade){0};
    for (int run = 0; run < COUNT(runs); run++) {
        if (runs[run][0] == CT_GFX_MODEL) p->rig = create_rig(p);
        for (int i = 0; i < runs[run][1]; i++) {
            const ct_effect *effect =
                create_effect(p, (ct_gfx_element_type)(runs[run][0] + i), variant);
            p->effects[p->effect_count++] = effect;
        }
    }
    for (int i = 0; i < PARADE_SKILLS; i++) p->skills[i] = create_skill(p, i);
    p->scene = create_scene(p);
    p->all = (ct_definitions){p->skills, PARADE_SKILLS, p->effects, p->effect_count, &p->rig,
                              1,         &p->scene,     1};
}

void parade_close(parade *p) {
    for (int i = 0; i < p->effect_count; i++) ct_effect_release(p->effects[i]);
    for (int i = 0; i < PARADE_SKILLS; i++) ct_skill_release(p->skills[i]);
    ct_rig_release(p->rig);
    ct_scene_release(p->scene);
}
