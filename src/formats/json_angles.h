/* Angles and rotations in degrees, wherever those read back as the same bits. */
#ifndef CT_FORMATS_JSON_ANGLES_H
#define CT_FORMATS_JSON_ANGLES_H

#include "formats/json_writer.h"

/* As "30deg" unless radians are as short. */
void ct_json_put_angle(ct_json_writer *json, const char *key, float radians);
/* As an axis and an angle, if it is a round turn about x, y or z. */
void ct_json_put_rotation(ct_json_writer *json, const char *key, ct_quat rotation);

#endif
