#include "blocks.h"

#include "header.h"

static ct_color from_565(uint32_t c) {
    return (ct_color){ct_image_channel(c, 0xF800), ct_image_channel(c, 0x7E0),
                      ct_image_channel(c, 0x1F), 255};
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
    for (int i = 0; i < CT_BLOCK_PIXELS; i++) pixels[i] = palette[(choices >> (2 * i)) & 3];
}

/* A signed end is moved up by 128, and -128 is -127. */
static void decode_levels(const uint8_t *block, bool is_signed, uint8_t *levels) {
    uint8_t palette[8] = {block[0], block[1], [6] = is_signed, [7] = 255};
    for (int i = 0; is_signed && i < 2; i++) palette[i] ^= 0x80;
    int parts = palette[0] > palette[1] ? 7 : 5;
    for (int i = 0; is_signed && i < 2; i++) palette[i] += palette[i] == 0;
    for (int i = 1; i < parts; i++) palette[i + 1] = weigh(palette[0], parts - i, palette[1], i);
    uint64_t choices = ct_image_number(block + 2, 6);
    for (int i = 0; i < CT_BLOCK_PIXELS; i++) levels[i] = palette[(choices >> (3 * i)) & 7];
}

static void decode_channels(const uint8_t *block, int count, bool is_signed, ct_color *pixels) {
    uint8_t red[CT_BLOCK_PIXELS], green[CT_BLOCK_PIXELS];
    decode_levels(block, is_signed, red);
    decode_levels(count == 2 ? block + 8 : block, is_signed, green);
    for (int i = 0; i < CT_BLOCK_PIXELS; i++)
        pixels[i] = (ct_color){red[i], green[i], count == 2 ? 0 : red[i], 255};
}

void ct_decode_bc1(const uint8_t *block, ct_color *pixels) {
    decode_colors(block, true, pixels);
}

void ct_decode_bc2(const uint8_t *block, ct_color *pixels) {
    decode_colors(block + 8, false, pixels);
    uint64_t levels = ct_image_number(block, 8);
    for (int i = 0; i < CT_BLOCK_PIXELS; i++)
        pixels[i].a = (uint8_t)(((levels >> (4 * i)) & 15) * 17);
}

void ct_decode_bc3(const uint8_t *block, ct_color *pixels) {
    uint8_t levels[CT_BLOCK_PIXELS];
    decode_colors(block + 8, false, pixels);
    decode_levels(block, false, levels);
    for (int i = 0; i < CT_BLOCK_PIXELS; i++) pixels[i].a = levels[i];
}

void ct_decode_bc4(const uint8_t *block, ct_color *pixels) {
    decode_channels(block, 1, false, pixels);
}

void ct_decode_signed_bc4(const uint8_t *block, ct_color *pixels) {
    decode_channels(block, 1, true, pixels);
}

void ct_decode_bc5(const uint8_t *block, ct_color *pixels) {
    decode_channels(block, 2, false, pixels);
}

void ct_decode_signed_bc5(const uint8_t *block, ct_color *pixels) {
    decode_channels(block, 2, true, pixels);
}
