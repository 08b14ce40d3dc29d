/* Images: decodes the files that textures come in. Link cantrip-image, which needs no OpenGL.
 *
 * Reads DDS (BC1 to BC5, BC7 and the usual uncompressed forms), TGA, BMP, PNG and JPEG. The
 * kind comes from the content. Any thread may call these.
 */
#ifndef CANTRIP_IMAGE_H
#define CANTRIP_IMAGE_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* A wider or taller image is refused with CT_ERROR_LIMIT. */
#define CT_MAX_IMAGE_SIDE 8192

typedef struct ct_image {
    int width, height;
    ct_color *pixels; /* row by row from the top left */
} ct_image;

/* Decodes the largest level of the first face. `name` is for the error's message. A file too short
 * for the size that it claims is refused before memory is taken. A failure leaves `image` empty. */
CT_API ct_result ct_image_decode(const void *bytes, size_t size, const char *name, ct_image *image,
                                 ct_error *error);
/* Frees the pixels and leaves the image empty. */
CT_API void ct_image_free(ct_image *image);

CT_END_DECLS

#endif
