#include "cli/view/c_api.hpp"
#include "cli/view/system_font.hpp"

#include <windows.h>

namespace view {

// Windows substitutes a font of the same character set for one that it lacks.
font_file find_system_font() {
    constexpr DWORD COLLECTION = 0x66637474; // "ttcf"
    font_file font;
    HDC device = CreateCompatibleDC(nullptr);
    HFONT chosen = CreateFontA(0, 0, 0, 0, FW_NORMAL, 0, 0, 0, GB2312_CHARSET, OUT_TT_ONLY_PRECIS,
                               0, 0, FF_SWISS, "Microsoft YaHei");
    HGDIOBJ before = SelectObject(device, chosen);
    for (DWORD table : {COLLECTION, DWORD(0)}) {
        DWORD size = GetFontData(device, table, 0, nullptr, 0);
        if (size == GDI_ERROR || !font.bytes.empty()) continue;
        font.bytes.resize(size);
        if (GetFontData(device, table, 0, font.bytes.data(), size) != size) font.bytes.clear();
    }
    WORD glyph = 0xFFFF;
    GetGlyphIndicesW(device, L"\x4E2D", 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    if (font.bytes.empty() || glyph == 0xFFFF)
        cli_warn("no font here has Chinese; add Chinese in Windows' language settings");
    SelectObject(device, before);
    DeleteObject(chosen);
    DeleteDC(device);
    return font;
}

} // namespace view
