/* Soft pictures that take the place of missing textures. */
#ifndef CT_GL_STAND_IN_H
#define CT_GL_STAND_IN_H

#include "cantrip/draw.h"
#include "cantrip/image.h"

/* Paints one that suits the material's use, sheet and pass, and any telling word in its texture's
 * name. Alpha holds the shape. False if memory runs out. */
bool ct_stand_in_paint(const ct_material *material, ct_image *image);

/* Equal for materials that get the same picture; never 0. */
uint64_t ct_stand_in_key(const ct_material *material);

#endif
