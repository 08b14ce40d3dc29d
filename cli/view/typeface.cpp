#include "cli/view/window.hpp"

#include <imgui_internal.h>

namespace view {

constexpr float TEXT_PX = 16;

void typeface::find() {
    wanted.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
    file = find_system_font();
}

const char *typeface::need(const char *text) {
    for (const char *at = text; *at;) {
        unsigned code = static_cast<unsigned char>(*at);
        at += code < 0x80 ? 1 : ImMax(ImTextCharFromUtf8(&code, at, nullptr), 1);
        if (code < 0x80 || code > IM_UNICODE_CODEPOINT_MAX || wanted.GetBit(code)) continue;
        wanted.SetBit(code);
        stale = true;
    }
    return text;
}

bool typeface::update(float pixel_ratio) {
    if (!stale) return false;
    stale = false;
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    ranges.clear();
    wanted.BuildRanges(&ranges);
    ImFontConfig config;
    config.FontNo = file.face;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    config.SizePixels = TEXT_PX * pixel_ratio;
    if (file.bytes.empty() ||
        !io.Fonts->AddFontFromMemoryTTF(file.bytes.data(), int(file.bytes.size()),
                                        config.SizePixels, &config, ranges.Data)) {
        io.Fonts->AddFontDefault();
        return true;
    }
    io.FontGlobalScale = 1 / pixel_ratio;
    return true;
}

} // namespace view
