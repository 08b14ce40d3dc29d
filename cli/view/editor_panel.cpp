// The files and elements of what is playing, and the fields of the one that is chosen.
#include "cli/view/viewer.hpp"

#include <algorithm>
#include <imgui_stdlib.h>

namespace view {
namespace {

constexpr float MOST_PARTS_SHARE = 0.36f;

bool button_if(bool enabled, const char *label, const char *hint) {
    ImGui::BeginDisabled(!enabled);
    bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", hint);
    ImGui::SameLine();
    return pressed;
}

void toolbar(viewer &v) {
    int edited = v.bench.count_edited();
    if (button_if(!v.bench.past.empty(), "Undo", "Ctrl+Z")) v.bench.undo();
    if (button_if(!v.bench.future.empty(), "Redo", "Ctrl+Y")) v.bench.redo();
    if (button_if(edited > 0, "Save", "Ctrl+S")) v.save();
    if (edited > 0) ImGui::TextColored(ImColor(AMBER), "%d unsaved", edited);
    if (edited == 0) ImGui::NewLine();
}

bool lamp(const char *label, bool lit, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, lit ? IM_COL32(20, 22, 28, 255)
                                             : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::PushStyleColor(ImGuiCol_Button, lit ? color : ImGui::GetColorU32(ImGuiCol_FrameBg));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          lit ? color : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    bool pressed = ImGui::SmallButton(label);
    ImGui::PopStyleColor(3);
    ImGui::SameLine(0, 4);
    return pressed;
}

const char *type_name(const ct_editor_field &elements, int index) {
    ct_editor_field type{};
    int value = 0;
    if (!ct_editor_find(ct_editor_item(&elements, index), "type", &type)) return "";
    for (int i = 0; const char *name = ct_editor_choice(&type, i, &value); i++) {
        if (value == ct_editor_number(&type, 0)) return name;
    }
    return "";
}

void choose(viewer &v, open_file &file, int element) {
    v.chosen = &file;
    v.chosen_element = element;
}

void element_lines(viewer &v, open_file &file) {
    ct_editor_field elements{};
    if (!ct_editor_find(ct_editor_root(file.edit.get()), "elements", &elements)) return;
    ImGui::Indent();
    for (int i = 0; i < elements.count; i++) {
        std::string name = ct_document_gfx(file.current.get())->elements[i].name;
        ImGui::PushID(i);
        if (lamp("hide", !v.bench.is_shown(file, i), RED)) v.bench.toggle_hidden(file, i);
        if (lamp("solo", v.bench.is_solo(file, i), AMBER)) v.bench.toggle_solo(file, i);
        if (list_line(name.empty() ? "(no name)" : v.drawable(name),
                      v.chosen == &file && v.chosen_element == i, type_name(elements, i))) {
            choose(v, file, i);
        }
        ImGui::PopID();
    }
    ImGui::Unindent();
}

void parts(viewer &v) {
    int lines = 0;
    for (const open_file *file : v.bench.files) {
        const ct_gfx_effect *effect = ct_document_gfx(file->current.get());
        lines += 1 + (effect ? effect->element_count : 0);
    }
    float height = std::min(float(lines) * ImGui::GetTextLineHeightWithSpacing(),
                            ImGui::GetWindowHeight() * MOST_PARTS_SHARE);
    ImGui::BeginChild("parts", {0, height});
    for (open_file *file : v.bench.files) {
        ImGui::PushID(file);
        ImGui::PushStyleColor(ImGuiCol_Text, file->is_edited() ? AMBER : ACCENT);
        std::string title = title_of(file->name) + (file->is_edited() ? " *" : "");
        if (list_line(v.drawable(title), v.chosen == file && v.chosen_element < 0,
                      ct_document_kind_name(ct_document_get_kind(file->current.get())))) {
            choose(v, *file, -1);
        }
        ImGui::PopStyleColor();
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", v.drawable(file->name));
        element_lines(v, *file);
        ImGui::PopID();
    }
    ImGui::EndChild();
}

// Adds, copies and deletes elements. True if it did.
bool element_buttons(viewer &v, open_file &file, const ct_editor_field &elements) {
    ct_editor *edit = file.edit.get();
    ct_error error{};
    int at = v.chosen_element, next = at < 0 ? elements.count : at + 1;
    bool adds = button_if(true, "Add element", "A new element, at its defaults");
    bool copies = button_if(at >= 0, "Copy", "A second one like this");
    bool deletes = button_if(at >= 0, "Delete", "Take this one out");
    ImGui::NewLine();
    if (!adds && !copies && !deletes) return false;
    if ((deletes ? ct_editor_remove(edit, &elements, at, &error)
                 : ct_editor_insert(edit, &elements, next, copies ? at : -1, &error)) != CT_OK) {
        cli_fail(&error);
        return false;
    }
    v.chosen_element = deletes ? at - 1 : next;
    // An element with no key point never shows.
    std::string path = "elements[" + std::to_string(next) + "].key_points";
    ct_editor_field keys{};
    if (adds && ct_editor_find(ct_editor_root(edit), path.c_str(), &keys)) {
        ct_editor_insert(edit, &keys, 0, -1, nullptr);
    }
    return true;
}

void fields(viewer &v, open_file &file) {
    ct_editor_record record = ct_editor_root(file.edit.get());
    ct_editor_field elements{};
    if (ct_editor_find(record, "elements", &elements)) {
        if (element_buttons(v, file, elements)) {
            v.bench.commit(file, ++v.gesture);
            return;
        }
        v.chosen_element = std::min(v.chosen_element, elements.count - 1);
        if (v.chosen_element >= 0) record = ct_editor_item(&elements, v.chosen_element);
    }
    if (std::exchange(v.focus_field_search, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool entered = ImGui::InputTextWithHint("##find", "Find a field (Ctrl+E)", &v.field_query,
                                            ImGuiInputTextFlags_AutoSelectAll |
                                                ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsItemEdited()) v.drawable(v.field_query);
    ImGui::BeginChild("fields", {0, 0}, false, ImGuiWindowFlags_NavFlattened);
    ImGui::PushID(&file);
    ImGui::PushID(v.chosen_element);
    if (entered) ImGui::SetKeyboardFocusHere();
    if (edit_record(v, file, record, "", fold(v.field_query))) v.bench.commit(file, v.gesture);
    ImGui::PopID();
    ImGui::PopID();
    ImGui::EndChild();
}

} // namespace

void editor_panel(viewer &v) {
    toolbar(v);
    const auto &files = v.bench.files;
    if (files.empty()) {
        ImGui::TextDisabled("Skills and effects that play are listed here.");
        return;
    }
    if (std::find(files.begin(), files.end(), v.chosen) == files.end()) choose(v, *files[0], -1);
    heading("PARTS");
    parts(v);
    heading("FIELDS");
    fields(v, *v.chosen);
}

} // namespace view
