/* The arena's walls, in Bullet. This is all that joins Cantrip to a physics library. */
#ifndef ARENA_WALLS_H
#define ARENA_WALLS_H

#include <cantrip/world.h>

CT_BEGIN_DECLS

/* There is one set of walls at a time. */
ct_level walls_build(const ct_box *boxes, int count);
void walls_destroy(void);

CT_END_DECLS

#endif
