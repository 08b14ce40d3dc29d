/* The making of one rig. It keeps its first error, and after one every step does nothing. */
#ifndef CT_RIG_BUILDER_H
#define CT_RIG_BUILDER_H

#include "base/error.h"
#include "rig/rig.h"

enum { CT_MOST_RIG_WARNINGS = 200 };

typedef struct ct_builder {
    ct_rig *rig;
    ct_error *error;
    ct_result result;
    int warning_count;
} ct_builder;

void ct_builder_fail(ct_builder *builder, ct_result code, const char *format, ...) CT_PRINTF(3, 4);
void ct_builder_warn(ct_builder *builder, const char *format, ...) CT_PRINTF(2, 3);
/* Zeroed memory of the rig's; NULL only after an error. */
void *ct_builder_allocate(ct_builder *builder, int count, size_t size);
/* A copy of a list of at most `limit` items; NULL only after an error. */
void *ct_builder_list(ct_builder *builder, const char *what, const void *items, int count,
                      size_t size, int limit);
/* A copy of a string, mixed into the rig's hash; never NULL. */
const char *ct_builder_text(ct_builder *builder, const char *text);
/* The same for a path, which is not hashed, so that peers may keep files in different places. */
const char *ct_builder_path(ct_builder *builder, const char *text);
void ct_builder_hash(ct_builder *builder, const void *bytes, size_t size);
#define CT_BUILDER_HASH(builder, value) ct_builder_hash(builder, &(value), sizeof(value))
/* Fills in default axes, refuses a transform that is flat or not finite, and hashes it. */
void ct_builder_frame(ct_builder *builder, ct_transform *frame, const char *what, const char *name);
void ct_builder_link(ct_builder *builder, const void *definition);
/* Says, in its `cause`, that no joint has this name, and which is nearest. */
ct_error ct_builder_no_joint(const ct_builder *builder, const char *name);

/* The steps, in order. Each replaces its part of the rig's definition with a checked copy. */
void ct_build_skeleton(ct_builder *builder);
void ct_build_clips(ct_builder *builder);
void ct_build_modifiers(ct_builder *builder);
void ct_build_meshes(ct_builder *builder);
void ct_build_actions(ct_builder *builder);
/* Last: gives a finished rig its mirror image, if it needs one. */
void ct_build_mirrored(ct_builder *builder);

#endif
