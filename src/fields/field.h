/* One description of each record. The same table checks, copies and hashes a definition, reads and
 * writes it as Angelica text and as JSON, and gives its JSON Schema. Adding a field is adding a
 * row; rows.h has the shorthand. */
#ifndef CT_FIELDS_FIELD_H
#define CT_FIELDS_FIELD_H

#include "cantrip/base.h"

typedef struct ct_record ct_record;
typedef struct ct_rule ct_rule;

typedef enum ct_field_type {
    CT_FIELD_BOOL,
    CT_FIELD_INT,
    CT_FIELD_ENUM,
    CT_FIELD_FLOAT,
    CT_FIELD_DOUBLE,
    CT_FIELD_COLOR,
    CT_FIELD_TEXT,
    CT_FIELD_GROUP,   /* a struct within the struct */
    CT_FIELD_LIST,    /* a pointer and a count */
    CT_FIELD_CONSTANT /* an Angelica line that is not stored and must equal `initial` */
} ct_field_type;

/* A list of these ends with a NULL name. */
typedef struct ct_choice {
    const char *name;
    int value;
} ct_choice;

/* Angelica's files hold no choice from this value on. */
enum { CT_FIRST_NATIVE_CHOICE = 1000 };

typedef struct ct_field {
    ct_field_type type;
    int offset;
    int width;     /* of a vector or array; otherwise 1 */
    uint32_t only; /* the variants that have it, a bit for each choice of the selector; 0 for all */
    bool selects;  /* it is the record's selector, and its first row */
    bool alias;    /* another spelling of what earlier rows describe */
    bool in_union;
    bool endless;                /* -1 means for ever */
    const ct_rule *const *rules; /* when it does nothing; see rule.h. Ends with NULL */

    /* In Angelica's text. */
    const char *key; /* NULL if it has no line, or for a group; a list's is its count's */
    int from, until; /* the versions that have it; 0 for no bound */
    bool by_block;   /* those are versions of the enclosing block, not of the file */
    bool sets_block; /* it is that version */
    bool same_line;  /* it continues the line before */
    bool optional;   /* the line may be missing, and is left out when 0 */
    bool read_only;  /* the line is never written */
    bool ignored;    /* whatever the line holds is skipped */
    bool native;     /* it has no lines; said of groups, and of rows with rules */
    bool inverted;   /* a flag that is stored as its opposite */
    bool seconds;    /* stored in seconds and held in milliseconds */
    bool whole;      /* a float that is stored as an integer */
    bool hex;        /* a colour in hexadecimal */
    bool spaced;     /* a vector without commas */
    bool word;       /* text that ends at a space, since more follows on its line */
    bool packed;     /* a list of grid keys, in Base64 */
    bool lenient;    /* an unknown choice is a warning, and reads as the default */
    bool has_absent; /* a file without the line gives `absent`, not `initial` */
    int step;        /* an integer that is stored in units of this many */
    float absent;
    const char *other_key;            /* a second spelling, for reading */
    bool (*when)(const void *owner);  /* a further condition on its being there */
    int (*length)(const void *owner); /* of a list that has no count line of its own */

    /* In JSON. */
    const char *name; /* NULL if it is not there, or for a group whose members join its owner's */
    const char *unit, *doc;
    bool angle;      /* also "30deg" */
    bool rotation;   /* also an axis and an angle */
    bool paired;     /* written through the alias that gives both ends of its range */
    bool keyed;      /* a list of names with numbers, written as an object */
    bool single;     /* a list of at most one: a pointer with no count, written as its item */
    bool provenance; /* it says where a definition came from, so no conversion loses it */
    /* A list whose only item may be spelt out in its owner. It adjusts that item's defaults. */
    void (*unwrap)(const void *owner, void *item);
    const char *const *implied_by; /* keys beside it; see implied.h. Ends with NULL */

    int second; /* the offset of a list's count, or of the other end of a range; otherwise 0 */
    const ct_record *record;
    const ct_choice *choices;
    float initial[4];       /* a colour's is its four channels; a group's, its selector's */
    const void *start;      /* a group's default, in place of its rows' */
    bool hashed_from_start; /* that default counts as zero does in the content hash */
    float low, high;        /* unlimited if equal; for a list, `high` is the most items */

    /* Of what has left its struct, but still counts towards the content hash. */
    uint64_t digest; /* a constant's: the hash of the value that it always has now */
    int salt_at;     /* a number's: where its owner points to a ct_hash_salt; see RETIRED */
} ct_field;

typedef struct ct_hash_salt {
    double numbers[6];
} ct_hash_salt;

/* A name for a whole value of a record; a list of them ends with a NULL name. */
typedef struct ct_preset {
    const char *name;
    const void *value;
} ct_preset;

struct ct_record {
    const char *name;
    size_t size;
    const ct_field *fields;
    int field_count;
    bool bare;         /* a single value, which JSON gives without an object round it */
    bool all_defaults; /* every variant's fields get theirs, so the selector can be changed */
    const ct_preset *presets;
    /* What is wrong between its fields, or NULL. */
    const char *(*check)(const void *value);
    /* Fills what an Angelica file of that version implies without saying. */
    void (*settle)(void *value, int version);
    const ct_rule *const *rules; /* when a whole item of a list does nothing */

    /* Of a whole file's record. */
    bool (*is_converted)(const void *value); /* from an Angelica file; may be NULL */
    int implied_offset;                      /* of its note of implied rows, or 0 */
};

#define CT_EVERY_VARIANT UINT32_MAX

/* Room for any record, such as its defaults. */
typedef union ct_record_room {
    void *pointer; /* with the next two, for their alignment */
    double real;
    uint64_t whole;
    char bytes[2560];
} ct_record_room;

/* The way to a field, for messages. Each step lives on the stack of a walk. */
typedef struct ct_field_path {
    const struct ct_field_path *parent;
    const char
        *name; /* NULL for an item of a list, or with index -1 for a step that is not shown */
    int index;
} ct_field_path;

typedef struct ct_list_view {
    const char *items;
    int count;
} ct_list_view;

static inline bool ct_field_applies(const ct_field *field, uint32_t variant) {
    return field->only == 0 || (field->only & variant) != 0;
}

/* Of a field with a `salt_at`: its owner's salt, which may be NULL, and its own place in that. */
static inline const ct_hash_salt **ct_field_salt(const ct_field *field, void *owner) {
    return (const ct_hash_salt **)((char *)owner + field->salt_at);
}

static inline int ct_field_salt_index(const ct_field *field) {
    return -1 - field->offset;
}

/* The bytes of one of its `width` values. */
size_t ct_field_size(const ct_field *field);
/* The position of `value` among the choices, or -1. */
int ct_choice_index(const ct_choice *choices, int value);
/* The variant that a record's selector chooses, or `inherited` if it has none. */
uint32_t ct_record_variant(const ct_record *record, const void *value, uint32_t inherited);

/* A flag, choice or number at `at`, as a double. */
double ct_field_number(const ct_field *field, const void *at);
void ct_field_set_number(const ct_field *field, void *at, double number);
ct_list_view ct_field_list(const ct_field *field, const void *owner);
void ct_field_set_list(const ct_field *field, void *owner, const void *items, int count);

/* Whether a number, or a list's count, is finite, within its limits and a known choice. */
bool ct_field_allows(const ct_field *field, double number);
/* Why not, as the end of a sentence that begins with the field's name. */
void ct_field_explain(const ct_field *field, double number, char *text, size_t capacity);

/* Gives a field that is still zero its default: JSON's, or that of an Angelica file without it. */
void ct_field_reset(const ct_field *field, void *owner, uint32_t variant, bool angelica);
/* A whole record at its defaults. `selector` is ignored if it has none. */
void ct_record_reset(const ct_record *record, void *value, int selector);

/* Zeroes the numbers that the variant which its selector chooses does not have. */
void ct_record_clear_other_variants(const ct_record *record, void *value);

/* As "elements[2].blend.source". */
void ct_field_path_format(const ct_field_path *path, char *text, size_t capacity);

#endif
