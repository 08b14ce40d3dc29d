#include "cantrip/angelica.h"
#include "cantrip/math.h"

/* Keys may be stored in any order; of two at one time, the later counts. */
float ct_gfx_track_sample(const ct_gfx_track_channel *channel, double age_ms) {
    const ct_gfx_track_key *before = NULL, *after = NULL;
    for (int i = 0; i < channel->key_count; i++) {
        const ct_gfx_track_key *key = &channel->keys[i];
        if (key->time_ms <= age_ms) {
            if (!before || key->time_ms >= before->time_ms) before = key;
        } else if (!after || key->time_ms <= after->time_ms) {
            after = key;
        }
    }
    if (!before) return after ? after->value : channel->fallback;
    if (!after) return before->value;
    double f = (age_ms - before->time_ms) / ((double)after->time_ms - before->time_ms);
    return ct_mix(before->value, after->value, (float)f);
}
