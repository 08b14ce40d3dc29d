/* Wraps every function that the system's libm and zlib export. */
#define _GNU_SOURCE
#include "base/memory.h"
#include "mixin/address.h"
#include "mixin/support/machine.h"

#include <complex.h>
#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct census {
    int exported, wrapped;
} census;

static int relays_used;

static void *read_part(FILE *file, size_t offset, size_t size) {
    void *part = test_malloc(size);
    assert_int_equal(fseek(file, (long)offset, SEEK_SET), 0);
    assert_int_equal(fread(part, 1, size, file), size);
    return part;
}

static void try_to_wrap(const char *name, ct_address address, census *counts) {
    code_copy before = copy_code(ct_function_of(address));
    ct_mixin_def wrap = relay_wrap(relays_used++, (ct_binding){.name = name, .address = address});
    counts->exported++;
    if (ct_mixin_add(host, &wrap, &error).id) {
        counts->wrapped++;
        return;
    }
    printf("  refused %s\n", error.message);
    assert_int_equal(error.code, CT_ERROR_UNSUPPORTED);
    assert_code_is(ct_function_of(address), before);
}

/* Every version of every function in the dynamic symbol table, aliases included. */
static census wrap_all(const char *module, const char *any_symbol) {
    Dl_info library;
    assert_true(dladdr(ct_memory_at((ct_address)exported(module, any_symbol)), &library));
    FILE *file = fopen(library.dli_fname, "rb");
    assert_non_null(file);
    Elf64_Ehdr *header = read_part(file, 0, sizeof *header);
    Elf64_Shdr *sections = read_part(file, header->e_shoff, header->e_shnum * sizeof *sections);
    const Elf64_Shdr *table = sections;
    while (table->sh_type != SHT_DYNSYM) table++;
    Elf64_Sym *symbols = read_part(file, table->sh_offset, table->sh_size);
    char *names =
        read_part(file, sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size);
    fclose(file);

    census counts = {0};
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        int type = ELF64_ST_TYPE(symbols[i].st_info);
        if (symbols[i].st_shndx == SHN_UNDEF || (type != STT_FUNC && type != STT_GNU_IFUNC))
            continue;
        ct_address address = (ct_address)library.dli_fbase + symbols[i].st_value;
        if (type == STT_GNU_IFUNC) address = ((ct_address(*)(void))ct_function_of(address))();
        try_to_wrap(names + symbols[i].st_name, address, &counts);
    }
    void *const parts[] = {header, sections, symbols, names};
    for (int i = 0; i < CT_COUNT_OF(parts); i++) test_free(parts[i]);
    printf("%s: %d of %d functions wrapped\n", module, counts.wrapped, counts.exported);
    return counts;
}

static const char *const REAL_FUNCTIONS[] = {
    "sin",   "cos",      "tan",       "asin",     "acos", "atan",      "sinh",  "cosh",   "tanh",
    "asinh", "acosh",    "atanh",     "exp",      "exp2", "exp10",     "expm1", "log",    "log2",
    "log10", "log1p",    "logb",      "sqrt",     "cbrt", "erf",       "erfc",  "tgamma", "lgamma",
    "j0",    "j1",       "y0",        "y1",       "ceil", "floor",     "trunc", "round",  "rint",
    "fabs",  "pow",      "atan2",     "hypot",    "fmod", "remainder", "fmin",  "fmax",   "fdim",
    "fma",   "copysign", "nextafter", "nearbyint"};
static const char *const COMPLEX_FUNCTIONS[] = {"csin",  "ccos", "ctan", "casin", "cacos", "catan",
                                                "csinh", "cexp", "clog", "csqrt", "cpow",  "cproj"};

static ct_function in_libm(const char *name, const char *suffix) {
    char symbol[32];
    snprintf(symbol, sizeof symbol, "%s%s", name, suffix);
    return exported("libm.so.6", symbol);
}

static uLong fold(uLong hash, double value) {
    return crc32(hash, (const Bytef *)&value, sizeof value);
}

/* A function that takes fewer arguments ignores the rest. */
static uLong libm_workload(void) {
    typedef double (*double_function)(double, double, double);
    typedef float (*float_function)(float, float, float);
    typedef long double (*long_function)(long double, long double, long double);
    typedef double complex (*complex_function)(double complex, double complex);
    uLong hash = 0;
    for (int step = -40; step <= 40; step++) {
        double x = step * step * step / 999.0;
        for (int i = 0; i < CT_COUNT_OF(REAL_FUNCTIONS); i++) {
            hash = fold(hash, ((double_function)in_libm(REAL_FUNCTIONS[i], ""))(x, 1.7, -3));
            hash =
                fold(hash, ((float_function)in_libm(REAL_FUNCTIONS[i], "f"))((float)x, 1.7f, -3));
            hash =
                fold(hash, (double)((long_function)in_libm(REAL_FUNCTIONS[i], "l"))(x, 1.7L, -3));
        }
        for (int i = 0; i < CT_COUNT_OF(COMPLEX_FUNCTIONS); i++) {
            double complex z =
                ((complex_function)in_libm(COMPLEX_FUNCTIONS[i], ""))(x + 0.3 * I, 2);
            hash = fold(fold(hash, creal(z)), cimag(z));
        }
    }
    return hash;
}

static uLong zlib_workload(void) {
    static Bytef text[20000], packed[24000], unpacked[sizeof text];
    for (size_t i = 0; i < sizeof text; i++) text[i] = (Bytef)(i * i / 97 % 23);
    uLong hash = adler32(1, text, sizeof text);
    for (int level = 0; level <= 9; level++) {
        uLongf packed_size = sizeof packed, size = sizeof unpacked;
        assert_int_equal(compress2(packed, &packed_size, text, sizeof text, level), Z_OK);
        assert_int_equal(uncompress(unpacked, &size, packed, packed_size), Z_OK);
        assert_memory_equal(unpacked, text, sizeof text);
        hash = crc32_combine(hash, crc32(0, packed, (uInt)packed_size), (z_off_t)packed_size);
    }
    gzFile file = gzopen("census.gz", "wb");
    assert_int_equal(gzprintf(file, "%d %.1f\n", 7, 2.5), 6);
    assert_int_equal(gzclose(file), Z_OK);
    file = gzopen("census.gz", "rb");
    assert_string_equal(gzgets(file, (char *)unpacked, sizeof unpacked), "7 2.5\n");
    assert_int_equal(gzclose(file), Z_OK);
    assert_int_equal(remove("census.gz"), 0);
    return hash;
}

TEST(nearly_all_of_libm_and_zlib_can_be_wrapped_and_gives_the_same_results) {
    assert_non_null(dlopen("libm.so.6", RTLD_NOW));
    uLong libm_before = libm_workload(), zlib_before = zlib_workload();
    census libm = wrap_all("libm.so.6", "lgamma"), zlib = wrap_all("libz.so.1", "deflate");
    assert_true(libm.exported > 500 && 100 * libm.wrapped >= 98 * libm.exported);
    assert_true(zlib.exported > 50 && 100 * zlib.wrapped >= 98 * zlib.exported);

    assert_int_equal(libm_workload(), libm_before);
    assert_int_equal(zlib_workload(), zlib_before);
    int called = 0;
    for (int i = 0; i < relays_used; i++) called += relay_calls[i] > 0;
    printf("the workload passed through %d of the wraps\n", called);
    assert_true(called >= 3 * CT_COUNT_OF(REAL_FUNCTIONS));
}

RUN_TESTS(MIXIN_TEST(nearly_all_of_libm_and_zlib_can_be_wrapped_and_gives_the_same_results))
