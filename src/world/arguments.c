#include "world/arguments.h"

#include "base/definition.h"
#include "effect/instances.h"

#include <string.h>

#define PLAIN(value) CT_ARCHIVE(&stream->archive, value)
#define FLAG(value) ct_archive_flag(&stream->archive, &(value))
/* Neighbouring fields that have no padding between them. */
#define PLAIN_RUN(first, last)                                                                     \
    ct_archive_bytes(&stream->archive, &(first), (size_t)((char *)(&(last) + 1) - (char *)&(first)))

static bool is_writing(const ct_archive *archive) {
    return archive->pass == CT_ARCHIVE_SAVE;
}

static void align(ct_archive *archive) {
    uint64_t zeros = 0;
    size_t at = is_writing(archive) ? (size_t)archive->saved->count : (uintptr_t)archive->at;
    ct_archive_bytes(archive, &zeros, (0 - at) % sizeof zeros);
}

/* The block is read in place. An empty one reads as NULL. */
static const void *transfer_block(ct_archive *archive, const void *items, size_t *size,
                                  bool aligned) {
    uint32_t stored = items ? (uint32_t)*size : 0;
    CT_ARCHIVE(archive, stored);
    *size = stored;
    if (stored == 0) return NULL;
    if (aligned) align(archive);
    void *span = ct_archive_span(archive, stored);
    if (span && items && is_writing(archive)) memcpy(span, items, stored);
    return span;
}

void ct_transfer_bool(ct_call_stream *stream, bool *flag) {
    uint32_t stored = *flag;
    PLAIN(stored);
    *flag = stored != 0;
}

void ct_transfer_instance(ct_call_stream *stream, ct_instance *instance) {
    const ct_instances *instances = stream->instances;
    if (!instances) {
        stream->last_id = stream->archive.at;
        PLAIN(*instance);
        return;
    }
    uint64_t name = ct_archive_number(&stream->archive, ct_instances_name_of(instances, *instance));
    if (!is_writing(&stream->archive)) *instance = ct_instances_find(instances, name);
}

void ct_transfer_chars(ct_call_stream *stream, const char **text) {
    ct_archive *archive = &stream->archive;
    size_t size = *text ? strlen(*text) + 1 : 0;
    const char *stored = transfer_block(archive, *text, &size, false);
    ct_archive_expect(archive, !stored || stored[size - 1] == 0);
    if (!is_writing(archive)) *text = archive->result == CT_OK ? stored : NULL;
}

void ct_transfer_bytes(ct_call_stream *stream, ct_byte_span *block) {
    block->items = transfer_block(&stream->archive, block->items, &block->size, true);
}

void ct_transfer_transforms(ct_call_stream *stream, const ct_transform **items, int *count) {
    size_t size = (size_t)*count * sizeof **items;
    *items = transfer_block(&stream->archive, *items, &size, true);
    *count = (int)(size / sizeof **items);
}

static const void *transfer_definition(ct_call_stream *stream, const void *definition,
                                       ct_definition_kind kind) {
    if (stream->catalog) {
        uint32_t number = ct_catalog_add(stream->catalog, definition);
        ct_archive_need(&stream->archive, number || !definition);
        PLAIN(number);
        return ct_catalog_get(stream->catalog, number);
    }
    ct_content_name name = ct_content_name_of(definition);
    PLAIN(name);
    if (!stream->find || !name.hash) return definition;
    definition = stream->find(stream, name);
    ct_archive_expect(&stream->archive, !definition || ct_definition_is(definition, kind));
    return definition;
}

void ct_transfer_effect(ct_call_stream *stream, const ct_effect **effect) {
    *effect = transfer_definition(stream, *effect, CT_DEFINES_EFFECT);
}

void ct_transfer_scene(ct_call_stream *stream, const ct_scene **scene) {
    *scene = transfer_definition(stream, *scene, CT_DEFINES_SCENE);
}

static const ct_vec3 *transfer_point(ct_archive *archive, const ct_vec3 *point) {
    size_t size = sizeof *point;
    const ct_vec3 *stored = transfer_block(archive, point, &size, true);
    ct_archive_expect(archive, !stored || size == sizeof *point);
    return stored;
}

void ct_transfer_view(ct_call_stream *stream, ct_view *view) {
    PLAIN_RUN(view->position, view->quality_drop);
}

void ct_transfer_parameter_value(ct_call_stream *stream, ct_parameter_value *value) {
    PLAIN_RUN(value->point, value->number);
}

void ct_transfer_target(ct_call_stream *stream, ct_target *target) {
    PLAIN_RUN(target->actor, target->damage);
}

void ct_transfer_actor_def(ct_call_stream *stream, ct_actor_def *def) {
    def->rig = transfer_definition(stream, def->rig, CT_DEFINES_RIG);
    PLAIN_RUN(def->position, def->bounds);
    PLAIN(def->game_id);
    if (stream->version >= 2) PLAIN(def->team);
}

void ct_transfer_child_def(ct_call_stream *stream, ct_child_def *def) {
    def->rig = transfer_definition(stream, def->rig, CT_DEFINES_RIG);
    ct_transfer_chars(stream, &def->hanger);
    ct_transfer_chars(stream, &def->hook);
    ct_transfer_chars(stream, &def->grip);
    PLAIN_RUN(def->position, def->scale);
}

void ct_transfer_play_def(ct_call_stream *stream, ct_play_def *def) {
    ct_transfer_chars(stream, &def->action);
    ct_transfer_chars(stream, &def->next);
    FLAG(def->loop);
    PLAIN(def->layer);
    PLAIN_RUN(def->speed, def->fade_ms);
    PLAIN_RUN(def->signal, def->point);
    PLAIN(def->tag);
}

static void transfer_targets(ct_call_stream *stream, ct_cast_def *def) {
    PLAIN(def->target_count);
    uint64_t whole = def->target_count > 0 ? (uint64_t)def->target_count * sizeof(ct_target) : 0;
    size_t size = (size_t)whole;
    def->targets = transfer_block(&stream->archive, def->targets, &size, true);
    if (!def->targets) return;
    ct_archive_expect(&stream->archive, size == whole);
    ct_array shape = {.count = def->target_count, .item_size = sizeof(ct_target)};
    ct_archive_blank(&stream->archive, &shape, offsetof(ct_target, damage) + sizeof(float),
                     sizeof(ct_target));
}

/* A list that the cast will refuse is stored as its count alone, and is refused again. */
static void transfer_parameters(ct_call_stream *stream, ct_cast_def *def) {
    PLAIN(def->parameter_count);
    bool is_stored = def->parameters && def->parameter_count <= CT_MAX_CAST_PARAMETERS;
    FLAG(is_stored);
    ct_archive_expect(&stream->archive,
                      !is_stored || def->parameter_count <= CT_MAX_CAST_PARAMETERS);
    if (!is_stored || stream->archive.result != CT_OK) return;
    for (int i = 0; i < def->parameter_count; i++) {
        ct_named_number *parameter = &stream->parameters[i];
        const bool is_given = is_writing(&stream->archive) && def->parameters;
        *parameter = is_given ? def->parameters[i] : (ct_named_number){0};
        ct_transfer_chars(stream, &parameter->name);
        PLAIN(parameter->value);
    }
    def->parameters = stream->parameters;
}

void ct_transfer_cast_def(ct_call_stream *stream, ct_cast_def *def) {
    def->skill = transfer_definition(stream, def->skill, CT_DEFINES_SKILL);
    PLAIN_RUN(def->caster, def->target);
    def->point = transfer_point(&stream->archive, def->point);
    transfer_targets(stream, def);
    PLAIN(def->companion);
    def->origin = transfer_point(&stream->archive, def->origin);
    FLAG(def->wait_for_signal);
    FLAG(def->join);
    PLAIN_RUN(def->skill_id, def->importance);
    FLAG(def->hide_fly_effect);
    FLAG(def->hide_hit_effect);
    PLAIN(def->tag);
    if (stream->version < 2) return;
    def->aim = transfer_point(&stream->archive, def->aim);
    PLAIN_RUN(def->aim_mode, def->tint);
    transfer_parameters(stream, def);
}

void ct_transfer_instance_def(ct_call_stream *stream, ct_instance_def *def) {
    def->effect = transfer_definition(stream, def->effect, CT_DEFINES_EFFECT);
    PLAIN_RUN(def->position, def->rotation);
    PLAIN(def->actor);
    ct_transfer_chars(stream, &def->anchor.hook);
    ct_transfer_chars(stream, &def->anchor.hanger);
    PLAIN(def->anchor.offset);
    FLAG(def->anchor.actor_axes);
    FLAG(def->anchor.in_child);
    PLAIN(def->anchor.fallback);
    FLAG(def->anchor.search_children);
    PLAIN_RUN(def->owner, def->importance);
    FLAG(def->thin_by_distance);
    FLAG(def->no_shake);
    PLAIN(def->tag);
}
