/* Every kernel. An instruction set's file includes this after its operations. */
#ifndef CT_EFFECT_KERNELS_TABLE_H
#define CT_EFFECT_KERNELS_TABLE_H

#include "effect/kernels/advance.h"
#include "effect/kernels/lattice.h"
#include "effect/kernels/paint.h"
#include "effect/kernels/place.h"
#include "effect/kernels/spawn.h"
#include "effect/kernels/step.h"
#include "effect/kernels/strands.h"
#include "effect/kernels/tracks.h"
#include "effect/kernels/trails.h"

static const ct_kernels KERNELS = {
    spawn_particles,    find_deaths,        step_blocks,      paint_blocks, start_transforms,
    advance_transforms, repose_transforms,  place_transforms, draw_trail,   draw_zigzag,
    draw_strand,        draw_curved_strand, draw_lattice,     widen_track};

#endif
