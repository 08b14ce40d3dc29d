/* What every other header builds on: results, errors, warnings, memory and ids.
 *
 * Conventions of the whole API:
 *  - Y is up, +Z is forward, lengths are metres, times are milliseconds and angles are radians.
 *  - A descriptor (ct_world_def, ct_actor_def, ...) is written with designated initialisers; a
 *    field left at zero takes its default. Later releases only append fields, so such code keeps
 *    compiling. A release that does so has a new soname: under one soname no struct changes.
 *  - What lives in a world is named by an id, passed by value. The zero id is null, and a call
 *    with a null or stale id does nothing.
 *  - A call that can fail takes a `ct_error *` last. It returns what it makes, null on failure, or
 *    else a ct_result.
 *  - What is `_create`d is `_destroy`ed, except for definitions, which are `_release`d.
 *  - `_get_` marks a call that writes through a pointer, or whose result's type has the plain name.
 *  - Text is UTF-8. A `ct_error *` may always be NULL.
 */
#ifndef CANTRIP_BASE_H
#define CANTRIP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Only the library's own sources find this. */
#ifdef __has_include
#if __has_include(<base/cantrip_unfused.h>)
#include <base/cantrip_unfused.h>
#endif
#endif

#define CT_VERSION_MAJOR 0
#define CT_VERSION_MINOR 2
#define CT_VERSION_PATCH 0

/* Marks what the shared libraries export. They export by a list made from these marks, so on
 * Windows the same declaration serves the static library and the DLL. */
#ifndef CT_API
#if defined(__GNUC__) && !defined(_WIN32)
#define CT_API __attribute__((visibility("default")))
#else
#define CT_API
#endif
#endif

#ifdef __cplusplus
#define CT_BEGIN_DECLS extern "C" {
#define CT_END_DECLS }
#else
#define CT_BEGIN_DECLS
#define CT_END_DECLS
#endif

CT_BEGIN_DECLS

typedef enum ct_result {
    CT_OK,
    CT_ERROR_INVALID,     /* malformed input or a bad argument */
    CT_ERROR_NOT_FOUND,   /* no such file, name or id */
    CT_ERROR_UNSUPPORTED, /* well formed, but not something this build handles */
    CT_ERROR_LIMIT,       /* past a documented limit of size, nesting or count */
    CT_ERROR_FULL,        /* a pool is at its capacity */
    CT_ERROR_MEMORY,      /* the allocator returned NULL */
    CT_ERROR_IO           /* the system refused a read or a write */
} ct_result;

/* Why a call failed. Start from `ct_error error = {0};`. Each failure overwrites it. */
typedef struct ct_error {
    ct_result code;
    int line;          /* from 1; 0 where there is none */
    char file[400];    /* empty where no file is involved */
    char cause[400];   /* what is wrong, and what to do about it */
    char message[816]; /* "file:line: cause", ready to print */
} ct_error;

/* Receives problems that do not stop the work. With no `warn` they are dropped. */
typedef struct ct_reporter {
    void (*warn)(void *user, const ct_error *problem);
    void *user;
} ct_reporter;

/* Where memory comes from. All zero means malloc and free. Blocks must be aligned as malloc's
 * are; returning NULL is an ordinary error. */
typedef struct ct_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} ct_allocator;

/* Where a back end reads textures or sounds; ct_assets_files gives one. */
typedef struct ct_files {
    /* The bytes of the file at a path from the game's root, or NULL with `error` filled. */
    const void *(*read)(void *user, const char *path, size_t *size, ct_error *error);
    /* Takes them back, before the next read. May be NULL. */
    void (*release)(void *user, const void *bytes);
    void *user;
} ct_files;

/* A running simulation; see world.h. */
typedef struct ct_world ct_world;

/* Definitions: immutable, counted by reference, and safe to share between worlds and threads. */
typedef struct ct_rig ct_rig;
typedef struct ct_effect ct_effect;
typedef struct ct_skill ct_skill;

/* A character or thing with a transform, bounds and perhaps a rig. */
typedef struct ct_actor {
    uint64_t id;
} ct_actor;

/* A cast in progress, until its damage is dealt and its shots have finished. */
typedef struct ct_attack {
    uint64_t id;
} ct_attack;

/* One projectile and its hit. */
typedef struct ct_shot {
    uint64_t id;
} ct_shot;

/* One playing effect. */
typedef struct ct_instance {
    uint64_t id;
} ct_instance;

/* The library's version, as "major.minor.patch". */
CT_API const char *ct_version(void);

CT_END_DECLS

#endif
