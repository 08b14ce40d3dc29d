/* F-curves. */
#include "import/effekseer/lower/lowering.h"

/* Evenly spaced keys are looked up fastest, so they are thinned only if this few remain. */
enum { FEW_KEYS = 4 };
/* How far a key may be from a line and count as on it, as a share of the curve's size. */
#define STRAIGHT 2e-6

/* Counts the keys that lines within `slack` of all need; `kept` is NULL, or takes them. */
static int thin(const ct_curve_key *keys, int count, double slack, ct_curve_key *kept) {
    ct_curve_key from = keys[0];
    double least = -INFINITY, most = INFINITY; /* the slopes that pass all since `from` */
    int used = 1;
    for (int i = 1; i < count; i++) {
        const ct_curve_key key = keys[i];
        const double run = (double)key.at - from.at, rise = (double)key.value - from.value;
        bool is_passed = i + 1 < count && run > 0;
        if (is_passed) {
            least = fmax(least, (rise - slack) / run), most = fmin(most, (rise + slack) / run);
            const double slope =
                ((double)keys[i + 1].value - from.value) / ((double)keys[i + 1].at - from.at);
            is_passed = least <= slope && slope <= most;
        }
        if (is_passed) continue;
        if (kept) kept[used] = key;
        used++, from = key, least = -INFINITY, most = INFINITY;
    }
    return used;
}

ct_efk_term ct_efk_curve_term(ct_efk_lowering *l, ct_curve_key *keys, int count, ct_efk_term at) {
    while (count > 1 && keys[0].value == keys[1].value) keys++, count--;
    while (count > 1 && keys[count - 1].value == keys[count - 2].value) count--;
    if (count == 1) return ct_efk_number(keys->value);
    double slack = 0;
    for (int i = 0; i < count; i++) slack = fmax(slack, fabsf(keys[i].value) * STRAIGHT);
    while (count > CT_MOST_CURVE_KEYS && thin(keys, count, slack, NULL) > CT_MOST_CURVE_KEYS) {
        if (!ct_efk_spend(&l->terms, (size_t)count)) return ct_efk_number(0);
        slack *= 4;
    }
    if (count > CT_MOST_CURVE_KEYS || thin(keys, count, slack, NULL) <= FEW_KEYS)
        count = thin(keys, count, slack, keys);
    ct_curve *curve = ct_efk_scratch(&l->terms, 1, sizeof *curve);
    if (!curve) return ct_efk_number(0);
    *curve =
        (ct_curve){ct_efk_keep(&l->terms, keys, (size_t)count, sizeof *keys), .key_count = count};
    at.curve = curve;
    return CT_EFK_FILL(&l->terms, "curve($)", at);
}

/* Where on the samples a time falls, counting from their start. */
static ct_efk_term wrapped(ct_efk_terms *terms, const ct_efk_channel *channel, ct_efk_term time,
                           ct_efk_outside before, ct_efk_outside after) {
    const ct_efk_term length = ct_efk_number(channel->length);
    const ct_efk_term t =
        ct_efk_named(terms, "t", ct_efk_sum(terms, time, ct_efk_number(-(double)channel->start)));
    ct_efk_term at = t;
    if (after == CT_EFK_OUTSIDE_REPEAT)
        at = CT_EFK_FILL(terms, "$ > $ ? # % $ : $", t, length, t, length, t);
    if (after == CT_EFK_OUTSIDE_MIRROR)
        at = CT_EFK_FILL(terms, "$ > $ ? $ - # % $ : $", t, length, length, t, length, t);
    if (before == CT_EFK_OUTSIDE_REPEAT)
        at = CT_EFK_FILL(terms, "$ < 0 ? $ + # % $ : $", t, length, t, length, at);
    if (before == CT_EFK_OUTSIDE_MIRROR)
        at = CT_EFK_FILL(terms, "$ < 0 ? -# % $ : $", t, t, length, at);
    return at;
}

static ct_efk_term sampled(ct_efk_lowering *l, const ct_efk_channel *channel, bool in_percent,
                           double factor) {
    const double end = (double)channel->start + channel->length;
    const bool is_bounded = in_percent && l->clock.is_bounded;
    const ct_efk_outside before = channel->start > 0 ? channel->before : CT_EFK_OUTSIDE_HOLD;
    const ct_efk_outside after = is_bounded && end >= 100 ? CT_EFK_OUTSIDE_HOLD : channel->after;
    const bool holds = before == CT_EFK_OUTSIDE_HOLD && after == CT_EFK_OUTSIDE_HOLD;
    const bool is_over_life = holds && in_percent && end <= 100 && channel->start >= 0;

    ct_curve_key *keys = ct_efk_scratch(&l->terms, (size_t)channel->sample_count, sizeof *keys);
    if (!keys) return ct_efk_number(0);
    int count = 0;
    for (int i = 0; i < channel->sample_count; i++) {
        const bool is_last = i == channel->sample_count - 1;
        const double at = is_last ? channel->length : (double)i * channel->step;
        if (!is_last && at >= channel->length) continue;
        keys[count++] =
            (ct_curve_key){(float)((at + (holds ? channel->start : 0)) / (is_over_life ? 100 : 1)),
                           .value = ct_efk_tidy(channel->samples[i] * factor)};
    }
    if (is_over_life) return ct_efk_curve_term(l, keys, count, l->clock.life);
    const ct_efk_term time =
        in_percent ? CT_EFK_FILL(&l->terms, "100 * #", l->clock.share) : l->clock.frames;
    return ct_efk_curve_term(l, keys, count,
                             holds ? time : wrapped(&l->terms, channel, time, before, after));
}

ct_efk_term ct_efk_channel_term(ct_efk_lowering *l, const ct_efk_curve *curve, int channel,
                                double factor, float usual) {
    const ct_efk_channel *own = &curve->channels[channel];
    const ct_efk_range offset = {.min = {own->offset_min}, .max = {own->offset_max}};
    const ct_efk_term drawn = ct_efk_draw(l, &offset, 0, factor, 0);
    const float first = own->sample_count > 0 ? own->samples[0] : usual;
    return ct_efk_sum(&l->terms, drawn,
                      own->sample_count < 2 || own->length <= 0
                          ? ct_efk_number(first * factor)
                          : sampled(l, own, curve->in_percent_of_life, factor));
}
