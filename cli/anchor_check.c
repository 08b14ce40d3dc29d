#include "cli/anchor_check.h"

#include "cantrip/actor.h"
#include "cantrip/document.h"
#include "cantrip/skill.h"
#include "cantrip/world.h"

#include <stdio.h>

static ct_result stand_up(ct_world *world, ct_assets *assets, const char *name, ct_actor *actor,
                          ct_error *error) {
    const ct_rig *rig = name ? ct_assets_rig(assets, name, error) : NULL;
    if (rig) *actor = ct_actor_try_create(world, &(ct_actor_def){.rig = rig}, error);
    return !name || actor->id ? CT_OK : error->code;
}

ct_result anchor_check_open(anchor_check *check, ct_assets *assets, const char *caster,
                            const char *target, ct_error *error) {
    if (!caster && !target) return CT_OK;
    check->world = ct_world_create(NULL, error);
    if (!check->world) return error->code;
    ct_result result = stand_up(check->world, assets, caster, &check->caster, error);
    if (result != CT_OK) return result;
    return stand_up(check->world, assets, target ? target : caster, &check->target, error);
}

void anchor_check_close(anchor_check *check) {
    ct_world_destroy(check->world);
    *check = (anchor_check){0};
}

static void check_anchors(const anchor_check *check, const ct_document *document, const char *name,
                          const ct_reporter *reporter) {
    const ct_skill_def *skill = ct_document_skill(document);
    if (!skill) return;
    const struct {
        const ct_anchor_def *anchor;
        ct_actor actor;
    } uses[] = {{&skill->fly.from, check->caster},
                {&skill->fly.to, check->target},
                {&skill->hit.at,
                 ct_target_mode_is_reversed(skill->target_mode) ? check->caster : check->target}};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        ct_anchor_report report =
            ct_actor_explain_anchor(check->world, uses[i].actor, uses[i].anchor);
        if (report.status <= CT_ANCHOR_UNNAMED) continue;
        ct_error problem = {CT_ERROR_NOT_FOUND,
                            .line = ct_document_line(document, uses[i].anchor->hook)};
        snprintf(problem.file, sizeof problem.file, "%s", name);
        snprintf(problem.cause, sizeof problem.cause, "%s", report.text);
        reporter->warn(reporter->user, &problem);
    }
}

void anchor_check_skill(const anchor_check *check, ct_assets *assets, const char *name,
                        const ct_reporter *reporter) {
    ct_file file = {0};
    if (!check->world || ct_assets_open_file(assets, name, &file, NULL) != CT_OK) return;
    ct_document *document = ct_document_read(file.bytes, file.size, file.name, NULL, NULL);
    check_anchors(check, document, file.name, reporter);
    ct_document_destroy(document);
    ct_assets_close_file(assets, &file);
}
