// The files and elements of what is playing, and the fields of the one that is chosen.
#include "cli/view/viewer.hpp"

#include <algorithm>
#include <imgui_stdlib.h>

namespace view {
namespace {

constexpr float MOST_PARTS_SHARE = 0.36f;
constexpr size_t SPACES_A_LEVEL = 3;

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

ct_editor_record record_of(const open_file &file, const part &element) {
    ct_editor_field list{};
    if (!ct_editor_find(ct_editor_root(file.edit.get()), element.list.c_str(), &list)) return {};
    return ct_editor_item(&list, element.index);
}

const char *type_name(ct_editor_record element) {
    ct_editor_field type{};
    bool found =
        ct_editor_find(element, "type", &type) || ct_editor_find(element, "renderer.type", &type);
    return found ? chosen_name(type) : "";
}

void choose(viewer &v, open_file &file, int element) {
    v.chosen = &file;
    v.chosen_element = element;
}

void element_lines(viewer &v, open_file &file) {
    ImGui::Indent();
    for (int i = 0; i < int(file.parts.size()); i++) {
        ImGui::PushID(i);
        if (lamp("hide", !v.bench.is_shown(file, i), RED)) v.bench.toggle_hidden(file, i);
        if (lamp("solo", v.bench.is_solo(file, i), AMBER)) v.bench.toggle_solo(file, i);
        const part &element = file.parts[size_t(i)];
        std::string name(size_t(element.depth) * SPACES_A_LEVEL, ' ');
        name += element.name.empty() ? "(no name)" : element.name;
        if (list_line(v.drawable(name), v.chosen == &file && v.chosen_element == i,
                      type_name(record_of(file, element)))) {
            choose(v, file, i);
        }
        ImGui::PopID();
    }
    ImGui::Unindent();
}

void parts(viewer &v) {
    int lines = 0;
    for (const open_file *file : v.bench.files) lines += 1 + int(file->parts.size());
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

// Where the next element goes: after the chosen one, after its last child, or last of all.
part place_for_new(const open_file &file, int chosen, bool as_child) {
    part place;
    place.list = "elements";
    place.end = int(file.parts.size());
    if (chosen >= 0) place = file.parts[size_t(chosen)];
    if (as_child) place.list = place.path() + ".children";
    ct_editor_field list{};
    ct_editor_find(ct_editor_root(file.edit.get()), place.list.c_str(), &list);
    place.index = chosen < 0 || as_child ? list.count : place.index + 1;
    return place;
}

// Adds, copies and deletes elements. True if it did.
bool element_buttons(viewer &v, open_file &file) {
    ct_editor *edit = file.edit.get();
    ct_error error{};
    int at = v.chosen_element;
    bool adds = button_if(true, "Add", "A new element, at its defaults");
    bool nests =
        ct_document_effect(file.current.get()) &&
        button_if(at >= 0, "Add child", "An element that spawns from this one's particles");
    bool copies = button_if(at >= 0, "Copy", "A second one like this");
    bool deletes = button_if(at >= 0, "Delete", "Take this one out");
    ImGui::NewLine();
    if (!adds && !nests && !copies && !deletes) return false;
    const part place = place_for_new(file, at, nests);
    ct_editor_field list{};
    ct_editor_find(ct_editor_root(edit), place.list.c_str(), &list);
    if ((deletes ? ct_editor_remove(edit, &list, place.index - 1, &error)
                 : ct_editor_insert(edit, &list, place.index, copies ? place.index - 1 : -1,
                                    &error)) != CT_OK) {
        cli_fail(&error);
        return false;
    }
    v.chosen_element = deletes ? at - 1 : place.end;
    // An element with no key point never shows.
    ct_editor_field keys{};
    if (adds && ct_editor_find(record_of(file, place), "key_points", &keys)) {
        ct_editor_insert(edit, &keys, 0, -1, nullptr);
    }
    return true;
}

void fields(viewer &v, open_file &file) {
    ct_editor_record record = ct_editor_root(file.edit.get());
    if (ct_document_get_kind(file.current.get()) == CT_DOCUMENT_EFFECT) {
        v.chosen_element = std::min(v.chosen_element, int(file.parts.size()) - 1);
        if (element_buttons(v, file)) {
            v.bench.commit(file, ++v.gesture);
            return;
        }
        if (v.chosen_element >= 0) record = record_of(file, file.parts[size_t(v.chosen_element)]);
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
    if (edit_record(v, file, record, "", fold(v.field_query))) {
        // The edit may mend an earlier one; what is still wrong is said again.
        if (v.broken.empty()) v.problems.clear();
        v.bench.commit(file, v.gesture);
    }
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
