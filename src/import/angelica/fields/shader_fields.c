/* Shaders and animation tracks. */
#include "import/angelica/fields/tables.h"

#define OWNER ct_gfx_track_key
static const ct_field KEY_ROWS[] = {
    ROW(MS, time_ms, "time", "The element's age"),
    ROW(FLOAT, value, "value", "The channel's value then"),
};
static const ct_record KEY = {RECORD("track_key", KEY_ROWS)};
#undef OWNER

static int key_count(const void *channel) {
    return ((const ct_gfx_track_channel *)channel)->key_count;
}

#define OWNER ct_gfx_track_channel
static const ct_field CHANNEL_ROWS[] = {
    LINE(INT, key_count, "param count", LIMITS(0, MOST_POINTS)),
    ROW(FLOAT, fallback, "default", "Its value if it has no keys", .same_line = true),
    ROW(LIST, keys, NULL, "Values to blend through", .length = key_count,
        ITEMS(KEY, key_count, MOST_POINTS)),
};
static const ct_record CHANNEL = {RECORD("track_channel", CHANNEL_ROWS)};
#undef OWNER

#define OWNER ct_gfx_track
static const ct_field TRACK_ROWS[] = {
    ROW(TEXT, name, "name", "What it animates", .word = true),
    ROW(TEXT, value_type, "valueType", "int, float, vector2, vector3, vector4 or color",
        .same_line = true, .word = true),
    ROW(INT, target, "applyType", "0 for the element, 1 for a shader constant", .same_line = true),
    CONSTANT("Animatable version", 1, "only version 1 is known"),
    ROW(LIST, channels, "paramCount", "One for each component", ITEMS(CHANNEL, channel_count, 4)),
};
const ct_record ct_gfx_track_record = {RECORD("track", TRACK_ROWS)};
#undef OWNER

#define OWNER ct_gfx_sampler
static const ct_field SAMPLER_ROWS[] = {
    ROW(TEXT, name, "Sampler name", "Its name in the shader", .word = true),
    ROW(TEXT, texture, "texFile", "Its texture", .same_line = true),
    NAMED("address", INT3, states[0], "Sampler state", "1 wrap, 2 mirror or 3 clamp",
          .by_block = true, .from = 2, .initial = {1, 1, 1}),
    NAMED("filter", INT3, states[3], "", "1 point; anything else is linear", .same_line = true,
          .by_block = true, .from = 2, .initial = {2, 2, 2}),
};
static const ct_record SAMPLER = {RECORD("sampler", SAMPLER_ROWS)};
#undef OWNER

#define OWNER ct_gfx_shader
static const ct_field SHADER_ROWS[] = {
    CONSTANT("gfxEleHLSLInfo version", 1, "only version 1 is known"),
    ROW(INT, block_version, "HLPixelShader version", "Of this block in a .gfx", .sets_block = true,
        .initial = {2}, LIMITS(0, 2)),
    ROW(TEXT, path, "shaderFile", "The HLSL file"),
    ROW(LIST, samplers, "samplerCount", "Its textures", ITEMS(SAMPLER, sampler_count, MOST_NAMES)),
    TRACK_SET(0, "What animates its constants"),
};
const ct_record ct_gfx_shader_record = {RECORD("shader", SHADER_ROWS)};
#undef OWNER

#define OWNER ct_gfx_constant_step
static const ct_field STEP_ROWS[] = {
    ROW(MS, span_ms, "PSInterval", "Time taken to reach it"),
    ROW(VEC4, value, "PSConstValue", "The value to reach"),
};
static const ct_record STEP = {RECORD("constant_step", STEP_ROWS)};
#undef OWNER

#define OWNER ct_gfx_shader_constant
static const ct_field CONSTANT_ROWS[] = {
    ROW(INT, index, "PSConstIndex", "Its register"),
    ROW(VEC4, value, "PSConstValue", "Its starting value"),
    ROW(INT, loops, "PSLoopCount", "Passes through the steps", .from = 93, .endless = true,
        .initial = {1}),
    ROW(LIST, steps, "PSTargetCount", "Values to go through", ITEMS(STEP, step_count, MOST_STEPS)),
};
static const ct_record SHADER_CONSTANT = {RECORD("shader_constant", CONSTANT_ROWS)};
#undef OWNER

#define OWNER ct_gfx_old_shader
static const ct_field OLD_SHADER_ROWS[] = {
    ROW(INT, block_version, "PSFileVersion", "Of this block in a .gfx", .from = 95, .initial = {1}),
    ROW(TEXT, path, "ShaderFile", "The shader's file"),
    ROW(TEXT, texture, "ShaderTex", "Its second texture"),
    ROW(LIST, constants, "PSConstCount", "Its constants",
        ITEMS(SHADER_CONSTANT, constant_count, MOST_NAMES)),
};
const ct_record ct_gfx_old_shader_record = {RECORD("old_shader", OLD_SHADER_ROWS)};
#undef OWNER
