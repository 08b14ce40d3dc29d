/* The parameters that an attack hands to its shots' effects. */
#include "skill/records.h"

void ct_attack_give_numbers(ct_casts *casts, int index, ct_instance instance) {
    if (index >= casts->numbers.count) return;
    const ct_attack_numbers *numbers = ct_array_at(&casts->numbers, index);
    if (numbers->attack != ct_pool_id(&casts->attacks, index)) return;
    for (int i = 0; i < CT_MOST_NUMBERS && numbers->names[i]; i++)
        ct_instances_set_number(casts->instances, instance, numbers->names[i], numbers->values[i]);
}

bool ct_casts_set_number(ct_casts *casts, ct_attack id, const char *name, float number) {
    const ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    const int index = ct_pool_index(id.id);
    if (!attack || !name || !isfinite(number) ||
        !ct_array_extend(&casts->numbers, (size_t)index + 1)) {
        return false;
    }
    ct_attack_numbers *numbers = ct_array_at(&casts->numbers, index);
    if (numbers->attack != id.id) *numbers = (ct_attack_numbers){.attack = id.id};
    const uint64_t key = ct_parameter_key(name);
    int at = 0;
    while (at < CT_MOST_NUMBERS && numbers->names[at] && numbers->names[at] != key) at++;
    if (at == CT_MOST_NUMBERS) return false;
    numbers->names[at] = key;
    numbers->values[at] = number;
    for (int i = attack->first_shot; i != CT_NONE; i = ct_detail_at(casts, i)->next)
        ct_instances_set_number(casts->instances, ct_detail_at(casts, i)->instance, key, number);
    return true;
}
