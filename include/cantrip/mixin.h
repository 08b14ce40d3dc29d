/* Mixins: patches on native functions of this process that were compiled with no thought of
 * addons. The host opts in with ct_mixins_enable. Every other call takes a ct_host and imports
 * nothing, so it reads the same in an addon and in the host (see ct_hooks_host).
 *
 *     CT_WRAP(double_damage, "Game_Damage", int, (int base, int level)) {
 *         return 2 * CT_NEXT(double_damage)(base, level);
 *     }
 *
 *     static bool load(const ct_host *host, ct_error *error) {
 *         return ct_mixin_add(host, &double_damage, error).id != 0;
 *     }
 *
 * Any thread may add and remove mixins while others run the function. Descriptors and their
 * strings are copied. Patching needs x86-64 Linux or Windows; elsewhere the calls fail with
 * CT_ERROR_UNSUPPORTED and game hook points are unavailable.
 */
#ifndef CANTRIP_MIXIN_H
#define CANTRIP_MIXIN_H

#include "cantrip/addon.h"

#include <string.h>

CT_BEGIN_DECLS

/* Any function, to be cast back to its own type. */
typedef void (*ct_function)(void);

typedef struct ct_mixin {
    uint64_t id;
} ct_mixin;

/* Bindings ------------------------------------------------------------------------------------ */

/* How well a bound function is understood. */
typedef enum ct_binding_level {
    CT_BINDING_GUESSED,  /* L0 */
    CT_BINDING_READ,     /* L1: its code has been read */
    CT_BINDING_VERIFIED, /* L2: its arguments have been checked in the running program */
    CT_BINDING_PROVEN    /* L3: it has been patched and played */
} ct_binding_level;

/* Where a function is. Give at most one of `symbol`, `pattern` and `address`; with none of them,
 * `offset` counts from the module's base. A binding with nothing but a name means the catalogue's
 * entry of that name, or else the exported symbol. */
typedef struct ct_binding {
    const char *name;    /* for messages; at most 127 bytes */
    const char *module;  /* a loaded file's name; NULL is the program, or for a symbol any module */
    const char *symbol;  /* exported; mangled, for C++ */
    const char *pattern; /* such as "48 8B ?? 05"; must match once in the module's code */
    uintptr_t address;
    int64_t offset; /* in bytes, added to what was found */
    bool slot;      /* what was found is a virtual-table slot: patch the pointer, not the code */
    /* The function's first bytes before any mixin, written as a pattern; at most 256. Required
     * with a module and offset. */
    const char *expect;
    ct_binding_level level;
} ct_binding;

/* Mixins -------------------------------------------------------------------------------------- */

typedef enum ct_mixin_kind {
    CT_MIXIN_WRAP,      /* stands in for the function, and may call the next in the chain */
    CT_MIXIN_OVERWRITE, /* stands in for the function, alone */
    CT_MIXIN_MID        /* runs before one instruction inside the function */
} ct_mixin_kind;

typedef union ct_xmm {
    float f32[4];
    double f64[2];
    uint32_t u32[4];
    uint64_t u64[2];
} ct_xmm;

/* The registers at a mid-hook. The function goes on with any change, except to the last two. */
typedef struct ct_registers {
    ct_xmm xmm[16];
    uint64_t rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15;
    uint64_t flags;
    uint64_t rsp, rip;
} ct_registers;

/* Must return: no exception or longjmp may leave it. */
typedef void (*ct_mid_handler)(ct_registers *registers, void *user);

/* The macros below write this for you. */
typedef struct ct_mixin_def {
    ct_mixin_kind kind;
    ct_binding target;
    ct_function handler; /* of a wrap or an overwrite; has the function's own signature */
    /* A wrap's variable for what it calls on to. It is set before the handler can run, follows the
     * chain as it changes, and can still be called after the wrap is removed. */
    ct_function volatile *next;
    int priority; /* a higher wrap runs first; then load order */
    ct_mid_handler mid;
    void *user;
    size_t offset; /* of the mid-hook's instruction, in bytes from the target */
} ct_mixin_def;

/* Where a game hook point stands among the wraps on its function. */
#define CT_GAME_POINT_PRIORITY 100

/* What the inline functions below call through. */
#define CT_OFFER_MIXIN "cantrip.mixin"
typedef struct ct_mixin_api {
    ct_mixin (*add)(const ct_host *host, const ct_mixin_def *def, ct_error *error);
    ct_result (*remove)(const ct_host *host, ct_mixin mixin, ct_error *error);
    ct_result (*load_bindings)(const ct_host *host, const char *path, ct_error *error);
    ct_function (*find)(const ct_host *host, const ct_binding *binding, ct_error *error);
    ct_result (*define_point)(const ct_host *host, const ct_point_def *def,
                              const ct_mixin_def *wrap, ct_point **point, ct_error *error);
} ct_mixin_api;

/* NULL if the host has not enabled mixins. */
static inline const ct_mixin_api *ct_mixin_api_of(const ct_host *host, ct_error *error) {
    static const char cause[] = "unsupported: this program has not enabled mixins";
    const void *api = host ? host->find_offer(host, CT_OFFER_MIXIN, 1, 0) : NULL;
    if (!api && error) {
        memset(error, 0, sizeof *error);
        error->code = CT_ERROR_UNSUPPORTED;
        memcpy(error->cause, cause, sizeof cause);
        memcpy(error->message, cause, sizeof cause);
    }
    return (const ct_mixin_api *)api;
}

/* Installs a mixin at once, or returns the null id and changes no code. If it overlaps one that
 * another addon installed at the early stage, the caller's addon is dropped whole. */
static inline ct_mixin ct_mixin_add(const ct_host *host, const ct_mixin_def *def, ct_error *error) {
    const ct_mixin_api *api = ct_mixin_api_of(host, error);
    ct_mixin none = {0};
    return api ? api->add(host, def, error) : none;
}

/* Removes one of the caller's mixins; the last on a function restores its bytes. A handler may
 * remove itself. Calls already under way may still run the handler. */
static inline ct_result ct_mixin_remove(const ct_host *host, ct_mixin mixin, ct_error *error) {
    const ct_mixin_api *api = ct_mixin_api_of(host, error);
    return api ? api->remove(host, mixin, error) : CT_ERROR_UNSUPPORTED;
}

/* Adds a JSON file's bindings to the catalogue that all share: every one of them, or none. An
 * addon's relative path starts from its folder. */
static inline ct_result ct_bindings_load(const ct_host *host, const char *path, ct_error *error) {
    const ct_mixin_api *api = ct_mixin_api_of(host, error);
    return api ? api->load_bindings(host, path, error) : CT_ERROR_UNSUPPORTED;
}

/* Finds and verifies a function, so that it can be called. NULL if the binding is stale. */
static inline ct_function ct_binding_find(const ct_host *host, const ct_binding *binding,
                                          ct_error *error) {
    const ct_mixin_api *api = ct_mixin_api_of(host, error);
    return api ? api->find(host, binding, error) : NULL;
}

/* Defines a hook point that covers a native function. `wrap` fills in the payload, fires `*point`
 * and calls on; it is installed, at CT_GAME_POINT_PRIORITY, only while the point has subscribers. A
 * stale binding or a conflict leaves the point defined but unavailable. A binding below the
 * required level fails with CT_ERROR_UNSUPPORTED and defines nothing. `point` may be NULL. */
static inline ct_result ct_game_point_define(const ct_host *host, const ct_point_def *def,
                                             const ct_mixin_def *wrap, ct_point **point,
                                             ct_error *error) {
    const ct_mixin_api *api = ct_mixin_api_of(host, error);
    return api ? api->define_point(host, def, wrap, point, error) : CT_ERROR_UNSUPPORTED;
}

/* Macros -------------------------------------------------------------------------------------- */
/* Each is followed by the handler's body, and makes `id` a static ct_mixin_def for the binding
 * named `function`. Set any other field, such as `id.priority`, before adding it. */

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists */
#define CT_WRAP(id, function, result, parameters)                                                  \
    typedef result(*id##_type) parameters;                                                         \
    static result id##_handler parameters;                                                         \
    static ct_function volatile id##_next;                                                         \
    CT_MIXIN_DEF(id, CT_MIXIN_WRAP, function, (ct_function)id##_handler, &id##_next, NULL, 0);     \
    static result id##_handler parameters

/* The next wrap in the chain, or the function's own code. */
#define CT_NEXT(id) ((id##_type)id##_next)

#define CT_OVERWRITE(id, function, result, parameters)                                             \
    static result id##_handler parameters;                                                         \
    CT_MIXIN_DEF(id, CT_MIXIN_OVERWRITE, function, (ct_function)id##_handler, NULL, NULL, 0);      \
    static result id##_handler parameters

/* The body sees `ct_registers *registers`. */
#define CT_MID(id, function, offset, registers)                                                    \
    static void id##_body(ct_registers *registers);                                                \
    static void id##_handler(ct_registers *registers, void *user) {                                \
        (void)user;                                                                                \
        id##_body(registers);                                                                      \
    }                                                                                              \
    CT_MIXIN_DEF(id, CT_MIXIN_MID, function, NULL, NULL, id##_handler, offset);                    \
    static void id##_body(ct_registers *registers)

/* Spelled without designators, which C++17 lacks. */
#define CT_MIXIN_DEF(id, kind, function, handler, next, mid, offset)                               \
    static ct_mixin_def id = {                                                                     \
        kind,    {function, NULL, NULL, NULL, 0, 0, false, NULL, CT_BINDING_GUESSED},              \
        handler, next,                                                                             \
        0,       mid,                                                                              \
        NULL,    offset}
/* NOLINTEND(bugprone-macro-parentheses) */

/* For the host -------------------------------------------------------------------------------- */

typedef struct ct_mixins_def {
    ct_binding_level required_level; /* for a game hook point; default CT_BINDING_VERIFIED */
} ct_mixins_def;

/* Lets these hooks' addons use mixins; call it before loading them. `def` may be NULL. It succeeds
 * on every processor. */
CT_API ct_result ct_mixins_enable(ct_hooks *hooks, const ct_mixins_def *def, ct_error *error);
/* Whether this build can patch code. */
CT_API bool ct_mixins_supported(void);

typedef struct ct_mixin_info {
    char function[128];
    char point[128];   /* the game hook point that it serves, or empty */
    const char *addon; /* valid until the hooks are destroyed */
    const char *kind;  /* "wrap", "overwrite" or "mid" */
    int priority;
    bool early;
} ct_mixin_info;

/* Copies up to `capacity` installed mixins, each chain in the order that it runs. Returns how many
 * there are. */
CT_API int ct_mixins_list(ct_hooks *hooks, ct_mixin_info *infos, int capacity);

CT_END_DECLS

#endif
