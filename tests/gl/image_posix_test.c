#define _POSIX_C_SOURCE 200809L

#include "cantrip/image.h"

#include "base/memory.h"
#include "support/check.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Neither side is a whole number of DXT blocks. */
enum { WIDTH = 22, HEIGHT = 13, PIXELS = WIDTH * HEIGHT, BLOCKS = 6 * 4, DDS_HEADER = 128 };
enum { DDS_ALPHA = 0x1, DDS_ALPHA_ONLY = 0x2, DDS_CODE = 0x4, DDS_PALETTE = 0x20, DDS_RGB = 0x40 };
enum { DDS_LUMINANCE = 0x20000 };

typedef struct file {
    uint8_t bytes[8192];
    size_t size;
} file;

/* Runs ImageMagick from standard input to standard output. */
static file convert(const file *input, const char *const *arguments) {
    FILE *in = tmpfile(), *out = tmpfile();
    assert_true(in && out);
    assert_int_equal(fwrite(input->bytes, 1, input->size, in), input->size);
    rewind(in);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    assert_int_equal(
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    rewind(out);
    file output;
    output.size = fread(output.bytes, 1, sizeof output.bytes, out);
    fclose(in);
    fclose(out);
    return output;
}

static void assert_reads_as_imagemagick_does(const file *image_file, const char *kind, int slack) {
    char source[16];
    snprintf(source, sizeof source, "%s:-", kind);
    file expected = convert(image_file, (const char *[]){"convert", source, "-auto-orient",
                                                         "-depth", "8", "rgba:-", NULL});
    ct_image image;
    ct_error error = {0};
    if (ct_image_decode(image_file->bytes, image_file->size, kind, &image, &error) != CT_OK) {
        fail_msg("%s", error.message);
    }
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    assert_int_equal(expected.size, 4 * PIXELS);
    for (int i = 0; i < 4 * PIXELS; i++) {
        assert_near(((const uint8_t *)image.pixels)[i], expected.bytes[i], slack);
    }
    ct_image_free(&image);
}

static const struct {
    const char *kind, *option, *value;
    int slack;
} SAMPLES[] = {
    {"dds", "-define", "dds:compression=dxt1", 1},
    {"dds", "-define", "dds:compression=dxt5", 1},
    {"dds", "-define", "dds:compression=none", 0},
    {"tga", "-compress", "none", 0},
    {"tga", "-compress", "rle", 0},
    {"tga", "-type", "grayscale", 0},
    {"bmp", "-alpha", "on", 0},
    {"bmp3", "-alpha", "off", 0},
    {"png", "-alpha", "on", 0},
    {"png", "-type", "palette", 0},
    {"jpeg", "-sampling-factor", "1x1", 3},
};

static file sample(int index) {
    file pixels = {.size = 4 * PIXELS};
    for (int i = 0; i < PIXELS; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        ct_color color = {(uint8_t)(x / 2 * 22), (uint8_t)(y * 19), (uint8_t)(x < 9 ? 30 : 220),
                          (uint8_t)(255 - 15 * y)};
        memcpy(pixels.bytes + 4 * i, &color, 4);
    }
    char destination[16];
    snprintf(destination, sizeof destination, "%s:-", SAMPLES[index].kind);
    return convert(&pixels, (const char *[]){"convert", "-size", "22x13", "-depth", "8", "rgba:-",
                                             "-define", "dds:mipmaps=0", SAMPLES[index].option,
                                             SAMPLES[index].value, destination, NULL});
}

static void put(file *f, size_t at, uint32_t number) {
    for (int i = 0; i < 4; i++) f->bytes[at + i] = (uint8_t)(number >> (8 * i));
}

static file dds(uint32_t width, uint32_t height, uint32_t flags, const char *code,
                size_t data_size) {
    file f = {"DDS ", DDS_HEADER + data_size};
    const uint32_t fields[][2] = {{4, 124}, {8, 0x1007}, {12, height}, {16, width},
                                  {76, 32}, {80, flags}, {108, 0x1000}};
    for (int i = 0; i < CT_COUNT_OF(fields); i++) put(&f, fields[i][0], fields[i][1]);
    for (int i = 0; code[i]; i++) f.bytes[84 + i] = (uint8_t)code[i];
    return f;
}

static uint32_t first_pixel(const file *f) {
    ct_image image;
    assert_int_equal(ct_image_decode(f->bytes, f->size, "a.dds", &image, NULL), CT_OK);
    uint32_t argb = argb_of(image.pixels[0]);
    ct_image_free(&image);
    return argb;
}

/* From a block of exactly that size, so that the sanitizer sees any read past it. */
static ct_result decode_copy(const file *f, size_t size, ct_error *error) {
    uint8_t *copy = malloc(size ? size : 1);
    assert_non_null(copy);
    memcpy(copy, f->bytes, size);
    ct_image image;
    ct_result result = ct_image_decode(copy, size, "bad.tex", &image, error);
    assert_true((result == CT_OK) == (image.pixels != NULL));
    ct_image_free(&image);
    free(copy);
    return result;
}

TEST(files_read_as_imagemagick_reads_them_and_not_when_cut_short) {
    for (int i = 0; i < CT_COUNT_OF(SAMPLES); i++) {
        file f = sample(i);
        assert_reads_as_imagemagick_does(&f, SAMPLES[i].kind, SAMPLES[i].slack);
        /* A PNG's closing chunk holds nothing. */
        size_t needed = strcmp(SAMPLES[i].kind, "png") == 0 ? f.size - 12 : f.size;
        for (size_t size = 0; size < needed; size++) {
            ct_error error = {0};
            assert_int_not_equal(decode_copy(&f, size, &error), CT_OK);
            assert_contains(error.message, "bad.tex: ");
        }
    }
}

TEST(random_blocks_decode_as_imagemagick_decodes_them) {
    ct_random random = ct_random_seed(3, 0);
    const char *codes[] = {"DXT1", "DXT3", "DXT5"};
    for (int i = 0; i < 3; i++) {
        file f = dds(WIDTH, HEIGHT, DDS_CODE, codes[i], BLOCKS * (i == 0 ? 8 : 16));
        for (size_t at = DDS_HEADER; at < f.size; at += 4) put(&f, at, ct_random_bits(&random));
        assert_reads_as_imagemagick_does(&f, "dds", 1);
    }
}

TEST(dxt2_and_dxt4_are_divided_by_their_alpha) {
    file two = dds(1, 1, DDS_CODE, "DXT2", 16), four = dds(1, 1, DDS_CODE, "DXT4", 16);
    two.bytes[DDS_HEADER] = 0x8;
    four.bytes[DDS_HEADER] = 0x88;
    put(&two, DDS_HEADER + 8, 8 << 11); /* red 8 of 31 is 66, and 66 / 0x88 is 124 / 255 */
    put(&four, DDS_HEADER + 8, 8 << 11);
    assert_int_equal(first_pixel(&two), 0x887C0000);
    assert_int_equal(first_pixel(&four), 0x887C0000);
}

TEST(uncompressed_dds_follows_its_masks) {
    const struct {
        uint32_t flags, bits, masks[4], stored, argb;
    } forms[] = {
        {DDS_RGB, 16, {0xF800, 0x7E0, 0x1F, 0}, 0xF810, 0xFFFF0084},
        {DDS_RGB | DDS_ALPHA, 16, {0xF00, 0xF0, 0xF, 0xF000}, 0x1234, 0x11223344},
        {DDS_RGB | DDS_ALPHA, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}, 0x03E0, 0x0000FF00},
        {DDS_RGB, 24, {0xFF0000, 0xFF00, 0xFF, 0}, 0x123456, 0xFF123456},
        {DDS_RGB, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, 0x00123456, 0xFF563412},
        {DDS_LUMINANCE | DDS_ALPHA, 16, {0xFF, 0, 0, 0xFF00}, 0x8040, 0x80404040},
        {DDS_ALPHA_ONLY, 8, {0, 0, 0, 0xFF}, 0x40, 0x40FFFFFF},
    };
    for (int i = 0; i < CT_COUNT_OF(forms); i++) {
        file f = dds(1, 1, forms[i].flags, "", forms[i].bits / 8);
        put(&f, 88, forms[i].bits);
        for (int k = 0; k < 4; k++) put(&f, 92 + 4 * k, forms[i].masks[k]);
        put(&f, DDS_HEADER, forms[i].stored);
        assert_int_equal(first_pixel(&f), forms[i].argb);
    }
    file indexed = dds(1, 1, DDS_PALETTE, "", 1025);
    put(&indexed, 88, 8);
    put(&indexed, DDS_HEADER + 4 * 255, 0x80332211);
    indexed.bytes[DDS_HEADER + 1024] = 255;
    assert_int_equal(first_pixel(&indexed), 0x80112233);
}

TEST(sizes_that_the_file_cannot_hold_are_refused) {
    ct_error error = {0};
    file huge = dds(0xFFFFFFFF, 0xFFFFFFFF, DDS_CODE, "DXT1", 8);
    assert_int_equal(decode_copy(&huge, huge.size, &error), CT_ERROR_LIMIT);
    assert_contains(error.message, "8192");
    file hollow = dds(8192, 8192, DDS_CODE, "DXT1", 8), flat = dds(0, 4, DDS_CODE, "DXT1", 8);
    assert_int_equal(decode_copy(&hollow, hollow.size, NULL), CT_ERROR_INVALID);
    assert_int_equal(decode_copy(&flat, flat.size, NULL), CT_ERROR_INVALID);
    file modern = dds(4, 4, DDS_CODE, "DX10", 36);
    assert_int_equal(decode_copy(&modern, modern.size, NULL), CT_ERROR_UNSUPPORTED);

    file tga = {{0, 0, 10, [12] = 0, 32, 0, 32, 32}, 64};
    assert_int_equal(decode_copy(&tga, tga.size, NULL), CT_ERROR_INVALID);
    tga.bytes[13] = 255;
    assert_int_equal(decode_copy(&tga, tga.size, NULL), CT_ERROR_LIMIT);
    file bmp = {{'B', 'M', [10] = 54, [14] = 40, [18] = 1, [25] = 0x80, [28] = 24}, 64};
    assert_int_equal(decode_copy(&bmp, bmp.size, NULL), CT_ERROR_LIMIT);
}

TEST(damaged_files_decode_or_fail_cleanly) {
    ct_random random = ct_random_seed(4, 0);
    for (int i = 0; i < CT_COUNT_OF(SAMPLES); i += 2) {
        file whole = sample(i);
        for (int round = 0; round < 300; round++) {
            file f = whole;
            uint32_t at = ct_random_below(&random, round % 2 ? 128 : (uint32_t)f.size);
            f.bytes[at] = (uint8_t)ct_random_bits(&random);
            ct_error error = {0};
            if (decode_copy(&f, f.size, &error) != CT_OK) assert_contains(error.message, "bad.tex");
        }
    }
}

TEST(old_bmp_headers_and_tga_palettes_are_read) {
    const file bmp = {{'B', 'M', [10] = 26, [14] = 12, [18] = 2, 0, 1, 0, 1, 0, 24, 0, 3, 2, 1},
                      34};
    const file mapped = {{0, 1, 1, 0, 0, 2, 0, 24, [12] = 1, 0, 1, 0, 8, 0, [21] = 3, 2, 1, 1}, 25};
    const file five_bits = {{0, 0, 2, [12] = 1, 0, 1, 0, 15, 0, 0x00, 0x7C}, 20};
    assert_int_equal(first_pixel(&bmp), 0xFF010203);
    assert_int_equal(first_pixel(&mapped), 0xFF010203);
    assert_int_equal(first_pixel(&five_bits), 0xFFFF0000);
    assert_int_equal(decode_copy(&mapped, mapped.size - 1, NULL), CT_ERROR_INVALID);
}

TEST(forms_that_are_not_read_say_so) {
    const uint32_t forms[][2] = {
        {DDS_PALETTE, 4}, {0, 32}, {DDS_RGB, 0}, {DDS_RGB, 12}, {DDS_RGB, 64}};
    for (int i = 0; i < CT_COUNT_OF(forms); i++) {
        file f = dds(1, 1, forms[i][0], "", 8);
        put(&f, 88, forms[i][1]);
        assert_int_equal(decode_copy(&f, f.size, NULL), CT_ERROR_UNSUPPORTED);
    }
    for (uint8_t packing = 1; packing <= 2; packing++) {
        file bmp = {{'B', 'M', [14] = 40, [18] = 1, [22] = 1, [28] = 8, [30] = packing}, 64};
        assert_int_equal(decode_copy(&bmp, bmp.size, NULL), CT_ERROR_UNSUPPORTED);
    }
    file flat = dds(4, 0, DDS_CODE, "DXT1", 8), zeroes = {.size = 64};
    assert_int_equal(decode_copy(&flat, flat.size, NULL), CT_ERROR_INVALID);
    assert_int_equal(ct_image_decode(zeroes.bytes, zeroes.size, NULL, &(ct_image){0}, NULL),
                     CT_ERROR_INVALID);
    assert_int_equal(
        ct_image_decode(zeroes.bytes, (size_t)INT32_MAX + 1, NULL, &(ct_image){0}, NULL),
        CT_ERROR_LIMIT);
}

RUN_TESTS(cmocka_unit_test(files_read_as_imagemagick_reads_them_and_not_when_cut_short),
          cmocka_unit_test(random_blocks_decode_as_imagemagick_decodes_them),
          cmocka_unit_test(dxt2_and_dxt4_are_divided_by_their_alpha),
          cmocka_unit_test(uncompressed_dds_follows_its_masks),
          cmocka_unit_test(sizes_that_the_file_cannot_hold_are_refused),
          cmocka_unit_test(damaged_files_decode_or_fail_cleanly),
          cmocka_unit_test(old_bmp_headers_and_tga_palettes_are_read),
          cmocka_unit_test(forms_that_are_not_read_say_so))
