/* Instances from stored bytes.
 *
 * A slot and the ct_run at the head of its block are laid out alike in every release. The rest of
 * the block is laid out for speed. Where this release cannot take that as it is, the effect starts
 * afresh and is played up to its age. */
#include "base/audit.h"
#include "effect/instance_pool.h"

#include <string.h>

enum { MOST_PARTICLES = 1 << 30 };

static bool audit_slot(const ct_instances *instances, ct_instance_slot *slot) {
    slot->first_bone = slot->bone_count = 0;
    slot->has_news = false;
    return ct_definition_is(ct_instance_effect(instances, slot), CT_DEFINES_EFFECT) &&
           slot->state.level < CT_IMPORTANCE_LEVELS && ct_is_time(slot->ahead) &&
           ct_is_between(slot->age_ms, 0, 1e300) && ct_is_flag(&slot->joining) &&
           ct_are_flags(&slot->state.paused, &slot->state.first_tick_due) &&
           ct_is_between(slot->particles, 0, MOST_PARTICLES - instances->tally.particles) &&
           ct_anchor_audit(&slot->state.anchor, &slot->binding);
}

static void read_run(ct_instances *instances, ct_instance_slot *slot, ct_archive *archive) {
    const ct_effect *effect = ct_instance_effect(instances, slot);
    size_t size = (size_t)(ct_archive_number(archive, 0) >> 32);
    ct_run head = {0};
    ct_archive_expect(archive, size >= sizeof head);
    const void *stored = ct_archive_span(archive, size);
    if (!stored) return;
    memcpy(&head, stored, sizeof head);
    ct_archive_verdict(archive, ct_are_flags(&head.begun, &head.far), "effects");
    if (ct_auditing(archive) && !ct_instances_have_room(instances, effect)) {
        archive->result = ct_fail(archive->error, CT_ERROR_FULL,
                                  "the snapshot's effects need more memory than this world "
                                  "allows; raise capacity.particles");
    }
    if (!ct_auditing(archive)) return;
    slot->run = ct_blocks_take(&instances->blocks, effect->run_size);
    ct_archive_need(archive, slot->run != NULL);
    if (!slot->run) return;
    if (!archive->other_release && size == effect->run_size &&
        ct_run_audit(effect, memcpy(slot->run, stored, size))) {
        return;
    }
    ct_instance_rejoin(instances, slot, effect, slot->run, &head);
}

void ct_instances_audit(ct_instances *instances, ct_archive *archive) {
    memset(instances->tally.room, 0, sizeof instances->tally.room);
    memset(instances->tally.counts, 0, sizeof instances->tally.counts);
    instances->tally.particles = 0;
    for (int level = 0; level < CT_IMPORTANCE_LEVELS; level++) {
        ct_archive_verdict(archive, ct_is_between(instances->shares[level], 0, 1), "effects");
    }
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        slot->effect = ct_archive_definition(archive, slot->effect, CT_FOR_SHOW);
        ct_archive_verdict(archive, audit_slot(instances, slot), "effects");
        if (!ct_auditing(archive)) return;
        ct_instance_count_in(instances, slot, 1);
        instances->tally.particles += slot->particles;
        read_run(instances, slot, archive);
    }
}
