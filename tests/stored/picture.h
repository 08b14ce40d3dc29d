/* What an effect shows and plays, as statistics over seeds. It uses only calls that every release
 * has, so that it also compiles against the release whose pictures are stored. */
#ifndef CT_TESTS_STORED_PICTURE_H
#define CT_TESTS_STORED_PICTURE_H

#include "cantrip/cantrip.h"

#include <stdio.h>

/* All but the count are means over a row's items. A quad is measured as its two triangles, and a
 * triangle counts a half, so it makes no difference as which of them a sprite is drawn. */
typedef enum measure {
    MEASURE_COUNT,
    MEASURE_X,
    MEASURE_Y,
    MEASURE_Z,
    MEASURE_EXTENT_X, /* the standard deviation of the drawn points */
    MEASURE_EXTENT_Y,
    MEASURE_EXTENT_Z,
    MEASURE_SIZE, /* the side of a square of the same area; a light's range, a handover's scale */
    MEASURE_DIAGONAL,
    MEASURE_RED,
    MEASURE_GREEN,
    MEASURE_BLUE,
    MEASURE_ALPHA,
    MEASURE_U,
    MEASURE_V,
    MEASURE_TIME_MS, /* of a sound's start, a shake or the end */
    MEASURES
} measure;

enum { PICTURE_KEY_SIZE = 96, PICTURE_MOST_ROWS = 256 };

/* One material, or all lights, at one age; or one sound, or the end. */
typedef struct picture_row {
    char key[PICTURE_KEY_SIZE]; /* such as "still@367:glow.png:5,2:1", with blend and pass */
    int seeds;                  /* in which it appears; the count is over all seeds */
    double mean[MEASURES], deviation[MEASURES];
} picture_row;

typedef struct picture {
    int seeds, row_count;
    picture_row rows[PICTURE_MOST_ROWS];
} picture;

/* Plays the effect for each seed, once standing still and once moving, with an owner of that rig.
 */
void picture_take(picture *taken, const ct_effect *effect, const ct_rig *owner, int first_seed,
                  int seeds);
/* NULL if it has none. */
const picture_row *picture_find(const picture *taken, const char *key);

/* A line "NAME SEEDS ROWS", and for each row "KEY SEEDS MEAN~DEVIATION...". */
void picture_write(const picture *taken, const char *name, FILE *file);
/* False at the end of the file. */
bool picture_read(picture *taken, char name[PICTURE_KEY_SIZE], FILE *file);

#endif
