/* What the manual's samples take for granted: the reader's own variables and functions. */
#ifndef CT_TESTS_MANUAL_CONTEXT_H
#define CT_TESTS_MANUAL_CONTEXT_H

#include <cantrip/cantrip.h>
#include <cantrip/document.h>
#include <cantrip/openal.h>
#include <cantrip/preview.h>
#include <cantrip/threads.h>
#include <stdio.h>

#define STEP_MS 16

extern ct_error error;
extern ct_assets *assets;
extern ct_world *world;
extern ct_actor mage, wolf;
extern const ct_skill *fireball, *skills[];
extern const ct_effect *effect;
extern const ct_rig *rigs[];
extern ct_definitions loaded;
extern ct_view camera;
extern ct_vec3 position;
extern ct_quat rotation;
extern ct_transform local_transforms[];
extern uint64_t entity;
extern const void *bytes;
extern size_t size;
extern double frame_ms;
extern bool running, fire;
extern int lost_steps;

void use_material(const ct_material *material);
void draw_instanced_quads(const ct_quad *quads, int count);
void draw_triangles(const ct_vertex *vertices, const uint32_t *indices, int count);
void draw_solid_scene(void);
void draw(const ct_draw_list *list);
void play(ct_sounds sounds);
void make_calls(ct_world *in, int step);
void start_job(void *user, void (*job)(void *data), void *data);
void start_event(void *studio, uint64_t id, const char *event);
void set_3d(void *studio, uint64_t id, ct_vec3 at, ct_vec3 velocity, ct_vec3 direction);
void stop_event(void *studio, uint64_t id);

#ifdef __cplusplus
#include <cantrip/mixin.hpp>

struct LoadFuel {
    static constexpr const char *point = "session.fuel.load";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    int laps, result;
};
#endif

#endif
