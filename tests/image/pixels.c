/* Turns an image file on standard input into its pixels on standard output. */
#include "cantrip/image.h"

#include <stdio.h>

int main(void) {
    static unsigned char bytes[1 << 20];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    ct_image image;
    ct_error error = {0};
    if (ct_image_decode(bytes, size, "image", &image, &error) != CT_OK) {
        fputs(error.message, stderr);
        return 1;
    }
    fwrite(image.pixels, sizeof(ct_color), (size_t)image.width * image.height, stdout);
    ct_image_free(&image);
    return 0;
}
