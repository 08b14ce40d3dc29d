/* C leaves the order of evaluation among arguments and initialisers open, so each draw is a
 * statement of its own: otherwise compilers would disagree on which axis gets which number. */
#include "cantrip/math.h"

#include "base/hash.h"

ct_random ct_random_seed(uint64_t seed, uint64_t stream) {
    return (ct_random){ct_hash_number(ct_hash_number(0, seed), stream)};
}

ct_vec3 ct_random_in_cube(ct_random *random) {
    float x = ct_random_signed(random);
    float y = ct_random_signed(random);
    float z = ct_random_signed(random);
    return ct_vec3_of(x, y, z);
}

ct_vec3 ct_random_in_ball(ct_random *random) {
    for (;;) {
        ct_vec3 point = ct_random_in_cube(random);
        if (ct_vec3_dot(point, point) <= 1) return point;
    }
}

ct_vec3 ct_random_in_disc(ct_random *random) {
    for (;;) {
        float x = ct_random_signed(random);
        float y = ct_random_signed(random);
        if (x * x + y * y <= 1) return ct_vec3_of(x, y, 0);
    }
}
