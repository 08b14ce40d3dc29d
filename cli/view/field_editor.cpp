// Controls for any field, chosen by what the tables say of it.
#include "cli/view/viewer.hpp"

#include <algorithm>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace view {
namespace {

constexpr double DEGREES_A_RADIAN = 180 / 3.14159265358979323846;
// Meshes and grids can hold far more items than anyone edits by hand.
constexpr int MOST_ITEMS_SHOWN = 1024;

// One field of one file, on its way to the screen.
struct control {
    viewer &v;
    open_file &file;
    const ct_editor_field &field;
    const std::string &path;
    ct_error error{};

    bool took(ct_result result) const {
        if (result != CT_OK) cli_fail(&error);
        return result == CT_OK;
    }
    bool set(int index, double number) {
        if (number == ct_editor_number(&field, index)) return false;
        return took(ct_editor_set_number(file.edit.get(), &field, index, number, &error));
    }
    bool set(int index, const std::string &text) {
        if (text == ct_editor_text(&field, index)) return false;
        return took(ct_editor_set_text(file.edit.get(), &field, index, text.c_str(), &error));
    }
};

bool edit_number(control &c, int index) {
    const ct_editor_field &field = c.field;
    bool whole = field.type == CT_EDITOR_INTEGER;
    double scale = field.angle ? DEGREES_A_RADIAN : 1;
    double value = ct_editor_number(&field, index) * scale;
    std::string unit = field.unit, format = whole ? "%.0f" : "%.6g";
    if (field.angle) unit = unit == "radians" ? "deg" : "deg/s";
    if (field.count == 1 && !unit.empty()) format += " " + unit;
    if (field.endless && value == -1) format = "%.0f (endless)";
    double least_pace = field.angle || unit == "ms" ? 1 : whole ? 0.1 : 0.005;
    float pace = float(std::max(least_pace, std::abs(value) / 200));
    if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &value, pace, nullptr, nullptr,
                           format.c_str())) {
        return false;
    }
    value = (whole ? std::round(value) : value) / scale;
    if (field.low != field.high && !(field.endless && value == -1)) {
        value = field.endless && value < 0 ? -1 : std::clamp(value, field.low, field.high);
    }
    return c.set(index, value);
}

bool edit_numbers(control &c) {
    bool changed = false;
    ImGui::PushMultiItemsWidths(c.field.count, ImGui::CalcItemWidth());
    for (int i = 0; i < c.field.count; i++) {
        ImGui::PushID(i);
        if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        changed |= edit_number(c, i);
        ImGui::PopID();
        ImGui::PopItemWidth();
    }
    return changed;
}

bool edit_choice(control &c) {
    if (!ImGui::BeginCombo("##choice", chosen_name(c.field), ImGuiComboFlags_HeightLarge)) {
        return false;
    }
    bool changed = false;
    int value = 0;
    for (int i = 0; const char *name = ct_editor_choice(&c.field, i, &value); i++) {
        if (ImGui::Selectable(name, value == ct_editor_number(&c.field, 0)))
            changed = c.set(0, value);
    }
    ImGui::EndCombo();
    return changed;
}

bool edit_color(control &c) {
    ct_color now = ct_editor_color(&c.field);
    ImColor color(now.r, now.g, now.b, now.a);
    if (!ImGui::ColorEdit4("##color", &color.Value.x,
                           ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                               ImGuiColorEditFlags_AlphaPreviewHalf)) {
        return false;
    }
    auto byte = [](float share) { return uint8_t(IM_F32_TO_INT8_SAT(share)); };
    const ImVec4 &next = color.Value;
    return c.took(ct_editor_set_color(c.file.edit.get(), &c.field,
                                      {byte(next.x), byte(next.y), byte(next.z), byte(next.w)},
                                      &c.error));
}

// The places on the actor that an anchor's `hook` is looked up on.
std::vector<std::string> places_for(const control &c) {
    const play_subject &subject = c.v.show.subject;
    const ct_skill_def *skill = ct_document_skill(c.file.current.get());
    bool on_caster = c.path == "fly.from.hook" || (c.path == "hit.at.hook" && skill &&
                                                   ct_target_mode_is_reversed(skill->target_mode));
    const ct_rig *rig = on_caster ? subject.caster : subject.target;
    std::vector<std::string> names = {""};
    if (!rig) return names;
    const ct_rig_def &def = *ct_rig_get_def(rig);
    for (int i = 0; i < def.hook_count; i++) names.emplace_back(def.hooks[i].name);
    for (int i = 0; i < def.socket_count; i++) names.emplace_back(def.sockets[i].name);
    for (int i = 0; i < def.joint_count; i++) names.emplace_back(def.joints[i].name);
    return names;
}

bool pick_hook(control &c) {
    ImGui::SameLine(0, 2);
    if (!ImGui::BeginCombo("##hooks", "",
                           ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft |
                               ImGuiComboFlags_HeightLarge)) {
        return false;
    }
    bool changed = false;
    int line = 0;
    ImGui::Dummy({180, 0});
    for (const std::string &name : places_for(c)) {
        ImGui::PushID(line++);
        if (list_line(name.empty() ? "(none)" : c.v.drawable(name),
                      name == ct_editor_text(&c.field, 0))) {
            changed = c.set(0, name);
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return changed;
}

// Half a path names no file, so text counts only once it is finished.
bool edit_text(control &c, int index) {
    static std::string typed;
    static ImGuiID typed_in = 0;
    bool is_hook = std::string(c.field.name) == "hook";
    std::string text = ct_editor_text(&c.field, index);
    c.v.drawable(text);
    ImGui::SetNextItemWidth(is_hook ? -ImGui::GetFrameHeight() - 3 : -1);
    ImGui::PushID(index);
    if (ImGui::InputText("##text", &text)) {
        typed = c.v.drawable(text);
        typed_in = ImGui::GetItemID();
    }
    bool changed = typed_in == ImGui::GetItemID() && !ImGui::IsItemActive();
    if (changed) typed_in = 0;
    changed = changed && c.set(index, typed);
    ImGui::PopID();
    return (is_hook && pick_hook(c)) || changed;
}

std::string caption_of(ct_editor_record item, int index) {
    std::string caption = std::to_string(index);
    ct_editor_field field{};
    if (ct_editor_find(item, "type", &field)) caption += std::string("  ") + chosen_name(field);
    if (ct_editor_find(item, "name", &field))
        caption += std::string("  ") + ct_editor_text(&field, 0);
    return caption;
}

bool edit_item(control &c, int index) {
    ct_editor *edit = c.file.edit.get();
    ct_editor_record item = ct_editor_item(&c.field, index);
    ImGui::AlignTextToFramePadding();
    bool open = ImGui::TreeNodeEx("item", index == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0, "%s",
                                  c.v.drawable(caption_of(item, index)));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 98);
    bool changed = ImGui::SmallButton("copy") &&
                   c.took(ct_editor_insert(edit, &c.field, index + 1, index, &c.error));
    ImGui::SameLine(0, 3);
    changed |=
        ImGui::SmallButton("delete") && c.took(ct_editor_remove(edit, &c.field, index, &c.error));
    if (!open) return changed;
    changed =
        changed || edit_record(c.v, c.file, item, c.path + "[" + std::to_string(index) + "]", "");
    ImGui::TreePop();
    return changed;
}

// A curve's keys stay in order, so a new one starts as the last, at the end of the life.
bool add_item(control &c) {
    ct_editor *edit = c.file.edit.get();
    const int count = c.field.count;
    ct_editor_field at{};
    bool is_key = ct_editor_find(ct_editor_item(&c.field, count - 1), "at", &at) &&
                  at.type == CT_EDITOR_NUMBER;
    if (!c.took(ct_editor_insert(edit, &c.field, count, is_key ? count - 1 : -1, &c.error)))
        return false;
    if (is_key && ct_editor_find(ct_editor_item(&c.field, count), "at", &at))
        ct_editor_set_number(edit, &at, 0, std::max(ct_editor_number(&at, 0), 1.0), nullptr);
    return true;
}

bool edit_branch(control &c, const std::string &label) {
    const ct_editor_field &field = c.field;
    bool is_list = field.type == CT_EDITOR_LIST;
    std::string caption = label + (is_list ? " (" + std::to_string(field.count) + ")" : "");
    bool starts_open = c.path == "fly" || c.path == "hit" || c.path == "motion";
    ImGui::AlignTextToFramePadding();
    bool open = ImGui::TreeNodeEx("branch",
                                  ImGuiTreeNodeFlags_SpanAvailWidth |
                                      (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0),
                                  "%s", caption.c_str());
    if (*field.doc && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", field.doc);
    if (!open) return false;
    bool changed = !is_list && edit_record(c.v, c.file, ct_editor_item(&field, 0), c.path, "");
    for (int i = 0; is_list && i < std::min(field.count, MOST_ITEMS_SHOWN); i++) {
        ImGui::PushID(i);
        changed |= edit_item(c, i);
        ImGui::PopID();
    }
    if (is_list && ImGui::SmallButton("add")) {
        changed = add_item(c);
    }
    ImGui::TreePop();
    return changed;
}

bool edit_value(control &c, const std::string &label) {
    const ct_editor_field &field = c.field;
    std::string hint = c.path + "\n" + field.doc;
    if (*field.unit && field.count > 1) hint += std::string(", in ") + field.unit;
    row_label(label.c_str(), hint.c_str());
    bool flag = field.type == CT_EDITOR_BOOL && ct_editor_number(&field, 0) != 0, changed = false;
    switch (field.type) {
    case CT_EDITOR_BOOL:
        return ImGui::Checkbox("##flag", &flag) && c.set(0, flag);
    case CT_EDITOR_CHOICE:
        return edit_choice(c);
    case CT_EDITOR_COLOR:
        return edit_color(c);
    case CT_EDITOR_TEXT:
        for (int i = 0; i < field.count; i++) {
            if (i > 0) row_label("");
            changed |= edit_text(c, i);
        }
        return changed;
    default:
        return edit_numbers(c);
    }
}

// The rows of a value or a colour value of format 2.
struct varying {
    ct_editor_field min{}, max{}, keys{}, expression{};

    bool find(const ct_editor_field &field) {
        ct_editor_record record = ct_editor_item(&field, 0);
        if (field.type != CT_EDITOR_GROUP || !ct_editor_find(record, "min", &min) ||
            !ct_editor_find(record, "max", &max))
            return false;
        ct_editor_find(record, "expression", &expression);
        return ct_editor_find(record, "curve", &keys) || ct_editor_find(record, "gradient", &keys);
    }
    bool has_expression() const {
        return *ct_editor_text(&expression, 0) != '\0';
    }
    bool is(double number) const {
        return ct_editor_number(&min, 0) == number && ct_editor_number(&max, 0) == number;
    }
    bool is_constant() const {
        ct_color a = ct_editor_color(&min), b = ct_editor_color(&max);
        return ct_editor_number(&min, 0) == ct_editor_number(&max, 0) && a.r == b.r && a.g == b.g &&
               a.b == b.b && a.a == b.a;
    }
};

// One control for a constant, which moves both ends, and two for a range.
bool edit_ends(control &c, const varying &value) {
    ct_editor *edit = c.file.edit.get();
    const bool is_constant = value.is_constant(), is_color = value.min.type == CT_EDITOR_COLOR;
    const int count = is_constant ? 1 : 2;
    bool changed = false;
    ImGui::PushMultiItemsWidths(count, ImGui::GetContentRegionAvail().x - 1);
    for (int i = 0; i < count; i++) {
        control end{c.v, c.file, i == 0 ? value.min : value.max, c.path};
        ImGui::PushID(i);
        if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        changed |= is_color ? edit_color(end) : edit_number(end, 0);
        ImGui::PopID();
        ImGui::PopItemWidth();
    }
    if (!changed || !is_constant) return changed;
    return c.took(
        is_color
            ? ct_editor_set_color(edit, &value.max, ct_editor_color(&value.min), &c.error)
            : ct_editor_set_number(edit, &value.max, 0, ct_editor_number(&value.min, 0), &c.error));
}

bool edit_varying(control &c, const varying &value, const std::string &label) {
    std::string caption = label + (value.keys.count > 0 || value.has_expression() ? " ~" : "");
    ImGui::AlignTextToFramePadding();
    bool open =
        ImGui::TreeNodeEx("value", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", caption.c_str());
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", c.field.doc);
    ImGui::SameLine(ImFloor(ImGui::GetWindowWidth() * LABEL_SHARE));
    const bool had_expression = value.has_expression();
    control formula{c.v, c.file, value.expression, c.path};
    bool changed = had_expression && value.is(1) ? edit_text(formula, 0) : edit_ends(c, value);
    if (!open) return changed;
    ImGui::TreePush("value");
    changed |= edit_record(c.v, c.file, ct_editor_item(&c.field, 0), c.path, "");
    ImGui::TreePop();
    // The ends multiply an expression, so a new one would stay 0.
    if (!had_expression && value.has_expression() && value.is(0)) {
        for (const ct_editor_field *end : {&value.min, &value.max})
            ct_editor_set_number(c.file.edit.get(), end, 0, 1, nullptr);
    }
    return changed;
}

bool is_branch(const ct_editor_field &field) {
    return field.type == CT_EDITOR_GROUP || field.type == CT_EDITOR_LIST;
}

bool edit_matches(viewer &v, open_file &file, const ct_editor_field &field, const std::string &path,
                  const std::string &query) {
    if (!is_branch(field)) return matches(path, query) && edit_field(v, file, field, path, path);
    bool changed = false;
    for (int i = 0; i < std::min(field.count, MOST_ITEMS_SHOWN); i++) {
        std::string place = field.type == CT_EDITOR_LIST ? "[" + std::to_string(i) + "]" : "";
        changed |= edit_record(v, file, ct_editor_item(&field, i), path + place, query);
    }
    return changed;
}

} // namespace

const char *chosen_name(const ct_editor_field &field) {
    int value = 0;
    for (int i = 0; const char *name = ct_editor_choice(&field, i, &value); i++) {
        if (value == ct_editor_number(&field, 0)) return name;
    }
    return "";
}

bool edit_field(viewer &v, open_file &file, const ct_editor_field &field, const std::string &label,
                const std::string &path) {
    control c{v, file, field, path};
    ImGui::PushID(path.c_str());
    varying value;
    bool changed = value.find(field)  ? edit_varying(c, value, label)
                   : is_branch(field) ? edit_branch(c, label)
                                      : edit_value(c, label);
    ImGui::PopID();
    return changed;
}

bool edit_record(viewer &v, open_file &file, ct_editor_record record, const std::string &path,
                 const std::string &query) {
    std::vector<ct_editor_field> fields(size_t(ct_editor_fields(record, nullptr, 0)));
    ct_editor_fields(record, fields.data(), int(fields.size()));
    // The tables keep the files' order, in which what makes an element its own kind comes last.
    std::stable_partition(fields.begin(), fields.end(), [](const ct_editor_field &field) {
        std::string name = field.name;
        return !field.common || name == "type" || name == "name" || name == "texture" ||
               name == "key_points";
    });
    bool changed = false;
    for (const ct_editor_field &field : fields) {
        std::string name = *field.name ? field.name : "value";
        std::string inner = path.empty() ? path : path + ".";
        inner += name;
        if (inner == "elements" || inner == "children") continue; // the list of parts has them
        changed |= query.empty() ? edit_field(v, file, field, name, inner)
                                 : edit_matches(v, file, field, inner, query);
        if (changed && name == "type") break; // the other fields are stale
    }
    return changed;
}

} // namespace view
