/* Hook points: named places in a program where subscribers' handlers run in one ordered chain.
 * Link libcantrip-hooks; it needs nothing else of Cantrip.
 *
 *     typedef struct damage { uint32_t size, payload_version; int amount; } damage;
 *     #define DAMAGE {"game.damage", sizeof(damage), 1}
 *
 *     ct_hooks *hooks = ct_hooks_create(&(ct_hooks_def){.guard = true}, &error);
 *     ct_point *point = ct_point_define(hooks, &(ct_point_def){.type = DAMAGE}, &error);
 *     ct_subscribe(hooks, &(ct_handler_def){.type = DAMAGE, .before = halve}, &error);
 *
 *     damage payload = {sizeof payload, 1, 40};
 *     if (ct_fire(point, &payload)) health -= payload.amount;
 *
 * A call has three phases. Within each, a higher priority runs first, then load order.
 *   before   every handler; each may change the payload
 *   replace  until a handler returns true; if none does, the program's own code runs
 *   after    every handler; they see the final payload and the outcome
 *
 * Any function here may be called from any thread, and from inside a handler, unless it says
 * otherwise. Descriptors and their strings are copied.
 */
#ifndef CANTRIP_HOOKS_H
#define CANTRIP_HOOKS_H

#include "cantrip/base.h"

CT_BEGIN_DECLS

/* A set of points, their subscribers, and the addons that brought them. */
typedef struct ct_hooks ct_hooks;
/* Valid until its ct_hooks is destroyed. */
typedef struct ct_point ct_point;

typedef struct ct_subscription {
    uint64_t id;
} ct_subscription;

/* Receives lines such as "[hooks] ...", without the newline, one call at a time. */
typedef struct ct_logger {
    void (*write)(void *user, const char *line);
    void *user;
} ct_logger;

typedef struct ct_hooks_def {
    /* Catch bad memory access, stack overflow and arithmetic faults inside handlers, and report one
     * that aborts. This installs process-wide fault handlers, so set up the program's own crash
     * handler first. */
    bool guard;
    bool check_hot; /* run the chain on every hot read, and report an answer that changes */
    bool profile;   /* count each handler's calls and time */
    const char *report_folder; /* for conflicts.json and crash.txt; NULL writes neither */
    ct_logger logger;          /* default: stderr */
    ct_allocator allocator;
} ct_hooks_def;

/* Payloads ------------------------------------------------------------------------------------ */

/* Every payload is a plain struct that begins with these two fields. Each new version appends
 * fields. If the covered code has a result, it is a field named `result`. */
typedef struct ct_payload {
    uint32_t size, payload_version;
} ct_payload;

/* Whether a payload that arrived is new enough to hold a field. */
#define CT_PAYLOAD_HAS(payload, type, field)                                                       \
    ((payload)->size >= offsetof(type, field) + sizeof((payload)->field))

/* A point's name, and its payload as the code that names it was compiled. */
typedef struct ct_point_type {
    const char *name; /* 1 to 127 bytes */
    uint32_t size, version;
} ct_point_type;

/* Describes a field for listings and generated references. */
typedef struct ct_payload_field {
    const char *name, *type;
    uint32_t offset;
    const char *about;
} ct_payload_field;

#define CT_PAYLOAD_FIELD(payload, type, name, about)                                               \
    { #name, #type, offsetof(payload, name), about }

/* Points -------------------------------------------------------------------------------------- */

#define CT_ANY_THREAD "any"

/* Makes a point hot: at its moment the chain runs once for each key, and ct_hot_read then reads
 * the stored payloads. The callbacks run on the point's thread. */
typedef struct ct_hot_def {
    const char *moment; /* such as "session.load"; see ct_hooks_moment */
    uint32_t (*count)(void *user);
    /* Fills in the input for a key below the count. The payload is zero but for its header. */
    void (*fill)(void *user, uint32_t key, void *payload);
    void (*own)(void *user, void *payload); /* the program's own code; may be NULL */
    void *user;
} ct_hot_def;

/* Told when a point gains its first subscriber and when it loses its last. Other threads cannot
 * change any subscription until it returns. */
typedef struct ct_point_watcher {
    void (*changed)(void *user, ct_point *point, bool wanted);
    void *user;
} ct_point_watcher;

typedef struct ct_point_def {
    ct_point_type type;
    uint32_t oldest_version; /* handlers built for a payload older than this are refused */
    /* Who may fire it: a name given to ct_hooks_claim_thread, or CT_ANY_THREAD. By default, the
     * thread that defines it. */
    const char *thread;
    const char *about;
    const ct_payload_field *fields;
    int field_count;
    ct_hot_def hot;
    ct_point_watcher watcher;
} ct_point_def;

typedef struct ct_outcome {
    bool replaced;
    bool refused;            /* no handler ran: wrong thread, own handler or short payload */
    const char *replaced_by; /* an addon's id, "host", or NULL */
    const void *result;      /* for after handlers: the field described as `result`, or NULL */
} ct_outcome;

/* Set exactly one of `before`, `replace` and `after`. */
typedef struct ct_handler_def {
    ct_point_type type;
    void (*before)(void *payload, void *user);
    bool (*replace)(void *payload, void *user); /* true: it stood in for the program's own code */
    void (*after)(const void *payload, const ct_outcome *outcome, void *user);
    int priority;
    /* A handler newer than the point is refused, unless it copes with payloads back to this
     * version by testing CT_PAYLOAD_HAS. */
    uint32_t oldest_version;
    void *user;
    /* Called once no thread can be in the handler any more; at once if subscribing fails. */
    void (*release)(void *user);
} ct_handler_def;

/* `def` may be NULL. */
CT_API ct_hooks *ct_hooks_create(const ct_hooks_def *def, ct_error *error);
/* Unloads the addons, last first. No other thread may be using it. NULL is allowed. */
CT_API void ct_hooks_destroy(ct_hooks *hooks);

/* Makes the calling thread the one of that name. A thread may have several names. */
CT_API ct_result ct_hooks_claim_thread(ct_hooks *hooks, const char *name, ct_error *error);

/* A name is defined once. Waiting subscribers that do not fit the payload become conflicts. */
CT_API ct_point *ct_point_define(ct_hooks *hooks, const ct_point_def *def, ct_error *error);
/* NULL unless it is defined. */
CT_API ct_point *ct_point_find(ct_hooks *hooks, const char *name);
/* Whether subscribers of that point will run: it is defined and available. */
CT_API bool ct_point_live(ct_hooks *hooks, const char *name);
/* Stops its handlers from running, and lists the reason and every subscriber as a conflict.
 * `culprit` is the addon to blame, or NULL. A NULL `reason` makes it available again. */
CT_API void ct_point_set_unavailable(ct_point *point, const char *culprit, const char *reason);

/* The point need not be defined yet. A call in progress does not see the new handler. */
CT_API ct_subscription ct_subscribe(ct_hooks *hooks, const ct_handler_def *def, ct_error *error);
/* Never waits: another thread may still be inside the handler. See `release` and ct_hooks_wait. */
CT_API void ct_unsubscribe(ct_hooks *hooks, ct_subscription subscription);
/* Returns once no other thread is inside an unsubscribed handler. Inside a handler it does not
 * wait. */
CT_API void ct_hooks_wait(ct_hooks *hooks);

/* Builds the table of every hot point that names this moment. Call it on their thread. */
CT_API ct_result ct_hooks_moment(ct_hooks *hooks, const char *moment, ct_error *error);
/* Frees the hot tables that newer ones replaced. No thread may be reading one. */
CT_API void ct_hooks_trim(ct_hooks *hooks);

/* Firing -------------------------------------------------------------------------------------- */
/* These are inline and import nothing, so they work in addons as in the host. A refused call is
 * reported, and goes on as if the point had no subscriber. */

/* What the functions below need. Leave the fields alone. */
typedef struct ct_hot_table {
    size_t count, stride; /* the entries follow */
} ct_hot_table;

struct ct_point {
    const void *chain;
    const ct_hot_table *table;
    bool (*run)(ct_point *point, void *payload);
    void (*run_before)(ct_point *point, void *payload, ct_outcome *outcome);
    void (*run_after)(ct_point *point, const void *payload, const ct_outcome *outcome);
    const void *(*read)(ct_point *point, uint32_t key);
};

#ifdef __GNUC__
#define CT_POINT_LOAD(type, field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#else
#define CT_POINT_LOAD(type, field) (*(type const volatile *)&(field))
#endif

/* Whether firing would run a handler: one load. Test it to skip filling in a costly payload. */
static inline bool ct_point_wanted(const ct_point *point) {
    return CT_POINT_LOAD(const void *, point->chain) != NULL;
}

/* Runs all three phases. True means "go ahead": no handler replaced the call. */
static inline bool ct_fire(ct_point *point, void *payload) {
    return !ct_point_wanted(point) || point->run(point, payload);
}

/* The same in two halves, so that after handlers see what the program's own code did:
 *
 *     ct_outcome outcome = ct_fire_before(point, &payload);
 *     if (!outcome.replaced) payload.result = own_code(payload.input);
 *     ct_fire_after(point, &payload, &outcome);
 *
 * Nothing is held in between: that code may throw, or fire the point again. */
static inline ct_outcome ct_fire_before(ct_point *point, void *payload) {
    ct_outcome outcome = {false, false, NULL, NULL};
    if (ct_point_wanted(point)) point->run_before(point, payload, &outcome);
    return outcome;
}

static inline void ct_fire_after(ct_point *point, const void *payload, const ct_outcome *outcome) {
    if (ct_point_wanted(point)) point->run_after(point, payload, outcome);
}

/* A hot point's final payload for a key; NULL before its moment or past its count. Any thread may
 * read. When subscribers have changed, the next read on the point's thread rebuilds the table.
 * The entry stays valid until ct_hooks_trim. */
static inline const void *ct_hot_read(ct_point *point, uint32_t key) {
    const ct_hot_table *table = CT_POINT_LOAD(const ct_hot_table *, point->table);
    if (key >= table->count) return point->read(point, key);
    return (const char *)(table + 1) + key * table->stride;
}

/* Listing ------------------------------------------------------------------------------------- */

typedef struct ct_handler_info {
    const char *addon;
    const char *phase; /* "before", "replace" or "after" */
    int priority;
    uint64_t calls; /* these two with ct_hooks_def.profile */
    double total_ms;
} ct_handler_info;

typedef struct ct_point_info {
    ct_point_type type;
    const char *owner; /* NULL while it has subscribers but no definition */
    const char *thread, *about;
    const char *moment;      /* NULL unless it is hot */
    const char *unavailable; /* the reason, or NULL */
    bool live;
    uint64_t refused_calls;
    const ct_payload_field *fields;
    const ct_handler_info *handlers; /* in the order they run */
    int field_count, handler_count;
} ct_point_info;

/* One entry of conflicts.json. Fields that do not apply are NULL. */
typedef struct ct_conflict {
    /* "fault", "refused_handler", "refused_call", "unavailable", "unstable", "skipped" or
     * "dropped"; mixins add their own. */
    const char *kind;
    const char *point; /* or the function that a mixin patches */
    const char *addon; /* the one at fault */
    const char *phase;
    const char *where; /* "module+0x2210" */
    const char *reason;
    const char *const *subscribers; /* of an unavailable point */
    int subscriber_count;
} ct_conflict;

typedef struct ct_addon_info {
    const char *id, *version, *about;
    const char *folder;
    const char *assets; /* its assets folder, or NULL if it has none */
} ct_addon_info;

typedef struct ct_hooks_listing {
    const ct_point_info *points; /* by name */
    const ct_addon_info *addons; /* those that are loaded, in load order */
    const ct_conflict *conflicts;
    int point_count, addon_count, conflict_count;
} ct_hooks_listing;

/* A copy of how things stand, to be freed before the hooks are. NULL if memory runs out. */
CT_API const ct_hooks_listing *ct_hooks_list(ct_hooks *hooks);
CT_API void ct_hooks_listing_free(const ct_hooks_listing *listing);

CT_END_DECLS

#endif
