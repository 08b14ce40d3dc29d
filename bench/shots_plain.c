/* The baseline of the shots benchmark, shaped as Angelica is: a list of shots, each with a motion
 * object of its own, that look up both hooks by name on every tick. It has the C library's fastest
 * comparison, finds an actor by index, and works out each hook's matrix only once a step. */
#include "bench/shots.h"

#include <stdlib.h>
#include <strings.h>

typedef struct plain_hook {
    const char *name;
    int posed_on; /* the step for which `world` holds */
    ct_transform world;
} plain_hook;

typedef struct plain_actor {
    ct_transform transform;
    plain_hook *hooks;
} plain_actor;

typedef struct plain_motion {
    bool (*tick)(struct plain_motion *motion, float step_ms, ct_vec3 destination);
    ct_vec3 position, direction;
    float speed;
} plain_motion;

typedef struct plain_shot {
    struct plain_shot *next;
    plain_motion *motion;
    int caster, target;
    ct_vec3 source, destination;
    float clock_ms;
    bool has_hit;
} plain_shot;

struct plain_shots {
    const ct_rig_def *rig;
    const ct_skill_def *skill;
    plain_actor actors[SHOTS_ACTORS];
    plain_shot *first;
    int step;
};

static bool tick_linear(plain_motion *motion, float step_ms, ct_vec3 destination) {
    ct_vec3 gap = ct_vec3_sub(destination, motion->position);
    float length = motion->speed * step_ms, distance = ct_vec3_length(gap);
    if (length >= distance) return true;
    motion->direction = ct_vec3_scale(gap, 1 / distance);
    motion->position = ct_vec3_add_scaled(motion->position, motion->direction, length);
    return false;
}

static ct_vec3 anchor_on(plain_shots *plain, int index, const ct_anchor_def *anchor) {
    const ct_rig_def *rig = plain->rig;
    plain_actor *actor = &plain->actors[index];
    for (int i = 0; i < rig->hook_count; i++) {
        plain_hook *hook = &actor->hooks[i];
        if (strcasecmp(hook->name, anchor->hook) != 0) continue;
        if (hook->posed_on != plain->step) {
            ct_transform frame = rig->hooks[i].frame;
            for (int j = rig->hooks[i].joint; j >= 0; j = rig->joints[j].parent) {
                frame = ct_transform_mul(&rig->joints[j].rest, &frame);
            }
            hook->world = ct_transform_mul(&actor->transform, &frame);
            hook->posed_on = plain->step;
        }
        return ct_transform_point(&hook->world, anchor->offset);
    }
    return actor->transform.origin;
}

static void place_actors(plain_shots *plain) {
    for (int i = 0; i < SHOTS_ACTORS; i++) {
        ct_vec3 position;
        ct_quat rotation;
        shots_place_actor(i, plain->step, &position, &rotation);
        plain->actors[i].transform = ct_transform_of(position, rotation, 1);
    }
}

void plain_shots_step(plain_shots *plain) {
    plain->step++;
    place_actors(plain);
    for (plain_shot *shot = plain->first; shot; shot = shot->next) {
        shot->source = anchor_on(plain, shot->caster, &plain->skill->fly.from);
        shot->destination = anchor_on(plain, shot->target, &plain->skill->fly.to);
        shot->clock_ms += (float)SHOTS_STEP_MS;
        if (shot->has_hit) continue;
        shot->has_hit = shot->clock_ms > (float)plain->skill->flight_ms ||
                        shot->motion->tick(shot->motion, (float)SHOTS_STEP_MS, shot->destination);
    }
}

static bool launch(plain_shots *plain, plain_shot *shot, int number) {
    shot->caster = shots_caster_of(number);
    shot->target = shots_target_of(number);
    shot->motion = malloc(sizeof *shot->motion);
    if (!shot->motion) return false;
    ct_vec3 source = anchor_on(plain, shot->caster, &plain->skill->fly.from);
    float distance =
        ct_vec3_distance(source, anchor_on(plain, shot->target, &plain->skill->fly.to));
    float speed =
        ct_max(plain->skill->motion.speed / 1000, distance / (float)plain->skill->flight_ms);
    *shot->motion = (plain_motion){.tick = tick_linear, .position = source, .speed = speed};
    return true;
}

static bool populate(plain_shots *plain, int count) {
    for (int i = 0; i < SHOTS_ACTORS; i++) {
        plain_hook *hooks = calloc((size_t)plain->rig->hook_count, sizeof *hooks);
        plain->actors[i].hooks = hooks;
        if (!hooks) return false;
        for (int j = 0; j < plain->rig->hook_count; j++) {
            hooks[j] = (plain_hook){.name = plain->rig->hooks[j].name, .posed_on = -1};
        }
    }
    place_actors(plain);
    plain_shot **link = &plain->first;
    for (int i = 0; i < count; i++) {
        *link = calloc(1, sizeof **link);
        if (!*link || !launch(plain, *link, i)) return false;
        link = &(*link)->next;
    }
    return true;
}

plain_shots *plain_shots_create(const ct_rig_def *rig, const ct_skill_def *skill, int count) {
    plain_shots *plain = calloc(1, sizeof *plain);
    if (!plain) return NULL;
    plain->rig = rig;
    plain->skill = skill;
    if (populate(plain, count)) return plain;
    plain_shots_destroy(plain);
    return NULL;
}

void plain_shots_destroy(plain_shots *plain) {
    if (!plain) return;
    while (plain->first) {
        plain_shot *shot = plain->first;
        plain->first = shot->next;
        free(shot->motion);
        free(shot);
    }
    for (int i = 0; i < SHOTS_ACTORS; i++) free(plain->actors[i].hooks);
    free(plain);
}

ct_vec3 plain_shots_first_position(const plain_shots *plain) {
    return plain->first->motion->position;
}
