/* BC7: a block has one to three subsets of its pixels, each on a line between two colours. */
#include "blocks.h"

/* The bits of each field, by mode. */
static const struct mode {
    uint8_t subsets, partition, rotation, selector, color, alpha, own_low, shared_low, index,
        second_index;
} MODES[8] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
              {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
              {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
              {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

/* Each pixel's subset in two bits, for two subsets and for three. */
static const uint32_t PARTITIONS[2][64] = {
    {0x50505050, 0x40404040, 0x54545454, 0x54505040, 0x50404000, 0x55545450, 0x55545040,
     0x54504000, 0x50400000, 0x55555450, 0x55544000, 0x54400000, 0x55555440, 0x55550000,
     0x55555500, 0x55000000, 0x55150100, 0x00004054, 0x15010000, 0x00405054, 0x00004050,
     0x15050100, 0x05010000, 0x40505054, 0x00404050, 0x05010100, 0x14141414, 0x05141450,
     0x01155440, 0x00555500, 0x15014054, 0x05414150, 0x44444444, 0x55005500, 0x11441144,
     0x05055050, 0x05500550, 0x11114444, 0x41144114, 0x44111144, 0x15055054, 0x01055040,
     0x05041050, 0x05455150, 0x14414114, 0x50050550, 0x41411414, 0x00141400, 0x00041504,
     0x00105410, 0x10541000, 0x04150400, 0x50410514, 0x41051450, 0x05415014, 0x14054150,
     0x41050514, 0x41505014, 0x40011554, 0x54150140, 0x50505500, 0x00555050, 0x15151010,
     0x54540404},
    {0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0,
     0x5A5A5050, 0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4,
     0xA9A59450, 0x2A0A4250, 0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454,
     0x6A6A4040, 0xA4A45000, 0x1A1A0500, 0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400,
     0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200, 0xA9A58000, 0x5090A0A8, 0xA8A09050,
     0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50, 0x500AA550, 0xAAAA4444,
     0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600, 0xAA444444,
     0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
     0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44,
     0x2A4A5254}};

/* The pixel of each further subset whose index has one bit less, as hex digits: the second of two,
 * the second of three and the third of three. */
static const char ANCHORS[3][65] = {
    "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f",
    "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33",
    "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8"};

typedef struct bits {
    const uint8_t *block;
    int at;
} bits;

static int take(bits *in, int count) {
    int value = 0;
    for (int i = 0; i < count; i++, in->at++)
        value |= (in->block[in->at / 8] >> in->at % 8 & 1) << i;
    return value;
}

static bool is_anchor(const struct mode *mode, int partition, int pixel) {
    char digit = "0123456789abcdef"[pixel];
    if (mode->subsets == 2 && ANCHORS[0][partition] == digit) return true;
    return pixel == 0 || (mode->subsets == 3 &&
                          (ANCHORS[1][partition] == digit || ANCHORS[2][partition] == digit));
}

static void read_ends(bits *in, const struct mode *mode, int ends[6][4]) {
    int count = 2 * mode->subsets, has_low = mode->own_low | mode->shared_low, low = 0;
    for (int channel = 0; channel < 4; channel++) {
        for (int i = 0; i < count; i++)
            ends[i][channel] = take(in, channel < 3 ? mode->color : mode->alpha);
    }
    for (int i = 0; i < count; i++) {
        if (mode->own_low || (mode->shared_low && i % 2 == 0)) low = take(in, 1);
        for (int channel = 0; channel < 4; channel++) {
            int width = (channel < 3 ? mode->color : mode->alpha) + has_low;
            int high = (ends[i][channel] << has_low | low) << (8 - width);
            ends[i][channel] = channel == 3 && !mode->alpha ? 255 : high | high >> width;
        }
    }
}

/* An index as a share of 64. */
static int weight_of(int index, int width) {
    int last = (1 << width) - 1;
    return (64 * index + last / 2) / last;
}

void ct_decode_bc7(const uint8_t *block, ct_color *pixels) {
    bits in = {block, 0};
    int number = 0;
    while (number < 8 && !take(&in, 1)) number++;
    for (int i = 0; i < CT_BLOCK_PIXELS; i++) pixels[i] = (ct_color){0};
    if (number == 8) return; /* reserved */
    const struct mode *mode = &MODES[number];
    int partition = take(&in, mode->partition), rotation = take(&in, mode->rotation);
    int selector = take(&in, mode->selector), ends[6][4] = {{0}}, weights[2][CT_BLOCK_PIXELS];
    read_ends(&in, mode, ends);
    for (int set = 0; set < 2; set++) {
        int width = set ? mode->second_index : mode->index;
        for (int i = 0; i < CT_BLOCK_PIXELS; i++) {
            weights[set][i] =
                width ? weight_of(take(&in, width - is_anchor(mode, partition, i)), width)
                      : weights[0][i];
        }
    }
    for (int i = 0; i < CT_BLOCK_PIXELS; i++) {
        size_t subset =
            mode->subsets > 1 ? PARTITIONS[mode->subsets - 2][partition] >> 2 * i & 3 : 0;
        uint8_t levels[4];
        for (int channel = 0; channel < 4; channel++) {
            int weight = weights[(channel == 3) != selector][i];
            /* A rotation swaps alpha with one of the colours. */
            int to = !rotation                 ? channel
                     : channel == 3            ? rotation - 1
                     : channel == rotation - 1 ? 3
                                               : channel;
            levels[to] = (uint8_t)(((64 - weight) * ends[2 * subset][channel] +
                                    weight * ends[2 * subset + 1][channel] + 32) >>
                                   6);
        }
        pixels[i] = (ct_color){levels[0], levels[1], levels[2], levels[3]};
    }
}
