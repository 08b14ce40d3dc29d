#include "skill/looks.h"

#include "base/pool.h"

/* An instance takes a scale of 0 for its default; here it means that there is nothing to see. */
#define LEAST_SCALE 1e-6f

const char *ct_looks_fault(const ct_cast_def *def) {
    if (!(def->scale >= 0 && def->scale <= CT_MAX_CAST_SCALE))
        return "scale is not between 0 and 1000";
    if (def->parameter_count < 0 || (def->parameter_count > 0 && !def->parameters))
        return "parameter_count does not match parameters";
    if (def->parameter_count > CT_MAX_CAST_PARAMETERS) return "a cast takes up to 16 parameters";
    for (int i = 0; i < def->parameter_count; i++) {
        if (!def->parameters[i].name || !isfinite(def->parameters[i].value))
            return "a parameter needs a name and a finite value";
    }
    return NULL;
}

static bool has_looks(const ct_cast_def *def) {
    const ct_color tint = def->tint;
    return def->scale > 0 || def->parameter_count > 0 || (tint.r | tint.g | tint.b | tint.a);
}

bool ct_looks_reserve(ct_array *looks, const ct_cast_def *def, int index) {
    return !has_looks(def) || ct_array_reserve_total(looks, index + 1);
}

/* NULL if memory runs out. */
static ct_attack_looks *claim(ct_array *looks, ct_attack attack) {
    const int index = ct_pool_index(attack.id);
    if (!ct_array_extend(looks, (size_t)index + 1)) return NULL;
    ct_attack_looks *own = ct_array_at(looks, index);
    if (own->attack != attack.id) *own = (ct_attack_looks){.attack = attack.id, .scale = 1};
    return own;
}

void ct_looks_take(ct_array *looks, ct_attack attack, const ct_cast_def *def) {
    ct_attack_looks *own = has_looks(def) ? claim(looks, attack) : NULL;
    if (!own) return;
    own->scale = def->scale > 0 ? def->scale : 1;
    own->tint = def->tint;
    for (int i = 0; i < def->parameter_count; i++)
        ct_looks_set_number(looks, attack, def->parameters[i].name, def->parameters[i].value);
}

/* NULL if it has none. */
static const ct_attack_looks *looks_of(const ct_array *looks, ct_attack attack) {
    const int index = ct_pool_index(attack.id);
    const ct_attack_looks *own = index < looks->count ? ct_array_at(looks, index) : NULL;
    return own && own->attack == attack.id ? own : NULL;
}

void ct_looks_copy(ct_array *looks, ct_attack attack, const ct_array *others, ct_attack other) {
    const ct_attack_looks *model = looks_of(others, other);
    ct_attack_looks *own = model ? claim(looks, attack) : NULL;
    if (!own) return;
    *own = *model;
    own->attack = attack.id;
}

uint64_t ct_looks_set_number(ct_array *looks, ct_attack attack, const char *name, float number) {
    ct_attack_looks *own = name && isfinite(number) ? claim(looks, attack) : NULL;
    if (!own) return 0;
    const uint64_t key = ct_parameter_key(name);
    int at = 0;
    while (at < CT_MAX_CAST_PARAMETERS && own->names[at] && own->names[at] != key) at++;
    if (at == CT_MAX_CAST_PARAMETERS) return 0;
    own->names[at] = key;
    own->values[at] = number;
    return key;
}

ct_instance ct_looks_start(const ct_array *looks, ct_attack attack, ct_instances *instances,
                           ct_instance_def def) {
    if (!instances || !def.effect) return (ct_instance){0};
    const ct_attack_looks *given = looks_of(looks, attack);
    const ct_attack_looks own = given ? *given : (ct_attack_looks){.scale = 1};
    def.scale = ct_max(def.scale * own.scale, LEAST_SCALE);
    def.tint = own.tint;
    ct_instance instance = ct_instances_start(instances, &def, false, NULL);
    for (int i = 0; i < CT_MAX_CAST_PARAMETERS && own.names[i]; i++)
        ct_instances_set_number(instances, instance, own.names[i], own.values[i]);
    return instance;
}

void ct_instances_set_pace(ct_instances *instances, ct_instance instance, float pace) {
    if (!instance.id) return;
    ct_instances_set_paused(instances, instance, pace == 0);
    if (pace != 0) ct_instances_set_speed(instances, instance, pace);
}
