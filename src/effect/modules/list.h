/* Every module: its file, and its type with the name that it has in JSON. See module.h. */
#include "effect/modules/drag.h"
#include "effect/modules/face_motion.h"
#include "effect/modules/flicker.h"
#include "effect/modules/follow.h"
#include "effect/modules/gravity.h"
#include "effect/modules/grow.h"
#include "effect/modules/keyframes.h"
#include "effect/modules/move.h"
#include "effect/modules/orbit.h"
#include "effect/modules/path.h"
#include "effect/modules/radial.h"
#include "effect/modules/roll.h"
#include "effect/modules/set_color.h"
#include "effect/modules/set_size.h"
#include "effect/modules/shift_color.h"
#include "effect/modules/size_noise.h"
#include "effect/modules/thrust.h"
#include "effect/modules/tow.h"
#include "effect/modules/turbulence.h"

/* In the order of ct_module_type. */
#define CT_MODULES(ROW)                                                                            \
    ROW(GRAVITY, gravity)                                                                          \
    ROW(DRAG, drag)                                                                                \
    ROW(THRUST, thrust)                                                                            \
    ROW(TURBULENCE, turbulence)                                                                    \
    ROW(MOVE, move)                                                                                \
    ROW(ORBIT, orbit)                                                                              \
    ROW(RADIAL, radial)                                                                            \
    ROW(PATH, path)                                                                                \
    ROW(ROLL, roll)                                                                                \
    ROW(SET_COLOR, set_color)                                                                      \
    ROW(SHIFT_COLOR, shift_color)                                                                  \
    ROW(FLICKER, flicker)                                                                          \
    ROW(SET_SIZE, set_size)                                                                        \
    ROW(GROW, grow)                                                                                \
    ROW(SIZE_NOISE, size_noise)                                                                    \
    ROW(TOW, tow)                                                                                  \
    ROW(FACE_MOTION, face_motion)                                                                  \
    ROW(KEYFRAMES, keyframes)                                                                      \
    ROW(FOLLOW, follow)
