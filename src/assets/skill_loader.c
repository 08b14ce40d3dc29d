#include "cantrip/skill.h"

#include "assets/load.h"
#include "base/name.h"
#include "skill/skill.h"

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

/* Skills may cast each other in a circle, which counted references cannot hold. So a skill has its
 * own copy of each that it leads to, for each depth at which that can be cast. */
typedef struct relative {
    const ct_source *source;
    ct_document *document; /* NULL if it holds no skill */
    const ct_skill *at_depth[CT_MAX_TRIGGER_DEPTH + 1];
    uint32_t tried; /* a bit for each depth */
} relative;

typedef struct family {
    ct_load *load;
    ct_array relatives;
    ct_error broken_save; /* of a relative; the last good version of the whole then stays */
} family;

static const ct_skill *make_skill(family *f, const ct_source *source, const ct_skill_def *def,
                                  int depth, ct_error *error);

static ct_document *read_relative(family *f, const ct_source *source, const char *mention) {
    ct_load *load = f->load;
    ct_file file = {0};
    ct_document *document = NULL;
    if (ct_load_read(load, source, &file, load->error) == CT_OK)
        document = ct_load_parse(load, &file);
    ct_assets_close_file(load->assets, &file);
    if (document && ct_document_skill(document)) return document;
    if (document)
        ct_fail_at(load->error, CT_ERROR_INVALID, source->asset.name, 0, "holds no skill");
    load->out_of_memory |= load->error->code == CT_ERROR_MEMORY;
    if (load->assets->reloading && source->polled == load->assets->polls && source->saved) {
        f->broken_save = *load->error;
    } else if (!load->out_of_memory) {
        ct_load_warn(load, mention, "skill left out: %s", load->error->message);
    }
    *load->error = (ct_error){0};
    ct_document_destroy(document);
    return NULL;
}

/* NULL if memory runs out. */
static relative *relative_of(family *f, const ct_source *source, const char *mention) {
    for (int i = 0; i < f->relatives.count; i++) {
        relative *known = ct_array_at(&f->relatives, i);
        if (known->source == source) return known;
    }
    relative *added = ct_array_add(&f->relatives, 1);
    if (added) *added = (relative){source, .document = read_relative(f, source, mention)};
    f->load->out_of_memory |= !added;
    return added;
}

static const ct_skill *link_skill(family *f, const ct_source *from, const char *path, int depth) {
    const ct_source *source = ct_load_part(
        f->load, &(ct_link){CT_ASSET_SKILL, CT_FOLDER_SKILLS, path, "trigger", .from = from});
    relative *found = source && depth <= CT_MAX_TRIGGER_DEPTH ? relative_of(f, source, path) : NULL;
    if (!found || !found->document) return NULL;
    if (found->tried & 1u << depth) return found->at_depth[depth];
    found->tried |= 1u << depth;
    ct_error error = {0};
    const ct_skill *skill =
        make_skill(f, source, ct_document_skill(found->document), depth, &error);
    f->load->out_of_memory |= error.code == CT_ERROR_MEMORY;
    ct_load_spend(f->load, ct_definition_size(skill));
    return relative_of(f, source, path)->at_depth[depth] = skill; /* the list may have moved */
}

static const ct_skill *make_skill(family *f, const ct_source *source, const ct_skill_def *def,
                                  int depth, ct_error *error) {
    static const char *const PARTS[] = {"fly", "hit", "hold", "trigger"};
    ct_load *load = f->load;
    ct_skill_draft draft;
    ct_skill_draft_open(&draft, def);
    for (int i = 0; i < draft.effect_count; i++) {
        ct_link link = {CT_ASSET_EFFECT, CT_FOLDER_EFFECTS, draft.effects[i]->path,
                        PARTS[i < 3 ? i : 3], .from = source};
        draft.effects[i]->effect = ct_load_definition(load, &link);
    }
    for (int i = 0; i < def->trigger_count; i++)
        draft.triggers[i].skill = link_skill(f, source, def->triggers[i].skill_path, depth + 1);
    if (def->motion.type == CT_MOTION_CUSTOM) link_motion(load, &draft.def.motion);
    return ct_skill_create(&draft.def, &load->assets->def.allocator, error);
}

static bool accepts(const ct_document *document) {
    return ct_document_skill(document) != NULL;
}

static ct_result load_skill(ct_load *load) {
    family f = {load, .relatives = CT_ARRAY_OF(relative, &load->assets->def.allocator)};
    const ct_skill *skill =
        make_skill(&f, load->source, ct_document_skill(load->document), 0, load->error);
    for (int i = 0; i < f.relatives.count; i++) {
        const relative *done = ct_array_at(&f.relatives, i);
        for (int depth = 0; depth <= CT_MAX_TRIGGER_DEPTH; depth++)
            ct_skill_release(done->at_depth[depth]);
        ct_document_destroy(done->document);
    }
    ct_array_free(&f.relatives);
    if (!skill) return load->error->code;
    load->definition = skill;
    if (f.broken_save.code != CT_OK) return (*load->error = f.broken_save).code;
    for (int i = 0; ct_skill_warning(skill, i); i++) {
        ct_load_warn(load, NULL, "%s", ct_skill_warning(skill, i));
    }
    return CT_OK;
}

const ct_loader ct_skill_loader = {CT_ASSET_SKILL, .accepts = accepts, .load = load_skill};
