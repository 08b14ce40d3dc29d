/* Documents: one parsed file, in an engine's own format or in JSON.
 *
 *     ct_document *document = ct_document_read(bytes, size, "fire.gfx", NULL, &error);
 *     ct_document *upgraded = ct_document_upgrade(document, NULL, &error);
 *     const ct_effect_def *def = ct_document_effect(upgraded);
 *     ct_document_write(upgraded, "fire.effect.json", &json, &error);
 *
 * A document holds what its file says and follows no paths; assets.h loads a file together with
 * all that it refers to. A document never changes, so any number of threads may read it at once.
 * docs/formats.md describes the files.
 */
#ifndef CANTRIP_DOCUMENT_H
#define CANTRIP_DOCUMENT_H

#include "cantrip/base.h"

CT_BEGIN_DECLS

typedef struct ct_document ct_document;
struct ct_bank_def;
struct ct_effect_def;
struct ct_skill_def;

typedef enum ct_document_kind {
    CT_DOCUMENT_NONE,
    CT_DOCUMENT_EFFECT,     /* .gfx, .effect.json */
    CT_DOCUMENT_SKILL,      /* .sgc, .att, .skill.json */
    CT_DOCUMENT_BANK,       /* .bank.json */
    CT_DOCUMENT_RIG,        /* .rig.json */
    CT_DOCUMENT_SCENE,      /* .scene.json */
    CT_DOCUMENT_MODEL,      /* .ecm */
    CT_DOCUMENT_SKIN_MODEL, /* .smd */
    CT_DOCUMENT_SKELETON,   /* .bon */
    CT_DOCUMENT_SKIN,       /* .ski */
    CT_DOCUMENT_TRACKS,     /* .stck */
} ct_document_kind;

typedef struct ct_document_options {
    ct_allocator allocator; /* for the document, and for what is written from it */
    ct_reporter reporter;   /* hears of what reading or writing had to leave out */
} ct_document_options;

/* Bytes that the caller owns. A zero byte follows them, so text can be printed as it is. */
typedef struct ct_buffer {
    char *bytes;
    size_t size;
    ct_allocator allocator;
} ct_buffer;

/* A zeroed buffer is allowed. */
CT_API void ct_buffer_free(ct_buffer *buffer);

/* Parses a file, or returns NULL. The content decides its kind. `name` appears in messages, and
 * its extension tells an .att from an .sgc. Neither is needed afterwards. `options` may be NULL. */
CT_API ct_document *ct_document_read(const void *bytes, size_t size, const char *name,
                                     const ct_document_options *options, ct_error *error);
/* A document that holds a checked copy of a definition filled in C, ready to write. */
CT_API ct_document *ct_document_from_effect(const struct ct_effect_def *def,
                                            const ct_document_options *options, ct_error *error);
CT_API ct_document *ct_document_from_skill(const struct ct_skill_def *def,
                                           const ct_document_options *options, ct_error *error);
/* A new format 2 document that plays as an effect of any format does. */
CT_API ct_document *ct_document_upgrade(const ct_document *document,
                                        const ct_document_options *options, ct_error *error);
/* NULL is allowed. */
CT_API void ct_document_destroy(ct_document *document);

CT_API ct_document_kind ct_document_get_kind(const ct_document *document);
/* The usual extension of the format that it was read from, such as ".gfx" or ".skill.json". */
CT_API const char *ct_document_extension(const ct_document *document);

/* The content, which lives as long as the document; NULL if it is of another kind. A .gfx or a
 * format 1 effect holds no ct_effect_def: upgrade it, or ask its importer with ct_document_gfx. */
CT_API const struct ct_effect_def *ct_document_effect(const ct_document *document);
CT_API const struct ct_skill_def *ct_document_skill(const ct_document *document);
CT_API const struct ct_bank_def *ct_document_bank(const ct_document *document);

/* The line that a part of the content came from, or 0. A part is a string that is not empty
 * (`element->name`) or an item of a list (`&def->elements[2]`). */
CT_API int ct_document_line(const ct_document *document, const void *part);

/* Writes it in the format that the extension of `name` asks for. An imported file keeps its
 * version; whatever that version cannot hold is reported as a warning. An effect keeps its format,
 * and format 2 can be written only as JSON. */
CT_API ct_result ct_document_write(const ct_document *document, const char *name, ct_buffer *out,
                                   ct_error *error);

typedef enum ct_description { CT_DESCRIBE_OUTLINE, CT_DESCRIBE_JSON } ct_description;

/* All that it holds, as `cantrip show` prints it. The outline leaves defaults out. */
CT_API ct_result ct_document_describe(const ct_document *document, ct_description style,
                                      ct_buffer *out, ct_error *error);

/* The same for a loaded rig, whatever files it came from. `allocator` may be NULL. */
CT_API ct_result ct_rig_describe(const ct_rig *rig, ct_description style,
                                 const ct_allocator *allocator, ct_buffer *out, ct_error *error);

/* "effect", "skill" and so on. */
CT_API const char *ct_document_kind_name(ct_document_kind kind);
/* The kind that a file's extension promises, for choosing the files of a folder. */
CT_API ct_document_kind ct_document_kind_of_name(const char *name);
/* The JSON Schema of a kind's JSON file. `allocator` may be NULL. */
CT_API ct_result ct_document_schema(ct_document_kind kind, const ct_allocator *allocator,
                                    ct_buffer *out, ct_error *error);

CT_END_DECLS

#endif
