#ifndef CT_OPENAL_CLOCK_H
#define CT_OPENAL_CLOCK_H

/* A steady clock. */
double ct_openal_clock_ms(void);

#endif
