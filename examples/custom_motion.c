/* A motion of the game's own: the shot bounces along the way to its target. */
#include <cantrip/actor.h>
#include <cantrip/cast.h>
#include <cantrip/skill.h>
#include <cantrip/world.h>
#include <stdio.h>

static bool bounce(ct_flight *flight) {
    float *height = flight->state; /* zero at launch; the world saves and hashes it */
    flight->position.y -= *height;
    bool arrived = ct_flight_approach(flight, 0.012f * flight->step_ms);
    *height = fabsf(ct_sin(flight->flown_ms * CT_PI / 250));
    flight->position.y += *height;
    return arrived;
}

static const ct_motion_class bouncing = {.name = "bounce", .step = bounce};

int main(void) {
    ct_skill_def def = ct_skill_default();
    def.motion.type = CT_MOTION_CUSTOM;
    def.motion.custom.motion_class = &bouncing;
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    ct_world *world = ct_world_create(&(ct_world_def){.report_moves = true}, NULL);
    ct_actor mage = ct_actor_create(world, &(ct_actor_def){0});
    ct_cast_def cast = {.skill = skill, .caster = mage, .point = &(ct_vec3){0, 0, 9}};
    bool arrived = false;
    for (ct_attack attack = ct_cast(world, &cast); ct_attack_exists(world, attack);) {
        ct_world_step(world, 25);
        ct_events events = ct_world_events(world);
        for (const ct_event *e = events.items; e != events.items + events.count; e++) {
            if (e->type == CT_EVENT_MOVE) printf("%*s\n", 1 + (int)(e->position.y * 30), "o");
            arrived |= e->cause == CT_CAUSE_ARRIVAL;
        }
    }
    ct_world_destroy(world);
    ct_skill_release(skill);
    return arrived ? 0 : 1;
}
