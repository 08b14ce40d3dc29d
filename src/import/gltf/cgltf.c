/* Compiles cgltf. */
#include "formats/text.h"

#include <math.h>
#include <string.h>

/* atof follows the locale. */
static double number_of(const char *digits) {
    if (strcmp(digits, "-0") == 0) return 0;
    ct_reading reading = {.bytes = digits, .size = strlen(digits)};
    ct_text text = ct_text_of(&reading);
    double number = ct_text_number(&text, 0);
    return ct_reading_ok(&reading) ? number : NAN;
}

#define CGLTF_ATOF number_of
#define CGLTF_IMPLEMENTATION
#include <ct_cgltf.h>
