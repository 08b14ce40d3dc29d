#include "gl/stand_in.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/name.h"

#include <string.h>

enum { LONE_CELL_PX = 128, SHEET_CELL_PX = 48, MOST_CELLS = 16 };

/* A point of one cell, with x and y from -1 to 1. */
typedef struct sample {
    float x, y, radius;
    uint64_t seed;
} sample;

typedef float shape(sample at);

static float smooth(float from, float to, float x) {
    float t = ct_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static float bell(float x, float width) {
    return expf(-x * x / (width * width));
}

static float lattice(uint64_t seed, int x, int y, int period) {
    uint64_t cell = (uint64_t)(x % period) * 1024 + (uint64_t)(y % period);
    return (float)(ct_hash_number(seed, cell) & 0xFFFF) / 0xFFFF;
}

/* From 0 to 1. It repeats every 2 along x and y, so that a tiled stand-in has no seam. */
static float noise(uint64_t seed, float x, float y, int period) {
    float u = (x + 1) / 2 * (float)period, v = (y + 1) / 2 * (float)period;
    int i = (int)u, j = (int)v;
    float s = smooth(0, 1, u - (float)i), t = smooth(0, 1, v - (float)j);
    return ct_mix(ct_mix(lattice(seed, i, j, period), lattice(seed, i + 1, j, period), s),
                  ct_mix(lattice(seed, i, j + 1, period), lattice(seed, i + 1, j + 1, period), s),
                  t);
}

static float billows(sample at) {
    return 0.55f * noise(at.seed, at.x, at.y, 4) + 0.3f * noise(at.seed + 1, at.x, at.y, 9) +
           0.15f * noise(at.seed + 2, at.x, at.y, 19);
}

static float glow(sample at) {
    return (0.6f * bell(at.radius, 0.22f) + 0.4f * bell(at.radius, 0.55f)) *
           smooth(1, 0.7f, at.radius);
}

static float cloud(sample at) {
    float lumps = billows(at);
    return smooth(1, 0.15f, at.radius + 0.5f * (1 - lumps) * at.radius) * (0.15f + 0.9f * lumps);
}

static float ring(sample at) {
    float rim = bell(at.radius - 0.78f, 0.05f) * 0.6f + bell(at.radius - 0.72f, 0.17f) * 0.3f;
    return rim * (0.7f + 0.5f * billows(at)) * smooth(1, 0.9f, at.radius);
}

static float rays(sample at) {
    float spoke = noise(at.seed, atan2f(at.y, at.x) / CT_PI, 0, 48);
    float beams = spoke * spoke * smooth(0.35f + 0.65f * spoke, 0, at.radius);
    return 0.7f * beams + 0.7f * bell(at.radius, 0.2f);
}

static float star(sample at) {
    float arms = bell(at.x, 0.06f) + bell(at.y, 0.06f);
    return 0.7f * arms * smooth(1, 0, at.radius) + 0.8f * glow(at);
}

/* Runs along x. */
static float band(sample at) {
    float streaks = noise(at.seed, at.x, at.y, 3) * 0.5f + noise(at.seed + 1, 0, at.y, 14) * 0.5f;
    return (0.5f * bell(at.y, 0.2f) + 0.7f * streaks * bell(at.y, 0.6f)) *
           smooth(1, 0.7f, fabsf(at.y));
}

static float trail(sample at) {
    return band((sample){at.y, at.x, at.radius, at.seed});
}

enum { GLOW, CLOUD, RING, RAYS, STAR, BAND, TRAIL, RIPPLE };
static shape *const SHAPES[] = {glow, cloud, ring, rays, star, band, trail, glow};

/* Artists name a texture, or its folder, for what it shows. */
static const struct {
    const char *word;
    int shape;
} HINTS[] = {
    {"circle", RING}, {"ring", RING},   {"wave", RING},   {"环", RING},    {"圈", RING},
    {"ray", RAYS},    {"flare", RAYS},  {"放射", RAYS},   {"star", STAR},  {"spark", STAR},
    {"星", STAR},     {"smoke", CLOUD}, {"cloud", CLOUD}, {"fire", CLOUD}, {"flame", CLOUD},
    {"dust", CLOUD},  {"烟", CLOUD},    {"火", CLOUD},    {"云", CLOUD},   {"雾", CLOUD},
};

static bool is_letter(char c) {
    return ct_fold_case(c) >= 'a' && ct_fold_case(c) <= 'z';
}

static bool word_begins_at(const char *path, size_t at, const char *word) {
    if (at && is_letter(word[0]) && is_letter(path[at - 1])) return false;
    size_t i = 0;
    while (word[i] && ct_fold_case(path[at + i]) == word[i]) i++;
    return !word[i];
}

static int cells(int count) {
    return count < 1 ? 1 : count > MOST_CELLS ? MOST_CELLS : count;
}

static int shape_for(const ct_material *material) {
    if (material->pass == CT_PASS_DISTORTION) return RIPPLE;
    if (material->texture_use == CT_TEXTURE_TRAIL) return TRAIL;
    if (material->texture_use == CT_TEXTURE_BAND) return BAND;
    /* From the end, so that the file's name counts before its folder's. */
    for (size_t at = strlen(material->texture); at-- > 0;) {
        for (int i = 0; i < CT_COUNT_OF(HINTS); i++) {
            if (word_begins_at(material->texture, at, HINTS[i].word)) return HINTS[i].shape;
        }
    }
    bool animated = cells(material->sheet_columns) * cells(material->sheet_rows) > 1;
    bool covers = material->blend.destination == CT_BLEND_INVERSE_SOURCE_ALPHA;
    return animated || covers ? CLOUD : GLOW;
}

uint64_t ct_stand_in_key(const ct_material *material) {
    return 1 + (uint64_t)shape_for(material) + ((uint64_t)cells(material->sheet_columns) << 8) +
           ((uint64_t)cells(material->sheet_rows) << 16);
}

static uint8_t level(float x) {
    return (uint8_t)lroundf(ct_clamp(x, 0, 1) * 255);
}

static ct_color paint(int kind, sample at) {
    if (kind == RIPPLE) {
        float push = sinf(at.radius * 4 * CT_PI) / 2;
        return (ct_color){level(0.5f + at.x * push), level(0.5f + at.y * push), 255,
                          level(smooth(1, 0.6f, at.radius))};
    }
    /* A pile of stand-ins tends to their own brightness, so that is not flat. */
    float cover = SHAPES[kind](at);
    uint8_t grey = level(0.62f + 0.5f * cover);
    return (ct_color){grey, grey, grey, level(cover)};
}

bool ct_stand_in_paint(const ct_material *material, ct_image *image) {
    int columns = cells(material->sheet_columns), rows = cells(material->sheet_rows);
    int side = columns * rows == 1 ? LONE_CELL_PX : SHEET_CELL_PX, kind = shape_for(material);
    *image = (ct_image){columns * side, rows * side, NULL};
    image->pixels = ct_allocate(NULL, (size_t)image->width * image->height, sizeof(ct_color));
    if (!image->pixels) return false;
    for (int row = 0; row < image->height; row++) {
        for (int column = 0; column < image->width; column++) {
            float x = 2 * (float)(column % side) / (float)(side - 1) - 1;
            float y = 2 * (float)(row % side) / (float)(side - 1) - 1;
            /* Every cell is alike, or a playing sheet would flicker. */
            image->pixels[row * image->width + column] =
                paint(kind, (sample){x, y, hypotf(x, y), 7});
        }
    }
    return true;
}
