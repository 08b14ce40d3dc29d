/* The programs in bench/peers build the fountain and the swarm from the same figures. */
#include "bench/scenes.h"

enum { FOUNTAIN_PARTICLES = 100000, SWARM_EMITTERS = 5000, SWARM_MEMBERS = 20 };
enum { BATTLE_ACTORS = 500, CAST_EVERY_FRAMES = 104, RANK_LENGTH = 25 };
enum { CORPUS_INSTANCES = 1000, CORPUS_START_FRAMES = 120, ROW_LENGTH = 70 };
#define RANKS_APART_M 14.0f

static int scaled(const scene *s, int count) {
    return (int)fmax(count * s->load, 1);
}

static ct_vec3 place_in_rows(int index, int row_length, float across_m, float apart_m) {
    int row = index / row_length;
    return ct_vec3_of((float)(index % row_length) * across_m, 0, (float)row * apart_m);
}

/* Nothing is culled, by bounds or by depth. */
static void watch(const scene *s) {
    ct_world_set_view(s->world, &(ct_view){.position = {35, 20, -40}, .far_plane = 1e5f});
}

static bool open_spray(scene *s, int emitters, int particles_each, ct_error *error) {
    static const ct_curve_key growing[] = {{0, .value = 1}, {1, .value = 2}};
    static const ct_curve_key fading[] = {{0, .color = {255, 255, 255, 255}},
                                          {1, .color = {255, 64, 0, 32}}};
    const double life_ms = SCENE_LIFE_FRAMES * SCENE_STEP_MS;
    ct_module_def modules[] = {ct_module_default(CT_MODULE_GRAVITY),
                               ct_module_default(CT_MODULE_DRAG)};
    modules[1].amount = ct_constant(0.5f);
    ct_element_def element = ct_element_default();
    element.spawn.rate = ct_constant((float)(particles_each * 1000.0 / life_ms));
    element.rotation = ct_quat_from_axis(ct_vec3_of(1, 0, 0), -CT_PI / 2);
    element.shape.angle = 0.4f, element.shape.bunched = true;
    element.life_ms = ct_constant((float)life_ms);
    element.speed = ct_constant(8);
    element.roll_speed = ct_between(-3, 3);
    element.size.curve = (ct_curve){growing, .key_count = 2};
    element.color.gradient = (ct_curve){fading, .key_count = 2};
    element.renderer.sprite.rectangle.width = element.renderer.sprite.rectangle.height = 0.2f;
    element.modules = modules, element.module_count = 2;
    ct_effect_def def = ct_effect_default();
    def.elements = &element, def.element_count = 1;
    s->own_effect = ct_effect_create(&def, NULL, error);
    s->members = emitters;
    watch(s);
    return s->own_effect != NULL;
}

static bool open_fountain(scene *s, ct_error *error) {
    return open_spray(s, 1, scaled(s, FOUNTAIN_PARTICLES), error);
}

static bool open_swarm(scene *s, ct_error *error) {
    return open_spray(s, scaled(s, SWARM_EMITTERS), SWARM_MEMBERS, error);
}

/* Emitters start on scattered frames of one life, so that each later frame has its share of births
 * and no processor can foresee which emitter is next. */
static void direct_spray(scene *s) {
    ct_random random = ct_random_seed(1, 0);
    for (int i = 0; s->frame < SCENE_LIFE_FRAMES && i < s->members; i++) {
        if ((int)ct_random_below(&random, SCENE_LIFE_FRAMES) != s->frame) continue;
        ct_instance_def def = {s->own_effect, .position = place_in_rows(i, ROW_LENGTH, 1, 1)};
        ct_effect_start(s->world, &def, NULL);
    }
}

static ct_actor fighter(int index) {
    return ct_actor_from_game_id((uint64_t)index + 1);
}

static bool open_battle(scene *s, ct_error *error) {
    s->members = 2 * scaled(s, BATTLE_ACTORS / 2);
    for (int i = 0; i < s->members; i++) {
        ct_actor_def def = {s->rig, place_in_rows(i / 2, RANK_LENGTH, 3, 2 * RANKS_APART_M),
                            .game_id = ct_actor_game_id(fighter(i))};
        def.position.z += (float)(i % 2) * RANKS_APART_M;
        def.rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), (float)(i % 2) * CT_PI);
        if (!ct_actor_try_create(s->world, &def, error).id) return false;
    }
    watch(s);
    return true;
}

/* Odd and even fighters face each other in ranks. Each casts in turn, at anyone opposite. */
static void direct_battle(scene *s) {
    ct_random random = ct_random_seed((uint64_t)s->frame, 0);
    for (int i = s->frame % CAST_EVERY_FRAMES; i < s->members; i += CAST_EVERY_FRAMES) {
        int file = i / 2 - i / 2 % RANK_LENGTH + (int)ct_random_below(&random, RANK_LENGTH);
        int enemy = (2 * file + 1 - i % 2) % s->members;
        const ct_skill *skill = s->skills[ct_random_below(&random, (uint32_t)s->definition_count)];
        ct_attack attack = ct_cast(
            s->world, &(ct_cast_def){skill, fighter(i), fighter(enemy), .wait_for_signal = true});
        ct_actor_play(s->world, fighter(i),
                      &(ct_play_def){s->cast_action, s->idle_action, .signal = attack}, NULL);
    }
}

static bool open_corpus(scene *s, ct_error *error) {
    (void)error;
    s->members = scaled(s, CORPUS_INSTANCES);
    watch(s);
    return true;
}

static void start_member(const scene *s, int index) {
    ct_instance_def def = {
        s->effects[index % s->definition_count], .tag = (uint64_t)index,
        .position = place_in_rows(index % (ROW_LENGTH * ROW_LENGTH / 5), ROW_LENGTH, 1, 1)};
    ct_effect_start(s->world, &def, NULL);
}

static void direct_corpus(scene *s) {
    for (int i = s->frame; s->frame < CORPUS_START_FRAMES && i < s->members;
         i += CORPUS_START_FRAMES) {
        start_member(s, i);
    }
    ct_events events = ct_world_events(s->world);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type == CT_EVENT_EFFECT_END) start_member(s, (int)events.items[i].tag);
    }
}

const scene_kind FOUNTAIN_SCENE = {open_fountain, direct_spray, 2 * SCENE_LIFE_FRAMES + 5,
                                   NEEDS_NOTHING};
const scene_kind SWARM_SCENE = {open_swarm, direct_spray, 2 * SCENE_LIFE_FRAMES + 5, NEEDS_NOTHING};
const scene_kind BATTLE_SCENE = {open_battle, direct_battle, 360, NEEDS_FIGHTERS};
const scene_kind CORPUS_SCENE = {open_corpus, direct_corpus, 3 * CORPUS_START_FRAMES,
                                 NEEDS_EFFECTS};
const scene_kind CORPUS_PARTICLES_SCENE = {open_corpus, direct_corpus, 3 * CORPUS_START_FRAMES,
                                           NEEDS_EMITTERS};
