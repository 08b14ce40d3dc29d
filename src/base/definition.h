/* What rigs, effects and skills have in common: each is immutable, lives in one arena, is counted
 * by reference, and is known by a hash of its content. */
#ifndef CT_BASE_DEFINITION_H
#define CT_BASE_DEFINITION_H

#include "base/arena.h"
#include "base/atomic.h"
#include "base/hash.h"

struct ct_definition_link {
    const void *linked;
    struct ct_definition_link *next;
};

/* What stored bytes call a definition; zero for NULL. */
typedef struct ct_content_name {
    uint64_t hash, looks;
} ct_content_name;

/* What a definition's file was called from one release of its library on. */
typedef struct ct_former_name {
    ct_content_name name;
    int release; /* later ones have higher numbers */
    struct ct_former_name *next;
} ct_former_name;

/* Its number starts the content hash, so none may change. */
typedef enum ct_definition_kind {
    CT_DEFINES_OTHER,
    CT_DEFINES_RIG,
    CT_DEFINES_EFFECT,
    CT_DEFINES_SKILL,
    CT_DEFINES_SCENE
} ct_definition_kind;

/* Release 0.1 misread some files, and what it stored names them by the hash of what it read. */
typedef enum ct_misreading {
    CT_MISREAD_MODELS,   /* glTF and FBX, wherever their importers call ct_import_misreads */
    CT_MISREAD_COMMENTS, /* that, and a comment after a string was part of it */
    CT_MISREAD_GBK,      /* those, and text that is valid as both UTF-8 and GBK could be GBK */
    CT_MISREADINGS
} ct_misreading;

/* The first member of every definition. */
typedef struct ct_definition {
    atomic_int references;
    atomic_bool of_addon; /* an addon made or loaded it, and will again in a replay */
    uint8_t kind;         /* a ct_definition_kind */
    uint64_t hash;        /* of all but its looks */
    uint64_t looks;       /* of the meshes and linked effects, and a skill's implied keys */
    ct_arena arena;
    struct ct_definition_link *links;
    ct_former_name *former_names;
    CT_ATOMIC(const void *) successor; /* with one reference */
    /* Its file under each misreading, with one reference; NULL where that changes no hash. */
    const struct ct_definition *misreadings[CT_MISREADINGS];
} ct_definition;

/* A zeroed definition of `size` bytes with one reference, or NULL if memory runs out. */
void *ct_definition_create(ct_definition_kind kind, size_t size, const ct_allocator *allocator);
/* NULL is allowed in both. */
void ct_definition_retain(const void *definition);
void ct_definition_release(const void *definition);

/* Keeps `linked`, which may be NULL, alive as long as `definition` and mixes its hash into
 * `definition`'s. If `linked` has former names, `definition` gains those that it had with them,
 * provided that its own content is hashed before it links. False if memory runs out. */
bool ct_definition_link(ct_definition *definition, const void *linked);
/* The same for an effect of a skill, rig or scene, which counts only towards its looks. */
bool ct_definition_link_looks(ct_definition *definition, const void *linked);

/* Takes over the reference to `misread`, and gains its names. Only before it is shared. False if
 * memory runs out. */
bool ct_definition_add_misreading(ct_definition *definition, int misreading, const void *misread);

/* Lets stored bytes find it by that name too. Only before it is shared. False if memory runs out.
 */
bool ct_definition_add_former_name(ct_definition *definition, ct_content_name name, int release);

/* Replaces its content name and its former names by those of `other`. Only before it is shared.
 * False if memory runs out. */
bool ct_definition_take_names(ct_definition *definition, const ct_definition *other);

/* Names the definition that takes its place, unless it has one or that would close a circle. */
void ct_definition_supersede(const void *definition, const void *successor);
bool ct_definition_is_shared(const void *definition);

/* The bytes that it holds itself, without what it links. NULL is allowed. */
static inline size_t ct_definition_size(const void *definition) {
    return definition ? ((const ct_definition *)definition)->arena.total : 0;
}

/* False for NULL. */
static inline bool ct_definition_is(const void *definition, ct_definition_kind kind) {
    return definition && ((const ct_definition *)definition)->kind == kind;
}

/* The last of its successors, or itself. NULL is allowed. */
static inline const void *ct_definition_newest(const void *definition) {
    for (const void *next = definition; next; next = ((ct_definition *)next)->successor)
        definition = next;
    return definition;
}

static inline uint64_t ct_definition_gameplay_hash(const void *definition) {
    return definition ? ((const ct_definition *)definition)->hash : 0;
}

static inline ct_content_name ct_content_name_of(const void *definition) {
    const ct_definition *named = definition;
    return named ? (ct_content_name){named->hash, named->looks} : (ct_content_name){0};
}

/* Of all its content. */
static inline uint64_t ct_definition_hash(const void *definition) {
    const ct_definition *held = definition;
    return held ? ct_hash_number(held->hash, held->looks) : 0;
}

#endif
