#include "dds.h"

#include "base/memory.h"
#include "blocks.h"
#include "header.h"

#include <math.h>
#include <string.h>

enum { HEADER_SIZE = 128, DX10_HEADER_SIZE = 148, AT_DXGI = 128, AT_ALPHA_MODE = 144 };
enum { AT_HEIGHT = 12, AT_WIDTH = 16, AT_FLAGS = 80, AT_CODE = 84, AT_BITS = 88, AT_MASKS = 92 };
enum { PREMULTIPLIED_MODE = 2, OPAQUE_MODE = 3 };
enum {
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_CODE = 0x4,
    HAS_PALETTE = 0x20,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000,
    HAS_BUMPS = 0x80000
};

typedef enum number_kind { UNSIGNED, SIGNED, HALF, FLOAT, INDEX } number_kind;

typedef struct format {
    /* The old header's names for it: four characters, or Direct3D 9's number as one. */
    char codes[2][5];
    uint8_t dxgi[3]; /* typeless, plain and sRGB all hold the same bytes */
    uint8_t size;    /* of a block, or else of a pixel */
    void (*decode_block)(const uint8_t *block, ct_color *pixels);
    uint64_t masks[4];
    number_kind kind;
    bool premultiplied;
} format;

#define WORD(n) (UINT64_C(0xFFFF) << 16 * (n))

static const format FORMATS[] = {
    {{"DXT1"}, {70, 71, 72}, 8, .decode_block = ct_decode_bc1},
    {{"DXT2"}, {0}, 16, ct_decode_bc2, .premultiplied = true},
    {{"DXT3"}, {73, 74, 75}, 16, .decode_block = ct_decode_bc2},
    {{"DXT4"}, {0}, 16, ct_decode_bc3, .premultiplied = true},
    {{"DXT5"}, {76, 77, 78}, 16, .decode_block = ct_decode_bc3},
    {{"BC4U", "ATI1"}, {79, 80}, 8, .decode_block = ct_decode_bc4},
    {{"BC4S"}, {81}, 8, .decode_block = ct_decode_signed_bc4},
    {{"BC5U", "ATI2"}, {82, 83}, 16, .decode_block = ct_decode_bc5},
    {{"BC5S"}, {84}, 16, .decode_block = ct_decode_signed_bc5},
    {{""}, {97, 98, 99}, 16, .decode_block = ct_decode_bc7},
    {{""}, {27, 28, 29}, 4, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
    {{""}, {87, 90, 91}, 4, .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {{""}, {88, 92, 93}, 4, .masks = {0xFF0000, 0xFF00, 0xFF}},
    {{""}, {23, 24}, 4, .masks = {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}},
    {{""}, {85}, 2, .masks = {0xF800, 0x7E0, 0x1F}},
    {{""}, {86}, 2, .masks = {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {{""}, {115}, 2, .masks = {0xF00, 0xF0, 0xF, 0xF000}},
    {{"\x24"}, {9, 11}, 8, .masks = {WORD(0), WORD(1), WORD(2), WORD(3)}},
    {{"\x71"}, {10}, 8, .masks = {WORD(0), WORD(1), WORD(2), WORD(3)}, HALF},
    {{""}, {48, 49}, 2, .masks = {0xFF, 0xFF00}},
    {{""}, {51}, 2, .masks = {0xFF, 0xFF00}, SIGNED},
    {{""}, {33, 35}, 4, .masks = {WORD(0), WORD(1)}},
    {{""}, {37}, 4, .masks = {WORD(0), WORD(1)}, SIGNED},
    {{"\x70"}, {34}, 4, .masks = {WORD(0), WORD(1)}, HALF},
    {{"\x73"}, {16}, 8, .masks = {WORD(0) | WORD(1), WORD(2) | WORD(3)}, FLOAT},
    {{""}, {60, 61}, 1, .masks = {0xFF, 0xFF, 0xFF}},
    {{""}, {53, 56}, 2, .masks = {WORD(0), WORD(0), WORD(0)}},
    {{"\x6F"}, {54}, 2, .masks = {WORD(0), WORD(0), WORD(0)}, HALF},
    {{"\x72"}, {41}, 4, .masks = {UINT32_MAX, UINT32_MAX, UINT32_MAX}, FLOAT},
    {{""}, {65}, 1, .masks = {[3] = 0xFF}},
};

static uint8_t channel(const format *form, uint64_t pixel, int index) {
    uint64_t mask = form->masks[index];
    bool is_alpha_only = !(form->masks[0] | form->masks[1] | form->masks[2]);
    if (!mask) return index == 3 || is_alpha_only ? 255 : 0;
    if (form->kind == SIGNED) pixel ^= mask & ~(mask >> 1);
    if (form->kind == SIGNED || form->kind == UNSIGNED) return ct_image_channel(pixel, mask);
    uint32_t bits = (uint32_t)((pixel & mask) / (mask & (0 - mask)));
    float level;
    memcpy(&level, &bits, sizeof level);
    if (form->kind == HALF)
        level = bits >> 15 ? 0 : ldexpf((float)(1024 + (bits & 1023)), (int)(bits >> 10) - 25);
    return level > 0 ? (uint8_t)lroundf(ct_min(level, 1) * 255) : 0;
}

static uint8_t divide_by_alpha(uint8_t level, uint8_t alpha) {
    return level >= alpha ? 255 : (uint8_t)((level * 255 + alpha / 2) / alpha);
}

static ct_color unpremultiply(ct_color c) {
    if (!c.a) return c;
    return (ct_color){divide_by_alpha(c.r, c.a), divide_by_alpha(c.g, c.a),
                      divide_by_alpha(c.b, c.a), c.a};
}

static void decode_blocks(const format *form, const uint8_t *data, ct_image *image) {
    for (int top = 0; top < image->height; top += CT_BLOCK_SIDE) {
        for (int left = 0; left < image->width; left += CT_BLOCK_SIDE, data += form->size) {
            ct_color pixels[CT_BLOCK_PIXELS];
            form->decode_block(data, pixels);
            for (int i = 0; i < CT_BLOCK_PIXELS; i++) {
                int x = left + i % CT_BLOCK_SIDE, y = top + i / CT_BLOCK_SIDE;
                if (x < image->width && y < image->height)
                    image->pixels[y * image->width + x] = pixels[i];
            }
        }
    }
}

static void decode_pixels(const format *form, const uint8_t *palette, const uint8_t *data,
                          ct_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, data += form->size) {
        uint64_t p = ct_image_number(data, form->size);
        if (form->kind == INDEX) {
            memcpy(&image->pixels[i], palette + p * sizeof(ct_color), sizeof(ct_color));
        } else {
            image->pixels[i] = (ct_color){channel(form, p, 0), channel(form, p, 1),
                                          channel(form, p, 2), channel(form, p, 3)};
        }
    }
}

/* Its size is 0 if there is none. */
static format named_format(const uint8_t *bytes, bool is_dx10) {
    uint64_t dxgi = is_dx10 ? ct_image_number(bytes + AT_DXGI, 4) : 0;
    for (const format *form = FORMATS; form < FORMATS + CT_COUNT_OF(FORMATS); form++) {
        for (int i = 0; i < 3; i++) {
            if (dxgi && form->dxgi[i] == dxgi) return *form;
            if (i < 2 && *form->codes[i] && memcmp(bytes + AT_CODE, form->codes[i], 4) == 0)
                return *form;
        }
    }
    return (format){0};
}

static format masked_format(const uint8_t *bytes, uint32_t flags) {
    uint64_t bits = ct_image_number(bytes + AT_BITS, 4);
    if (flags & HAS_PALETTE && bits == 8) return (format){.size = 1, .kind = INDEX};
    if (!(flags & (HAS_RGB | HAS_LUMINANCE | ALPHA_ONLY | HAS_BUMPS)) || bits > 32 || bits % 8)
        return (format){0};
    format form = {.size = (uint8_t)(bits / 8), .kind = flags & HAS_BUMPS ? SIGNED : UNSIGNED};
    for (size_t i = 0; i < 4; i++) form.masks[i] = ct_image_number(bytes + AT_MASKS + 4 * i, 4);
    if (flags & HAS_LUMINANCE && !form.masks[1]) form.masks[1] = form.masks[2] = form.masks[0];
    if (!(flags & (HAS_ALPHA | ALPHA_ONLY))) form.masks[3] = 0;
    return form;
}

ct_result ct_dds_decode(const uint8_t *bytes, size_t size, ct_image *image, ct_error *error) {
    if (size < HEADER_SIZE) return ct_image_fail_short(error);
    uint64_t width = ct_image_number(bytes + AT_WIDTH, 4);
    uint64_t height = ct_image_number(bytes + AT_HEIGHT, 4);
    ct_result result = ct_image_check_size(width, height, error);
    if (result != CT_OK) return result;
    uint32_t flags = (uint32_t)ct_image_number(bytes + AT_FLAGS, 4);
    bool is_dx10 = flags & HAS_CODE && memcmp(bytes + AT_CODE, "DX10", 4) == 0;
    if (is_dx10 && size < DX10_HEADER_SIZE) return ct_image_fail_short(error);
    const format form =
        flags & HAS_CODE ? named_format(bytes, is_dx10) : masked_format(bytes, flags);
    if (form.size == 0) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED,
                       "this DDS %s is not read; save it as BC1 to BC5, BC7 or RGBA",
                       flags & HAS_CODE ? "compression" : "pixel format");
    }
    size_t start = is_dx10 ? DX10_HEADER_SIZE
                           : HEADER_SIZE + (form.kind == INDEX ? 256 * sizeof(ct_color) : 0);
    uint64_t items = form.decode_block
                         ? (width + 3) / CT_BLOCK_SIDE * ((height + 3) / CT_BLOCK_SIDE)
                         : width * height;
    if (size < start + items * form.size) return ct_image_fail_short(error);
    size_t count = (size_t)(width * height);
    *image = (ct_image){(int)width, (int)height, ct_allocate(NULL, count, sizeof(ct_color))};
    if (!image->pixels) return ct_fail_memory(error);
    if (form.decode_block) {
        decode_blocks(&form, bytes + start, image);
    } else {
        decode_pixels(&form, bytes + HEADER_SIZE, bytes + start, image);
    }
    int alpha_mode = is_dx10              ? bytes[AT_ALPHA_MODE] & 7
                     : form.premultiplied ? PREMULTIPLIED_MODE
                                          : 0;
    for (size_t i = 0; alpha_mode == PREMULTIPLIED_MODE && i < count; i++)
        image->pixels[i] = unpremultiply(image->pixels[i]);
    for (size_t i = 0; alpha_mode == OPAQUE_MODE && i < count; i++) image->pixels[i].a = 255;
    return CT_OK;
}
