#include "effect/renderers/sweep.h"

#include "base/audit.h"
#include "base/memory.h"
#include "effect/fields.h"
#include "effect/following.h"

/* A life, an afterlife and a step of this length together still fit in 31 bits of microseconds. */
#define LONGEST_LIFE_MS 600000.0f

float ct_sweep_full_life_ms(int life_ms) {
    return ct_clamp((float)life_ms, 0, LONGEST_LIFE_MS);
}

static uint32_t microseconds(float ms) {
    return (uint32_t)(int32_t)((double)ms * 1000 + (ms < 0 ? -0.5 : 0.5));
}

static void drop_oldest(ct_sweep *sweep) {
    sweep->first = sweep->first + 1 < sweep->capacity ? sweep->first + 1 : 0;
    sweep->count--;
}

void ct_sweep_age(ct_sweep *sweep, float step_ms, float afterlife_ms) {
    sweep->clock += microseconds(ct_clamp(step_ms, 0, 2 * LONGEST_LIFE_MS));
    while (sweep->count > 0) {
        float life = ct_sweep_life_ms(sweep, ct_sweep_at(sweep, 0));
        if (life > 0) return;
        bool is_last_expired =
            sweep->count > 1 && ct_sweep_life_ms(sweep, ct_sweep_at(sweep, 1)) > 0;
        if (is_last_expired && -life < afterlife_ms) return;
        drop_oldest(sweep);
    }
    sweep->loose_head = false;
}

ct_sample *ct_sweep_add(ct_sweep *sweep, ct_edge edge, float life_ms) {
    if (sweep->loose_head) sweep->count--;
    sweep->loose_head = false;
    if (sweep->count == sweep->capacity) drop_oldest(sweep);
    ct_sample *sample = ct_sweep_at(sweep, sweep->count++);
    sample->edge = edge;
    sample->death =
        sweep->clock + microseconds(ct_clamp(life_ms, -LONGEST_LIFE_MS, LONGEST_LIFE_MS));
    return sample;
}

void ct_sweep_fetch(const ct_sweep *sweep, bool all) {
    const int before_wrap = sweep->capacity - sweep->first, ends = 2;
    const int count = all ? sweep->count : ends;
    ct_prefetch(ct_sweep_at(sweep, 0),
                (size_t)(count < before_wrap ? count : before_wrap) * sizeof(ct_sample));
    if (all && count > before_wrap)
        ct_prefetch(sweep + 1, (size_t)(count - before_wrap) * sizeof(ct_sample));
    if (!all && sweep->count < sweep->capacity)
        ct_prefetch(ct_sweep_at(sweep, sweep->count), sizeof(ct_sample));
}

void ct_sweep_clear(ct_sweep *sweep) {
    sweep->count = 0;
    sweep->progress = 0;
    sweep->loose_head = false;
}

void ct_sweep_shift(ct_sweep *sweep, ct_vec3 by) {
    for (int i = 0; i < sweep->count; i++) {
        ct_edge *edge = &ct_sweep_at(sweep, i)->edge;
        *edge = (ct_edge){ct_vec3_add(edge->start, by), ct_vec3_add(edge->end, by)};
    }
}

bool ct_sweep_audit(const ct_sweep *sweep, int capacity) {
    return sweep->capacity == capacity && sweep->first < capacity && sweep->count <= capacity &&
           ct_is_flag(&sweep->loose_head) && (sweep->count > 0 || !sweep->loose_head) &&
           ct_is_between(sweep->progress, 0, 1e9);
}

float ct_sweep_real_ms(const ct_particle *particle, float step_ms) {
    const ct_run *run = particle->run;
    for (const ct_particles *host = particle->pool->system->host;; host = host->system->host) {
        step_ms = ct_max(step_ms, (float)run->given_us / 1000);
        if (!host) return step_ms;
        run = ct_run_at(host->system, ct_node_at(host, run->host)->head.run);
    }
}

bool ct_sweep_tick_is_due(ct_sweep *sweep, float step_ms) {
    sweep->progress += step_ms;
    if (sweep->progress < CT_SHORTEST_TICK_MS && sweep->count > 0) return false;
    sweep->progress = ct_clamp(sweep->progress - CT_USUAL_TICK_MS, 0, CT_SHORTEST_TICK_MS);
    return true;
}

ct_beats ct_sweep_beats(ct_sweep *sweep, float samples) {
    if (!(samples > 0)) return (ct_beats){0};
    samples = ct_min(samples, 1e6f);
    float reached = sweep->progress + samples;
    int due = (int)reached;
    int skipped = due > sweep->capacity ? due - sweep->capacity : 0;
    ct_beats beats = {due - skipped, ((float)(skipped + 1) - sweep->progress) / samples,
                      1 / samples};
    sweep->progress = reached - (float)due;
    return beats;
}

ct_sweep_frame ct_sweep_frame_of(const ct_particle *particle, bool local) {
    ct_quat rotation = ct_quat_unit(ct_pose_rotation(&particle->pose));
    if (local) return (ct_sweep_frame){particle->pose.position, rotation, 1};
    return (ct_sweep_frame){ct_transform_point(&particle->to_world, particle->pose.position),
                            ct_quat_mul(particle->world_rotation, rotation), particle->scale};
}

ct_sweep_frame ct_sweep_frame_mix(const ct_sweep_frame *from, const ct_sweep_frame *to, float f) {
    return (ct_sweep_frame){ct_vec3_mix(from->origin, to->origin, f),
                            ct_quat_unit(ct_quat_slerp(from->rotation, to->rotation, f)),
                            ct_mix(from->scale, to->scale, f)};
}

ct_edge ct_sweep_frame_place(const ct_sweep_frame *frame, ct_edge edge) {
    ct_transform transform = ct_transform_of(frame->origin, frame->rotation, frame->scale);
    return ct_edge_through(&transform, edge);
}

static ct_transform rolled(ct_vec3 position, ct_quat rotation, float roll) {
    const ct_particle_pose pose = {.rotation = rotation, .roll = roll};
    return ct_transform_of(position, ct_pose_rotation(&pose), 1);
}

ct_transform ct_sweep_transform_of(const ct_particle *particle, bool local) {
    const ct_particle_pose *pose = &particle->pose;
    const ct_element *element = particle->element;
    ct_transform placed = rolled(pose->position, pose->rotation, pose->roll);
    /* The pose holds the two as one true turn. */
    if (element->following && !element->parent && !element->has_offset &&
        !element->inherit.absolute_size) {
        const ct_following *both = ct_node_part(particle->node, element->following->state_offset);
        ct_transform leader = rolled(both->leader_position, both->leader_rotation, pose->roll);
        ct_transform own = rolled(both->own_position, both->own_rotation, pose->roll);
        placed = ct_transform_mul(&leader, &own);
    }
    return local ? placed : ct_transform_mul(&particle->to_world, &placed);
}

/* `q` is the quaternion times four times one of its components, which has become `lead`. */
static ct_quat scaled_by_lead(ct_quat q, float lead) {
    float k = 0.5f / sqrtf(lead);
    return (ct_quat){q.x * k, q.y * k, q.z * k, q.w * k};
}

ct_quat ct_sweep_quat_of(ct_vec3 x, ct_vec3 y, ct_vec3 z) {
    if (x.x + y.y + z.z > 0) {
        float lead = 1 + x.x + y.y + z.z;
        return scaled_by_lead((ct_quat){y.z - z.y, z.x - x.z, x.y - y.x, lead}, lead);
    }
    if (x.x >= y.y && x.x >= z.z) {
        float lead = 1 + x.x - y.y - z.z;
        return scaled_by_lead((ct_quat){lead, x.y + y.x, x.z + z.x, y.z - z.y}, lead);
    }
    if (y.y >= z.z) {
        float lead = 1 - x.x + y.y - z.z;
        return scaled_by_lead((ct_quat){x.y + y.x, lead, y.z + z.y, z.x - x.z}, lead);
    }
    float lead = 1 - x.x - y.y + z.z;
    return scaled_by_lead((ct_quat){x.z + z.x, y.z + z.y, lead, x.y - y.x}, lead);
}

static const ct_choice SAMPLINGS[] = {{"even", CT_SAMPLE_EVENLY},
                                      {"each_step", CT_SAMPLE_EACH_STEP},
                                      {"timer", CT_SAMPLE_ON_TIMER},
                                      {0}};

#define OWNER ct_sweep_def
static const ct_field SWEEP_ROWS[] = {
    FIELD(POINT, edge_start, "One end of the edge that it sweeps", .initial = {0, -0.1f}),
    FIELD(POINT, edge_end, "The other end", .initial = {0, 0.1f}),
    FIELD(MS, life_ms, "Of each sample", .initial = {300}),
    FIELD(BOOL, local, "Samples move with the parent"),
    FIELD(ENUM, sampling, "When it takes them", .choices = SAMPLINGS),
    FIELD(BOOL, real_time, "Each step: a slowed effect still takes up to 60 a second"),
    FIELD(BOOL, shears, "Its rotations are not normalised, so samples shear in turns"),
    FIELD(BOOL, host_samples, "The game feeds its samples"),
    FIELD(BOOL, host_start, "The game feeds the start of its edge"),
    FIELD(BOOL, host_end, "And the end"),
};
const ct_record ct_sweep_record = {RECORD("sweep", SWEEP_ROWS)};
