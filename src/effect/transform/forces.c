/* Making forces ready: their spaces, their state and their tables of noise. */
#include "effect/transform/plan.h"

enum { SIDE = CT_COARSE_NOISE_SIDE };

/* From 0 to 1. These tables are what imported effects were made with, so they must not change. */
static float next_unit(uint32_t *state) {
    *state = (1103515245u * *state + 12345) & INT32_MAX;
    return (float)(*state % 32767) / 32766;
}

static void fill_perlin(ct_perlin *noise, uint32_t seed) {
    int order[CT_NOISE_PERIOD];
    for (int i = 0; i < CT_NOISE_PERIOD; i++) order[i] = i;
    for (int i = 0; i < CT_NOISE_PERIOD; i++) {
        const int other = (int)(next_unit(&seed) * (CT_NOISE_PERIOD - 1)), held = order[i];
        order[i] = order[other], order[other] = held;
    }
    for (int i = 0; i < 2 * CT_NOISE_PERIOD; i++) {
        const int pick = order[i % CT_NOISE_PERIOD] % 16;
        noise->order[i] = (float)order[i % CT_NOISE_PERIOD];
        noise->slopes[i][pick < 8 ? 0 : 1] = pick & 1 ? -1 : 1;
        noise->slopes[i][pick < 4 ? 1 : pick == 12 || pick == 14 ? 0 : 2] = pick & 2 ? -1 : 1;
    }
}

static void fill_coarse(float (*cells)[4], const ct_perlin noise[3], int octaves) {
    uint32_t spare = 0;
    for (int cell = 0; cell < SIDE * SIDE * SIDE; cell++) {
        const int x = cell % SIDE, y = cell / SIDE % SIDE, z = cell / SIDE / SIDE;
        const ct_vec3 point = ct_vec3_scale(ct_vec3_of((float)x, (float)y, (float)z), 1.0f / SIDE);
        float *vector = cells[cell];
        for (int i = 0; i < 3; i++) vector[i] = ct_perlin_at(&noise[i], point, octaves);
        const bool is_null = ct_vec3_length(ct_vec3_of(vector[0], vector[1], vector[2])) < 1e-5f;
        for (int i = 0; is_null && i < 3; i++) vector[i] = 2 * next_unit(&spare) - 1;
        const float length = ct_vec3_length(ct_vec3_of(vector[0], vector[1], vector[2]));
        for (int i = 0; i < 3; i++)
            vector[i] = 4 * (truncf(127.5f * (vector[i] / length / 2 + 1)) / 127.5f - 1);
    }
}

static bool prepare_noise(ct_force_plan *force, ct_arena *arena) {
    const int seed = force->def->seed;
    ct_perlin *noise = ct_arena_allocate(arena, 3, sizeof *noise);
    if (!noise) return false;
    fill_perlin(&noise[0], (uint32_t)seed);
    fill_perlin(&noise[1], (uint32_t)seed * (uint32_t)(seed % 1949 + 5));
    fill_perlin(&noise[2], (uint32_t)seed * (uint32_t)(seed % 3541 + 10));
    force->noise = noise;
    if (!force->def->coarse) return true;
    float(*cells)[4] = ct_arena_allocate(arena, (size_t)SIDE * SIDE * SIDE, sizeof *cells);
    if (cells) fill_coarse(cells, noise, force->def->octaves);
    force->coarse = (const float(*)[4])cells;
    return cells != NULL;
}

static ct_force_plan plan_of(const ct_force_def *def) {
    const ct_quat turn = ct_quat_unit(def->rotation), back = {-turn.x, -turn.y, -turn.z, turn.w};
    const ct_vec3 origin = {0, 0, 0};
    return (ct_force_plan){def, ct_transform_of(origin, back, def->scale != 0 ? 1 / def->scale : 0),
                           .from_own = ct_transform_of(origin, turn, def->scale)};
}

static bool prepare_set(ct_force_set *set, const ct_transform_def *def, bool in_world,
                        int *state_size, ct_arena *arena) {
    ct_force_plan forces[CT_MOST_FORCES];
    bool is_steady = true;
    int count = 0;
    for (const ct_force_def *force = def->forces; force < def->forces + def->force_count; force++) {
        if (force->in_world != in_world) continue;
        forces[count] = plan_of(force);
        is_steady &= force->type == CT_FORCE_ACCELERATE && force->falloff.shape == CT_FALLOFF_NONE;
        const ct_vec3 direction = ct_transform_vector(&forces[count++].from_own, force->direction);
        set->steady = ct_vec3_add_scaled(set->steady, direction, force->strength);
    }
    set->has_steady = is_steady && count > 0;
    if (is_steady) return true;
    for (int i = 0; i < count; i++) {
        forces[i].velocity = *state_size + 3 * i;
        if (forces[i].def->type == CT_FORCE_NOISE && !prepare_noise(&forces[i], arena))
            return false;
    }
    set->drift = *state_size + 3 * count;
    *state_size = set->drift + 3;
    set->count = count;
    set->items = ct_arena_copy(arena, forces, (size_t)count, sizeof *forces);
    return set->items != NULL;
}

bool ct_forces_prepare(ct_transform_plan *plan, int *state_size, ct_arena *arena) {
    return plan->def->force_count == 0 ||
           (prepare_set(&plan->forces[0], plan->def, false, state_size, arena) &&
            prepare_set(&plan->forces[1], plan->def, true, state_size, arena));
}
