#include "cli/view/viewer.hpp"

#include <algorithm>

namespace view {
namespace {

constexpr float LEAST_TICK_GAP = 70;

void transport(viewer &v) {
    stage &show = v.show;
    if (ImGui::Button(show.paused ? "Play###play" : "Pause###play", {56, 0})) {
        show.set_paused(!show.paused);
    }
    ImGui::PushButtonRepeat(true);
    for (ImGuiDir direction : {ImGuiDir_Left, ImGuiDir_Right}) {
        ImGui::SameLine(0, 3);
        if (!ImGui::ArrowButton(direction == ImGuiDir_Left ? "back" : "on", direction)) continue;
        show.set_paused(true);
        show.seek(show.run.frame + (direction == ImGuiDir_Left ? -1 : 1));
    }
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(110);
    ImGui::SliderFloat("##speed", &show.speed, SLOWEST, FASTEST, "speed %.2g",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    bool gizmos = show.painter.shows_gizmos;
    if (ImGui::Checkbox("gizmos", &gizmos)) toggle_gizmos(v);
    ImGui::SameLine();
    ImGui::Checkbox("inspector", &v.shows_inspector);
    ImGui::SameLine();
    ImGui::Checkbox("mute", &show.muted);
    ImGui::SameLine(0, 14);
    ImGui::Text("%.0f / %.0f ms",
                play_time_of(&show.options, std::min(show.run.frame, show.plan.frames)),
                play_time_of(&show.options, show.plan.frames));
}

void draw_ruler(ImDrawList &canvas, ImVec2 corner, ImVec2 size, double length_ms) {
    double tick_ms = 10;
    for (int i = 0; tick_ms / length_ms * size.x < LEAST_TICK_GAP; i++) tick_ms *= i % 2 ? 2 : 5;
    for (int i = 0; i * tick_ms < length_ms; i++) {
        float x = corner.x + float(i * tick_ms / length_ms) * size.x;
        char text[32];
        snprintf(text, sizeof text, "%g s", i * tick_ms / 1000);
        canvas.AddLine({x, corner.y}, {x, corner.y + size.y}, IM_COL32(255, 255, 255, 24));
        canvas.AddText({x + 4, corner.y + 1}, ImGui::GetColorU32(ImGuiCol_TextDisabled), text);
    }
}

// The number of particles as a hill, with a mark at each launch, hit and sound.
void draw_notes(ImDrawList &canvas, ImVec2 corner, ImVec2 size, const stage &show) {
    int frames = std::min(show.plan.frames, int(show.notes.size()) - 1), peak = 1;
    for (int i = 1; i <= frames; i++) peak = std::max(peak, show.notes[i].particles);
    float bottom = corner.y + size.y, across = size.x / float(show.plan.frames);
    int stride = std::max(1, int(1 / across));
    for (int first = 1; first <= frames; first += stride) {
        frame_note note = show.notes[first];
        for (int i = first; i < first + stride && i <= frames; i++) {
            note.launch |= show.notes[i].launch;
            note.hit |= show.notes[i].hit;
            note.sound |= show.notes[i].sound;
        }
        float left = corner.x + float(first - 1) * across, right = left + float(stride) * across;
        float height = (size.y - 6) * float(note.particles) / float(peak);
        canvas.AddRectFilled({left, bottom - height}, {right, bottom}, IM_COL32(110, 150, 230, 70));
        if (note.launch || note.hit) {
            canvas.AddRectFilled({right - 2, corner.y + size.y / 2}, {right, bottom},
                                 note.hit ? RED : GREEN);
        }
        if (note.sound) canvas.AddCircleFilled({right - 1, corner.y + size.y / 2}, 3, AMBER, 6);
    }
}

} // namespace

void timeline_panel(viewer &v) {
    stage &show = v.show;
    if (!show.is_loaded()) return;
    transport(v);
    ImVec2 corner = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    if (size.x < 1 || size.y < 1 || show.plan.frames < 1) return;
    ImGui::InvisibleButton("timeline", size);
    float frames = float(show.plan.frames);
    if (ImGui::IsItemActive()) {
        show.set_paused(true);
        show.seek(int(std::lround((ImGui::GetMousePos().x - corner.x) / size.x * frames)));
    }
    ImDrawList &canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                         ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    draw_notes(canvas, corner, size, show);
    draw_ruler(canvas, corner, size, play_time_of(&show.options, show.plan.frames));
    float x = corner.x + size.x * std::min(float(show.run.frame) / frames, 1.0f);
    canvas.AddRectFilled({x - 1, corner.y - 2}, {x + 1, corner.y + size.y + 2}, IM_COL32_WHITE);
}

} // namespace view
