#include "bank.h"

#include "base/error.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

static uint64_t key_of(const char *name) {
    return ct_name_of(name) | 1;
}

static int event_count(const ct_bank *bank) {
    return bank->def->bank ? bank->def->bank->event_count : 0;
}

bool ct_bank_init(ct_bank *bank, const ct_openal_def *def) {
    *bank = (ct_bank){.def = def, .indices = {.allocator = &def->allocator}};
    for (int i = event_count(bank) - 1; i >= 0; i--) { /* the first of a name wins */
        if (!ct_map_set(&bank->indices, key_of(def->bank->events[i].name), i)) return false;
    }
    return true;
}

void ct_bank_free(ct_bank *bank) {
    ct_map_free(&bank->indices);
}

static void warn_unknown(const ct_bank *bank, const char *name) {
    ct_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < event_count(bank); i++) {
        ct_suggestion_offer(&suggestion, bank->def->bank->events[i].name);
    }
    const ct_reporter *reporter = &bank->def->reporter;
    if (suggestion.nearest) {
        ct_warn(reporter, CT_ERROR_NOT_FOUND, "", 0,
                "no audio event \"%s\" in the bank; nearest is \"%s\"", name, suggestion.nearest);
    } else {
        ct_warn(reporter, CT_ERROR_NOT_FOUND, "", 0,
                "no audio event \"%s\": give an event bank that has it", name);
    }
}

static const ct_audio_event_def *find(ct_bank *bank, const char *name) {
    int index = ct_map_get(&bank->indices, key_of(name));
    if (index >= 0) return index < event_count(bank) ? &bank->def->bank->events[index] : NULL;
    ct_map_set(&bank->indices, key_of(name), event_count(bank));
    warn_unknown(bank, name);
    return NULL;
}

bool ct_bank_resolve(ct_bank *bank, ct_sound_command *start) {
    const ct_audio_event_def *event = find(bank, start->event);
    if (!event || event->path_count <= 0) return false;

    ct_random random = ct_random_seed(start->voice.id, 0); /* a replay sounds the same */
    const char *stored = event->paths[ct_random_below(&random, (uint32_t)event->path_count)];
    snprintf(bank->path, sizeof bank->path, "sfx/%s", stored ? stored : "");
    for (char *slash = bank->path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    start->path = bank->path;
    start->loop = start->loop || event->loop;
    start->flat = start->flat || event->flat;
    float percent =
        ct_mix((float)event->volume_min, (float)event->volume_max, ct_random_unit(&random));
    start->volume *= ct_clamp(percent / 100, 0, 1);
    float semitones = ct_mix(event->pitch_min, event->pitch_max, ct_random_unit(&random));
    start->pitch *= ct_pow(2, semitones / 12);
    if (start->max_distance == 0) {
        start->min_distance = event->min_distance;
        start->max_distance = event->max_distance;
    }
    return true;
}
