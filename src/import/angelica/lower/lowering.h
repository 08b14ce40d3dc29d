/* Turns Angelica's records into a definition. Each element becomes one particle that keyframes
 * drive, its emitter a child, and the emitter's dummy that child's renderer.
 *
 * Format 1 JSON without an `angelica_version` has the same records, but few of that engine's
 * habits; `from_game` tells the two apart.
 */
#ifndef CT_IMPORT_ANGELICA_LOWERING_H
#define CT_IMPORT_ANGELICA_LOWERING_H

#include "cantrip/angelica.h"

#include "base/arena.h"
#include "base/error.h"
#include "effect/noise.h"

#include <float.h>

typedef struct ct_gfx_warning {
    const char *text;
    struct ct_gfx_warning *next;
} ct_gfx_warning;

typedef struct ct_lowering {
    const ct_gfx_effect *gfx; /* checked, and with no NULL strings */
    ct_arena *arena;
    bool from_game;
    uint32_t seed; /* of the next table of noise */
    bool failed;   /* memory ran out */
    ct_gfx_warning *warnings;
    int warning_count;
} ct_lowering;

/* `def` points into the arena and into `gfx`. False if memory runs out. */
bool ct_gfx_lower(ct_lowering *lowering, const ct_gfx_effect *gfx, ct_arena *arena,
                  ct_effect_def *def);

/* Zeroed items; NULL if memory runs out, which it notes. */
void *ct_lowering_allocate(ct_lowering *lowering, int count, size_t size);
void ct_lowering_warn(ct_lowering *lowering, const ct_gfx_element *element, const char *format, ...)
    CT_PRINTF(3, 4);

/* Any finite number loads, so what is worked out from it must stay finite. */
static inline float ct_lower_product(double factor, float number) {
    return (float)fmax(fmin(factor * number, FLT_MAX), -FLT_MAX);
}

static inline float ct_lower_doubled(float half) {
    return ct_lower_product(2, half);
}

static inline ct_noise_def ct_lower_noise(ct_noise_def noise, uint32_t seed) {
    noise.seed = ct_noise_seed(seed);
    return noise;
}

/* How many tables of noise they need. */
int ct_gfx_count_noises(const ct_gfx_controller *controllers, int count);
/* Writes a module for each controller that does anything, and returns how many. */
int ct_lower_controllers(ct_lowering *lowering, const ct_gfx_controller *controllers, int count,
                         ct_module_def *modules);
ct_module_def ct_lower_key_points(ct_lowering *lowering, const ct_gfx_element *element);
/* The first curve controller, if that has enough points; otherwise NULL. */
const ct_gfx_controller *ct_gfx_path_of(const ct_gfx_key_point *key);

ct_material_def ct_lower_material(const ct_lowering *lowering, const ct_gfx_element *element);
/* For all but emitters. */
ct_renderer_def ct_lower_renderer(ct_lowering *lowering, const ct_gfx_element *element);
/* The same for the particles that are copies of it. */
ct_renderer_def ct_lower_dummy(ct_lowering *lowering, const ct_gfx_element *dummy);
/* Gives the particle that stands for an emitter its child. */
void ct_lower_emitter(ct_lowering *lowering, const ct_gfx_element *element,
                      ct_element_def *carrier);

#endif
