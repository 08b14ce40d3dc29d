#include "cli/play/parameters.h"

#include "cantrip/instance.h"
#include "cantrip/skill.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SKILLS = 64 };

/* Counts `*index` down through an effect's parameters; NULL if it has too few. */
static const char *parameter_of(const ct_effect *effect, int *index) {
    const ct_effect_def *def = effect ? ct_effect_get_def(effect) : NULL;
    if (def && *index < def->parameter_count) return def->parameters[*index].name;
    *index -= def ? def->parameter_count : 0;
    return NULL;
}

static void add_once(const ct_skill **skills, int *count, const ct_skill *skill) {
    for (int i = 0; i < *count; i++) {
        if (skills[i] == skill) return;
    }
    if (skill && *count < MOST_SKILLS) skills[(*count)++] = skill;
}

/* The parameters of all the subject's effects, counted from 0; NULL after the last. */
static const char *parameter_at(const play_subject *subject, int index) {
    if (!subject->skill) return parameter_of(subject->effect, &index);
    const ct_skill *skills[MOST_SKILLS] = {subject->skill};
    const char *name = NULL;
    for (int i = 0, count = 1; !name && i < count; i++) {
        const ct_skill_def *def = ct_skill_get_def(skills[i]);
        name = parameter_of(def->fly.effect.effect, &index);
        if (!name) name = parameter_of(def->hit.effect.effect, &index);
        if (!name) name = parameter_of(def->hold.effect.effect, &index);
        for (int k = 0; !name && k < def->trigger_count; k++) {
            name = parameter_of(def->triggers[k].effect.effect, &index);
            add_once(skills, &count, def->triggers[k].skill);
        }
    }
    return name;
}

/* The first with that name, or -1. */
static int find(const play_subject *subject, const char *wanted, size_t length) {
    const char *name;
    for (int i = 0; (name = parameter_at(subject, i)); i++) {
        if (strlen(name) == length && memcmp(name, wanted, length) == 0) return i;
    }
    return -1;
}

static void refuse(const play_subject *subject, const play_setting *setting) {
    char known[400] = "";
    const char *name;
    for (int i = 0; (name = parameter_at(subject, i)); i++) {
        size_t used = strlen(known);
        if (find(subject, name, strlen(name)) == i)
            snprintf(known + used, sizeof known - used, "%s\"%s\"", used ? ", " : "", name);
    }
    cli_fail_with("%s: has no parameter \"%.*s\" to --set; it has %s", subject->options->what,
                  setting->name_length, setting->name, *known ? known : "none");
}

bool play_check_parameters(const play_subject *subject) {
    for (int i = 0; i < subject->options->setting_count; i++) {
        const play_setting *setting = &subject->options->settings[i];
        if (find(subject, setting->name, (size_t)setting->name_length) >= 0) continue;
        refuse(subject, setting);
        return false;
    }
    return true;
}

void play_set_parameters(const play_subject *subject, ct_world *world, ct_instance instance,
                         ct_attack attack) {
    for (int i = 0; i < subject->options->setting_count; i++) {
        const play_setting *setting = &subject->options->settings[i];
        int index = find(subject, setting->name, (size_t)setting->name_length);
        if (index < 0) continue; /* a reload has dropped it */
        const char *name = parameter_at(subject, index);
        if (instance.id) ct_instance_set_number(world, instance, name, setting->value);
        if (attack.id) ct_attack_set_number(world, attack, name, setting->value);
    }
}
