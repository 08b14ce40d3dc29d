/* Block compression. Each function decodes 4 by 4 pixels. */
#ifndef CT_IMAGE_BLOCKS_H
#define CT_IMAGE_BLOCKS_H

#include "cantrip/image.h"

enum { CT_BLOCK_SIDE = 4, CT_BLOCK_PIXELS = 16 };

void ct_decode_bc1(const uint8_t *block, ct_color *pixels);
void ct_decode_bc2(const uint8_t *block, ct_color *pixels);
void ct_decode_bc3(const uint8_t *block, ct_color *pixels);
/* One channel is grey, and two are red and green. A signed 0 is 128. */
void ct_decode_bc4(const uint8_t *block, ct_color *pixels);
void ct_decode_signed_bc4(const uint8_t *block, ct_color *pixels);
void ct_decode_bc5(const uint8_t *block, ct_color *pixels);
void ct_decode_signed_bc5(const uint8_t *block, ct_color *pixels);
void ct_decode_bc7(const uint8_t *block, ct_color *pixels);

#endif
