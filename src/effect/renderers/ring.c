/* The wall of a cone about +Y. */
#include "effect/fields.h"
#include "effect/renderers/lattice.h"
#include "effect/renderers/renderer.h"

enum { MOST_SECTORS = 1024 };

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_ring_def *ring = &element->def->renderer.ring;
    int sectors = ring->sectors < MOST_SECTORS ? ring->sectors : MOST_SECTORS;
    ct_lattice *lattice = ct_lattice_plan(element, compilation, 2, sectors + 1, 1);
    if (!lattice) return false;

    float slope = ct_sin(ring->lean) / ct_cos(ring->lean);
    float spread = ct_clamp(slope * ring->height / 2, -fabsf(ring->radius), fabsf(ring->radius));
    float lower = ring->radius + spread, upper = ring->radius - spread;
    float bottom = ring->centered ? -ring->height / 2 : 0;
    for (int i = 0; i <= sectors; i++) {
        float s = (float)i / (float)sectors;
        float angle = i < sectors ? 2 * CT_PI * s : 0; /* it closes without a crack */
        float x = ct_cos(angle), z = ct_sin(angle);
        ct_lattice_set(lattice, 0, 2 * i, (ct_vertex){{lower * x, bottom, lower * z}, s, .v = 1});
        ct_lattice_set(lattice, 0, 2 * i + 1,
                       (ct_vertex){{upper * x, bottom + ring->height, upper * z}, s, .v = 0});
    }
    return ring->sectors <= MOST_SECTORS ||
           ct_element_warn(element, compilation, "%d sectors are too many; it plays %d",
                           ring->sectors, MOST_SECTORS);
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const ct_ring_def *ring = &particle->def->ring;
    const ct_particle_pose *pose = &particle->pose;
    ct_quat roll = ct_quat_from_axis(
        ring->rolls_about_z ? ct_vec3_of(0, 0, 1) : ct_vec3_of(0, 1, 0), pose->roll);
    ct_quat turn = ct_quat_mul(pose->rotation, roll);
    ct_transform local = ct_transform_of(pose->position, turn, ring->fixed_radius ? 1 : pose->size);
    local.y = ct_quat_rotate(turn, ct_vec3_of(0, ring->fixed_height ? 1 : pose->size, 0));
    ct_transform space = ct_transform_mul(&particle->to_world, &local);
    ct_lattice_draw(particle, canvas, (ct_lattice_blend){0}, &space, ct_particle_color(particle));
}

const ct_renderer_kind ct_ring_renderer = {
    .prepare = prepare, .draw = draw, .use = {CT_TEXTURE_BAND, .geometry = CT_GEOMETRY_TRIANGLES}};

#define OWNER ct_ring_def
static const ct_field RING_ROWS[] = {
    FIELD(METRES, radius, "Halfway up", .initial = {1}),
    FIELD(METRES, height, "Along +Y", .initial = {1}),
    FIELD(ANGLE, lean, "Of the wall, inwards"),
    FIELD(INT, sectors, "Flat pieces around it", .initial = {36}, LIMITS(1, 4096)),
    FIELD(BOOL, fixed_radius, "The particle's size does not change its radius"),
    FIELD(BOOL, fixed_height, "Nor its height"),
    FIELD(BOOL, centered, "It is centred on its position, rather than standing on it"),
    FIELD(BOOL, rolls_about_z, "It rolls about z, and not about its own axis"),
};
const ct_record ct_ring_renderer_record = {RECORD("ring", RING_ROWS)};
