/* The table of modules, and all of each but its kernel. */
#include "effect/modules/module.h"

#include "base/audit.h"
#include "effect/color.h"
#include "effect/fields.h"
#include "effect/following.h"
#include "effect/noise.h"
#include "effect/sim/frame.h"

#include <string.h>

/* For the modules' own rows. */
#define OWNER ct_module_def
BAD_VALUE(shut_window, SELF->end_ms >= 0 && SELF->end_ms < SELF->start_ms,
          "is before \"start_ms\", so the module never acts");
UNUSED(steady, SELF->acceleration == 0, "without \"acceleration\"");

#define WINDOW_ROWS                                                                                \
    FIELD(LONG_MS, start_ms, "It acts from this age on"),                                          \
        FIELD(LONG_MS, end_ms, "And until this one", .endless = true, .initial = {CT_ENDLESS},     \
              RULES(&shut_window))
#define SPEED_ROWS(...)                                                                            \
    FIELD_AS("speed", VALUE, amount, "How fast", __VA_ARGS__),                                     \
        FIELD(FLOAT, acceleration, "Of that speed, each second"),                                  \
        FIELD(BOOL, leads, "The acceleration is applied one step early", RULES(&steady))

static bool is_always(const ct_operation *op) {
    return op->start_s <= 0 && op->end_s == FLT_MAX;
}

static bool prepare_noise(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    (void)element;
    op->plan = ct_noise_create(&op->def->noise, compilation->noise_seed++, compilation->arena);
    return op->plan != NULL;
}

static bool prepare_center(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    (void)compilation;
    element->orbit_center = op->def->center;
    return true;
}

static bool prepare_force(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    (void)op, (void)compilation;
    element->flight.has_forces = true;
    return true;
}

#include "effect/modules/list.h"

#define CHOICE_ROW(type, name) {#name, CT_MODULE_##type},
#define KIND_ROW(type, name) [CT_MODULE_##type] = &type##_MODULE,
#define RECORD_ROW(type, name)                                                                     \
    {AS_GROUP, .record = &(const ct_record){RECORD(#name, type##_ROWS)},                           \
     .only = 1u << CT_MODULE_##type, .in_union = true},

static const ct_choice TYPES[] = {CT_MODULES(CHOICE_ROW){0}};
static const ct_field MODULE_ROWS[] = {
    FIELD(ENUM, type, "What it does", .selects = true, .choices = TYPES), CT_MODULES(RECORD_ROW)};
const ct_record ct_module_record = {RECORD("module", MODULE_ROWS)};

const ct_module_kind *ct_module_kind_of(ct_module_type type) {
    static const ct_module_kind *const KINDS[] = {CT_MODULES(KIND_ROW)};
    return KINDS[type];
}

ct_module_def ct_module_default(ct_module_type type) {
    ct_module_def def;
    ct_record_reset(&ct_module_record, &def, (int)type);
    return def;
}

ct_keyframe ct_keyframe_default(void) {
    ct_keyframe def;
    ct_record_reset(&KEYFRAME, &def, 0);
    return def;
}
