/* Two ranks of posed fighters who cast the starter skills at each other. Skirmish.cs is the same
 * scene through the C# layer. */
#ifndef SKIRMISH_H
#define SKIRMISH_H

#include <cantrip/base.h>

typedef struct skirmish skirmish;

/* Each fighter casts once in `cast_frames`, or with 0 never. NULL, and a message, on failure. */
CT_API skirmish *skirmish_create(const char *starter, int fighter_count, int cast_frames);
CT_API void skirmish_destroy(skirmish *scene);
/* Plays a frame, and gives a sum over its events, sound commands and batches. */
CT_API uint64_t skirmish_frame(skirmish *scene);
CT_API uint64_t skirmish_hash(const skirmish *scene);

#endif
