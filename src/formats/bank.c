/* Event banks: .bank.json. */
#include "cantrip/sound.h"

#include "base/map.h"
#include "base/name.h"
#include "fields/rows.h"
#include "formats/format.h"
#include "formats/json_record.h"

enum { MOST_EVENTS = 65536, MOST_PATHS = 64 };

static const ct_record PATH = BARE(const char *, AS_TEXT);

static const char *check_event(const void *value) {
    const ct_audio_event_def *event = value;
    if (!*event->name) return "needs a name";
    return event->path_count > 0 ? NULL : "needs paths";
}

#define PERCENT .unit = "percent", LIMITS(0, 100)
#define SEMITONES .unit = "semitones", LIMITS(-48, 48)

#define OWNER ct_audio_event_def
UNUSED(flat, SELF->flat, "on a flat sound");

static const ct_field EVENT_ROWS[] = {
    ROW(TEXT, name, NULL, "As sound elements name it, in any letter case"),
    ROW(LIST, paths, NULL, "Files under sfx/, of which one is chosen at random",
        ITEMS(PATH, path_count, MOST_PATHS)),
    NAMED("path", LIST, paths, NULL, "The same as paths", .alias = true,
          ITEMS(PATH, path_count, MOST_PATHS)),
    ROW(BOOL, loop, NULL, "It repeats until it is stopped"),
    ROW(BOOL, flat, NULL, "It is not positional, and never out of range"),
    ROW(INT, volume_min, NULL, "The least volume", PERCENT, .paired = true, .initial = {100}),
    ROW(INT, volume_max, NULL, "The greatest", PERCENT, .paired = true, .initial = {100}),
    RANGE("volume", INT, volume_min, volume_max, "How loud", PERCENT),
    ROW(FLOAT, pitch_min, NULL, "The lowest pitch", SEMITONES, .paired = true),
    ROW(FLOAT, pitch_max, NULL, "The highest", SEMITONES, .paired = true),
    RANGE("pitch", FLOAT, pitch_min, pitch_max, "Above the file's own", SEMITONES),
    ROW(METRES, min_distance, NULL, "It is at full volume within this", NOT_NEGATIVE,
        .paired = true, .initial = {5}, RULES(&flat)),
    ROW(METRES, max_distance, NULL, "It is silent past this", NOT_NEGATIVE, .paired = true,
        .initial = {60}, RULES(&flat)),
    RANGE("distance", METRES, min_distance, max_distance, "Where it starts to fade, and is silent",
          NOT_NEGATIVE, RULES(&flat)),
};
static const ct_record EVENT = {RECORD("audio_event", EVENT_ROWS), .check = check_event};
#undef OWNER

#define OWNER ct_bank_def
static const ct_field BANK_ROWS[] = {
    ROW(LIST, events, NULL, "What each audio event plays", ITEMS(EVENT, event_count, MOST_EVENTS)),
};
static const ct_record BANK = {RECORD("bank", BANK_ROWS)};
#undef OWNER

static void refuse_repeated_names(ct_reading *reading, const ct_bank_def *bank,
                                  const ct_json *list) {
    ct_map lines = {.allocator = &reading->arena->allocator};
    for (int i = 0; i < bank->event_count && ct_reading_ok(reading); i++) {
        const char *name = bank->events[i].name;
        int line = list->items[i].line;
        int first = ct_map_get(&lines, ct_name_of(name) | 1);
        if (first >= 0) {
            ct_reading_fail(reading, CT_ERROR_INVALID, line,
                            "event \"%s\" is already on line %d; give one event several paths",
                            name, first);
        } else if (!ct_map_set(&lines, ct_name_of(name) | 1, line)) {
            ct_reading_fail(reading, CT_ERROR_MEMORY, line, "out of memory");
        }
    }
    ct_map_free(&lines);
}

static const void *read_json(ct_reading *reading, const ct_json *root) {
    const ct_bank_def *bank = ct_json_read_file(reading, root, &BANK);
    if (bank) refuse_repeated_names(reading, bank, ct_json_get(root, "events"));
    return bank;
}

static void describe(ct_json_writer *json, const void *content) {
    ct_json_put_members(json, &BANK, content, !json->outline);
}

static void write_json(ct_writing *writing, const void *content) {
    ct_json_write_file(writing, &BANK, content);
}

static void write_schema(ct_json_writer *json) {
    ct_json_put_schema(json, &BANK);
}

const ct_format ct_bank_format = {.extension = ".bank.json",
                                  .kind = CT_DOCUMENT_BANK,
                                  .kind_name = "bank",
                                  .read_json = read_json,
                                  .record = &BANK,
                                  .describe = describe,
                                  .write = write_json,
                                  .write_schema = write_schema};

const struct ct_bank_def *ct_document_bank(const ct_document *document) {
    return ct_document_content(document, CT_DOCUMENT_BANK);
}
