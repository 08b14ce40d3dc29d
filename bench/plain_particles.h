/* The baselines of the particle benchmark: an array of structs and one loop over it, built with the
 * same compiler options as the kernels. A particle that dies is born again in its place. */
#ifndef CT_BENCH_PLAIN_PARTICLES_H
#define CT_BENCH_PLAIN_PARTICLES_H

#include "cantrip/element.h"

/* The modules that the element has, in order. */
enum { PLAIN_GROWTH, PLAIN_FADE, PLAIN_GRAVITY, PLAIN_DRAG };

typedef struct plain_particles {
    struct plain_particle *items;
    int count;
    const ct_element_def *def;
    float step_s;
    ct_random random;
} plain_particles;

/* Their ages are spread evenly. False if memory runs out. */
bool plain_particles_open(plain_particles *plain, const ct_element_def *def, int count,
                          double step_ms);
void plain_particles_close(plain_particles *plain);

/* The same work as the kernels: the definition's size and colour modules, in order, each within
 * its time window, and then the particle's motion. */
void plain_particles_step(plain_particles *plain);
/* Less work, as if written for this one effect: growth and then a fade, with no windows. */
void plain_particles_step_hard_wired(plain_particles *plain);

#endif
