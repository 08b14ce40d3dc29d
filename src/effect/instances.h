/* The playing effects of one world. All is in the simulation's own space, and a null or stale
 * instance is ignored. Gameplay may command instances, but must never act on what it reads here. */
#ifndef CT_EFFECT_INSTANCES_H
#define CT_EFFECT_INSTANCES_H

#include "cantrip/instance.h"
#include "cantrip/profile.h"

#include "base/archive.h"
#include "base/stage.h"

typedef struct ct_instances ct_instances;

struct ct_actors;
struct ct_draw_queue;
struct ct_voices;

/* NULL if memory runs out. The stage's `simd` must be available. */
ct_instances *ct_instances_create(ct_stage *stage, struct ct_actors *actors);
void ct_instances_destroy(ct_instances *instances);

/* Gives each instance whose effect has been superseded the newest one. */
void ct_instances_take_in(ct_instances *instances);
/* Moves those that are attached, and then ticks all of them on the game's tasks. */
void ct_instances_step(ct_instances *instances, ct_time step);
/* Serially: sounds and events, and the removal of those that are over. */
void ct_instances_give_out(ct_instances *instances, struct ct_voices *voices);
int ct_instances_system_count(const ct_instances *instances);
/* Systems from `first` to `end` - 1, on any thread. */
void ct_instances_gather(const ct_instances *instances, int first, int end,
                         struct ct_draw_queue *queue);
/* Moves all that they hold of the world. */
void ct_instances_shift(ct_instances *instances, ct_vec3 by);

/* Marks their effects in the catalog. */
void ct_instances_mark(const ct_instances *instances);
/* Once all is marked, before the sweep. */
void ct_instances_drop_unmarked(ct_instances *instances);
void ct_instances_archive(ct_instances *instances, ct_archive *archive);
/* How many have been started, which picks the next one's random stream. */
uint64_t ct_instances_started(const ct_instances *instances);
void ct_instances_set_started(ct_instances *instances, uint64_t started);
/* A name that, unlike an id, does not depend on when other instances ended; 0 for one that is gone.
 * Finding takes constant time unless the instance has another slot than when it was named. */
uint64_t ct_instances_name_of(const ct_instances *instances, ct_instance instance);
ct_instance ct_instances_find(const ct_instances *instances, uint64_t name);
/* Adds the id of each slot, in use or not, as a uint64_t; false if memory runs out. */
bool ct_instances_list_ids(const ct_instances *instances, ct_array *ids);

/* What a snapshot of gameplay alone keeps of instances, beside its bytes. Start from zero, with an
 * allocator in each array. */
typedef struct ct_saved_instances {
    ct_array slots, feeds;
    int first_free, live;
    uint64_t started, shed;
} ct_saved_instances;

/* False if memory runs out. */
bool ct_instances_save_slots(const ct_instances *instances, ct_saved_instances *saved);
/* `lost` is how far the world's time goes back. Reports no event. */
void ct_instances_rewind(ct_instances *instances, const ct_saved_instances *saved, ct_time lost);
/* Gameplay that comes as bytes has no slots: all instances end, and those that it owns are started
 * again and backdated. */
void ct_instances_clear(ct_instances *instances);
void ct_instances_backdate(ct_instances *instances, ct_instance instance, double age_ms,
                           ct_vec3 birthplace, ct_time lost);

uint64_t ct_instances_hash(const ct_instances *instances, uint64_t hash);
/* Adds each instance to the row of its effect's catalog number. */
void ct_instances_add_costs(const ct_instances *instances, ct_effect_cost *costs);
/* Fills in the counts of instances and particles. */
void ct_instances_count(const ct_instances *instances, ct_world_stats *stats);

/* The instance is ticked by 0 in its first step. Only the game's own report their end. */
ct_instance ct_instances_start(ct_instances *instances, const ct_instance_def *def, bool report_end,
                               ct_error *error);
bool ct_instances_exists(const ct_instances *instances, ct_instance instance);
int ct_instances_sample(const ct_instances *instances, ct_instance instance,
                        ct_element_sample *samples, int capacity);
/* Takes the origin and the directions of the axes, and detaches it from any actor. */
void ct_instances_place(ct_instances *instances, ct_instance instance, const ct_transform *frame);
/* The same, for a move that is known to be no jump, however long. */
void ct_instances_carry(ct_instances *instances, ct_instance instance, const ct_transform *frame);
/* Unless the game started it, this multiplies the scale that it started with. */
void ct_instances_set_scale(ct_instances *instances, ct_instance instance, float scale);
void ct_instances_set_speed(ct_instances *instances, ct_instance instance, float speed);
void ct_instances_set_tint(ct_instances *instances, ct_instance instance, ct_color tint);
void ct_instances_set_alpha(ct_instances *instances, ct_instance instance, float alpha,
                            float over_ms);
void ct_instances_set_paused(ct_instances *instances, ct_instance instance, bool paused);
int ct_instances_set_parameter(ct_instances *instances, ct_instance instance, const char *element,
                               ct_parameter parameter, const ct_parameter_value *value);
/* The same for the game, whose feeds a restore of gameplay alone undoes. */
int ct_instances_feed_for_game(ct_instances *instances, ct_instance instance, const char *element,
                               ct_parameter parameter, const ct_parameter_value *value);
/* A parameter's name as a number other than 0, so that state holds no strings. */
uint64_t ct_parameter_key(const char *name);
/* False if its effect has no such parameter. */
bool ct_instances_set_number(ct_instances *instances, ct_instance instance, uint64_t key,
                             float number);
void ct_instances_set_emitting(ct_instances *instances, ct_instance instance, bool emitting);
/* It has not travelled to where it is next placed, but jumped there. */
void ct_instances_mark_jump(ct_instances *instances, ct_instance instance);
void ct_instances_fade_out(ct_instances *instances, ct_instance instance, float fade_ms,
                           float delay_ms);
void ct_instances_stop(ct_instances *instances, ct_instance instance);

/* A group lets a starter that keeps no handles set its instances' speed, which then paces their
 * fades too. A speed of 0 pauses. */
void ct_instances_join_group(ct_instances *instances, ct_instance instance, uint64_t group,
                             float speed);
void ct_instances_retime_group(ct_instances *instances, uint64_t group, float speed);

#endif
