/* Two peers play all nine action skills over a link that delays and loses packets. Each guesses the
 * other's input, and rolls back when it has guessed wrong. */
#include "cantrip/cantrip.h"
#include "skill/free/shooting.h"

#include <string.h>

enum { FRAMES = 1200, MOST_ROLLBACK = 8, RING = MOST_ROLLBACK + 2, SKILLS = 9, CREEPS = 4 };
enum { ACTORS = 2 + CREEPS, LEAST_DELAY = 2, MOST_DELAY = 9, LOST_PERCENT = 25, TURN_FRAMES = 40 };
#define STEP_MS (1000.0 / 60)

static const char *const NAMES[SKILLS] = {"piercing_bolt", "grenade",      "beam",
                                          "poison_cloud",  "boomerang",    "seeker",
                                          "shotgun",       "charged_shot", "cleave"};
static const ct_skill *skills[SKILLS];
static const ct_rig *rig; /* NULL in a build that cannot read it */
static planes room = {{{{1, 0, 0}, -7}, {{-1, 0, 0}, -7}, {{0, 0, 1}, -7}, {{0, 0, -1}, -7}},
                      .count = 4};

typedef struct input {
    int skill; /* that is held down; -1 for none */
    int aim_at, walk;
} input;

/* The game's own state, which it saves beside the world's. */
typedef struct game {
    ct_attack attacks[2];
    int held[2];
    ct_vec3 places[ACTORS];
    float damage[ACTORS], damage_by_skill[SKILLS];
} game;

typedef struct peer {
    int side, frame;
    int known; /* the other's inputs, from the start */
    int deepest, rollbacks;
    input used[FRAMES];    /* of the other's */
    int heard[2 * FRAMES]; /* by the tick of arrival: how many inputs the best packet holds */
    ct_world *world;
    game now, saved[RING];
    ct_snapshot *snapshots[RING];
} peer;

static input input_of(uint64_t seed, int side, int frame) {
    const int turn = (frame + 13 * side) / TURN_FRAMES, into = (frame + 13 * side) % TURN_FRAMES;
    ct_random random = ct_random_seed(seed, 2 * (uint64_t)turn + (uint64_t)side);
    const bool is_down = into < 15 + (int)ct_random_below(&random, 20);
    const int aim_at = (int)ct_random_below(&random, ACTORS) + into / 20;
    return (input){is_down ? (turn + 4 * side) % SKILLS : -1, aim_at % ACTORS,
                   (int)ct_random_below(&random, 8)};
}

static ct_actor actor_of(int index) {
    return ct_actor_from_game_id((uint64_t)index + 1);
}

static void control(peer *p, int side, input in) {
    game *g = &p->now;
    const ct_vec3 stride =
        ct_vec3_rotate(ct_vec3_of(0, 0, 0.04f), ct_vec3_of(0, 1, 0), (float)in.walk);
    g->places[side] = ct_vec3_add(ct_vec3_scale(g->places[side], 0.99f), stride);
    const ct_vec3 aim = g->places[in.aim_at == side ? 1 - side : in.aim_at];
    if (in.skill != g->held[side]) ct_attack_release(p->world, g->attacks[side]);
    if (in.skill != g->held[side] && in.skill >= 0) {
        g->attacks[side] = ct_cast(p->world, &(ct_cast_def){skills[in.skill], actor_of(side),
                                                            .tag = (uint64_t)in.skill, .aim = &aim,
                                                            .aim_mode = CT_AIM_LEVEL});
        ct_actor_play(p->world, actor_of(side), &(ct_play_def){"cast", .next = "idle"}, NULL);
    }
    ct_attack_set_aim(p->world, g->attacks[side], aim);
    g->held[side] = in.skill;
}

static void play_frame(peer *p, uint64_t seed) {
    game *g = &p->now;
    p->saved[p->frame % RING] = *g;
    (p->side ? ct_world_save : ct_world_save_gameplay)(p->world, p->snapshots[p->frame % RING],
                                                       NULL);
    const int last_known = p->frame < p->known ? p->frame : p->known - 1;
    p->used[p->frame] =
        last_known < 0 ? (input){.skill = -1} : input_of(seed, 1 - p->side, last_known);
    for (int side = 0; side < 2; side++)
        control(p, side, side == p->side ? input_of(seed, side, p->frame) : p->used[p->frame]);
    for (int i = 0; i < ACTORS; i++) {
        const float angle = 0.01f * (float)p->frame + 1.5f * (float)i;
        if (i >= 2) g->places[i] = ct_vec3_of(4 * ct_cos(angle), 0, 4 * ct_sin(angle));
        ct_actor_move(p->world, actor_of(i), g->places[i], ct_quat_identity());
    }
    ct_world_step(p->world, STEP_MS);
    const ct_events events = ct_world_events(p->world);
    for (const ct_event *e = events.items; e < events.items + events.count; e++) {
        if (e->type != CT_EVENT_DAMAGE) continue;
        const uint64_t victim = ct_actor_game_id(e->target) - 1;
        g->damage[victim] += e->damage;
        g->damage_by_skill[e->tag] += e->damage;
        if (victim < 2 && e->damage >= 30) ct_attack_interrupt(p->world, g->attacks[victim]);
    }
    p->frame++;
}

/* A packet holds all of its sender's inputs so far, so a later one makes up for one that is lost.
 */
static void receive(peer *p, uint64_t seed, int count) {
    const int present = p->frame;
    int wrong = p->known;
    if (count > p->known) p->known = count;
    for (; wrong < present && wrong < p->known; wrong++) {
        const input real = input_of(seed, 1 - p->side, wrong);
        if (memcmp(&real, &p->used[wrong], sizeof real) != 0) break;
    }
    if (wrong >= present || wrong >= p->known) return;
    assert_int_equal(ct_world_restore(p->world, p->snapshots[wrong % RING], NULL), CT_OK);
    p->now = p->saved[wrong % RING];
    for (p->frame = wrong; p->frame < present;) play_frame(p, seed);
    if (present - wrong > p->deepest) p->deepest = present - wrong;
    p->rollbacks++;
}

static void open_peer(peer *p, uint64_t seed, int side) {
    *p = (peer){side, .now = {.held = {-1, -1}, .places = {{-2, 0, 0}, {2, 0, 0}}}};
    p->world = ct_world_create(&(ct_world_def){seed, .capacity.particles = side ? 500 : 0,
                                               .level = {sweep_planes, .user = &room}},
                               NULL);
    for (int i = 0; i < RING; i++) p->snapshots[i] = ct_snapshot_create(p->world);
    for (int i = 0; i < ACTORS; i++) {
        ct_actor_create(p->world,
                        &(ct_actor_def){rig, p->now.places[i], .bounds = BODY,
                                        .game_id = (uint64_t)i + 1, .team = i < 2 ? i + 1 : 0});
    }
}

static void close_peer(peer *p) {
    for (int i = 0; i < RING; i++) ct_snapshot_destroy(p->snapshots[i]);
    ct_world_destroy(p->world);
}

static void play_over_the_link(peer peers[2], uint64_t seed) {
    ct_random link = ct_random_seed(seed, 99);
    for (int tick = 0; peers[0].known < FRAMES || peers[1].known < FRAMES; tick++) {
        assert_true(tick + MOST_DELAY < 2 * FRAMES);
        for (peer *p = peers; p < peers + 2; p++) {
            receive(p, seed, p->heard[tick]);
            if (p->frame < FRAMES && p->frame < p->known + MOST_ROLLBACK) play_frame(p, seed);
            const int delay =
                LEAST_DELAY + (int)ct_random_below(&link, MOST_DELAY - LEAST_DELAY + 1);
            if (ct_random_below(&link, 100) >= LOST_PERCENT)
                peers[1 - p->side].heard[tick + delay] = p->frame;
        }
    }
}

TEST(both_peers_end_with_the_hash_and_damage_of_a_game_that_never_rolled_back) {
    static peer peers[2], referee;
    ct_assets *assets = ct_assets_create(NULL, NULL);
    ct_assets_mount(assets, CANTRIP_SOURCE_DIR "/assets", NULL);
    rig = ct_assets_rig(assets, "character", NULL);
    for (int i = 0; i < SKILLS; i++)
        assert_non_null(skills[i] = ct_assets_skill(assets, NAMES[i], NULL));
    for (uint64_t seed = 1; seed <= 2; seed++) {
        open_peer(&referee, seed, 0);
        for (referee.known = FRAMES; referee.frame < FRAMES;) play_frame(&referee, seed);
        for (int i = 0; i < SKILLS; i++) assert_true(referee.now.damage_by_skill[i] > 0);
        for (int side = 0; side < 2; side++) open_peer(&peers[side], seed, side);
        play_over_the_link(peers, seed);
        for (peer *p = peers; p < peers + 2; p++) {
            assert_int_equal(p->deepest, MOST_ROLLBACK);
            assert_true(p->rollbacks > 50);
            assert_int_equal(ct_world_gameplay_hash(p->world),
                             ct_world_gameplay_hash(referee.world));
            assert_memory_equal(p->now.damage, referee.now.damage, sizeof p->now.damage);
            close_peer(p);
        }
        close_peer(&referee);
    }
    ct_assets_destroy(assets);
}

RUN_TESTS(
    cmocka_unit_test(both_peers_end_with_the_hash_and_damage_of_a_game_that_never_rolled_back))
