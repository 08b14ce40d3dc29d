/* Shorthand for the rows of a table. Define OWNER as the struct first. The last arguments are the
 * row's one line of documentation and then any members of ct_field:
 *
 *     ROW(FLOAT, speed, "PlaySpeed", "How fast it plays", .from = 17, .initial = {1})
 */
#ifndef CT_FIELDS_ROWS_H
#define CT_FIELDS_ROWS_H

#include "base/memory.h"
#include "fields/rule.h"

#include <float.h>

#define AS_BOOL .type = CT_FIELD_BOOL, .width = 1
#define AS_INT .type = CT_FIELD_INT, .width = 1
#define AS_INT3 .type = CT_FIELD_INT, .width = 3
#define AS_INT4 .type = CT_FIELD_INT, .width = 4
#define AS_MS AS_INT, .unit = "ms"
#define AS_ENUM .type = CT_FIELD_ENUM, .width = 1
#define AS_FLOAT .type = CT_FIELD_FLOAT, .width = 1
#define AS_METRES AS_FLOAT, .unit = "m"
#define AS_SPEED AS_FLOAT, .unit = "m/s"
#define AS_ACCELERATION AS_FLOAT, .unit = "m/s^2"
#define AS_ANGLE AS_FLOAT, .angle = true, .unit = "radians"
#define AS_TURN_RATE AS_FLOAT, .angle = true, .unit = "radians/s"
#define AS_VEC3 .type = CT_FIELD_FLOAT, .width = 3
#define AS_POINT AS_VEC3, .unit = "m"
#define AS_VEC4 .type = CT_FIELD_FLOAT, .width = 4
#define AS_SECONDS .type = CT_FIELD_DOUBLE, .width = 1, .seconds = true, .unit = "ms"
#define AS_COLOR .type = CT_FIELD_COLOR, .width = 1
#define AS_TEXT .type = CT_FIELD_TEXT, .width = 1
#define AS_TEXT5 .type = CT_FIELD_TEXT, .width = 5
#define AS_GROUP .type = CT_FIELD_GROUP, .width = 1
#define AS_LIST .type = CT_FIELD_LIST, .width = 1

/* Only schemas and editors read the documentation, so a build without them can leave it out. */
#ifdef CT_NO_FIELD_DOCS
#define DOC 1 ? "":
#else
#define DOC
#endif

#define AT(member) ((int)offsetof(OWNER, member))

/* A field; one whose JSON name is not its C name; and a struct whose members join its owner's. */
#define ROW(kind, member, ...) NAMED_AS(#member, AS_##kind, member, __VA_ARGS__)
#define NAMED(json, kind, member, ...) NAMED_AS(json, AS_##kind, member, __VA_ARGS__)
#define NAMED_AS(json, kind, member, line, ...)                                                    \
    { .name = (json), kind, .offset = AT(member), .key = (line), .doc = DOC __VA_ARGS__ }
#define FLAT(member, ...)                                                                          \
    { AS_GROUP, .offset = AT(member), .record = __VA_ARGS__ }

/* A line of Angelica's text that is not the field's own row. */
#define LINE(kind, member, ...)                                                                    \
    { AS_##kind, .alias = true, .offset = AT(member), .key = __VA_ARGS__ }
#define CONSTANT(line, value, ...)                                                                 \
    { .type = CT_FIELD_CONSTANT, .width = 1, .key = (line), .initial = {value}, .doc = __VA_ARGS__ }

/* A number that JSON may still give, and that only the hash takes. Its owner has a `salt`. */
#define RETIRED(json, kind, index, defaults, ...)                                                  \
    {                                                                                              \
        .name = (json), AS_##kind, .offset = -1 - (index), .salt_at = AT(salt),                    \
        .start = (defaults), .doc = DOC "Does nothing", __VA_ARGS__                                \
    }

/* One JSON name for both ends of a range, which takes one value or [min, max]. */
#define RANGE(json, kind, least, most, ...)                                                        \
    {                                                                                              \
        .name = (json), AS_##kind, .alias = true, .offset = AT(least), .second = AT(most),         \
        .doc = __VA_ARGS__                                                                         \
    }

#define ITEMS(of, count, most) .record = &(of), .second = AT(count), .high = (most)
#define AT_MOST_ONE(of) .record = &(of), .single = true, .high = 1
#define LIMITS(least, most) .low = (least), .high = (most)
#define NOT_NEGATIVE LIMITS(0, FLT_MAX)
#define ABSENT(value) .has_absent = true, .absent = (value)
#define IMPLIED_BY(...) .implied_by = ((const char *const[]){__VA_ARGS__, NULL})
#define WHITE .initial = {255, 255, 255, 255}
#define BLACK .initial = {0, 0, 0, 255}

/* The members of a ct_record, and a record that is one value. */
#define RECORD(title, rows)                                                                        \
    .name = (title), .size = sizeof(OWNER), .fields = (rows), .field_count = CT_COUNT_OF(rows)
#define BARE(type, ...)                                                                            \
    {                                                                                              \
        .size = sizeof(type), .fields = &(const ct_field){__VA_ARGS__}, .field_count = 1,          \
        .bare = true                                                                               \
    }

#endif
