/* Plays the text of a JSON file in every way that a game can, and gives a hash of all that shows.
 */
#ifndef CT_TESTS_FORMATS_PLAYING_H
#define CT_TESTS_FORMATS_PLAYING_H

#include "base/hash.h"
#include "cantrip/cantrip.h"
#include "formats/documents.h"

enum { STEPS = 24, STEP_MS = 70 };

typedef struct player {
    ct_assets *assets;
    const ct_rig *mage;
    const char *text; /* of every file whose name holds "probe" */
    int plays;
    warning_log log;
    uint64_t hash;
} player;

static inline bool find_probe(void *user, const char *path, ct_file_facts *facts) {
    facts->size = strlen(((const player *)user)->text);
    return strstr(path, "probe") && strstr(path, ".json");
}

static inline bool read_probe(void *user, const char *path, void *bytes, size_t size) {
    (void)path;
    memcpy(bytes, ((const player *)user)->text, size);
    return true;
}

static inline void open_player(player *p) {
    *p = (player){.text = ""};
    p->assets = ct_assets_create(&(ct_assets_def){.reporter = {log_warning, &p->log}}, NULL);
    ct_assets_mount(p->assets, CANTRIP_SOURCE_DIR "/assets", NULL);
    ct_assets_mount(p->assets, CANTRIP_SOURCE_DIR "/tests/formats/keys", NULL);
    ct_assets_mount_reader(p->assets, &(ct_reader){"keys", find_probe, read_probe, .user = p},
                           NULL);
    ct_error error = {0};
    p->mage = ct_assets_rig(p->assets, "models/armed.rig.json", &error);
    if (error.code == CT_ERROR_UNSUPPORTED) skip(); /* the mage needs Assimp */
    assert_non_null(p->mage);
    assert_string_equal(p->log.text, "");
}

#define MIX(value) (p->hash = ct_hash_bytes(p->hash, &(value), sizeof(value)))
#define MIX_ALL(items, count)                                                                      \
    (p->hash = ct_hash_bytes(p->hash, items, (size_t)(count) * sizeof *(items)))

static inline void mix_material(player *p, const ct_material *m) {
    MIX(m->texture_id), MIX(m->blend), MIX(m->pass), MIX(m->wrap), MIX(m->depth_test),
        MIX(m->soft_edge);
    if (m->features) MIX(m->id);
}

/* Only what each type of light has, as in Direct3D. */
static inline void mix_light(player *p, const ct_light *l) {
    MIX(l->type), MIX(l->position), MIX(l->direction), MIX(l->diffuse), MIX(l->specular),
        MIX(l->ambient);
    if (l->type != CT_LIGHT_DIRECTIONAL) MIX(l->range), MIX(l->attenuation);
    if (l->type == CT_LIGHT_SPOT) MIX(l->falloff), MIX(l->inner_angle), MIX(l->outer_angle);
}

static inline void mix_picture(player *p, ct_world *world, ct_view view) {
    ct_world_set_view(world, &view);
    const ct_draw_list *list = ct_world_full_draw_list(world);
    MIX_ALL(list->quads, list->quad_count), MIX_ALL(list->vertices, list->vertex_count);
    MIX_ALL(list->mesh_instances, list->mesh_instance_count);
    MIX_ALL(list->shadings, list->shading_count), MIX_ALL(list->details, list->detail_count);
    for (int i = 0; i < list->batch_count; i++) {
        mix_material(p, &list->batches[i].material);
        if (list->batches[i].mesh) MIX(list->batches[i].mesh->id);
    }
    for (int i = 0; i < list->light_count; i++) mix_light(p, &list->lights[i]);
    for (const ct_handover *h = list->handovers; h < list->handovers + list->handover_count; h++) {
        MIX(h->transform), MIX(h->color), MIX(h->owner_speed), MIX(h->age_ms);
    }
    ct_meshes meshes = ct_world_meshes(world, list);
    for (const ct_mesh_draw *m = meshes.items; m < meshes.items + meshes.count; m++) {
        MIX(m->mesh->id), MIX(m->tint), MIX(m->blend), MIX(m->write_depth), MIX(m->alpha_test);
        MIX_ALL(m->bones, m->mesh->bone_count);
    }
}

static inline void mix_sound(player *p, const ct_sound_command *s) {
    p->hash = ct_hash_text(ct_hash_text(p->hash, s->path), s->event);
    MIX(s->action), MIX(s->loop), MIX(s->flat), MIX(s->position), MIX(s->volume), MIX(s->pitch),
        MIX(s->priority);
    if (!s->flat) MIX(s->min_distance), MIX(s->max_distance);
}

/* Steps, and looks from near by and from one of three poorer views. */
static inline void step_and_look(player *p, ct_world *world, int step) {
    const ct_view near = {{1, 2, -6}, .forward = {0, -0.1f, 1}};
    const ct_view others[] = {{.position = {1, 2, -30}},
                              {near.position, .quality_drop = 4},
                              {{7.5f, 2, -6}, .fov_y = 0.9f}};
    ct_world_set_view(world, step % 8 == 5 ? &others[0] : &near);
    ct_world_step(world, STEP_MS);
    ct_events events = ct_world_events(world);
    for (const ct_event *e = events.items; e < events.items + events.count; e++) {
        MIX(step), MIX(e->type), MIX(e->position), MIX(e->direction), MIX(e->shake);
        MIX(e->damage), MIX(e->charge);
    }
    ct_sounds sounds = ct_world_sounds(world);
    for (int i = 0; i < sounds.count; i++) MIX(step), mix_sound(p, &sounds.items[i]);
    mix_picture(p, world, step % 2 ? others[step / 2 % 3] : near);
}

static inline float slope(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user;
    *normal = ct_vec3_unit(ct_vec3_of(-0.2f, 1, 0));
    return 0.2f * point.x;
}

static inline ct_quat turn_at(int step) {
    return ct_quat_from_axis(ct_vec3_unit(ct_vec3_of(0.3f, 1, 0.2f)), 0.2f + 0.15f * (float)step);
}

/* Two instances, on the ground and above it, move, are fed, come to rest and fade. */
static inline void play_effect(player *p, ct_world *world, const ct_effect *effect) {
    ct_actor owner = ct_actor_create(world, &(ct_actor_def){.rig = p->mage});
    ct_actor_play(world, owner, &(ct_play_def){.action = "cast"}, NULL);
    ct_instance_def def = {effect, .owner = owner, .scale = 1.3f, .thin_by_distance = true};
    ct_instance both[] = {ct_effect_start(world, &def, NULL), ct_effect_start(world, &def, NULL)};
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < 2; i++) {
            int pace = step < STEPS / 2 ? step : STEPS / 2;
            ct_vec3 at = {0.1f * (float)pace, 0.02f * (float)pace + 0.05f + 2 * (float)i,
                          2 * (float)i};
            ct_instance_move(world, both[i], at, turn_at(pace));
            for (ct_parameter kind = CT_PARAMETER_START; kind <= CT_PARAMETER_SAMPLE && i; kind++) {
                ct_parameter_value fed = {
                    {at.x, (float)kind, 1}, ct_transform_of(at, turn_at(step), 1), 0};
                ct_instance_set_parameter(world, both[i], NULL, kind, &fed);
            }
            ct_instance_set_parameter(world, both[i], NULL, CT_PARAMETER_TIME_LEFT,
                                      &(ct_parameter_value){.number = (float)(STEPS - step) * 20});
            if (step == STEPS / 3 && i) ct_instance_fade_out(world, both[i], 2000, 0);
        }
        step_and_look(p, world, step);
    }
}

/* At three targets, of which one is unharmed and one has no hooks, while all move. */
static inline void play_skill(player *p, ct_world *world, const ct_skill *skill) {
    ct_actor caster = ct_actor_create(world, &(ct_actor_def){.rig = p->mage});
    ct_target targets[3];
    for (int i = 0; i < 3; i++) {
        ct_actor_def def = {i < 2 ? p->mage : NULL, .scale = 0.5f + (float)i,
                            .bounds = {{0}, {1, 2, 1}}};
        targets[i] = (ct_target){ct_actor_create(world, &def), .damage = (float)i};
    }
    ct_attack first =
        ct_cast(world, &(ct_cast_def){skill, caster, .targets = targets, .target_count = 3});
    ct_cast(world, &(ct_cast_def){skill, targets[2].actor, .target = caster});
    ct_actor_play(world, caster, &(ct_play_def){.action = "cast"}, NULL);
    ct_actor_play(world, targets[0].actor, &(ct_play_def){.action = "cast"}, NULL);
    for (int step = 0; step < 2 * STEPS; step++) {
        if (step == 4) ct_attack_release(world, first);
        for (int i = 0; i < 3; i++) {
            ct_actor_move(world, targets[i].actor, ct_vec3_of(0.05f * (float)step, 0, 5 + (float)i),
                          turn_at(step));
        }
        step_and_look(p, world, step);
    }
}

static inline void mix_places(player *p, ct_world *world, ct_actor actor, const ct_rig_def *rig) {
    ct_box bounds = {0};
    ct_actor_get_bounds(world, actor, &bounds);
    MIX(bounds);
    ct_capsule colliders[CT_MAX_COLLIDERS];
    const int collider_count = ct_actor_colliders(world, actor, colliders, CT_MAX_COLLIDERS);
    MIX_ALL(colliders, collider_count);
    p->hash = ct_hash_text(p->hash, ct_actor_part_name(world, actor, 1));
    for (int i = 0; i < 3; i++) {
        const char *const names[] = {"grip", "halo", "extra"};
        ct_transform frame = ct_transform_identity();
        ct_actor_get_anchor(world, actor, &(ct_anchor_def){.hook = names[i]}, &frame);
        MIX(frame);
    }
    bool hung = ct_actor_child(world, actor, "weapon").id != 0;
    MIX(hung), MIX(rig->clip_count);
}

/* It walks and plays "act" on two layers, which other actions then cut short. */
static inline void play_rig(player *p, ct_world *world, const ct_rig *rig) {
    ct_actor target = ct_actor_create(world, &(ct_actor_def){.position = {0, 0, 4}});
    ct_actor actors[2];
    for (int i = 0; i < 2; i++) {
        actors[i] = ct_actor_create(world, &(ct_actor_def){.rig = rig});
        ct_attack waiting = ct_cast(
            world, &(ct_cast_def){.caster = actors[i], .target = target, .wait_for_signal = true});
        ct_actor_play(world, actors[i],
                      &(ct_play_def){"act", .signal = waiting, .target = target, .point = {1, 1, 1},
                                     .layer = i},
                      NULL);
    }
    for (int step = 0; step < 3 * STEPS; step++) {
        for (int i = 0; i < 2; i++) {
            ct_actor_move(world, actors[i], ct_vec3_of(ct_sin(0.3f * (float)step), 0, (float)i),
                          turn_at(step));
            if (step == (i ? 6 : 2 * STEPS))
                ct_actor_play(world, actors[i], &(ct_play_def){"cast", .layer = i}, NULL);
            mix_places(p, world, actors[i], ct_rig_get_def(rig));
        }
        step_and_look(p, world, step);
        ct_events events = ct_world_events(world);
        for (const ct_event *e = events.items; e < events.items + events.count; e++) {
            const ct_cue_def *cue =
                e->type == CT_EVENT_CUE ? ct_rig_event_cue(rig, e->serial) : NULL;
            if (cue) p->hash = ct_hash_text(ct_hash_text(p->hash, cue->name), cue->text);
        }
    }
}

static inline void play_scene(player *p, ct_world *world, const ct_scene *scene) {
    ct_scene_start(world, scene, NULL);
    for (int step = 0; step < 2 * STEPS; step++) step_and_look(p, world, step);
}

static inline void play_in(player *p, ct_document_kind kind, const char *name, ct_sound_mode mode) {
    ct_world *world = ct_world_create(
        &(ct_world_def){.ground = {slope}, .sound_mode = mode, .report_moves = true}, NULL);
    const ct_effect *effect =
        kind == CT_DOCUMENT_EFFECT ? ct_assets_effect(p->assets, name, NULL) : NULL;
    const ct_skill *skill =
        kind == CT_DOCUMENT_SKILL ? ct_assets_skill(p->assets, name, NULL) : NULL;
    const ct_rig *rig = kind == CT_DOCUMENT_RIG ? ct_assets_rig(p->assets, name, NULL) : NULL;
    const ct_scene *scene =
        kind == CT_DOCUMENT_SCENE ? ct_assets_scene(p->assets, name, NULL) : NULL;
    if (effect) play_effect(p, world, effect);
    if (skill) play_skill(p, world, skill);
    if (rig) play_rig(p, world, rig);
    if (scene) play_scene(p, world, scene);
    ct_world_destroy(world);
}

/* 0 if the file is refused. Its warnings are left in `log`. */
static inline uint64_t play_text(player *p, ct_document_kind kind, const char *extension,
                                 const char *text) {
    char name[64];
    snprintf(name, sizeof name, "models/probe%d%s", p->plays++, extension);
    p->text = text;
    p->log.text[0] = '\0';
    p->hash = 0;
    play_in(p, kind, name, CT_SOUND_FILES);
    if (strstr(text, "\"sound\"")) play_in(p, kind, name, CT_SOUND_EVENTS);
    return p->hash;
}

#endif
