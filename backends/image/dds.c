#include "dds.h"

#include "base/memory.h"
#include "header.h"

#include <string.h>

enum { HEADER_SIZE = 128, BLOCK_SIDE = 4, BLOCK_PIXELS = 16 };
enum { AT_HEIGHT = 12, AT_WIDTH = 16, AT_FLAGS = 80, AT_CODE = 84, AT_BITS = 88, AT_MASKS = 92 };
enum {
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_CODE = 0x4,
    HAS_PALETTE = 0x20,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000
};

typedef enum alpha_coding { ALPHA_IN_COLORS, ALPHA_EXPLICIT, ALPHA_INTERPOLATED } alpha_coding;

typedef struct block_format {
    char code[5];
    alpha_coding alpha;
    bool premultiplied;
} block_format;

static const block_format BLOCK_FORMATS[] = {
    {"DXT1", ALPHA_IN_COLORS, false},    {"DXT2", ALPHA_EXPLICIT, true},
    {"DXT3", ALPHA_EXPLICIT, false},     {"DXT4", ALPHA_INTERPOLATED, true},
    {"DXT5", ALPHA_INTERPOLATED, false},
};

/* The bits under a mask, stretched to 0 to 255. */
static uint8_t channel(uint32_t pixel, uint32_t mask, uint8_t without_mask) {
    if (!mask) return without_mask;
    return (uint8_t)(((uint64_t)(pixel & mask) * 255 + mask / 2) / mask);
}

static ct_color from_565(uint32_t c) {
    return (ct_color){channel(c, 0xF800, 0), channel(c, 0x7E0, 0), channel(c, 0x1F, 0), 255};
}

static uint8_t weigh(int a, int a_parts, int b, int b_parts) {
    return (uint8_t)((a * a_parts + b * b_parts) / (a_parts + b_parts));
}

static ct_color weigh_colors(ct_color a, int a_parts, ct_color b) {
    return (ct_color){weigh(a.r, a_parts, b.r, 1), weigh(a.g, a_parts, b.g, 1),
                      weigh(a.b, a_parts, b.b, 1), 255};
}

static void decode_colors(const uint8_t *block, bool may_be_clear, ct_color *pixels) {
    uint32_t first = (uint32_t)ct_image_number(block, 2);
    uint32_t second = (uint32_t)ct_image_number(block + 2, 2);
    ct_color palette[4] = {from_565(first), from_565(second)};
    if (may_be_clear && first <= second) {
        palette[2] = weigh_colors(palette[0], 1, palette[1]);
    } else {
        palette[2] = weigh_colors(palette[0], 2, palette[1]);
        palette[3] = weigh_colors(palette[1], 2, palette[0]);
    }
    uint64_t choices = ct_image_number(block + 4, 4);
    for (int i = 0; i < BLOCK_PIXELS; i++) pixels[i] = palette[(choices >> (2 * i)) & 3];
}

static void decode_explicit_alpha(const uint8_t *block, ct_color *pixels) {
    uint64_t levels = ct_image_number(block, 8);
    for (int i = 0; i < BLOCK_PIXELS; i++) pixels[i].a = (uint8_t)(((levels >> (4 * i)) & 15) * 17);
}

static void decode_interpolated_alpha(const uint8_t *block, ct_color *pixels) {
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    int parts = block[0] > block[1] ? 7 : 5;
    for (int i = 1; i < parts; i++) palette[i + 1] = weigh(block[0], parts - i, block[1], i);
    uint64_t choices = ct_image_number(block + 2, 6);
    for (int i = 0; i < BLOCK_PIXELS; i++) pixels[i].a = palette[(choices >> (3 * i)) & 7];
}

static uint8_t divide_by_alpha(uint8_t level, uint8_t alpha) {
    return level >= alpha ? 255 : (uint8_t)((level * 255 + alpha / 2) / alpha);
}

static ct_color unpremultiply(ct_color c) {
    if (!c.a) return c;
    return (ct_color){divide_by_alpha(c.r, c.a), divide_by_alpha(c.g, c.a),
                      divide_by_alpha(c.b, c.a), c.a};
}

static size_t block_size(const block_format *format) {
    return format->alpha == ALPHA_IN_COLORS ? 8 : 16;
}

static void decode_block(const block_format *format, const uint8_t *block, ct_color *pixels) {
    decode_colors(block + block_size(format) - 8, format->alpha == ALPHA_IN_COLORS, pixels);
    if (format->alpha == ALPHA_EXPLICIT) decode_explicit_alpha(block, pixels);
    if (format->alpha == ALPHA_INTERPOLATED) decode_interpolated_alpha(block, pixels);
    for (int i = 0; format->premultiplied && i < BLOCK_PIXELS; i++) {
        pixels[i] = unpremultiply(pixels[i]);
    }
}

static ct_result take_pixels(ct_image *image, size_t needed, size_t present, ct_error *error) {
    if (present < needed) return ct_image_fail_short(error);
    image->pixels = ct_allocate(NULL, (size_t)image->width * image->height, sizeof(ct_color));
    return image->pixels ? CT_OK : ct_fail_memory(error);
}

static ct_result decode_blocks(const uint8_t *bytes, size_t size, ct_image *image,
                               ct_error *error) {
    const block_format *format = NULL;
    for (int i = 0; i < CT_COUNT_OF(BLOCK_FORMATS); i++) {
        if (memcmp(bytes + AT_CODE, BLOCK_FORMATS[i].code, 4) == 0) format = &BLOCK_FORMATS[i];
    }
    if (!format) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "this DDS compression is not read; save it as DXT1, DXT3 or DXT5");
    }
    int columns = (image->width + 3) / BLOCK_SIDE, rows = (image->height + 3) / BLOCK_SIDE;
    ct_result result =
        take_pixels(image, block_size(format) * columns * rows, size - HEADER_SIZE, error);
    for (int b = 0; result == CT_OK && b < columns * rows; b++) {
        ct_color pixels[BLOCK_PIXELS];
        decode_block(format, bytes + HEADER_SIZE + block_size(format) * b, pixels);
        for (int i = 0; i < BLOCK_PIXELS; i++) {
            int x = b % columns * BLOCK_SIDE + i % BLOCK_SIDE;
            int y = b / columns * BLOCK_SIDE + i / BLOCK_SIDE;
            if (x < image->width && y < image->height) {
                image->pixels[y * image->width + x] = pixels[i];
            }
        }
    }
    return result;
}

static ct_result decode_plain(const uint8_t *bytes, size_t size, uint32_t flags, ct_image *image,
                              ct_error *error) {
    uint64_t bits = ct_image_number(bytes + AT_BITS, 4);
    bool indexed = (flags & HAS_PALETTE) && bits == 8;
    bool masked = flags & (HAS_RGB | HAS_LUMINANCE | ALPHA_ONLY);
    if (!(indexed || masked) || !bits || bits > 32 || bits % 8) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "this DDS pixel format is not read; save it as RGB or RGBA");
    }
    uint32_t masks[4];
    for (int i = 0; i < 4; i++) masks[i] = (uint32_t)ct_image_number(bytes + AT_MASKS + 4 * i, 4);
    if (flags & HAS_LUMINANCE) masks[1] = masks[2] = masks[0];
    if (!(flags & (HAS_ALPHA | ALPHA_ONLY))) masks[3] = 0;
    uint8_t blank = flags & ALPHA_ONLY ? 255 : 0;

    size_t count = (size_t)image->width * image->height, step = bits / 8;
    size_t palette_size = indexed ? 256 * sizeof(ct_color) : 0;
    ct_result result = take_pixels(image, palette_size + count * step, size - HEADER_SIZE, error);
    for (size_t i = 0; result == CT_OK && i < count; i++) {
        const uint8_t *at = bytes + HEADER_SIZE + palette_size + i * step;
        uint32_t p = (uint32_t)ct_image_number(at, (int)step);
        if (indexed) {
            memcpy(&image->pixels[i], bytes + HEADER_SIZE + p * sizeof(ct_color), sizeof(ct_color));
        } else {
            image->pixels[i] = (ct_color){channel(p, masks[0], blank), channel(p, masks[1], blank),
                                          channel(p, masks[2], blank), channel(p, masks[3], 255)};
        }
    }
    return result;
}

ct_result ct_dds_decode(const uint8_t *bytes, size_t size, ct_image *image, ct_error *error) {
    if (size < HEADER_SIZE) return ct_image_fail_short(error);
    uint64_t width = ct_image_number(bytes + AT_WIDTH, 4);
    uint64_t height = ct_image_number(bytes + AT_HEIGHT, 4);
    ct_result result = ct_image_check_size(width, height, error);
    if (result != CT_OK) return result;
    *image = (ct_image){(int)width, (int)height, NULL};
    uint32_t flags = (uint32_t)ct_image_number(bytes + AT_FLAGS, 4);
    return flags & HAS_CODE ? decode_blocks(bytes, size, image, error)
                            : decode_plain(bytes, size, flags, image, error);
}
