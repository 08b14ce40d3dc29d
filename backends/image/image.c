/* stb_image decodes all but DDS. It takes a file's sizes on trust and pads a short one with zeros,
 * so each header is measured here first. */
#include "cantrip/image.h"

#include "base/memory.h"
#include "dds.h"
#include "header.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { TGA_HEADER_SIZE = 18, TGA_PACKED = 8, BMP_HEADER_SIZE = 34, BMP_OLD_INFO_SIZE = 12 };
enum { TGA_MAPPED = 1, TGA_COLOR = 2, TGA_GREY = 3 };
enum { TGA_ALPHA_BITS = 0xF, TGA_RIGHT_TO_LEFT = 0x10 };
/* Neither deflate nor JPEG's shortest codes get more pixels than this out of one byte. */
enum { MOST_PIXELS_A_BYTE = 1032 * 8 };

static bool begins(const uint8_t *bytes, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool is_tga(const uint8_t *bytes, size_t size) {
    if (size < TGA_HEADER_SIZE) return false;
    int type = bytes[2] & ~TGA_PACKED, bits = bytes[16];
    bool whole_bytes = bits == 15 || (bits && bits <= 32 && bits % 8 == 0);
    return bytes[1] <= 1 && type >= 1 && type <= 3 && whole_bytes;
}

static ct_result measure_tga(const uint8_t *bytes, size_t size, ct_error *error) {
    uint64_t width = ct_image_number(bytes + 12, 2), height = ct_image_number(bytes + 14, 2);
    ct_result result = ct_image_check_size(width, height, error);
    if (result != CT_OK) return result;
    uint64_t palette = bytes[1] ? ct_image_number(bytes + 5, 2) * ((bytes[7] + 7) / 8) : 0;
    uint64_t at = TGA_HEADER_SIZE + bytes[0] + palette, step = (bytes[16] + 7) / 8;
    uint64_t left = width * height;
    if (!(bytes[2] & TGA_PACKED))
        return at + left * step <= size ? CT_OK : ct_image_fail_short(error);
    while (left && at < size) {
        uint64_t run = (bytes[at] & 0x7F) + 1;
        at += 1 + (bytes[at] & 0x80 ? step : run * step);
        left -= run < left ? run : left;
    }
    return !left && at <= size ? CT_OK : ct_image_fail_short(error);
}

static ct_result measure_bmp(const uint8_t *bytes, size_t size, ct_error *error) {
    if (size < BMP_HEADER_SIZE) return ct_image_fail_short(error);
    int field = ct_image_number(bytes + 14, 4) == BMP_OLD_INFO_SIZE ? 2 : 4;
    uint64_t width = ct_image_number(bytes + 18, field);
    uint64_t height = (uint64_t)llabs((int32_t)ct_image_number(bytes + 18 + field, field));
    ct_result result = ct_image_check_size(width, height, error);
    if (result != CT_OK) return result;
    uint64_t row_size = (width * ct_image_number(bytes + 20 + 2 * field, 2) + 31) / 32 * 4;
    uint64_t packing = field == 4 ? ct_image_number(bytes + 30, 4) : 0;
    if (packing == 1 || packing == 2) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "a run-length BMP is not read; save it without compression");
    }
    bool whole = ct_image_number(bytes + 10, 4) + row_size * height <= size;
    return whole ? CT_OK : ct_image_fail_short(error);
}

static ct_result fail_damaged(ct_error *error) {
    return ct_fail(error, CT_ERROR_INVALID, "the image is damaged or cut short");
}

static ct_result measure_compressed(const uint8_t *bytes, size_t size, ct_error *error) {
    int width = 0, height = 0;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) return fail_damaged(error);
    ct_result result = ct_image_check_size((uint64_t)width, (uint64_t)height, error);
    if (result != CT_OK) return result;
    return (size_t)width * height / MOST_PIXELS_A_BYTE <= size ? CT_OK : ct_image_fail_short(error);
}

static ct_result measure(const uint8_t *bytes, size_t size, ct_error *error) {
    if (!size) return ct_fail(error, CT_ERROR_INVALID, "the file is empty");
    if (size > INT_MAX) return ct_fail(error, CT_ERROR_LIMIT, "the file is over 2 GiB");
    if (begins(bytes, size, "BM")) return measure_bmp(bytes, size, error);
    if (begins(bytes, size, "\x89PNG") || begins(bytes, size, "\xFF\xD8")) {
        return measure_compressed(bytes, size, error);
    }
    if (is_tga(bytes, size)) return measure_tga(bytes, size, error);
    return ct_fail(error, CT_ERROR_INVALID, "not a DDS, TGA, BMP, PNG or JPEG image");
}

/* stb_image drops the alpha of 16-bit colours, so a copy is read as grey with alpha. There a
 * pixel's high byte is the alpha, and a palette's colours are made black or white for it. */
static ct_result add_tga_alpha_bit(const uint8_t *bytes, size_t size, ct_image *image,
                                   ct_error *error) {
    uint8_t *grey = ct_allocate(NULL, size, 1), *pairs = NULL;
    bool is_mapped = bytes[1];
    if (grey) {
        memcpy(grey, bytes, size);
        if (!is_mapped) grey[2] |= TGA_GREY;
        uint8_t *color = grey + TGA_HEADER_SIZE + bytes[0];
        for (size_t left = is_mapped ? ct_image_number(bytes + 5, 2) : 0; left; left--, color += 2)
            memset(color, color[1] & 0x80 ? 0xFF : 0, 2);
        pairs = stbi_load_from_memory(grey, (int)size, &(int){0}, &(int){0}, NULL, STBI_grey_alpha);
    }
    for (size_t i = 0; pairs && i < (size_t)image->width * image->height; i++)
        image->pixels[i].a = pairs[2 * i + !is_mapped] & 0x80 ? 255 : 0;
    ct_result result = pairs ? CT_OK : ct_fail_memory(error);
    ct_release(NULL, grey);
    ct_release(NULL, pairs);
    return result;
}

/* Of a TGA's descriptor, stb_image heeds only the order of the rows. */
static ct_result finish_tga(const uint8_t *bytes, size_t size, ct_image *image, ct_error *error) {
    int type = bytes[2] & ~TGA_PACKED;
    int bits = type == TGA_COLOR ? bytes[16] : type == TGA_MAPPED && bytes[7] == 16 ? 16 : 0;
    bool has_alpha = bytes[17] & TGA_ALPHA_BITS;
    ct_result result =
        bits == 16 && has_alpha ? add_tga_alpha_bit(bytes, size, image, error) : CT_OK;
    for (int y = 0; y < image->height; y++) {
        ct_color *row = image->pixels + (size_t)y * image->width;
        for (int x = 0; bits == 32 && !has_alpha && x < image->width; x++) row[x].a = 255;
        for (int x = 0; bytes[17] & TGA_RIGHT_TO_LEFT && x < image->width / 2; x++) {
            ct_color left = row[x];
            row[x] = row[image->width - 1 - x];
            row[image->width - 1 - x] = left;
        }
    }
    return result;
}

static ct_result decode(const uint8_t *bytes, size_t size, ct_image *image, ct_error *error) {
    if (begins(bytes, size, "DDS ")) return ct_dds_decode(bytes, size, image, error);
    ct_result result = measure(bytes, size, error);
    if (result != CT_OK) return result;
    /* Its blocks come from malloc, as the DDS decoder's do. */
    image->pixels = (ct_color *)stbi_load_from_memory(bytes, (int)size, &image->width,
                                                      &image->height, NULL, STBI_rgb_alpha);
    if (!image->pixels) return fail_damaged(error);
    return is_tga(bytes, size) ? finish_tga(bytes, size, image, error) : CT_OK;
}

ct_result ct_image_decode(const void *bytes, size_t size, const char *name, ct_image *image,
                          ct_error *error) {
    *image = (ct_image){0};
    ct_result result = decode(bytes, size, image, error);
    if (result != CT_OK) {
        ct_image_free(image);
        if (name) ct_error_locate(error, name, 0);
    }
    return result;
}

void ct_image_free(ct_image *image) {
    ct_release(NULL, image->pixels);
    *image = (ct_image){0};
}
