/* The level: the game's callback, whose answers are checked, and the ground. */
#include "skill/free/records.h"

#include "base/mirror.h"

/* A ridge of the ground that is thinner than this can be missed. */
#define GROUND_SPACING_M 0.25f
#define MOST_GROUND_SAMPLES 65536.0f
enum { GROUND_HALVINGS = 20 };
/* The cosine by which a normal may lean along the sweep, as rounding makes it at a graze. */
#define GRAZE 0.05f

static bool needs_answer(const ct_free_casts *casts, int index) {
    const ct_sphere_sweep *sweep = ct_array_at(&casts->sweeps, index);
    const ct_probe *probe = ct_array_at(&casts->probes, index);
    return !ct_free_def(casts, ct_free_shot_at(casts, probe->shot))->through_walls &&
           ct_vec3_distance(sweep->from, sweep->to) > 0;
}

const ct_sweep_hit *ct_level_ask(ct_free_casts *casts) {
    const ct_stage *stage = casts->stage;
    const ct_sphere_sweep *sweeps = casts->sweeps.items;
    const int count = casts->sweeps.count;
    casts->hits.count = 0;
    if (!stage->def.level.sweep || count == 0 || !ct_array_reserve(&casts->asked, (size_t)count) ||
        !ct_array_extend(&casts->hits, (size_t)count)) {
        return NULL;
    }
    ct_sphere_sweep *asked = casts->asked.items;
    ct_sweep_hit *hits = casts->hits.items;
    int used = 0;
    for (int i = 0; i < count; i++) {
        if (!needs_answer(casts, i)) continue;
        asked[used++] = (ct_sphere_sweep){ct_mirror(stage, sweeps[i].from),
                                          ct_mirror(stage, sweeps[i].to), sweeps[i].radius};
    }
    if (used > 0) stage->def.level.sweep(stage->def.level.user, asked, hits, used);
    for (int i = count - 1; i >= 0; i--)
        hits[i] = needs_answer(casts, i) ? hits[--used] : (ct_sweep_hit){0};
    return hits;
}

static ct_level_hit checked(const ct_stage *stage, const ct_sphere_sweep *sweep, ct_sweep_hit hit) {
    const ct_vec3 normal = ct_vec3_unit(ct_mirror(stage, hit.normal));
    const ct_vec3 heading = ct_vec3_unit(ct_vec3_sub(sweep->to, sweep->from));
    const bool is_possible = hit.fraction >= 0 && hit.fraction <= 1 &&
                             ct_vec3_length(normal) > 0.5f && ct_vec3_dot(normal, heading) <= GRAZE;
    return is_possible ? (ct_level_hit){CT_CAUSE_LEVEL, hit.fraction, normal}
                       : (ct_level_hit){.cause = CT_CAUSE_BAD_LEVEL};
}

/* Of the sphere's lowest point, above the ground. */
static float height_at(const ct_stage *stage, const ct_sphere_sweep *sweep, float fraction,
                       ct_vec3 *normal) {
    const ct_vec3 center =
        ct_vec3_add_scaled(sweep->from, ct_vec3_sub(sweep->to, sweep->from), fraction);
    return center.y - sweep->radius - ct_stage_ground(stage, center, normal);
}

/* A sphere that is already in the ground, as a wide one may be at its launch, stops only if it goes
 * deeper. A replay has a callback where the game had none, so both must give the same bits. */
static ct_level_hit hit_ground(const ct_stage *stage, const ct_sphere_sweep *sweep) {
    if (ct_clears_flat_ground(stage, sweep)) return (ct_level_hit){0};
    const float length = ct_vec3_distance(sweep->from, sweep->to);
    const int samples = (int)ct_min(ceilf(length / GROUND_SPACING_M), MOST_GROUND_SAMPLES);
    float above = 0, last = samples > 0 ? height_at(stage, sweep, 0, NULL) : 0;
    for (int i = 1; i <= samples; i++) {
        float below = (float)i / (float)samples;
        const float height = height_at(stage, sweep, below, NULL);
        if (height >= 0 || height >= last) {
            above = below;
            last = height;
            continue;
        }
        for (int k = 0; last > 0 && k < GROUND_HALVINGS; k++) {
            const float middle = (above + below) / 2;
            *(height_at(stage, sweep, middle, NULL) < 0 ? &below : &above) = middle;
        }
        ct_level_hit hit = {CT_CAUSE_LEVEL, above, {0, 1, 0}};
        height_at(stage, sweep, above, &hit.normal);
        if (!ct_vec3_is_finite(hit.normal)) hit.normal = ct_vec3_of(0, 1, 0);
        return hit;
    }
    return (ct_level_hit){0};
}

ct_level_hit ct_level_hit_of(const ct_free_casts *casts, ct_answers answers, int index,
                             bool with_ground) {
    const ct_stage *stage = casts->stage;
    const ct_sphere_sweep *sweep = &answers.sweeps[index];
    ct_level_hit wall = {0};
    if (answers.hits && answers.hits[index].hit) wall = checked(stage, sweep, answers.hits[index]);
    if (!with_ground || stage->def.level.no_ground || wall.cause == CT_CAUSE_BAD_LEVEL) return wall;
    const ct_level_hit ground = hit_ground(stage, sweep);
    return ground.cause && (!wall.cause || ground.fraction < wall.fraction) ? ground : wall;
}
