/* Shows a motion, a skill in the addon's own assets, casting from a handler, and a point for
 * others. Try `cantrip play weaving_fire --addons ...` too. */
#include "split_shot.h"

#include <cantrip/addon.h>

enum { MOST_SKILLS = 256 };

/* A skill, and the copy that its extra shots fly. */
typedef struct twin {
    const ct_skill *original, *copy;
    int extra;
} twin;

static const ct_runtime *runtime;
static ct_point *split_point;
static twin twins[MOST_SKILLS];
static int twin_count;

typedef struct weave_state {
    ct_vec3 on_line;
    float distance;
} weave_state;

static void launch_weaving(ct_flight *flight) {
    weave_state *state = flight->state;
    state->on_line = flight->position;
    state->distance = ct_max(ct_vec3_distance(flight->position, flight->destination), 0.01f);
}

/* Flies the straight line, and stands off it on a spiral that swells and closes again. */
static bool weave(ct_flight *flight) {
    weave_state *state = flight->state;
    ct_vec3 before = flight->position;
    flight->position = state->on_line;
    float speed = runtime->flight_cruise_speed(flight, state->distance);
    if (runtime->flight_approach(flight, speed * flight->step_ms)) return true;
    state->on_line = flight->position;

    float left =
        ct_min(ct_vec3_distance(flight->position, flight->destination) / state->distance, 1);
    float radius = 0.22f * state->distance * runtime->sin(CT_PI * left);
    float angle =
        2 * CT_PI * ((float)flight->member / (float)flight->skill->cluster.count + left / 2);
    ct_vec3 right = ct_vec3_unit(ct_vec3_cross(ct_vec3_of(0, 1, 0), flight->direction));
    flight->position = ct_vec3_add_scaled(flight->position, right, radius * runtime->cos(angle));
    flight->position.y += radius * (0.3f + 0.6f * runtime->sin(angle));
    if (flight->step_ms > 0)
        flight->direction = ct_vec3_unit(ct_vec3_sub(flight->position, before));
    return false;
}

static const ct_motion_class WEAVE = {.name = "weave", .launch = launch_weaving, .step = weave};

/* A world keeps every skill that is cast in it, so copies are made once and shared. */
static const ct_skill *twin_of(const ct_skill *skill, int extra) {
    for (int i = 0; i < twin_count; i++) {
        if (twins[i].original == skill && twins[i].extra == extra) return twins[i].copy;
    }
    ct_skill_def def = *runtime->skill_get_def(skill);
    def.motion.type = CT_MOTION_CUSTOM;
    def.motion.custom = (ct_custom_motion_def){.class_name = WEAVE.name, .motion_class = &WEAVE};
    def.cluster = (ct_cluster_def){.count = extra};
    def.target_mode = CT_MODE_CASTER_TO_TARGET;
    def.fire_delay_ms = def.delay_ms = 0;
    def.fly.scale *= 0.6f;
    def.hit.scale *= 0.6f;
    const ct_skill *copy =
        twin_count < MOST_SKILLS ? runtime->skill_create(&def, NULL, NULL) : NULL;
    if (!copy) return NULL;
    runtime->skill_retain(skill);
    twins[twin_count++] = (twin){skill, copy, extra};
    return copy;
}

static void split(const void *payload, const ct_outcome *outcome, void *user) {
    (void)user;
    const ct_shot_launch_payload *launch = payload;
    const ct_skill_def *def = runtime->skill_get_def(launch->skill);
    const ct_motion_def *motion = &def->motion;
    if (def->shot.type != CT_SHOT_TARGETED) return;
    bool travels = motion->type < CT_MOTION_ON_TARGET || motion->type == CT_MOTION_CUSTOM;
    if (outcome->replaced || !travels || motion->custom.motion_class == &WEAVE) return;

    split_shot_split request = {sizeof request, 1, launch, 2};
    if (!ct_fire(split_point, &request) || request.extra < 1) return;
    int extra = request.extra < SPLIT_SHOT_MOST ? request.extra : SPLIT_SHOT_MOST;
    ct_cast_def cast = {.skill = twin_of(launch->skill, extra),
                        .caster = launch->caster,
                        .origin = &launch->source,
                        .point = &launch->destination,
                        .tag = launch->tag};
    if (cast.skill) runtime->try_cast(launch->at.world, &cast, NULL);
}

static bool load(const ct_host *host, ct_error *error) {
    static const ct_payload_field FIELDS[] = {
        CT_PAYLOAD_FIELD(split_shot_split, const ct_shot_launch_payload *, launch,
                         "the shot that splits"),
        CT_PAYLOAD_FIELD(split_shot_split, int, extra, "in: how many more shots, up to 8"),
    };
    ct_point_def point = {SPLIT_SHOT_SPLIT, .thread = CT_ANY_THREAD, .fields = FIELDS,
                          .field_count = 2, .about = "A shot splits. Replaced, it does not."};
    ct_handler_def handler = {CT_POINT_SHOT_LAUNCH, .after = split};
    runtime = host->find_offer(host, CT_OFFER_RUNTIME, 1, 0);
    split_point = host->define(host, &point, error);
    return runtime && split_point && host->subscribe(host, &handler, error).id &&
           host->offer(host, &(ct_offer){CT_OFFER_MOTION, 1, &WEAVE}, error) == CT_OK;
}

static void unload(const ct_host *host) {
    (void)host;
    for (; twin_count > 0; twin_count--) {
        runtime->skill_release(twins[twin_count - 1].original);
        runtime->skill_release(twins[twin_count - 1].copy);
    }
}

CT_ADDON(.load = load, .unload = unload)
