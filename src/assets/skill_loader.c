#include "cantrip/skill.h"

#include "assets/load.h"
#include "base/name.h"

ct_result ct_assets_add_motion_class(ct_assets *assets, const ct_motion_class *motion_class,
                                     ct_error *error) {
    if (!motion_class || !motion_class->name || !*motion_class->name) {
        return ct_fail(error, CT_ERROR_INVALID, "a motion class needs a name");
    }
    ct_assets_enter(assets);
    bool added = ct_array_put_last(&assets->motion_classes, &motion_class);
    ct_assets_leave(assets);
    return added ? CT_OK : ct_fail_memory(error);
}

/* A tool cannot know a game's own motions, and should still check and preview its skills. */
static void link_motion(ct_load *load, ct_motion_def *motion) {
    ct_custom_motion_def *custom = &motion->custom;
    const ct_motion_class *const *classes = load->assets->motion_classes.items;
    for (int i = 0; i < load->assets->motion_classes.count; i++) {
        if (ct_names_equal(classes[i]->name, custom->class_name)) custom->motion_class = classes[i];
    }
    if (custom->motion_class) return;
    custom->motion_class = ct_motion_builtin(CT_MOTION_LINEAR);
    if (load->alone) return;
    ct_load_warn(load, custom->class_name,
                 "no motion class \"%s\" is registered; it flies straight", custom->class_name);
}

static void link_effect(ct_load *load, ct_effect_ref *reference, const char *part) {
    reference->effect = ct_load_definition(
        load, &(ct_link){CT_ASSET_EFFECT, CT_FOLDER_EFFECTS, reference->path, .part = part});
}

static bool accepts(const ct_document *document) {
    return ct_document_skill(document) != NULL;
}

static ct_result load_skill(ct_load *load) {
    ct_skill_def def = *ct_document_skill(load->document);
    link_effect(load, &def.fly.effect, "fly");
    link_effect(load, &def.hit.effect, "hit");
    if (def.motion.type == CT_MOTION_CUSTOM) link_motion(load, &def.motion);

    const ct_skill *skill = ct_skill_create(&def, &load->assets->def.allocator, load->error);
    if (!skill) return load->error->code;
    load->definition = skill;
    for (int i = 0; ct_skill_warning(skill, i); i++) {
        ct_load_warn(load, NULL, "%s", ct_skill_warning(skill, i));
    }
    return CT_OK;
}

const ct_loader ct_skill_loader = {CT_ASSET_SKILL, .accepts = accepts, .load = load_skill};
