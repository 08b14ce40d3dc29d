#include "world/addon_definitions.h"

#include "cantrip/points.h"

#include "effect/effect.h"
#include "fields/implied.h"
#include "fields/packing.h"
#include "fields/record.h"
#include "hooks/owner.h"
#include "skill/skill.h"
#include "skill/stand_in.h"
#include "world/recorder_state.h"
#include "world/world.h"

#include <string.h>

#define LONGEST_SPAN_MS 1e9

static void describe_effect(ct_recorder *recorder, const ct_effect *effect) {
    ct_recorder_write(recorder, (ct_call){CT_ENTRY_ADDON_EFFECT,
                                          .addon_effect = {ct_content_name_of(effect),
                                                           ct_effect_duration_ms(effect),
                                                           ct_effect_get_def(effect)->speed}});
}

static void describe(ct_recorder *recorder, const void *definition, bool is_cast_by_one);

static void describe_skill(ct_recorder *recorder, const ct_skill *skill) {
    const ct_skill_def *def = ct_skill_get_def(skill);
    ct_skill_draft draft;
    ct_skill_draft_open(&draft, def);
    ct_content_name links[CT_COUNT_OF(draft.effects) + CT_MAX_TRIGGERS];
    const int count = draft.effect_count + def->trigger_count;
    for (int i = 0; i < count; i++) {
        const void *linked = i < draft.effect_count ? (const void *)draft.effects[i]->effect
                                                    : def->triggers[i - draft.effect_count].skill;
        describe(recorder, linked, i >= draft.effect_count || !skill->definition.of_addon);
        links[i] = ct_content_name_of(linked);
    }
    if (skill->rules) return; /* only its importer can make it again, and a copy would stray */
    ct_array fields = CT_ARRAY_OF(unsigned char, recorder->bytes.allocator);
    ct_archive packed = {.saved = &fields};
    const ct_skill_def meant = ct_skill_spelled_out(def);
    ct_record_pack(&ct_skill_record, &meant, &packed);
    ct_archive_need(&recorder->stream.archive, packed.result == CT_OK);
    ct_recorder_write(recorder, (ct_call){CT_ENTRY_ADDON_SKILL,
                                          .addon_skill = {ct_content_name_of(skill),
                                                          {fields.items, (size_t)fields.count},
                                                          {links, (size_t)count * sizeof *links}}});
    ct_array_free(&fields);
}

/* What an addon's skill casts may be its loader's own copy, which no game could supply. */
static void describe(ct_recorder *recorder, const void *definition, bool is_cast_by_one) {
    if (!definition || !(is_cast_by_one || ((const ct_definition *)definition)->of_addon)) return;
    uint64_t key = ct_content_key(ct_content_name_of(definition));
    if (ct_map_get(&recorder->described, key) > 0) return;
    ct_archive_need(&recorder->stream.archive, ct_map_set(&recorder->described, key, 1));
    if (ct_definition_is(definition, CT_DEFINES_SKILL)) describe_skill(recorder, definition);
    if (ct_definition_is(definition, CT_DEFINES_EFFECT)) describe_effect(recorder, definition);
}

void ct_recorder_describe(ct_recorder *recorder, const void *definition) {
    describe(recorder, definition, false);
}

/* It shows nothing, and lasts as long as the real one. */
static const void *make_effect(const ct_call *entry, const ct_allocator *allocator,
                               ct_error *error) {
    const double duration_ms = entry->addon_effect.duration_ms, speed = entry->addon_effect.speed;
    if (!isfinite(duration_ms) || !(fabs(speed) < LONGEST_SPAN_MS)) return NULL;
    double life_ms =
        duration_ms < 0 ? CT_ENDLESS : fmin(fabs(duration_ms * speed), LONGEST_SPAN_MS);
    ct_effect *effect = (ct_effect *)ct_unseen_effect(life_ms, (float)speed,
                                                      entry->addon_effect.name, allocator, error);
    if (effect) effect->duration_ms = duration_ms;
    return effect;
}

/* False if one is wanted but not there. */
static bool find_links(const ct_catalog *catalog, ct_byte_span links, ct_skill_draft *draft) {
    const ct_content_name *names = links.items;
    const int count = draft->effect_count + draft->def.trigger_count;
    if (links.size != (size_t)count * sizeof *names) return false;
    for (int i = 0; i < count; i++) {
        if (!names[i].hash) continue;
        const void *found = ct_catalog_get(catalog, ct_catalog_find(catalog, names[i]));
        const bool is_effect = i < draft->effect_count;
        if (!ct_definition_is(found, is_effect ? CT_DEFINES_EFFECT : CT_DEFINES_SKILL))
            return false;
        if (is_effect) draft->effects[i]->effect = found;
        if (!is_effect) draft->triggers[i - draft->effect_count].skill = found;
    }
    return true;
}

static const ct_motion_class *offered_motion(ct_hooks *hooks, const char *name) {
    for (int i = 0; hooks && name; i++) {
        const ct_motion_class *offered = ct_hooks_find_offer(hooks, CT_OFFER_MOTION, 1, i);
        if (!offered || (offered->name && strcmp(offered->name, name) == 0)) return offered;
    }
    return NULL;
}

static const void *make_skill(const ct_stage *stage, const ct_call *entry, ct_archive *archive,
                              ct_error *error) {
    const ct_byte_span fields = entry->addon_skill.fields;
    ct_archive packed = {.pass = CT_ARCHIVE_RESTORE, .at = fields.items, .error = archive->error};
    packed.end = packed.at ? packed.at + fields.size : NULL;
    ct_arena lists = ct_arena_of(&stage->def.allocator);
    ct_skill_def def = {0};
    ct_record_unpack(&ct_skill_record, &def, &packed, &lists);
    archive->result = packed.result;
    ct_custom_motion_def *custom = &def.motion.custom;
    if (def.motion.type == CT_MOTION_CUSTOM)
        custom->motion_class = offered_motion(stage->def.hooks, custom->class_name);
    ct_skill_draft draft;
    ct_skill_draft_open(&draft, &def);
    bool is_complete =
        packed.result == CT_OK && find_links(&stage->catalog, entry->addon_skill.links, &draft);
    const ct_skill *skill =
        is_complete ? ct_skill_create(&draft.def, &stage->meter.inner, error) : NULL;
    /* Its name also took in its implied keys, and what only its importer holds. */
    if (skill) {
        ((ct_definition *)skill)->hash = entry->addon_skill.name.hash;
        ((ct_definition *)skill)->looks = entry->addon_skill.name.looks;
    }
    ct_arena_free(&lists);
    return skill;
}

void ct_world_supply_described(ct_world *world, const ct_call *entry, ct_archive *archive) {
    ct_catalog *catalog = &world->stage.catalog;
    const bool is_skill = entry->kind == CT_ENTRY_ADDON_SKILL;
    if (!is_skill && entry->kind != CT_ENTRY_ADDON_EFFECT) return;
    ct_content_name name = is_skill ? entry->addon_skill.name : entry->addon_effect.name;
    const void *known = ct_catalog_get(catalog, ct_catalog_find(catalog, name));
    if (known && ct_content_name_of(known).looks == name.looks) return;
    ct_error error = {0};
    const void *made = is_skill ? make_skill(&world->stage, entry, archive, &error)
                                : make_effect(entry, &world->stage.meter.inner, &error);
    ct_archive_need(archive, made ? ct_catalog_add(catalog, made) && ct_catalog_index(catalog)
                                  : error.code != CT_ERROR_MEMORY);
    ct_definition_release(made);
}
