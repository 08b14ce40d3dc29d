/* Lowers Effekseer's records to an ordinary effect: one element for each node, mirrored in X, with
 * a unit as a metre and a frame as a tick. After a failure of the reading, the rest does nothing
 * that matters, so no step checks the one before. */
#ifndef CT_IMPORT_EFFEKSEER_LOWER_LOWERING_H
#define CT_IMPORT_EFFEKSEER_LOWER_LOWERING_H

#include "cantrip/effect.h"
#include "import/effekseer/lower/terms.h"
#include "import/effekseer/records.h"

enum { CT_EFK_RATE = 60 };
#define CT_EFK_FRAME_MS (1000.0 / CT_EFK_RATE)

/* Those that an effect may declare. */
enum {
    CT_EFK_FIRST_INPUT,
    CT_EFK_FIRST_TRIGGER = CT_EFK_INPUTS,
    CT_EFK_COLLIDED = CT_EFK_FIRST_TRIGGER + 4,
    CT_EFK_PARAMETERS
};

/* What values over life go by. */
typedef struct ct_efk_clock {
    ct_efk_term seconds, frames;
    ct_efk_term life;  /* from 0 to 1 */
    ct_efk_term share; /* the same, but it goes on past 1 */
    bool is_bounded;   /* it never does */
} ct_efk_clock;

typedef enum ct_efk_drawer {
    CT_EFK_BY_PARTICLE, /* what it draws at birth must then stay as it is */
    CT_EFK_ONCE,        /* the value itself is taken once, or anew at each use */
    CT_EFK_BY_GROUP
} ct_efk_drawer;

typedef struct ct_efk_lowering {
    ct_efk_terms terms;
    const ct_efk_effect *effect;
    double length;       /* what lengths are multiplied by */
    unsigned parameters; /* a bit for each that is read */
    bool has_ranks;      /* the nodes are not drawn in file order */
    int element_count;

    const ct_efk_node *node;
    ct_efk_clock clock;
    ct_efk_drawer drawer;
} ct_efk_lowering;

/* In the reading's arena; NULL if the reading fails. It warns of what it leaves out. */
const ct_effect_def *ct_efk_lower(ct_reading *reading, const ct_efk_effect *effect);

/* ---- Equations ---- */

extern const char *const ct_efk_parameter_names[CT_EFK_PARAMETERS];
ct_efk_term ct_efk_parameter(ct_efk_lowering *l, int parameter);
/* One component of a stored value, or of what an equation makes of it. `equation` may be NULL. */
ct_efk_term ct_efk_solve(ct_efk_lowering *l, const ct_efk_equation *equation, const float stored[3],
                         int component, bool in_each_step);

/* ---- Values ---- */

ct_efk_clock ct_efk_particle_clock(const ct_efk_node *node);
/* A strip's colours and rectangles go by a life of whole frames, or by the age of the group. */
ct_efk_clock ct_efk_strip_clock(ct_efk_lowering *l);
ct_efk_clock ct_efk_group_clock(ct_efk_lowering *l);

/* A component of a range, times a factor. All with one `draw` share it, unless that is 0. */
ct_efk_term ct_efk_draw(ct_efk_lowering *l, const ct_efk_range *range, int component, double factor,
                        int draw);
/* The first of `count` numbers for draws. */
int ct_efk_new_draws(ct_efk_lowering *l, int count);
ct_efk_term ct_efk_cubic(ct_efk_lowering *l, const float cubic[3], ct_efk_term x);
/* Each component, times its factor. Where the file gives nothing, it is `usual`. */
void ct_efk_terms_of(ct_efk_lowering *l, const ct_efk_value *value, const double *factors,
                     float usual, ct_efk_term *terms);
/* The same for one component, whose easing has no middle. */
ct_efk_term ct_efk_single(ct_efk_lowering *l, const ct_efk_value *value, double factor);
ct_efk_term ct_efk_channel_term(ct_efk_lowering *l, const ct_efk_curve *curve, int channel,
                                double factor, float usual);
/* Reads a curve through these keys, which it may thin out in place. */
ct_efk_term ct_efk_curve_term(ct_efk_lowering *l, ct_curve_key *keys, int count, ct_efk_term at);

ct_color_value ct_efk_lower_color(ct_efk_lowering *l, const ct_efk_color *color);
/* Whether they are sure to be the same at every age. */
bool ct_efk_colors_agree(const ct_efk_color *a, const ct_efk_color *b);
/* The fades. */
ct_value ct_efk_lower_alpha(ct_efk_lowering *l);

/* ---- The parts of the node's element ---- */

void ct_efk_lower_life(ct_efk_lowering *l, ct_element_def *element);
void ct_efk_lower_motion(ct_efk_lowering *l, ct_element_def *element);
void ct_efk_lower_birthplace(ct_efk_lowering *l, ct_birthplace_def *place);
void ct_efk_lower_forces(ct_efk_lowering *l, ct_transform_def *transform);
void ct_efk_lower_renderer(ct_efk_lowering *l, ct_renderer_def *renderer);
/* The one that it hands down. An empty node has none. */
ct_color_value ct_efk_lower_own_color(ct_efk_lowering *l);
void ct_efk_lower_material(ct_efk_lowering *l, ct_material_def *material);
/* A child of the node's element. */
ct_element_def ct_efk_lower_sound(ct_efk_lowering *l);

static inline ct_value ct_efk_lowered(ct_efk_lowering *l, ct_efk_term term) {
    return ct_efk_value_of(&l->terms, term);
}

static inline ct_vector_value ct_efk_vector(ct_efk_lowering *l, const ct_efk_term terms[3]) {
    const ct_value x = ct_efk_lowered(l, terms[0]), y = ct_efk_lowered(l, terms[1]);
    return (ct_vector_value){x, y, ct_efk_lowered(l, terms[2])};
}

/* A value that is drawn from a range of one component. */
static inline ct_value ct_efk_drawn(ct_efk_lowering *l, const ct_efk_range *range, double factor) {
    return ct_efk_lowered(l, ct_efk_draw(l, range, 0, factor, 0));
}

static inline float ct_efk_length(const ct_efk_lowering *l, float length) {
    return ct_efk_tidy(length * l->length);
}

#endif
