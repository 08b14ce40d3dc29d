#ifndef CT_BASE_INLINE_H
#define CT_BASE_INLINE_H

/* For what runs for every shot or element, where a call would cost as much as the work. */
#ifdef __GNUC__
#define CT_ALWAYS_INLINE static inline __attribute__((always_inline))
#define CT_NEVER_INLINE static __attribute__((noinline)) /* for the rare side of such a path */
#else
#define CT_ALWAYS_INLINE static inline
#define CT_NEVER_INLINE static
#endif

#endif
