/* They advance in whole steps, as the original does. One that "lands" completes its step, and
 * arrives in the next. */
#include "import/angelica/skill/att_motions.h"

#include "skill/flight.h"

#define DEGREE (CT_PI / 180)
#define LEAST_FALL_M 2.0f
#define STEPS_TO_TURN 10
#define AFTER_ANY_CIRCLING_MS 1e10f

typedef struct state {
    ct_vec3 start, side;
    ct_vec3 center; /* of a parabolic's arches, on its straight path */
    float ms;       /* of a missile */
    float floor;    /* of a meteor */
    int homing_steps;
    uint8_t has_landed, has_restarted;
} state;

CT_MOTION_STATE(state);

static const ct_att_def *att_of(const ct_skill_def *skill) {
    return &((const ct_sgc_source *)skill->source)->sgc->angelica.att;
}

static bool is_cluster(const ct_skill_def *skill) {
    return skill->cluster.count > 1;
}

static bool flies_in_pairs(const ct_skill_def *skill) {
    const ct_sgc *sgc = ((const ct_sgc_source *)skill->source)->sgc;
    return sgc->skill.motion.type == CT_ATT_MOTION_PARABOLIC && is_cluster(skill) &&
           sgc->angelica.att.parabolic.group;
}

static bool is_held(const ct_flight *flight) {
    const ct_att_def *att = att_of(flight->skill);
    const double delay_ms =
        flies_in_pairs(flight->skill)
            ? truncf(fabsf(att->parabolic.group_delay) * (float)flight->member / 2)
            : ct_time_ms(ct_cluster_time_lost(&flight->skill->cluster, flight->member));
    return flight->clock_ms <= delay_ms + att->stay_ms;
}

static float step_length(const ct_flight *flight) {
    return flight->skill->motion.speed * flight->step_ms * CT_SECONDS_PER_MS;
}

static void launch_aside(ct_flight *flight, float yaw_degrees, bool spreads, bool over_half) {
    state *own = flight->state;
    const int count = flight->skill->cluster.count, member = flight->member;
    int spread = 0;
    if (spreads && count > 1)
        spread = over_half ? 180 * member / (count - 1) : 360 * member / count;
    if (spreads && flies_in_pairs(flight->skill)) spread = 180 * (member % 2);
    own->start = own->center = flight->position;
    own->side = ct_vec3_rotate(CT_UP, flight->direction, -(yaw_degrees + (float)spread) * DEGREE);
}

static void launch_parabolic(ct_flight *flight, float ground) {
    const ct_att_parabolic *def = &att_of(flight->skill)->parabolic;
    (void)ground;
    launch_aside(flight, def->init_yaw, def->average, def->half_average);
}

static bool step_parabolic(ct_flight *flight) {
    const ct_att_parabolic *def = &att_of(flight->skill)->parabolic;
    state *own = flight->state;
    own->has_restarted = false;
    if (own->has_landed || is_held(flight)) return own->has_landed;
    const ct_vec3 gap = ct_vec3_sub(flight->destination, own->center), heading = ct_vec3_unit(gap);
    const float distance = ct_vec3_length(gap), length = step_length(flight);
    if (length >= distance && def->lasting) {
        own->has_restarted = true;
        flight->position = own->center = flight->source;
        return false;
    }
    own->has_landed = length >= distance;
    own->center = ct_vec3_add_scaled(own->center, heading, ct_min(length, distance));
    own->side = ct_vec3_rotate(own->side, heading,
                               -2 * CT_PI * def->angle_speed * flight->step_ms * CT_SECONDS_PER_MS);
    const float arch =
        ct_vec3_distance(flight->destination, own->start) / ct_max(fabsf((float)def->segments), 1);
    const float height = def->fix_amplitude != 0 ? fabsf(def->fix_amplitude)
                                                 : arch * fabsf(def->proportional_amplitude);
    const float rise = arch > 0 ? fabsf(ct_sin(CT_PI * distance / arch)) : 0;
    flight->position = ct_vec3_add_scaled(own->center, own->side, height * rise);
    return false;
}

static void launch_missile(ct_flight *flight, float ground) {
    const ct_att_missile *def = &att_of(flight->skill)->missile;
    (void)ground;
    launch_aside(flight, def->init_yaw, def->average, def->half_average);
}

static void swing_out(ct_flight *flight, const ct_att_missile *def, ct_vec3 heading, float share) {
    const state *own = flight->state;
    const ct_vec3 out = ct_vec3_scale(own->side, fabsf(def->stay_amplitude));
    const float back = -def->curve_amplitude;
    flight->position = ct_vec3_add_scaled(ct_vec3_add_scaled(own->start, out, share), heading,
                                          back * ct_sin(CT_PI * share));
    flight->direction = ct_direction_or(
        ct_vec3_add_scaled(out, heading, back * CT_PI * ct_cos(CT_PI * share)), heading);
}

static void circle(ct_flight *flight, const ct_att_missile *def, ct_vec3 heading, float share) {
    const state *own = flight->state;
    const float angle = -2 * CT_PI * def->stay_angle_speed * share;
    const ct_vec3 arm =
        def->stay_self_rotate
            ? ct_vec3_rotate(own->side, ct_vec3_unit(ct_vec3_cross(heading, own->side)), angle)
            : ct_vec3_rotate(own->side, heading, flight->member % 2 ? angle : -angle);
    flight->position = ct_vec3_add_scaled(own->start, arm, fabsf(def->stay_amplitude));
    flight->direction = heading;
}

static void home_in(ct_flight *flight) {
    state *own = flight->state;
    const ct_vec3 gap = ct_vec3_sub(flight->destination, flight->position);
    const ct_vec3 wanted = ct_vec3_unit(gap);
    const float facing = ct_vec3_dot(flight->direction, wanted), distance = ct_vec3_length(gap);
    own->has_landed = step_length(flight) * facing >= distance;
    own->homing_steps += own->homing_steps < STEPS_TO_TURN;
    flight->direction = ct_direction_or(
        ct_vec3_mix(flight->direction, wanted, (float)own->homing_steps / STEPS_TO_TURN),
        flight->direction);
    ct_flight_move(flight, flight->direction,
                   (own->has_landed ? distance : step_length(flight)) * facing);
}

static bool step_missile(ct_flight *flight) {
    const ct_att_missile *def = &att_of(flight->skill)->missile;
    state *own = flight->state;
    if (own->has_landed || is_held(flight)) return own->has_landed;
    const float out_ms = fabsf((float)def->curve_ms), stay_ms = fabsf((float)def->curve_stay_ms);
    const float next_ms = own->ms + flight->step_ms;
    const ct_vec3 heading =
        ct_direction_or(ct_vec3_sub(flight->destination, own->start), CT_FORWARD);
    if (own->ms <= out_ms && out_ms > 0) {
        swing_out(flight, def, heading, next_ms / out_ms);
    } else if (own->ms <= out_ms + stay_ms) {
        const bool is_last = next_ms > out_ms + stay_ms || stay_ms == 0;
        circle(flight, def, heading, is_last ? 0 : (own->ms - out_ms) / stay_ms);
    } else {
        home_in(flight);
    }
    own->ms = next_ms;
    return false;
}

static ct_vec3 random_level(ct_flight *flight, float most) {
    const float angle = 2 * CT_PI * ct_random_unit(flight->random);
    return ct_vec3_scale(ct_vec3_of(ct_cos(angle), 0, ct_sin(angle)),
                         most * ct_random_unit(flight->random));
}

static void launch_meteoric(ct_flight *flight, float ground) {
    const ct_att_meteoric *def = &att_of(flight->skill)->meteoric;
    state *own = flight->state;
    const ct_vec3 z = ct_vec3_unit(ct_vec3_flat(ct_vec3_sub(flight->aim, flight->source)));
    const float turn = 2 * CT_PI * (float)flight->member / (float)flight->skill->cluster.count;
    ct_vec3 offset = {0};
    if (is_cluster(flight->skill)) {
        offset = def->fix_radius ? ct_vec3_scale(ct_vec3_rotate(z, CT_UP, turn), def->radius)
                                 : random_level(flight, def->radius);
    }
    ct_vec3 goal = ct_vec3_add(flight->aim, offset);
    ct_vec3 start = ct_vec3_add_scaled(goal, CT_UP, ct_max(fabsf(def->fall_height), LEAST_FALL_M));
    if (def->innercentric) start = ct_vec3_add(start, offset);
    const ct_vec3 aside = ct_vec3_scale(ct_vec3_cross(CT_UP, z), def->x_offset);
    flight->position = ct_vec3_add(
        start, def->random_offset ? random_level(flight, ct_max(def->x_offset, def->z_offset))
                                  : ct_vec3_add_scaled(aside, z, def->z_offset));
    goal.y = own->floor = def->ground_height + ground;
    flight->direction = ct_direction_or(ct_vec3_sub(goal, flight->position), ct_vec3_of(0, -1, 0));
}

static bool step_meteoric(ct_flight *flight) {
    state *own = flight->state;
    if (own->has_landed || is_held(flight)) return own->has_landed;
    const bool was_down = flight->position.y <= own->floor;
    ct_flight_move(flight, flight->direction, step_length(flight));
    if (flight->position.y > own->floor) return false;
    flight->position.y = own->floor;
    own->has_landed = was_down;
    return false;
}

static void launch_on_target(ct_flight *flight, float ground) {
    (void)ground;
    const ct_vec3 span = ct_vec3_flat(ct_vec3_sub(flight->aim, flight->source));
    const bool is_reversed = ct_target_mode_is_reversed(flight->skill->target_mode);
    flight->position =
        ct_vec3_add(flight->aim, ct_flight_scatter(flight, flight->skill->motion.on_target.radius));
    flight->direction = ct_direction_or(ct_vec3_scale(span, is_reversed ? -1 : 1), CT_FORWARD);
}

static bool step_on_target(ct_flight *flight) {
    (void)flight;
    return false;
}

/* It heads straight on, past any swing or arch. */
static void take_over(void *own, ct_vec3 position, ct_vec3 aim) {
    *(state *)own =
        (state){.start = position, .center = position, .ms = AFTER_ANY_CIRCLING_MS, .floor = aim.y};
}

static void settle(ct_skill_def *played) {
    const ct_sgc *sgc = ((const ct_sgc_source *)played->source)->sgc;
    const int64_t limit_ms = (int64_t)sgc->skill.flight_ms + sgc->angelica.att.stay_ms;
    played->flight_ms = (int)(limit_ms < 0 ? 0 : limit_ms > INT32_MAX ? INT32_MAX : limit_ms);
    if (!is_cluster(played)) played->cluster.interval_ms = 0;
    if (sgc->skill.motion.type == CT_ATT_MOTION_ON_TARGET)
        played->motion.tracking = CT_TRACKING_USUAL;
}

static bool plays_hit(const ct_skill_def *skill, int member) {
    return flies_in_pairs(skill) ? member % 2 == 0 : member == 0 || skill->cluster.interval_ms > 0;
}

static bool has_restarted(const void *own) {
    return ((const state *)own)->has_restarted;
}

const ct_flight_rules *ct_att_flight_rules(ct_motion_type type) {
    static const ct_flight_rules RULES[] = {
        {{"att_parabolic", .step = step_parabolic},
         settle,
         launch_parabolic,
         take_over,
         .plays_hit = plays_hit,
         .has_restarted = has_restarted},
        {{"att_missile", .step = step_missile},
         settle,
         launch_missile,
         take_over,
         .plays_hit = plays_hit},
        {{"att_meteoric", .step = step_meteoric},
         settle,
         launch_meteoric,
         take_over,
         .lands_on_ground = true},
        {{"att_on_target", .step = step_on_target}, settle, .launch = launch_on_target, take_over},
    };
    const bool is_own = type >= CT_ATT_MOTION_PARABOLIC && type <= CT_ATT_MOTION_ON_TARGET;
    return is_own ? &RULES[type - CT_ATT_MOTION_PARABOLIC] : NULL;
}
