#include "rig/builder.h"

static void finish_cues(ct_builder *builder, const ct_cue_def *cues, int count) {
    for (int i = 0; i < count; i++) {
        ct_cue_def *cue = (ct_cue_def *)&cues[i];
        cue->rotation = ct_quat_unit(cue->rotation);
        for (int s = 0; s < cue->swing_count; s++) {
            ct_swing_sample *sample = (ct_swing_sample *)&cue->swing[s];
            sample->rotation = ct_quat_unit(sample->rotation);
        }
        if (cue->scale == 0) cue->scale = 1;
        if (cue->speed == 0) cue->speed = 1;
        if (!ct_definition_link_looks(&builder->rig->definition, cue->effect.effect)) {
            ct_builder_fail(builder, CT_ERROR_MEMORY, "out of memory");
        }
        ct_builder_link(builder, cue->skill);
    }
}

static void bind_change(ct_builder *builder, const ct_action_def *action, const ct_cue_def *cue) {
    ct_rig *rig = builder->rig;
    rig->has_changes |= cue->type == CT_CUE_TINT || cue->type == CT_CUE_RESIZE;
    rig->tints_children |= cue->type == CT_CUE_TINT && cue->with_children;
    if (cue->type != CT_CUE_RESIZE) return;
    if (rig->def.scales && !rig->def.proportions) {
        ct_builder_warn(builder,
                        "action \"%s\" resizes nothing: the rig's scales have no proportions",
                        action->name);
        return;
    }
    rig->resizes = true;
    if (*cue->joint && ct_rig_find_joint(rig, cue->joint) < 0)
        ct_builder_warn(builder, "action \"%s\": no joint \"%s\" to resize", action->name,
                        cue->joint);
}

static void bind_action(ct_builder *builder, ct_action_def *def, ct_bound_action *bound) {
    if (def->loops == 0) def->loops = 1;
    if (def->speed == 0) def->speed = 1;
    finish_cues(builder, def->cues, def->cue_count);
    for (int i = 0; i < def->cue_count; i++) bind_change(builder, def, &def->cues[i]);
    if (def->part_count == 0 && ct_rig_find_clip(builder->rig, def->name) >= 0) {
        ct_action_part_def namesake = {.clip = def->name};
        def->parts = ct_builder_list(builder, "parts", &namesake, 1, sizeof namesake, 1);
        def->part_count = 1;
    }
    int *clips = ct_builder_allocate(builder, def->part_count, sizeof *clips);
    bound->clips = clips;
    for (int i = 0; clips && i < def->part_count; i++) {
        ct_action_part_def *part = (ct_action_part_def *)&def->parts[i];
        if (part->loops == 0) part->loops = 1;
        clips[i] = ct_rig_find_clip(builder->rig, part->clip);
        if (clips[i] >= 0) continue;
        ct_builder_warn(builder, "action \"%s\": no clip \"%s\"", def->name, part->clip);
    }
}

/* Marks the layer's joints with the next slot; false if it has none. */
static bool bind_layer(ct_builder *builder, const ct_layer_def *layer) {
    ct_rig *rig = builder->rig;
    bool drives = false;
    for (int i = 0; i < layer->joint_count; i++) {
        int joint = ct_rig_lookup_bone(rig, ct_name_of(layer->joints[i]), false);
        if (joint < 0) {
            ct_builder_warn(builder, "layer %d: no joint \"%s\"", layer->number, layer->joints[i]);
            continue;
        }
        rig->joints[joint].layers |= (uint16_t)(1 << rig->layer_slot_count);
        drives = true;
    }
    return drives;
}

static void bind_layers(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    for (int number = 0; number < CT_MAX_LAYERS; number++) {
        bool drives = false;
        for (int i = 0; number > 0 && i < rig->def.layer_count; i++) {
            const ct_layer_def *layer = &rig->def.layers[i];
            if (layer->number == number) drives |= bind_layer(builder, layer);
        }
        rig->layer_slots[number] = (int16_t)(drives ? rig->layer_slot_count++ : -1);
    }
}

void ct_build_actions(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    bind_layers(builder);
    rig->actions = ct_builder_allocate(builder, rig->def.action_count, sizeof *rig->actions);
    for (int i = 0; i < rig->def.action_count && builder->result == CT_OK; i++) {
        bind_action(builder, (ct_action_def *)&rig->def.actions[i], &rig->actions[i]);
    }
    finish_cues(builder, rig->def.idle_effects, rig->def.idle_effect_count);
}

double ct_rig_action_duration_ms(const ct_rig *rig, const char *name) {
    int index = ct_rig_find_action(rig, name);
    if (index < 0) {
        int clip = ct_rig_find_clip(rig, name);
        return clip < 0 ? -1 : rig->def.clips[clip].length_ms;
    }
    const ct_action_def *action = &rig->def.actions[index];
    float end_ms = 0;
    for (int i = 0; i < action->part_count; i++) {
        int clip = rig->actions[index].clips[i];
        float length_ms = clip < 0 ? 0 : rig->def.clips[clip].length_ms;
        end_ms = ct_max(end_ms, (float)action->parts[i].start_ms + length_ms);
    }
    return end_ms / action->speed;
}

const ct_cue_def *ct_rig_event_cue(const ct_rig *rig, uint32_t serial) {
    int action = (int)(serial / CT_MAX_JOINTS), index = (int)(serial % CT_MAX_JOINTS);
    if (!rig || action >= rig->def.action_count || index >= rig->def.actions[action].cue_count)
        return NULL;
    const ct_cue_def *cue = &rig->def.actions[action].cues[index];
    return cue->type == CT_CUE_EVENT ? cue : NULL;
}
