/* One entry of a recording: a call of the API, as the game made it, or something that the world
 * found out. Deferred calls are queued in the same form. calls.txt lists the calls. */
#ifndef CT_WORLD_CALL_H
#define CT_WORLD_CALL_H

#include "base/archive.h"
#include "base/catalog.h"
#include "world/calls.g.h"

/* The entries that are not calls. They are stored by number, and calls have 5 to 127. */
enum {
    CT_ENTRY_STEP,
    CT_ENTRY_SNAPSHOT, /* the state at the start, or after a restore that could not be cut out */
    CT_ENTRY_MARK,     /* only in version 1, and passed over */
    CT_ENTRY_GROUND,   /* the answers since the last such entry */
    CT_ENTRY_RESOLVE,
    CT_ENTRY_RESTART_EFFECTS = 128, /* the game restored gameplay from bytes that it saved here */
    CT_ENTRY_ADDON_EFFECT,
    CT_ENTRY_ADDON_SKILL,
    CT_ENTRY_LEVEL /* its answers in the step just before */
};

typedef struct ct_byte_span {
    const void *items;
    size_t size;
} ct_byte_span;

typedef struct ct_call {
    uint8_t kind;
    union {
        ct_call_arguments of;
        struct {
            uint64_t hash; /* of gameplay, afterwards */
            double ms;
            uint64_t started; /* instances, in all; from version 2 on */
        } step;
        ct_byte_span block; /* a snapshot, or the answers of the ground or the level */
        struct {
            uint64_t from; /* for the calls from this offset on, `name` plays as `newest` */
            ct_content_name name, newest;
        } resolve;
        struct {
            ct_content_name name;
            double duration_ms, speed;
        } addon_effect;
        struct {
            ct_content_name name;
            ct_byte_span fields;
            ct_byte_span links; /* the names of its effects, and then of the skills that it casts */
        } addon_skill;
    };
} ct_call;

/* With all else zero, whichever member is used. */
ct_call ct_call_of(uint8_t kind);

/* Writes calls, or reads them from memory that is aligned to 8. */
typedef struct ct_call_stream {
    ct_archive archive;
    uint32_t version; /* of the recording */
    /* While reading: gives the definition of a name other than NULL's. Without it, all are NULL. */
    const void *(*find)(struct ct_call_stream *stream, ct_content_name name);
    void *user;
    /* If set, definitions go by their numbers in it, and not by name. */
    ct_catalog *catalog;
    /* If set, instances go by their names in it, and not by id. */
    const struct ct_instances *instances;
    const unsigned char *last_id; /* where the last one that went by id was read from */
    ct_named_number parameters[CT_MAX_CAST_PARAMETERS]; /* of the last cast */
} ct_call_stream;

/* A call that has been read points into the stream's bytes. */
void ct_call_transfer(ct_call_stream *stream, ct_call *call);
/* False if no call has that kind. */
bool ct_call_transfer_arguments(ct_call_stream *stream, ct_call *call);
/* Makes a call of the API; does nothing with the other kinds. */
void ct_call_make(ct_world *world, const ct_call *call);

#endif
