#include "cantrip/image.h"

#include "harness/checks.h"
#include "targets/targets.h"

bool fuzz_image(fuzz_bytes input) {
    ct_error error = {0};
    ct_image image;
    if (ct_image_decode(input.at, input.size, "self.dds", &image, &error) != CT_OK) {
        fuzz_require_explained(&error);
        fuzz_require(!image.pixels, "a failure leaves the image empty", error.message);
        return false;
    }
    fuzz_require(image.width > 0 && image.width <= CT_MAX_IMAGE_SIDE && image.height > 0 &&
                     image.height <= CT_MAX_IMAGE_SIDE,
                 "an image's sides are within the limit", NULL);
    fuzz_touch(image.pixels, sizeof *image.pixels * (size_t)image.width * (size_t)image.height);
    ct_image_free(&image);
    return true;
}
