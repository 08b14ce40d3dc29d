/* Turns a list of modules into operations. */
#include "effect/compile/compile.h"
#include "effect/modules/module.h"

/* Ages up to twice this are exact to an eighth of a millisecond. */
#define SHORTEST_WRAP_S 1024.0f
#define FURTHEST_S 1e20

bool ct_modules_are_shallow(const ct_element_def *def) {
    for (int i = 0; def->modules && i < def->module_count; i++) {
        const ct_keyframes_def *keyframes = &def->modules[i].keyframes;
        if (def->modules[i].type != CT_MODULE_KEYFRAMES || !keyframes->keys) continue;
        for (const ct_keyframe *key = keyframes->keys; key < keyframes->keys + keyframes->key_count;
             key++) {
            for (int j = 0; key->modules && j < key->module_count; j++) {
                if (key->modules[j].type == CT_MODULE_KEYFRAMES) return false;
            }
        }
    }
    return true;
}

static float seconds(double ms) {
    return (float)fmin(fmax(ms / 1000, -FURTHEST_S), FURTHEST_S);
}

static bool compile_one(ct_operation *op, const ct_module_def *def, bool in_keyframe,
                        ct_element *element, ct_compilation *compilation) {
    const ct_module_kind *kind = op->kind = ct_module_kind_of(def->type);
    compilation->culprit.part = op->def = def;
    op->type = def->type;
    op->start_s = kind->is_timeless ? 0 : seconds(def->start_ms);
    op->end_s = kind->is_timeless || def->end_ms < 0 ? FLT_MAX : seconds(def->end_ms);
    if (in_keyframe && !kind->fits_keyframes)
        return ct_element_refuse(element, compilation,
                                 "forces, tow, face_motion and follow cannot be in a keyframe");
    const ct_value none = {0};
    compilation->inputs = 0;
    if (!ct_element_compile_number(element, compilation, NULL,
                                   kind->has_amount ? &def->amount : &none, &op->amount))
        return false;
    if (op->amount.min != op->amount.max) ct_element_need(element, CT_SEED);
    element->needs |= kind->needs;
    element->uses_phases |= kind->uses_phases && !in_keyframe;
    return (!kind->prepare || kind->prepare(op, element, compilation)) &&
           !ct_compilation_is_too_large(compilation);
}

/* The age after which it does nothing new; INFINITY if it always does. */
static float settling_time_s(const ct_operation *op) {
    if (op->kind->has_amount && op->def->acceleration != 0) return INFINITY;
    float latest = ct_max(op->start_s, op->end_s < FLT_MAX ? op->end_s : 0);
    if (op->type == CT_MODULE_PATH) latest = ct_max(latest, seconds(op->def->duration_ms));
    return ct_max(latest, ct_ramp_end_s(&op->amount.curve));
}

bool ct_operations_compile(ct_operations *operations, const ct_module_def *defs, int count,
                           double life_ms, bool in_keyframe, ct_element *element,
                           ct_compilation *compilation) {
    ct_operation *items = ct_arena_allocate(compilation->arena, (size_t)count, sizeof *items);
    if (!items) return false;
    float wrap_s = ct_max(SHORTEST_WRAP_S, ct_max(ct_ramp_end_s(&element->size.curve),
                                                  ct_ramp_end_s(&element->color.gradient)));
    for (int i = 0; i < count; i++) {
        items[i].is_endless = life_ms < 0;
        if (!compile_one(&items[i], &defs[i], in_keyframe, element, compilation)) return false;
        wrap_s = ct_max(wrap_s, 1.01f * settling_time_s(&items[i]));
    }
    *operations = (ct_operations){
        items, count, life_ms < 0 && isfinite(wrap_s) && !element->transform ? wrap_s : 0};
    return true;
}
