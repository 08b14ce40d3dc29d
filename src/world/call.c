/* How calls are stored: the kind's number, then its arguments field by field, with no padding. */
#include "world/call.h"

#include "base/definition.h"

#include <string.h>

enum {
    ID = 1,
    POSITION = 2,
    ROTATION = 4,
    NUMBER = 8,
    SPAN = 16,
    CHOICE = 32,
    TEXT = 64,
    ITEMS = 128,
    EFFECT = 256,
    SCENE = 512
};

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

void ct_call_transfer_text(ct_archive *archive, const char **text) {
    size_t size = *text ? strlen(*text) + 1 : 0;
    const char *stored = transfer_block(archive, *text, &size, false);
    ct_archive_expect(archive, !stored || stored[size - 1] == 0);
    if (!is_writing(archive)) *text = archive->result == CT_OK ? stored : NULL;
}

static const void *transfer_definition(ct_call_stream *stream, const void *definition,
                                       ct_definition_kind kind) {
    ct_content_name name = ct_content_name_of(definition);
    PLAIN(name);
    if (is_writing(&stream->archive) || !name.hash) return definition;
    definition = stream->find(stream, name);
    ct_archive_expect(&stream->archive, !definition || ct_definition_is(definition, kind));
    return definition;
}

static const ct_vec3 *transfer_point(ct_archive *archive, const ct_vec3 *point) {
    size_t size = sizeof *point;
    const ct_vec3 *stored = transfer_block(archive, point, &size, true);
    ct_archive_expect(archive, !stored || size == sizeof *point);
    return stored;
}

static void step(ct_call_stream *stream, ct_call *call) {
    PLAIN(call->step_ms);
}

static void names(ct_call_stream *stream, ct_call *call) {
    PLAIN_RUN(call->name, call->newest);
}

static void view(ct_call_stream *stream, ct_call *call) {
    PLAIN_RUN(call->view.position, call->view.quality_drop);
}

static void bounds(ct_call_stream *stream, ct_call *call) {
    PLAIN(call->bounds);
}

static void tint(ct_call_stream *stream, ct_call *call) {
    PLAIN(call->tint);
}

static void value(ct_call_stream *stream, ct_call *call) {
    PLAIN_RUN(call->value.point, call->value.number);
}

static void target(ct_call_stream *stream, ct_call *call) {
    PLAIN_RUN(call->target.actor, call->target.damage);
}

static void actor(ct_call_stream *stream, ct_call *call) {
    ct_actor_def *def = &call->actor;
    def->rig = transfer_definition(stream, def->rig, CT_DEFINES_RIG);
    PLAIN_RUN(def->position, def->bounds);
    PLAIN(def->game_id);
}

static void child(ct_call_stream *stream, ct_call *call) {
    ct_child_def *def = &call->child;
    def->rig = transfer_definition(stream, def->rig, CT_DEFINES_RIG);
    ct_call_transfer_text(&stream->archive, &def->hanger);
    ct_call_transfer_text(&stream->archive, &def->hook);
    ct_call_transfer_text(&stream->archive, &def->grip);
    PLAIN_RUN(def->position, def->scale);
}

static void play(ct_call_stream *stream, ct_call *call) {
    ct_play_def *def = &call->play;
    ct_call_transfer_text(&stream->archive, &def->action);
    ct_call_transfer_text(&stream->archive, &def->next);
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

static void cast(ct_call_stream *stream, ct_call *call) {
    ct_cast_def *def = &call->cast;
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
}

static void instance(ct_call_stream *stream, ct_call *call) {
    ct_instance_def *def = &call->instance;
    def->effect = transfer_definition(stream, def->effect, CT_DEFINES_EFFECT);
    PLAIN_RUN(def->position, def->rotation);
    PLAIN(def->actor);
    ct_call_transfer_text(&stream->archive, &def->anchor.hook);
    ct_call_transfer_text(&stream->archive, &def->anchor.hanger);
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

static const struct {
    unsigned common;
    void (*own)(ct_call_stream *stream, ct_call *call);
} ARGUMENTS[CT_CALL_KIND_COUNT] = {
    [CT_CALL_STEP] = {ID, step},
    [CT_CALL_SNAPSHOT] = {ITEMS, NULL},
    [CT_CALL_MARK] = {ID, NULL},
    [CT_CALL_GROUND] = {ITEMS, NULL},
    [CT_CALL_RESOLVE] = {ID, names},
    [CT_CALL_SET_VIEW] = {0, view},
    [CT_CALL_SET_MODIFIER_EFFECT] = {CHOICE | EFFECT, NULL},
    [CT_CALL_ACTOR_CREATE] = {0, actor},
    [CT_CALL_ACTOR_DESTROY] = {ID, NULL},
    [CT_CALL_ACTOR_MOVE] = {ID | POSITION | ROTATION, NULL},
    [CT_CALL_ACTOR_SET_SCALE] = {ID | NUMBER, NULL},
    [CT_CALL_ACTOR_SET_BOUNDS] = {ID, bounds},
    [CT_CALL_ACTOR_SET_POSE] = {ID | CHOICE | ITEMS, NULL},
    [CT_CALL_ACTOR_DRIVE] = {ID | POSITION | ROTATION | NUMBER | TEXT, NULL},
    [CT_CALL_ACTOR_ATTACH] = {ID, child},
    [CT_CALL_ACTOR_PLAY] = {ID, play},
    [CT_CALL_ACTOR_STOP] = {ID, NULL},
    [CT_CALL_ACTOR_STOP_LAYER] = {ID | CHOICE, NULL},
    [CT_CALL_ACTOR_SIGNAL] = {ID, NULL},
    [CT_CALL_CAST] = {0, cast},
    [CT_CALL_ATTACK_SIGNAL] = {ID, NULL},
    [CT_CALL_ATTACK_ADD_TARGET] = {ID, target},
    [CT_CALL_ATTACK_CANCEL] = {ID, NULL},
    [CT_CALL_ATTACK_SET_PAUSED] = {ID | CHOICE, NULL},
    [CT_CALL_ATTACK_SET_TIME_SCALE] = {ID | NUMBER, NULL},
    [CT_CALL_SHOT_END_AT] = {ID | POSITION, NULL},
    [CT_CALL_EFFECT_START] = {0, instance},
    [CT_CALL_INSTANCE_MOVE] = {ID | POSITION | ROTATION, NULL},
    [CT_CALL_INSTANCE_SET_SCALE] = {ID | NUMBER, NULL},
    [CT_CALL_INSTANCE_SET_SPEED] = {ID | NUMBER, NULL},
    [CT_CALL_INSTANCE_SET_TINT] = {ID, tint},
    [CT_CALL_INSTANCE_SET_ALPHA] = {ID | NUMBER | SPAN, NULL},
    [CT_CALL_INSTANCE_SET_PAUSED] = {ID | CHOICE, NULL},
    [CT_CALL_INSTANCE_SET_PARAMETER] = {ID | CHOICE | TEXT, value},
    [CT_CALL_INSTANCE_STOP_EMITTING] = {ID, NULL},
    [CT_CALL_INSTANCE_FADE_OUT] = {ID | NUMBER | SPAN, NULL},
    [CT_CALL_INSTANCE_STOP] = {ID, NULL},
    [CT_CALL_SCENE_START] = {SCENE, NULL},
    [CT_CALL_SEQUENCE_DESTROY] = {ID, NULL},
};

void ct_call_transfer(ct_call_stream *stream, ct_call *call) {
    ct_archive *archive = &stream->archive;
    if (!is_writing(archive)) memset(call, 0, sizeof *call);
    uint8_t kind = (uint8_t)call->kind;
    PLAIN(kind);
    ct_archive_expect(archive, kind < CT_CALL_KIND_COUNT);
    if (archive->result != CT_OK) return;
    call->kind = (ct_call_kind)kind;
    unsigned common = ARGUMENTS[kind].common;
    if (common & ID) PLAIN(call->id);
    if (common & POSITION) PLAIN(call->position);
    if (common & ROTATION) PLAIN(call->rotation);
    if (common & NUMBER) PLAIN(call->number);
    if (common & SPAN) PLAIN(call->span_ms);
    if (common & CHOICE) PLAIN(call->choice);
    if (common & TEXT) ct_call_transfer_text(archive, &call->text);
    if (common & ITEMS) call->items = transfer_block(archive, call->items, &call->size, true);
    if (common & (EFFECT | SCENE)) {
        call->definition = transfer_definition(
            stream, call->definition, common & SCENE ? CT_DEFINES_SCENE : CT_DEFINES_EFFECT);
    }
    if (ARGUMENTS[kind].own) ARGUMENTS[kind].own(stream, call);
}
