/* The kernels, one particle at a time. This file is the reference for what each operation means. */
#include "effect/kernels/kernels.h"

#include <string.h>

#define KERNEL static inline
enum { LANES = 1 };
typedef float lanes;
typedef bool mask;

// clang-format off
KERNEL lanes splat(float x) { return x; }
KERNEL lanes load(const void *at) { float x; memcpy(&x, at, sizeof x); return x; }
KERNEL void store(void *at, lanes x) { memcpy(at, &x, sizeof x); }
KERNEL lanes add(lanes a, lanes b) { return a + b; }
KERNEL lanes sub(lanes a, lanes b) { return a - b; }
KERNEL lanes mul(lanes a, lanes b) { return a * b; }
KERNEL lanes divide(lanes a, lanes b) { return a / b; }
KERNEL lanes root(lanes x) { return sqrtf(x); }
KERNEL lanes least(lanes a, lanes b) { return a < b ? a : b; } /* b if either is NaN */
KERNEL lanes most(lanes a, lanes b) { return a > b ? a : b; }
KERNEL lanes whole(lanes x) { return fabsf(x) < 1e9f ? (float)(int32_t)x : x; } /* 0 may be -0 */
KERNEL mask below(lanes a, lanes b) { return a < b; }
KERNEL mask at_most(lanes a, lanes b) { return a <= b; }
KERNEL mask both(mask a, mask b) { return a && b; }
KERNEL lanes choose(mask m, lanes yes, lanes no) { return m ? yes : no; }
// clang-format on

KERNEL lanes load_channel(const void *colors, int channel) {
    return ((const uint8_t *)colors)[channel];
}

/* The level is from 0 to 255, and is truncated. */
KERNEL void store_channel(void *colors, int channel, lanes level) {
    ((uint8_t *)colors)[channel] = (uint8_t)level;
}

KERNEL void store_color(void *at, const lanes rgba[4]) {
    for (int i = 0; i < 4; i++) store_channel(at, i, rgba[i]);
}

/* Four numbers into each lane's row, from `column` on. */
KERNEL void store_rows(float rows[][8], int column, lanes a, lanes b, lanes c, lanes d) {
    memcpy(&rows[0][column], (float[]){a, b, c, d}, 4 * sizeof(float));
}

#include "effect/kernels/paint.h"
#include "effect/kernels/step.h"

const ct_kernels *ct_kernels_scalar(void) {
    static const ct_kernels kernels = {step_blocks, paint_blocks};
    return &kernels;
}

bool ct_particle_looks(const ct_paint_job *job, const unsigned char *particle, float *scale,
                       ct_color *color) {
    subject s = {(unsigned char *)particle, job->layout};
    float life = life_of(job, s);
    *scale = scale_of(job, s, life);
    paint_color(job, s, life, true, color);
    return is_alive(s, life);
}

void ct_control_timeline(ct_controllers controllers, ct_timeline *timeline, float before_s,
                         float step_s) {
    static const ct_layout layout = {.at = {[CT_POSITION] = offsetof(ct_timeline, pose.position),
                                            [CT_ROTATION] = offsetof(ct_timeline, pose.rotation),
                                            [CT_SCALE] = offsetof(ct_timeline, pose.scale),
                                            [CT_ROLL] = offsetof(ct_timeline, pose.roll),
                                            [CT_COLOR] = offsetof(ct_timeline, pose.color),
                                            [CT_AXIS_OFFSET] = offsetof(ct_timeline, axis_offset),
                                            [CT_SCALE_NOISE] = offsetof(ct_timeline, scale_noise)},
                                     .component_stride = sizeof(float)};
    const moment now = {before_s, timeline->key_time_s, step_s};
    const group one = {(unsigned char *)timeline, &layout, 1, &now, timeline->noise_phase};
    for (int i = 0; i < controllers.count; i++) control(&controllers.items[i], &one);
}
