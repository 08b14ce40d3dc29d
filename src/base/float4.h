/* Four floats at once, for work that comes in fours, such as a vertex's position and u. The bits
 * are the same with vector instructions and without. */
#ifndef CT_BASE_FLOAT4_H
#define CT_BASE_FLOAT4_H

#include "cantrip/math.h"

#include <string.h>

// clang-format off
#ifdef __GNUC__
typedef float ct_float4 __attribute__((vector_size(16)));
static inline ct_float4 ct_float4_of(float x, float y, float z, float w) { return (ct_float4){x, y, z, w}; }
static inline float ct_float4_at(ct_float4 a, int i) { return a[i]; }
static inline ct_float4 ct_float4_add(ct_float4 a, ct_float4 b) { return a + b; }
static inline ct_float4 ct_float4_sub(ct_float4 a, ct_float4 b) { return a - b; }
static inline ct_float4 ct_float4_mul(ct_float4 a, ct_float4 b) { return a * b; }
#else
typedef struct ct_float4 { float x, y, z, w; } ct_float4;
static inline ct_float4 ct_float4_of(float x, float y, float z, float w) { return (ct_float4){x, y, z, w}; }
static inline float ct_float4_at(ct_float4 a, int i) { return i == 0 ? a.x : i == 1 ? a.y : i == 2 ? a.z : a.w; }
static inline ct_float4 ct_float4_add(ct_float4 a, ct_float4 b) { return (ct_float4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
static inline ct_float4 ct_float4_sub(ct_float4 a, ct_float4 b) { return (ct_float4){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
static inline ct_float4 ct_float4_mul(ct_float4 a, ct_float4 b) { return (ct_float4){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
#endif

static inline ct_float4 ct_float4_load(const void *at) { ct_float4 a; memcpy(&a, at, sizeof a); return a; }
static inline void ct_float4_store(void *at, ct_float4 a) { memcpy(at, &a, sizeof a); }
static inline ct_float4 ct_float4_from(ct_vec3 v, float w) { return ct_float4_of(v.x, v.y, v.z, w); }
static inline ct_float4 ct_float4_scale(ct_float4 a, float k) { return ct_float4_mul(a, ct_float4_of(k, k, k, k)); }
static inline ct_float4 ct_float4_add_scaled(ct_float4 a, ct_float4 b, float k) { return ct_float4_add(a, ct_float4_scale(b, k)); }
// clang-format on

#endif
