#include "effect/noise.h"

enum { CHANNELS = 2, CHANNELS_DRAWN = 3, MODULUS = 2147483647 };
#define FURTHEST_INPUT 1e15

static uint32_t draw(uint32_t *generator) {
    *generator = (uint32_t)((uint64_t)*generator * 16807 % MODULUS);
    return *generator;
}

static void fill_table(float *table, int size, uint32_t *generator) {
    for (int j = 0; j < size; j++) table[j] = (float)((int)(draw(generator) % 2001) - 1000) / 1000;
    float first = table[0];
    float before = table[size - 1];
    for (int j = 0; j < size; j++) {
        float value = table[j];
        table[j] = before / 4 + value / 2 + (j + 1 < size ? table[j + 1] : first) / 4;
        before = value;
    }
}

static void add_octaves(ct_noise *noise, const ct_noise_def *def, uint32_t *generator) {
    float weight = 1, total = 0;
    for (int wavelength = def->wavelength; wavelength > 0 && noise->octave_count < def->octaves &&
                                           noise->octave_count < CT_MOST_OCTAVES;
         wavelength /= 2) {
        noise->octaves[noise->octave_count++] =
            (ct_octave){draw(generator) % 1023, 1.0 / wavelength, weight};
        total += weight;
        weight *= def->persistence;
    }
    if (!isnormal(total)) noise->octave_count = 0;
    for (int i = 0; i < noise->octave_count; i++) {
        noise->octaves[i].weight *= fabsf(def->amplitude) / total;
    }
}

int ct_noise_seed(uint32_t bits) {
    return bits % MODULUS != 0 ? (int)(bits % MODULUS) : 1;
}

const ct_noise *ct_noise_create(const ct_noise_def *def, uint32_t seed, ct_arena *arena) {
    ct_noise *noise = ct_arena_allocate(arena, 1, sizeof *noise);
    int size = def->table_size;
    if (!noise || size <= 0) return noise;
    float *tables = ct_arena_allocate(arena, (size_t)size * CHANNELS, sizeof *tables);
    if (!tables) return NULL;

    uint32_t generator = (uint32_t)ct_noise_seed(def->seed > 0 ? (uint32_t)def->seed : seed);
    for (int i = 0; i < CHANNELS; i++) fill_table(tables + i * size, size, &generator);
    for (int i = CHANNELS * size; i < CHANNELS_DRAWN * size; i++) draw(&generator);
    add_octaves(noise, def, &generator);
    noise->tables = tables;
    noise->table_size = size;
    return noise;
}

float ct_noise_at(const ct_noise *noise, int channel, double x) {
    if (!(x >= 0 && x < FURTHEST_INPUT)) x = 0;
    float sum = 0;
    for (int i = 0; i < noise->octave_count; i++) {
        const float *table = noise->tables + channel * noise->table_size;
        double y = noise->octaves[i].offset + x * noise->octaves[i].per_wavelength;
        int64_t whole = (int64_t)y;
        int j = (int)(whole % noise->table_size);
        float next = table[j + 1 < noise->table_size ? j + 1 : 0];
        sum += noise->octaves[i].weight * fabsf(ct_mix(table[j], next, (float)(y - (double)whole)));
    }
    return sum;
}
