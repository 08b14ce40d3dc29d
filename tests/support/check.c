#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_vec3(ct_vec3 actual, ct_vec3 expected, double tolerance, const char *file, int line) {
    ct_vec3 off = ct_vec3_sub(actual, expected);
    if (fabsf(off.x) <= tolerance && fabsf(off.y) <= tolerance && fabsf(off.z) <= tolerance) return;
    print_error("(%g, %g, %g) is not within %g of (%g, %g, %g)\n", actual.x, actual.y, actual.z,
                tolerance, expected.x, expected.y, expected.z);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

uint32_t argb_of(ct_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

const char *corpus_path(const char *relative) {
    static char path[1024];
    const char *corpus = getenv("CANTRIP_CORPUS");
    if (!corpus || !*corpus) skip();
    snprintf(path, sizeof path, "%s/%s", corpus, relative);
    return path;
}
