/* Instances from stored bytes.
 *
 * Slots and the settings of their runs are laid out alike in every release. Systems are laid out
 * for speed. Where this release cannot take those as they are, each effect starts afresh and is
 * played up to its age. */
#include "base/audit.h"
#include "effect/instance_pool.h"

#include <string.h>

enum { FIRST_VERSION_WITH_SYSTEMS = 2 };

static bool audit_slot(const ct_instances *instances, ct_instance_slot *slot) {
    slot->first_bone = slot->bone_count = 0;
    slot->same_size_everywhere = 0;
    return ct_definition_is(ct_instance_effect(instances, slot), CT_DEFINES_EFFECT) &&
           slot->state.level < CT_IMPORTANCE_LEVELS && ct_is_time(slot->ahead) &&
           ct_is_between(slot->age_ms, 0, 1e300) && ct_is_flag(&slot->joining) &&
           ct_are_flags(&slot->state.paused, &slot->state.was_fed) &&
           ct_anchor_audit(&slot->state.anchor, &slot->binding);
}

static void read_settings(ct_archive *archive, const ct_effect *effect,
                          ct_instance_settings *settings) {
    size_t size = (size_t)(ct_archive_number(archive, 0) >> 32);
    ct_stored_run stored = {0};
    ct_archive_expect(archive, size >= sizeof stored);
    const unsigned char *bytes = ct_archive_span(archive, size);
    if (!bytes) return;
    memcpy(&stored, bytes, sizeof stored);
    ct_archive_verdict(archive, ct_are_flags(&stored.settings.begun, &stored.settings.far),
                       "effects");
    settings->run = stored.settings;
    size_t parameters_size = (size_t)effect->def.parameter_count * sizeof(float);
    bool has_parameters =
        archive->version >= FIRST_VERSION_WITH_SYSTEMS && size == sizeof stored + parameters_size;
    memcpy(settings->parameters,
           has_parameters ? bytes + sizeof stored : (const void *)effect->parameters,
           parameters_size);
    for (int i = 0; i < effect->def.parameter_count; i++)
        ct_archive_verdict(archive, isfinite(settings->parameters[i]), "effects");
}

static bool audit_systems(ct_instances *instances) {
    for (int i = 0; i < instances->systems.active.count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (system->runs.count > CT_MOST_RUNS_IN_SYSTEM || system->counts.living == 0 ||
            !ct_system_audit(system))
            return false;
    }
    return ct_instances_find_runs(instances);
}

/* False if they cannot be taken as they are. */
static bool read_systems(ct_instances *instances, ct_archive *archive) {
    if (archive->version < FIRST_VERSION_WITH_SYSTEMS) return false;
    ct_archive attempt = *archive;
    attempt.error = NULL;
    ct_archive_span(archive, ct_archive_size(archive, 0));
    if (archive->other_release || !ct_auditing(archive)) return false;
    ct_systems_archive(&instances->systems, &attempt);
    ct_archive_need(archive, attempt.result != CT_ERROR_MEMORY);
    if (attempt.result == CT_OK && audit_systems(instances)) return true;
    ct_systems_clear(&instances->systems);
    return false;
}

static void take_in(ct_instances *instances, int index, ct_archive *archive, bool has_run) {
    ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    const ct_effect *effect = ct_instance_effect(instances, slot);
    ct_instance_settings settings = {0};
    read_settings(archive, effect, &settings);
    if (ct_auditing(archive) && !ct_instances_have_room(instances, effect)) {
        archive->result = ct_fail(archive->error, CT_ERROR_FULL,
                                  "the snapshot's effects need more memory than this world "
                                  "allows; raise capacity.particles");
    }
    if (ct_auditing(archive) && !has_run)
        ct_archive_need(archive, ct_instance_open_run(instances, slot, index));
    if (!ct_auditing(archive)) return;
    if (!has_run) slot->moved_m = 0, slot->jumps = 0;
    if (archive->version < FIRST_VERSION_WITH_SYSTEMS)
        slot->base_scale = slot->state.reports_end ? 1 : settings.run.scale;
    if (!has_run) ct_instance_rejoin(instances, slot, &settings);
    ct_instance_count_in(instances, slot, 1);
}

void ct_instances_audit(ct_instances *instances, ct_archive *archive) {
    const ct_pool *pool = &instances->pool;
    memset(instances->tally.room, 0, sizeof instances->tally.room);
    memset(instances->tally.counts, 0, sizeof instances->tally.counts);
    bool passed = instances->tally.particles >= 0;
    for (int level = 0; level < CT_IMPORTANCE_LEVELS; level++)
        passed &= ct_is_between(instances->shares[level], 0, 1);
    ct_archive_verdict(archive, passed, "effects");

    ct_archive settings = *archive;
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(pool); i++) {
        ct_instance_slot *slot = ct_pool_at(pool, i);
        if (!slot) continue;
        slot->effect = ct_archive_definition(archive, slot->effect, CT_FOR_SHOW);
        ct_archive_verdict(archive, audit_slot(instances, slot), "effects");
        ct_archive_span(archive, (size_t)(ct_archive_number(archive, 0) >> 32));
    }
    bool has_runs = ct_auditing(archive) && read_systems(instances, archive);
    if (!ct_auditing(archive)) return;
    for (int i = 0; ct_auditing(&settings) && i < ct_pool_end(pool); i++) {
        if (ct_pool_has(pool, i)) take_in(instances, i, &settings, has_runs);
    }
    archive->result = settings.result;
}
