#include "effect/formula/library.h"

#define VARIABLE(name, input, at)                                                                  \
    { (name), 0, NULL, CT_NAME_INPUT, CT_IN_##input, (at) }
#define OPCODE(name, count, op)                                                                    \
    { (name), (count), NULL, CT_NAME_OPCODE, CT_OP_##op, 0 }
#define FORMULA(name, count, text)                                                                 \
    { (name), (count), .formula = (text) }
#define EASES(name, in)                                                                            \
    FORMULA("in_" name, 1, in), FORMULA("out_" name, 1, "1 - in_" name "(1 - a)"),                 \
        FORMULA("in_out_" name, 1,                                                                 \
                "half = in_" name "(2 * min(a, 1 - a)) * 0.5; a > 0.5 ? 1 - half : half")

const ct_library_name ct_library[] = {
    VARIABLE("age", AGE, 0),
    VARIABLE("tick", TICK, 0),
    VARIABLE("lifetime", LIFETIME, 0),
    VARIABLE("serial", SERIAL, 0),
    VARIABLE("born_at", BORN_AT, 0),
    VARIABLE("ended_at", ENDED_AT, 0),
    VARIABLE("time", TIME, 0),
    VARIABLE("distance", DISTANCE, 0),
    VARIABLE("orphaned", ORPHANED, 0),
    VARIABLE("x", PLACE, 0),
    VARIABLE("y", PLACE, 1),
    VARIABLE("z", PLACE, 2),
    VARIABLE("world_x", PLACE, 3),
    VARIABLE("world_y", PLACE, 4),
    VARIABLE("world_z", PLACE, 5),
    FORMULA("life", 0, "saturate(age / lifetime)"),
    FORMULA("parent_age", 0, "born_at + age"),
    FORMULA("dying", 0, "max(age - ended_at, 0)"),
    FORMULA("pi", 0, "3.14159265"),

    {"random", 3, NULL, CT_NAME_RANDOM, CT_IN_SEED, 0},
    {"group_random", 3, NULL, CT_NAME_RANDOM, CT_IN_GROUP_SEED, 0},
    {"curve", 1, .kind = CT_NAME_CURVE},
    {"at_birth", 1, .kind = CT_NAME_AT_BIRTH},

    OPCODE("hash", 1, RANDOM),
    OPCODE("trunc", 1, TRUNCATE),
    OPCODE("saturate", 1, SATURATE),
    OPCODE("sqrt", 1, ROOT),
    OPCODE("sin", 1, SINE),
    OPCODE("cos", 1, COSINE),
    OPCODE("pow", 2, POWER),
    OPCODE("min", 2, LEAST),
    OPCODE("max", 2, MOST),
    FORMULA("abs", 1, "max(a, -a)"),
    FORMULA("floor", 1, "trunc(a) - (a < trunc(a))"),
    FORMULA("mod", 2, "a - b * floor(a / b)"),
    FORMULA("clamp", 3, "min(max(a, b), c)"),
    FORMULA("mix", 3, "a + (b - a) * c"),
    FORMULA("cubic", 4, "((b * a + c) * a + d) * a"),
    /* The natural cubic spline through b, c and d, at 0, 1 and 2; a span is bent by `away`. */
    FORMULA("spline", 4,
            "away = 1 - abs(clamp(a, 0, 2) - 1); outer = a < 1 ? b : d;"
            "mix(outer, c, away) + (away * away - 1) * away * (b - 2 * c + d) * 0.25"),

    EASES("quad", "a * a"),
    EASES("cubic", "a * a * a"),
    EASES("quart", "a * a * (a * a)"),
    EASES("quint", "a * a * (a * a) * a"),
    EASES("back", "(2.8 * a - 1.8) * a * a"),
    EASES("bounce", "t = 11 * (1 - a); mid = t < 8 ? 6 : t < 10 ? 9 : 10.5;"
                    "half = t < 8 ? 2 : t < 10 ? 1 : 0.5;"
                    "t < 4 ? 1 - t * t / 16 : (half * half - (t - mid) * (t - mid)) * (8 / 121)"),
    {0}};
