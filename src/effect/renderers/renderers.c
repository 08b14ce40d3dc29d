/* The table of renderers. */
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

/* In the order of ct_renderer_type. */
#define RENDERERS(ROW)                                                                             \
    ROW(SPRITE, sprite)                                                                            \
    ROW(NONE, none)                                                                                \
    ROW(CROSS, cross)                                                                              \
    ROW(DECAL, decal)                                                                              \
    ROW(RING, ring)                                                                                \
    ROW(BOWL, bowl)                                                                                \
    ROW(GRID, grid)                                                                                \
    ROW(TRAIL, trail)                                                                              \
    ROW(ZIGZAG, zigzag)                                                                            \
    ROW(LIGHTNING, lightning)                                                                      \
    ROW(BOLT, bolt)                                                                                \
    ROW(LIGHT, light)                                                                              \
    ROW(SOUND, sound)                                                                              \
    ROW(SHAKE, shake)                                                                              \
    ROW(EFFECT, effect)                                                                            \
    ROW(MODEL, model)                                                                              \
    ROW(CHARACTER, character)                                                                      \
    ROW(OWNER, owner)                                                                              \
    ROW(HOST, host)                                                                                \
    ROW(CUSTOM, custom)                                                                            \
    ROW(QUAD, quad)                                                                                \
    ROW(DISC, disc)                                                                                \
    ROW(RIBBON, ribbon)                                                                            \
    ROW(TRACK, track)                                                                              \
    ROW(MESH, mesh)

#define DECLARE(type, name)                                                                        \
    extern const ct_renderer_kind ct_##name##_renderer;                                            \
    extern const ct_record ct_##name##_renderer_record;
RENDERERS(DECLARE)

static const ct_field NO_ROWS[] = {{.type = CT_FIELD_CONSTANT, .width = 1}};
const ct_record ct_none_renderer_record = {"none", 0, NO_ROWS, .field_count = 0};
const ct_renderer_kind ct_none_renderer = {0};

const ct_choice ct_align_choices[] = {{"screen", CT_ALIGN_SCREEN},
                                      {"fixed", CT_ALIGN_FIXED},
                                      {"velocity", CT_ALIGN_VELOCITY},
                                      {"axis", CT_ALIGN_AXIS},
                                      {0}};

#define CHOICE_ROW(type, name) {#name, CT_RENDERER_##type},
#define KIND_ROW(type, name) [CT_RENDERER_##type] = &ct_##name##_renderer,
#define RECORD_ROW(type, name)                                                                     \
    {AS_GROUP, .offset = offsetof(ct_renderer_def, sprite),                                        \
     .record = &ct_##name##_renderer_record, .only = 1u << CT_RENDERER_##type, .in_union = true},
#define PLACED                                                                                     \
    (((1u << CT_RENDERER_QUAD) - 1) & ~(1u << CT_RENDERER_SPRITE | 1u << CT_RENDERER_NONE))

static const ct_choice TYPES[] = {RENDERERS(CHOICE_ROW){0}};

#define OWNER ct_renderer_def
UNUSED(on_owner, SELF->type == CT_RENDERER_OWNER, "with this renderer");
UNUSED(has_no_facing, SELF->type == CT_RENDERER_SOUND || SELF->type == CT_RENDERER_SHAKE,
       "with this renderer");

static const ct_field RENDERER_ROWS[] = {
    FIELD(ENUM, type, "What each particle is", .selects = true, .choices = TYPES),
    RENDERERS(RECORD_ROW)
        FIELD(POINT, offset, "From the particle", .only = PLACED, RULES(&on_owner)),
    FIELD(ROTATION, rotation, "From the particle", .only = PLACED,
          RULES(&on_owner, &has_no_facing)),
};
const ct_record ct_renderer_record = {RECORD("renderer", RENDERER_ROWS)};

const ct_renderer_kind *ct_renderer_kind_of(ct_renderer_type type) {
    static const ct_renderer_kind *const KINDS[] = {RENDERERS(KIND_ROW)};
    return KINDS[type];
}

ct_renderer_def ct_renderer_default(ct_renderer_type type) {
    ct_renderer_def def;
    ct_record_reset(&ct_renderer_record, &def, (int)type);
    return def;
}
