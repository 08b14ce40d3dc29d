/* What the decoders share in reading a header. */
#ifndef CT_IMAGE_HEADER_H
#define CT_IMAGE_HEADER_H

#include "base/error.h"
#include "cantrip/image.h"

/* A little-endian number of up to 8 bytes. */
static inline uint64_t ct_image_number(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number |= (uint64_t)bytes[i] << (8 * i);
    return number;
}

/* The bits under a mask, stretched to 0 to 255. */
static inline uint8_t ct_image_channel(uint64_t pixel, uint64_t mask) {
    for (; mask > UINT32_MAX; mask >>= 8) pixel >>= 8;
    return mask ? (uint8_t)(((pixel & mask) * 255 + mask / 2) / mask) : 0;
}

static inline ct_result ct_image_check_size(uint64_t width, uint64_t height, ct_error *error) {
    if (!width || !height) return ct_fail(error, CT_ERROR_INVALID, "the image has no pixels");
    if (width <= CT_MAX_IMAGE_SIDE && height <= CT_MAX_IMAGE_SIDE) return CT_OK;
    return ct_fail(error, CT_ERROR_LIMIT,
                   "the image is %llu by %llu pixels; the limit is %d a side",
                   (unsigned long long)width, (unsigned long long)height, CT_MAX_IMAGE_SIDE);
}

static inline ct_result ct_image_fail_short(ct_error *error) {
    return ct_fail(error, CT_ERROR_INVALID, "the file ends before its image does");
}

#endif
