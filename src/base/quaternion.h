#ifndef CT_BASE_QUATERNION_H
#define CT_BASE_QUATERNION_H

#include "cantrip/math.h"

#include "base/inline.h"

/* ct_quat_mul, for where a call would cost as much as the work. */
CT_ALWAYS_INLINE ct_quat ct_quat_product(ct_quat a, ct_quat b) {
    return (ct_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

#endif
