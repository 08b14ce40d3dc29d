/* The yardstick for a particle's step: one AVX2 loop over eleven arrays that applies gravity, drag,
 * spin, growth and a fade. Nothing is born and nothing dies. */
#ifndef CT_BENCH_BARE_LOOP_H
#define CT_BENCH_BARE_LOOP_H

/* The best of `tries`, in ns a particle; 0 without AVX2 or if memory runs out. */
double bare_loop_ns(int particles, int tries);

#endif
