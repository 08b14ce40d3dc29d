#include "cli/view/c_api.hpp"
#include "cli/view/window.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

namespace view {

constexpr float TEXT_PX = 16;
constexpr FcChar32 COMMON_CHINESE = 0x4E2D;

void typeface::find() {
    wanted.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
    FcPattern *pattern = FcNameParse(
        reinterpret_cast<const FcChar8 *>("sans-serif:lang=zh-cn:outline=true:charset=41 4e2d"));
    if (!pattern) return;
    FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(nullptr, pattern, &result);
    FcChar8 *path = nullptr;
    FcCharSet *characters = nullptr;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
        const char *name = reinterpret_cast<const char *>(path);
        for (const char *extension : {".ttf", ".ttc", ".otf"}) {
            if (cli_has_extension(name, extension)) file = name;
        }
        FcPatternGetInteger(match, FC_INDEX, 0, &face);
        FcPatternGetCharSet(match, FC_CHARSET, 0, &characters);
    }
    if (file.empty() || !characters || !FcCharSetHasChar(characters, COMMON_CHINESE)) {
        cli_warn("no font here has Chinese; on Debian, install fonts-wqy-microhei");
    }
    if (match) FcPatternDestroy(match);
    FcPatternDestroy(pattern);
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
    config.FontNo = face & 0xFFFF; // the upper half picks an instance of a variable font
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    config.SizePixels = TEXT_PX * pixel_ratio;
    if (file.empty() ||
        !io.Fonts->AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, ranges.Data)) {
        io.Fonts->AddFontDefault();
        return true;
    }
    io.FontGlobalScale = 1 / pixel_ratio;
    return true;
}

} // namespace view
