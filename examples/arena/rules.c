#include "rules.h"

#include "walls.h"

enum { HEROES = 1, MONSTERS = 2, MOST_SHOTS_SEEN = 64 };
enum { DODGE_MS = 280, DODGE_REST_MS = 1600, RESPAWN_MS = 2000, NOTICE_MS = 60 };
#define HEALTH 100.0f
#define WALK_M_PER_S 5.0f
#define PROWL_M_PER_S 1.2f
#define DODGE_M_PER_S 7.0f
#define BODY_M 0.4f
#define SIGHT_M 6.0f

const char *const SKILL_NAMES[SKILLS] = {"piercing_bolt", "grenade",      "beam",
                                         "poison_cloud",  "boomerang",    "seeker",
                                         "shotgun",       "charged_shot", "cleave"};
const ct_box WALL_BOXES[WALLS] = {
    {{-10.5f, 0, -6}, {-10, 2.2f, 6}},     {{10, 0, -6}, {10.5f, 2.2f, 6}},
    {{-10.5f, 0, 6}, {10.5f, 2.2f, 6.5f}}, {{-10.5f, 0, -6.5f}, {10.5f, 0.6f, -6}},
    {{-0.4f, 0, 2}, {0.4f, 2.2f, 4.5f}},   {{1.6f, 0, -4.5f}, {2.4f, 2.2f, -2.5f}}};
static const ct_vec3 UP = {0, 1, 0};

static ct_vec3 home_of(int foe) {
    static const ct_vec3 HOMES[FOES] = {{4, 0, 0}, {6, 0, 3.5f}, {7, 0, -3.5f}, {8, 0, 0.5f}};
    return HOMES[foe];
}

static fighter enter(ct_world *world, const ct_rig *rig, ct_vec3 at, int team) {
    ct_actor actor =
        ct_actor_create(world, &(ct_actor_def){.rig = rig, .position = at, .team = team});
    ct_actor_play(world, actor, &(ct_play_def){.action = "idle", .loop = true}, NULL);
    return (fighter){actor, at, .health = HEALTH, .dodged_ms = -DODGE_REST_MS};
}

bool arena_open(arena *a, ct_assets *assets, ct_error *error) {
    *a = (arena){.level = walls_build(WALL_BOXES, WALLS)};
    a->world = ct_world_create(&(ct_world_def){.seed = 7, .level = a->level}, error);
    const ct_rig *rig = a->world ? ct_assets_rig(assets, "character", error) : NULL;
    if (!rig) return false;
    for (int i = 0; i < SKILLS; i++) {
        a->skills[i] = ct_assets_skill(assets, SKILL_NAMES[i], error);
        if (!a->skills[i]) return false;
    }
    a->mage = enter(a->world, rig, ct_vec3_of(-6, 0, 0), HEROES);
    for (int i = 0; i < FOES; i++) a->foes[i] = enter(a->world, rig, home_of(i), MONSTERS);
    return true;
}

void arena_close(arena *a) {
    ct_world_destroy(a->world);
    walls_destroy();
}

/* One axis at a time, so that it slides along a wall. */
static void walk(const arena *a, fighter *f, ct_vec3 move, ct_vec3 facing) {
    const ct_vec3 parts[] = {{move.x, 0, 0}, {0, 0, move.z}};
    for (int i = 0; i < 2; i++) {
        const ct_vec3 knees = ct_vec3_add_scaled(f->at, UP, BODY_M);
        const ct_sphere_sweep sweep = {knees, ct_vec3_add(knees, parts[i]), BODY_M};
        ct_sweep_hit hit = {0};
        if (ct_vec3_length(parts[i]) > 0) a->level.sweep(a->level.user, &sweep, &hit, 1);
        if (!hit.hit) f->at = ct_vec3_add(f->at, parts[i]);
    }
    const float yaw = ct_atan2(facing.x - f->at.x, facing.z - f->at.z);
    ct_actor_move(a->world, f->actor, f->at, ct_quat_from_axis(UP, yaw));
}

/* The way out of the path of a projectile that is about to hit it; zero if there is none. */
static ct_vec3 escape_of(const arena *a, const fighter *foe) {
    ct_shot shots[MOST_SHOTS_SEEN];
    const int count = ct_world_shots(a->world, shots, MOST_SHOTS_SEEN);
    for (int i = 0; i < count && i < MOST_SHOTS_SEEN; i++) {
        ct_shot_info shot;
        ct_shot_get_info(a->world, shots[i], &shot);
        const ct_capsule ahead = {
            shot.position, ct_vec3_add_scaled(shot.position, shot.direction, SIGHT_M), shot.radius};
        if (shot.type != CT_SHOT_PROJECTILE || shot.clock_ms < NOTICE_MS ||
            ct_actor_clearance(a->world, foe->actor, ahead) > 0) {
            continue;
        }
        const ct_vec3 aside = ct_vec3_unit(ct_vec3_cross(UP, shot.direction));
        return ct_vec3_scale(aside,
                             ct_vec3_dot(aside, ct_vec3_sub(foe->at, shot.position)) < 0 ? -1 : 1);
    }
    return ct_vec3_of(0, 0, 0);
}

static void respawn(arena *a, fighter *foe, ct_vec3 home) {
    foe->health = HEALTH;
    foe->at = home;
    ct_actor_set_scale(a->world, foe->actor, 1);
    ct_actor_set_hittable(a->world, foe->actor, true);
    ct_actor_mark_teleport(a->world, foe->actor);
}

static void move_foe(arena *a, int index, float seconds) {
    fighter *foe = &a->foes[index];
    const double now = ct_world_time_ms(a->world);
    if (foe->health <= 0 && now - foe->died_ms < RESPAWN_MS) {
        ct_actor_set_scale(a->world, foe->actor,
                           ct_max(1 - (float)(now - foe->died_ms) / 300, 0.01f));
        return;
    }
    if (foe->health <= 0) respawn(a, foe, home_of(index));
    const ct_vec3 escape = now - foe->dodged_ms > DODGE_REST_MS ? escape_of(a, foe) : (ct_vec3){0};
    if (ct_vec3_length(escape) > 0) {
        foe->dodge = escape;
        foe->dodged_ms = now;
        a->dodges++;
    }
    const ct_vec3 homeward = ct_vec3_sub(home_of(index), foe->at);
    const ct_vec3 velocity =
        now - foe->dodged_ms < DODGE_MS
            ? ct_vec3_scale(foe->dodge, DODGE_M_PER_S)
            : ct_vec3_scale(homeward, PROWL_M_PER_S / ct_max(ct_vec3_length(homeward), 0.3f));
    walk(a, foe, ct_vec3_scale(velocity, seconds), a->mage.at);
}

static ct_cast_def cast_of(const arena *a, const input *in) {
    return (ct_cast_def){a->skills[in->skill], a->mage.actor, .aim = &in->cursor,
                         .aim_mode = CT_AIM_LEVEL};
}

int arena_aim_line(const arena *a, const input *in, ct_vec3 *points, int capacity) {
    const ct_cast_def def = cast_of(a, in);
    return ct_cast_predict_path(a->world, &def, 40, points, capacity, NULL);
}

/* A skill that is not held takes no notice of the release. */
static void use_skill(arena *a, const input *in) {
    if (in->fires && !a->was_firing) {
        const ct_cast_def def = cast_of(a, in);
        a->attack = ct_cast(a->world, &def);
        ct_actor_play(a->world, a->mage.actor, &(ct_play_def){"cast", "idle", .speed = 3}, NULL);
    }
    ct_attack_set_aim(a->world, a->attack, in->cursor);
    if (!in->fires) ct_attack_release(a->world, a->attack);
    a->was_firing = in->fires;
}

static void hurt(arena *a, fighter *foe, float damage) {
    a->damage += damage;
    foe->health -= damage;
    ct_actor_play(a->world, foe->actor, &(ct_play_def){.action = "hit", .next = "idle"}, NULL);
    if (foe->health > 0) return;
    a->kills++;
    foe->died_ms = ct_world_time_ms(a->world);
    ct_actor_set_hittable(a->world, foe->actor, false);
}

void arena_step(arena *a, const input *in, double step_ms) {
    const float seconds = (float)step_ms / 1000;
    use_skill(a, in);
    walk(a, &a->mage, ct_vec3_scale(in->walk, WALK_M_PER_S * seconds), in->cursor);
    for (int i = 0; i < FOES; i++) move_foe(a, i, seconds);
    ct_world_step(a->world, step_ms);

    const ct_events events = ct_world_events(a->world);
    for (const ct_event *event = events.items; event < events.items + events.count; event++) {
        for (fighter *foe = a->foes; event->type == CT_EVENT_DAMAGE && foe < a->foes + FOES;
             foe++) {
            if (foe->actor.id == event->target.id && foe->health > 0) hurt(a, foe, event->damage);
        }
    }
}
