// Who casts, at whom, from which hook and how it flies.
#include "cli/view/viewer.hpp"

#include <imgui_stdlib.h>

namespace view {
namespace {

constexpr float TARGET_SPACING_M = 2, LIST_WIDTH = 260;
constexpr int MOST_MODELS_LISTED = 200;

bool offer(viewer &v, std::string &choice, const std::string &name, const std::string &title) {
    ImGui::PushID(name.c_str());
    bool picked = list_line(v.drawable(title), choice == name);
    ImGui::PopID();
    if (picked) choice = name;
    return picked;
}

bool pick_model(viewer &v, const char *label, std::string &choice) {
    static std::string query;
    row_label(label);
    ImGui::PushID(label);
    bool picked = false;
    if (ImGui::BeginCombo("##model", choice.empty() ? "default" : v.drawable(title_of(choice)),
                          ImGuiComboFlags_HeightLarge)) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(LIST_WIDTH);
        ImGui::InputTextWithHint("##search", "Search", &query);
        picked = offer(v, choice, "", "default");
        picked |= offer(v, choice, "point", "point");
        std::string folded = fold(query);
        int listed = 0;
        for (const entry &item : v.library) {
            if (item.kind != CT_ASSET_MODEL || !matches(item.folded, folded)) continue;
            if (listed++ < MOST_MODELS_LISTED) picked |= offer(v, choice, item.name, item.title);
        }
        if (listed > MOST_MODELS_LISTED) ImGui::TextDisabled("%d in all; search for more", listed);
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return picked;
}

bool pick_action(viewer &v) {
    std::string &choice = v.show.action;
    row_label("action");
    if (!ImGui::BeginCombo("##action", choice.empty() ? "default" : v.drawable(choice),
                           ImGuiComboFlags_HeightLarge)) {
        return false;
    }
    std::set<std::string> names;
    if (const ct_rig *rig = v.show.subject.caster) {
        const ct_rig_def &def = *ct_rig_get_def(rig);
        for (int i = 0; i < def.action_count; i++) names.insert(def.actions[i].name);
        for (int i = 0; i < def.clip_count; i++) names.insert(def.clips[i].name);
    }
    bool picked = offer(v, choice, "", "default");
    for (const std::string &name : names) picked |= offer(v, choice, name, name);
    ImGui::EndCombo();
    return picked;
}

// New targets fan out to either side of the first.
bool count_targets(play_options &options) {
    int count = options.to_count;
    row_label("targets", "Drag the ring at a target's feet to move it");
    if (!ImGui::InputInt("##targets", &count) || count < 1 || count > PLAY_MOST_TARGETS) {
        return false;
    }
    for (int i = options.to_count; i < count; i++) {
        int pair = (i + 1) / 2;
        float offset = TARGET_SPACING_M * float(i % 2 ? pair : -pair);
        options.to[i] = ct_vec3_add(options.to[0], {offset, 0, 0});
    }
    options.to_count = count;
    return true;
}

bool pick_actors(viewer &v) {
    stage &show = v.show;
    play_kind kind = show.subject.kind;
    bool changed = false;
    if (kind != PLAY_MODEL && kind != PLAY_SCENE && pick_model(v, "caster", show.caster)) {
        show.action.clear();
        changed = true;
    }
    if (kind != PLAY_SCENE) changed |= pick_action(v);
    if (kind == PLAY_SKILL || kind == PLAY_MODEL) changed |= pick_model(v, "target", show.target);
    if (show.has_targets()) changed |= count_targets(show.options);
    return changed;
}

void skill_shortcuts(viewer &v, open_file &file) {
    const bool is_free = ct_skill_get_def(v.show.subject.skill)->shot.type != CT_SHOT_TARGETED;
    const std::pair<const char *, const char *> rows[] = {
        {"from hook", "fly.from.hook"},
        {"to hook", "fly.to.hook"},
        {is_free ? "shot" : "motion", is_free ? "shot.type" : "motion.type"}};
    for (const auto &[label, path] : rows) {
        ct_editor_field field{};
        if (ct_editor_find(ct_editor_root(file.edit.get()), path, &field) &&
            edit_field(v, file, field, label, path)) {
            v.bench.commit(file, v.gesture);
        }
    }
}

} // namespace

void cast_panel(viewer &v) {
    stage &show = v.show;
    if (show.what.empty()) return;
    heading("CAST");
    std::string caster = show.caster, target = show.target, action = show.action;
    if (pick_actors(v)) {
        if (show.refresh(true)) {
            show.reset_camera();
        } else {
            show.caster = caster;
            show.target = target;
            show.action = action;
            show.refresh(true);
        }
    }
    if (show.subject.skill && !v.bench.files.empty()) skill_shortcuts(v, *v.bench.files[0]);
    row_label("seed");
    const int64_t one = 1;
    if (ImGui::InputScalar("##seed", ImGuiDataType_S64, &show.options.seed, &one))
        show.refresh(true);
}

} // namespace view
