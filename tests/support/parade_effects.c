/* The parade's effects. A `twist` switches options on and off, so that each takes other paths. */
#include "support/parade.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
enum {
    DRIVERS = CT_MODULE_SIZE_NOISE - CT_MODULE_MOVE + 1,
    MODULES = CT_MODULE_FACE_MOTION + 1,
    FAMILIES = 5
};

static const ct_vec3 BEND[] = {{0, 0, 0}, {1, 2, 0.5f}, {-1, 1, 2}, {0.3f, 0, 3}};
static const ct_color AMBER = {255, 180, 40, 200}, BLUE = {20, 60, 250, 90};
static const ct_noise_def NOISE = {64, 0.8f, 7, 0.5f, .octaves = 3};
static const ct_curve_key OVER_LIFE[] = {
    {0, 0.2f, {255, 255, 255, 40}}, {0.4f, 1.5f, {255, 90, 0, 255}}, {1, 0.1f, {9, 9, 9, 0}}};
static const ct_curve_key OVER_AGE[] = {
    {0, 1, {250, 10, 10, 255}}, {120, 2.5f, {0, 200, 90, 40}}, {310, 0.3f, {90, 90, 255, 200}}};

static ct_curve curve_of(int twist) {
    return twist % 3 ? (ct_curve){OVER_LIFE, COUNT(OVER_LIFE), (ct_ease)(twist % 6), CT_OVER_LIFE}
                     : (ct_curve){OVER_AGE, COUNT(OVER_AGE), (ct_ease)(twist % 6), CT_OVER_AGE};
}

static ct_value value_of(float most, int twist) {
    ct_value value = ct_between(twist & 1 ? most / 2 : most, most);
    value.parameter = twist & 2 ? PARADE_PARAMETER : NULL;
    return value;
}

static ct_module_def module_of(int type, int twist) {
    ct_module_def m = ct_module_default((ct_module_type)type);
    m.start_ms = twist % 5 == 4 ? 50 : 0;
    m.end_ms = twist % 5 >= 3 ? 300 : CT_ENDLESS;
    m.amount = value_of(1.7f, twist);
    if (twist & 4) m.amount.curve = curve_of(twist);
    m.acceleration = twist % 3 ? -0.9f : 0;
    m.direction = ct_vec3_of(0.6f, 0, 0.8f);
    m.axis = ct_vec3_of(0.36f, 0.8f, 0.48f);
    m.center = ct_vec3_of(0.1f, 0.2f, -0.3f);
    m.leads = m.alpha_only = twist % 3 == 1;
    m.turns = twist % 3 != 2;
    m.max = 3;
    m.color = (ct_color_value){AMBER, twist & 1 ? BLUE : AMBER, .gradient = curve_of(twist)};
    m.color_rate[0] = -170;
    m.color_rate[3] = -90;
    m.noise = NOISE;
    m.points = BEND;
    m.point_count = COUNT(BEND);
    return m;
}

/* What a keyframes module points to. */
typedef struct route {
    ct_module_def drivers[4], module;
    ct_keyframe keys[3];
} route;

static void follow_route(ct_element_def *e, route *r, int twist) {
    for (int i = 0; i < COUNT(r->drivers); i++)
        r->drivers[i] = module_of(CT_MODULE_MOVE + (twist + i) % DRIVERS, twist / 2);
    for (int i = 0; i < COUNT(r->keys); i++) {
        r->keys[i] = ct_keyframe_default();
        r->keys[i].duration_ms = twist % 3 ? 250 : 110;
    }
    r->keys[0].mode = CT_KEYFRAME_CONTINUE;
    r->keys[0].modules = r->drivers;
    r->keys[0].module_count = COUNT(r->drivers);
    r->keys[1].mode = twist & 2 ? CT_KEYFRAME_BLEND_NO_ROTATION : CT_KEYFRAME_BLEND;
    r->keys[2].position = BEND[1];
    r->keys[2].rotation = ct_quat_from_axis(ct_vec3_of(0.6f, 0.8f, 0), 1.1f);
    r->keys[2].color = AMBER;
    r->module = ct_module_default(CT_MODULE_KEYFRAMES);
    r->module.keyframes = (ct_keyframes_def){.keys = r->keys,
                                             .key_count = COUNT(r->keys),
                                             .delay_ms = twist % 5 == 1 ? 40 : 0,
                                             .loops = twist % 3 ? 1 : 2,
                                             .loop_delay_ms = 60,
                                             .resets_age = twist & 1,
                                             .whole_steps = twist & 2};
    e->life_ms = ct_constant(CT_ENDLESS);
    e->modules = &r->module;
    e->module_count = 1;
}

static void fill_sweep(ct_sweep_def *sweep, int twist) {
    sweep->sampling = (ct_sampling)(twist % 3);
    sweep->local = twist & 2;
    sweep->life_ms = 150;
}

static void fill_lightning(ct_lightning_def *lightning, int twist) {
    lightning->segments = 6;
    lightning->strands = 1 + twist % 2;
    lightning->amplitude = value_of(0.3f, twist);
    lightning->envelope = (ct_envelope)(twist % 4);
    lightning->wave = twist & 1;
    lightning->host_end = twist % 3 != 2;
    if (lightning->host_end) return;
    lightning->points = BEND;
    lightning->point_count = COUNT(BEND);
    lightning->grows = lightning->fade_tail = true;
}

static ct_renderer_def renderer_of(const parade *p, ct_renderer_type type, int twist) {
    static const ct_grid_vertex corners[] = {{{-1, 0, 1}, {255, 0, 0, 255}},
                                             {{1, 0, 1}, {0, 255, 0, 255}},
                                             {{-1, 0, -1}, {0, 0, 255, 255}},
                                             {{1, 1, -1}, {9, 9, 9, 99}},
                                             {{2, 1, -2}, {90, 9, 9, 199}}};
    static const ct_grid_key shapes[] = {{0, corners, 4}, {300, corners + 1, 4}};
    ct_renderer_def r = ct_renderer_default(type);
    if (twist % 3 == 1) r.offset = BEND[1];
    if (type == CT_RENDERER_SPRITE) {
        r.sprite.align = (ct_align)(twist % 4);
        r.sprite.stretch_ms = 20;
    } else if (type == CT_RENDERER_DECAL) {
        r.decal.project = twist % 3 == 2;
        r.decal.turns = twist & 1;
    } else if (type == CT_RENDERER_RING) {
        r.ring.sectors = 8;
    } else if (type == CT_RENDERER_GRID) {
        r.grid.align = twist % 3 == 2 ? CT_ALIGN_SCREEN : CT_ALIGN_FIXED;
        r.grid.keys = shapes;
        r.grid.key_count = COUNT(shapes);
        r.grid.always_draped = twist % 3 == 1;
    } else if (type == CT_RENDERER_TRAIL) {
        fill_sweep(&r.trail.sweep, twist);
        r.trail.mode = twist & 1 ? CT_TRAIL_SPLINE : CT_TRAIL_LINE;
        r.trail.face_camera = r.trail.stretched = twist % 3 == 2;
    } else if (type == CT_RENDERER_ZIGZAG) {
        fill_sweep(&r.zigzag.sweep, twist);
    } else if (type == CT_RENDERER_LIGHTNING) {
        fill_lightning(&r.lightning, twist);
    } else if (type == CT_RENDERER_SOUND) {
        r.sound.sound = parade_sound(twist & 1);
    } else if (type == CT_RENDERER_EFFECT) {
        r.effect.nested.effect = p->effects[twist % 3 == 1 ? 0 : p->effect_count / 3 + twist % 3];
        r.effect.tint = r.effect.restart = twist % 3 == 0;
    } else if (type == CT_RENDERER_MODEL || type == CT_RENDERER_CHARACTER) {
        r.model.rig = p->rig;
        r.model.action = "wave";
    } else if (type == CT_RENDERER_OWNER) {
        r.owner.frozen = twist & 1;
    } else if (type == CT_RENDERER_HOST) {
        r.host.kind = "smoke";
    }
    return r;
}

static ct_element_def single_of(const parade *p, ct_renderer_type type, int twist) {
    ct_element_def e = ct_element_default();
    e.renderer = renderer_of(p, type, twist);
    e.life_ms = ct_constant(450);
    e.material.flipbook.columns = e.material.flipbook.rows = twist % 4 ? 2 : 1;
    e.material.flipbook.clock = (ct_flipbook_clock)(twist % 3);
    e.material.flipbook.random_start = twist & 4;
    e.material.tiled = twist % 7 == 6;
    e.material.scroll_u = 0.7f;
    e.material.layer = twist % 3 - 1;
    e.tilt_to_ground = e.drop_to_ground = twist % 3 == 0;
    e.on_fade = (ct_on_fade)(twist / 2 % 3);
    return e;
}

static ct_element_def emitter_of(const parade *p, ct_renderer_type type, float rate, int twist) {
    ct_element_def e = single_of(p, type, twist);
    e.spawn.burst = ct_constant(1 + rate / 16);
    e.spawn.rate = value_of(rate, twist);
    if (twist & 4) e.spawn.rate.curve = curve_of(twist);
    e.spawn.duration_ms = 500;
    e.spawn.total = twist % 7 == 3 ? 20 : CT_ENDLESS;
    e.spawn.max_particles = twist % 7 == 5 ? 12 : 0;
    e.spawn.births_at_step_start = twist % 5 == 0;
    e.shape.angle = 0.6f;
    e.life_ms = value_of(350, twist / 2);
    e.speed = value_of(2.3f, twist + 1);
    e.size = value_of(0.4f, twist);
    e.roll = value_of(1, twist);
    e.roll_speed = ct_constant(twist % 3 ? 3.1f : 0);
    e.color = (ct_color_value){AMBER, twist % 3 ? BLUE : AMBER, .mix_hue = twist & 2};
    if (twist & 2) e.size.curve = e.color.gradient = curve_of(twist);
    return e;
}

static const ct_effect *create(const ct_element_def *elements, int count, int twist, int variant) {
    ct_effect_def def = ct_effect_default();
    def.elements = elements;
    def.element_count = count;
    def.parameters = &(ct_named_number){PARADE_PARAMETER, 1};
    def.parameter_count = 1;
    def.scale = 1 + (float)variant / 64;
    def.prewarm_ms = twist % 4 == 2 ? 100 : 0;
    def.whole_milliseconds = def.fixed_travel = twist % 5 == 4;
    def.face_camera = twist % 9 == 8;
    ct_error error = {0};
    const ct_effect *effect = ct_effect_create(&def, NULL, &error);
    if (effect && !ct_effect_warning(effect, 0)) return effect;
    fprintf(stderr, "parade: %s\n", effect ? ct_effect_warning(effect, 0) : error.message);
    exit(1);
}

/* Sprites from one shape: under every module, under a few, and under none. */
static const ct_effect *create_spray(const parade *p, ct_shape_type shape, int variant) {
    ct_element_def elements[3];
    ct_module_def modules[MODULES];
    for (int i = 0; i < MODULES; i++) modules[i] = module_of(i, (int)shape + i);
    for (int i = 0; i < COUNT(elements); i++) {
        int twist = 3 * (int)shape + i;
        ct_element_def *e = &elements[i];
        *e = emitter_of(p, CT_RENDERER_SPRITE, 48, twist + (int)shape);
        e->shape.type = shape;
        e->shape.size = ct_vec3_of(1, 2, 0.7f);
        e->shape.surface = e->shape.in_order = e->shape.mesh.use_normal = twist & 1;
        e->shape.outward = e->shape.uneven = twist & 2;
        e->shape.on_ground = i == 0;
        e->shape.regular = i == 1;
        e->shape.points = e->shape.mesh.triangles = BEND;
        e->shape.point_count = COUNT(BEND);
        e->shape.mesh.corner_count = 3;
        e->shape.radius = 0.6f;
    }
    elements[0].modules = modules;
    elements[0].module_count = MODULES;
    elements[1].modules = &modules[2 * shape];
    elements[1].module_count = 3;
    elements[1].inherit.position = CT_INHERIT_ALWAYS;
    return create(elements, COUNT(elements), (int)shape, variant);
}

static ct_inherit_def inheritance_of(int twist) {
    return (ct_inherit_def){.position = twist & 1 ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH,
                            .rotation = (ct_inheritance)(twist / 2 % 4),
                            .scale = (ct_inheritance)(1 + twist % 3),
                            .size = (ct_inheritance)(1 + twist / 2 % 3),
                            .color = (ct_inheritance)(1 + twist / 3 % 3),
                            .alpha = (ct_inheritance)(1 + twist % 4),
                            .absolute_size = twist % 5 == 3};
}

/* Rockets that trail embers, which flash; and each rocket bursts as it dies. */
static const ct_effect *create_family(const parade *p, int twist, int variant) {
    const ct_module_def forces[] = {module_of(CT_MODULE_GRAVITY, 0), module_of(CT_MODULE_DRAG, 0)};
    ct_element_def flashes[] = {single_of(p, CT_RENDERER_SPRITE, twist),
                                single_of(p, CT_RENDERER_CROSS, twist + 1)};
    ct_element_def trailing[] = {emitter_of(p, CT_RENDERER_SPRITE, 10, twist + 1),
                                 emitter_of(p, CT_RENDERER_SPRITE, 0, twist + 2),
                                 single_of(p, CT_RENDERER_TRAIL, twist)};
    ct_element_def rocket = emitter_of(p, CT_RENDERER_SPRITE, 4, twist), launcher;
    for (int i = 0; i < COUNT(flashes); i++) {
        flashes[i].life_ms = ct_constant(80);
        flashes[i].inherit = inheritance_of(2 * twist + i + 3);
    }
    flashes[1].spawn.on = trailing[1].spawn.on = CT_SPAWN_ON_DEATH;
    for (int i = 0; i < COUNT(trailing); i++) {
        trailing[i].life_ms = ct_between(100, 180);
        trailing[i].inherit = inheritance_of(3 * twist + i);
    }
    trailing[0].spawn.delay_ms = 30;
    trailing[0].ends_with_parent = trailing[2].ends_with_parent = twist % 3 == 1;
    trailing[0].children = flashes;
    trailing[0].child_count = COUNT(flashes);
    trailing[1].spawn.burst = ct_between(3, 6);
    rocket.spawn.duration_ms = 300;
    rocket.modules = trailing[1].modules = forces;
    rocket.module_count = trailing[1].module_count = COUNT(forces);
    rocket.inherit = inheritance_of(twist);
    rocket.size_moves = twist == 3;
    rocket.children = trailing;
    rocket.child_count = COUNT(trailing);

    route way;
    launcher = single_of(p, CT_RENDERER_NONE, twist);
    follow_route(&launcher, &way, twist);
    launcher.children = &rocket;
    launcher.child_count = 1;
    return create(twist == 1 ? &rocket : &launcher, 1, twist, variant);
}

/* One renderer: on a route, following that, and as a few particles. */
static const ct_effect *create_showpiece(const parade *p, ct_renderer_type type, int variant) {
    const int twist = 3 * (int)type;
    ct_element_def elements[] = {single_of(p, type, twist), single_of(p, type, twist + 1),
                                 emitter_of(p, type, 4, twist + 2)};
    route way;
    follow_route(&elements[0], &way, (int)type);
    ct_module_def follow = ct_module_default(CT_MODULE_FOLLOW);
    elements[0].name = follow.leader = "leader";
    follow.keeps_offset = type & 1;
    elements[1].position = BEND[2];
    elements[1].modules = &follow;
    elements[1].module_count = 1;
    elements[2].background = type % 4 == 3;
    return create(elements, COUNT(elements), (int)type, variant);
}

static const ct_effect *create_downpour(const parade *p, int variant) {
    const ct_module_def forces[] = {module_of(CT_MODULE_GRAVITY, 0),
                                    module_of(CT_MODULE_TURBULENCE, 1)};
    ct_element_def drops = emitter_of(p, CT_RENDERER_SPRITE, PARADE_DOWNPOUR_DROPS, 2);
    drops.spawn.burst = ct_constant(PARADE_DOWNPOUR_DROPS);
    drops.spawn.duration_ms = 200;
    drops.life_ms = ct_between(100, 200);
    drops.modules = forces;
    drops.module_count = COUNT(forces);
    return create(&drops, 1, 0, variant);
}

ct_sound_def parade_sound(bool loop) {
    static const char *const paths[] = {"a.wav", "deep\\b.ogg"};
    ct_sound_def sound = ct_renderer_default(CT_RENDERER_SOUND).sound.sound;
    sound.paths = paths;
    sound.path_count = COUNT(paths);
    sound.event = "spells/hum";
    sound.loop = loop;
    sound.volume_min = 50;
    sound.pitch_max = 3;
    sound.max_distance = 100;
    return sound;
}

static void add(parade *p, const ct_effect *effect) {
    p->effects[p->effect_count++] = effect;
}

void parade_add_particle_effects(parade *p, int variant) {
    for (int shape = 0; shape <= CT_SHAPE_SKELETON; shape++)
        add(p, create_spray(p, (ct_shape_type)shape, variant));
    for (int twist = 0; twist < FAMILIES; twist++) add(p, create_family(p, twist, variant));
}

void parade_add_showpieces(parade *p, int variant) {
    for (int type = 0; type < CT_RENDERER_CUSTOM; type++)
        add(p, create_showpiece(p, (ct_renderer_type)type, variant));
    p->downpour = p->effects[p->effect_count] = create_downpour(p, variant);
}
