#include "cli/view/viewer.hpp"

#include <imgui_internal.h>

namespace view {

constexpr float HINT_WIDTH = 340;

void row_label(const char *label, const char *hint) {
    ImGuiWindow *panel = ImGui::GetCurrentWindow();
    float split = panel->Pos.x + ImFloor(panel->Size.x * LABEL_SHARE);
    ImVec2 at = ImGui::GetCursorScreenPos();
    float room = ImMax(split - at.x - 4, 1.0f);
    // A path that is too long gives up its start, since its end names the field.
    const char *shown = label;
    while (ImGui::CalcTextSize(shown).x > room && strchr(shown, '.'))
        shown = strchr(shown, '.') + 1;
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    ImGui::RenderTextEllipsis(panel->DrawList, {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                              ImGui::GetItemRectMax(), split, split - 4, shown, nullptr, nullptr);
    if (hint && ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(HINT_WIDTH);
        ImGui::TextUnformatted(hint);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(-1);
}

void heading(const char *text) {
    ImGui::Spacing();
    ImGui::TextDisabled("%s", text);
    ImGui::Separator();
}

bool list_line(const char *text, bool selected, const char *aside) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float right = at.x + ImGui::GetContentRegionAvail().x;
    bool clicked = ImGui::Selectable("##line", selected);
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text);
    float aside_x = right - ImGui::CalcTextSize(aside).x - 4;
    if (aside_x > at.x + ImGui::CalcTextSize(text).x + 8) {
        canvas->AddText({aside_x, at.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), aside);
    }
    return clicked;
}

} // namespace view
