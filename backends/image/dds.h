/* DirectDraw surfaces, whose compressed blocks OpenGL ES does not promise to read. */
#ifndef CT_IMAGE_DDS_H
#define CT_IMAGE_DDS_H

#include "cantrip/image.h"

/* `bytes` begin with "DDS ". */
ct_result ct_dds_decode(const uint8_t *bytes, size_t size, ct_image *image, ct_error *error);

#endif
