#ifndef CT_CLI_VIEW_SYSTEM_FONT_HPP
#define CT_CLI_VIEW_SYSTEM_FONT_HPP

#include <string>

namespace view {

struct font_file {
    std::string bytes; // empty if there is none
    int face = 0;
};

// A sans-serif font with Chinese in it. Failing that, it warns and gives what there is.
font_file find_system_font();

} // namespace view

#endif
