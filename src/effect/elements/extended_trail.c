/* A trail that spreads its texture from end to end, and shrinks away where a plain one fades. */
#include "effect/elements/trail.h"

/* It has gone this long before the effect does. */
#define SHRINK_LEAD_MS 25.0f

static bool set_parameter(const ct_live *live, ct_parameter parameter,
                          const ct_parameter_value *value) {
    if (parameter != CT_PARAMETER_TIME_LEFT) return ct_trail_set_parameter(live, parameter, value);
    ct_trail_state *state = live->state;
    state->flags |= CT_TRAIL_GOT_TIME_LEFT;
    state->time_left_ms = value->number;
    return true;
}

static float shrunk_share(const ct_live *live) {
    const ct_trail_state *state = live->state;
    int shrink_ms = live->def->trail.shrink_ms;
    if (shrink_ms <= 0 || !(state->flags & CT_TRAIL_GOT_TIME_LEFT)) return 0;
    return ct_clamp(1 - (state->time_left_ms - SHRINK_LEAD_MS) / (float)shrink_ms, 0, 1);
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    ct_trail_strip strip = ct_trail_lay(live, canvas);
    if (strip.pairs == 0) return;

    /* Angelica counts pairs. Going by age keeps the texture steady as pairs come and go. */
    bool by_age = ((const ct_trail_plan *)live->element->plan)->pace == CT_PACE_EVEN;
    float end = by_age ? strip.vertices[2 * strip.pairs - 1].v : (float)strip.pairs;
    float start = by_age ? ct_mix(strip.vertices->v, end, shrunk_share(live))
                         : truncf(end * shrunk_share(live));
    for (int i = 0; i < strip.pairs; i++) {
        ct_vertex *pair = &strip.vertices[2 * i];
        float along = by_age ? pair->v : (float)i;
        pair->v = end > start ? ct_max(0, along - start) / (end - start) : 0;
    }
    ct_trail_finish(live, strip, false);
}

const ct_element_kind ct_extended_trail_kind = {.prepare = ct_trail_prepare,
                                                .start = ct_trail_start, .audit = ct_trail_audit,
                                                .age = ct_trail_age,
                                                .end_pass = ct_trail_end_pass,
                                                .update = ct_trail_update,
                                                .set_parameter = set_parameter,
                                                .draw = draw,
                                                .texture_use = CT_TEXTURE_TRAIL,
                                                .geometry = CT_GEOMETRY_TRIANGLES,
                                                .can_distort = true,
                                                .can_be_dummy = true};
