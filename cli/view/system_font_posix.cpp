#include "cli/view/c_api.hpp"
#include "cli/view/system_font.hpp"

#include <fontconfig/fontconfig.h>
#include <fstream>

namespace view {

constexpr FcChar32 COMMON_CHINESE = 0x4E2D;

font_file find_system_font() {
    font_file font;
    FcPattern *pattern = FcNameParse(
        reinterpret_cast<const FcChar8 *>("sans-serif:lang=zh-cn:outline=true:charset=41 4e2d"));
    if (!pattern) return font;
    FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(nullptr, pattern, &result);
    FcChar8 *path = nullptr;
    FcCharSet *characters = nullptr;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
        const char *name = reinterpret_cast<const char *>(path);
        for (const char *extension : {".ttf", ".ttc", ".otf"}) {
            if (!cli_has_extension(name, extension)) continue;
            std::ifstream stream(name, std::ios::binary);
            font.bytes.assign(std::istreambuf_iterator<char>(stream), {});
        }
        FcPatternGetInteger(match, FC_INDEX, 0, &font.face);
        font.face &= 0xFFFF; // the upper half picks an instance of a variable font
        FcPatternGetCharSet(match, FC_CHARSET, 0, &characters);
    }
    if (font.bytes.empty() || !characters || !FcCharSetHasChar(characters, COMMON_CHINESE)) {
        cli_warn("no font here has Chinese; on Debian, install fonts-wqy-microhei");
    }
    if (match) FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    return font;
}

} // namespace view
