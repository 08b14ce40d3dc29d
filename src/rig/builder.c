#include "rig/builder.h"

#include "base/hash.h"

#include <string.h>

void ct_builder_fail(ct_builder *builder, ct_result code, const char *format, ...) {
    if (builder->result != CT_OK) return;
    va_list arguments;
    va_start(arguments, format);
    builder->result = ct_fail_at_v(builder->error, code, NULL, 0, format, arguments);
    va_end(arguments);
}

static void *checked(ct_builder *builder, void *block) {
    if (!block && builder->result == CT_OK) builder->result = ct_fail_memory(builder->error);
    return block;
}

void ct_builder_warn(ct_builder *builder, const char *format, ...) {
    if (builder->warning_count++ >= CT_MOST_RIG_WARNINGS) return;
    ct_error problem = {0};
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&problem, CT_ERROR_INVALID, NULL, 0, format, arguments);
    va_end(arguments);

    ct_rig_note *note = ct_builder_allocate(builder, 1, sizeof *note);
    if (!note) return;
    note->text = ct_builder_text(builder, problem.cause);
    ct_rig_note **end = &builder->rig->warnings;
    while (*end) end = &(*end)->next;
    *end = note;
}

void *ct_builder_allocate(ct_builder *builder, int count, size_t size) {
    if (builder->result != CT_OK) return NULL;
    ct_arena *arena = &builder->rig->definition.arena;
    return checked(builder, ct_arena_allocate(arena, count > 0 ? (size_t)count : 1, size));
}

void *ct_builder_list(ct_builder *builder, const char *what, const void *items, int count,
                      size_t size, int limit) {
    if (count < 0 || (count > 0 && !items)) {
        ct_builder_fail(builder, CT_ERROR_INVALID, "the %s are counted as %d but not given", what,
                        count);
    } else if (count > limit) {
        ct_builder_fail(builder, CT_ERROR_LIMIT, "%d %s; the limit is %d", count, what, limit);
    }
    void *copy = ct_builder_allocate(builder, count, size);
    if (copy && items && count > 0) memcpy(copy, items, (size_t)count * size);
    CT_BUILDER_HASH(builder, count);
    return copy;
}

const char *ct_builder_text(ct_builder *builder, const char *text) {
    builder->rig->definition.hash = ct_hash_text(builder->rig->definition.hash, text);
    return ct_builder_path(builder, text);
}

const char *ct_builder_path(ct_builder *builder, const char *text) {
    ct_definition *definition = &builder->rig->definition;
    if (!text || !*text) return "";
    const char *copy = checked(builder, ct_arena_text(&definition->arena, text, strlen(text)));
    return copy ? copy : "";
}

void ct_builder_hash(ct_builder *builder, const void *bytes, size_t size) {
    ct_definition *definition = &builder->rig->definition;
    definition->hash = ct_hash_bytes(definition->hash, bytes, size);
}

static bool is_zero(ct_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

void ct_builder_frame(ct_builder *builder, ct_transform *frame, const char *what,
                      const char *name) {
    if (is_zero(frame->x) && is_zero(frame->y) && is_zero(frame->z)) {
        frame->x.x = frame->y.y = frame->z.z = 1;
    }
    ct_transform inverse;
    if (!ct_transform_is_finite(frame)) {
        ct_builder_fail(builder, CT_ERROR_INVALID,
                        "the matrix of %s \"%s\" holds a number that is not finite", what, name);
    } else if (!ct_transform_invert(frame, &inverse)) {
        ct_builder_fail(builder, CT_ERROR_INVALID, "the matrix of %s \"%s\" is singular", what,
                        name);
    }
    CT_BUILDER_HASH(builder, *frame);
}

void ct_builder_link(ct_builder *builder, const void *definition) {
    if (!ct_definition_link(&builder->rig->definition, definition)) checked(builder, NULL);
}
