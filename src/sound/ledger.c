#include "sound/ledger.h"

#include "base/audit.h"
#include "base/hash.h"
#include "base/mirror.h"

#include <string.h>

/* A restore that goes back no further than this is a rollback, whose sounds have been heard
 * already. One that goes further is a rewind, and plays them again. */
#define ROLLBACK_WINDOW (1000 * CT_TIME_PER_MS)

typedef struct entry {
    ct_voice_state voice; /* as last given out */
    uint64_t claim;
    bool over; /* a one-shot that has ended, remembered so that a rollback does not repeat it */
    ct_time ended;
} entry;

ct_ledger ct_ledger_of(const ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    return (ct_ledger){.stage = stage,
                       .entries = CT_ARRAY_OF(entry, allocator),
                       .commands = CT_ARRAY_OF(ct_sound_command, allocator),
                       .text = ct_arena_of(allocator),
                       .names = CT_ARRAY_OF(const char *, allocator),
                       .name_indices = {.allocator = allocator}};
}

void ct_ledger_free(ct_ledger *ledger) {
    ct_array_free(&ledger->entries);
    ct_array_free(&ledger->commands);
    ct_arena_free(&ledger->text);
    ct_array_free(&ledger->names);
    ct_map_free(&ledger->name_indices);
}

static const char *game_path(ct_arena *arena, const char *stored) {
    static const char folder[] = "sfx/";
    char *path = ct_arena_allocate(arena, sizeof folder + strlen(stored), 1);
    if (!path) return NULL;
    if (strncmp(stored, "../", 3) == 0) { /* it lies outside that folder */
        stored += 3;
    } else {
        memcpy(path, folder, sizeof folder);
    }
    for (char *end = path + strlen(path); *stored; stored++) {
        char c = (char)(*stored == '\\' ? '/' : *stored);
        if (c != '/' || (end > path && end[-1] != '/')) *end++ = c;
    }
    return path;
}

static bool knows(const ct_ledger *ledger, uint64_t name) {
    return ct_map_get(&ledger->name_indices, name) >= 0;
}

static bool learn(ct_ledger *ledger, uint64_t name, const char *text) {
    return text && ct_array_append(&ledger->names, &text, 1) &&
           ct_map_set(&ledger->name_indices, name, ledger->names.count - 1);
}

static const char *text_of(const ct_ledger *ledger, uint64_t name) {
    return ((const char *const *)ledger->names.items)[ct_map_get(&ledger->name_indices, name)];
}

uint64_t ct_ledger_name(ct_ledger *ledger, const char *stored, bool is_event) {
    uint64_t name = ct_hash_text(is_event, stored) | 1;
    if (knows(ledger, name)) return name;
    const char *text = is_event ? ct_arena_text(&ledger->text, stored, strlen(stored))
                                : game_path(&ledger->text, stored);
    return learn(ledger, name, text) ? name : 0;
}

static bool audit(const ct_ledger *ledger, const ct_voice_state *voice) {
    return voice->name && knows(ledger, voice->name) && ct_is_time(voice->began) &&
           ct_is_time(voice->moved);
}

void ct_ledger_archive_names(ct_ledger *ledger, const ct_pool *voices, ct_archive *archive) {
    for (int i = 0; archive->pass == CT_ARCHIVE_SAVE && i < ct_pool_end(voices); i++) {
        const ct_voice_state *voice = ct_pool_at(voices, i);
        if (!voice) continue;
        const char *text = text_of(ledger, voice->name);
        ct_archive_number(archive, voice->name);
        ct_archive_bytes(archive, (char *)text, ct_archive_size(archive, strlen(text)));
    }
    /* A name of 0 ends the list. */
    for (uint64_t name; (name = ct_archive_number(archive, 0)) != 0;) {
        size_t length = ct_archive_size(archive, 0);
        const char *text = ct_archive_span(archive, length);
        if (!text || knows(ledger, name)) continue;
        ct_archive_need(archive, learn(ledger, name, ct_arena_text(&ledger->text, text, length)));
    }
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(voices); i++) {
        const ct_voice_state *voice = ct_pool_at(voices, i);
        if (voice) ct_archive_verdict(archive, audit(ledger, voice), "voices");
    }
}

static void command(ct_ledger *ledger, ct_voice_action action, const ct_voice_state *voice) {
    const ct_stage *stage = ledger->stage;
    const char *name = text_of(ledger, voice->name);
    ct_sound_command made = {
        .action = action,
        .voice = {voice->id},
        .path = voice->flags & CT_VOICE_EVENT ? "" : name,
        .event = voice->flags & CT_VOICE_EVENT ? name : "",
        .loop = voice->flags & CT_VOICE_LOOP,
        .flat = voice->flags & CT_VOICE_FLAT,
        .position = ct_mirror(stage, voice->motion.position),
        .velocity = ct_mirror(stage, voice->motion.velocity),
        .direction = ct_mirror(stage, voice->motion.direction),
        .volume = voice->motion.volume,
        .pitch = voice->pitch,
        .min_distance = voice->min_distance,
        .max_distance = voice->max_distance,
        .priority = voice->priority,
        .elapsed_ms = ct_max(0, (float)ct_time_ms(stage->now - voice->began)),
        .instance = voice->instance,
        .actor = voice->actor,
    };
    ct_array_append(&ledger->commands, &made, 1);
}

static bool same_vector(ct_vec3 a, ct_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void update(ct_ledger *ledger, entry *given, const ct_voice_state *wanted) {
    ct_voice_motion before = given->voice.motion, after = wanted->motion;
    given->voice = *wanted;
    bool same = same_vector(before.position, after.position) &&
                same_vector(before.velocity, after.velocity) &&
                same_vector(before.direction, after.direction) && before.volume == after.volume;
    if (!same && !given->over) command(ledger, CT_VOICE_UPDATE, wanted);
}

/* The voice that the entry stands for, which a rollback may have put in another slot. */
static ct_voice_state *wanted_for(entry *given, const ct_pool *voices, bool search) {
    ct_voice_state *voice = ct_pool_find(voices, given->claim);
    if (voice && voice->id == given->voice.id) return voice;
    for (int i = 0; search && i < ct_pool_end(voices); i++) {
        voice = ct_pool_at(voices, i);
        if (!voice || voice->id != given->voice.id) continue;
        given->claim = ct_pool_id(voices, i);
        return voice;
    }
    return NULL;
}

/* Deals with an entry whose voice the world does not have. Returns whether to keep the entry. */
static bool settle_unwanted(ct_ledger *ledger, entry *given, bool rewound) {
    ct_time now = ledger->stage->now;
    bool loop = given->voice.flags & CT_VOICE_LOOP;
    if (given->over) return ledger->latest - given->ended <= ROLLBACK_WINDOW;

    if (given->voice.began > now && !rewound) {
        /* The steps being run again will probably ask for it: a loop waits for that in silence. */
        ct_voice_state waiting = given->voice;
        if (loop) waiting.motion.volume = 0;
        update(ledger, given, &waiting);
        return true;
    }
    bool plays_out = given->voice.flags & CT_VOICE_PLAYS_OUT && !loop && !rewound;
    command(ledger, plays_out ? CT_VOICE_RELEASE : CT_VOICE_STOP, &given->voice);
    given->over = true;
    given->ended = ledger->latest;
    return !loop && !rewound;
}

static void settle_entries(ct_ledger *ledger, const ct_pool *voices, bool rewound, bool again) {
    entry *entries = ledger->entries.items;
    int kept = 0;
    for (int i = 0; i < ledger->entries.count; i++) {
        entry *given = &entries[i];
        if (given->over && rewound) continue;
        ct_voice_state *wanted = wanted_for(given, voices, again || !given->over);
        if (wanted) {
            wanted->flags |= CT_VOICE_GIVEN;
            update(ledger, given, wanted);
        } else if (!settle_unwanted(ledger, given, rewound)) {
            continue;
        }
        if (kept != i) entries[kept] = *given;
        kept++;
    }
    ledger->entries.count = kept;
}

void ct_ledger_settle(ct_ledger *ledger, ct_pool *voices) {
    ct_time now = ledger->stage->now;
    bool again = now <= ledger->latest;
    bool rewound = ledger->latest - now > ROLLBACK_WINDOW;
    if (rewound || !again) ledger->latest = now;

    /* Without the room nothing is told or noted, and the next step makes up for it. */
    ledger->commands.count = 0;
    size_t most = (size_t)ledger->entries.count + (size_t)voices->live;
    bool room = most == 0 || (ct_array_reserve(&ledger->commands, most) &&
                              ct_array_reserve(&ledger->entries, (size_t)voices->live));
    if (!room) return;

    settle_entries(ledger, voices, rewound, again);
    for (int i = 0; i < ct_pool_end(voices); i++) {
        const ct_voice_state *voice = ct_pool_at(voices, i);
        if (!voice || voice->flags & CT_VOICE_GIVEN) continue;
        entry given = {.voice = *voice, .claim = ct_pool_id(voices, i)};
        ct_array_append(&ledger->entries, &given, 1);
        command(ledger, CT_VOICE_START, voice);
    }
}
