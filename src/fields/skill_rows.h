/* The rows that a skill's definition shares with its JSON file, which may hold more types of
 * motion. A table that uses them defines FOR_MOTION(type), the `only` of that type's rows, and
 * JSON_RULES(...), with the rules that it is given if it reads JSON. */
#ifndef CT_FIELDS_SKILL_ROWS_H
#define CT_FIELDS_SKILL_ROWS_H

#include "cantrip/skill.h"
#include "fields/tables.h"

extern const ct_record ct_fly_record, ct_hit_record, ct_cluster_record;
extern const ct_record ct_free_shot_record, ct_hold_record, ct_trigger_record;
/* For rows that only one kind of skill uses. */
extern const ct_rule ct_only_targeted, ct_only_free, ct_damage_is_timed, ct_flight_is_timed;
extern const ct_choice ct_tracking_choices[], ct_side_choices[], ct_target_mode_choices[],
    ct_area_shape_choices[];

/* The skill that a site lies in, or NULL. Any record named "skill" begins with a ct_skill_def. */
const ct_skill_def *ct_skill_def_at(const ct_site *at);

#define BUILTIN_MOTION_CHOICES                                                                     \
    {"linear", CT_MOTION_LINEAR}, {"parabolic", CT_MOTION_PARABOLIC},                              \
        {"missile", CT_MOTION_MISSILE}, {"meteoric", CT_MOTION_METEORIC},                          \
        {"helix", CT_MOTION_HELIX}, {"curved", CT_MOTION_CURVED},                                  \
        {"accelerated", CT_MOTION_ACCELERATED}, {"on_target", CT_MOTION_ON_TARGET},                \
        {"link", CT_MOTION_LINK}, {                                                                \
        "random", CT_MOTION_RANDOM                                                                 \
    }

#define SHARED_MOTION_ROWS(types)                                                                  \
    ROW(ENUM, type, NULL, "The path it flies", .selects = true, .choices = (types),                \
        JSON_RULES(&stuck)),                                                                       \
        ROW(ENUM, tracking, NULL, "Whether it follows a destination that moves",                   \
            .choices = ct_tracking_choices, .native = true, JSON_RULES(&fixed_tracking)),          \
        ROW(SPEED, speed, NULL,                                                                    \
            "Of linear, parabolic, helix and curved; more if it would be late", .initial = {20},   \
            JSON_RULES(&own_speed)),                                                               \
        ROW(BOOL, exact_speed, NULL, "It is never faster than speed, and may take up to a minute", \
            .native = true, JSON_RULES(&inexact_speed)),                                           \
        ROW(BOOL, scatter_single, NULL, "Meteoric and on-target scatter even without a cluster",   \
            .native = true, IMPLIED_BY("radius"),                                                  \
            JSON_RULES(&no_scatter, &clustered, &no_scatter_radius)),                              \
        NAMED("gravity", ACCELERATION, parabolic.gravity, NULL, "What pulls it down",              \
              FOR_MOTION(PARABOLIC), .initial = {9.8f}, JSON_RULES(&replaced)),                    \
        NAMED("start_speed", SPEED, missile.start_speed, NULL, "At launch", FOR_MOTION(MISSILE),   \
              .initial = {5}, IMPLIED_BY("speed"), JSON_RULES(&replaced)),                         \
        NAMED("acceleration", ACCELERATION, missile.acceleration, NULL, "Once it is on its mark",  \
              FOR_MOTION(MISSILE), .initial = {20}, JSON_RULES(&replaced)),                        \
        NAMED("turn_rate", TURN_RATE, missile.turn_rate, NULL, "Towards its mark",                 \
              FOR_MOTION(MISSILE), .initial = {1.5f * CT_PI}, JSON_RULES(&replaced)),              \
        NAMED("lock_angle", ANGLE, missile.lock_angle, NULL,                                       \
              "This near its mark it flies straight", FOR_MOTION(MISSILE),                         \
              .initial = {CT_PI / 12}, JSON_RULES(&replaced)),                                     \
        NAMED("launch_angle_min", ANGLE, missile.launch_angle_min, NULL,                           \
              "One end of launch_angle", FOR_MOTION(MISSILE), .paired = true,                      \
              .initial = {CT_PI / 2}, JSON_RULES(&replaced)),                                      \
        NAMED("launch_angle_max", ANGLE, missile.launch_angle_max, NULL, "The other end",          \
              FOR_MOTION(MISSILE), .paired = true, .initial = {CT_PI}, JSON_RULES(&replaced)),     \
        RANGE("launch_angle", ANGLE, missile.launch_angle_min, missile.launch_angle_max,           \
              "Off the line, either way", FOR_MOTION(MISSILE), JSON_RULES(&replaced)),             \
        NAMED("accelerate_from_start", BOOL, missile.accelerate_from_start, NULL,                  \
              "Also while it turns", FOR_MOTION(MISSILE), JSON_RULES(&replaced)),                  \
        NAMED("height", METRES, meteoric.height, NULL, "That it falls from", FOR_MOTION(METEORIC), \
              .initial = {10}, JSON_RULES(&replaced)),                                             \
        NAMED("fall_speed", SPEED, meteoric.speed, NULL, "How fast it falls",                      \
              FOR_MOTION(METEORIC), .initial = {8}, IMPLIED_BY("speed"), JSON_RULES(&replaced)),   \
        NAMED("radius", METRES, meteoric.radius, NULL, "How far a cluster scatters",               \
              FOR_MOTION(METEORIC), JSON_RULES(&replaced, &unscattered)),                          \
        NAMED("radius", METRES, helix.radius, NULL, "At launch", FOR_MOTION(HELIX)),               \
        NAMED("turn_rate", TURN_RATE, helix.turn_rate, NULL, "Round the line", FOR_MOTION(HELIX),  \
              .initial = {4 * CT_PI}, .native = true, JSON_RULES(&no_coil)),                       \
        NAMED("keep_radius", BOOL, helix.keep_radius, NULL,                                        \
              "Otherwise it shrinks to 0 on the way", FOR_MOTION(HELIX), .native = true,           \
              JSON_RULES(&no_coil)),                                                               \
        NAMED("side", ENUM, curved.side, NULL, "That it bows out to", .choices = ct_side_choices,  \
              FOR_MOTION(CURVED)),                                                                 \
        NAMED("lateral_speed", SPEED, curved.lateral_speed, NULL,                                  \
              "At launch; 0 for 10 m/s for each second of the flight", FOR_MOTION(CURVED)),        \
        NAMED("acceleration", ACCELERATION, accelerated.acceleration, NULL,                        \
              "From rest; 0 means 20", FOR_MOTION(ACCELERATED)),                                   \
        NAMED("radius", METRES, on_target.radius, NULL, "How far a cluster scatters",              \
              FOR_MOTION(ON_TARGET), JSON_RULES(&unscattered)),                                    \
        NAMED("walk_speed", SPEED, random.speed, NULL, "How fast it wanders", FOR_MOTION(RANDOM),  \
              IMPLIED_BY("speed")),                                                                \
        NAMED("step", METRES, random.step, NULL, "Between waypoints; 0 to suit the area",          \
              FOR_MOTION(RANDOM)),                                                                 \
        NAMED("class", TEXT, custom.class_name, NULL,                                              \
              "The name under which the game registered it", FOR_MOTION(CUSTOM)),                  \
        NAMED("settings", LIST, custom.settings, NULL, "Numbers for that class",                   \
              FOR_MOTION(CUSTOM), .keyed = true,                                                   \
              ITEMS(ct_setting_record, custom.setting_count, MOST_NAMES))

#define SHARED_AREA_ROWS                                                                           \
    ROW(BOOL, enabled, NULL, "Shots start from a random point of it", IMPLIED_BY("half_extents"),  \
        JSON_RULES(&no_start, &no_size)),                                                          \
        ROW(ENUM, shape, NULL, "Upright, and facing the destination",                              \
            .choices = ct_area_shape_choices, JSON_RULES(&no_start, &no_size, &disabled)),         \
        ROW(POINT, half_extents, NULL, "Half its size", JSON_RULES(&no_start, &disabled))

#define SHARED_SKILL_ROWS(motion_record, area_record)                                              \
    ROW(GROUP, fly, NULL, "What flies, from where to where", .record = &ct_fly_record),            \
        ROW(GROUP, hit, NULL, "What plays on impact", .record = &ct_hit_record),                   \
        ROW(GROUP, motion, NULL, "How shots fly", .record = &(motion_record),                      \
            RULES(&ct_only_targeted)),                                                             \
        ROW(MS, flight_ms, NULL, "A shot that has not arrived hits then", .initial = {2000},       \
            NOT_NEGATIVE, RULES(&ct_only_targeted, &ct_flight_is_timed)),                          \
        ROW(ENUM, target_mode, NULL, "Which way shots fly", .choices = ct_target_mode_choices,     \
            RULES(&ct_only_targeted)),                                                             \
        ROW(GROUP, cluster, NULL, "Several shots at each target", .record = &ct_cluster_record),   \
        ROW(GROUP, area, NULL, "A volume round the source", .record = &(area_record),              \
            RULES(&ct_only_targeted)),                                                             \
        ROW(BOOL, chain, NULL, "Each target's shots leave the target before it",                   \
            IMPLIED_BY("chain_delay_ms"), RULES(&ct_only_targeted)),                               \
        ROW(MS, chain_delay_ms, NULL, "From one jump to the next", NOT_NEGATIVE, .native = true,   \
            JSON_RULES(&ct_only_targeted, &no_chain)),                                             \
        ROW(MS, fire_delay_ms, NULL, "From the signal to firing", .initial = {200}, NOT_NEGATIVE), \
        ROW(MS, delay_ms, NULL, "From firing to the first launch", NOT_NEGATIVE,                   \
            RULES(&ct_only_targeted)),                                                             \
        ROW(MS, damage_delay_ms, NULL, "From firing to the damage; -1 for 50 ms a metre",          \
            .initial = {CT_BY_DISTANCE}, LIMITS(CT_BY_DISTANCE, FLT_MAX),                          \
            RULES(&ct_only_targeted, &ct_damage_is_timed)),                                        \
        ROW(BOOL, damage_on_hit, NULL, "Each target's damage comes when its last shot lands",      \
            .native = true, RULES(&ct_only_targeted)),                                             \
        ROW(GROUP, shot, NULL, "Makes its shots free, so that they can miss",                      \
            .record = &ct_free_shot_record, .native = true),                                       \
        ROW(GROUP, hold, NULL, "A charge or a channel, which the game releases",                   \
            .record = &ct_hold_record, .native = true, RULES(&ct_only_free)),                      \
        ROW(LIST, triggers, NULL, "What each free shot sets off",                                  \
            ITEMS(ct_trigger_record, trigger_count, CT_MAX_TRIGGERS), .native = true,              \
            RULES(&ct_only_free))

#endif
