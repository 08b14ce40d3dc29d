#include "cli/view/viewer.hpp"

#include <algorithm>
#include <imgui_stdlib.h>

namespace view {
namespace {

// Moves the cursor by the arrow keys, which also work while the search is being typed.
bool follow_arrows(viewer &v, bool searching) {
    if (v.found.empty() || (ImGui::IsAnyItemActive() && !searching)) return false;
    int move = int(ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_DownArrow))) -
               int(ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_UpArrow)));
    if (move != 0) v.cursor = std::clamp(v.cursor + move, 0, int(v.found.size()) - 1);
    return move != 0;
}

bool results(viewer &v, bool reveal) {
    float line = ImGui::GetTextLineHeightWithSpacing(), top = float(v.cursor) * line;
    if (reveal) {
        float lowest = std::min(top, top + line - ImGui::GetWindowHeight());
        ImGui::SetScrollY(std::max(std::clamp(ImGui::GetScrollY(), lowest, top), 0.0f));
    }
    bool clicked = false;
    ImGuiListClipper clipper;
    clipper.Begin(int(v.found.size()), line);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const entry &item = v.library[v.found[i]];
            ImGui::PushID(i);
            if (list_line(v.drawable(item.title), item.name == v.show.what,
                          ct_asset_kind_name(item.kind))) {
                v.cursor = i;
                clicked = true;
            }
            if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", v.drawable(item.name));
            ImGui::PopID();
        }
    }
    return clicked;
}

} // namespace

void search_library(viewer &v) {
    std::string query = fold(v.query);
    v.found.clear();
    v.cursor = -1;
    for (size_t i = 0; i < v.library.size(); i++) {
        if (!matches(v.library[i].folded, query)) continue;
        if (v.library[i].name == v.show.what) v.cursor = int(v.found.size());
        v.found.push_back(int(i));
    }
}

void rescan_library(viewer &v) {
    v.library = list_library(v.cli->assets);
    search_library(v);
}

void library_panel(viewer &v, float height) {
    if (std::exchange(v.focus_search, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool typed = ImGui::InputTextWithHint("##search", "Search (Ctrl+F)", &v.query,
                                          ImGuiInputTextFlags_AutoSelectAll);
    if (typed) search_library(v);
    v.drawable(v.query);
    bool entered = ImGui::IsItemDeactivated() &&
                   ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter)) && !v.found.empty();
    bool moved = follow_arrows(v, ImGui::IsItemActive());
    if (entered) v.cursor = std::max(v.cursor, 0);

    ImGui::TextDisabled("%zu of %zu", v.found.size(), v.library.size());
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 56);
    if (ImGui::SmallButton("rescan")) rescan_library(v);
    ImGui::Separator();
    ImGui::BeginChild("results", {0, std::max(height - ImGui::GetCursorPosY(), 60.0f)});
    bool clicked = results(v, typed || moved || ImGui::IsWindowAppearing());
    ImGui::EndChild();
    if (clicked || moved || entered) v.open(v.library[v.found[v.cursor]].name);
}

} // namespace view
