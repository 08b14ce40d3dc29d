/* Particles from the bones of the effect's owner. They are always left in the world. */
#include "effect/particles/emitter.h"

static float bone_length(const ct_scope *scope, int bone) {
    return ct_vec3_distance(scope->bones[2 * bone], scope->bones[2 * bone + 1]);
}

static bool place(const ct_source *source, ct_birth *birth) {
    const ct_scope *scope = source->scope;
    float total = 0;
    for (int i = 0; i < scope->bone_count; i++) total += bone_length(scope, i);
    float along = ct_random_unit(source->random) * total;
    for (int i = 0; i < scope->bone_count; i++) {
        float length = bone_length(scope, i);
        if (along < length) {
            birth->position =
                ct_vec3_mix(scope->bones[2 * i], scope->bones[2 * i + 1], along / length);
            return true;
        }
        along -= length;
    }
    return false;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    element->reads_bones = true;
    return ct_emitter_prepare(element, preparation, place, NULL);
}

const ct_element_kind ct_skeleton_emitter_kind = CT_EMITTER_KIND(prepare);
