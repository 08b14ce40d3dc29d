#include "formats/json_angles.h"

#include "formats/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEGREES_A_RADIAN (180 / 3.14159265358979323846)
#define MOST_DEGREES 1e5

typedef struct degrees {
    char text[32];
    float radians; /* that the text reads as */
} degrees;

/* To the nearest tenth. */
static degrees degrees_of(double radians) {
    degrees angle = {0};
    long tenths = lround(fmin(fabs(radians) * DEGREES_A_RADIAN, MOST_DEGREES) * 10);
    char fraction[4] = {tenths % 10 ? '.' : '\0', (char)('0' + tenths % 10)};
    snprintf(angle.text, sizeof angle.text, "%s%ld%sdeg", radians < 0 ? "-" : "", tenths / 10,
             fraction);
    angle.radians =
        ct_json_angle(&(ct_reading){0}, &(ct_json){CT_JSON_STRING, .text = angle.text}, 0);
    return angle;
}

static bool is_as_short(float number, size_t length) {
    char digits[48];
    int precision = 1;
    do {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)number);
    } while ((float)strtod(digits, NULL) != number && ++precision <= 9);
    return strlen(digits) <= length;
}

void ct_json_put_angle(ct_json_writer *json, const char *key, float radians) {
    const degrees angle = degrees_of(radians);
    if (angle.radians == radians && !is_as_short(radians, strlen(angle.text) + 1)) {
        ct_json_put_string(json, key, angle.text);
    } else {
        ct_json_put_float(json, key, radians);
    }
}

static bool have_same_bits(ct_quat a, ct_quat b) {
    uint32_t first[4], second[4];
    memcpy(first, &a, sizeof first);
    memcpy(second, &b, sizeof second);
    return memcmp(first, second, sizeof first) == 0;
}

void ct_json_put_rotation(ct_json_writer *json, const char *key, ct_quat rotation) {
    static const ct_vec3 AXES[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                   {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const ct_vec3 part = {rotation.x, rotation.y, rotation.z};
    for (const ct_vec3 *axis = AXES; axis < AXES + 6; axis++) {
        const degrees angle =
            degrees_of(2 * atan2((double)ct_vec3_dot(part, *axis), (double)rotation.w));
        if (!have_same_bits(ct_quat_from_axis(ct_vec3_unit(*axis), angle.radians), rotation))
            continue;
        ct_json_begin_object(json, key);
        ct_json_keep_on_line(json);
        ct_json_put_vec3(json, "axis", *axis);
        ct_json_put_string(json, "angle", angle.text);
        ct_json_end(json);
        return;
    }
    ct_json_put_floats(json, key, (const float[]){part.x, part.y, part.z, rotation.w}, 4);
}
